"""A DRS or an SBN as the boxes that a picture shows, with no sizes or positions yet."""

from msgspec import Struct

from drskit.drawing.contents import Atom, Contents, Link
from drskit.drawing.notation import (
    CONNECTIVES,
    PREFIXES,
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


def flat(contents: Contents) -> Diagram:
    """Every box by itself, and the relations between them as a list."""
    boxes = bare_boxes(contents)
    diagram = Diagram([Segment(box) for box in boxes.values()])
    for link in contents.links:
        state(link, boxes[link.source], diagram)
    return diagram


def bare_boxes(contents: Contents) -> dict[str, DrawnBox]:
    """The boxes with their referents and simple conditions."""
    return {
        name: DrawnBox(
            name,
            [Phrase(variable(referent), (item,)) for referent, item in contents.referents[name]],
            [Phrase(formula(atom.name, *atom.terms), (atom.item,)) for atom in _by_subject(atoms)],
        )
        for name, atoms in contents.atoms.items()
    }


def _by_subject(atoms: list[Atom]) -> list[Atom]:
    """What is said of one referent stands together, its concept first."""
    ranks: dict[str, int] = {}
    return sorted(atoms, key=lambda atom: (ranks.setdefault(atom.terms[0], len(ranks)), len(atom.terms)))


def state(link: Link, source: DrawnBox, diagram: Diagram) -> None:
    """Write a link with the names of its boxes: as a condition if it is one, or else as a relation."""
    target = link.targets[0]
    if len(link.targets) == 2:
        words = formula(link.name, *link.targets)
    elif link.referent is not None:
        words = (*operator(link).words, SPACE, *variable(target))
    elif link.name in ("NOT", "POS", "NEC"):
        words = (*operator(link).words, *variable(target))
    else:
        diagram.relations.append(Phrase(formula(link.name, link.source, target), link.items))
        return
    source.conditions.append(Phrase(words, link.items))


def operator(link: Link) -> Phrase:
    """What stands before the box of a link, or between its two boxes."""
    if link.referent is not None:
        named = variable(link.referent) if link.name == "PRP" else formula(link.name, link.referent)
        return Phrase((*named, *plain(":")), link.items)
    symbol = (PREFIXES | CONNECTIVES).get(link.name)
    return Phrase(sign(symbol) if symbol else plain(link.name), link.items)
