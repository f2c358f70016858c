"""Documents looked up by id, in any order, without holding their text in memory."""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import closing

from msgspec import structs

from drskit.document import MISSING, PMB_ID, Document, Passage
from drskit.errors import excerpt
from drskit.formats.corpus import Corpus
from drskit.formats.entries import Entry, load
from drskit.formats.mrp import identify
from drskit.graph import Graph

Key = tuple[str, str]
"""A framework, with its language unless that is English, and an id."""

_MOST_MISSING = 100_000
_IN_MEMORY = 1 << 23


def graph_key(entry: Entry) -> Key | None:
    """The key of an MRP graph, or None if its line shows no id."""
    passage = entry if isinstance(entry, Passage) else entry.origin and entry.origin.passage
    identity = identify(passage) if passage else None
    if identity is not None:
        language = "" if identity.language in (None, "eng") else f"/{identity.language}"
        return identity.framework + language, str(identity.id)
    if isinstance(entry, Document) and isinstance(entry.content, Graph):
        return entry.content.framework, entry.id or str(entry.number)
    return None


def place(entry: Entry, corpus: Corpus) -> str:
    """The file and line of an entry, for a message."""
    passage = entry if isinstance(entry, Passage) else entry.origin and entry.origin.passage
    return f"{passage.path}:{passage.line}" if passage and passage.path else f"{corpus.name}[{entry.number}]"


class Numbering:
    """What the ids of DRS graphs stand for: PMB ids, or document numbers."""

    def __init__(self, keys: Iterable[Key]) -> None:
        of_drss = [key for key in keys if key[0].partition("/")[0] == "drg"]
        self.framework = of_drss[0][0] if of_drss else "drg"
        self.by_pmb_id = 2 * sum(1 for _, name in of_drss if PMB_ID.fullmatch(name)) > len(of_drss)
        self.from_zero = (self.framework, "0") in of_drss  # as DRS2Graph counts

    def key(self, entry: Entry, corpus: Corpus) -> Key | None:
        """The key that the graph of a clausal document would have."""
        name = load(entry, corpus.dialect).pmb_id if self.by_pmb_id else str(entry.number - self.from_zero)
        return None if name is None else (self.framework, name)


class Shelf:
    """Entries by key, spilling to a temporary file."""

    def __init__(self) -> None:
        from tempfile import SpooledTemporaryFile

        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - see close
        self._offsets: dict[str, dict[str, int]] = {}
        self._end = 0

    def close(self) -> None:
        self._file.close()

    def add(self, key: Key, entry: Entry) -> bool:
        """Keep the entry, unless its key is taken."""
        offsets = self._offsets.setdefault(key[0], {})
        if key[1] in offsets:
            return False
        offsets[key[1]] = self._file.seek(self._end)
        self._end += self._file.write(pickle.dumps(entry))
        return True

    def get(self, key: Key) -> Entry | None:
        offset = self._offsets.get(key[0], {}).get(key[1])
        if offset is None:
            return None
        self._file.seek(offset)
        entry: Entry = pickle.load(self._file)
        return entry

    def has_framework(self, framework: str) -> bool:
        return framework in self._offsets

    def keys(self) -> Iterator[Key]:
        return ((framework, name) for framework, names in self._offsets.items() for name in names)


def in_number_order(entries: Iterator[Entry], notes: list[str], at_least: int = 0) -> Iterator[Entry]:
    """The graphs of a corpus, each in the position that its id gives, if the ids are document numbers.

    A number without a graph, up to `at_least`, gives a document with only the fault `MISSING`.
    """
    with closing(Shelf()) as shelf:
        keys: list[Key] = []
        for entry in entries:
            shelf.add(("", str(len(keys))), entry)
            # A line that shows no id most likely follows the line before it.
            framework, last = keys[-1] if keys else ("drg", "0")
            keys.append(graph_key(entry) or (framework, str(int(last) + 1) if _is_number(last) else ""))
        numbering = Numbering(keys)
        positions = {
            int(name) + numbering.from_zero: position
            for position, (framework, name) in enumerate(keys)
            if framework == numbering.framework and _is_number(name)
        }
        if len(positions) < len(keys) or max(positions, default=0) > len(keys) + _MOST_MISSING:
            positions = dict(enumerate(range(len(keys)), 1))
        numbers = range(1, max(*positions, at_least, 0) + 1)
        if missing := [str(number) for number in numbers if number not in positions]:
            notes.append(
                f"placeholders stand for {len(missing)} missing graphs: {excerpt(', '.join(missing))}"
            )
        for number in numbers:
            found = shelf.get(("", str(positions.get(number))))
            yield (
                Document(None, number, faults=(MISSING,))
                if found is None
                else structs.replace(found, number=number)
            )


def _is_number(name: str) -> bool:
    return name.isascii() and name.isdecimal() and len(name) < 10
