"""What a format module provides."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct

from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding
from drskit.formats.document import Document, Identity, Passage


class Dialect(Struct, frozen=True):
    """How a file is to be parsed: decided once for the file, and sent along with its passages.

    `release` is that of clauses, and `layout` that of clauses or SBN. An empty `format` is yet to be told.
    `framework` is that of the graphs, and those of DRSs fit the `encodings`. `field` is the
    column of a table that holds the documents. `repair` mends what is ill-formed, and `offers_repair`
    says of an ill-formed document that it could be mended.
    `table` is the kind of table that the file is, if any: tsv, csv, semicolons, jsonl or json.
    """

    format: str
    release: Release | None = None
    layout: str | None = None
    repair: bool = False
    framework: str | None = None
    encodings: tuple[Encoding, ...] = ()
    field: str | None = None
    offers_repair: bool = False
    table: str | None = None


class Codec(Protocol):
    """A module that reads and writes one format. It opens no file, and validates no meaning."""

    def split(self, lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
        """Cut a file into its documents, without parsing them."""

    def identify(self, passage: Passage) -> Identity:
        """The ids and the sentence that the text of a document gives, without parsing all of it."""

    def parse(self, passage: Passage, dialect: Dialect) -> Document:
        """Read one document. Raises RejectedError if nothing of it can be read."""

    def write(self, document: Document, dialect: Dialect) -> str:
        """One document, with whatever separates it from the next."""

    def placeholder(self, reason: str, document: Document, dialect: Dialect) -> str:
        """What holds the position of a rejected document, and reads back as rejected."""
