"""From a graph back to a DRS: the reading that is well-formed and encodes to that very graph."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import cast

from msgspec import Struct, structs

from drskit.core.errors import Finding, RejectedError, excerpt, first_error, rejection
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.drs.rules import check_drs
from drskit.encodings.choices import ENCODINGS, Encoding
from drskit.encodings.encoder import Encoder
from drskit.encodings.readings import Readings, Statement, describe, fault
from drskit.graphs.graph import Anchor, Edge, Graph, Node, with_normal_edges

_CLAUSES_TO_TRY = 200_000
"""Bounds the search among readings, over all their clauses."""


class Decoded(Struct, frozen=True):
    """A DRS, and for each clause the anchors of the node or edge that it was read from."""

    drs: CheckedDRS
    spans: list[tuple[Anchor, ...]]


def decode_graph(graph: Graph, encoding: Encoding | None, release: Release | None) -> Decoded:
    """Raises RejectedError, naming the node or edge at fault, if the graph encodes no DRS.

    With no encoding, any well-formed reading will do, whatever the tops and the redundant edges.
    """
    likeliest = None
    for candidate in _candidates(graph, release):
        if isinstance(candidate, _Comparison) and (encoding is None or candidate.fits(encoding)):
            return candidate.decoded()
        likeliest = likeliest or candidate
    if isinstance(likeliest, _Comparison):
        raise likeliest.misfit(cast(Encoding, encoding))
    raise cast(RejectedError, likeliest)


def decode_any(graph: Graph, preferred: Encoding, release: Release | None) -> tuple[Encoding, Decoded] | None:
    """An encoding in which the graph is a DRS, and that DRS: the preferred one if it is, else a named one."""
    for encoding in (preferred, *ENCODINGS.values()):
        with suppress(RejectedError):
            for candidate in _candidates(graph, release):
                if isinstance(candidate, _Comparison) and candidate.fits(encoding):
                    return encoding, candidate.decoded()
    return None


def _candidates(graph: Graph, release: Release | None) -> "Iterator[_Comparison | RejectedError]":
    """Each reading of the graph, or why it is ill-formed. There is at least one."""
    if graph.framework != "drg":
        raise rejection("not-an-encoding", f"the graph's framework is {excerpt(graph.framework)}, not drg")
    graph = with_normal_edges(graph)
    readings = Readings(graph)
    for statements in islice(readings, 2 + _CLAUSES_TO_TRY // (len(graph.edges) + 100)):
        statements.sort(key=lambda statement: int(statement.clause[0][1:]))
        checked, findings = check_drs(DRS(tuple(statement.clause for statement in statements)), release)
        if checked is None:
            yield _ill_formed(first_error(findings), statements)
        else:
            yield _Comparison(graph, readings, statements, checked)


def _ill_formed(found: Finding, statements: list[Statement]) -> RejectedError:
    if found.item is None:
        return RejectedError(found)
    return rejection(found.code, f"{describe(statements[found.item].place)}: {found.message}")


class _Comparison(Struct):
    """A graph beside a reading of it, which the encoder alone can confirm."""

    graph: Graph
    readings: Readings
    statements: list[Statement]
    drs: CheckedDRS

    def decoded(self) -> Decoded:
        return Decoded(self.drs, [statement.place.anchors or () for statement in self.statements])

    def fits(self, encoding: Encoding) -> bool:
        return self._difference(encoding) is None

    def misfit(self, encoding: Encoding) -> RejectedError:
        """Why the graph does not fit this encoding, and what to try."""
        place, message = cast(tuple[Node | Edge, str], self._difference(encoding))
        fitting = next((name for name, other in ENCODINGS.items() if self.fits(other)), None)
        advice = f"the graph fits --encoding {fitting}" if fitting else "--lenient reads it all the same"
        return fault(place, f"{message} in {encoding}; {advice}")

    def _difference(self, encoding: Encoding) -> tuple[Node | Edge, str] | None:
        encoder = Encoder(structs.replace(encoding, redundant="keep"))
        try:
            again = encoder.encode(self.drs)
        except RejectedError as error:
            return self.statements[
                error.findings[0].item or 0
            ].place, "is a second concept, which has no place"
        by_name = {name: node for node, name in reversed(self.readings.names.items())}
        ids = []
        for origin in encoder.origins():
            place = self.statements[origin].place if isinstance(origin, int) else Node(by_name[origin])
            if isinstance(place, Edge):
                return place, "must be a node"
            ids.append(place.id)
        labels = {ids[node.id]: node.label for node in again.nodes}
        for node in self.graph.nodes:
            if node.id not in labels:
                return node, "repeats another node, or has no place"
            if (node.label or None) != labels[node.id]:
                return node, "must be labelled" if labels[node.id] else "has no label"
        wanted = {Edge(ids[edge.source], ids[edge.target], edge.label): True for edge in again.edges}
        given = {Edge(edge.source, edge.target, edge.label or None): True for edge in self.graph.edges}
        for edge in given | wanted:
            if edge not in wanted or edge not in given:
                return edge, "has no place" if edge in given else "is missing, but needed"
        tops = {ids[top] for top in again.tops}
        for top in sorted(tops ^ set(self.graph.tops)):
            return Node(top), "must be a top" if top in tops else "is not a top"
        return None
