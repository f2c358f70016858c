"""Opening a source (a file, the folder of a PMB release, text or objects) as a stream of passages."""

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import IO, TypeGuard, cast

from msgspec import Struct

from drskit.core.errors import FileError, SettingsError
from drskit.core.execution import Progress
from drskit.corpus.detection import LINES_TO_TELL, format_of_passages, read_file, require_no_field
from drskit.corpus.files import PathLike, display_name, read_chunks, stream_chunks
from drskit.corpus.parts import PlainFile, plain_file
from drskit.corpus.passages import DocumentLike, as_passages, is_from_penman
from drskit.corpus.registry import FORMATS, format_of_document, format_of_lines, validate
from drskit.drs.clauses import DRS
from drskit.drs.codec import SEPARATOR
from drskit.formats.contract import Dialect, ReadOptions, lines_in
from drskit.formats.document import Content, Document, Passage
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN

Source = PathLike | IO[str] | Content | Document | Iterable[DocumentLike]
"""A path, an open file, text (a string with a line break), one object, or an iterable of documents."""


class Corpus(Struct):
    """A source that is open. Its `passages` can be read once."""

    name: str
    dialect: Dialect
    passages: Iterator[Passage]
    file: PlainFile | None = None

    def pack(self, passages: list[Passage]) -> Iterable[Passage]:
        """Consecutive passages, unchanged, in the form that is cheapest to send to a local worker."""
        if self.file is None or self.dialect.table or not self.dialect.takes_chunks:
            return passages
        return self.file.part(passages, self.dialect)


def open_source(
    source: Source, asked: ReadOptions, like: Dialect | None = None, padded: bool = False
) -> Corpus:
    """Open a source, and detect its format and layout unless the user has `asked` for them.

    `like` is the dialect of another input, to fall back on if the content shows no format. Blank lines at
    the end of a file are dropped. `padded` keeps them, since they may be empty predictions.
    """
    validate(asked)
    if is_folder(source):
        from drskit.corpus.folders import read_folder

        corpus = Corpus(display_name(source), *read_folder(source, asked, like))
    elif is_path(source):
        corpus = _open_file(source, asked, like)
    elif isinstance(source, str) or hasattr(source, "read"):
        corpus = _open_chunks(_chunks_of(source), _name_of_stream(source), asked, like)
    else:
        require_no_field(asked, "a list of documents")
        corpus = _open_objects(_as_iterable(source), asked, like)
    if not padded:
        corpus.passages = (passage for passage in corpus.passages if not passage.padding)
    return corpus


def _is_text(source: object) -> bool:
    return isinstance(source, str) and "\n" in source


def is_path(source: object) -> TypeGuard[PathLike]:
    return isinstance(source, str | os.PathLike) and not _is_text(source)


def is_folder(source: object) -> TypeGuard[PathLike]:
    return is_path(source) and os.path.isdir(source)


def lines_of(source: Source) -> Iterator[str]:
    """The lines of a path, of an open file or of text, or the strings of an iterable."""
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        return lines_in(_chunks_of(source))
    return (line.rstrip("\r\n") for line in cast(Iterable[str], source))


def _chunks_of(source: Source) -> Iterator[str]:
    if is_path(source):
        return read_chunks(source)
    stream = io.StringIO(source, newline=None) if isinstance(source, str) else cast(IO[str], source)
    return stream_chunks(stream, _name_of_stream(source))


def _name_of_stream(source: Source) -> str:
    return str(getattr(source, "name", "<text>"))


def require_one_stdin(*sources: object) -> None:
    if sum(isinstance(source, str) and source == "-" for source in sources) > 1:
        raise SettingsError("only one input can be standard input")


def peek(passages: Iterator[Passage], count: int) -> tuple[list[Passage], Iterator[Passage]]:
    """The first passages, and an iterator over all of them."""
    head = list(islice(passages, count))
    return head, chain(iter(head), passages)


def _open_file(path: PathLike, asked: ReadOptions, like: Dialect | None) -> Corpus:
    name = display_name(path)
    file = plain_file(path)
    try:
        corpus = _open_chunks(read_chunks(path, file.bookmarks if file else None), name, asked, like)
    except FileError as error:
        if format_of_lines([name]) and not os.path.exists(path):
            error.add_note("A string without a line break is a path. Pass documents in a list.")
        raise
    corpus.file = file
    return corpus


def _open_chunks(chunks: Iterator[str], name: str, asked: ReadOptions, like: Dialect | None) -> Corpus:
    return Corpus(name, *read_file(chunks, name, asked, like))


def _as_iterable(source: Source) -> Iterable[DocumentLike]:
    if isinstance(source, Content | Document) or is_from_penman(source):
        return [cast(DocumentLike, source)]
    # Iterating over these would give numbers, keys or the names of a data frame's columns.
    is_misleading = isinstance(source, bytes | Mapping) or hasattr(source, "columns")
    if is_misleading or not isinstance(source, Iterable):
        raise SettingsError(f"an input is a path, text or a list of documents, not {type(source).__name__}")
    return source


def _open_objects(items: Iterable[DocumentLike], asked: ReadOptions, like: Dialect | None) -> Corpus:
    head, passages = peek(as_passages(items), LINES_TO_TELL)
    known = (format_of_document(passage.parsed) for passage in head if passage.parsed is not None)
    unparsed = [passage for passage in head if passage.parsed is None]
    if unparsed and all(os.path.isfile(passage.text) for passage in unparsed):
        raise FileError("each string of a list is one document, but these name files; pass each by itself")
    # Whatever a model writes in a training loop is a prediction, so only gold is refused.
    format = (
        asked.format
        or next(filter(None, known), None)
        or format_of_passages(unparsed, "<documents>", like, refuses_foreign=like is None)
    )
    if _are_lines_of_a_file([passage.text for passage in unparsed], format):
        raise FileError("each string of a list is one document, but these are lines; pass the file itself")
    return Corpus("<documents>", asked.dialect(format, asked.layout), passages)


def _are_lines_of_a_file(texts: list[str], format: str) -> bool:
    """Whether these strings are what ``readlines`` gives for documents of several lines."""
    are_lines = len(texts) > 2 and all(text.endswith("\n") and text.count("\n") == 1 for text in texts[:-1])
    return are_lines and not all(map(FORMATS[format].is_whole_document, texts))


def fact_count(passage: Passage, dialect: Dialect) -> int:
    """Roughly how many facts a document has, without parsing it. This tells how much work it is."""
    if passage.parsed is None:
        return (passage.text.count(FORMATS[dialect.format].fact_mark) or passage.text.count(SEPARATOR)) + 1
    return _size_of_content(passage.parsed.content)


def _size_of_content(content: Content | None) -> int:
    if isinstance(content, DRS):
        return len(content.clauses)
    if isinstance(content, SBN):
        return len(content.items)
    return len(content.edges) if isinstance(content, Graph) else 0


def reading_cost(passage: Passage) -> float:
    """A guess at the microseconds that it takes to parse and check a document."""
    if passage.parsed is not None and not passage.text:
        return 8 + _size_of_content(passage.parsed.content) / 2
    return 8 + len(passage.text) / 150


class ProgressMeter:
    """Watches a corpus being read, to report progress against its likely length."""

    def __init__(self, corpus: Corpus, progress: Progress | None) -> None:
        self._progress = progress
        self._size = corpus.file.size if corpus.file else None
        self._read = self._characters = self._done = 0
        self._ended = False
        if progress is not None:
            corpus.passages = self._watch(corpus.passages)

    def _watch(self, passages: Iterator[Passage]) -> Iterator[Passage]:
        for passage in passages:
            self._read += 1
            self._characters += len(passage.text) + 1
            yield passage
        self._ended = True

    def advance(self) -> None:
        """Report that one more document is done."""
        if self._progress is None:
            return
        self._done += 1
        total = self._read if self._ended else None
        if total is None and self._size and self._characters:
            total = max(self._read * self._size // self._characters, self._read)
        self._progress(self._done, total)
