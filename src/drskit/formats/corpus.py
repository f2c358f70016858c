"""An input, whatever it is (a file, a PMB folder, text, objects), as a stream of documents."""

import io
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, TypeVar, cast

from msgspec import Struct, structs

from drskit.document import Content, Document, Origin, Passage
from drskit.drs.clauses import DRS
from drskit.drs.signature import RELEASES, OwnSignature, Release, tell_release
from drskit.errors import FileError, PairingError, RejectedError, require_choice
from drskit.formats.codec import Dialect
from drskit.formats.files import PathLike, display_name, read_lines, stream_lines
from drskit.formats.registry import FORMATS, codec, format_of_content, format_of_lines, format_of_name
from drskit.formats.release_folder import folder_format, split_folder
from drskit.limits import MAX_CHARACTERS, too_large

Item = str | Content | Document
"""One document: as text, as a DRS or graph, or as it was read."""

Source = PathLike | IO[str] | Content | Document | Iterable[Item]
"""A path, an open file, text (a string with a line break), one object, or an iterable of items."""

Entry = Passage | Document
"""A document of a corpus, parsed or not."""

_LINES_TO_TELL_FORMAT = 200
_DOCUMENTS_TO_TELL_RELEASE = 200

T = TypeVar("T")


class Corpus(Struct):
    """An input that is open. `entries` can be read once. `size` is its length in bytes, if known."""

    name: str
    dialect: Dialect
    entries: Iterator[Entry]
    size: int | None = None


def open_corpus(
    source: Source,
    format: str | None = None,
    *,
    release: Release | None = None,
    like: Dialect | None = None,
    text: Source | None = None,
) -> Corpus:
    """Open an input. Where its content leaves the format open, it is read `like` another.

    `text` holds a line of raw text for each document.
    """
    if format is not None:
        require_choice("format", format, tuple(FORMATS))
    if release is not None and not isinstance(release, OwnSignature):
        require_choice("release", release, RELEASES)
    asked = Dialect(format or "", release)
    if isinstance(source, str) and "\n" in source:
        corpus = _open_lines(_text_lines(source), "<text>", asked, like)
    elif isinstance(source, str | os.PathLike):
        corpus = _open_path(source, asked, like)
    elif isinstance(source, io.TextIOBase):
        name = str(getattr(source, "name", "<text>"))
        corpus = _open_lines(stream_lines(cast(IO[str], source), name), name, asked, like)
    else:
        items = [source] if isinstance(source, Content | Document) else source
        corpus = _open_items(iter(items), asked, like)
    if corpus.dialect.format == "clf" and release is None:
        _settle_release(corpus, like)
    if text is not None:
        add_sentences(corpus, read_sentences(text))
    return corpus


def load(entry: Entry, dialect: Dialect) -> Document:
    """Parse an entry. What cannot be read becomes a document with faults and no content."""
    if isinstance(entry, Document):
        return structs.replace(entry, release=dialect.release) if dialect.release else entry
    try:
        if len(entry.text) > MAX_CHARACTERS:
            raise too_large("characters in one document", MAX_CHARACTERS)
        return codec(dialect.format).parse(entry, dialect)
    except RejectedError as error:
        origin = Origin(entry, dialect.format)
        return Document(None, entry.number, None, entry.pmb_id, entry.sentence, None, origin, error.findings)


def as_entry(item: Item, number: int = 1) -> Entry:
    if isinstance(item, str):
        return Passage(str(item).removeprefix("\ufeff"), number)
    if isinstance(item, Document):
        return structs.replace(item, number=number)
    if isinstance(item, Content):
        return Document(item, number)
    raise TypeError(f"a document is a string, a DRS, a graph or a Document, not {type(item).__name__}")


def peek(items: Iterator[T], count: int) -> tuple[list[T], Iterator[T]]:
    """The first items, and an iterator over all of them."""
    head = list(islice(items, count))
    return head, chain(iter(head), items)


def _text_lines(text: str) -> Iterator[str]:
    return stream_lines(io.StringIO(text, newline=None), "<text>")


def _open_path(path: PathLike, asked: Dialect, like: Dialect | None) -> Corpus:
    name = display_name(path)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        format = asked.format or folder_format(Path(path), like.format if like else None)
        return Corpus(name, structs.replace(asked, format=format), split_folder(Path(path), format))
    try:
        corpus = _open_lines(read_lines(path), name, asked, like)
    except FileError as error:
        if " " in name and not os.path.exists(path):  # noqa: PTH110
            error.add_note("A string without a line break is a path. For text, end it with one.")
        raise
    if not name.endswith(".gz") and Path(path).is_file():
        corpus.size = Path(path).stat().st_size
    return corpus


def _open_lines(lines: Iterator[str], name: str, asked: Dialect, like: Dialect | None) -> Corpus:
    head, lines = peek(lines, _LINES_TO_TELL_FORMAT)
    dialect = _tell_format(head, name, asked, like)
    return Corpus(name, dialect, codec(dialect.format).split(lines, name, dialect))


def _open_items(items: Iterator[Item], asked: Dialect, like: Dialect | None) -> Corpus:
    entries = (as_entry(item, number) for number, item in enumerate(items, 1))
    head, all_entries = peek(entries, _LINES_TO_TELL_FORMAT)
    documents = [entry for entry in head if isinstance(entry, Document) and entry.content is not None]
    if documents and not asked.format:
        origin, content = documents[0].origin, documents[0].content
        read_as = origin.format if origin and isinstance(content, FORMATS[origin.format].carries) else None
        asked = structs.replace(asked, format=read_as or format_of_content(content))
    lines = (line for entry in head if isinstance(entry, Passage) for line in entry.text.split("\n"))
    dialect = _tell_format(list(islice(lines, _LINES_TO_TELL_FORMAT)), "<documents>", asked, like)
    return Corpus("<documents>", dialect, all_entries)


def _tell_format(head: list[str], name: str, asked: Dialect, like: Dialect | None) -> Dialect:
    format = asked.format or format_of_lines(head) or (like and like.format) or format_of_name(name)
    if not format:
        if all(line.lstrip().startswith("%") or not line.strip() for line in head):
            return structs.replace(asked, format="clf")
        raise FileError(f"cannot tell the format of {name}; name it with --from: {', '.join(FORMATS)}")
    return structs.replace(asked, format=format)


def _settle_release(corpus: Corpus, like: Dialect | None) -> None:
    if like is not None and like.format == "clf":
        release = like.release
    else:
        head, corpus.entries = peek(corpus.entries, _DOCUMENTS_TO_TELL_RELEASE)
        documents = [load(entry, corpus.dialect) for entry in head]
        told = next((document.release for document in documents if document.release), None)
        release = told or tell_release(d.content for d in documents if isinstance(d.content, DRS))
    corpus.dialect = structs.replace(corpus.dialect, release=release)


def read_sentences(text: Source) -> Iterator[str]:
    """The lines of a file of raw text, or the strings of a list."""
    if isinstance(text, str) and "\n" in text:
        return _text_lines(text)
    if isinstance(text, str | os.PathLike):
        return read_lines(text)
    return (line.rstrip("\r\n") for line in cast(Iterable[str], text))


def add_sentences(corpus: Corpus, sentences: Iterator[str]) -> None:
    corpus.entries = _with_sentences(corpus.entries, corpus.name, sentences)


def _with_sentences(entries: Iterator[Entry], name: str, sentences: Iterator[str]) -> Iterator[Entry]:
    documents = lines = 0
    for entry in entries:
        documents += 1
        if (sentence := next(sentences, None)) is not None:
            lines += 1
            yield structs.replace(entry, sentence=sentence)
    lines += max((extra for extra, line in enumerate(sentences, 1) if line.strip()), default=0)
    if documents != lines:
        raise PairingError(f"{name} has {documents} documents, but the text has {lines} lines")
