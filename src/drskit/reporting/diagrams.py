"""Gold and system as boxes that can be compared at a glance, in the form that ``page/boxes.js`` draws."""

from typing import Any

from drskit.boxes.model import BoxModel, Part
from drskit.drawing.diagram import DrawnBox, Phrase
from drskit.drawing.nesting import nested
from drskit.drawing.notation import TextRun, Words, as_unicode, variable


def aligned(model: BoxModel, renaming: dict[str, str], gold: BoxModel) -> BoxModel:
    """A system's boxes, with gold's names for the variables, and in gold's order."""
    names = [*gold.boxes, *(referent.name for box in gold.boxes.values() for referent in box.referents)]
    ranks = {name: rank for rank, name in enumerate(names)}

    def rank(name: str) -> int:
        return ranks.get(name, len(ranks))

    if any(name != shown for name, shown in renaming.items()):
        model = model.renamed(renaming)
    parts: list[Part] = []
    for box in model.boxes.values():
        parts += sorted(box.referents, key=lambda referent: rank(referent.name))
        parts += sorted(box.conditions, key=lambda condition: (rank(condition.terms[0]), condition.name))
    parts += sorted(model.relations, key=lambda relation: (rank(relation.box), rank(relation.targets[0])))
    return BoxModel(parts, model.tops, box_names=sorted(model.boxes, key=rank))


class DiagramData:
    """Turns boxes into JSON values.

    A phrase becomes a list of its text and its items, and all else a dictionary of its fields. A variable
    that `renaming` marks with an apostrophe is shown with a prime.
    """

    def __init__(self, renaming: dict[str, str]) -> None:
        self._primed = {
            shown: (*variable(name), TextRun("′")) for name, shown in renaming.items() if shown == f"{name}'"
        }

    def of(self, model: BoxModel) -> dict[str, Any]:
        diagram = nested(model)
        segments = [
            {
                "box": self._box(segment.box),
                "source": segment.source and self._text(variable(segment.source)),
                "relation": segment.relation and self._phrase(segment.relation),
                "background": [
                    (self._box(box), [self._phrase(part) for part in caption.parts or [caption]])
                    for box, caption in segment.background
                ],
            }
            for segment in diagram.segments
        ]
        return {"segments": segments, "relations": [self._phrase(phrase) for phrase in diagram.relations]}

    def _box(self, box: DrawnBox) -> dict[str, Any]:
        # In SBN one item gives a referent and its concept, and it is the concept that can be wrong.
        of_conditions = {item for phrase in box.conditions for item in phrase.items}
        referents = [
            phrase if of_conditions.isdisjoint(phrase.items) else Phrase(phrase.words)
            for phrase in box.referents
        ]
        data: dict[str, Any] = {
            "name": self._text(variable(box.name)),
            "referents": [self._phrase(phrase) for phrase in referents],
            "conditions": [self._phrase(phrase) for phrase in box.conditions],
        }
        if box.complexes:
            data["complexes"] = [
                [self._box(part) if isinstance(part, DrawnBox) else self._phrase(part) for part in parts]
                for parts in box.complexes
            ]
        return data

    def _phrase(self, phrase: Phrase) -> list[str | int]:
        return [self._text(phrase.words), *phrase.items]

    def _text(self, words: Words) -> str:
        if self._primed:
            words = tuple(part for run in words for part in self._primed.get(run.text, (run,)))
        return as_unicode(words)
