"""Drawing one document of an input."""

import os
from contextlib import suppress

from drskit.core.errors import DrskitError, FileError, RejectedError, SettingsError, excerpt, require_choice
from drskit.core.limits import too_large
from drskit.corpus.checking import CheckedContent, CheckedDocument, read_and_check
from drskit.corpus.documents import locating
from drskit.corpus.inputs import open_corpus
from drskit.corpus.output import Output, require_suffix, writing, writing_bytes
from drskit.corpus.positions import InPosition
from drskit.corpus.routes import as_graph, as_sbn, losses
from drskit.corpus.sources import Corpus, Source, require_one_stdin
from drskit.drawing.diagram import Diagram, flat
from drskit.drawing.nesting import nested
from drskit.drawing.network import Network, graph_network
from drskit.drawing.picture import PICTURE_FORMATS, PICTURE_SUFFIXES, Picture, format_of
from drskit.drawing.scene import paragraph
from drskit.drawing.scoped import scoped_network
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.formats.contract import Dialect
from drskit.formats.document import Content, Document
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN, CheckedSBN

__all__ = ["Picture", "show"]

WIDTH = 100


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
    """Draw one document (counted from 1) of a source, as for `read`, and write it to `output`, if given.

    `view` is ``nested`` or ``flat`` for boxes, ``graph``, or ``scoped``. It is ``nested`` unless there is an
    `encoding`, DOT is written, or the document has no boxes. `to` is ``text``, ``ascii``, ``svg``, ``tikz``,
    ``dot``, ``png`` or ``pdf``; by default the suffix of `output` tells. Boxes are set in rows of `width`
    characters. `sentence` adds the document's text. Raises RejectedError if the document is ill-formed
    or too large to draw.
    """
    if to := to or format_of(output):
        require_choice("picture format", to, PICTURE_FORMATS)
        fitting = [suffix for suffix, name in PICTURE_SUFFIXES.items() if name == to]
        require_suffix(output, to, fitting or [".txt"])
    if view := view or ("graph" if encoding or to == "dot" else None):
        require_choice("view", view, VIEWS)
    if document < 1 or width < 1:
        raise SettingsError(
            "documents are numbered from 1" if document < 1 else "the width must be at least 1"
        )
    chosen = find_encoding(encoding) if encoding else None
    corpus = open_corpus(
        source, Dialect(format or "", release, layout, repair, field=field, offers_repair=True), padded=True
    )
    require_one_stdin(source, text)
    corpus.passages = iter(InPosition(corpus, text, by_number=True))
    checked = _pick(corpus, document)
    notes = [f"repaired: {', '.join(checked.repairs)}"] if checked.repairs else []
    meaning = checked.require()
    with locating(checked.document):
        figure = figure_of(meaning, view, chosen, corpus.dialect.release, notes)
    title = checked.document.sentence if sentence else None
    if title and isinstance(figure, Network):
        figure.caption += paragraph(title, width)
    picture = Picture(figure, checked.document, width, title)
    picture.notes, picture.has_more = notes, next(corpus.passages, None) is not None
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


VIEWS = ("nested", "flat", "graph", "scoped")

MAX_CLAUSES = 10_000
"""Clauses or SBN items in a picture of boxes."""


def figure_of(
    meaning: CheckedContent,
    view: str | None,
    encoding: Encoding | None,
    release: Release | None,
    notes: list[str],
) -> Diagram | Network:
    """With no `view`: nested boxes, or the graph if there are none. Remarks for the user go to `notes`."""
    if view == "graph":
        return graph_network(_graph(meaning, encoding, release, notes))
    if isinstance(meaning, Graph) and meaning.framework not in ("drg", "sbn"):
        if view is None:
            return graph_network(meaning)
        raise SettingsError(
            f"a graph of the framework {excerpt(meaning.framework)} has no boxes; use --view graph"
        )
    try:
        boxed = _boxed(meaning, encoding, release)
    except RejectedError as error:
        if view is not None:
            raise
        notes.append(f"drawn as a graph, since it has no boxes: {error.findings[0].message}")
        return graph_network(as_graph(meaning, None))
    if len(boxed.clauses if isinstance(boxed, CheckedDRS) else boxed.sbn.items) > MAX_CLAUSES:
        raise too_large("clauses or SBN items in one picture", MAX_CLAUSES)
    model = boxed.boxes()
    if view == "scoped":
        return scoped_network(model)
    return flat(model) if view == "flat" else nested(model)


def _boxed(
    meaning: CheckedContent, encoding: Encoding | None, release: Release | None
) -> CheckedDRS | CheckedSBN:
    """A graph is read in the encoding if it can be, and else in any."""
    if not isinstance(meaning, Graph):
        return meaning
    if meaning.framework == "sbn":
        return as_sbn(meaning, None)
    from drskit.encodings.decoder import decode_graph

    with suppress(RejectedError):
        return decode_graph(meaning, encoding or MRP2020, release).drs
    return decode_graph(meaning, None, release).drs


def _graph(
    meaning: CheckedContent, encoding: Encoding | None, release: Release | None, notes: list[str]
) -> Graph:
    if isinstance(meaning, Graph) and encoding is not None:
        try:
            meaning = _boxed(meaning, encoding, release)
        except RejectedError as error:
            notes.append(f"drawn as it is, not in {encoding}: {error.findings[0].message}")
    if isinstance(meaning, CheckedSBN) and (lost := losses(SBN, Graph, encoding)):
        notes.append(lost)
    return as_graph(meaning, encoding)


_MAX_LINES = 200


def mime_bundle(value: Content | Document) -> dict[str, str]:
    """Boxes, or the graph of a graph. What cannot be drawn is shown as text, with the reason."""
    content = value.content if isinstance(value, Document) else value
    try:
        return show(
            value, view="graph" if isinstance(content, Graph) else None, sentence=True
        )._repr_mimebundle_()
    except DrskitError as error:
        lines = [*str(error).split("\n")[:_MAX_LINES], "", *str(content or "").split("\n")[:_MAX_LINES]]
        return {"text/plain": "\n".join(excerpt(line, 2000) for line in lines)}
