"""A scene as TikZ, in one file that both compiles by itself and can be ``\\input`` in a paper."""

import re
from itertools import groupby

from drskit.core.limits import too_large
from drskit.core.markup import cells, latex
from drskit.drawing.notation import SIGNS, Span
from drskit.drawing.scene import PAPER, SMALL, PlacedText, Scene, Shape, arrowhead

MAX_EXTENT = 15_000
"""In points: TeX's lengths end a little later."""

_UNIT = 0.525 / PAPER.cell  # A character of the typewriter font is 0.525 em wide.
_FILLS = {"ink": "black", "grey": "black!18", "paper": "white"}

# LaTeX's own fonts have only Latin script. For any other: a macro, its scale, and fonts to try.
_SCRIPTS = {
    r"\drskitcjk": (1, ["Noto Sans CJK SC", "WenQuanYi Micro Hei", "PingFang SC", "Microsoft YaHei"]),
    r"\drskitother": (0.87, ["DejaVu Sans Mono", "Menlo", "Courier New"]),
}
_LATIN = re.compile("(?![ĦħĲĳĸĿŀŉŦŧſ])[ -ſ‘’“”„–—…€]")

_IF_IN_DOCUMENT = r"\expandafter\ifx\csname @nodocument\endcsname\relax"
_FONT = r"\usefont{\ifdefined\Uchar TU\else T1\fi}{lmtt}{m}{n}"


def as_tikz(scene: Scene) -> str:
    if max(scene.width, scene.height) > MAX_EXTENT:
        raise too_large("points in the width or height of a TikZ picture", MAX_EXTENT)
    typed = (span.text for label in scene.labels for span in label.words if span.style == "plain")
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
        rf"\begin{{tikzpicture}}[x={_UNIT:g}em, y=-{_UNIT:g}em, font={_FONT},",
        r"  every node/.style={inner sep=0pt, anchor=base west},",
        rf"  note/.style={{scale={SMALL}, text=black!75}}, centred/.style={{anchor=base}}]",
        *map(_shape, scene.shapes),
        *map(_label, scene.labels),
        r"\end{tikzpicture}%",
        "\\drskitend\n",
    ]
    return "\n".join(lines)


def _script(character: str) -> str:
    if _LATIN.match(character):
        return ""
    return r"\drskitcjk" if cells(character) == 2 else r"\drskitother"


def _font_for(macro: str) -> str:
    scale, fonts = _SCRIPTS[macro]
    choice = ""
    for font in reversed(fonts):
        choice = rf"\IfFontExistsTF{{{font}}}{{\newfontfamily{macro}{{{font}}}[Scale={scale}]}}{{{choice}}}"
    return choice


def _shape(shape: Shape) -> str:
    options = [f"fill={_FILLS[shape.fill]}"] if shape.fill else []
    options += ["dashed"] * shape.dashed + ["very thick"] * shape.bold
    points = [f"({x:.1f},{y:.1f})" for x, y in shape.points]
    if shape.kind in ("rectangle", "patch"):
        options += ["draw=none"] * (shape.kind == "patch")
        path = " rectangle ".join(points)
    elif shape.kind == "ellipse":
        (left, top), (right, bottom) = shape.points
        centre = f"({(left + right) / 2:.1f},{(top + bottom) / 2:.1f})"
        path = f"{centre} ellipse ({(right - left) / 2:.1f} and {(bottom - top) / 2:.1f})"
    elif shape.kind == "curve":
        pieces = zip(points[1::3], points[2::3], points[3::3], strict=True)
        path = points[0] + "".join(f" .. controls {a} and {b} .. {end}" for a, b, end in pieces)
    else:
        path = " -- ".join(points + ["cycle"] * (shape.kind == "polygon"))
    head = "\n" + _shape(arrowhead(shape.points[-1])) if shape.kind == "arrow" else ""
    return rf"\draw{_bracketed(options)} {path};{head}"


def _label(label: PlacedText) -> str:
    options = _bracketed(["note"] * label.note + ["centred"] * label.centred)
    text = "".join(map(_span, label.words)).replace("$$_", "_")
    return rf"\node{options} at ({label.x:.1f},{label.y + 3:.1f}) {{{text}}};"


def _span(span: Span) -> str:
    if span.style == "plain":
        runs = ((script, _typed("".join(run))) for script, run in groupby(span.text, _script))
        return "".join(f"{{{script} {text}}}" if script else text for script, text in runs)
    if span.style == "sign":
        return f"${{{SIGNS[span.text].tex}}}$"
    return f"$_{{{span.text}}}$" if span.style == "index" else f"${span.text}$"


def _typed(text: str) -> str:
    """Every space counts, and two commas are no quotation mark."""
    return re.sub(",(?=,)", ",{}", latex(text)).replace(" ", "\\ ")


def _bracketed(options: list[str]) -> str:
    return f"[{', '.join(options)}]" if options else ""
