"""A pair of documents as boxes with their differences marked, in HTML with no script or style sheet."""

from typing import Any

from drskit.analysis.differences import Differences, WordedFact
from drskit.boxes.model import BoxModel
from drskit.core.markup import html
from drskit.reporting.diagrams import DiagramData, aligned

_FRAME = "display:inline-block;vertical-align:top;border:1px solid;margin:3px;padding:2px 6px;text-align:left"
_MARKS = {"missing": "background:#cfe5ff;color:#000", "extra": "background:#ffd9b3;color:#000"}
_MOST_DRAWN = 1_000


def marked_boxes(differences: Differences) -> str:
    """Gold with what is missing, beside the system with what is extra."""
    is_small = len(differences.matched) + len(differences.missing) + len(differences.extra) <= _MOST_DRAWN
    gold, system = (source.boxes() if source and is_small else None for source in differences.sources)
    cells = (
        _Side("missing", differences.missing).html(gold, {}, gold),
        _Side("extra", differences.extra).html(system, differences.renaming, gold),
    )
    row = "".join(f'<td style="vertical-align:top;text-align:left">{cell}</td>' for cell in cells)
    return f"<table><tr><th>gold</th><th>system</th></tr><tr>{row}</tr></table>"


class _Side:
    """Draws one document, in which the `facts` are marked as missing or as extra."""

    def __init__(self, mark: str, facts: list[WordedFact]) -> None:
        self._mark = mark
        self._facts = facts
        self._items = {item for fact in facts for item in fact.items}

    def html(self, boxes: BoxModel | None, renaming: dict[str, str], like: BoxModel | None) -> str:
        listed = "".join(f"<div>{self._mark}: {html(fact.text)}</div>" for fact in self._facts[:_MOST_DRAWN])
        if boxes is None:
            return listed
        diagram = DiagramData(renaming).of(aligned(boxes, renaming, like or boxes))
        lines = []
        for segment in diagram["segments"]:
            for box, caption in segment["background"]:
                lines.append(f"{self._box(box)} {''.join(map(self._phrase, caption))}")
            if segment["relation"]:
                lines.append(f"{html(segment['source'] or '')} {self._phrase(segment['relation'])}")
            lines.append(self._box(segment["box"]))
        lines += map(self._phrase, diagram["relations"])
        return "".join(f"<div>{line}</div>" for line in lines) + listed

    def _box(self, box: dict[str, Any]) -> str:
        referents = " ".join(map(self._phrase, box["referents"]))
        lines = [*map(self._phrase, box["conditions"])]
        for parts in box.get("complexes", ()):
            lines.append(
                " ".join(self._box(part) if isinstance(part, dict) else self._phrase(part) for part in parts)
            )
        head = f'<div style="border-bottom:1px solid"><b>{html(box["name"])}</b> {referents}</div>'
        return f'<div style="{_FRAME}">{head}{"".join(f"<div>{line}</div>" for line in lines)}</div>'

    def _phrase(self, phrase: list[Any]) -> str:
        text, *items = phrase
        if self._items.isdisjoint(items):
            return html(text)
        return f'<mark title="{self._mark}" style="{_MARKS[self._mark]}">{html(text)}</mark>'
