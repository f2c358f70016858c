"""A DRS or an SBN as the boxes that a picture shows, with no sizes or positions yet."""

from msgspec import Struct

from drskit.boxes.model import BoxModel, Condition, Relation
from drskit.boxes.scope import CONNECTIVES, PREFIXES
from drskit.drawing.notation import (
    SPACE,
    Words,
    as_unicode,
    formula,
    plain,
    sign,
    variable,
)


class Phrase(Struct, frozen=True, gc=False):
    """A referent, condition, operator or relation, and the indices of the clauses or SBN items it shows."""

    words: Words
    items: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return as_unicode(self.words)


class DrawnBox(Struct):
    """Each of `complexes` is a complex condition: operators and inner boxes, read from left to right."""

    name: str
    referents: list[Phrase]
    conditions: list[Phrase]
    complexes: "list[tuple[Phrase | DrawnBox, ...]]" = []
    presupposed: bool = False


class Segment(Struct):
    """An outermost box, and the `background` that it presupposes: boxes, each with its caption.

    `relation` is the name of what leads to it from the box `source`.
    """

    box: DrawnBox
    source: str | None = None
    relation: Phrase | None = None
    background: list[tuple[DrawnBox, Phrase]] = []


class Diagram(Struct):
    """`relations` are those that the places of the boxes do not show."""

    segments: list[Segment] = []
    relations: list[Phrase] = []


def flat(model: BoxModel) -> Diagram:
    """Every box by itself, and the relations between them as a list."""
    boxes = bare_boxes(model)
    diagram = Diagram([Segment(box) for box in boxes.values()])
    for relation in model.relations:
        state(relation, boxes[relation.box], diagram)
    return diagram


def bare_boxes(model: BoxModel) -> dict[str, DrawnBox]:
    """The boxes with their referents and simple conditions."""
    return {
        name: DrawnBox(
            name,
            [Phrase(variable(referent.name), (referent.item,)) for referent in box.referents],
            [
                Phrase(formula(condition.name, *condition.terms), (condition.item,))
                for condition in _by_subject(box.conditions)
            ],
        )
        for name, box in model.boxes.items()
    }


def _by_subject(conditions: list[Condition]) -> list[Condition]:
    """What is said of one referent stands together, its concept first."""
    ranks: dict[str, int] = {}
    return sorted(
        conditions,
        key=lambda condition: (ranks.setdefault(condition.terms[0], len(ranks)), len(condition.terms)),
    )


def state(relation: Relation, source: DrawnBox, diagram: Diagram) -> None:
    """Write a relation with the names of its boxes: as a condition if it is one, or else apart."""
    target = relation.targets[0]
    if len(relation.targets) == 2:
        words = formula(relation.name, *relation.targets)
    elif relation.referent is not None:
        words = (*operator(relation).words, SPACE, *variable(target))
    elif relation.nests and relation.name in PREFIXES:
        words = (*operator(relation).words, *variable(target))
    else:
        diagram.relations.append(Phrase(formula(relation.name, relation.box, target), relation.items))
        return
    source.conditions.append(Phrase(words, relation.items))


def operator(relation: Relation) -> Phrase:
    """What stands before the box of a relation, or between its two boxes."""
    if relation.referent is not None:
        name, referent = relation.name, relation.referent
        named = variable(referent) if name == "PRP" else formula(name, referent)
        return Phrase((*named, *plain(":")), relation.items)
    symbol = (PREFIXES | CONNECTIVES).get(relation.name)
    return Phrase(sign(symbol) if symbol else plain(relation.name), relation.items)
