"""An input, whatever it is (a file, a PMB folder, text, objects), as a stream of entries."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import IO, TypeGuard, TypeVar, cast

from msgspec import Struct, structs

from drskit.core.errors import FileError, SettingsError
from drskit.corpus.detection import LINES_TO_TELL, format_of_passages, read_file, require_no_field
from drskit.corpus.entries import Entry, Item, as_entries, is_padding
from drskit.corpus.files import PathLike, display_name, read_lines, stream_lines
from drskit.corpus.registry import format_of_document, format_of_lines, validate
from drskit.formats.codec import Dialect
from drskit.formats.document import Content, Document, Passage

Source = PathLike | IO[str] | Content | Document | Iterable[Item]
"""A path, an open file, text (a string with a line break), one object, or an iterable of items."""

T = TypeVar("T")


class Corpus(Struct):
    """An input that is open. `entries` can be read once. `size` is its length in bytes, if known."""

    name: str
    dialect: Dialect
    entries: Iterator[Entry]
    size: int | None = None


def open_source(source: Source, asked: Dialect, like: Dialect | None = None, padded: bool = False) -> Corpus:
    """Open an input. What is not `asked`, its content tells; failing that, it is read `like` another.

    Blank lines at the end of a file are no documents, but `padded` keeps them for a pairing to judge.
    """
    validate(asked)
    if is_path(source):
        corpus = _open_path(source, asked, like)
    elif isinstance(source, str) or hasattr(source, "read"):
        corpus = _open_lines(lines_of(source), str(getattr(source, "name", "<text>")), asked, like)
    else:
        require_no_field(asked, "a list of documents")
        items = [source] if isinstance(source, Content | Document) else cast(Iterable[Item], source)
        if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping) or hasattr(items, "columns"):
            raise SettingsError(
                f"an input is a path, text or a list of documents, not {type(items).__name__}"
            )
        corpus = _open_items(iter(items), asked, like)
    if not padded:
        corpus.entries = filterfalse(is_padding, corpus.entries)
    return corpus


def is_text(source: object) -> bool:
    return isinstance(source, str) and "\n" in source


def is_path(source: object) -> TypeGuard[PathLike]:
    return isinstance(source, str | os.PathLike) and not is_text(source)


def lines_of(source: Source) -> Iterator[str]:
    """The lines of a path, of an open file or of text, or the strings of an iterable."""
    if isinstance(source, str) and is_text(source):
        return stream_lines(io.StringIO(source, newline=None), "<text>")
    if isinstance(source, str | os.PathLike):
        return read_lines(source)
    if hasattr(source, "read"):
        return stream_lines(cast(IO[str], source), str(getattr(source, "name", "<text>")))
    return (line.rstrip("\r\n") for line in cast(Iterable[str], source))


def require_one_stdin(*sources: object) -> None:
    if sum(isinstance(source, str) and source == "-" for source in sources) > 1:
        raise SettingsError("only one input can be standard input")


def peek(items: Iterator[T], count: int) -> tuple[list[T], Iterator[T]]:
    """The first items, and an iterator over all of them."""
    head = list(islice(items, count))
    return head, chain(iter(head), items)


def _open_path(path: PathLike, asked: Dialect, like: Dialect | None) -> Corpus:
    name = display_name(path)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        from drskit.corpus.release_folder import folder_format, split_folder

        require_no_field(asked, name)
        format = asked.format or folder_format(Path(path), like.format if like else None)
        dialect = structs.replace(asked, format=format, layout="multiline")
        return Corpus(name, dialect, split_folder(Path(path), format))
    try:
        corpus = _open_lines(read_lines(path), name, asked, like)
    except FileError as error:
        if format_of_lines([name]) and not os.path.exists(path):  # noqa: PTH110
            error.add_note("A string without a line break is a path. Pass documents in a list.")
        raise
    if not name.endswith(".gz") and Path(path).is_file():
        corpus.size = Path(path).stat().st_size
    return corpus


def _open_lines(lines: Iterator[str], name: str, asked: Dialect, like: Dialect | None) -> Corpus:
    return Corpus(name, *read_file(lines, name, asked, like))


def _open_items(items: Iterator[Item], asked: Dialect, like: Dialect | None) -> Corpus:
    head, entries = peek(as_entries(items), LINES_TO_TELL)
    told = (format_of_document(entry) for entry in head if isinstance(entry, Document))
    passages = [entry for entry in head if isinstance(entry, Passage)]
    texts = [passage.text for passage in passages]
    # Whatever a model writes in a training loop is a prediction, so only gold is refused.
    format = (
        asked.format
        or next(filter(None, told), None)
        or format_of_passages(passages, "<documents>", like, refuses_foreign=like is None)
    )
    dialect = structs.replace(asked, format=format)
    are_lines = len(texts) > 2 and all(text.find("\n") == len(text) - 1 >= 0 for text in texts[:-1])
    if (
        are_lines
        and dialect.format in ("clf", "penman")
        and not all(text.startswith("(") or "***" in text for text in texts)
    ):
        raise FileError("each string of a list is one document, but these are lines; pass the file itself")
    return Corpus("<documents>", dialect, entries)
