"""Shapes and labels at their places: what every view makes and every renderer takes."""

from typing import Literal

from msgspec import Struct

from drskit.core.errors import excerpt
from drskit.core.limits import too_large
from drskit.core.markup import cells
from drskit.drawing.notation import Words, as_ascii, as_unicode, plain

MAX_LABEL = 500
"""Characters in one label."""

_MAX_PARAGRAPH = 5_000

FONT_SIZE = 10
SMALL = 0.85
"""The size of a note, relative to other text."""

COLOURS = {"ink": "#1a1a1a", "muted": "#4d4d4d", "grey": "#d0d0d0", "paper": "#ffffff"}

Point = tuple[float, float]


class Shape(Struct, frozen=True):
    """A rectangle or an ellipse has two opposite corners, and a curve the points of cubic Bézier pieces.

    A patch is a rectangle with no outline, which blanks what lies under a label.
    """

    kind: Literal["rectangle", "patch", "ellipse", "polygon", "line", "curve", "arrow"]
    points: tuple[Point, ...]
    fill: str | None = None
    dashed: bool = False
    bold: bool = False


class PlacedText(Struct, frozen=True):
    """One line of text around the height `y`. It starts at `x`, or is `centred` there."""

    words: Words
    x: float
    y: float
    note: bool = False
    centred: bool = False


class Scene(Struct, frozen=True):
    """The origin is at the top left."""

    width: float
    height: float
    shapes: list[Shape]
    labels: list[PlacedText]


class Medium(Struct, frozen=True):
    """The sizes of a character, of a line of text, and of the strip in whose middle a frame runs.

    All text is set in a fixed-width font, so that its size is known without measuring it.
    """

    cell: int
    line: int
    strip: int
    ascii: bool = False
    charset: str = "utf-8"

    def spell(self, words: Words) -> str:
        text = as_ascii(words) if self.ascii else as_unicode(words)
        if len(text) > MAX_LABEL:
            raise too_large(f"characters in the label {excerpt(text, 20)}", MAX_LABEL)
        return text.encode(self.charset, "backslashreplace").decode(self.charset)

    def measure(self, words: Words, note: bool = False) -> int:
        text = self.spell(words)
        if self.cell == 1:
            return cells(text)
        signs = sum(span.style == "sign" for span in words)  # wider than letters in TeX
        return round((cells(text) + signs * 0.7) * self.cell * (SMALL if note else 1))


PAPER = Medium(6, 13, 5)


def terminal(ascii: bool, charset: str) -> Medium:
    return Medium(1, 1, 1, ascii, charset)


def paragraph(text: str, width: int) -> list[Words]:
    """Running text as lines of about `width` columns."""
    from textwrap import wrap

    text = excerpt(text, _MAX_PARAGRAPH)
    return [
        plain(line) for line in wrap(text, max(1, min(width, MAX_LABEL) * len(text) // (cells(text) or 1)))
    ]


def arrowhead(tip: Point) -> Shape:
    """For an arrow, which always points to the right."""
    x, y = tip
    return Shape("polygon", ((x - 1, y), (x - 7, y - 2.2), (x - 7, y + 2.2)), "ink")
