"""Reading a gold corpus and any systems side by side.

The files are read in batches. While they are in step, each batch is paired by position and handed on at
once, so memory stays flat. Otherwise the passages wait until all is read and `find_counterparts` decides.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct, structs

from drskit.core.errors import PairingError, excerpt, option
from drskit.corpus.counterparts import Counterparts, Identities, are_in_step, find_counterparts
from drskit.corpus.passages import PassageStore, identify
from drskit.corpus.selection import Selection
from drskit.corpus.sources import Corpus
from drskit.formats.document import Identity, Passage

_DOCUMENTS_AT_A_TIME = 200
_DOCUMENTS_TO_NAME = 5


class PairedPassages(Struct, frozen=True, gc=False):
    """A gold document, its counterpart in each system (None if it is missing), and its MRP framework."""

    gold: Passage
    systems: list[Passage | None]
    framework: str | None


class Pairing:
    """Iterating gives each selected gold passage with its counterparts, in gold's order.

    Afterwards, `unpaired` has the number of each system's documents that belong to no gold document,
    and `notes` has remarks on each system. With `by_position`, ids and sentences are not looked at.
    Without `same_texts`, counterparts stand for different texts, so PMB ids and sentences say nothing.
    """

    def __init__(
        self,
        gold: Corpus,
        systems: Sequence[Corpus],
        selection: Selection,
        by_position: bool = False,
        same_texts: bool = True,
    ) -> None:
        self._selection = selection
        self._readers = [_Reader(corpus, selection, by_position, same_texts) for corpus in (gold, *systems)]
        self._gold, *self._systems = self._readers
        self.unpaired: list[int] = []
        self.notes: list[list[str]] = []

    def __iter__(self) -> Iterator[PairedPassages]:
        while True:
            start = len(self._gold.identities)
            have_more = [reader.read_batch() for reader in self._readers]
            if not any(have_more):
                break
            if all(have_more) and self._can_pair_by_position(start):
                yield from self._pair_by_position()
        yield from self._pair_the_rest()

    def close(self) -> None:
        for reader in self._readers:
            reader.forget_waiting()

    def _can_pair_by_position(self, start: int) -> bool:
        """Whether the passages that wait can pair by position, whatever the rest of the files holds."""
        gold = self._gold.identities
        for system in self._systems:
            system.is_in_step = system.is_in_step and are_in_step(gold, system.identities, start)
        return all(system.is_in_step or _ids_are_useless(gold, system.identities) for system in self._systems)

    def _pair_by_position(self) -> Iterator[PairedPassages]:
        gold = self._gold
        for at in self._selected(len(gold.identities)):
            passages: list[Passage | None] = [system[at] for system in self._systems]
            yield PairedPassages(gold[at], passages, gold.identities.frameworks[at])
        for reader in self._readers:
            reader.forget_waiting()

    def _pair_the_rest(self) -> Iterator[PairedPassages]:
        gold = self._gold.identities
        # Blank lines at the end of gold count as far as a system has documents for them.
        count = min(len(gold), max(reader.identities.documents for reader in self._readers))
        if not count:
            self._selection.finish(gold.name)
            return
        found = {system: find_counterparts(gold, system.identities, count) for system in self._systems}
        selected = self._selected(count)
        selection_notes = self._selection.finish(gold.name)
        for system, counterparts in found.items():
            self._require_same_start(system, counterparts)
            self.unpaired.append(len(counterparts.unpaired))
            self.notes.append(selection_notes + _notes(gold, system.identities, counterparts, selected))
        for at in selected:
            passages = []
            for system, counterparts in found.items():
                partner = counterparts.partners[at]
                passages.append(None if partner is None else system[partner])
            yield PairedPassages(self._gold[at], passages, gold.frameworks[at])

    def _selected(self, end: int) -> Sequence[int]:
        """The positions before `end` of the gold documents that wait and are to be scored."""
        return self._selection.select(self._gold.identities, range(self._gold.first_waiting, end))

    def _require_same_start(self, system: "_Reader", counterparts: Counterparts) -> None:
        """The pairs that were already handed on must be those that the whole files give."""
        if any(counterparts.partners[at] != at for at in range(self._gold.first_waiting)):
            raise PairingError(
                f"{self._gold.identities.name} and {system.identities.name} start in the same order, "
                "but their later ids contradict that; give every document an id"
            )


class _Reader:
    """Reads one corpus. It keeps the identities of all documents, and the passages that wait to be paired."""

    def __init__(self, corpus: Corpus, selection: Selection, ignores_ids: bool, same_texts: bool) -> None:
        self.identities = Identities(corpus.name)
        self.first_waiting = 0
        self.is_in_step = True
        self._waiting = PassageStore()
        format = corpus.dialect.format
        self._unread = (
            (passage, Identity() if ignores_ids else identify(passage, format)) for passage in corpus.passages
        )
        if not same_texts:
            self._unread = ((passage, _without_text(identity)) for passage, identity in self._unread)
        if selection.frameworks:
            self._unread = (
                (passage, identity)
                for passage, identity in self._unread
                if selection.takes_framework(identity)
            )

    def read_batch(self) -> bool:
        """Read some more documents. Returns whether there may be more still."""
        batch = list(islice(self._unread, _DOCUMENTS_AT_A_TIME))
        has_more = len(batch) == _DOCUMENTS_AT_A_TIME
        if has_more and batch[-1][0].padding:  # Only blank lines follow.
            batch += self._unread
            has_more = False
        for passage, identity in batch:
            self.identities.add(passage, identity)
        self._waiting.extend([passage for passage, _ in batch])
        return has_more

    def __getitem__(self, position: int) -> Passage:
        return self._waiting[position - self.first_waiting]

    def forget_waiting(self) -> None:
        self._waiting.close()
        self._waiting = PassageStore()
        self.first_waiting = len(self.identities)


def _without_text(identity: Identity) -> Identity:
    own_id = None if identity.id == identity.pmb_id else identity.id
    return structs.replace(identity, id=own_id, pmb_id=None, sentence=None)


def _ids_are_useless(gold: Identities, system: Identities) -> bool:
    """Whether the only ids are PMB ids with repeats. Such files pair by position, or not at all."""
    return (gold.repeats_pmb_ids or system.repeats_pmb_ids) and not (gold.has_ids or system.has_ids)


def _notes(
    gold: Identities, system: Identities, counterparts: Counterparts, selected: Sequence[int]
) -> list[str]:
    """What a user should know about the documents that have no counterpart."""
    notes = list(counterparts.notes)
    missed = [at for at in selected if counterparts.partners[at] is None]
    absent = {gold.frameworks[at] for at in missed} - {None, *system.frameworks}
    if absent and system.holds_mrp:
        names = excerpt(", ".join(sorted(filter(None, absent))))
        notes.append(
            f"{system.name} has no graph in {names}, so those of gold count as missed; "
            f"{option('framework', 'NAME')} scores just one framework"
        )
        missed = [at for at in missed if gold.frameworks[at] not in absent]
    if missed:
        notes.append(
            f"counted as missed, since {system.name} lacks them: {_named(gold, missed)}; "
            f"{option('only', 'FILE')} scores just the documents that a file has"
        )
    if counterparts.unpaired:
        surplus = _named(system, counterparts.unpaired)
        notes.append(f"not scored, since {gold.name} lacks them: {surplus} of {system.name}")
    return notes


def _named(side: Identities, positions: list[int]) -> str:
    """The first few of these documents, by id or number."""
    names = []
    for at in positions[:_DOCUMENTS_TO_NAME]:
        name = side.ids[at] or side.pmb_ids[at]
        names.append(f"id {excerpt(name)}" if name else f"document {side.numbers[at]}")
    more = len(positions) - len(names)
    return ", ".join(names) + (f" and {more:,} more" if more else "")
