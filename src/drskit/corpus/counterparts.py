"""Which system document belongs to which gold document, decided from what they say of themselves.

A kind of id, or the sentence, is *evidence* when more than half of the system's are also gold's.
Documents pair by id where ids are evidence, and else by position. All other evidence must agree.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, pairwise
from sys import intern

from msgspec import Struct

from drskit.core.errors import PairingError, excerpt
from drskit.formats.document import Identity, Passage

_Ids = Sequence[str | None]


def is_number(name: str) -> bool:
    return name.isascii() and name.isdecimal() and len(name) < 10


def without_leading_zeros(name: str) -> str:
    """A spreadsheet saves the id 007 as 7, so ids that are numbers count by their value."""
    return str(int(name)) if name.startswith("0") and is_number(name) else name


class Identities:
    """What each document of a corpus says of itself, as lists that are indexed by its position.

    Attributes:
        numbers: The numbers of the documents.
        pmb_ids: Their PMB ids, such as ``p00/d0004``.
        ids: Their other ids.
        sentences: A hash of each sentence, or 0 where there is none.
        frameworks: The framework of each MRP graph, with its language unless that is English.
        documents: The length of the lists, less the blank lines at the end of the file.
        first_id: 0 if the ids count documents from 0, and else 1.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.numbers = array("q")
        self.pmb_ids: list[str | None] = []
        self.ids: list[str | None] = []
        self.sentences = array("q")
        self.frameworks: list[str | None] = []
        self.documents = 0
        self.first_id = 1
        self.has_ids = False
        self.repeats_pmb_ids = False
        self._known_pmb_ids: set[str] = set()
        self._last_framework: str | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def holds_mrp(self) -> bool:
        return self._last_framework is not None

    def add(self, passage: Passage, identity: Identity) -> None:
        """Record the next document. Its strings are interned, so that equal ones share their memory."""
        name = pmb_id = None
        if identity.pmb_id:
            pmb_id = intern(identity.pmb_id)
            if pmb_id in self._known_pmb_ids:
                self.repeats_pmb_ids = True
            self._known_pmb_ids.add(pmb_id)
        if identity.id and identity.id != pmb_id:
            name = intern(without_leading_zeros(identity.id))
            self.has_ids = True
            if name == "0" or identity.ids_from == 0:
                self.first_id = 0
        # A line that is too broken to show its framework keeps that of the graph before it.
        if identity.framework:
            language = "" if identity.language in (None, "eng") else f"/{identity.language}"
            self._last_framework = intern(identity.framework + language)
        self.numbers.append(passage.number)
        self.pmb_ids.append(pmb_id)
        self.ids.append(name)
        self.sentences.append(_sentence_hash(identity.sentence) if identity.sentence else 0)
        self.frameworks.append(self._last_framework)
        if not passage.padding:
            self.documents += 1


def _sentence_hash(sentence: str) -> int:
    """The same however it is tokenised. The PMB has ø for a silent determiner, and ~ for a space."""
    return hash("".join(sentence.replace("ø", "").replace("~", "").split()).casefold())


class Counterparts(Struct, frozen=True):
    """How a system's documents pair with gold's.

    Attributes:
        partners: For each position in gold, that of the system's document, or None if it has none.
        unpaired: The positions of the system's documents that belong to no gold document.
        notes: Remarks for the user.
    """

    partners: Sequence[int | None]
    unpaired: list[int]
    notes: list[str]


def are_in_step(gold: Identities, system: Identities, start: int) -> bool:
    """Whether the ids from position `start` on give no reason to pair otherwise than by position."""
    for at in range(start, min(len(gold), len(system))):
        ours, theirs = gold.frameworks[at], system.frameworks[at]
        if ours and theirs and ours != theirs:
            return False
        ours, theirs = gold.pmb_ids[at], system.pmb_ids[at]
        if not (ours and theirs):
            ours, theirs = gold.ids[at], system.ids[at]
            # An id that is a number is compared with the number of a document that has no id.
            if ours and not theirs and is_number(ours):
                theirs = str(system.numbers[at])
            elif theirs and not ours and is_number(theirs):
                ours = str(gold.numbers[at])
        if ours and theirs and ours != theirs:
            return False
    return True


def find_counterparts(gold: Identities, system: Identities, gold_count: int) -> Counterparts:
    """Pair two whole corpora. `gold_count` includes those blank lines at the end of gold that count.

    Raises PairingError if the corpora do not belong together.
    """
    return _Pairer(gold, system, gold_count).pair()


class _Pairer:
    """In here, `ours` are gold's ids or sentences, and `theirs` are the system's."""

    def __init__(self, gold: Identities, system: Identities, gold_count: int) -> None:
        self.gold, self.system, self.gold_count = gold, system, gold_count
        self.gold_frameworks = _frameworks(gold, system)
        self.system_frameworks = _frameworks(system, gold)
        in_gold = set(self.gold_frameworks)
        self.can_pair = [framework in in_gold for framework in self.system_frameworks[: system.documents]]
        # Blank lines at the end of the system's file may stand for empty predictions.
        self.lengths_fit = system.documents <= gold_count <= len(system)
        self.partners: Sequence[int | None] = range(gold_count)

    def pair(self) -> Counterparts:
        gold, system = self.gold, self.system
        if system.documents and gold.documents and not any(self.can_pair):
            raise PairingError(
                f"{gold.name} and {system.name} have no framework in common: the first has "
                f"{_listed(self.gold_frameworks)}, and the second {_listed(self.system_frameworks)}"
            )
        notes = []
        pair_as_they_stand = self.lengths_fit and are_in_step(gold, system, 0)
        if not pair_as_they_stand and not self._pair_by_id():
            self._pair_by_position()
            if gold.has_ids and system.has_ids:
                self._require_agreement("id", gold.ids, system.ids)
                notes.append(f"the ids of {system.name} are not gold's, so documents pair by position")
        self._require_agreement("sentence", gold.sentences, system.sentences)
        self._require_agreement("PMB id", gold.pmb_ids, system.pmb_ids)
        taken = self.partners if isinstance(self.partners, range) else set(self.partners)
        unpaired = [at for at in range(system.documents) if at not in taken]
        return Counterparts(self.partners, unpaired, notes)

    def _pair_by_id(self) -> bool:
        """Pair by the first kind of id that is evidence and is not repeated. Returns whether there is one."""
        repeats = []
        for ours, theirs in self._kinds_of_id():
            given = [name for name in compress(theirs, self.can_pair) if name]
            half_have_one = 2 * len(given) >= sum(self.can_pair)
            if not (half_have_one and _is_evidence(ours, given)):
                continue
            try:
                in_gold = _positions_by_id(self.gold, self.gold_frameworks, ours)
                in_system = _positions_by_id(self.system, self.system_frameworks, theirs)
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
            yield _ids_counted_like(gold, system), _ids_counted_like(system, gold)
        elif system.has_ids and _ids_are_numbers_of(system, gold):
            yield _numbers_as_ids(gold, system.first_id), system.ids
        elif gold.holds_mrp and _ids_are_numbers_of(gold, system):
            yield gold.ids, _numbers_as_ids(system, gold.first_id)

    def _fill_gaps(self, partners: list[int | None], ours: _Ids, theirs: _Ids) -> None:
        """A document with no id, such as a placeholder, pairs by its place between two that have one."""
        paired = [(at, partner) for at, partner in enumerate(partners) if partner is not None]
        taken = set(partners)
        before_first, after_last = (-1, -1), (self.gold.documents, self.system.documents)
        for before, after in pairwise([before_first, *paired, after_last]):
            gold_gap, system_gap = range(before[0] + 1, after[0]), range(before[1] + 1, after[1])
            if len(gold_gap) != len(system_gap):
                continue
            for at, other in zip(gold_gap, system_gap, strict=True):
                if other not in taken and not (ours[at] and theirs[other]):
                    partners[at] = other
                    taken.add(other)

    def _pair_by_position(self) -> None:
        """Pair in order within each framework. A framework that the system lacks is missed as a whole."""
        gold, system = self.gold, self.system
        if len({*self.gold_frameworks, *self.system_frameworks}) < 2:
            if not self.lengths_fit:
                raise self._different_lengths(gold.documents, system.documents)
            return
        partners: list[int | None] = [None] * self.gold_count
        in_system = _positions_by_framework(self.system_frameworks[: system.documents])
        for framework, ours in _positions_by_framework(self.gold_frameworks[: gold.documents]).items():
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
            if (at := _first_out_of_step(ours, theirs)) is not None:
                return PairingError(f"{message}; they part at document {at + 1}")
        return PairingError(f"{message}; no ids or sentences show where they part")

    def _require_agreement(self, what: str, ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> None:
        """Raise PairingError if these ids or sentences are evidence, and show that a pair is wrong."""
        if ours == theirs and isinstance(self.partners, range):
            return
        if not _is_evidence(ours, [value for value in theirs if value]):
            return
        in_gold = set(ours)
        for at, other in enumerate(self.partners):
            value = None if other is None else theirs[other]
            # A sentence that is only spelled otherwise shows nothing; one that belongs elsewhere does.
            if value and ours[at] and value != ours[at] and value in in_gold:
                number, rightful = self.gold.numbers[at], self.gold.numbers[ours.index(value)]
                raise PairingError(
                    f"the {what}s of {self.gold.name} and {self.system.name} disagree at document "
                    f"{number}: its counterpart has the {what} of gold's document {rightful}; "
                    "put the files in the same order, or give their documents the same ids"
                )


def _is_evidence(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> bool:
    """Whether more than half of the system's ids or sentences are also gold's."""
    in_gold = set(ours)
    return 2 * len([value for value in theirs if value in in_gold]) > len(theirs)


def _frameworks(side: Identities, other: Identities) -> list[str | None]:
    """The framework of each document. One that names none gets the usual one, ``drg`` if any has it."""
    counts = Counter(filter(None, (side if side.holds_mrp else other).frameworks))
    usual = max(counts, key=lambda name: (name.startswith("drg"), counts[name]), default=None)
    return [framework or usual for framework in side.frameworks]


def _positions_by_framework(frameworks: list[str | None]) -> defaultdict[str | None, list[int]]:
    positions = defaultdict(list)
    for at, framework in enumerate(frameworks):
        positions[framework].append(at)
    return positions


def _positions_by_id(
    side: Identities, frameworks: list[str | None], ids: _Ids
) -> dict[tuple[str | None, str], int]:
    """The position of each document, by its framework and id. Raises PairingError if an id is repeated."""
    positions: dict[tuple[str | None, str], int] = {}
    for at, name in enumerate(ids):
        if not name:
            continue
        first = positions.setdefault((frameworks[at], name), at)
        if first != at:
            raise PairingError(
                f"{side.name} repeats the id {excerpt(name)}, in documents {side.numbers[first]} and "
                f"{side.numbers[at]}; give each document an id of its own, or both files the same order"
            )
    return positions


def _numbers_as_ids(side: Identities, first_id: int) -> _Ids:
    """The documents' numbers, counted from `first_id`. Blank lines at the end get none."""
    ids: list[str | None] = [str(number - 1 + first_id) for number in side.numbers[: side.documents]]
    return ids + [None] * (len(side) - side.documents)


def _ids_are_numbers_of(side: Identities, other: Identities) -> bool:
    """Whether the ids of one corpus are the numbers of the documents of another, which has no ids."""
    unknown = set(side.ids) - {None, *_numbers_as_ids(other, side.first_id)}
    if not side.holds_mrp:
        return not unknown
    # MRP's ids are document numbers by custom, but numbers that run on show that the other file lacks some.
    after_last = max(other.numbers, default=0) + side.first_id
    return str(after_last) not in unknown


def _ids_counted_like(side: Identities, other: Identities) -> _Ids:
    """The ids of a corpus, each raised by 1 if they are plainly the other's ids counted from 0."""
    if side.first_id >= other.first_id:
        return side.ids
    numbers, other_numbers = _ids_as_numbers(side), _ids_as_numbers(other)
    if not numbers or not other_numbers or max(numbers) >= max(other_numbers):
        return side.ids
    if max(other_numbers) > max(numbers) + 1:
        raise PairingError(
            f"the ids of {side.name} run from 0 to {max(numbers)}, and those of {other.name} from "
            f"{min(other_numbers)} to {max(other_numbers)}; "
            "number both alike, so that it is clear which documents meet"
        )
    return [str(int(name) + 1) if name and is_number(name) else name for name in side.ids]


def _ids_as_numbers(side: Identities) -> list[int]:
    return [int(name) for name in side.ids if name and is_number(name)]


def _first_out_of_step(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> int | None:
    """The first position where two files part, if they share enough ids or sentences to show it."""
    shared = set(filter(None, ours)).intersection(theirs)
    if not shared or 2 * len(shared) < min(len(set(ours)), len(set(theirs))):
        return None
    for at, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one and other and one != other and (one in shared or other in shared):
            return at
    return min(len(ours), len(theirs))


def _listed(frameworks: list[str | None]) -> str:
    return excerpt(", ".join(dict.fromkeys(filter(None, frameworks))))
