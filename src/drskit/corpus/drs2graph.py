"""A DRS as the graph that DRS2Graph would write for it, for that tool's stand-in."""

from msgspec import Struct, structs

from drskit.corpus.anchors import aligned_text, anchors_of, require_fitting_text
from drskit.corpus.checking import check_document
from drskit.corpus.routes import as_drs
from drskit.drs.clauses import CONCEPT, REFERENT, CheckedDRS
from drskit.encodings.choices import Encoding
from drskit.encodings.encoder import encode_drs
from drskit.formats.document import Document
from drskit.graphs.graph import Graph


class Drs2Graph(Struct, frozen=True):
    """The options of that tool.

    Attributes:
        encoding: The encoding of the graphs.
        keeps_refs: Whether a referent has a membership edge even where a concept puts it in that box.
        enumerates: Whether to number the graphs from 0 even if they have PMB ids.
        provenance: What the graphs say of where they come from.
        anchors: Whether the graphs have anchors.
        has_raw_text: Whether the documents' sentences are raw text, and not tokenised.
    """

    encoding: Encoding
    keeps_refs: bool
    enumerates: bool
    provenance: str | None
    anchors: bool
    has_raw_text: bool

    def convert(self, document: Document) -> Document:
        """The document with its graph as content. Raises RejectedError if it has none."""
        graph, sentence = self._graph(document), document.sentence
        if self.anchors and self.has_raw_text:
            require_fitting_text(document, sentence or "")
        elif self.anchors:
            sentence = aligned_text(document)
        extras: list[tuple[str, str | int]] = [("provenance", self.provenance)] if self.provenance else []
        name = document.pmb_id
        if self.enumerates or name is None:
            name = str(document.number - 1)
            extras.append(("ids_from", 0))  # The ids alone would not show it if the first is rejected.
        return structs.replace(
            document,
            content=graph,
            id=name,
            sentence=sentence,
            extras=tuple(extras),
            encoding=str(self.encoding),
        )

    def _graph(self, document: Document) -> Graph:
        drs = as_drs(check_document(document).require(), self.encoding)
        items = list(range(len(drs.clauses)))
        if not self.keeps_refs and self.encoding.concept != "label":
            implied = {
                (drs.clauses[i][0], "REF", drs.clauses[i][3]) for i in items if drs.kinds[i] is CONCEPT
            }
            items = [i for i in items if drs.kinds[i] is not REFERENT or drs.clauses[i] not in implied]
        kept = CheckedDRS(tuple(drs.clauses[i] for i in items), tuple(drs.kinds[i] for i in items), drs.tops)
        spans = anchors_of(document) if self.anchors else None
        return encode_drs(kept, self.encoding, spans and [spans[i] for i in items])
