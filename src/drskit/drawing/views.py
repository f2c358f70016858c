"""From a meaning in any notation to the figure of a view."""

from contextlib import suppress

from drskit.core.errors import RejectedError, SettingsError, excerpt
from drskit.core.limits import too_large
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_graph, as_sbn, losses
from drskit.drawing.boxes import Diagram, flat
from drskit.drawing.contents import contents_of
from drskit.drawing.nesting import nested
from drskit.drawing.network import Network, graph_network
from drskit.drawing.scoped import scoped_network
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding
from drskit.graphs.graph import Graph
from drskit.sbn.items import SBN, CheckedSBN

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
    contents = contents_of(boxed)
    if view == "scoped":
        return scoped_network(contents)
    return flat(contents) if view == "flat" else nested(contents)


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
