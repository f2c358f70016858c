"""A network in Graphviz's language."""

import re
from collections import defaultdict
from collections.abc import Iterator

from drskit.drawing.network import Arc, Network, Vertex
from drskit.drawing.notation import Words
from drskit.drawing.scene import COLOURS, FONT_SIZE, PAPER, SMALL
from drskit.encodings.sorts import Sort

_SHAPES = {
    Sort.BOX: "box",
    Sort.REFERENT: "ellipse",
    Sort.CONCEPT: "box",
    Sort.PREDICATE: "hexagon",
    Sort.CONSTANT: "note",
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
        size = (22.0 if vertex.sort in (Sort.PREDICATE, Sort.CONCEPT) else 17.0), 17.0
    elif vertex.sort is Sort.REFERENT:
        spread = 1.05 if len(vertex.lines) == 1 else 1.25
        size = width * spread + 16, height * spread + 8
    else:
        size = (width * 1.2 + 16 if vertex.sort is Sort.PREDICATE else width + 14), height + 6
    settings = f"label={_label(vertex.lines)}, shape={_SHAPES[vertex.sort]}"
    settings += f", width={size[0] / 72:.2f}, height={size[1] / 72:.2f}"
    if vertex.sort is Sort.CONCEPT:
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
