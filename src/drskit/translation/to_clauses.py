"""From SBN to clausal form, as release 4.0 of the PMB writes it."""

from collections import Counter
from operator import itemgetter

from drskit.core.errors import first_error, rejection
from drskit.drs.clauses import DRS, SENSES, CheckedDRS, Clause
from drskit.drs.operators import operators_of
from drskit.drs.rules import check_drs
from drskit.sbn.items import CheckedSBN, Role, referent_letter
from drskit.translation.box_tree import way_out
from drskit.translation.referents import Referents
from drskit.translation.sbn_boxes import SBNBoxes, no_clauses
from drskit.translation.spelling import CONVERSES, RENAMED, clausal_constant

LOSSES = (
    "SBN to clausal form loses the order of concepts and the case of names, merges copies of a referent, "
    "respells the labels that PMB 4.0 lacks, and can restore only some presuppositions."
)

_RELEASE = "4.0"

_Field = str | tuple[str, int]
"""A field as it is written, or a variable that has only its sort and a key as yet."""


def sbn_to_drs(sbn: CheckedSBN) -> CheckedDRS:
    """A DRS that is well-formed under release 4.0. Raises RejectedError, with the SBN item at fault."""
    items = _Writer(sbn).write()
    checked, findings = check_drs(DRS(tuple(items)), _RELEASE)
    if checked is not None:
        return checked
    fault = first_error(findings)
    if fault.item is None:
        raise rejection("no-clauses", f"in clausal form, {fault.message}")
    raise no_clauses(sbn, list(items.values())[fault.item], f"in clausal form, {fault.message}")


class _Writer:
    def __init__(self, sbn: CheckedSBN) -> None:
        self.sbn = sbn
        self.boxes = SBNBoxes(sbn)
        self.referents = Referents(sbn, self.boxes)
        self.clauses: list[tuple[int, int, tuple[_Field, ...]]] = []

    def write(self) -> dict[Clause, int]:
        """The clauses in the order of the text, each with the SBN item that it comes from."""
        statement, contents = way_out(self.boxes.links), set(self.boxes.contents.values())
        for box, link in self.boxes.links.items():
            # It is a whole statement that is attributed, even if the verb of saying is negated.
            parent = statement(link.parent) if link.name == "ATTRIBUTION" and box in contents else link.parent
            self._add(link.item, parent, link.name, ("b", box))
        for number in range(len(self.sbn.concepts)):
            self._add_concept(number)
        for role in self.sbn.roles:
            self._add_role(role)
        items: dict[Clause, int] = {}
        names: dict[_Field, str] = {}
        counts: Counter[str] = Counter()
        for item, box, rest in sorted(self.clauses, key=itemgetter(0)):
            fields = ("b", box), *rest
            for field in fields:
                if not isinstance(field, str) and field not in names:
                    counts[field[0]] += 1
                    names[field] = f"{field[0]}{counts[field[0]]}"
            items.setdefault(tuple(f if isinstance(f, str) else names[f] for f in fields), item)
        return items

    def _add(self, item: int, box: int, *fields: _Field) -> None:
        self.clauses.append((item, box, fields))

    def _term(self, number: int) -> _Field:
        original = self.referents.originals[number]
        if (value := self.referents.values.get(original)) is not None:
            return self._constant(value)
        return referent_letter(self.sbn.concepts[original].name), original

    def _constant(self, role: Role) -> str:
        if not role.constant:
            raise no_clauses(self.sbn, role.item, "clausal form has no empty constant")
        return clausal_constant(role.name, role.constant, self.sbn.sbn.items[role.item][1][0] == '"')

    def _add_concept(self, number: int) -> None:
        concept, referents = self.sbn.concepts[number], self.referents
        if referents.introduces(number):
            self._add(concept.item, referents.homes[number], "REF", self._term(number))
        if (background := referents.presupposed_box(number)) is not None:
            self._add(concept.item, background, "PRESUPPOSITION", ("b", self.boxes.resumed[concept.box]))
        if (box := referents.concept_box(number)) is not None:
            lemma, part, digits = concept.name.rsplit(".", 2)
            sense = f'"{part}.{digits.lstrip("0"):0>2}"'
            if sense not in SENSES:
                raise no_clauses(
                    self.sbn, concept.item, "a sense in clausal form is n, v, a or r and two digits"
                )
            self._add(concept.item, box, lemma, sense, self._term(number))

    def _add_role(self, role: Role) -> None:
        if (box := self.referents.role_box(role)) is None:
            return
        name, first = RENAMED.get(role.name, role.name), self._term(role.source)
        second: _Field
        if (content := self.boxes.contents.get(role.item)) is not None:
            second = "b", content
            if name != "Proposition":  # Other roles take a referent, which then names the box.
                referent = "p", role.item
                self._add(role.item, box, "REF", referent)
                self._add(role.item, box, "Proposition", referent, second)
                second = referent
        else:
            second = self._constant(role) if role.concept is None else self._term(role.concept)
        if name in CONVERSES:
            name, first, second = CONVERSES[name], second, first
        operator = operators_of(_RELEASE).get(name)
        if operator is not None and len(operator.arguments) != 2:
            raise no_clauses(self.sbn, role.item, f"in clausal form {name} is no role")
        self._add(role.item, box, name, first, second)
