"""A scene in each format: text, SVG, TikZ, PNG and PDF. Nothing here knows of DRSs."""

import re
from itertools import groupby
from math import sqrt

from drskit.core.errors import SettingsError
from drskit.core.limits import too_large
from drskit.core.markup import cells, html, latex
from drskit.drawing.graphviz import run_graphviz
from drskit.drawing.notation import SIGNS, TextRun, as_unicode
from drskit.drawing.scene import COLOURS, FONT_SIZE, PAPER, SMALL, Medium, PlacedText, Scene, Shape, arrowhead

# Text

# By (ASCII, dashed): the characters for across, down, the four corners, the two ends of a rule,
# and the head of an arrow.
_PENS = {
    (False, False): "─│┌┐└┘├┤>",
    (False, True): "╌╎┌┐└┘├┤>",
    (True, False): "-|++++++>",
    (True, True): ".:++++++>",
}


def as_text(scene: Scene, medium: Medium) -> str:
    """A scene of boxes on the grid of a terminal."""
    rows: list[list[str]] = [[] for _ in range(int(scene.height))]

    def put(x: int, y: int, marks: list[str]) -> None:
        rows[y] += " " * (x - len(rows[y]))
        rows[y][x : x + len(marks)] = marks

    for shape in scene.shapes:
        for x, y, stroke in _strokes(shape, medium.ascii):
            put(x, y, list(stroke))
    for label in scene.labels:
        text = medium.spell(label.words)
        # The text fills its first cell, and the other cells that it covers are left empty.
        put(int(label.x), int(label.y), [text] + [""] * (cells(text) - 1))
    return "".join("".join(row).rstrip() + "\n" for row in rows)


def _strokes(shape: Shape, ascii: bool) -> list[tuple[int, int, str]]:
    """The pieces of text that draw a shape, each with its column and row."""
    across, down, *corners, start, end, head = list(_PENS[ascii, shape.dashed])
    (left, top), (right, bottom) = ((int(x), int(y)) for x, y in shape.points)
    bar = across * (right - left - 1)
    if shape.kind == "arrow":
        return [(left, top, across + bar + head)]
    if shape.kind == "line":
        return [(left, top, start + bar + end)]
    sides = [(x, y, down) for y in range(top + 1, bottom) for x in (left, right)]
    return [(left, top, bar.join(corners[:2])), *sides, (left, bottom, bar.join(corners[2:]))]


# SVG

_SVG_MARGIN = 6
_SVG_ZOOM = 1.3
_SVG_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
_SVG_STYLES = {
    "variable": 'font-style="italic"',
    "sign": "font-family=\"'DejaVu Sans', 'Cambria Math', 'STIX Two Math', sans-serif\"",
}


def as_svg(scene: Scene) -> str:
    """The scene on a white sheet of its own, so that it reads the same on a dark page."""
    margin = _SVG_MARGIN
    width, height = round(scene.width) + 2 * margin, round(scene.height) + 2 * margin
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg"'
        f' width="{width * _SVG_ZOOM:.0f}" height="{height * _SVG_ZOOM:.0f}"'
        f' viewBox="{-margin} {-margin} {width} {height}">',
        f'<rect x="{-margin}" y="{-margin}" width="{width}" height="{height}" rx="4" fill="#fff"/>',
        f'<g fill="none" stroke="{COLOURS["ink"]}" stroke-width="0.7">',
        *map(_svg_shape, scene.shapes),
        "</g>",
        f'<g fill="{COLOURS["ink"]}" font-family="{_SVG_FONTS}" font-size="{FONT_SIZE}">',
        *map(_svg_label, scene.labels),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _svg_shape(shape: Shape) -> str:
    style = f' fill="{COLOURS[shape.fill]}"' if shape.fill else ""
    if shape.dashed:
        style += ' stroke-dasharray="3 2"'
    if shape.bold:
        style += ' stroke-width="1.6"'
    if shape.kind == "patch":
        style += ' stroke="none"'
    (left, top), (right, bottom) = shape.points[0], shape.points[-1]
    width, height = right - left, bottom - top
    if shape.kind in ("rectangle", "patch"):
        return f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"{style}/>'
    if shape.kind == "ellipse":
        centre = f'cx="{left + width / 2:g}" cy="{top + height / 2:g}"'
        return f'<ellipse {centre} rx="{width / 2:g}" ry="{height / 2:g}"{style}/>'
    start, *rest = (f"{x:g},{y:g}" for x, y in shape.points)
    command = "C" if shape.kind == "curve" else "L"
    close = "Z" if shape.kind == "polygon" else ""
    head = _svg_shape(arrowhead(shape.points[-1])) if shape.kind == "arrow" else ""
    return f'<path d="M{start}{command}{" ".join(rest)}{close}"{style}/>{head}'


def _svg_label(label: PlacedText) -> str:
    size = label.font_size
    style = f' font-size="{size:g}" fill="{COLOURS["muted"]}"' if label.note else ""
    if label.centred:
        style += ' text-anchor="middle"'
    text = "".join(map(_svg_run, label.words))
    return f'<text x="{label.x:g}" y="{label.y + size / 3:.1f}" xml:space="preserve"{style}>{text}</text>'


def _svg_run(run: TextRun) -> str:
    text = html(as_unicode((run,)))
    return f"<tspan {_SVG_STYLES[run.style]}>{text}</tspan>" if run.style in _SVG_STYLES else text


# TikZ

MAX_TIKZ_EXTENT = 15_000
"""The width or height of a picture, in points. TeX cannot measure much more."""

_TIKZ_UNIT = 0.525 / PAPER.cell  # A character of the typewriter font is 0.525 em wide.
_TIKZ_FILLS = {"ink": "black", "grey": "black!18", "paper": "white"}

# LaTeX's own fonts have only Latin script. For any other: a macro, its scale, and fonts to try.
_SCRIPTS = {
    r"\drskitcjk": (1, ["Noto Sans CJK SC", "WenQuanYi Micro Hei", "PingFang SC", "Microsoft YaHei"]),
    r"\drskitother": (0.87, ["DejaVu Sans Mono", "Menlo", "Courier New"]),
}
_LATIN = re.compile("(?![ĦħĲĳĸĿŀŉŦŧſ])[ -ſ‘’“”„–—…€]")

_IF_IN_DOCUMENT = r"\expandafter\ifx\csname @nodocument\endcsname\relax"
_TIKZ_FONT = r"\usefont{\ifdefined\Uchar TU\else T1\fi}{lmtt}{m}{n}"


def as_tikz(scene: Scene) -> str:
    """One LaTeX file that both compiles by itself and can be input in a paper."""
    if max(scene.width, scene.height) > MAX_TIKZ_EXTENT:
        raise too_large("points in the width or height of a TikZ picture", MAX_TIKZ_EXTENT)
    typed = (run.text for label in scene.labels for run in label.words if run.style == "plain")
    used = set(map(_script, set("".join(typed))))
    scripts = [macro for macro in _SCRIPTS if macro in used]
    lines = [
        f"% !TEX program = {'xelatex' if scripts else 'pdflatex'}",
        r"% Compile this file, or \input it in a document that has \usepackage{tikz,amssymb}.",
        _IF_IN_DOCUMENT + r"\def\drskitend{}\else",
        r"\documentclass[tikz,border=4pt]{standalone}",
        r"\usepackage{lmodern,amssymb}",
        *([r"\usepackage{fontspec}", *map(_font_for, scripts)] if scripts else []),
        r"\def\drskitend{\end{document}}",
        r"\begin{document}",
        r"\fi",
        *(rf"\providecommand{macro}{{}}%" for macro in scripts),
        rf"\begin{{tikzpicture}}[x={_TIKZ_UNIT:g}em, y=-{_TIKZ_UNIT:g}em, font={_TIKZ_FONT},",
        r"  every node/.style={inner sep=0pt, anchor=base west},",
        rf"  note/.style={{scale={SMALL}, text=black!75}}, centred/.style={{anchor=base}}]",
        *map(_tikz_shape, scene.shapes),
        *map(_tikz_label, scene.labels),
        r"\end{tikzpicture}%",
        "\\drskitend\n",
    ]
    return "\n".join(lines)


def _script(character: str) -> str:
    """The macro that switches to a font for this character, or nothing if LaTeX's own font has it."""
    if _LATIN.match(character):
        return ""
    return r"\drskitcjk" if cells(character) == 2 else r"\drskitother"


def _font_for(macro: str) -> str:
    """LaTeX that defines the macro as the first of its fonts that is installed."""
    scale, fonts = _SCRIPTS[macro]
    choice = ""
    for font in reversed(fonts):
        choice = rf"\IfFontExistsTF{{{font}}}{{\newfontfamily{macro}{{{font}}}[Scale={scale}]}}{{{choice}}}"
    return choice


def _tikz_shape(shape: Shape) -> str:
    fill = f"fill={_TIKZ_FILLS[shape.fill]}" if shape.fill else ""
    options = _tikz_options(
        {
            fill: bool(fill),
            "dashed": shape.dashed,
            "very thick": shape.bold,
            "draw=none": shape.kind == "patch",
        }
    )
    points = [f"({x:.1f},{y:.1f})" for x, y in shape.points]
    if shape.kind in ("rectangle", "patch"):
        path = " rectangle ".join(points)
    elif shape.kind == "ellipse":
        (left, top), (right, bottom) = shape.points
        centre = f"({(left + right) / 2:.1f},{(top + bottom) / 2:.1f})"
        path = f"{centre} ellipse ({(right - left) / 2:.1f} and {(bottom - top) / 2:.1f})"
    elif shape.kind == "curve":
        pieces = zip(points[1::3], points[2::3], points[3::3], strict=True)
        path = points[0] + "".join(f" .. controls {a} and {b} .. {end}" for a, b, end in pieces)
    else:
        path = " -- ".join([*points, "cycle"] if shape.kind == "polygon" else points)
    head = "\n" + _tikz_shape(arrowhead(shape.points[-1])) if shape.kind == "arrow" else ""
    return rf"\draw{options} {path};{head}"


def _tikz_label(label: PlacedText) -> str:
    options = _tikz_options({"note": label.note, "centred": label.centred})
    text = "".join(map(_tikz_run, label.words)).replace("$$_", "_")  # A subscript joins its letter.
    return rf"\node{options} at ({label.x:.1f},{label.y + 3:.1f}) {{{text}}};"


def _tikz_run(run: TextRun) -> str:
    if run.style == "plain":
        pieces = ((script, _tikz_text("".join(letters))) for script, letters in groupby(run.text, _script))
        return "".join(f"{{{script} {text}}}" if script else text for script, text in pieces)
    if run.style == "sign":
        return f"${{{SIGNS[run.text].tex}}}$"
    return f"$_{{{run.text}}}$" if run.style == "index" else f"${run.text}$"


def _tikz_text(text: str) -> str:
    """Escaped for LaTeX, which would also merge spaces and turn two commas into a quotation mark."""
    return re.sub(",(?=,)", ",{}", latex(text)).replace(" ", "\\ ")


def _tikz_options(wanted: dict[str, bool]) -> str:
    options = [name for name in wanted if wanted[name]]
    return f"[{', '.join(options)}]" if options else ""


# PNG and PDF, which Graphviz paints

_DPI = 200
_MAX_PIXELS = 40_000_000
_MAX_SIDE = 30_000
_LEGIBLE_DPI = 50
_XDOT_BREAK = " \\\n"  # Graphviz reads no more than 16 kB of a string without a continuation line.


def as_png(scene: Scene) -> bytes:
    """The scene as PNG. A huge picture gets a lower resolution."""
    width, height = scene.width / 72 + 1, scene.height / 72 + 1
    dpi = min(_DPI, sqrt(_MAX_PIXELS / width / height), _MAX_SIDE / max(width, height))
    if dpi < _LEGIBLE_DPI:
        raise SettingsError("the picture is too large to be legible as PNG; write SVG")
    return run_graphviz(_xdot_canvas(scene, dpi), "nop2", "png")


def as_pdf(scene: Scene) -> bytes:
    """The scene as PDF."""
    pdf = run_graphviz(_xdot_canvas(scene, 72), "nop2", "pdf")
    # The same picture gives the same file, so the date is blanked. A PDF must keep its length.
    return re.sub(rb"/CreationDate \(D:[^)]*\)", lambda date: b" " * len(date[0]), pdf)


def _xdot_canvas(scene: Scene, dpi: float) -> str:
    """An empty graph that has the scene as its background, in the drawing operations of xdot."""
    steps = [_xdot_shape(shape, scene.height) for shape in scene.shapes]
    steps += [_xdot_label(label, scene.height) for label in scene.labels]
    background = _XDOT_BREAK.join(steps).replace('"', '\\"')
    width, height = scene.width, scene.height
    sheet = f'width={width / 72:f}, height={height / 72:f}, pos="{width / 2},{height / 2}"'
    return (
        f'digraph {{ dpi={dpi:f}; margin=0; pad=0.08; notranslate=true; _background="{background}";'
        f' sheet [label="", shape=box, style=invis, fixedsize=true, {sheet}] }}'
    )


def _xdot_string(text: str) -> str:
    """Text with its length. Versions of Graphviz count backslashes differently, so spare spaces follow."""
    return f"{len(text.encode())} -{text}" + " " * (text.count("\\") + 1)


def _xdot_shape(shape: Shape, height: float) -> str:
    outline = COLOURS["paper" if shape.kind == "patch" else "ink"]
    pen = f"c {_xdot_string(outline)}C {_xdot_string(COLOURS[shape.fill or 'paper'])}"
    pen += f"S {_xdot_string('dashed' if shape.dashed else 'solid')}"
    pen += f"S {_xdot_string(f'setlinewidth({1.6 if shape.bold else 0.7})')}"
    points = [(x, height - y) for x, y in shape.points]
    (left, top), (right, bottom) = points[0], points[-1]
    if shape.kind == "ellipse":
        code = "e"
        numbers = f"{(left + right) / 2} {(top + bottom) / 2} {(right - left) / 2} {(top - bottom) / 2}"
    else:
        if shape.kind in ("rectangle", "patch"):
            points = [(left, top), (right, top), (right, bottom), (left, bottom)]
        code = {"curve": "B", "line": "L", "arrow": "L"}.get(shape.kind, "p")
        numbers = f"{len(points)} " + _XDOT_BREAK.join(f"{x:.2f} {y:.2f}" for x, y in points)
    head = _xdot_shape(arrowhead(shape.points[-1]), height) if shape.kind == "arrow" else ""
    # Each code has the other case for a filled shape.
    return f"{pen}{code.swapcase() if shape.fill else code} {numbers} {head}"


def _xdot_label(label: PlacedText, height: float) -> str:
    size = label.font_size
    # Graphviz would read a backslash before a quote as an escape; a word joiner parts them unseen.
    text = as_unicode(label.words).replace('\\"', '\\\u2060"')
    family = "sans" if all(run.style == "sign" for run in label.words) else "monospace"
    font = f"c {_xdot_string(COLOURS['muted' if label.note else 'ink'])}F {size} {_xdot_string(family)}"
    width = PAPER.measure(label.words, label.note)
    x, alignment = label.x, -1  # flush left
    if label.centred and "\\" in text:  # The spare spaces after a backslash would push it off centre.
        x -= width / 2
    elif label.centred:
        alignment = 0
    return f"{font}T {x:.2f} {height - label.y - size / 3:.2f} {alignment} {width} {_xdot_string(text)}"
