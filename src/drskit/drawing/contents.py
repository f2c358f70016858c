"""What each box of a DRS or an SBN holds, and what links the boxes: one form for both notations."""

from msgspec import Struct

from drskit.drs.clauses import CONCEPT, PREDICATE, PROPOSITION, REFERENT, CheckedDRS, concept_name
from drskit.sbn.items import CheckedSBN
from drskit.sbn.naming import referent_names


class Atom(Struct, frozen=True, gc=False):
    """A concept, role or comparison. Its `terms` are variables, or constants in double quotes."""

    name: str
    terms: tuple[str, ...]
    item: int


class Link(Struct, frozen=True, gc=False):
    """An operator or relation that the box `source` applies to other boxes, and perhaps to a `referent`."""

    source: str
    name: str
    targets: tuple[str, ...]
    items: tuple[int, ...]
    referent: str | None = None


class Contents(Struct):
    """By the name of each box: its referents with their items, and its atoms."""

    referents: dict[str, list[tuple[str, int]]] = {}
    atoms: dict[str, list[Atom]] = {}
    links: list[Link] = []
    tops: tuple[str, ...] = ()

    def add_box(self, box: str) -> None:
        if box not in self.atoms:
            self.referents[box], self.atoms[box] = [], []


def contents_of(meaning: CheckedDRS | CheckedSBN) -> Contents:
    return _of_clauses(meaning) if isinstance(meaning, CheckedDRS) else _of_sbn(meaning)


def _of_clauses(drs: CheckedDRS) -> Contents:
    contents = Contents(tops=drs.tops)
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        box, name = clause[:2]
        contents.add_box(box)
        if kind is REFERENT:
            contents.referents[box].append((clause[2], item))
        elif kind is CONCEPT:
            contents.atoms[box].append(Atom(concept_name(clause), clause[3:], item))
        elif kind is PREDICATE:
            contents.atoms[box].append(Atom(name, clause[2:], item))
        elif kind is PROPOSITION:
            contents.links.append(Link(box, name, clause[3:], (item,), clause[2]))
        else:
            contents.links.append(Link(box, name, clause[2:], (item,)))
    for link in contents.links:
        for box in link.targets:
            contents.add_box(box)
    return contents


def _of_sbn(sbn: CheckedSBN) -> Contents:
    contents = Contents(tops=("b0",))
    contents.add_box("b0")
    for number, connector in enumerate(sbn.connectors, 1):
        contents.add_box(f"b{number}")
        if connector.parent is not None:
            contents.links.append(
                Link(f"b{connector.parent}", connector.name, (f"b{number}",), (connector.item,))
            )
    names = referent_names(sbn)
    for name, concept in zip(names, sbn.concepts, strict=True):
        contents.referents[f"b{concept.box}"].append((name, concept.item))
        contents.atoms[f"b{concept.box}"].append(Atom(concept.name, (name,), concept.item))
    for role in sbn.roles:
        box, source = f"b{sbn.concepts[role.source].box}", names[role.source]
        if role.box is not None:
            contents.links.append(Link(box, role.name, (f"b{role.box}",), (role.item,), source))
        else:
            target = f'"{role.constant}"' if role.concept is None else names[role.concept]
            contents.atoms[box].append(Atom(role.name, (source, target), role.item))
    return contents
