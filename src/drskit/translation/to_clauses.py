"""From SBN to clausal form, as release 4.0 of the PMB writes it."""

from collections import Counter

from msgspec import Struct

from drskit.boxes.model import referent_letter
from drskit.boxes.scope import Effect
from drskit.boxes.tree import Statements
from drskit.core.errors import first_error, rejection
from drskit.drs.clauses import DRS, SENSES, CheckedDRS, Clause
from drskit.drs.operators import operators_of
from drskit.drs.rules import check_drs
from drskit.sbn.items import CheckedSBN, Role
from drskit.translation.placement import BoxStructure, Placement, no_clauses
from drskit.translation.spelling import CONVERSES, RENAMED, clausal_constant

LOSSES = (
    "SBN to clausal form loses the order of concepts and the case of names, merges copies of a referent, "
    "respells the labels that PMB 4.0 lacks, and can restore only some presuppositions."
)

_RELEASE = "4.0"


class _Variable(Struct, frozen=True, gc=False):
    """A variable that has no name as yet: its first letter, and a number that tells it from the others."""

    letter: str
    key: int


_Field = str | _Variable


def _box(number: int) -> _Variable:
    return _Variable("b", number)


def sbn_to_drs(sbn: CheckedSBN, raise_tenses: bool = False) -> CheckedDRS:
    """The DRS for an SBN, well-formed under release 4.0.

    Raises RejectedError, with the item at fault, where clausal form cannot express it.
    """
    return sbn_to_drs_with_items(sbn, raise_tenses)[0]


def sbn_to_drs_with_items(sbn: CheckedSBN, raise_tenses: bool) -> tuple[CheckedDRS, list[int]]:
    """As `sbn_to_drs`, with the SBN item that each clause comes from."""
    sources = _Writer(sbn, raise_tenses).write()
    checked, findings = check_drs(DRS(tuple(sources)), _RELEASE)
    if checked is not None:
        return checked, list(sources.values())
    fault = first_error(findings)
    reason = f"in clausal form, {fault.message}"
    if fault.item is None:
        raise rejection("no-clauses", reason)
    raise no_clauses(sbn, list(sources.values())[fault.item], reason)


class _Writer:
    def __init__(self, sbn: CheckedSBN, raise_tenses: bool) -> None:
        self.sbn = sbn
        self.structure = BoxStructure(sbn)
        self.placement = Placement(sbn, self.structure, raise_tenses)
        self.clauses_by_item: list[list[tuple[_Field, ...]]] = [[] for _ in sbn.sbn.items]

    def write(self) -> dict[Clause, int]:
        """The clauses in the order of the text, each with the SBN item that it comes from."""
        self._add_connectors()
        for number in range(len(self.sbn.concepts)):
            self._add_concept(number)
        for role in self.sbn.roles:
            self._add_role(role)
        return self._name_variables()

    def _name_variables(self) -> dict[Clause, int]:
        """Number the variables of each letter in the order in which they appear."""
        sources: dict[Clause, int] = {}
        names: dict[_Variable, str] = {}
        counts: Counter[str] = Counter()
        for item, clauses in enumerate(self.clauses_by_item):
            for fields in clauses:
                for field in fields:
                    if isinstance(field, _Variable) and field not in names:
                        counts[field.letter] += 1
                        names[field] = f"{field.letter}{counts[field.letter]}"
                clause = tuple([field if isinstance(field, str) else names[field] for field in fields])
                sources.setdefault(clause, item)
        return sources

    def _add(self, item: int, clause: tuple[_Field, ...]) -> None:
        self.clauses_by_item[item].append(clause)

    def _term(self, concept: int) -> _Field:
        """The referent or constant that a concept stands for."""
        original = self.placement.originals[concept]
        if original in self.placement.constants:
            return self._constant(self.placement.constants[original])
        return _Variable(referent_letter(self.sbn.concepts[original].name), original)

    def _constant(self, role: Role) -> str:
        if not role.constant:
            raise no_clauses(self.sbn, role.item, "clausal form has no empty constant")
        _, argument = self.sbn.sbn.items[role.item]
        return clausal_constant(role.name, role.constant, quoted=argument.startswith('"'))

    def _add_connectors(self) -> None:
        statements = Statements(self.structure.branches)
        reported = set(self.structure.role_targets.values())
        for box, branch in self.structure.branches.items():
            parent = branch.parent
            if box in reported and branch.effect is Effect.ATTRIBUTION:
                # It starts from the whole statement, even if the verb of saying is negated.
                parent = statements.around(parent)
            self._add(branch.item, (_box(parent), branch.name, _box(box)))

    def _add_concept(self, number: int) -> None:
        concept, placement = self.sbn.concepts[number], self.placement
        if placement.has_own_referent(number):
            self._add(concept.item, (_box(placement.homes[number]), "REF", self._term(number)))
        presupposed = placement.presupposed_box(number)
        if presupposed is not None:
            trigger = self.structure.merged_into[concept.box]
            self._add(concept.item, (_box(presupposed), "PRESUPPOSITION", _box(trigger)))
        box = placement.concept_box(number)
        if box is not None:
            lemma, part_of_speech, digits = concept.name.rsplit(".", 2)
            sense = f'"{part_of_speech}.{digits.lstrip("0").zfill(2)}"'
            if sense not in SENSES:
                reason = "a sense in clausal form is n, v, a or r and two digits"
                raise no_clauses(self.sbn, concept.item, reason)
            self._add(concept.item, (_box(box), lemma, sense, self._term(number)))

    def _add_role(self, role: Role) -> None:
        box = self.placement.role_box(role)
        if box is None:
            return
        name = RENAMED.get(role.name, role.name)
        first, second = self._term(role.source), self._argument(role, box)
        if name in CONVERSES:
            name, first, second = CONVERSES[name], second, first
        operator = operators_of(_RELEASE).get(name)
        if operator is not None and len(operator.arguments) != 2:
            raise no_clauses(self.sbn, role.item, f"in clausal form {name} is no role")
        self._add(role.item, (_box(box), name, first, second))

    def _argument(self, role: Role, box: int) -> _Field:
        """What a role leads to. Only Proposition takes a box, so other roles get a referent that names it."""
        target = self.structure.role_targets.get(role.item)
        if target is None:
            return self._constant(role) if role.concept is None else self._term(role.concept)
        if role.name == "Proposition":
            return _box(target)
        referent = _Variable("p", role.item)
        self._add(role.item, (_box(box), "REF", referent))
        self._add(role.item, (_box(box), "Proposition", referent, _box(target)))
        return referent
