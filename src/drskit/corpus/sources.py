"""An input, whatever it is (a file, a PMB folder, text, objects), as a stream of entries."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import IO, TypeGuard, TypeVar, cast

from msgspec import Struct, structs

from drskit.core.errors import FileError, SettingsError
from drskit.core.execution import Progress as Progress
from drskit.corpus.detection import LINES_TO_TELL, format_of_passages, read_file, require_no_field
from drskit.corpus.files import PathLike, display_name, read_lines, stream_lines
from drskit.corpus.passages import DocumentLike, Entry, as_entries, is_padding
from drskit.corpus.registry import FORMATS, format_of_document, format_of_lines, validate
from drskit.drs.clauses import DRS
from drskit.drs.codec import SEPARATOR
from drskit.formats.contract import Dialect
from drskit.formats.document import PMB_ID, Content, Document, Passage
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN

Source = PathLike | IO[str] | Content | Document | Iterable[DocumentLike]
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
        items = [source] if isinstance(source, Content | Document) else cast(Iterable[DocumentLike], source)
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


def _open_items(items: Iterator[DocumentLike], asked: Dialect, like: Dialect | None) -> Corpus:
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
    if are_lines and not all(map(dialect.traits.is_whole_document, texts)):
        raise FileError("each string of a list is one document, but these are lines; pass the file itself")
    return Corpus("<documents>", dialect, entries)


def _release_suffix(format: str) -> str:
    return FORMATS[format].release_suffix or f".drs.{format}"


def _files(folder: Path, format: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FileError(f"cannot read {error.filename}: {error.strerror}")

    for parent, children, names in os.walk(folder, onerror=refuse):
        children.sort()
        for name in sorted(names):
            if name.endswith(_release_suffix(format)) and not name.startswith("."):
                yield Path(parent, name)


def folder_format(folder: Path, preferred: str | None) -> str:
    """The notation to read a folder in, as a release may hold each document in two."""
    released = [format.name for format in FORMATS.values() if format.release_suffix]
    for format in sorted(released, key=lambda format: format != preferred):
        if any(_files(folder, format)):
            return format
    raise FileError(f"{folder} is no folder of a PMB release: it holds no *.drs.clf or *.drs.sbn file")


def split_folder(folder: Path, format: str) -> Iterator[Passage]:
    """The documents of a folder in the order of their paths, each with its id and its raw text."""
    number = 0
    for number, path in enumerate(_files(folder, format), 1):
        place = "/".join(path.absolute().parts[-3:-1])
        raw = path.with_name(path.name.removesuffix(_release_suffix(format)) + ".raw")
        sentence = "\n".join(read_lines(raw)).rstrip() if raw.is_file() else None
        pmb_id = place if PMB_ID.fullmatch(place) else None
        yield Passage("\n".join(read_lines(path)), number, 1, display_name(path), pmb_id, sentence)
    if not number:
        raise FileError(f"{folder} holds no *{_release_suffix(format)} file")


def fact_count(entry: Entry, dialect: Dialect) -> int:
    """Roughly how many facts an entry has, without parsing it."""
    if isinstance(entry, Passage):
        return entry.text.count(FORMATS[dialect.format].fact_mark) + entry.text.count(SEPARATOR) + 1
    if isinstance(entry.content, DRS):
        return len(entry.content.clauses)
    if isinstance(entry.content, SBN):
        return len(entry.content.items)
    return len(entry.content.edges) if isinstance(entry.content, Graph) else 0


class ProgressMeter:
    """Watches a corpus being read, to report progress against its likely length."""

    def __init__(self, corpus: Corpus, progress: Progress | None) -> None:
        self._progress = progress
        self._size = corpus.size
        self._read = self._characters = self._done = 0
        self._ended = False
        if progress is not None:
            corpus.entries = self._watch(corpus.entries)

    def _watch(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for entry in entries:
            self._read += 1
            self._characters += len(entry.text) + 1 if isinstance(entry, Passage) else 0
            yield entry
        self._ended = True

    def advance(self) -> None:
        if self._progress is None:
            return
        self._done += 1
        total = self._read if self._ended else None
        if total is None and self._size and self._characters:
            total = max(self._read * self._size // self._characters, self._read)
        self._progress(self._done, total)
