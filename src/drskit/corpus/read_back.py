"""Reading the graph of a DRS back as clauses, with salvage if its dialect asks for repair."""

from contextlib import suppress

from msgspec import structs

from drskit.core.errors import RejectedError
from drskit.corpus.checking import CheckedDocument, offering_repair
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding
from drskit.graphs.graph import Graph


def read_back(
    checked: CheckedDocument, encoding: Encoding | None, release: Release | None, *, lenient: bool = False
) -> CheckedDocument:
    """The document with clauses as its checked content, if it is such a graph. Raises RejectedError."""
    graph, dialect = checked.as_written or checked.content, checked.dialect
    if not isinstance(graph, Graph) or graph.framework == "sbn":
        return checked
    from drskit.encodings.decoder import decode_graph

    encoding = encoding or MRP2020
    repairs: list[str] = []
    if dialect is not None and dialect.repair and graph.framework == "drg":
        from drskit.encodings.salvage import salvage_graph

        decoded, repairs = salvage_graph(graph, encoding, release)
    else:
        try:
            decoded = decode_graph(graph, None if lenient else encoding, release)
        except RejectedError as error:
            can_offer = dialect is not None and dialect.offers_repair and graph.framework == "drg"
            if can_offer and _can_be_salvaged(graph, encoding, release):
                raise RejectedError(offering_repair(error.findings[0])) from None
            raise
    anchors = tuple(tuple([(a.start, a.end) for a in of_clause]) for of_clause in decoded.spans)
    document = structs.replace(checked.document, anchors=anchors, encoding=None)
    return checked.with_content(document, decoded.drs, repairs)


def _can_be_salvaged(graph: Graph, encoding: Encoding, release: Release | None) -> bool:
    from drskit.encodings.salvage import salvage_graph

    with suppress(RejectedError):
        salvage_graph(graph, encoding, release)
        return True
    return False
