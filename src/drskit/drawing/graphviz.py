"""Graphviz places a network."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, Literal

import msgspec

from drskit.core.errors import DrskitError, excerpt
from drskit.core.limits import too_large
from drskit.drawing.network import Arc, Network, Vertex
from drskit.drawing.notation import Words
from drskit.drawing.scene import COLOURS, FONT_SIZE, PAPER, SMALL, PlacedText, Point, Scene, Shape
from drskit.encodings.labels import NodeKind

_SHAPES = {
    NodeKind.BOX: "box",
    NodeKind.REFERENT: "ellipse",
    NodeKind.CONCEPT: "box",
    NodeKind.PREDICATE: "hexagon",
    NodeKind.CONSTANT: "note",
}
_HEAD = f"""digraph {{
  graph [fontname=monospace, fontsize={FONT_SIZE * SMALL}, nodesep=0.16, ranksep=0.3];
  node [fontname=monospace, fontsize={FONT_SIZE}, fixedsize=shape, style=filled, fillcolor=white];
  edge [fontname=monospace, fontsize={FONT_SIZE * SMALL}, arrowsize=0.55];"""


def as_dot(network: Network) -> str:
    """Vertices, arcs and frames have their indices in their names or ids."""
    members = defaultdict(list)
    for index, vertex in enumerate(network.vertices):
        members[vertex.frame].append(f"n{index} [{_vertex(vertex)}];")
    children = defaultdict(list)
    for index, frame in enumerate(network.frames):
        children[frame.parent].append(index)

    def contents(index: int | None) -> Iterator[str]:  # Frames nest no deeper than boxes.
        yield from members[index]
        for child in children[index]:
            frame = network.frames[child]
            style = "dashed" if frame.dashed else "solid"
            yield f"subgraph cluster{child} {{"
            yield f"  graph [label={_label(frame.lines)}, labeljust=l, labelloc=b, style={style}];"
            yield from (f"  {line}" for line in contents(child))
            yield "}"

    lines = [*contents(None), *(_arc(index, arc) for index, arc in enumerate(network.arcs))]
    if network.caption:
        lines.insert(0, f"label={_label(network.caption)};")
    return "\n  ".join([_HEAD, *lines]) + "\n}\n"


def _vertex(vertex: Vertex) -> str:
    if vertex.sort is None:
        return 'label="", shape=point, style=invis, width=0.01'
    width = max(map(PAPER.measure, vertex.lines), default=0)
    height = len(vertex.lines) * PAPER.line
    if not vertex.lines:
        size = (22.0 if vertex.sort in (NodeKind.PREDICATE, NodeKind.CONCEPT) else 17.0), 17.0
    elif vertex.sort is NodeKind.REFERENT:
        spread = 1.05 if len(vertex.lines) == 1 else 1.25
        size = width * spread + 16, height * spread + 8
    else:
        size = (width * 1.2 + 16 if vertex.sort is NodeKind.PREDICATE else width + 14), height + 6
    settings = f"label={_label(vertex.lines)}, shape={_SHAPES[vertex.sort]}"
    settings += f", width={size[0] / 72:.2f}, height={size[1] / 72:.2f}"
    if vertex.sort is NodeKind.CONCEPT:
        settings += ', style="filled,rounded"'
    if not vertex.lines:
        settings += f', fillcolor="{COLOURS["grey"]}"'
    return settings + ", penwidth=2" * vertex.top


def _arc(index: int, arc: Arc) -> str:
    settings = f"id=e{index}"
    if arc.words:  # The spaces keep a label off its own line and the next.
        settings += f", label={_label([arc.words], ' ')}"
    return f"n{arc.source} -> n{arc.target} [{settings}];"


def _label(lines: list[Words], margin: str = "") -> str:
    """Graphviz reads backslash escapes in a label, and HTML entities too."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", PAPER.spell(words)) for words in lines)
    return '"' + margin + re.sub(r"&(?=#?\w+;)", "&amp;", "\\n".join(escaped)) + margin + '"'


MAX_SECONDS = 30

_MISSING = 3
_PROGRAM = f"""
import sys
try:
    from pygraphviz import AGraph
except ImportError:
    sys.exit({_MISSING})
graph = AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(prog=sys.argv[1], format=sys.argv[2]))
"""


def run_graphviz(dot: str, engine: str, format: str) -> bytes:
    missing = DrskitError("this picture needs Graphviz: pip install pygraphviz")
    if find_spec("pygraphviz") is None:
        raise missing
    command = [sys.executable, "-P", "-c", _PROGRAM, engine, format]
    try:
        done = subprocess.run(command, input=dot.encode(), capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise DrskitError(
            f"Graphviz did not finish in {MAX_SECONDS} seconds; draw boxes, or write DOT"
        ) from None
    if done.returncode == _MISSING:
        raise missing
    if done.returncode or not done.stdout:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise DrskitError(f"Graphviz could not draw this picture: {excerpt(last_words, 200) or 'it crashed'}")
    return done.stdout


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


def _patch(label: PlacedText) -> Shape:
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
                self.scene.labels.append(PlacedText(words, x, y + offset, note, centred=True))
