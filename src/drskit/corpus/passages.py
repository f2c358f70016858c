"""A corpus is a stream of passages. Here they are made from objects, parsed, identified and stored."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from typing import IO

from msgspec import structs

from drskit.core.errors import Finding, RejectedError, SettingsError
from drskit.core.limits import MAX_CHARACTERS, too_large
from drskit.corpus.registry import FORMATS, format_of_document
from drskit.drs.clauses import DRS
from drskit.formats.contract import Dialect
from drskit.formats.document import Content, Document, Identity, Origin, Passage
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN

DocumentLike = str | Content | Document
"""What a caller may pass as one document: its text, a DRS, an SBN, a graph or a Document."""

_CHARACTERS_IN_MEMORY = 1 << 21


def parse_passage(passage: Passage, dialect: Dialect) -> Document:
    """The document of a passage. If it cannot be read, it has faults and no content."""
    if passage.parsed is not None:
        return structs.replace(
            passage.parsed,
            number=passage.number,
            sentence=passage.sentence or passage.parsed.sentence,
            release=dialect.release or passage.parsed.release,
        )
    if passage.missing:
        fault = Finding("missing", "there is no graph with this number")
        return Document(None, passage.number, faults=(fault,))
    try:
        if len(passage.text) > MAX_CHARACTERS:
            raise too_large("characters in one document", MAX_CHARACTERS)
        document = dialect.parse(passage)
    except RejectedError as error:
        document = Document(
            content=None,
            number=passage.number,
            id=passage.id,
            pmb_id=passage.pmb_id,
            sentence=passage.sentence,
            origin=Origin(passage, dialect.format),
            faults=error.findings,
        )
    return _in_table(document, passage, dialect.table) if dialect.table else document


def _in_table(document: Document, cell: Passage, table: str) -> Document:
    """The document with the ids of its row. In JSON, all lines of a cell are one line of the file."""
    if (document.id, document.pmb_id) != (cell.id, cell.pmb_id):
        document = structs.replace(document, id=cell.id or document.id, pmb_id=cell.pmb_id or document.pmb_id)
    if not table.startswith("json") or document.origin is None:
        return document
    return structs.replace(
        document,
        origin=structs.replace(document.origin, lines=(cell.line,) * len(document.origin.lines)),
        faults=tuple(structs.replace(fault, line=cell.line, column=None) for fault in document.faults),
    )


def identify(passage: Passage, format: str) -> Identity:
    """The ids, the sentence and the framework of a document, found without parsing it.

    What a file gives beside the text, as in the columns of a table, outranks what the text says.
    """
    document = passage.parsed
    if document is None:
        own = FORMATS[format].identify(passage)
    elif document.origin is not None:
        own = FORMATS[format_of_document(document) or format].identify(passage)
    else:
        own = Identity(framework=document.content.framework if isinstance(document.content, Graph) else None)
    if not (passage.id or passage.pmb_id or passage.sentence):
        return own
    return structs.replace(
        own,
        id=passage.id or own.id,
        pmb_id=passage.pmb_id or own.pmb_id,
        sentence=passage.sentence or own.sentence,
    )


def as_passage(item: DocumentLike | None, number: int = 1) -> Passage:
    """The passage for a caller's string or object. None, and pandas' NaN and NA, are empty predictions."""
    if isinstance(item, str):
        # A model may emit half of a surrogate pair, which no file could hold.
        text = str(item) if item.isascii() else item.encode(errors="replace").decode("utf-8-sig")
        return Passage(text, number)
    if isinstance(item, Document):
        source = item.origin.passage if item.origin else Passage("")
        ids = {"id": item.id, "pmb_id": item.pmb_id, "sentence": item.sentence}
        return structs.replace(source, number=number, padding=False, parsed=item, **ids)
    if isinstance(item, Content):
        return Passage("", number, parsed=Document(_with_tuples(item)))
    if is_from_penman(item):
        return as_passage(_penman_text(item), number)
    if item is None or str(item) in ("nan", "<NA>"):
        return Passage("", number)
    raise SettingsError(
        f"a document is a string, a DRS, an SBN, a Graph or a Document, not {type(item).__name__}"
    )


def is_from_penman(item: object) -> bool:
    """Whether it is a graph or tree of the penman library, which is then loaded already."""
    penman = sys.modules.get("penman")
    return penman is not None and isinstance(item, penman.Graph | penman.Tree)


def _penman_text(item: object) -> str:
    penman = sys.modules["penman"]
    return str(penman.format(item) if isinstance(item, penman.Tree) else penman.encode(item))


def _with_tuples(content: Content) -> Content:
    """A caller may have built a DRS or an SBN from lists."""
    if isinstance(content, DRS):
        return DRS(tuple(map(tuple, content.clauses)))
    if isinstance(content, SBN):
        return SBN(tuple(map(tuple, content.items)))
    return content


def as_passages(items: Iterable[DocumentLike]) -> Iterator[Passage]:
    """Number a caller's documents. One that was read from a file keeps its number, if that is still free."""
    taken: set[int] = set()
    highest = 0
    for item in items:
        if isinstance(item, Document) and item.origin is not None and item.number not in taken:
            number = item.number
        else:
            number = highest + 1
        highest = max(highest, number)
        taken.add(number)
        yield as_passage(item, number)


class PassageStore:
    """Passages kept for later. The first ones stay in memory, and the rest go to a temporary file."""

    def __init__(self) -> None:
        self._in_memory: list[Passage] = []
        self._characters = 0
        self._file: IO[bytes] | None = None
        self._offsets = array("q", [0])

    def extend(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            if self._characters > _CHARACTERS_IN_MEMORY:
                self._write(passage)
            else:
                self._in_memory.append(passage)
                self._characters += len(passage.text)

    def __getitem__(self, index: int) -> Passage:
        if self._file is None or index < len(self._in_memory):
            return self._in_memory[index]
        import pickle

        index -= len(self._in_memory)
        start, end = self._offsets[index], self._offsets[index + 1]
        self._file.seek(start)
        passage: Passage = pickle.loads(self._file.read(end - start))
        return passage

    def _write(self, passage: Passage) -> None:
        import pickle
        from tempfile import TemporaryFile

        if self._file is None:
            self._file = TemporaryFile()  # noqa: SIM115 - see close
        self._file.write(pickle.dumps(passage))
        self._offsets.append(self._file.tell())

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
