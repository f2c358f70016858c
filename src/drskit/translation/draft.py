"""An SBN in the making. Its concepts and boxes point at one another, and get their indices at the end."""

from msgspec import Struct

from drskit.core.errors import RejectedError, excerpt, first_error, rejection
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn
from drskit.sbn.vocabulary import Shape, shape_of


class DraftConcept(Struct, eq=False):
    """A concept with its roles. Each role leads to a concept, to a box, or to the token of a constant."""

    name: str
    roles: list[tuple[str, "DraftConcept | DraftBox | str"]] = []


class DraftBox(Struct, eq=False):
    """A box with its concepts. Its `connector` leads to it from `parent`, unless it is detached.

    With `pmb4` it is written as in that release: with ``-1``, and with ``+1`` where a role leads to it.
    """

    connector: str = "CONTINUATION"
    parent: "DraftBox | None" = None
    pmb4: bool = False
    concepts: list[DraftConcept] = []


def no_sbn(place: str, reason: str, item: int | None = None) -> RejectedError:
    """The error for something that SBN cannot express. `place` names the clause, node or edge."""
    return rejection("no-sbn", f"{place}: {reason}", item)


def misspelled(label: str | None, shape: Shape, place: str, item: int | None) -> RejectedError:
    """The error for a label that SBN would read as something else."""
    return no_sbn(place, f"SBN has no {shape.name.lower()} that is spelled {excerpt(label or '')!r}", item)


def require_shape(label: str | None, shape: Shape, place: str, item: int | None = None) -> str:
    """The label, if SBN would read it as what it is meant to be: a concept, a role or a connector."""
    if label is None or shape_of(label) is not shape:
        raise misspelled(label, shape, place, item)
    return label


def write_draft(boxes: list[DraftBox]) -> CheckedSBN:
    """The SBN that has these boxes in this order. Each must come after its parent."""
    indices = _Indices(boxes)
    items: list[tuple[str, ...]] = []
    for box in boxes:
        if box is not boxes[0]:
            items.append((box.connector, indices.of_parent(box)))
        for concept in box.concepts:
            items.append((concept.name,))
            items += [(role, indices.of_target(target, concept, box)) for role, target in concept.roles]
    checked, findings = check_sbn(SBN(tuple(items)))
    if checked is None:
        raise rejection("no-sbn", f"as SBN, {first_error(findings).message}")
    return checked


class _Indices:
    def __init__(self, boxes: list[DraftBox]) -> None:
        concepts = [concept for box in boxes for concept in box.concepts]
        self.boxes = {box: number for number, box in enumerate(boxes)}
        self.concepts = {concept: number for number, concept in enumerate(concepts)}

    def of_parent(self, box: DraftBox) -> str:
        if box.pmb4:
            return "-1"
        return "<0" if box.parent is None else f"<{self.boxes[box] - self.boxes[box.parent]}"

    def of_target(self, target: DraftConcept | DraftBox | str, concept: DraftConcept, box: DraftBox) -> str:
        """The argument of a role that `concept`, in `box`, has."""
        if isinstance(target, str):
            return target
        if isinstance(target, DraftConcept):
            return f"{self.concepts[target] - self.concepts[concept]:+}"
        distance = self.boxes[target] - self.boxes[box]
        is_last_concept = self.concepts[concept] == len(self.concepts) - 1
        # Readers take PMB 4's +1 for the index of a concept, so one must follow.
        if target.pmb4 and distance == 1 and not is_last_concept:
            return "+1"
        return f">{distance}" if distance > 0 else f"<{-distance}"
