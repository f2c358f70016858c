# cython: language_level=3
"""Whether a DRS is well-formed: first each clause by itself, then its boxes and referents as a whole.

Every document is checked, so this reads the clauses directly and builds no `BoxModel`.
"""

from typing import cast

import cython

from drskit.boxes.subordination import Subordination
from drskit.core.errors import Finding, RejectedError, excerpt, option, rejection
from drskit.core.limits import MAX_ITEMS, MAX_REPEATS, too_large
from drskit.drs.clauses import (
    CONCEPT,
    DRS,
    PREDICATE,
    PROPOSITION,
    REFERENT,
    SENSES,
    THREE_BOX,
    TWO_BOX,
    CheckedDRS,
    Kind,
)
from drskit.drs.operators import RELEASES, ClauseType, Release, detect_release, is_pmb2, operators_of

_CONCEPT = ClauseType(CONCEPT, "ct")
_TYPE_NAMES = {"b": "box", "x": "referent", "c": "constant", "t": "term"}

CLAUSE_FAULTS = frozenset(
    {"too-few-fields", "too-many-fields", "wrong-arity", "unknown-operator", "bad-quotes", "type-clash"}
)
"""The codes of the findings about one clause by itself."""

_MAX_SUGGESTIONS = 20  # Looking for a near spelling is slow.


def check_drs(drs: DRS, release: Release | None = None) -> tuple[CheckedDRS | None, list[Finding]]:
    """The checked DRS, or None if it is ill-formed, and all findings, the decisive one first.

    Without a `release`, the DRS itself must tell which one it is written in.
    """
    if not release:
        release = detect_release([drs])
    if not release:
        release = "2.2" if has_main_box_for_tops(drs) else "4.0"
    return _check(tuple(drs.clauses), release)


def has_main_box_for_tops(drs: DRS) -> bool:
    """Whether the DRS has several tops by the rules of PMB 4, but one main box by those of PMB 2.

    That is a sign of PMB 2, which does not mark its presupposed boxes.
    """
    as_pmb4, _ = _check(tuple(drs.clauses), "4.0")
    if as_pmb4 is None or len(as_pmb4.tops) <= 1:
        return False
    as_pmb2, _ = _check(tuple(drs.clauses), "2.2")
    return as_pmb2 is not None


def subordination_of(drs: DRS, release: Release) -> Subordination:
    """The order of the boxes of any DRS. Its faulty clauses are left out."""
    clauses = tuple(drs.clauses)
    return _Structure(clauses, _classify_clauses(clauses, release, []), release, []).order_boxes()


def _check(clauses: tuple[tuple[str, ...], ...], release: Release) -> tuple[CheckedDRS | None, list[Finding]]:
    findings: list[Finding] = []
    if not clauses:
        return None, [Finding("empty", "the document has no clauses")]
    try:
        if len(clauses) > MAX_ITEMS:
            raise too_large("clauses", MAX_ITEMS)
        kinds = _classify_clauses(clauses, release, findings)
        tops = _Structure(clauses, kinds, release, findings).check()
    except RejectedError as error:
        return None, [*findings, *error.findings]
    for finding in findings:
        if finding.severity == "error":
            return None, findings
    return CheckedDRS(clauses, cast("tuple[Kind, ...]", tuple(kinds)), tuple(tops)), findings


# Each clause by itself


def _classify_clauses(
    clauses: tuple[tuple[str, ...], ...], release: Release, findings: list[Finding]
) -> list[Kind | None]:
    """The kind of each clause. A faulty clause gets None, and adds to `findings`."""
    operators: dict[str, ClauseType] = operators_of(release)
    any_lemma: cython.bint = is_pmb2(release)
    is_box: dict[str, bool] = {}  # for each variable so far
    kinds: list[Kind | None] = []
    clause: tuple[str, ...]
    for clause in clauses:
        try:
            if not 3 <= len(clause) <= 4:
                raise _wrong_length(clause)
            if clause[2] in SENSES and (any_lemma or _is_lemma(clause[1])):
                operator: ClauseType | None = _CONCEPT
            else:
                operator = operators.get(clause[1])
            if operator is None:
                raise _unknown_operator(clause, release, len(findings) < _MAX_SUGGESTIONS)
            _check_arguments(clause, operator.arguments, is_box)
            kinds.append(operator.kind)
        except RejectedError as error:
            fault = error.findings[0]
            findings.append(Finding(fault.code, f"{excerpt(' '.join(clause))}: {fault.message}", len(kinds)))
            kinds.append(None)
    return kinds


@cython.cfunc
def _is_lemma(name: str) -> cython.bint:
    if not name:
        return False
    initial: cython.Py_UCS4 = name[0]
    return initial.isalnum() or initial in ".'"


@cython.cfunc
def _check_arguments(clause: tuple[str, ...], types: str, is_box: dict[str, bool]) -> None:
    position: cython.Py_ssize_t = 2
    expected: cython.Py_UCS4
    if len(clause) != len(types) + 2:
        raise _wrong_arity(clause[1], types)
    _check_field(clause[0], "b", is_box)
    for expected in types:
        _check_field(clause[position], expected, is_box)
        position += 1


@cython.cfunc
def _check_field(field: str, expected: cython.Py_UCS4, is_box: dict[str, bool]) -> None:
    """`expected` is the letter of a type: see `ClauseType`."""
    character: cython.Py_UCS4
    quotes: cython.Py_ssize_t = 0
    for character in field:
        if character == '"':
            quotes += 1
    if quotes or not field:
        if quotes != 2 or len(field) < 3 or field[0] != '"' or field[-1] != '"':
            raise rejection("bad-quotes", "a constant is some text between two double quotes")
        if expected in "bx":
            needed = "box" if expected == "b" else "referent"
            raise rejection("type-clash", f"{excerpt(field)} is a constant, where a {needed} is needed")
    elif expected == "c":
        raise rejection("type-clash", f"{excerpt(field)} must be a constant; put it in double quotes")
    else:
        wants_box = expected == "b"
        if is_box.setdefault(field, wants_box) is not wants_box:
            here, before = ("box", "referent") if wants_box else ("referent", "box")
            raise rejection(
                "type-clash", f"{excerpt(field)} is a {here} here but a {before} earlier; rename one of them"
            )


def _wrong_length(clause: tuple[str, ...]) -> RejectedError:
    if len(clause) > 4:
        return rejection(
            "too-many-fields",
            f"a clause has 3 or 4 fields, not {len(clause)}; quote a constant that has spaces, "
            "and start a comment with %",
        )
    return rejection("too-few-fields", "a clause needs a box, an operator and one or two arguments")


def _wrong_arity(name: str, types: str) -> RejectedError:
    arguments = " and a ".join([_TYPE_NAMES[letter] for letter in list(types)])
    count = "one argument" if len(types) == 1 else "two arguments"
    return rejection("wrong-arity", f"{excerpt(name)} takes {count}: a {arguments}")


def _unknown_operator(clause: tuple[str, ...], release: Release, suggest: bool) -> RejectedError:
    name = clause[1]
    vocabulary = f"PMB {release}" if isinstance(release, str) else "the signature"
    advice = _advice_on(name, release, suggest)
    return rejection("unknown-operator", f"{excerpt(name)} is no role or operator of {vocabulary}{advice}")


def _advice_on(name: str, release: Release, suggest: bool) -> str:
    """The end of the message about an unknown operator. With `suggest`, near spellings are looked for."""
    if releases := [other for other in RELEASES if name in operators_of(other)]:
        return f"; it belongs to PMB {', '.join(releases)} (see {option('release')})"
    if same_letters := [other for other in operators_of(release) if other.lower() == name.lower()]:
        return f"; did you mean {' or '.join(same_letters)}?"
    if not name[:1].isupper():
        return '; a concept needs a sense such as "n.01": n, v, a or r and two digits, in double quotes'
    if suggest:
        from difflib import get_close_matches

        if near := get_close_matches(name[:40], operators_of(release), n=1, cutoff=0.75):
            return f"; did you mean {near[0]}?"
    return ""


# The DRS as a whole


@cython.final
@cython.cclass
class _Structure:
    """The boxes and referents of a DRS. Faulty clauses, whose kind is None, are left out."""

    clauses: tuple[tuple[str, ...], ...]
    kinds: list[Kind | None]
    findings: list[Finding]
    operators: dict[str, ClauseType]
    is_pmb2: cython.bint
    boxes: Subordination
    homes: dict[str, list[str]]  # referent -> the boxes that introduce it
    unbound: dict[str, int]  # referent with no home -> the first clause that uses it

    def __init__(
        self,
        clauses: tuple[tuple[str, ...], ...],
        kinds: list[Kind | None],
        release: Release,
        findings: list[Finding],
    ) -> None:
        self.clauses = clauses
        self.kinds = kinds
        self.operators = operators_of(release)
        self.is_pmb2 = is_pmb2(release)
        self.findings = findings
        self.boxes = Subordination()
        self.homes = {}
        self.unbound = {}

    def order_boxes(self) -> Subordination:
        self._introduce_referents()
        self._link_boxes()
        return self.boxes

    def check(self) -> list[str]:
        """Add all findings, and return the top boxes."""
        # A faulty clause may be the one that connects two boxes, so missing links are then not reported.
        no_faulty_clause: cython.bint = not self.findings
        self.order_boxes()
        if self.is_pmb2 and no_faulty_clause:
            self._check_segments()
        order = self.boxes.settle()
        tops: list[str] = []
        if loop := self.boxes.loop(order):
            self._report_loop(*loop)
        elif no_faulty_clause:
            tops = self._main_box(order) if self.is_pmb2 else self._tops(order)
        if self.unbound:
            self._report_unbound()
        return tops

    @cython.cfunc
    def _introduce_referents(self) -> None:
        item: cython.Py_ssize_t
        clause: tuple[str, ...]
        homes: list[str]
        for item in range(len(self.clauses)):
            if self.kinds[item] is REFERENT:
                clause = self.clauses[item]
                homes = self.homes.setdefault(clause[2], [])
                if clause[0] not in homes:
                    homes.append(clause[0])
                    if len(homes) > MAX_REPEATS:
                        raise too_large(f"boxes introduce {excerpt(clause[2])}", MAX_REPEATS, item)

    @cython.cfunc
    def _link_boxes(self) -> None:
        item: cython.Py_ssize_t
        clause: tuple[str, ...]
        previous = ""
        for item in range(len(self.clauses)):
            kind = self.kinds[item]
            if kind is None:
                continue
            clause = self.clauses[item]
            box: str = clause[0]
            if box != previous:
                self.boxes.add_box(box)
                previous = box
            if kind is PREDICATE:
                self._use(box, clause[2], item)
                self._use(box, clause[3], item)
            elif kind is CONCEPT:
                self._use(box, clause[3], item)
            elif kind is PROPOSITION:
                if self.operators[clause[1]].nests:
                    self._use(box, clause[2], item)
                    self.boxes.relate(box, clause[1], clause[3:], True, item)
            elif kind is not REFERENT:
                self.boxes.relate(box, clause[1], clause[2:], self.operators[clause[1]].nests, item)

    @cython.cfunc
    def _use(self, box: str, term: str, item: cython.Py_ssize_t) -> None:
        """A box that uses a referent of other boxes is below them."""
        if term[0] == '"':
            return
        homes: list[str] | None = self.homes.get(term)
        if homes is None:
            self.unbound.setdefault(term, item)
        elif box not in homes:
            for home in homes:
                self.boxes.link(home, box, item)

    def _check_segments(self) -> None:
        """In PMB 2, the segments of a box are exactly the boxes that its relations name."""
        segments: dict[tuple[str, str], int] = {}
        related: dict[tuple[str, str], int] = {}
        for item, clause in enumerate(self.clauses):
            if self.kinds[item] is TWO_BOX and clause[1] == "DRS":
                segments[clause[0], clause[2]] = item
            elif self.kinds[item] is THREE_BOX and not self.operators[clause[1]].nests:
                related[clause[0], clause[2]] = related[clause[0], clause[3]] = item
        for (box, segment), item in (related | segments).items():
            if (box, segment) not in segments:
                fault = f"is in a relation of {excerpt(box)}, but no DRS clause makes it a segment"
            elif (box, segment) not in related:
                fault = f"is a segment of {excerpt(box)}, but is in none of its relations"
            else:
                continue
            self.findings.append(Finding("segment-mismatch", f"{excerpt(segment)} {fault}", item))

    @cython.cfunc
    def _tops(self, order: list[str]) -> list[str]:
        tops: list[str] = self.boxes.tops(order)
        if len(tops) > 1:  # Each group of connected boxes has a top, so one top means one group.
            groups = self.boxes.components()
            if len(groups) > 1:
                message = "are not connected; tie them with a relation or a shared referent"
                self._report_boxes("disconnected", groups, message)
            elif not self.unbound:
                message = "are all tops; if one is background, a PRESUPPOSITION clause is missing"
                self._report_boxes("several-tops", tops, message, warning=True)
        return tops

    def _main_box(self, order: list[str]) -> list[str]:
        mains: list[str] = self.boxes.main_boxes(order)
        if len(mains) > 1:
            message = "could each be the main box; one must use the referents of the others, or nest them"
            self._report_boxes("no-main-box", mains, message)
        return mains

    def _report_boxes(self, code: str, boxes: list[str], message: str, warning: bool = False) -> None:
        """The finding points at the first clause that mentions the second of the boxes."""
        item = min([item for item, clause in enumerate(self.clauses) if boxes[1] in clause])
        message = f"the boxes {excerpt(', '.join(boxes))} {message}"
        self.findings.append(Finding(code, message, item, "warning" if warning else "error"))

    def _report_loop(self, boxes: list[str], item: int) -> None:
        message = (
            f"the boxes form a loop, {excerpt(' > '.join(boxes))}: by a relation or by introducing "
            "a referent, each is above the next"
        )
        self.findings.append(Finding("subordination-loop", message, item))

    def _report_unbound(self) -> None:
        """A referent of a faulty REF clause is not reported a second time."""
        faulty = [clause for item, clause in enumerate(self.clauses) if self.kinds[item] is None]
        excused = {field for clause in faulty if "REF" in clause for field in clause}
        for referent, item in self.unbound.items():
            if referent not in excused:
                box, name = excerpt(self.clauses[item][0]), excerpt(referent)
                message = f"{name} is never introduced; add {box} REF {name}, or quote it if it is a constant"
                self.findings.append(Finding("unbound-referent", message, item))
