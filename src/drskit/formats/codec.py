"""What a format module provides."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct

from drskit.document import Document, Passage
from drskit.drs.signature import Release


class Dialect(Struct, frozen=True):
    """How a file is to be parsed: decided once for the file, and sent along with its passages.

    `release` is that of clauses, and `layout` that of SBN. An empty `format` is yet to be told.
    `framework` is that of the first graph, where a score must know it.
    """

    format: str
    release: Release | None = None
    layout: str | None = None
    repair: bool = False
    framework: str | None = None


class Codec(Protocol):
    """A module that reads and writes one format. It opens no file, and validates no meaning."""

    def split(self, lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
        """Cut a file into its documents, without parsing them."""

    def parse(self, passage: Passage, dialect: Dialect) -> Document:
        """Read one document. Raises RejectedError if nothing of it can be read."""

    def write(self, document: Document, dialect: Dialect) -> str:
        """One document, with whatever separates it from the next."""

    def placeholder(self, reason: str, document: Document, dialect: Dialect) -> str:
        """What holds the position of a rejected document, and reads back as rejected."""
