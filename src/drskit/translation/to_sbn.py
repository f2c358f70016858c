"""From clausal form, of any release, to SBN."""

from collections import defaultdict

from msgspec import Struct

from drskit.boxes.model import BoxModel, Condition, Part, Referent, Relation
from drskit.drs.clauses import CheckedDRS, Clause
from drskit.graphs.graph import Anchor
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import CONCEPT, ROLE, Shape, shape_of
from drskit.translation.draft import DraftBox, DraftConcept, misspelled, write_draft
from drskit.translation.outline import Outline, quote_clause
from drskit.translation.spelling import ANYTHING, CONVERSES, PLACEHOLDER, TIME, plain_constant, sbn_constant

LOSSES = (
    "Clausal form to SBN loses presupposition, whose boxes are merged into others, the names of variables "
    "and the token alignments."
)

_SWAPPED = {clausal: converse for converse, clausal in CONVERSES.items()}
_SWAPPED |= {symmetric: symmetric for symmetric in ("EQU", "NEQ", "APX")}
"""For a comparison, the one that says the same with its arguments swapped."""

_IN_WORD_ORDER = ("LES", "LEQ", "SZP", "TPR")
"""The comparisons that the PMB writes on whichever argument comes first: "more than ten", "under the bed"."""


class Hints(Struct, frozen=True):
    """What helps to write an SBN as the PMB would.

    `alignments` has the tokens of each clause, which give the order of words and the case of names.
    `pmb4` asks for that release's indices, ``-1`` and ``Proposition +1``, where the DRS allows them.
    `raised_tenses` says that tenses and presuppositions were raised, and go back to where their words are.
    """

    alignments: list[list[tuple[str, Anchor]]] = []
    pmb4: bool = False
    raised_tenses: bool = False

    def tokens_of(self, item: int) -> list[tuple[str, Anchor]]:
        return self.alignments[item] if item < len(self.alignments) else []


def drs_to_sbn(drs: CheckedDRS, hints: Hints | None = None) -> CheckedSBN:
    """The SBN for a DRS. Raises RejectedError, with the clause at fault, where SBN cannot express it."""
    return _Writer(drs, hints or Hints()).write()


def _positions(count: int, hints: Hints) -> list[int]:
    """The rank of each clause in the text. One with no tokens stays behind the clause before it."""
    starts = []
    start = 0
    for item in range(count):
        if tokens := hints.tokens_of(item):
            start = min(anchor.start for _, anchor in tokens)
        starts.append(start)
    positions = [0] * count
    for rank, item in enumerate(sorted(range(count), key=starts.__getitem__)):
        positions[item] = rank
    return positions


class _Tense(Struct, frozen=True):
    """A time that is related to "now". Clausal form introduces it far out; SBN, in each box that uses it.

    `items` are the clauses that speak of this time alone. They include its `concept` and its `comparison`
    with "now". `uses` are the other clauses that have it.
    """

    items: list[int]
    concept: Condition
    comparison: Condition
    uses: list[int]


def _find_tenses(model: BoxModel) -> list[_Tense]:
    introductions: defaultdict[str, list[int]] = defaultdict(list)
    mentions: defaultdict[str, list[tuple[int, Part]]] = defaultdict(list)
    for item, part in enumerate(model.parts):
        if isinstance(part, Referent):
            introductions[part.name].append(item)
        else:
            for term in part.terms:
                mentions[term].append((item, part))
    tenses = []
    for referent, (home, *other_homes) in model.homes.items():
        if other_homes:
            continue
        concept = comparison = None
        items, uses = introductions[referent], []
        for item, part in mentions[referent]:
            if not (isinstance(part, Condition) and part.box == home and _describes_a_time(part)):
                uses.append(item)
                continue
            items.append(item)
            if part.is_concept:
                concept = part
            elif '"now"' in part.terms:
                comparison = part
        if concept is not None and comparison is not None and uses:
            tenses.append(_Tense(items, concept, comparison, uses))
    return tenses


def _describes_a_time(condition: Condition) -> bool:
    """Whether it is the concept of a time, or relates its referent to a constant."""
    if condition.is_concept:
        return condition.name == TIME
    first, second = condition.terms
    return first[0] == '"' or second[0] == '"'


class _Term(Struct, frozen=True, gc=False):
    """A referent with the box that introduces it, or a constant with None."""

    name: str
    home: str | None


class _Writer:
    """Fills the boxes of the outline with concepts.

    In SBN a role stands in the box of its concept. So a referent needs a concept in each box that says
    something of it. The first of these is its original. The others are copies, which EQU ties to it.
    """

    def __init__(self, drs: CheckedDRS, hints: Hints) -> None:
        self.drs = drs
        self.hints = hints
        self.model = drs.boxes()
        self.positions = _positions(len(drs.clauses), hints)
        self.outline = Outline(drs, self.model, self.positions, follows_words=hints.raised_tenses)
        self.boxes = self.outline.draft(hints.pmb4)
        self.places = [self._draft_of(part.box) for part in self.model.parts]  # for each clause
        self.originals: dict[_Term, DraftConcept] = {}
        self.in_box: dict[tuple[_Term, DraftBox], DraftConcept] = {}  # what stands for a term in a box
        self.order: dict[DraftConcept, int] = {}  # the position in the text

    def write(self) -> CheckedSBN:
        repeats = self._move_tenses()
        parts = self._distinct_parts()
        for part in parts:
            if isinstance(part, Referent):
                self._new_concept(_Term(part.name, part.box), self.places[part.item], part.item)
        conditions = [part for part in parts if isinstance(part, Condition)]
        for condition in conditions:
            if condition.is_concept:
                self._add_concept(condition, self.places[condition.item])
        for part in parts:
            if isinstance(part, Relation) and part.referent is not None:
                self._add_proposition(part, part.referent)
        for tense, use in repeats:
            self._repeat_tense(tense, use)
        for condition in conditions:
            if not condition.is_concept:
                self._add_role(condition, self.places[condition.item])
        self._sort_and_name_concepts()
        return write_draft(list(self.boxes.values()))

    def _draft_of(self, box: str) -> DraftBox:
        return self.boxes[self.outline.written_in[box]]

    def _distinct_parts(self) -> list[Part]:
        """The parts in the order of the text. Of a clause that is repeated, only the first counts."""
        parts: dict[Clause, Part] = {}
        for item in sorted(range(len(self.positions)), key=self.positions.__getitem__):
            parts.setdefault(self.drs.clauses[item], self.model.parts[item])
        return list(parts.values())

    def _move_tenses(self) -> list[tuple[_Tense, int]]:
        """Move each tense to the first box that uses it. Return it with its first use in each other box."""
        ranks = {box: rank for rank, box in enumerate(self.boxes.values())}
        repeats = []
        moved = {}
        for tense in _find_tenses(self.model):
            # Only the present projects in SBN, and so means the same in any box.
            if tense.comparison.name != "EQU" and not self.hints.raised_tenses:
                continue
            first_uses: dict[DraftBox, int] = {}
            for use in tense.uses:
                first_uses.setdefault(self.places[use], use)
            first_box, *other_boxes = sorted(first_uses, key=ranks.__getitem__)
            moved.update(dict.fromkeys(tense.items, first_box))
            repeats += [(tense, first_uses[box]) for box in other_boxes]
        for item, box in moved.items():
            self.places[item] = box
        return repeats

    def _repeat_tense(self, tense: _Tense, use: int) -> None:
        box = self.places[use]
        self._add_concept(tense.concept, box)
        self._add_role(tense.comparison, box)
        time = _Term(tense.concept.terms[0], tense.concept.box)
        self.order[self.in_box[time, box]] = self.positions[use]

    def _sort_and_name_concepts(self) -> None:
        originals = set(self.originals.values())
        for box in self.boxes.values():
            box.concepts.sort(key=self.order.__getitem__)
            for concept in box.concepts:
                if not concept.name:
                    concept.name = PLACEHOLDER if self.hints.pmb4 and concept not in originals else ANYTHING

    def _term(self, name: str, box: str) -> _Term:
        """What a name means in a box. Of several boxes that introduce a referent, the nearest binds it."""
        homes = self.model.homes.get(name)
        if homes is None:
            return _Term(name, None)
        if len(homes) == 1:
            return _Term(name, homes[0])
        if box in homes:
            return _Term(name, box)
        tree, written_in = self.outline.tree, self.outline.written_in

        def nearness(home: str) -> tuple[bool, int]:
            return tree.is_accessible(written_in[home], written_in[box]), tree.depths[written_in[home]]

        return _Term(name, max(homes, key=nearness))

    def _new_concept(self, term: _Term, box: DraftBox, item: int) -> DraftConcept:
        """A concept with no name as yet. Unless it is an original, EQU ties it to what it stands for."""
        concept = DraftConcept("")
        if term.home is None:
            concept.roles.append(("EQU", self._constant("EQU", term.name, item)))
        elif term in self.originals:
            concept.roles.append(("EQU", self.originals[term]))
        else:
            self.originals[term] = concept
        self.in_box.setdefault((term, box), concept)
        box.concepts.append(concept)
        self.order[concept] = self.positions[item]
        return concept

    def _concept_for(self, term: _Term, box: DraftBox, item: int) -> DraftConcept:
        """The concept that stands for a term in a box. It is made if there is none."""
        return self.in_box.get((term, box)) or self._new_concept(term, box, item)

    def _constant(self, role: str, constant: str, item: int) -> str:
        text = plain_constant(role, constant)
        if role == "Name":  # The tokens have the capitals that the clause lacks.
            for token, _ in self.hints.tokens_of(item):
                words = token.replace("~", " ")
                if words.lower() == text:
                    text = words
        return sbn_constant(role, text)

    def _name(self, condition: Condition, shape: Shape) -> str:
        """The name of a condition, if SBN reads it as what it is."""
        if shape_of(condition.name) is not shape:
            raise misspelled(condition.name, shape, quote_clause(self.drs, condition.item), condition.item)
        return condition.name

    def _add_concept(self, condition: Condition, box: DraftBox) -> None:
        term = self._term(condition.terms[0], condition.box)
        concept = self._concept_for(term, box, condition.item)
        if concept.name:  # A second concept of the same referent needs a copy.
            concept = self._new_concept(term, box, condition.item)
        concept.name = self._name(condition, CONCEPT)
        self.order[concept] = self.positions[condition.item]

    def _add_proposition(self, relation: Relation, referent: str) -> None:
        item = relation.items[0]
        concept = self._concept_for(self._term(referent, relation.box), self.places[item], item)
        concept.roles.append(("Proposition", self._draft_of(relation.targets[0])))

    def _add_role(self, condition: Condition, box: DraftBox) -> None:
        role = self._name(condition, ROLE)
        first = self._term(condition.terms[0], condition.box)
        second = self._term(condition.terms[1], condition.box)
        if self._is_better_swapped(role, first, second, box):
            role, first, second = _SWAPPED[role], second, first
        elif role == "LEQ":
            role = "TOP"
        target: DraftConcept | str
        if second.home is None:
            target = self._constant(role, second.name, condition.item)
        elif role == "Time" and (second, box) in self.in_box:  # Only a tense is taken from its copy.
            target = self.in_box[second, box]
        else:
            target = self.originals[second]
        self._concept_for(first, box, condition.item).roles.append((role, target))

    def _is_better_swapped(self, role: str, first: _Term, second: _Term, box: DraftBox) -> bool:
        """Whether to write a comparison on its second argument: to save a copy, or to follow the words."""
        if role not in _SWAPPED or (second, box) not in self.in_box:
            return False
        if role == "TIN" and self.hints.pmb4:  # PMB 4 has no TCT.
            return False
        if (first, box) not in self.in_box:
            return True
        second_comes_first = self.order[self.in_box[second, box]] < self.order[self.in_box[first, box]]
        return role in _IN_WORD_ORDER and second_comes_first
