"""Reading gold and system corpora side by side. Files that are in step stream; others wait on a spool."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import ne

from msgspec import Struct, structs

from drskit.core.errors import PairingError, excerpt
from drskit.corpus.counterparts import Counterparts, are_in_step, find_counterparts
from drskit.corpus.passages import Entry, Spool, is_padding
from drskit.corpus.roster import Roster, identify
from drskit.corpus.selection import Selection, without_leading_zeros
from drskit.corpus.sources import Corpus
from drskit.formats.document import Identity

_DOCUMENTS_AT_A_TIME = 200
_DOCUMENTS_TO_NAME = 5


class PairedPassages(Struct, frozen=True, gc=False):
    """A gold document, its counterpart in each system (None if it is missing), and its MRP framework."""

    gold: Entry
    systems: list[Entry | None]
    framework: str | None


class Pairing:
    """Iterating gives a row for each gold document that is selected, in gold's order.

    After that, `unpaired` has the number of each system's documents that belong to no gold document,
    and `notes` has what its user should know. With `by_position`, ids and sentences are not looked at.
    """

    def __init__(
        self, gold: Corpus, systems: Sequence[Corpus], selection: Selection, by_position: bool = False
    ) -> None:
        self._selection = selection
        self._sides = [_Side(corpus, selection, by_position) for corpus in (gold, *systems)]
        self._gold, *self._systems = self._sides
        self._in_step = [True] * len(systems)
        self.unpaired: list[int] = []
        self.notes: list[list[str]] = []

    def __iter__(self) -> Iterator[PairedPassages]:
        gold = self._gold
        while True:
            start = len(gold.roster)
            has_more = [side.read_on() for side in self._sides]
            if not any(has_more):
                break
            if all(has_more) and self._can_stream(start):
                for at in range(gold.passed, len(gold.roster)):
                    if self._is_selected(at):
                        yield PairedPassages(
                            gold[at], [system[at] for system in self._systems], gold.roster.frameworks[at]
                        )
                for side in self._sides:
                    side.clear()
        yield from self._remaining_rows()

    def close(self) -> None:
        for side in self._sides:
            side.clear()

    def _can_stream(self, start: int) -> bool:
        """Whether the documents that wait can pair by position, whatever the rest of the files holds."""
        gold = self._gold.roster
        ready = True
        for index, system in enumerate(side.roster for side in self._systems):
            self._in_step[index] = self._in_step[index] and are_in_step(gold, system, start)
            # Ids that repeat pair nothing: either positions will do, or the end brings an error.
            no_use = (gold.repeats_pmb_ids or system.repeats_pmb_ids) and not (gold.has_ids or system.has_ids)
            ready &= self._in_step[index] or no_use
        return ready

    def _remaining_rows(self) -> Iterator[PairedPassages]:
        gold = self._gold
        # Blank lines at the end of gold count as far as a system has documents for them.
        count = min(len(gold.roster), max(side.roster.documents for side in self._sides))
        if not count:
            self._selection.finish(gold.roster.name)
            return
        found = [find_counterparts(gold.roster, system.roster, count) for system in self._systems]
        selected = [at for at in range(gold.passed, count) if self._is_selected(at)]
        general_notes = self._selection.finish(gold.roster.name)
        for system, counterparts in zip(self._systems, found, strict=True):
            if any(map(ne, counterparts.partners, range(gold.passed))):
                raise PairingError(
                    f"{gold.roster.name} and {system.roster.name} start in the same order, but their later "
                    "ids contradict that; give every document an id"
                )
            self.unpaired.append(len(counterparts.unpaired))
            self.notes.append(general_notes + _notes(gold.roster, system.roster, counterparts, selected))
        for at in selected:
            partners = zip(self._systems, (counterparts.partners[at] for counterparts in found), strict=True)
            entries = [None if partner is None else system[partner] for system, partner in partners]
            yield PairedPassages(gold[at], entries, gold.roster.frameworks[at])

    def _is_selected(self, at: int) -> bool:
        gold = self._gold.roster
        return self._selection.takes_document(gold.numbers[at], gold.ids[at], gold.pmb_ids[at])


class _Side:
    """One corpus: the roster of all that has been read, and the entries from position `passed` on."""

    def __init__(self, corpus: Corpus, selection: Selection, anonymous: bool) -> None:
        self.roster = Roster(corpus.name)
        self.passed = 0
        self._spool = Spool()
        format = corpus.dialect.format
        self._documents = (
            (entry, Identity() if anonymous else identify(entry, format)) for entry in corpus.entries
        )
        if selection.frameworks:
            self._documents = (pair for pair in self._documents if selection.takes_framework(pair[1]))

    def read_on(self) -> bool:
        """Read some more documents. Returns whether there may be more still."""
        documents = list(islice(self._documents, _DOCUMENTS_AT_A_TIME))
        if documents and is_padding(documents[-1][0]):
            documents += self._documents  # Only blank lines follow.
        for entry, identity in documents:
            if identity.id and identity.id[0] == "0":
                self.roster.add(entry, structs.replace(identity, id=without_leading_zeros(identity.id)))
            else:
                self.roster.add(entry, identity)
        self._spool.extend([entry for entry, _ in documents])
        return len(documents) == _DOCUMENTS_AT_A_TIME and self.roster.documents == len(self.roster)

    def __getitem__(self, position: int) -> Entry:
        return self._spool[position - self.passed]

    def clear(self) -> None:
        self._spool.close()
        self._spool, self.passed = Spool(), len(self.roster)


def _notes(gold: Roster, system: Roster, counterparts: Counterparts, selected: list[int]) -> list[str]:
    notes = list(counterparts.notes)
    missed = [at for at in selected if counterparts.partners[at] is None]
    absent = (
        {gold.frameworks[at] for at in missed} - {None, *system.frameworks} if system.holds_mrp else set()
    )
    if absent:
        names = excerpt(", ".join(sorted(filter(None, absent))))
        notes.append(
            f"{system.name} has no graph in {names}, so those of gold count as missed; "
            "--framework NAME scores just one framework"
        )
    if missed := [at for at in missed if gold.frameworks[at] not in absent]:
        notes.append(
            f"counted as missed, since {system.name} lacks them: {_named(gold, missed)}; "
            "--only FILE scores just the documents that a file has"
        )
    if counterparts.unpaired:
        surplus = _named(system, counterparts.unpaired)
        notes.append(f"not scored, since {gold.name} lacks them: {surplus} of {system.name}")
    return notes


def _named(side: Roster, positions: list[int]) -> str:
    names = [
        f"id {excerpt(name)}"
        if (name := side.ids[at] or side.pmb_ids[at])
        else f"document {side.numbers[at]}"
        for at in positions[:_DOCUMENTS_TO_NAME]
    ]
    more = len(positions) - len(names)
    return ", ".join(names) + (f" and {more:,} more" if more else "")
