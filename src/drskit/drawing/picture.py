"""A picture of one document, ready to be written in any format."""

import os
from functools import cached_property
from pathlib import PurePath

from drskit.core.errors import DrskitError, SettingsError, option, require_choice
from drskit.corpus.documents import locating
from drskit.corpus.output import Output
from drskit.drawing.box_layout import lay_out_boxes
from drskit.drawing.diagram import Diagram
from drskit.drawing.graphviz import as_dot, lay_out_network
from drskit.drawing.network import Network
from drskit.drawing.renderers import as_pdf, as_png, as_svg, as_text, as_tikz
from drskit.drawing.scene import PAPER, Scene, terminal
from drskit.formats.document import Document

PICTURE_FORMATS = ("text", "ascii", "svg", "tikz", "dot", "png", "pdf")
PICTURE_SUFFIXES = {".txt": "text", ".svg": "svg", ".tex": "tikz", ".tikz": "tikz"}
PICTURE_SUFFIXES |= {".dot": "dot", ".gv": "dot", ".png": "png", ".pdf": "pdf"}


class Picture:
    """Boxes or a graph, as `show` makes them. It prints as text or DOT, and draws itself in Jupyter.

    Every method raises RejectedError if the picture is too large for its format. Those that need
    Graphviz raise DrskitError if it is missing or fails.

    Attributes:
        document: The document that is drawn.
        is_graph: Whether it is drawn as a graph, and not as boxes.
        notes: What the user should know about the picture, such as the repairs that were made.
        has_more: Whether the source has further documents.

    Example:
        >>> import drskit
        >>> picture = drskit.show("examples/gold.clf")
        >>> picture.is_graph, picture.has_more
        (False, True)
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
        """Draw the boxes for a terminal.

        Args:
            ascii: Whether frames, signs and subscripts are plain ASCII.
            charset: The terminal's character set. A character that it lacks is written as its code.

        Returns:
            Lines of text.

        Raises:
            SettingsError: The picture is a graph.

        Example:
            >>> import drskit
            >>> print(drskit.show(["cat.n.01"]).text(ascii=True), end="")
            +--------------+
            | x1        b0 |
            +--------------+
            | cat.n.01(x1) |
            +--------------+
        """
        if isinstance(self._figure, Network):
            raise SettingsError("only boxes are drawn as text; write a graph as dot, svg, tikz, png or pdf")
        medium = terminal(ascii, charset)
        with locating(self.document):
            return as_text(lay_out_boxes(self._figure, medium, self._width, self._title), medium)

    def dot(self) -> str:
        """Write the graph in Graphviz's language. This does not need Graphviz.

        Returns:
            The text of a DOT file.

        Raises:
            SettingsError: The picture shows boxes.

        Example:
            >>> import drskit
            >>> drskit.show(["cat.n.01"], view="graph").dot()[:7]
            'digraph'
        """
        if isinstance(self._figure, Diagram):
            raise SettingsError("only the views graph and scoped are written as DOT")
        with locating(self.document):
            return as_dot(self._figure)

    def svg(self) -> str:
        """Draw the picture for a web page. A graph needs Graphviz.

        Returns:
            The text of an SVG file.

        Example:
            >>> import drskit
            >>> drskit.show(["cat.n.01"]).svg()[:4]
            '<svg'
        """
        return as_svg(self._scene)

    def tikz(self) -> str:
        """Draw the picture for LaTeX. A graph needs Graphviz.

        Returns:
            The text of a file that compiles by itself, and that a paper can input.

        Example:
            >>> import drskit
            >>> "tikzpicture" in drskit.show(["cat.n.01"]).tikz()
            True
        """
        scene = self._scene
        with locating(self.document):
            return as_tikz(scene)

    def png(self) -> bytes:
        """Paint the picture in pixels, with Graphviz.

        Returns:
            The bytes of a PNG file.

        Raises:
            SettingsError: The picture is too large to be legible.

        Example:
            >>> import drskit
            >>> drskit.show(["cat.n.01"]).png()[1:4]
            b'PNG'
        """
        return as_png(self._scene)

    def pdf(self) -> bytes:
        """Draw the picture for print, with Graphviz.

        Returns:
            The bytes of a PDF file.

        Example:
            >>> import drskit
            >>> drskit.show(["cat.n.01"]).pdf()[:4]
            b'%PDF'
        """
        return as_pdf(self._scene)

    def render(self, to: str | None = None) -> str | bytes:
        """Draw the picture in a format that is given by name.

        Args:
            to: ``text``, ``ascii``, ``svg``, ``tikz``, ``dot``, ``png`` or ``pdf``. By default, boxes are
                text and a graph is DOT.

        Returns:
            Bytes for ``png`` and ``pdf``, and text for the others.

        Raises:
            SettingsError: The format is unknown, or cannot show this picture.

        Example:
            >>> import drskit
            >>> drskit.show(["cat.n.01"]).render("svg")[:4]
            '<svg'
        """
        if to is None:
            return str(self)
        require_choice("picture format", to, PICTURE_FORMATS)
        return self.text(ascii=True) if to == "ascii" else getattr(self, to)()

    @cached_property
    def _scene(self) -> Scene:
        with locating(self.document):
            if isinstance(self._figure, Diagram):
                return lay_out_boxes(self._figure, PAPER, self._width, self._title)
            return lay_out_network(self._figure)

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
            f"no picture has the suffix {suffix}; use {', '.join(PICTURE_SUFFIXES)}, or give {option('to')}"
        )
    return PICTURE_SUFFIXES.get(suffix)
