"""Writing a corpus in another format or encoding."""

import io
from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, structs

from drskit.core.errors import FileError, Finding, RejectedError, SettingsError, rejection, require_choice
from drskit.core.execution import map_in_order
from drskit.corpus.checking import CheckedContent, read_and_check
from drskit.corpus.documents import READING_COST
from drskit.corpus.inputs import common_encoding, open_corpus
from drskit.corpus.output import Output, require_suffix, would_replace, writing
from drskit.corpus.passages import MISSING, STRAY, Entry
from drskit.corpus.positions import in_position
from drskit.corpus.registry import FORMATS, format_of_name, layout_to_write, validate
from drskit.corpus.routes import as_drs, as_graph, as_sbn, losses, reencoded
from drskit.corpus.sources import Progress, ProgressMeter, Source, fact_count, require_one_stdin
from drskit.drs.alignments import aligned_text, alignment_comment, alignments, anchors_of
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.formats.contract import Dialect
from drskit.formats.document import Content, Document, Origin, Passage, locate
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN, CheckedSBN

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Conversion(Struct, frozen=True):
    """What `convert` did. `rejections` has the decisive finding of each document that was not written."""

    written: int
    rejections: list[Finding]
    repairs: dict[str, int]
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
    layout: str | None = None,
    field: str | None = None,
    to_layout: str | None = None,
    pmb4: bool = False,
    text: Source | None = None,
    anchors: bool = False,
    ids: Literal["number", "pmb"] = "number",
    lenient: bool = False,
    repair: bool = False,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Conversion:
    """Write the documents of a source (as for `read`) in the format `to`.

    `output` is a path, ``-`` or an open file; without one, the result's `text` holds what was
    written. `to` defaults to the suffix of `output`, and else to ``mrp``. A document that is
    ill-formed, or that the target cannot express, is reported and leaves a placeholder where
    positions count.

    `encoding` is that of the graphs of DRSs: by default ``mrp2020`` for writing, and the one they show
    for reading. SBN becomes its own graph in Penman, unless an encoding is given. `to_layout` lays the
    documents out, and `pmb4` writes clauses as release 4's SBN. `anchors` carries token alignments
    over to graphs, and `ids` says what a graph's id is. `lenient` reads graphs back whatever their
    encoding, tops and redundant edges. `repair` mends model output.
    """
    to = to or format_of_name(str(getattr(output, "name", output))) or "mrp"
    validate(Dialect(to, None, to_layout))
    written_as = FORMATS[to]
    require_choice("ids", ids, ("number", "pmb"))
    require_one_stdin(source, text)
    asked = Dialect(format or "", release, layout, repair, field=field, offers_repair=True)
    corpus = open_corpus(source, asked, Dialect(to) if written_as.carries is SBN else None, padded=True)
    read_as = corpus.dialect.traits
    if anchors and not (written_as.holds_anchors and (read_as.holds_alignments or read_as.holds_anchors)):
        raise SettingsError("anchors go from the alignments of clausal form to MRP graphs only")
    named = encoding or written_as.default_encoding
    chosen = find_encoding(named) if named else None
    if chosen is None and written_as.carries is not Graph:
        chosen = common_encoding([corpus], None)
    target = Dialect(to, "4.0" if pmb4 else None, layout_to_write(to, to_layout, corpus.dialect))
    require_suffix(output, to, target.suffixes)
    converter = Converter(
        corpus.dialect, target, chosen, str(chosen or MRP2020), bool(encoding), anchors, ids, lenient
    )
    notes = list(filter(None, [losses(corpus.dialect.carries, written_as.carries, chosen)]))
    meter = ProgressMeter(corpus, progress)
    results = map_in_order(
        converter.convert,
        in_position(corpus, text, notes, by_number=not written_as.numbered_by_id),
        lambda entry: 2 * READING_COST * fact_count(entry, corpus.dialect),
        jobs,
        executor,
    )
    written = simplified = 0
    rejections: list[Finding] = []
    repairs: Counter[str] = Counter()
    buffer = io.StringIO()
    with closing(results), writing(buffer if output is None else output, [source, text]) as write:
        for converted in results:
            code = converted.rejection and converted.rejection.code
            write("" if code == STRAY.code else converted.text)
            meter.advance()
            written += converted.rejection is None
            simplified += converted.loses_details
            if converted.repairs:
                repairs.update(converted.repairs)
            if converted.rejection is not None and code != MISSING.code:
                rejections.append(converted.rejection)
        if not written and not rejections:
            raise FileError(f"{corpus.name} holds no documents")
        if not written and would_replace(output):
            raise FileError(f"every document is rejected, so {output} is kept; the first: {rejections[0]}")
    if simplified:
        notes.append(f"Penman has no anchors or edge attributes; {simplified} graphs lose theirs")
    return Conversion(
        written, rejections, dict(repairs), notes, buffer.getvalue() if output is None else None
    )


class Converted(Struct, frozen=True, gc=False):
    """The text to write: the document, or its placeholder if there is a `rejection`."""

    text: str
    rejection: Finding | None = None
    repairs: tuple[str, ...] = ()
    loses_details: bool = False


class Converter(Struct, frozen=True):
    """What a worker needs to convert documents from the dialect `source` to `target`.

    With `reencode`, graphs in another encoding are not passed on as they are.
    """

    source: Dialect
    target: Dialect
    encoding: Encoding | None
    encoding_name: str
    reencode: bool
    anchors: bool
    ids: str
    lenient: bool

    def convert(self, entry: Entry) -> Converted:
        checked = read_and_check(entry, self.source)
        document = checked.document
        try:
            meaning, encoding = self._with_encoding(checked.require(), document.encoding)
            content, origin = self._translate(document, meaning)
            sentence = self._sentence(entry, document)
            result = structs.replace(
                document,
                content=content,
                origin=origin,
                id=self._id(document),
                sentence=sentence,
                encoding=encoding,
            )
            return Converted(self.target.write(result), None, checked.repairs, self._loses_details(content))
        except RejectedError as error:
            finding = locate(error.findings[0], document)
            return Converted(self.target.placeholder(finding.message, document), finding)

    def _with_encoding(self, meaning: CheckedContent, named: str | None) -> tuple[CheckedContent, str | None]:
        """The meaning, re-encoded if that is asked for, and the name of the encoding that its graph has."""
        if self.target.carries is not Graph:
            return meaning, None
        if isinstance(meaning, CheckedDRS):
            return meaning, self.encoding_name
        if isinstance(meaning, CheckedSBN) or meaning.framework == "sbn":
            return meaning, self.encoding_name if self.encoding else None
        if (
            self.reencode
            and self.encoding
            and (graph := reencoded(meaning, self.encoding, self.source.release))
        ):
            return graph, self.encoding_name
        return meaning, named

    def _translate(self, document: Document, meaning: CheckedContent) -> tuple[Content, Origin | None]:
        wanted = self.target.carries
        if wanted is Graph:
            spans = anchors_of(document) if self.anchors else None
            return as_graph(meaning, self.encoding, spans), document.origin
        origin = document.origin
        if isinstance(meaning, Graph) and meaning.framework != "sbn":
            meaning, origin = self._decode(meaning, document.sentence)
        if wanted is DRS:
            return DRS(as_drs(meaning, self.encoding).clauses), origin
        if isinstance(meaning, CheckedSBN):
            return meaning.sbn, origin
        from drskit.translation.to_sbn import Hints

        aligned = alignments(structs.replace(document, origin=origin))
        hints = Hints(aligned, pmb4=self.target.release == "4.0") if aligned or self.target.release else None
        return as_sbn(meaning, self.encoding, hints).sbn, origin

    def _decode(self, graph: Graph, text: str | None) -> tuple[CheckedDRS, Origin]:
        """The DRS, as if it were read from clauses with the graph's anchors as alignments."""
        from drskit.encodings.decoder import decode_graph

        decoded = decode_graph(graph, None if self.lenient else self.encoding or MRP2020, self.source.release)
        comments = tuple(alignment_comment(spans, text) for spans in decoded.spans)
        return decoded.drs, Origin(Passage(""), "clf", comments=comments)

    def _id(self, document: Document) -> str | None:
        if self.ids == "number":
            keeps_own = self.source.carries in (Graph, self.target.carries)
            return document.id if keeps_own else None
        if document.pmb_id is None:
            raise rejection("no-pmb-id", "the document has no PMB id, such as p00/d0004, to name its graph")
        return document.pmb_id

    def _sentence(self, entry: Entry, document: Document) -> str | None:
        # Offsets count in the raw text, and a header has only the tokenised sentence.
        if self.anchors and entry.sentence is None and isinstance(document.content, DRS):
            return aligned_text(document) or document.sentence
        return document.sentence

    def _loses_details(self, content: Content) -> bool:
        if (
            self.target.traits.holds_anchors
            or not self.source.traits.holds_anchors
            or not isinstance(content, Graph)
        ):
            return False
        return any(node.anchors for node in content.nodes) or any(edge.attributes for edge in content.edges)
