"""Documents looked up by id, in any order, without holding their text in memory."""

import pickle
from collections.abc import Iterable, Iterator

from drskit.corpus.entries import Entry, load
from drskit.corpus.sources import Corpus
from drskit.document import PMB_ID, Document, Identity, Passage
from drskit.formats.mrp import identify
from drskit.graph import Graph

Key = tuple[str, str]
"""A framework, with its language unless that is English, and an id."""

_IN_MEMORY = 1 << 23


def _passage(entry: Entry) -> Passage | None:
    if isinstance(entry, Passage):
        return entry
    return None if entry.origin is None else entry.origin.passage


def _identity(entry: Entry) -> Identity | None:
    passage = _passage(entry)
    return None if passage is None else identify(passage)


def graph_key(entry: Entry) -> Key | None:
    """The key of an MRP graph, or None if its line shows no id."""
    if (identity := _identity(entry)) and identity.id and identity.framework:
        language = "" if identity.language in (None, "eng") else f"/{identity.language}"
        return identity.framework + language, str(identity.id)
    if isinstance(entry, Document) and isinstance(entry.content, Graph):
        return entry.content.framework, entry.id or str(entry.number)
    return None


def place(entry: Entry, corpus: Corpus) -> str:
    """The file and line of an entry, for a message."""
    passage = _passage(entry)
    return f"{passage.path}:{passage.line}" if passage and passage.path else f"{corpus.name}[{entry.number}]"


class Numbering:
    """What the ids of DRS graphs stand for: PMB ids, or document numbers. `first` are the first graphs."""

    def __init__(self, keys: Iterable[Key], first: list[Entry]) -> None:
        of_drss = [key for key in keys if key[0].partition("/")[0] == "drg"]
        self.framework = of_drss[0][0] if of_drss else "drg"
        self.by_pmb_id = 2 * sum(1 for _, name in of_drss if PMB_ID.fullmatch(name)) > len(of_drss)
        says_so = any(identity.ids_from == 0 for identity in map(_identity, first) if identity)
        self.from_zero = says_so or (self.framework, "0") in of_drss  # as DRS2Graph counts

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
