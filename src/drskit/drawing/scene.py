"""Shapes and labels at their places: what every layout makes and every renderer takes."""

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
    """An outline, which may be filled with one of the `COLOURS`.

    The `points` of a rectangle or an ellipse are two opposite corners, and those of a curve are the
    control points of cubic Bézier pieces. A patch is a rectangle with no outline, which hides what lies
    under a label.
    """

    kind: Literal["rectangle", "patch", "ellipse", "polygon", "line", "curve", "arrow"]
    points: tuple[Point, ...]
    fill: str | None = None
    dashed: bool = False
    bold: bool = False


class PlacedText(Struct, frozen=True):
    """One line of text, whose middle is at the height `y`. It starts at `x`, or is `centred` there.

    A `note`, such as the name of a box, is smaller and paler than other text.
    """

    words: Words
    x: float
    y: float
    note: bool = False
    centred: bool = False

    @property
    def font_size(self) -> float:
        return FONT_SIZE * (SMALL if self.note else 1)


class Scene(Struct, frozen=True):
    """A picture in which everything has its place. The origin is at the top left."""

    width: float
    height: float
    shapes: list[Shape]
    labels: list[PlacedText]


class Medium(Struct, frozen=True):
    """What a picture is drawn on: paper, measured in points, or a terminal, measured in characters.

    All text is set in a fixed-width font, so that its size is known without measuring it.

    Attributes:
        cell: The width of a character.
        line: The height of a line of text.
        strip: The width of the strip in whose middle the frame of a box runs.
        ascii: Whether frames, signs and subscripts are plain ASCII.
        charset: The character set that the text must fit.
    """

    cell: int
    line: int
    strip: int
    ascii: bool = False
    charset: str = "utf-8"

    def spell(self, words: Words) -> str:
        """The words as this medium shows them."""
        text = as_ascii(words) if self.ascii else as_unicode(words)
        if len(text) > MAX_LABEL:
            raise too_large(f"characters in the label {excerpt(text, 20)}", MAX_LABEL)
        return text.encode(self.charset, "backslashreplace").decode(self.charset)

    def measure(self, words: Words, note: bool = False) -> int:
        """The width of the words."""
        text = self.spell(words)
        if self.cell == 1:  # A terminal has one size of text.
            return cells(text)
        signs = sum(run.style == "sign" for run in words)  # wider than letters in TeX
        return round((cells(text) + signs * 0.7) * self.cell * (SMALL if note else 1))


PAPER = Medium(cell=6, line=13, strip=5)


def terminal(ascii: bool, charset: str) -> Medium:
    return Medium(cell=1, line=1, strip=1, ascii=ascii, charset=charset)


def paragraph(text: str, width: int) -> list[Words]:
    """Running text as lines of about `width` columns."""
    from textwrap import wrap

    text = excerpt(text, _MAX_PARAGRAPH)
    # Fewer characters fit in a line if some are two columns wide.
    characters = min(width, MAX_LABEL) * len(text) // (cells(text) or 1)
    return [plain(line) for line in wrap(text, max(1, characters))]


def arrowhead(tip: Point) -> Shape:
    """The head of an arrow. Arrows always point to the right."""
    x, y = tip
    return Shape("polygon", ((x - 1, y), (x - 7, y - 2.2), (x - 7, y + 2.2)), "ink")
