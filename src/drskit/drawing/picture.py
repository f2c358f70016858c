"""A picture of one document, ready to be written in any format."""

import os
from functools import cached_property
from pathlib import PurePath

from drskit.core.errors import DrskitError, SettingsError, require_choice
from drskit.corpus.documents import locating
from drskit.corpus.output import Output
from drskit.drawing.box_layout import lay_out
from drskit.drawing.diagram import Diagram
from drskit.drawing.graphviz import as_dot
from drskit.drawing.network import Network
from drskit.drawing.renderers.svg import as_svg
from drskit.drawing.renderers.text import as_text
from drskit.drawing.renderers.tikz import as_tikz
from drskit.drawing.scene import PAPER, Scene, terminal
from drskit.formats.document import Document

PICTURE_FORMATS = ("text", "ascii", "svg", "tikz", "dot", "png", "pdf")
PICTURE_SUFFIXES = {".txt": "text", ".svg": "svg", ".tex": "tikz", ".tikz": "tikz"}
PICTURE_SUFFIXES |= {".dot": "dot", ".gv": "dot", ".png": "png", ".pdf": "pdf"}


class Picture:
    """Boxes or a graph, as `show` makes them. It prints as text or DOT, and draws itself in Jupyter.

    `notes` says what the user should know, and `has_more` whether the input has further documents.
    """

    def __init__(self, figure: Diagram | Network, document: Document, width: int, title: str | None) -> None:
        self._figure = figure
        self._width = width
        self._title = title
        self.document = document
        self.is_graph = isinstance(figure, Network)
        self.notes: list[str] = []
        self.has_more = False

    def text(self, ascii: bool = False, charset: str = "utf-8") -> str:
        """Boxes for a terminal. With `ascii`, the frames, signs and subscripts are plain ASCII.

        A character of a label that the `charset` lacks is written as its code.
        """
        if isinstance(self._figure, Network):
            raise SettingsError("only boxes are drawn as text; write a graph as dot, svg, tikz, png or pdf")
        medium = terminal(ascii, charset)
        with locating(self.document):
            return as_text(lay_out(self._figure, medium, self._width, self._title), medium)

    def dot(self) -> str:
        """A graph in Graphviz's language."""
        if isinstance(self._figure, Diagram):
            raise SettingsError("only the views graph and scoped are written as DOT")
        with locating(self.document):
            return as_dot(self._figure)

    def svg(self) -> str:
        return as_svg(self._scene)

    def tikz(self) -> str:
        """A LaTeX file that compiles by itself, and that a paper can input."""
        scene = self._scene
        with locating(self.document):
            return as_tikz(scene)

    def png(self) -> bytes:
        from drskit.drawing.renderers.xdot import as_png

        return as_png(self._scene)

    def pdf(self) -> bytes:
        from drskit.drawing.renderers.xdot import as_pdf

        return as_pdf(self._scene)

    def render(self, to: str | None = None) -> str | bytes:
        """The picture in the format of this name; by default, boxes as text and a graph as DOT."""
        if to is None:
            return str(self)
        require_choice("picture format", to, PICTURE_FORMATS)
        return self.text(ascii=True) if to == "ascii" else getattr(self, to)()

    @cached_property
    def _scene(self) -> Scene:
        with locating(self.document):
            if isinstance(self._figure, Diagram):
                return lay_out(self._figure, PAPER, self._width, self._title)
            from drskit.drawing.graphviz import place

            return place(self._figure)

    def __str__(self) -> str:
        return self.text() if isinstance(self._figure, Diagram) else self.dot()

    def __repr__(self) -> str:
        return f"<Picture of document {self.document.number}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        bundle = {}
        try:
            bundle["text/plain"] = str(self)
            bundle["image/svg+xml"] = self.svg()
        except DrskitError as error:
            bundle["text/plain"] = f"{error}\n\n{bundle.get('text/plain', '')}"
        return bundle


def format_of(output: Output | None) -> str | None:
    """The format that the suffix of a path asks for, if it has one."""
    if not isinstance(output, str | os.PathLike):
        return None
    suffix = PurePath(os.fspath(output).removesuffix(".gz")).suffix.lower()
    if suffix and suffix not in PICTURE_SUFFIXES:
        raise SettingsError(
            f"no picture has the suffix {suffix}; use {', '.join(PICTURE_SUFFIXES)}, or give --to"
        )
    return PICTURE_SUFFIXES.get(suffix)
