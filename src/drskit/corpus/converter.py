"""Converting one document."""

from msgspec import Struct, structs

from drskit.core.errors import Finding, RejectedError, rejection
from drskit.corpus.entries import Entry
from drskit.corpus.intake import Meaning, read_and_check
from drskit.corpus.registry import FORMATS, codec
from drskit.corpus.routes import as_drs, as_graph, as_sbn, reencoded
from drskit.drs.alignments import aligned_text, alignment_comment, alignments, anchors_of
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.encodings.choices import MRP2020, Encoding
from drskit.formats.codec import Dialect
from drskit.formats.document import Content, Document, Origin, Passage, locate
from drskit.graphs.graph import Graph
from drskit.sbn.items import CheckedSBN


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
        document, writer = checked.document, codec(self.target.format)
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
            return Converted(
                writer.write(result, self.target), None, checked.repairs, self._loses_details(content)
            )
        except RejectedError as error:
            finding = locate(error.findings[0], document)
            return Converted(writer.placeholder(finding.message, document, self.target), finding)

    def _with_encoding(self, meaning: Meaning, named: str | None) -> tuple[Meaning, str | None]:
        """The meaning, re-encoded if that is asked for, and the name of the encoding that its graph has."""
        if FORMATS[self.target.format].carries is not Graph:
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

    def _translate(self, document: Document, meaning: Meaning) -> tuple[Content, Origin | None]:
        wanted = FORMATS[self.target.format].carries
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
            keeps_own = FORMATS[self.source.format].carries in (Graph, FORMATS[self.target.format].carries)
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
        if self.target.format != "penman" or self.source.format != "mrp" or not isinstance(content, Graph):
            return False
        return any(node.anchors for node in content.nodes) or any(edge.attributes for edge in content.edges)
