"""From clausal form, of any release, to SBN."""

from msgspec import Struct

from drskit.core.errors import excerpt
from drskit.drs.clauses import CONCEPT, PREDICATE, PROPOSITION, REFERENT, CheckedDRS, Clause, concept_name
from drskit.graphs.graph import Anchor
from drskit.sbn import vocabulary as shapes
from drskit.sbn.items import CheckedSBN
from drskit.translation.assembly import Entity, assemble, require_shape
from drskit.translation.drs_boxes import DRSBoxes
from drskit.translation.spelling import ANYTHING, CONVERSES, PLACEHOLDER, plain_constant, sbn_constant
from drskit.translation.tenses import Tense, find_tenses

LOSSES = (
    "Clausal form to SBN loses presupposition, whose boxes are merged into others, the scope of tenses, "
    "the names of variables and the token alignments."
)

_TURNED = {clausal: converse for converse, clausal in CONVERSES.items()}
_TURNED |= {symmetric: symmetric for symmetric in ("EQU", "NEQ", "APX")}
_LED_BY_FIRST_WORD = ("LES", "LEQ", "SZP", "TPR")  # "more than ten", "under the bed"


class Hints(Struct, frozen=True):
    """What helps to write an SBN as the PMB would.

    `alignments` has the tokens of each clause, which give the order of words and the case of names.
    `pmb4` asks for that release's indices, ``-1`` and ``Proposition +1``, where the DRS allows them.
    """

    alignments: list[list[tuple[str, Anchor]]] = []
    pmb4: bool = False


def drs_to_sbn(drs: CheckedDRS, hints: Hints | None = None) -> CheckedSBN:
    """Raises RejectedError, with the clause at fault, where SBN cannot say what the DRS says."""
    return _Writer(drs, hints or Hints()).write()


def _positions(count: int, alignments: list[list[tuple[str, Anchor]]]) -> list[int]:
    """The rank of each clause in the text. One with no tokens stays behind the clause before it."""
    starts, start = [], 0
    for item in range(count):
        if item < len(alignments) and alignments[item]:
            start = min(anchor.start for _, anchor in alignments[item])
        starts.append(start)
    ranks = {item: rank for rank, item in enumerate(sorted(range(count), key=starts.__getitem__))}
    return [ranks[item] for item in range(count)]


_Term = tuple[str, str]
"""A referent and the box that introduces it, or a constant and nothing."""


class _Writer:
    def __init__(self, drs: CheckedDRS, hints: Hints) -> None:
        self.drs = drs
        self.hints = hints
        self.positions = _positions(len(drs.clauses), hints.alignments)
        self.boxes = DRSBoxes(drs, self.positions)
        self.outline = self.boxes.outline(hints.pmb4)
        self.hosts = [self.boxes.host(clause[0]) for clause in drs.clauses]
        self.originals: dict[_Term, Entity] = {}
        self.local: dict[tuple[_Term, int], Entity] = {}  # what stands for a term in a box
        self.order: dict[Entity, int] = {}

    def write(self) -> CheckedSBN:
        firsts: dict[Clause, int] = {}
        for item in sorted(range(len(self.positions)), key=self.positions.__getitem__):
            firsts.setdefault(self.drs.clauses[item], item)
        tenses = find_tenses(self.drs, self.hosts, self.outline)
        for tense in tenses:
            for item in tense.items:
                self.hosts[item] = tense.seats[0][0]
        adders = {
            REFERENT: self._add_referent,
            CONCEPT: self._add_concept,
            PROPOSITION: self._add_proposition,
            PREDICATE: self._add_predicate,
        }
        for kind, add in adders.items():
            if kind is PREDICATE:
                self._repeat(tenses)
            for item in firsts.values():
                if self.drs.kinds[item] is kind:
                    add(item, self.hosts[item])
        self._finish_entities()
        return assemble(self.outline)

    def _repeat(self, tenses: list[Tense]) -> None:
        for tense in tenses:
            for host, use in tense.seats[1:]:
                self._add_concept(tense.concept, host)
                self._add_predicate(tense.relation, host)
                box, _, _, referent = self.drs.clauses[tense.concept]
                self.order[self.local[(referent, box), host]] = self.positions[use]

    def _finish_entities(self) -> None:
        originals = set(self.originals.values())
        for box in self.outline.values():
            box.entities.sort(key=self.order.__getitem__)
            for entity in box.entities:
                if not entity.name:
                    entity.name = PLACEHOLDER if self.hints.pmb4 and entity not in originals else ANYTHING

    def _term(self, field: str, box: str) -> _Term:
        """Of several boxes that introduce a referent, the nearest binds it."""
        homes = self.boxes.homes.get(field, [""])
        if len(homes) == 1 or box in homes:
            return field, box if box in homes else homes[0]
        tree, host = self.boxes.tree, self.boxes.host
        return field, max(
            homes, key=lambda home: (tree.covers(host(home), host(box)), tree.depths[host(home)])
        )

    def _new_entity(self, term: _Term, box: int, item: int) -> Entity:
        """An entity with no concept as yet. It is tied by EQU to its constant, or to what it copies."""
        entity = Entity("")
        if not term[1]:
            entity.roles.append(("EQU", self._constant("EQU", term[0], item)))
        elif (original := self.originals.setdefault(term, entity)) is not entity:
            entity.roles.append(("EQU", original))
        self.local.setdefault((term, box), entity)
        self.outline[box].entities.append(entity)
        self.order[entity] = self.positions[item]
        return entity

    def _bearer(self, term: _Term, box: int, item: int) -> Entity:
        """A role is in the box of its concept, so a term from elsewhere is repeated to bear it."""
        return self.local.get((term, box)) or self._new_entity(term, box, item)

    def _constant(self, role: str, constant: str, item: int) -> str:
        text = plain_constant(role, constant)
        for token, _ in self.hints.alignments[item] if item < len(self.hints.alignments) else ():
            if role == "Name" and token.replace("~", " ").lower() == text:
                text = token.replace("~", " ")
        return sbn_constant(role, text)

    def _add_referent(self, item: int, host: int) -> None:
        box, _, referent = self.drs.clauses[item]
        self._new_entity((referent, box), host, item)

    def _add_concept(self, item: int, host: int) -> None:
        clause = box, _, _, field = self.drs.clauses[item]
        term = self._term(field, box)
        entity = self._bearer(term, host, item)
        if entity.name:
            entity = self._new_entity(term, host, item)
        entity.name = require_shape(concept_name(clause), shapes.CONCEPT, excerpt(" ".join(clause)), item)
        self.order[entity] = self.positions[item]

    def _add_proposition(self, item: int, host: int) -> None:
        box, _, referent, content = self.drs.clauses[item]
        entity = self._bearer(self._term(referent, box), host, item)
        entity.roles.append(("Proposition", self.boxes.host(content)))

    def _add_predicate(self, item: int, host: int) -> None:
        clause = box, role, *fields = self.drs.clauses[item]
        require_shape(role, shapes.ROLE, excerpt(" ".join(clause)), item)
        first, second = (self._term(field, box) for field in fields)
        if self._turns(role, self.local.get((first, host)), self.local.get((second, host))):
            role, first, second = _TURNED[role], second, first
        elif role == "LEQ":
            role = "TOP"
        # Only a tense is taken from its copy in this box.
        target = self.local.get((second, host)) if role == "Time" and second[1] else None
        self._bearer(first, host, item).roles.append(
            (role, target or self.originals.get(second) or self._constant(role, second[0], item))
        )

    def _turns(self, role: str, first: Entity | None, second: Entity | None) -> bool:
        """Whether a comparison is better written from its second argument, given what its box has of each."""
        if role not in _TURNED or second is None or (role == "TIN" and self.hints.pmb4):  # PMB 4 has no TCT.
            return False
        return first is None or (role in _LED_BY_FIRST_WORD and self.order[second] < self.order[first])
