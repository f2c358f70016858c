# cython: language_level=3
"""The rules for a DRS as a whole: bound referents, and boxes that form one order with a top."""

from typing import cast

import cython

from drskit.core.errors import Finding, RejectedError, excerpt
from drskit.core.limits import MAX_ITEMS, MAX_REPEATS, too_large
from drskit.drs.clause_rules import classify_clauses
from drskit.drs.clauses import CONCEPT, DRS, LINK, PREDICATE, REFERENT, THREE_BOX, CheckedDRS, Kind
from drskit.drs.operators import Operator, Release, detect_release, is_nested, operators_of
from drskit.drs.subordination import Subordination


def check_drs(drs: DRS, release: Release | None = None) -> tuple[CheckedDRS | None, list[Finding]]:
    """The checked DRS, or None if it is ill-formed, and all findings, the decisive one first."""
    release = release or detect_release([drs]) or ("2.2" if has_main_box_for_tops(drs) else "4.0")
    return _check(tuple(drs.clauses), release)


def has_main_box_for_tops(drs: DRS) -> bool:
    """PMB 2 marks no presuppositions, so its DRSs may have several tops by later rules, but one main box."""
    as_linked = _check(tuple(drs.clauses), "4.0")[0]
    return (
        as_linked is not None and len(as_linked.tops) > 1 and _check(tuple(drs.clauses), "2.2")[0] is not None
    )


def _check(clauses: tuple[tuple[str, ...], ...], release: Release) -> tuple[CheckedDRS | None, list[Finding]]:
    findings: list[Finding] = []
    if not clauses:
        return None, [Finding("empty", "the document has no clauses")]
    try:
        if len(clauses) > MAX_ITEMS:
            raise too_large("clauses", MAX_ITEMS)
        kinds = classify_clauses(clauses, release, findings)
        tops = _Structure(clauses, kinds, release, findings).check()
    except RejectedError as error:
        return None, [*findings, *error.findings]
    for finding in findings:
        if finding.severity == "error":
            return None, findings
    return CheckedDRS(clauses, cast("tuple[Kind, ...]", tuple(kinds)), tuple(tops)), findings


@cython.final
@cython.cclass
class _Structure:
    """The boxes and referents of the sound clauses of a DRS."""

    clauses: tuple[tuple[str, ...], ...]
    kinds: list[Kind | None]
    findings: list[Finding]
    release: Release
    boxes: Subordination
    homes: dict[str, list[str]]
    presupposed: set[str]
    unbound: dict[str, int]

    def __init__(
        self,
        clauses: tuple[tuple[str, ...], ...],
        kinds: list[Kind | None],
        release: Release,
        findings: list[Finding],
    ) -> None:
        self.clauses = clauses
        self.kinds = kinds
        self.release = release
        self.findings = findings
        self.boxes = Subordination()
        self.homes = {}  # referent -> the boxes that introduce it
        self.presupposed = set()
        self.unbound = {}  # referent -> the first clause that uses it

    def check(self) -> list[str]:
        """Add all findings, and return the top boxes."""
        # A faulty clause may be the missing link, so gaps are then not reported.
        whole: cython.bint = not self.findings
        nested: cython.bint = is_nested(self.release)
        self._introduce_referents()
        self._link_boxes()
        if nested and whole:
            self._check_segments()
        order = self.boxes.settle()
        tops: list[str] = []
        if loop := self.boxes.loop(order):
            self._report_loop(*loop)
        elif whole:
            tops = self._main_box(order) if nested else self._tops(order)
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
            elif kind is not REFERENT:
                self._connect(clause, operators_of(self.release)[clause[1]], item)

    @cython.cfunc
    def _use(self, box: str, term: str, item: cython.Py_ssize_t) -> None:
        if term[0] == '"':
            return
        homes: list[str] | None = self.homes.get(term)
        if homes is None:
            self.unbound.setdefault(term, item)
        elif box not in homes:
            for home in homes:
                self.boxes.link(home, box, item)

    @cython.cfunc
    def _connect(self, clause: tuple[str, ...], operator: Operator, item: cython.Py_ssize_t) -> None:
        box, name = clause[0], clause[1]
        if operator.nests:
            if operator.kind is THREE_BOX:
                self.boxes.nest(box, clause[2], item)
                if name != "DIS":
                    self.boxes.nest(clause[2], clause[3], item)
            elif operator.kind is not LINK:
                self._use(box, clause[2], item)
            self.boxes.nest(box, clause[-1], item)
        elif operator.kind is LINK:
            self.boxes.link(box, clause[2], item)
            if name == "PRESUPPOSITION":
                self.presupposed.add(box)

    def _check_segments(self) -> None:
        """In PMB 2, the segments of a box are exactly the boxes that its relations name."""
        segments: dict[tuple[str, str], int] = {}
        related: dict[tuple[str, str], int] = {}
        for item, clause in enumerate(self.clauses):
            if self.kinds[item] is LINK and clause[1] == "DRS":
                segments[clause[0], clause[2]] = item
            elif self.kinds[item] is THREE_BOX and not operators_of(self.release)[clause[1]].nests:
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
        tops: list[str] = self.boxes.tops(order, self.presupposed)
        if len(tops) > 1:  # Each part has a top, so one top means one part.
            parts = self.boxes.parts()
            if len(parts) > 1:
                message = "are not connected; tie them with a relation or a shared referent"
                self._report_boxes("disconnected", parts, message)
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
        faulty = [clause for item, clause in enumerate(self.clauses) if self.kinds[item] is None]
        excused = {field for clause in faulty if "REF" in clause for field in clause}
        for referent, item in self.unbound.items():
            if referent not in excused:
                box, name = excerpt(self.clauses[item][0]), excerpt(referent)
                message = f"{name} is never introduced; add {box} REF {name}, or quote it if it is a constant"
                self.findings.append(Finding("unbound-referent", message, item))
