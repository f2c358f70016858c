"""A network as a scene: Graphviz gives the outlines and the places of the labels."""

from typing import Any, Literal

import msgspec

from drskit.core.limits import too_large
from drskit.drawing.dot import as_dot
from drskit.drawing.graphviz import run_graphviz
from drskit.drawing.network import Network
from drskit.drawing.notation import Words
from drskit.drawing.scene import PAPER, Label, Point, Scene, Shape

MAX_NETWORK = 2_000
"""Nodes plus edges. Graphviz's time grows much faster than their number."""

_KINDS: dict[str, Literal["polygon", "curve", "line"]] = {"p": "polygon", "b": "curve", "l": "line"}
_NOTE_LINE = 10


def place(network: Network) -> Scene:
    if len(network.vertices) + len(network.arcs) > MAX_NETWORK:
        raise too_large("nodes and edges to lay out (DOT can still be written)", MAX_NETWORK)
    placed = msgspec.json.decode(run_graphviz(as_dot(network), "dot", "json"))
    reader = _Reader(*map(float, placed["bb"].split(",")))
    reader.write(network.caption, placed.get("lp"), note=True)
    for part in placed.get("objects", ()):
        if part["name"].startswith("cluster"):
            reader.trace(part, "paper")
            lines = network.frames[int(part["name"].removeprefix("cluster"))].lines
            reader.write(lines, part.get("lp"), note=True)
        else:
            lines = network.vertices[int(part["name"][1:])].lines
            reader.trace(part, "paper" if lines else "grey")
            reader.write(lines, part["pos"])
    for part in placed.get("edges", ()):
        reader.trace(part, "ink")
        reader.write([network.arcs[int(part["id"][1:])].words], part.get("lp"), note=True)
    # Graphviz keeps labels clear of nodes, but not of lines.
    reader.scene.shapes.extend(_patch(label) for label in reader.scene.labels if label.note)
    return reader.scene


def _patch(label: Label) -> Shape:
    across, down = PAPER.measure(label.words, note=True) / 2, _NOTE_LINE / 2 - 0.5
    return Shape("patch", ((label.x - across, label.y - down), (label.x + across, label.y + down)), "paper")


class _Reader:
    """Of Graphviz's JSON, where heights count upwards."""

    def __init__(self, left: float, bottom: float, right: float, top: float) -> None:
        self.left, self.top = left, top
        self.scene = Scene(right - left, top - bottom, [], [])

    def point(self, x: float, y: float) -> Point:
        return x - self.left, self.top - y

    def trace(self, part: dict[str, Any], filling: str) -> None:
        dashed, bold = part.get("style") == "dashed", part.get("penwidth") == "2"
        for step in (*part.get("_draw_", ()), *part.get("_hdraw_", ())):
            code = step["op"]
            fill = filling if code in "PEB" else None
            if code in "eE":
                x, y, across, up = step["rect"]
                corners = self.point(x - across, y + up), self.point(x + across, y - up)
                self.scene.shapes.append(Shape("ellipse", corners, fill, dashed, bold))
            elif code in "pPbBL":
                points = tuple(self.point(*point) for point in step["points"])
                self.scene.shapes.append(Shape(_KINDS[code.lower()], points, fill, dashed, bold))

    def write(self, lines: list[Words], centre: str | None, note: bool = False) -> None:
        if centre is not None:
            x, y = self.point(*map(float, centre.split(",")))
            for number, words in enumerate(lines):
                offset = (number - (len(lines) - 1) / 2) * (_NOTE_LINE if note else PAPER.line)
                self.scene.labels.append(Label(words, x, y + offset, note, centred=True))
