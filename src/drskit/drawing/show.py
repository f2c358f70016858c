"""Drawing one document of an input."""

import os

from drskit.core.errors import FileError, SettingsError, require_choice
from drskit.corpus.checking import CheckedDocument, read_and_check
from drskit.corpus.documents import locating
from drskit.corpus.inputs import open_corpus
from drskit.corpus.output import Output, require_suffix, writing, writing_bytes
from drskit.corpus.positions import in_position
from drskit.corpus.sources import Corpus, Source, require_one_stdin
from drskit.drawing.network import Network
from drskit.drawing.picture import FORMATS, SUFFIXES, Picture, format_of
from drskit.drawing.scene import paragraph
from drskit.drawing.views import VIEWS, figure_of
from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.codec import Dialect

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
        require_choice("picture format", to, FORMATS)
        fitting = [suffix for suffix, name in SUFFIXES.items() if name == to]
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
    corpus.entries = in_position(corpus, text, [], by_number=True)
    checked = _pick(corpus, document)
    notes = [f"repaired: {', '.join(checked.repairs)}"] if checked.repairs else []
    meaning = checked.require()
    with locating(checked.document):
        figure = figure_of(meaning, view, chosen, corpus.dialect.release, notes)
    title = checked.document.sentence if sentence else None
    if title and isinstance(figure, Network):
        figure.caption += paragraph(title, width)
    picture = Picture(figure, checked.document, width, title)
    picture.notes, picture.has_more = notes, next(corpus.entries, None) is not None
    if output is not None:
        _write(picture.render(to), output, [source, text])
    return picture


def _pick(corpus: Corpus, document: int) -> CheckedDocument:
    count = 0
    for count, entry in enumerate(corpus.entries, 1):
        if count == document:
            return read_and_check(entry, corpus.dialect)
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
