"""Writing a corpus in another format or encoding."""

import io
from contextlib import closing
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from drskit.conversion.documents import READING_COST, graph_of, located
from drskit.conversion.routes import as_drs, meaning_of
from drskit.document import Document, Origin, Passage
from drskit.drs.clauses import DRS
from drskit.drs.signature import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.errors import FileError, Finding, RejectedError, SettingsError, rejection, require_choice
from drskit.execution import map_in_order
from drskit.formats.alignments import aligned_text, alignment_comment
from drskit.formats.codec import Dialect
from drskit.formats.corpus import Entry, Source, add_sentences, load, open_corpus, read_sentences
from drskit.formats.files import Output, writing
from drskit.formats.graph_index import MISSING, in_number_order
from drskit.formats.registry import FORMATS, codec, format_of_name
from drskit.formats.workload import Meter, Progress, fact_count
from drskit.graph import Graph

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Conversion(Struct, frozen=True):
    """What `convert` did. `rejections` has the decisive finding of each document that was not written."""

    written: int
    rejections: list[Finding]
    notes: list[str]
    text: str | None = None


def convert(
    source: Source,
    output: Output | None = None,
    *,
    to: str | None = None,
    encoding: str | Encoding | None = None,
    format: str | None = None,
    release: Release | None = None,
    text: Source | None = None,
    anchors: bool = False,
    ids: Literal["number", "pmb"] = "number",
    lenient: bool = False,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Conversion:
    """Write the documents of a source (as for `read`) in the format `to`.

    `output` is a path, ``-`` or an open file; without one, the result's `text` holds what was
    written. `to` defaults to the suffix of `output`, and else to ``mrp``. `encoding` (``mrp2020``
    unless given) is that of the graphs, whether they are written or read. `anchors` carries token
    alignments over to graphs, and `ids` says what a graph's id is. `lenient` reads graphs back
    whatever their encoding, tops and redundant edges. A document that is ill-formed, or that the
    encoding cannot express, is reported and leaves a placeholder where positions count.
    """
    to = to or format_of_name(str(getattr(output, "name", output))) or "mrp"
    require_choice("format", to, tuple(FORMATS))
    require_choice("ids", ids, ("number", "pmb"))
    corpus = open_corpus(source, format, release=release)
    notes: list[str] = []
    sentences = None if text is None else read_sentences(text)
    if corpus.dialect.format == "mrp" and to != "mrp":
        lines = list(sentences or ())
        known = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        corpus.entries = in_number_order(corpus.entries, notes, known)
        sentences = sentences and iter(lines)
    if sentences is not None:
        add_sentences(corpus, sentences)
    if anchors and (to != "mrp" or corpus.dialect.format not in ("clf", "mrp")):
        raise SettingsError("anchors go from the alignments of clausal form to MRP graphs only")
    meter = Meter(corpus, progress)
    converter = _Converter(corpus.dialect, to, find_encoding(encoding), anchors, ids, lenient)
    results = map_in_order(
        converter.convert,
        corpus.entries,
        lambda entry: 2 * READING_COST * fact_count(entry, corpus.dialect),
        jobs,
        executor,
    )
    written = 0
    rejections: list[Finding] = []
    buffer = io.StringIO()
    with closing(results), writing(buffer if output is None else output, [source, text]) as write:
        for converted, finding in results:
            write(converted)
            meter.advance()
            if finding is None:
                written += 1
            elif finding.code != MISSING.code:
                rejections.append(finding)
        if not written and not rejections:
            raise FileError(f"{corpus.name} holds no documents")
    return Conversion(written, rejections, notes, buffer.getvalue() if output is None else None)


class _Converter(Struct, frozen=True):
    """What a worker needs to convert a document."""

    dialect: Dialect
    to: str
    encoding: Encoding
    anchors: bool
    ids: str
    lenient: bool

    def convert(self, entry: Entry) -> tuple[str, Finding | None]:
        document = load(entry, self.dialect)
        try:
            converted = structs.replace(
                self._translate(document), id=self._id(document), sentence=self._sentence(entry, document)
            )
            return codec(self.to).write(converted), None
        except RejectedError as error:
            finding = located(error, document)[0]
            return codec(self.to).placeholder(finding.message), finding

    def _translate(self, document: Document) -> Document:
        if FORMATS[self.to].carries is Graph:
            return structs.replace(document, content=graph_of(document, self.encoding, self.anchors))
        meaning = meaning_of(document)
        if isinstance(meaning, Graph):
            return self._decode(document, meaning)
        return structs.replace(document, content=DRS(as_drs(meaning, self.encoding).clauses))

    def _decode(self, document: Document, graph: Graph) -> Document:
        from drskit.encodings.decoder import decode_graph

        decoded = decode_graph(graph, None if self.lenient else self.encoding)
        comments = tuple(alignment_comment(spans, document.sentence) for spans in decoded.spans)
        origin = Origin(Passage(""), "clf", comments=comments)
        return structs.replace(document, content=DRS(decoded.drs.clauses), origin=origin)

    def _id(self, document: Document) -> str | None:
        if self.ids == "pmb" and document.pmb_id is None:
            raise rejection("no-pmb-id", "the document has no PMB id, such as p00/d0004, to name its graph")
        return document.pmb_id if self.ids == "pmb" else document.id

    def _sentence(self, entry: Entry, document: Document) -> str | None:
        # Offsets count in the raw text, and a header has only the tokenised sentence.
        if self.anchors and entry.sentence is None and isinstance(document.content, DRS):
            return aligned_text(document) or document.sentence
        return document.sentence
