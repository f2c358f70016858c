"""From a graph back to a DRS.

A `ClauseReader` proposes readings of the graph. The first that is well-formed, and that the encoder turns
into that very graph, is returned as a `Decoded`. Its method `origins` gives the variable, constant or clause
behind each node and edge.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from msgspec import Struct, structs

from drskit.core.errors import RejectedError, excerpt, first_error, option, rejection
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.drs.rules import check_drs
from drskit.encodings.choices import ENCODINGS, MRP2020, Encoding
from drskit.encodings.encoder import Encoder
from drskit.encodings.origins import GraphOrigins, trace
from drskit.encodings.readings import ClauseReader, describe
from drskit.graphs.graph import Anchor, Edge, Graph, Node, with_normal_edges

_CLAUSES_TO_TRY = 200_000
"""The search among readings stops after about this many clauses in all."""


class Decoded(Struct, frozen=True):
    """A well-formed reading of a graph.

    Attributes:
        drs: The DRS that was read.
        graph: The graph, with any inverted edges turned back.
        places: For each clause, the node or edge that it was read from.
        names: For each node of a box, a referent or a constant, its name in the DRS.
    """

    drs: CheckedDRS
    graph: Graph
    places: list[Node | Edge]
    names: dict[int, str]

    @property
    def spans(self) -> list[tuple[Anchor, ...]]:
        """For each clause, the anchors of the node or edge that it was read from."""
        return [place.anchors or () for place in self.places]

    def origins(self) -> GraphOrigins:
        """The variable, constant or clause behind each node and edge of `graph`."""
        reified = {
            place.id: item
            for item, place in enumerate(self.places)
            if isinstance(place, Node) and place.id not in self.names
        }
        return trace(self.drs, self.graph, self.names, reified)


def decode_graph(
    graph: Graph, encoding: Encoding | None, release: Release | None, *, strict: bool = True
) -> Decoded:
    """The DRS that a graph encodes. Raises RejectedError, naming the node or edge at fault, if none.

    With no encoding, any well-formed reading will do, whatever the tops and the redundant edges.
    Unless `strict`, such a reading is also taken where no reading fits the encoding.
    """
    failed = []
    for reading in _readings(graph, release):
        if isinstance(reading, Decoded) and (encoding is None or _fits(reading, encoding)):
            return reading
        failed.append(reading)
    if not strict:
        for reading in failed:
            if isinstance(reading, Decoded):
                return reading
    likeliest = failed[0]
    raise likeliest if isinstance(likeliest, RejectedError) else _misfit(likeliest, encoding or MRP2020)


def decode_any(graph: Graph, preferred: Encoding, release: Release | None) -> tuple[Encoding, Decoded] | None:
    """An encoding that the graph fits, and the DRS: the preferred one if it fits, or else a named one."""
    fitting, well_formed = well_formed_readings(graph, preferred, release)
    if fitting is not None:
        return preferred, fitting
    for encoding, reading in product(ENCODINGS.values(), well_formed):
        if encoding != preferred and _fits(reading, encoding):
            return encoding, reading
    return None


def well_formed_readings(
    graph: Graph, encoding: Encoding, release: Release | None
) -> tuple[Decoded | None, list[Decoded]]:
    """The reading that fits the encoding, if one does, and the well-formed readings before it."""
    others: list[Decoded] = []
    with suppress(RejectedError):
        for reading in _readings(graph, release):
            if isinstance(reading, Decoded):
                if _fits(reading, encoding):
                    return reading, others
                others.append(reading)
    return None, others


def _readings(graph: Graph, release: Release | None) -> Iterator[Decoded | RejectedError]:
    """Each reading of the graph, or the reason why it is ill-formed. There is at least one."""
    if graph.framework != "drg":
        raise rejection("not-an-encoding", f"the graph's framework is {excerpt(graph.framework)}, not drg")
    graph = with_normal_edges(graph)
    reader = ClauseReader(graph)
    for reading in islice(reader.readings(), 2 + _CLAUSES_TO_TRY // (len(graph.edges) + 100)):
        places = [placed.place for placed in reading]
        drs, findings = check_drs(DRS(tuple(placed.clause for placed in reading)), release)
        if drs is not None:
            yield Decoded(drs, graph, places, reader.names)
            continue
        error = first_error(findings)
        if error.item is None:
            yield RejectedError(error)
        else:
            yield rejection(error.code, f"{describe(places[error.item])}: {error.message}")


# Confirming a reading: encode it again, and compare


def _fits(reading: Decoded, encoding: Encoding) -> bool:
    return _difference(reading, encoding) is None


def _misfit(reading: Decoded, encoding: Encoding) -> RejectedError:
    """The error that says why the graph does not fit this encoding, and what to try."""
    advice = f"{option('lenient')} reads it all the same"
    for name, other in ENCODINGS.items():
        if _fits(reading, other):
            advice = f"the graph fits {option('encoding', name)}"
            break
    return rejection("not-an-encoding", f"{_difference(reading, encoding)} in {encoding}; {advice}")


def _difference(reading: Decoded, encoding: Encoding) -> str | None:
    """The first way in which the graph differs from the encoding of its reading, if there is one."""
    graph = reading.graph
    encoder = Encoder(structs.replace(encoding, redundant="keep"))
    try:
        again = encoder.encode(reading.drs)
    except RejectedError as error:
        place = reading.places[error.findings[0].item or 0]
        return f"{describe(place)} is a second concept, which has no place"

    # For each node of the new graph, the id that it has in the given graph.
    first_with_name = {name: node for node, name in reversed(reading.names.items())}
    ids = {node: first_with_name[name] for node, name in encoder.names().items()}
    for new_id, item in encoder.reified().items():
        place = reading.places[item]
        if isinstance(place, Edge):
            return f"{describe(place)} must be a node"
        ids[new_id] = place.id

    labels = {ids[node.id]: node.label for node in again.nodes}
    for node in graph.nodes:
        if node.id not in labels:
            return f"{describe(node)} repeats another node, or has no place"
        if (node.label or None) != labels[node.id]:
            return f"{describe(node)} {'must be labelled' if labels[node.id] else 'has no label'}"
    wanted = dict.fromkeys([(ids[edge.source], ids[edge.target], edge.label) for edge in again.edges])
    given = dict.fromkeys([(edge.source, edge.target, edge.label or None) for edge in graph.edges])
    if given != wanted:
        odd = next(edge for edge in given | wanted if edge not in wanted or edge not in given)
        return f"{describe(Edge(*odd))} {'has no place' if odd in given else 'is missing, but needed'}"
    tops = {ids[top] for top in again.tops}
    if tops != set(graph.tops):
        top = min(tops ^ set(graph.tops))
        return f"node {top} {'must be a top' if top in tops else 'is not a top'}"
    return None
