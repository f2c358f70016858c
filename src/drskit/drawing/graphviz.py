"""Laying out a network with Graphviz, which comes with the ``graphviz`` extra.

`as_dot` writes the network in Graphviz's language, and `run_graphviz` runs it. `lay_out_network` does
both, and reads the result as a scene.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from drskit.core.errors import DrskitError, excerpt
from drskit.core.limits import too_large
from drskit.drawing.network import Arc, Network, Vertex
from drskit.drawing.notation import Words
from drskit.drawing.scene import COLOURS, FONT_SIZE, PAPER, SMALL, PlacedText, Point, Scene, Shape
from drskit.encodings.labels import NodeKind

# Writing DOT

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
    """The network in the DOT language. Vertex, arc and frame 3 are named n3, e3 and cluster3."""
    members = defaultdict(list)
    for index, vertex in enumerate(network.vertices):
        members[vertex.frame].append(f"n{index} [{_vertex(vertex)}];")
    children = defaultdict(list)
    for index, frame in enumerate(network.frames):
        children[frame.parent].append(index)

    def contents(index: int | None) -> Iterator[str]:
        # The recursion is shallow, since frames nest no deeper than boxes.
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
    if vertex.kind is None:
        return 'label="", shape=point, style=invis, width=0.01'
    width, height = _size(vertex)
    settings = f"label={_label(vertex.lines)}, shape={_SHAPES[vertex.kind]}"
    settings += f", width={width / 72:.2f}, height={height / 72:.2f}"  # in inches
    if vertex.kind is NodeKind.CONCEPT:
        settings += ', style="filled,rounded"'
    if not vertex.lines:
        settings += f', fillcolor="{COLOURS["grey"]}"'
    if vertex.top:
        settings += ", penwidth=2"
    return settings


def _size(vertex: Vertex) -> tuple[float, float]:
    """The width and height, in points, of an outline that holds the text of the vertex."""
    if not vertex.lines:
        return (22, 17) if vertex.kind in (NodeKind.PREDICATE, NodeKind.CONCEPT) else (17, 17)
    width = max(map(PAPER.measure, vertex.lines))
    height = len(vertex.lines) * PAPER.line
    if vertex.kind is NodeKind.REFERENT:
        spread = 1.05 if len(vertex.lines) == 1 else 1.25
        return width * spread + 16, height * spread + 8
    if vertex.kind is NodeKind.PREDICATE:
        return width * 1.2 + 16, height + 6
    return width + 14, height + 6


def _arc(index: int, arc: Arc) -> str:
    settings = f"id=e{index}"
    if arc.words:  # The spaces keep a label off its own line and the next.
        settings += f", label={_label([arc.words], ' ')}"
    return f"n{arc.source} -> n{arc.target} [{settings}];"


def _label(lines: list[Words], margin: str = "") -> str:
    """Lines as a quoted string, with what Graphviz would read as an escape or an HTML entity escaped."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", PAPER.spell(words)) for words in lines)
    return '"' + margin + re.sub(r"&(?=#?\w+;)", "&amp;", "\\n".join(escaped)) + margin + '"'


# Running Graphviz

MAX_SECONDS = 30

_MISSING = 3  # The exit status if pygraphviz cannot be imported.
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
    """The output of a Graphviz engine in this format.

    It gets a process of its own, so that it can be stopped, and its crashes and warnings stay there.
    """
    import subprocess
    from importlib.util import find_spec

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
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise DrskitError(f"Graphviz could not draw this picture: {excerpt(last_line, 200) or 'it crashed'}")
    return done.stdout


# Reading the layout

MAX_NETWORK = 2_000
"""Nodes plus edges. Graphviz's time grows much faster than their number."""

_SHAPE_KINDS: dict[str, Literal["polygon", "curve", "line"]] = {"p": "polygon", "b": "curve", "l": "line"}
_NOTE_LINE = 10  # The height of a line of small text.


def lay_out_network(network: Network) -> Scene:
    """The network as a scene. Graphviz gives the outlines and the places of the labels."""
    if len(network.vertices) + len(network.arcs) > MAX_NETWORK:
        raise too_large("nodes and edges to lay out (DOT can still be written)", MAX_NETWORK)
    placed = msgspec.json.decode(run_graphviz(as_dot(network), "dot", "json"))
    reader = _SceneReader(*map(float, placed["bb"].split(",")))
    reader.add_text(network.caption, placed.get("lp"), note=True)
    for part in placed.get("objects", ()):
        if part["name"].startswith("cluster"):
            reader.add_outline(part, "paper")
            lines = network.frames[int(part["name"].removeprefix("cluster"))].lines
            reader.add_text(lines, part.get("lp"), note=True)
        else:
            lines = network.vertices[int(part["name"][1:])].lines
            reader.add_outline(part, "paper" if lines else "grey")
            reader.add_text(lines, part["pos"])
    for part in placed.get("edges", ()):
        reader.add_outline(part, "ink")
        reader.add_text([network.arcs[int(part["id"][1:])].words], part.get("lp"), note=True)
    # Graphviz keeps labels clear of nodes, but not of lines.
    reader.scene.shapes.extend(_patch(label) for label in reader.scene.labels if label.note)
    return reader.scene


def _patch(label: PlacedText) -> Shape:
    across, down = PAPER.measure(label.words, note=True) / 2, _NOTE_LINE / 2 - 0.5
    return Shape("patch", ((label.x - across, label.y - down), (label.x + across, label.y + down)), "paper")


class _SceneReader:
    """Builds a scene from Graphviz's JSON, in which heights count upwards."""

    def __init__(self, left: float, bottom: float, right: float, top: float) -> None:
        self.left, self.top = left, top
        self.scene = Scene(right - left, top - bottom, [], [])

    def point(self, x: float, y: float) -> Point:
        return x - self.left, self.top - y

    def add_outline(self, part: dict[str, Any], filling: str) -> None:
        """Follow the xdot operations of a part: e is an ellipse, p a polygon, b a curve and L a line."""
        dashed, bold = part.get("style") == "dashed", part.get("penwidth") == "2"
        for step in (*part.get("_draw_", ()), *part.get("_hdraw_", ())):
            code = step["op"]
            fill = filling if code in "PEB" else None
            if code in "eE":
                x, y, across, up = step["rect"]
                corners = self.point(x - across, y + up), self.point(x + across, y - up)
                self.scene.shapes.append(Shape("ellipse", corners, fill, dashed=dashed, bold=bold))
            elif code in "pPbBL":
                points = tuple(self.point(*point) for point in step["points"])
                self.scene.shapes.append(
                    Shape(_SHAPE_KINDS[code.lower()], points, fill, dashed=dashed, bold=bold)
                )

    def add_text(self, lines: list[Words], centre: str | None, note: bool = False) -> None:
        if centre is not None:
            x, y = self.point(*map(float, centre.split(",")))
            for number, words in enumerate(lines):
                offset = (number - (len(lines) - 1) / 2) * (_NOTE_LINE if note else PAPER.line)
                self.scene.labels.append(PlacedText(words, x, y + offset, note, centred=True))
