"""Guesses at the work that an input holds, for batching and for progress bars."""

from collections.abc import Callable, Iterator

from drskit.corpus.entries import Entry
from drskit.corpus.registry import FORMATS
from drskit.corpus.sources import Corpus
from drskit.drs.clauses import DRS
from drskit.drs.layouts import SEPARATOR
from drskit.formats.codec import Dialect
from drskit.formats.document import Passage
from drskit.sbn.items import SBN

Progress = Callable[[int, int | None], None]
"""Called with the number of documents done, and a guess at their total if there is one."""


def fact_count(entry: Entry, dialect: Dialect) -> int:
    """Roughly how many facts an entry has, without parsing it."""
    if isinstance(entry, Passage):
        return entry.text.count(FORMATS[dialect.format].fact_mark) + entry.text.count(SEPARATOR) + 1
    if isinstance(entry.content, DRS):
        return len(entry.content.clauses)
    if isinstance(entry.content, SBN):
        return len(entry.content.items)
    return 0 if entry.content is None else len(entry.content.edges)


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
