"""A scene as SVG, on its own white sheet, so that it reads the same on a dark page."""

from drskit.core.markup import html
from drskit.drawing.notation import Span, as_unicode
from drskit.drawing.scene import COLOURS, FONT_SIZE, SMALL, PlacedText, Scene, Shape, arrowhead

_MARGIN = 6
_ZOOM = 1.3
_FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"
_STYLES = {
    "variable": 'font-style="italic"',
    "sign": "font-family=\"'DejaVu Sans', 'Cambria Math', 'STIX Two Math', sans-serif\"",
}


def as_svg(scene: Scene) -> str:
    width, height = round(scene.width) + 2 * _MARGIN, round(scene.height) + 2 * _MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _ZOOM:.0f}" height="{height * _ZOOM:.0f}"'
        f' viewBox="{-_MARGIN} {-_MARGIN} {width} {height}">',
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" rx="4" fill="#fff"/>',
        f'<g fill="none" stroke="{COLOURS["ink"]}" stroke-width="0.7">',
        *map(_shape, scene.shapes),
        "</g>",
        f'<g fill="{COLOURS["ink"]}" font-family="{_FONTS}" font-size="{FONT_SIZE}">',
        *map(_label, scene.labels),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)


def _shape(shape: Shape) -> str:
    style = f' fill="{COLOURS[shape.fill]}"' if shape.fill else ""
    style += ' stroke-dasharray="3 2"' * shape.dashed + ' stroke-width="1.6"' * shape.bold
    (left, top), (right, bottom) = shape.points[0], shape.points[-1]
    width, height = right - left, bottom - top
    if shape.kind in ("rectangle", "patch"):
        style += ' stroke="none"' * (shape.kind == "patch")
        return f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}"{style}/>'
    if shape.kind == "ellipse":
        centre = f'cx="{left + width / 2:g}" cy="{top + height / 2:g}"'
        return f'<ellipse {centre} rx="{width / 2:g}" ry="{height / 2:g}"{style}/>'
    start, *rest = (f"{x:g},{y:g}" for x, y in shape.points)
    path = f"M{start}{'C' if shape.kind == 'curve' else 'L'}{' '.join(rest)}{'Z' * (shape.kind == 'polygon')}"
    return f'<path d="{path}"{style}/>' + (
        _shape(arrowhead(shape.points[-1])) if shape.kind == "arrow" else ""
    )


def _label(label: PlacedText) -> str:
    size = FONT_SIZE * (SMALL if label.note else 1)
    style = f' font-size="{size:g}" fill="{COLOURS["muted"]}"' * label.note
    style += ' text-anchor="middle"' * label.centred
    text = "".join(map(_span, label.words))
    return f'<text x="{label.x:g}" y="{label.y + size / 3:.1f}" xml:space="preserve"{style}>{text}</text>'


def _span(span: Span) -> str:
    text = html(as_unicode((span,)))
    return f"<tspan {_STYLES[span.style]}>{text}</tspan>" if span.style in _STYLES else text
