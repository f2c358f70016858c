"""A scene as PNG or PDF. Graphviz paints it, as the background of an empty graph, in xdot's operations."""

import re
from math import sqrt

from drskit.core.errors import SettingsError
from drskit.drawing.graphviz import run_graphviz
from drskit.drawing.notation import as_unicode
from drskit.drawing.scene import COLOURS, FONT_SIZE, PAPER, SMALL, PlacedText, Scene, Shape, arrowhead

_DPI = 200
_MAX_PIXELS = 40_000_000
_MAX_SIDE = 30_000
_LEGIBLE_DPI = 50
_BREAK = " \\\n"  # Graphviz reads no more than 16 kB of a string without a continuation line.


def as_png(scene: Scene) -> bytes:
    """A huge picture gets a lower resolution."""
    width, height = scene.width / 72 + 1, scene.height / 72 + 1
    dpi = min(_DPI, sqrt(_MAX_PIXELS / width / height), _MAX_SIDE / max(width, height))
    if dpi < _LEGIBLE_DPI:
        raise SettingsError("the picture is too large to be legible as PNG; write SVG")
    return run_graphviz(_canvas(scene, dpi), "nop2", "png")


def as_pdf(scene: Scene) -> bytes:
    pdf = run_graphviz(_canvas(scene, 72), "nop2", "pdf")
    # No output holds the date. Spaces take its place, because a PDF counts its bytes.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), pdf)


def _canvas(scene: Scene, dpi: float) -> str:
    steps = [_shape(shape, scene.height) for shape in scene.shapes]
    steps += [_label(label, scene.height) for label in scene.labels]
    background = _BREAK.join(steps).replace('"', '\\"')
    width, height = scene.width, scene.height
    sheet = f'width={width / 72:f}, height={height / 72:f}, pos="{width / 2},{height / 2}"'
    return (
        f'digraph {{ dpi={dpi:f}; margin=0; pad=0.08; notranslate=true; _background="{background}";'
        f' sheet [label="", shape=box, style=invis, fixedsize=true, {sheet}] }}'
    )


def _string(text: str) -> str:
    """Versions of Graphviz differ on whether a backslash counts; spare spaces suit them all."""
    return f"{len(text.encode())} -{text}" + " " * (text.count("\\") + 1)


def _shape(shape: Shape, height: float) -> str:
    outline = COLOURS["paper" if shape.kind == "patch" else "ink"]
    pen = f"c {_string(outline)}C {_string(COLOURS[shape.fill or 'paper'])}"
    pen += f"S {_string('dashed' if shape.dashed else 'solid')}"
    pen += f"S {_string(f'setlinewidth({1.6 if shape.bold else 0.7})')}"
    points = [(x, height - y) for x, y in shape.points]
    (left, top), (right, bottom) = points[0], points[-1]
    if shape.kind == "ellipse":
        code, numbers = (
            "e",
            f"{(left + right) / 2} {(top + bottom) / 2} {(right - left) / 2} {(top - bottom) / 2}",
        )
    else:
        if shape.kind in ("rectangle", "patch"):
            points = [(left, top), (right, top), (right, bottom), (left, bottom)]
        # Unlike the other shapes, a curve is filled in lower case.
        code = {"curve": "B", "line": "L", "arrow": "L"}.get(shape.kind, "p")
        numbers = f"{len(points)} " + _BREAK.join(f"{x:.2f} {y:.2f}" for x, y in points)
    head = _shape(arrowhead(shape.points[-1]), height) if shape.kind == "arrow" else ""
    return f"{pen}{code.swapcase() if shape.fill else code} {numbers} {head}"


def _label(label: PlacedText, height: float) -> str:
    size = FONT_SIZE * (SMALL if label.note else 1)
    # Graphviz would read a backslash before a quote as an escape; a word joiner parts them unseen.
    text = as_unicode(label.words).replace('\\"', '\\\u2060"')
    family = "sans" if all(span.style == "sign" for span in label.words) else "monospace"
    font = f"c {_string(COLOURS['muted' if label.note else 'ink'])}F {size} {_string(family)}"
    width, x, alignment = PAPER.measure(label.words, label.note), label.x, -1
    if label.centred:  # The spare spaces after a backslash would push it off centre.
        x, alignment = (x - width / 2, -1) if "\\" in text else (x, 0)
    return f"{font}T {x:.2f} {height - label.y - size / 3:.2f} {alignment} {width} {_string(text)}"
