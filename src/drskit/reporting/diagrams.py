"""Gold and system as boxes that can be compared at a glance, in the form that ``page/boxes.js`` draws."""

from typing import Any

from msgspec import structs

from drskit.drawing.contents import Contents
from drskit.drawing.diagram import DrawnBox, Phrase
from drskit.drawing.nesting import nested
from drskit.drawing.notation import Span, Words, as_unicode, variable


def aligned(contents: Contents, renaming: dict[str, str], gold: Contents) -> Contents:
    """With gold's names for the variables, and in gold's order."""
    names = [*gold.atoms, *(name for referents in gold.referents.values() for name, _ in referents)]
    ranks = {name: rank for rank, name in enumerate(names)}

    def shown(name: str) -> str:
        return renaming.get(name, name)

    def rank(name: str) -> int:
        return ranks.get(name, len(ranks))

    result = Contents(tops=tuple(map(shown, contents.tops)))
    for box in sorted(contents.atoms, key=lambda box: rank(shown(box))):
        referents = [(shown(name), item) for name, item in contents.referents[box]]
        atoms = [structs.replace(atom, terms=tuple(map(shown, atom.terms))) for atom in contents.atoms[box]]
        result.referents[shown(box)] = sorted(referents, key=lambda referent: rank(referent[0]))
        result.atoms[shown(box)] = sorted(atoms, key=lambda atom: (rank(atom.terms[0]), atom.name))
    for link in contents.links:
        targets, referent = tuple(map(shown, link.targets)), link.referent and shown(link.referent)
        result.links.append(
            structs.replace(link, source=shown(link.source), targets=targets, referent=referent)
        )
    result.links.sort(key=lambda link: (rank(link.source), rank(link.targets[0])))
    return result


class DiagramData:
    """A line becomes a list of its text and its items, and all else a dictionary of its fields."""

    def __init__(self, renaming: dict[str, str]) -> None:
        self._primed = {
            shown: (*variable(name), Span("′")) for name, shown in renaming.items() if shown == f"{name}'"
        }

    def of(self, contents: Contents) -> dict[str, Any]:
        diagram = nested(contents)
        segments = [
            {
                "box": self._box(segment.box),
                "source": segment.source and self._text(variable(segment.source)),
                "relation": segment.relation and self._line(segment.relation),
                "background": [(self._box(box), self._line(caption)) for box, caption in segment.background],
            }
            for segment in diagram.segments
        ]
        return {"segments": segments, "relations": [self._line(line) for line in diagram.relations]}

    def _box(self, box: DrawnBox) -> dict[str, Any]:
        # In SBN one item gives a referent and its concept, and it is the concept that can be wrong.
        of_conditions = {item for line in box.conditions for item in line.items}
        referents = [
            line if of_conditions.isdisjoint(line.items) else Phrase(line.words) for line in box.referents
        ]
        data: dict[str, Any] = {
            "name": self._text(variable(box.name)),
            "referents": [self._line(line) for line in referents],
            "conditions": [self._line(line) for line in box.conditions],
        }
        if box.complexes:
            data["complexes"] = [
                [self._box(part) if isinstance(part, DrawnBox) else self._line(part) for part in parts]
                for parts in box.complexes
            ]
        return data

    def _line(self, line: Phrase) -> list[str | int]:
        return [self._text(line.words), *line.items]

    def _text(self, words: Words) -> str:
        if self._primed:
            words = tuple(part for span in words for part in self._primed.get(span.text, (span,)))
        return as_unicode(words)
