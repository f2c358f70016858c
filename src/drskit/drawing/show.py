"""Drawing one document: read it, choose a view of it, and write the picture."""

import os

from drskit.boxes.model import BoxModel
from drskit.core.errors import (
    DrskitError,
    FileError,
    RejectedError,
    SettingsError,
    excerpt,
    option,
    require_choice,
)
from drskit.core.limits import too_large
from drskit.corpus.checking import CheckedContent, CheckedDocument, read_and_check
from drskit.corpus.documents import locating
from drskit.corpus.inputs import common_encoding, open_corpus
from drskit.corpus.output import Output, require_suffix, writing, writing_bytes
from drskit.corpus.positions import InPosition
from drskit.corpus.read_back import read_back
from drskit.corpus.routes import as_graph, losses, with_boxes
from drskit.corpus.sources import Corpus, Source, require_one_stdin
from drskit.drawing.diagram import Diagram, flat
from drskit.drawing.nesting import nested
from drskit.drawing.network import Network, graph_network
from drskit.drawing.picture import PICTURE_FORMATS, PICTURE_SUFFIXES, Picture, format_of
from drskit.drawing.scene import paragraph
from drskit.drawing.scoped import scoped_network
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import ReadOptions
from drskit.formats.document import Content, Document
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN, CheckedSBN

__all__ = ["Picture", "show"]

WIDTH = 100
"""Characters in a row of boxes, by default."""

VIEWS = ("nested", "flat", "graph", "scoped")

MAX_CLAUSES = 10_000
"""Clauses or SBN items in a picture of boxes."""


def show(
    source: Source,
    output: Output | None = None,
    *,
    document: int = 1,
    view: str | None = None,
    encoding: str | Encoding | None = None,
    to: str | None = None,
    format: str | None = None,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    text: Source | None = None,
    repair: bool = False,
    width: int = WIDTH,
    sentence: bool = False,
) -> Picture:
    """Draw one document as boxes or as a graph.

    Args:
        source: The documents, as for `read`.
        output: A path or an open text file to write the picture to.
        document: The number of the document, from 1.
        view: ``nested`` or ``flat`` for boxes, ``graph``, or ``scoped`` for Power's scoped graph. By
            default it is ``nested``, but ``graph`` with an `encoding`, for DOT, or if there are no boxes.
        encoding: The encoding to draw the graph in.
        to: The format of `output`: ``text``, ``ascii``, ``svg``, ``tikz``, ``dot``, ``png`` or ``pdf``.
            By default the suffix of `output` decides.
        format: The format of the source, as for `read`.
        release: The release of the PMB, as for `read`.
        layout: The layout of the source, as for `read`.
        field: The column of a table that holds the documents, as for `read`.
        text: The sentences of the documents, if the source lacks them.
        repair: Whether to repair a parser's ill-formed output first.
        width: The characters in a row of boxes.
        sentence: Whether to put the document's text in the picture.

    Returns:
        The picture, which can be written in further formats.

    Raises:
        RejectedError: The document is ill-formed, or too large to draw.
        SettingsError: An option has an unknown value, or there is no such document.
        FileError: The source cannot be read, or the output cannot be written.

    Example:
        >>> import drskit
        >>> print(drskit.show(['city.n.01 Name "Oslo"']), end="")
        ┌────────────────┐
        │ x₁          b₀ │
        ├────────────────┤
        │ city.n.01(x₁)  │
        │ Name(x₁, Oslo) │
        └────────────────┘
    """
    to = to or format_of(output)
    if to:
        require_choice("picture format", to, PICTURE_FORMATS)
        suffixes = [suffix for suffix, name in PICTURE_SUFFIXES.items() if name == to]
        require_suffix(output, to, suffixes or [".txt"])
    if view:
        require_choice("view", view, VIEWS)
    else:
        view = "graph" if encoding or to == "dot" else None
    if document < 1:
        raise SettingsError("documents are numbered from 1")
    if width < 1:
        raise SettingsError("the width must be at least 1")
    chosen = find_encoding(encoding) if encoding else None
    asked = ReadOptions(
        format=format, release=release, layout=layout, repair=repair, field=field, offers_repair=True
    )
    corpus = open_corpus(source, asked, padded=True)
    require_one_stdin(source, text)
    corpus.passages = iter(InPosition(corpus, text, by_number=True))
    checked = _pick(corpus, document)
    if repair and view != "graph" and corpus.dialect.framework == "drg":
        with locating(checked.document):
            checked = read_back(checked, common_encoding([corpus], chosen), corpus.dialect.release)
    notes = [f"repaired: {', '.join(checked.repairs)}"] if checked.repairs else []
    content = checked.require()
    with locating(checked.document):
        figure = _figure(content, view, chosen, corpus.dialect.release, notes)
    title = checked.document.sentence if sentence else None
    if title and isinstance(figure, Network):
        figure.caption += paragraph(title, width)
    picture = Picture(figure, checked.document, width, title)
    picture.notes = notes
    picture.has_more = next(corpus.passages, None) is not None
    if output is not None:
        _write(picture.render(to), output, [source, text])
    return picture


def _pick(corpus: Corpus, document: int) -> CheckedDocument:
    count = 0
    for count, passage in enumerate(corpus.passages, 1):
        if count == document:
            return read_and_check(passage, corpus.dialect)
    if not count:
        raise FileError(f"{corpus.name} holds no documents")
    raise SettingsError(f"there is no document {document}: the last of {corpus.name} is {count}")


def _write(rendered: str | bytes, output: Output, inputs: list[Source | None]) -> None:
    if isinstance(rendered, str):
        with writing(output, inputs) as write:
            write(rendered)
    elif isinstance(output, str | os.PathLike):
        with writing_bytes(output, inputs) as file:
            file.write(rendered)
    else:
        raise SettingsError("PNG and PDF are written to a path; Picture.png() and .pdf() give their bytes")


# Views


def _figure(
    content: CheckedContent,
    view: str | None,
    encoding: Encoding | None,
    release: Release | None,
    notes: list[str],
) -> Diagram | Network:
    """What a view shows. The default is nested boxes, or the graph if there are no boxes.

    Remarks for the user are added to `notes`.
    """
    if view == "graph":
        return graph_network(_graph(content, encoding, release, notes))
    if isinstance(content, Graph) and content.framework not in ("drg", "sbn"):
        if view is None:
            return graph_network(content)
        framework = excerpt(content.framework)
        raise SettingsError(
            f"a graph of the framework {framework} has no boxes; use {option('view', 'graph')}"
        )
    try:
        boxed = with_boxes(content, encoding, release)
    except RejectedError as error:
        if view is not None:
            raise
        notes.append(f"drawn as a graph, since it has no boxes: {error.findings[0].message}")
        return graph_network(as_graph(content, None))
    if len(boxed.clauses if isinstance(boxed, CheckedDRS) else boxed.sbn.items) > MAX_CLAUSES:
        raise too_large("clauses or SBN items in one picture", MAX_CLAUSES)
    model = boxed.boxes()
    if view == "scoped":
        return scoped_network(model)
    return flat(model) if view == "flat" else nested(model)


def _graph(
    content: CheckedContent, encoding: Encoding | None, release: Release | None, notes: list[str]
) -> Graph:
    """The content as a graph, in the encoding if one is given."""
    if isinstance(content, Graph) and encoding is not None:
        try:
            content = with_boxes(content, encoding, release)
        except RejectedError as error:
            notes.append(f"drawn as it is, not in {encoding}: {error.findings[0].message}")
    lost = losses(SBN, Graph, encoding) if isinstance(content, CheckedSBN) else None
    if lost:
        notes.append(lost)
    return as_graph(content, encoding)


# Jupyter

_MAX_LINES = 200


def mime_bundle(value: Content | Document | BoxModel) -> dict[str, str]:
    """What Jupyter shows for a value. What cannot be drawn is shown as text, with the reason."""
    if isinstance(value, BoxModel):
        if len(value.parts) > MAX_CLAUSES:
            return {"text/plain": repr(value)}
        return Picture(nested(value), Document(None), WIDTH, None)._repr_mimebundle_()
    content = value.content if isinstance(value, Document) else value
    view = "graph" if isinstance(content, Graph) else None
    try:
        return show(value, view=view, sentence=True)._repr_mimebundle_()
    except DrskitError as error:
        lines = [*str(error).split("\n")[:_MAX_LINES], "", *str(content or "").split("\n")[:_MAX_LINES]]
        return {"text/plain": "\n".join(excerpt(line, 2000) for line in lines)}
