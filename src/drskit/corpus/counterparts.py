"""Which system document belongs to which gold document, decided from what they say of themselves.

A kind of id, or the sentence, is *evidence* when more than half of the system's are also gold's.
Documents pair by id where ids are evidence, and else by position. All other evidence must agree.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, pairwise

from msgspec import Struct

from drskit.core.errors import PairingError, excerpt
from drskit.corpus.roster import Roster, is_number

_Ids = Sequence[str | None]


class Counterparts(Struct, frozen=True):
    """`partners` has, for each position in gold, that of the system's document, or None if it has none.

    `unpaired` has the positions of the system's documents that belong to no gold document.
    """

    partners: Sequence[int | None]
    unpaired: list[int]
    notes: list[str]


def are_in_step(gold: Roster, system: Roster, start: int) -> bool:
    """Whether the ids from position `start` on give no reason to pair otherwise than by position."""
    for at in range(start, min(len(gold), len(system))):
        ours, theirs = gold.frameworks[at], system.frameworks[at]
        if ours and theirs and ours != theirs:
            return False
        ours, theirs = gold.pmb_ids[at], system.pmb_ids[at]
        if not (ours and theirs):
            ours, theirs = gold.ids[at], system.ids[at]
            if ours and not theirs and is_number(ours):
                theirs = str(system.numbers[at])
            elif theirs and not ours and is_number(theirs):
                ours = str(gold.numbers[at])
        if ours and theirs and ours != theirs:
            return False
    return True


def find_counterparts(gold: Roster, system: Roster, gold_count: int) -> Counterparts:
    """Pair two whole corpora. `gold_count` takes in those blank lines at the end of gold that count.

    Raises PairingError if the corpora do not belong together.
    """
    return _Pairer(gold, system, gold_count).pair()


class _Pairer:
    def __init__(self, gold: Roster, system: Roster, gold_count: int) -> None:
        self.gold, self.system, self.gold_count = gold, system, gold_count
        self.gold_frameworks = _frameworks(gold, system)
        self.system_frameworks = _frameworks(system, gold)
        in_gold = set(self.gold_frameworks)
        self.is_candidate = [framework in in_gold for framework in self.system_frameworks[: system.documents]]
        self.partners: Sequence[int | None] = range(gold_count)
        self.notes: list[str] = []

    def pair(self) -> Counterparts:
        gold, system = self.gold, self.system
        if system.documents and gold.documents and not any(self.is_candidate):
            raise PairingError(
                f"{gold.name} and {system.name} have no framework in common: the first has "
                f"{_listed(self.gold_frameworks)}, and the second {_listed(self.system_frameworks)}"
            )
        as_they_stand = system.documents <= self.gold_count <= len(system) and are_in_step(gold, system, 0)
        if not as_they_stand and not self._pair_by_id():
            self._pair_by_position()
            if gold.has_ids and system.has_ids:
                self._require_agreement("id", gold.ids, system.ids)
                self.notes.append(f"the ids of {system.name} are not gold's, so documents pair by position")
        self._require_agreement("sentence", gold.sentences, system.sentences)
        self._require_agreement("PMB id", gold.pmb_ids, system.pmb_ids)
        taken = self.partners if isinstance(self.partners, range) else set(self.partners)
        unpaired = [at for at in range(system.documents) if at not in taken]
        return Counterparts(self.partners, unpaired, self.notes)

    def _pair_by_id(self) -> bool:
        """Pair by the first kind of id that is evidence and is not repeated. Returns whether there is one."""
        repeats = []
        candidates = sum(self.is_candidate)
        for ours, theirs in self._kinds_of_id():
            known, given = set(ours), list(filter(None, compress(theirs, self.is_candidate)))
            if 2 * sum(name in known for name in given) <= len(given) or 2 * len(given) < candidates:
                continue
            try:
                in_gold = _index(self.gold, self.gold_frameworks, ours)
                in_system = _index(self.system, self.system_frameworks, theirs)
            except PairingError as error:
                repeats.append(error)
                continue
            partners: list[int | None] = [None] * self.gold_count
            for key, at in in_gold.items():
                partners[at] = in_system.get(key)
            self._fill_gaps(partners, ours, theirs)
            self.partners = partners
            return True
        if repeats:
            raise repeats[0]
        return False

    def _kinds_of_id(self) -> Iterator[tuple[_Ids, _Ids]]:
        """Gold's and the system's ids: first their PMB ids, then their other ids or their numbers."""
        gold, system = self.gold, self.system
        yield gold.pmb_ids, system.pmb_ids
        if gold.has_ids and system.has_ids:
            yield _counted_like(gold, system), _counted_like(system, gold)
        elif system.has_ids and _has_numbers_of(system, gold):
            yield _numbers_as_ids(gold, system), system.ids
        elif gold.holds_mrp and _has_numbers_of(gold, system):
            yield gold.ids, _numbers_as_ids(system, gold)

    def _fill_gaps(self, partners: list[int | None], ours: _Ids, theirs: _Ids) -> None:
        """A document with no id, such as a placeholder, pairs by its place between two that have one."""
        paired = [(at, partner) for at, partner in enumerate(partners) if partner is not None]
        taken = set(partners)
        ends = (self.gold.documents, self.system.documents)
        for (start, other_start), (end, other_end) in pairwise([(-1, -1), *paired, ends]):
            if end - start == other_end - other_start:
                for at, other in zip(range(start + 1, end), range(other_start + 1, other_end), strict=True):
                    if other not in taken and not (ours[at] and theirs[other]):
                        partners[at] = other
                        taken.add(other)

    def _pair_by_position(self) -> None:
        """Within each framework. One that the system lacks is missed as a whole."""
        gold, system = self.gold, self.system
        if len({*self.gold_frameworks, *self.system_frameworks}) < 2:
            if not system.documents <= self.gold_count <= len(system):
                raise self._different_lengths(gold.documents, system.documents)
            return
        partners: list[int | None] = [None] * self.gold_count
        in_system = _by_framework(self.system_frameworks[: system.documents])
        for framework, ours in _by_framework(self.gold_frameworks[: gold.documents]).items():
            if theirs := in_system[framework]:
                if len(ours) != len(theirs):
                    raise self._different_lengths(len(ours), len(theirs))
                for at, other in zip(ours, theirs, strict=True):
                    partners[at] = other
        self.partners = partners

    def _different_lengths(self, in_gold: int, in_system: int) -> PairingError:
        gold, system = self.gold, self.system
        message = f"{gold.name} has {in_gold} documents, but {system.name} has {in_system}"
        for ours, theirs in (
            (gold.sentences, system.sentences),
            (gold.pmb_ids, system.pmb_ids),
            (gold.ids, system.ids),
        ):
            if (at := _parting(ours, theirs)) is not None:
                return PairingError(f"{message}; they part at document {at + 1}")
        return PairingError(f"{message}; no ids or sentences show where they part")

    def _require_agreement(self, what: str, ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> None:
        if ours == theirs and isinstance(self.partners, range):
            return
        known = set(ours)
        if 2 * sum(mark in known for mark in filter(None, theirs)) <= sum(map(bool, theirs)):
            return
        for at, other in enumerate(self.partners):
            mark = None if other is None else theirs[other]
            # A sentence that is only spelled otherwise shows nothing; one that belongs elsewhere does.
            if mark and ours[at] and mark != ours[at] and mark in known:
                home = ours.index(mark)
                numbers = self.gold.numbers
                raise PairingError(
                    f"the {what}s of {self.gold.name} and {self.system.name} disagree at document "
                    f"{numbers[at]}: its counterpart has the {what} of gold's document {numbers[home]}; "
                    "put the files in the same order, or give their documents the same ids"
                )


def _frameworks(side: Roster, other: Roster) -> list[str | None]:
    """The framework of each document. A file that names none meets the other's graphs of DRSs, if any."""
    counts = Counter(filter(None, (side if side.holds_mrp else other).frameworks))
    usual = max(counts, key=lambda name: (name.startswith("drg"), counts[name]), default=None)
    return [framework or usual for framework in side.frameworks]


def _by_framework(frameworks: list[str | None]) -> defaultdict[str | None, list[int]]:
    positions = defaultdict(list)
    for at, framework in enumerate(frameworks):
        positions[framework].append(at)
    return positions


def _index(side: Roster, frameworks: list[str | None], ids: _Ids) -> dict[tuple[str | None, str], int]:
    """The position of each document, by its framework and id."""
    positions: dict[tuple[str | None, str], int] = {}
    for at, name in enumerate(ids):
        if name and (first := positions.setdefault((frameworks[at], name), at)) != at:
            raise PairingError(
                f"{side.name} repeats the id {excerpt(name)}, in documents {side.numbers[first]} and "
                f"{side.numbers[at]}; give each document an id of its own, or both files the same order"
            )
    return positions


def _numbers_as_ids(side: Roster, like: Roster) -> _Ids:
    return [str(number - like.counts_from_zero) for number in side.numbers[: side.documents]] + [None] * (
        len(side) - side.documents
    )


def _has_numbers_of(side: Roster, other: Roster) -> bool:
    """Whether the ids of one corpus are the numbers of the documents of another, which has no ids."""
    beyond = set(side.ids) - {None, *_numbers_as_ids(other, side)}
    if not side.holds_mrp:
        return not beyond
    # MRP's ids are document numbers by custom, but numbers that run on show that the other file lacks some.
    return str(max(other.numbers, default=0) + 1 - side.counts_from_zero) not in beyond


def _counted_like(side: Roster, other: Roster) -> _Ids:
    """The ids of a corpus, counted from 1 if they are plainly the other's numbers counted from 0."""
    if not side.counts_from_zero or other.counts_from_zero:
        return side.ids
    ours, theirs = ([int(name) for name in one.ids if name and is_number(name)] for one in (side, other))
    if not ours or not theirs or max(ours) >= max(theirs):
        return side.ids
    if max(theirs) > max(ours) + 1:
        raise PairingError(
            f"the ids of {side.name} run from 0 to {max(ours)}, and those of {other.name} from "
            f"{min(theirs)} to {max(theirs)}; number both alike, so that it is clear which documents meet"
        )
    return [str(int(name) + 1) if name and is_number(name) else name for name in side.ids]


def _parting(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> int | None:
    """The first position where two files are out of step, if these ids or sentences show it."""
    shared = set(filter(None, ours)).intersection(theirs)
    if 2 * len(shared) < min(len(set(ours)), len(set(theirs))) or not shared:
        return None
    for at, (mine, other) in enumerate(zip(ours, theirs, strict=False)):
        if mine and other and mine != other and (mine in shared or other in shared):
            return at
    return min(len(ours), len(theirs))


def _listed(frameworks: list[str | None]) -> str:
    return excerpt(", ".join(dict.fromkeys(filter(None, frameworks))))
