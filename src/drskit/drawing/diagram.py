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
    """A referent, condition, operator or relation, and the indices of the clauses or SBN items it shows.

    One that lists several relations also has `parts`: the same words, with each relation's items apart.
    """

    words: Words
    items: tuple[int, ...] = ()
    parts: "tuple[Phrase, ...]" = ()

    @property
    def text(self) -> str:
        return as_unicode(self.words)


class DrawnBox(Struct):
    """A box as it is drawn.

    Each of `complexes` is a complex condition: an operator and its inner boxes, from left to right.
    """

    name: str
    referents: list[Phrase]
    conditions: list[Phrase]
    complexes: "list[tuple[Phrase | DrawnBox, ...]]" = []
    presupposed: bool = False


class Segment(Struct):
    """An outermost box, and the `background` that it presupposes: boxes, each with its caption.

    If an arrow leads to it, `source` names the box where that starts, and `relation` is its label.
    """

    box: DrawnBox
    source: str | None = None
    relation: Phrase | None = None
    background: list[tuple[DrawnBox, Phrase]] = []


class Diagram(Struct):
    """All boxes of a picture, and a list of the `relations` that their places do not show."""

    segments: list[Segment] = []
    relations: list[Phrase] = []


def flat(model: BoxModel) -> Diagram:
    """Every box by itself, and the relations between them as a list."""
    boxes = bare_boxes(model)
    diagram = Diagram([Segment(box) for box in boxes.values()])
    for relation in model.relations:
        add_as_text(relation, boxes[relation.box], diagram)
    return diagram


def bare_boxes(model: BoxModel) -> dict[str, DrawnBox]:
    """The boxes with their referents and simple conditions."""
    drawn = {}
    for name, box in model.boxes.items():
        referents = [Phrase(variable(referent.name), (referent.item,)) for referent in box.referents]
        conditions = [
            Phrase(formula(condition.name, *condition.terms), (condition.item,))
            for condition in _by_subject(box.conditions)
        ]
        drawn[name] = DrawnBox(name, referents, conditions)
    return drawn


def _by_subject(conditions: list[Condition]) -> list[Condition]:
    """The conditions in an order where those on one referent stand together, its concept first."""
    subjects = dict.fromkeys(condition.terms[0] for condition in conditions)
    ranks = {subject: rank for rank, subject in enumerate(subjects)}
    return sorted(conditions, key=lambda condition: (ranks[condition.terms[0]], len(condition.terms)))


def add_as_text(relation: Relation, source: DrawnBox, diagram: Diagram) -> None:
    """Write a relation with the names of its boxes: in `source` if it is a condition, or else in the list."""
    target = relation.targets[0]
    if len(relation.targets) == 2:
        words = formula(relation.name, *relation.targets)
    elif relation.referent is not None:
        words = (*operator_phrase(relation).words, SPACE, *variable(target))
    elif relation.nests and relation.name in PREFIXES:
        words = (*operator_phrase(relation).words, *variable(target))
    else:
        diagram.relations.append(Phrase(formula(relation.name, relation.box, target), relation.items))
        return
    source.conditions.append(Phrase(words, relation.items))


def operator_phrase(relation: Relation) -> Phrase:
    """What stands before the box of a relation, or between its two boxes."""
    if relation.referent is not None:
        name, referent = relation.name, relation.referent
        named = variable(referent) if name == "PRP" else formula(name, referent)
        return Phrase((*named, *plain(":")), relation.items)
    symbol = (PREFIXES | CONNECTIVES).get(relation.name)
    return Phrase(sign(symbol) if symbol else plain(relation.name), relation.items)
