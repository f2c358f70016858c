"""Documents that must wait for their turn, kept without holding a whole corpus in memory."""

from array import array
from collections.abc import Iterable
from typing import IO

from drskit.corpus.entries import Entry
from drskit.formats.document import Passage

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
