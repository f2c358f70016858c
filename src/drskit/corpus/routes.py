"""Turning a checked DRS, SBN or graph into any of the others. Raises RejectedError if that fails."""

from typing import TYPE_CHECKING

from drskit.core.errors import RejectedError, rejection
from drskit.corpus.checking import CheckedContent
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.encodings.encoder import Spans, encode_drs
from drskit.formats.contract import Dialect
from drskit.formats.document import Content
from drskit.graphs.graph import Graph
from drskit.sbn.graph import anchored_sbn_graph, sbn_graph
from drskit.sbn.items import SBN, CheckedSBN

if TYPE_CHECKING:
    from drskit.logic.formulas import Formula
    from drskit.translation.to_sbn import Hints


def as_graph(
    content: CheckedContent, encoding: Encoding | None, spans: Spans | None = None, raise_tenses: bool = False
) -> Graph:
    """The content as a graph. With no encoding, an SBN gives its own graph, and a DRS that of ``mrp2020``.

    `spans` are the anchors of each clause or SBN item.
    """
    if isinstance(content, CheckedDRS):
        return encode_drs(content, encoding or MRP2020, spans)
    if isinstance(content, CheckedSBN) and encoding is None:
        return sbn_graph(content) if spans is None else anchored_sbn_graph(content, spans)
    if isinstance(content, Graph) and (content.framework != "sbn" or encoding is None):
        return content
    from drskit.translation.to_clauses import sbn_to_drs_with_items

    drs, items = sbn_to_drs_with_items(as_sbn(content, None), raise_tenses)
    return encode_drs(drs, encoding or MRP2020, spans and [spans[item] for item in items])


def reencoded(graph: Graph, encoding: Encoding, source: Dialect) -> Graph | None:
    """A graph of that source in this encoding, or None if no encoding decodes it as a DRS."""
    from drskit.encodings.decoder import decode_any

    may_fit = not source.encodings or str(encoding) in source.encodings
    found = decode_any(graph, encoding if may_fit else find_encoding(source.encodings[0]), source.release)
    if found is None:
        return None
    fitting, decoded = found
    return graph if fitting == encoding else encode_drs(decoded.drs, encoding, decoded.spans)


def as_drs(content: CheckedContent, encoding: Encoding | None, release: Release | None = None) -> CheckedDRS:
    """The content as clauses. A graph is decoded by the `encoding`, or else by ``mrp2020``."""
    if isinstance(content, CheckedDRS):
        return content
    if isinstance(content, Graph) and content.framework != "sbn":
        from drskit.encodings.decoder import decode_graph

        return decode_graph(content, encoding or MRP2020, release).drs
    from drskit.translation.to_clauses import sbn_to_drs

    return sbn_to_drs(as_sbn(content, encoding))


def as_sbn(content: CheckedContent, encoding: Encoding | None, hints: "Hints | None" = None) -> CheckedSBN:
    """The content as SBN. The graph of a DRS is first decoded, as by `as_drs`."""
    if isinstance(content, CheckedSBN):
        return content
    if isinstance(content, Graph) and content.framework == "sbn":
        from drskit.translation.from_graph import graph_to_sbn

        return graph_to_sbn(content)
    from drskit.translation.to_sbn import drs_to_sbn

    return drs_to_sbn(as_drs(content, encoding), hints)


def with_raised_tenses(content: CheckedContent) -> CheckedContent:
    """An SBN as clauses, with its tenses where the PMB has them. Other content stays as it is."""
    if not isinstance(content, CheckedSBN) and not (
        isinstance(content, Graph) and content.framework == "sbn"
    ):
        return content
    from drskit.translation.to_clauses import sbn_to_drs

    return sbn_to_drs(as_sbn(content, None), raise_tenses=True)


def with_boxes(
    content: CheckedContent, encoding: Encoding | None, release: Release | None
) -> CheckedDRS | CheckedSBN:
    """The content as clauses or SBN. A graph is read in the encoding if it fits, or else in any."""
    if not isinstance(content, Graph):
        return content
    if content.framework == "sbn":
        return as_sbn(content, None)
    from drskit.encodings.decoder import decode_graph

    return decode_graph(content, encoding or MRP2020, release, strict=False).drs


def as_formula(
    content: CheckedContent,
    encoding: Encoding | None,
    release: Release | None = None,
    *,
    worlds: bool = False,
) -> "Formula":
    """What the content means: the formula of the clauses that `as_drs` gives."""
    from drskit.logic.reading import formula_of

    drs = as_drs(content, encoding, release)
    try:
        return formula_of(drs.boxes(), worlds=worlds)
    except RejectedError as error:
        if drs is content:
            raise
        # The clause at fault is not in the user's file, so the finding must not point at it.
        fault = error.findings[0]
        raise rejection(fault.code, f"in clausal form, {fault.message}") from None


def losses(source: type[Content], target: type[Content], encoding: Encoding | None) -> str | None:
    """What a conversion loses, if it translates between SBN and clauses."""
    if source is SBN and (target is DRS or (target is Graph and encoding is not None)):
        from drskit.translation import to_clauses

        return to_clauses.LOSSES
    if source is DRS and target is SBN:
        from drskit.translation import to_sbn

        return to_sbn.LOSSES
    return None
