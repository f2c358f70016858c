"""Making the boxes of a DRS well-formed again: loops are broken, and loose boxes are tied in."""

from collections import Counter

from msgspec import Struct

from drskit.core.errors import Finding
from drskit.drs.clauses import DRS, Clause
from drskit.drs.operators import Release, detect_release
from drskit.drs.rules import subordination_of


class Mend(Struct, frozen=True):
    """The clauses after one kind of repair.

    Attributes:
        clauses: The new clauses.
        sources: For each, the index of the clause that it was, or None if it is added.
        repairs: The name of the kind, once for each repair made.
    """

    clauses: tuple[Clause, ...]
    sources: list[int | None]
    repairs: list[str]


def mend_boxes(drs: DRS, errors: list[Finding], release: Release | None) -> Mend | None:
    """The repair for the first of these errors that concerns the boxes, if there is one."""
    codes = {error.code for error in errors}
    if "segment-mismatch" in codes:
        return without(
            drs, {error.item for error in errors if error.code == "segment-mismatch"}, "incomplete"
        )
    if codes.isdisjoint({"subordination-loop", "disconnected", "no-main-box"}):
        return None
    boxes = subordination_of(drs, release or detect_release([drs]) or "4.0")
    order = boxes.settle()
    if "subordination-loop" in codes:
        return without(drs, {*boxes.closing_items()}, "loop")
    if "no-main-box" in codes:
        return _under_one_main_box(drs, boxes.main_boxes(order))
    return _tied(drs, boxes.components())


def without(drs: DRS, items: set[int | None], kind: str) -> Mend:
    """The repair that drops these clauses."""
    kept = [item for item in range(len(drs.clauses)) if item not in items]
    return Mend(tuple(drs.clauses[item] for item in kept), [*kept], [kind] * len(items))


def _tied(drs: DRS, groups: list[str]) -> Mend:
    """Each group of boxes goes on from the one before it, by the relation that says least."""
    # A tie to a presupposed box would put that inside the discourse, so its host is taken.
    hosts = {clause[0]: clause[2] for clause in drs.clauses if clause[1:2] == ("PRESUPPOSITION",)}
    first, *others = (hosts.get(box, box) for box in groups)
    ties = [(before, "CONTINUATION", box) for before, box in zip([first, *others], others, strict=False)]
    sources = [*range(len(drs.clauses)), *[None] * len(ties)]
    return Mend((*drs.clauses, *ties), sources, ["loose"] * len(ties))


def _under_one_main_box(drs: DRS, main_boxes: list[str]) -> Mend:
    """PMB 2 has no relation between whole boxes: a box is background if the main box uses its referent.

    So the largest box gets ``EQU x x``, which says nothing, for each other. One with no referent joins it.
    """
    sizes = Counter(clause[0] for clause in drs.clauses)
    main, *others = sorted(main_boxes, key=sizes.__getitem__, reverse=True)
    introductions = [clause for clause in drs.clauses if len(clause) == 3 and clause[1] == "REF"]
    homes = Counter(referent for _, _, referent in introductions)
    referents = {box: referent for box, _, referent in introductions if homes[referent] == 1}
    ties = [(main, "EQU", referents[box], referents[box]) for box in others if box in referents]
    joining = set(others) - set(referents)
    clauses = [(main, *clause[1:]) if clause[0] in joining else clause for clause in drs.clauses]
    return Mend((*clauses, *ties), [*range(len(clauses)), *[None] * len(ties)], ["loose"] * len(others))
