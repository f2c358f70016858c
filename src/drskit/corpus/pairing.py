"""Which system document belongs to which gold document."""

from collections.abc import Callable
from enum import Enum
from typing import Protocol

from drskit.corpus.entries import Entry, is_padding, load
from drskit.corpus.sources import Corpus
from drskit.document import Document
from drskit.errors import PairingError, excerpt


class Absent(Enum):
    MISSING = "the gold document counts as missed"
    LEFT_OUT = "the gold document does not count"


class Pairing(Protocol):
    """Finds the counterparts of gold entries, which come in order, in one system's corpus."""

    def counterpart(self, entry: Entry) -> Entry | Absent: ...

    def finish(self) -> list[str]:
        """Notes on oddities. Raises PairingError if the corpora do not belong together."""

    def close(self) -> None: ...


Reopen = Callable[[], tuple[Corpus, Corpus] | None]
"""Opens both inputs again, if they can be read twice."""


def pairing(gold: Corpus, system: Corpus, reopen: Reopen, by_position: bool) -> Pairing:
    if not by_position and {gold.dialect.format, system.dialect.format} in ({"mrp"}, {"mrp", "clf"}):
        from drskit.corpus.pairing_by_id import ById

        return ById(gold, system)
    return ByPosition(gold, system, reopen)


class ByPosition:
    def __init__(self, gold: Corpus, system: Corpus, reopen: Reopen) -> None:
        self._gold, self._system, self._reopen = gold, system, reopen
        self._paired = 0

    def counterpart(self, entry: Entry) -> Entry | Absent:
        found = next(self._system.entries, None)
        if is_padding(entry) and (found is None or is_padding(found)):
            return Absent.LEFT_OUT
        if found is None:
            raise self._mismatch(self._paired + 1 + _documents_left(self._gold), self._paired)
        self._paired += 1
        return found

    def finish(self) -> list[str]:
        if surplus := _documents_left(self._system):
            raise self._mismatch(self._paired, self._paired + surplus)
        return []

    def close(self) -> None:
        pass

    def _mismatch(self, in_gold: int, in_system: int) -> PairingError:
        message = f"{self._gold.name} has {in_gold} documents, but {self._system.name} has {in_system}"
        corpora = self._reopen()
        return PairingError(message + (_parting(corpora, abs(in_gold - in_system)) if corpora else ""))


def _documents_left(corpus: Corpus) -> int:
    return sum(not is_padding(entry) for entry in corpus.entries)


def _parting(corpora: tuple[Corpus, Corpus], difference: int) -> str:
    """Where two files go out of step, as far as their sentences or ids show it."""
    gold, system = ([_marks(load(entry, side.dialect)) for entry in side.entries] for side in corpora)
    for column in range(2):
        ours, theirs = [marks[column] for marks in gold], [marks[column] for marks in system]
        for at, (mine, other) in enumerate(zip(ours, theirs, strict=False)):
            later = slice(at + 1, at + 1 + min(difference, 100))
            if mine and other and mine != other and (mine in theirs[later] or other in ours[later]):
                return f"; they part at document {at + 1}: {excerpt(mine)!r} against {excerpt(other)!r}"
        shorter = min(len(ours), len(theirs))
        if shorter and ours[shorter - 1] and ours[shorter - 1] == theirs[shorter - 1]:
            return f"; they part at document {shorter + 1}, where one of them has ended"
    return ""


def _marks(document: Document) -> tuple[str | None, str | None]:
    return document.sentence and " ".join(document.sentence.split()), document.pmb_id or document.id
