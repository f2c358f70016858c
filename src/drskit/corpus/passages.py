"""An entry is a document of a corpus, whether it has been parsed or not."""

from array import array
from collections.abc import Iterable, Iterator
from typing import IO

from msgspec import structs

from drskit.core.errors import Finding, RejectedError, SettingsError
from drskit.core.limits import MAX_CHARACTERS, too_large
from drskit.drs.clauses import DRS
from drskit.formats.contract import Dialect
from drskit.formats.document import Content, Document, Origin, Passage
from drskit.sbn.items import SBN

Entry = Passage | Document

DocumentLike = str | Content | Document
"""One document: as text, as a DRS, SBN or graph, or as it was read."""

MISSING = Finding("missing", "there is no graph with this number")
"""The fault of a gap in the numbers: it needs a placeholder, but nothing was rejected."""

STRAY = Finding("stray-graph", "the line's id is repeated or is no document number, so it has no position")
"""The fault of a line that is rejected, but must not leave a placeholder."""


def load(entry: Entry, dialect: Dialect) -> Document:
    """Parse an entry. What cannot be read becomes a document with faults and no content."""
    if isinstance(entry, Document):
        return structs.replace(entry, release=dialect.release) if dialect.release else entry
    try:
        if len(entry.text) > MAX_CHARACTERS:
            raise too_large("characters in one document", MAX_CHARACTERS)
        document = dialect.parse(entry)
    except RejectedError as error:
        origin = Origin(entry, dialect.format)
        document = Document(
            None, entry.number, entry.id, entry.pmb_id, entry.sentence, None, origin, error.findings
        )
    return _in_table(document, entry, dialect.table) if dialect.table else document


def _in_table(document: Document, cell: Passage, table: str) -> Document:
    """The document with the ids of its row. In JSON, all lines of a cell are one line of the file."""
    document = structs.replace(document, id=cell.id or document.id, pmb_id=cell.pmb_id or document.pmb_id)
    if not table.startswith("json") or document.origin is None:
        return document
    return structs.replace(
        document,
        origin=structs.replace(document.origin, lines=(cell.line,) * len(document.origin.lines)),
        faults=tuple(structs.replace(fault, line=cell.line, column=None) for fault in document.faults),
    )


def as_entry(item: DocumentLike | None, number: int = 1) -> Entry:
    """None, and the NaN and NA that pandas has for it, are empty predictions."""
    if isinstance(item, str):
        # A model may emit half of a surrogate pair, which no file could hold.
        text = str(item) if item.isascii() else item.encode(errors="replace").decode("utf-8-sig")
        return Passage(text, number)
    if isinstance(item, Document):
        return structs.replace(item, number=number)
    if isinstance(item, DRS):
        return Document(DRS(tuple(map(tuple, item.clauses))), number)
    if isinstance(item, SBN):
        return Document(SBN(tuple(map(tuple, item.items))), number)
    if isinstance(item, Content):
        return Document(item, number)
    if item is None or str(item) in ("nan", "<NA>"):
        return Passage("", number)
    raise SettingsError(
        f"a document is a string, a DRS, an SBN, a Graph or a Document, not {type(item).__name__}"
    )


def as_entries(items: Iterator[DocumentLike]) -> Iterator[Entry]:
    """Number the items. One that was read keeps its number, which is its graph's id, unless that is taken."""
    taken: set[int] = set()
    highest = 0
    for item in items:
        keeps = isinstance(item, Document) and item.origin is not None and item.number not in taken
        number = item.number if isinstance(item, Document) and keeps else highest + 1
        highest = max(highest, number)
        taken.add(number)
        yield as_entry(item, number)


def is_padding(entry: Entry) -> bool:
    return isinstance(entry, Passage) and entry.padding


_CHARACTERS_IN_MEMORY = 1 << 21


class Spool:
    """A list of entries. The first ones stay in memory, and the rest go to a temporary file."""

    def __init__(self) -> None:
        self._in_memory: list[Entry] = []
        self._characters = 0
        self._file: IO[bytes] | None = None
        self._offsets = array("q", [0])

    def __len__(self) -> int:
        return len(self._in_memory) + len(self._offsets) - 1

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if self._characters > _CHARACTERS_IN_MEMORY:
                self._store(entry)
            else:
                self._in_memory.append(entry)
                self._characters += len(entry.text) if isinstance(entry, Passage) else 0

    def __getitem__(self, index: int) -> Entry:
        if self._file is None or index < len(self._in_memory):
            return self._in_memory[index]
        import pickle

        index -= len(self._in_memory)
        self._file.seek(self._offsets[index])
        entry: Entry = pickle.loads(self._file.read(self._offsets[index + 1] - self._offsets[index]))
        return entry

    def _store(self, entry: Entry) -> None:
        import pickle
        from tempfile import TemporaryFile

        if self._file is None:
            self._file = TemporaryFile()  # noqa: SIM115 - see close
        self._offsets.append(self._offsets[-1] + self._file.write(pickle.dumps(entry)))

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
