"""From a graph back to a DRS.

A `_ClauseReader` proposes readings of the graph. The first that is well-formed, and that the encoder turns
into that very graph, is returned as a `Decoded`. Its method `origins` gives the variable, constant or clause
behind each node and edge.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product

from msgspec import Struct, structs

from drskit.boxes.scope import BINARY, NESTING
from drskit.boxes.subordination import Subordination
from drskit.core.errors import RejectedError, excerpt, first_error, option, rejection
from drskit.core.limits import MAX_REPEATS, too_large
from drskit.drs.clauses import DRS, CheckedDRS, Clause
from drskit.drs.operators import Release
from drskit.drs.rules import check_drs
from drskit.encodings.choices import ENCODINGS, MRP2020, Encoding
from drskit.encodings.encoder import Encoder
from drskit.encodings.labels import LabelKind, NodeKind, label_kind, node_kinds
from drskit.encodings.origins import GraphOrigins, trace
from drskit.graphs.graph import Anchor, Edge, Graph, Node, with_normal_edges

_CLAUSES_TO_TRY = 200_000
"""The search among readings stops after about this many clauses in all."""

_REIFIED = (NodeKind.PREDICATE, NodeKind.CONCEPT)
_TARGETS_FROM_BOX = {
    LabelKind.MEMBER: (NodeKind.REFERENT, NodeKind.PREDICATE, NodeKind.CONCEPT),
    LabelKind.CONCEPT: (NodeKind.REFERENT, NodeKind.CONSTANT, NodeKind.CONCEPT),
    LabelKind.PREDICATE: (NodeKind.PREDICATE,),
}
"""For each kind of label on an edge from a box, the kinds of node that the edge may lead to."""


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
    well_formed = []
    with suppress(RejectedError):
        for reading in _readings(graph, release):
            if isinstance(reading, Decoded):
                if _fits(reading, preferred):
                    return preferred, reading
                well_formed.append(reading)
    for encoding, reading in product(ENCODINGS.values(), well_formed):
        if encoding != preferred and _fits(reading, encoding):
            return encoding, reading
    return None


def _readings(graph: Graph, release: Release | None) -> Iterator[Decoded | RejectedError]:
    """Each reading of the graph, or the reason why it is ill-formed. There is at least one."""
    if graph.framework != "drg":
        raise rejection("not-an-encoding", f"the graph's framework is {excerpt(graph.framework)}, not drg")
    graph = with_normal_edges(graph)
    reader = _ClauseReader(graph)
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
            yield rejection(error.code, f"{_describe(places[error.item])}: {error.message}")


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
        return f"{_describe(place)} is a second concept, which has no place"

    # For each node of the new graph, the id that it has in the given graph.
    first_with_name = {name: node for node, name in reversed(reading.names.items())}
    ids = {node: first_with_name[name] for node, name in encoder.names().items()}
    for new_id, item in encoder.reified().items():
        place = reading.places[item]
        if isinstance(place, Edge):
            return f"{_describe(place)} must be a node"
        ids[new_id] = place.id

    labels = {ids[node.id]: node.label for node in again.nodes}
    for node in graph.nodes:
        if node.id not in labels:
            return f"{_describe(node)} repeats another node, or has no place"
        if (node.label or None) != labels[node.id]:
            return f"{_describe(node)} {'must be labelled' if labels[node.id] else 'has no label'}"
    wanted = dict.fromkeys([Edge(ids[edge.source], ids[edge.target], edge.label) for edge in again.edges])
    given = dict.fromkeys([Edge(edge.source, edge.target, edge.label or None) for edge in graph.edges])
    for edge in given | wanted:
        if edge not in wanted or edge not in given:
            return f"{_describe(edge)} {'has no place' if edge in given else 'is missing, but needed'}"
    tops = {ids[top] for top in again.tops}
    if tops != set(graph.tops):
        top = min(tops ^ set(graph.tops))
        return f"node {top} {'must be a top' if top in tops else 'is not a top'}"
    return None


def _describe(place: Node | Edge) -> str:
    name = f"node {place.id}" if isinstance(place, Node) else f"edge {place.source} -> {place.target}"
    return f"{name} ({excerpt(place.label)})" if place.label else name


def _fault(place: Node | Edge, message: str, code: str = "not-an-encoding") -> RejectedError:
    return rejection(code, f"{_describe(place)} {message}")


# Proposing readings


class _PlacedClause(Struct, frozen=True, gc=False):
    """A clause, with the node or edge that it was read from."""

    clause: Clause
    place: Node | Edge


class _ClauseReader:
    """Finds the clauses that a graph may stand for, in any encoding.

    Variables are named after their nodes: b3 is node 3. Raises RejectedError for a node or an edge
    that can be part of no clause.
    """

    def __init__(self, graph: Graph) -> None:
        self._nodes = {node.id: node for node in graph.nodes}
        self._kinds = node_kinds(graph)
        self.names = {
            node.id: self._name(node) for node in graph.nodes if self._kinds[node.id] not in _REIFIED
        }
        self._from_boxes: defaultdict[int, list[Edge]] = defaultdict(list)  # by target
        self._incoming: defaultdict[int, list[Edge]] = defaultdict(list)  # argument edges, by target
        self._outgoing: defaultdict[int, list[Edge]] = defaultdict(list)  # argument edges, by source
        self._propositions: defaultdict[int, list[Edge]] = defaultdict(list)  # by referent
        self._connectors: defaultdict[str, list[Edge]] = defaultdict(list)  # by label
        self._certain: list[_PlacedClause] = []  # the clauses that every reading has
        self._uncertain: list[list[list[_PlacedClause]]] = []  # for each uncertain referent, its alternatives
        distinct = {(edge.source, edge.target, edge.label or None): edge for edge in graph.edges}
        for edge in distinct.values():
            self._classify_edge(edge)
        for node in graph.nodes:
            self._read_node(node)
        for name, edges in self._connectors.items():
            self._read_connectors(name, edges)

    def readings(self) -> Iterator[list[_PlacedClause]]:
        """Each reading, the likeliest first. There are several where a referent is in several boxes."""
        yield self._join([alternatives[0] for alternatives in self._uncertain])
        if self._uncertain:
            yield self._join([alternatives[-1] for alternatives in self._uncertain])
            yield from map(self._join, product(*self._uncertain))

    def _join(self, chosen: Iterable[list[_PlacedClause]]) -> list[_PlacedClause]:
        clauses = [placed for alternative in chosen for placed in alternative] + self._certain
        return sorted(clauses, key=lambda placed: int(placed.clause[0][1:]))  # by the number of the box

    def _name(self, node: Node) -> str:
        kind = self._kinds[node.id]
        if kind is NodeKind.CONSTANT:
            return node.label or ""
        return f"b{node.id}" if kind is NodeKind.BOX else f"x{node.id}"

    def _classify_edge(self, edge: Edge) -> None:
        """Keep an edge with others of its kind, and check that it may join its two nodes."""
        kind = label_kind(edge.label)
        source, target = self._kinds[edge.source], self._kinds[edge.target]
        if kind is LabelKind.ARGUMENT:
            fits = NodeKind.BOX not in (source, target) and (source in _REIFIED) != (target in _REIFIED)
            self._outgoing[edge.source].append(edge)
            self._incoming[edge.target].append(edge)
        elif kind is LabelKind.CONNECTOR:
            fits = source is target is NodeKind.BOX
            self._connectors[edge.label or ""].append(edge)
        elif kind is LabelKind.PROPOSITION:
            fits = source is NodeKind.REFERENT and target is NodeKind.BOX
            self._propositions[edge.source].append(edge)
        else:
            fits = source is NodeKind.BOX and target in _TARGETS_FROM_BOX.get(kind, ())
            self._from_boxes[edge.target].append(edge)
        if not fits:
            raise _fault(edge, f"cannot lead from a {source.value} to a {target.value}")

    def _read_node(self, node: Node) -> None:
        kind = self._kinds[node.id]
        if kind is NodeKind.PREDICATE:
            self._read_predicate(node)
        elif kind is NodeKind.CONCEPT:
            self._read_concept(node)
        elif kind is NodeKind.BOX:
            if node.label:
                raise _fault(node, "is a box, which has no label")
        else:
            for edge in self._from_boxes[node.id]:
                if label_kind(edge.label) is LabelKind.CONCEPT:
                    self._certain.append(self._concept(edge.source, edge.label, node.id, edge))
            if kind is NodeKind.REFERENT:
                self._read_referent(node)
            elif not (self._from_boxes[node.id] or self._incoming[node.id] or self._outgoing[node.id]):
                raise _fault(node, "is a constant that nothing uses")

    def _concept(self, box: int, name: str | None, term: int, place: Node | Edge) -> _PlacedClause:
        if name is None or label_kind(name) is not LabelKind.CONCEPT:
            raise _fault(place, "has an argument as a concept does, but no name such as dog.n.01")
        return _PlacedClause((self.names[box], name[:-5], f'"{name[-4:]}"', self.names[term]), place)

    def _read_concept(self, node: Node) -> None:
        from_boxes, arguments = self._from_boxes[node.id], self._outgoing[node.id]
        if len(from_boxes) != 1 or len(arguments) != 1 or self._incoming[node.id]:
            raise _fault(node, "is a concept, which needs one edge from its box and one to its referent")
        name = node.label or from_boxes[0].label
        self._certain.append(self._concept(from_boxes[0].source, name, arguments[0].target, node))

    def _read_predicate(self, node: Node) -> None:
        outgoing, from_boxes = self._outgoing[node.id], self._from_boxes[node.id]
        firsts = [edge.source for edge in self._incoming[node.id]]
        firsts += [edge.target for edge in outgoing if edge.label == "a1"]
        seconds = [edge.target for edge in outgoing if edge.label != "a1"]
        if len(firsts) != 1 or len(seconds) != 1:
            raise _fault(
                node, f"needs a first and a second argument, but has {len(firsts)} and {len(seconds)}"
            )
        boxes = {edge.source for edge in from_boxes or self._from_boxes[firsts[0]]}
        if len(boxes) != 1:
            via = "" if from_boxes else f", as its first argument, node {firsts[0]}, is"
            raise _fault(node, f"is in {len(boxes) or 'no'} boxes{via}; a condition is in one")
        name = node.label or from_boxes[0].label or ""
        clause = self.names[boxes.pop()], name, self.names[firsts[0]], self.names[seconds[0]]
        self._certain.append(_PlacedClause(clause, node))

    def _read_referent(self, node: Node) -> None:
        from_boxes = self._from_boxes[node.id]
        boxes = list(
            dict.fromkeys(edge.source for edge in from_boxes if label_kind(edge.label) is LabelKind.MEMBER)
        )
        if not boxes:
            raise _fault(node, "is in no box: it needs a membership edge")
        if len(boxes) > MAX_REPEATS:
            raise too_large(f"boxes hold node {node.id}", MAX_REPEATS)
        if len(boxes) > 1 and (node.label or self._propositions[node.id]):
            self._uncertain.append(self._alternatives(node, boxes))
        else:
            self._certain += self._referent_clauses(node, boxes, boxes, boxes[0])

    def _alternatives(self, node: Node, boxes: list[int]) -> list[list[_PlacedClause]]:
        """The ways to read a referent that is in several boxes, the likeliest first.

        The edge from each box may stand for a REF clause, for the concept or for a proposition.
        """
        boxes = sorted(boxes, key=lambda box: self._depths.get(box, -1))
        has_propositions = bool(self._propositions[node.id])
        ref_choices = [*([box] for box in boxes), boxes] if node.label else [boxes[:-1], boxes[1:], boxes]
        proposition_choices = boxes[::-1] if has_propositions else boxes[:1]
        alternatives = []
        for ref_boxes in ref_choices:
            for proposition_box in proposition_choices:
                explained = [*ref_boxes, proposition_box] if has_propositions else ref_boxes
                rest = [box for box in boxes if box not in explained]
                if node.label or not rest:  # Only a concept can explain the other edges.
                    clauses = self._referent_clauses(node, ref_boxes, rest or ref_boxes, proposition_box)
                    alternatives.append(clauses)
                if len(alternatives) > MAX_REPEATS:
                    break
        # In the PMB, a referent with a concept in two boxes is mostly introduced in both.
        return alternatives if has_propositions else alternatives[::-1]

    def _referent_clauses(
        self, node: Node, ref_boxes: list[int], concept_boxes: list[int], proposition_box: int
    ) -> list[_PlacedClause]:
        names = self.names
        clauses = [_PlacedClause((names[box], "REF", names[node.id]), node) for box in ref_boxes]
        if node.label:
            clauses += [self._concept(box, node.label, node.id, node) for box in concept_boxes]
        for edge in self._propositions[node.id]:
            clause = names[proposition_box], edge.label or "", names[node.id], names[edge.target]
            clauses.append(_PlacedClause(clause, edge))
        return clauses

    @cached_property
    def _depths(self) -> dict[int, int]:
        return self._ranks([edge for edges in self._connectors.values() for edge in edges])

    def _ranks(self, edges: list[Edge]) -> dict[int, int]:
        """The boxes that these edges join, numbered from the top down. Those on a loop are left out."""
        order = Subordination()
        for edge in edges:
            order.link(str(edge.source), str(edge.target), 0)
        return {int(box): rank for rank, box in enumerate(order.settle())}

    def _read_connectors(self, name: str, edges: list[Edge]) -> None:
        """Read all edges with one name that join boxes. A clause about three boxes takes two of them."""
        names = self.names
        if name in BINARY:
            pairs = self._nested_pairs(name, edges)
        elif "DRS" in self._connectors and name not in NESTING:
            pairs = self._segment_pairs(edges)
        else:
            self._certain += [
                _PlacedClause((names[edge.source], name, names[edge.target]), edge) for edge in edges
            ]
            return
        for first, second in pairs:
            clause = names[first.source], name, names[first.target], names[second.target]
            self._certain.append(_PlacedClause(clause, first))
        paired = {edge for pair in pairs for edge in pair}
        for edge in edges:
            if edge not in paired:
                raise _fault(edge, f"is half of a clause: {name} leads through three boxes")

    def _segment_pairs(self, edges: list[Edge]) -> list[tuple[Edge, Edge]]:
        """Pair the edges of a relation of PMB 2, which leads from a box through two of its segments."""
        owners = {edge.target: edge.source for edge in self._connectors["DRS"]}
        firsts = {edge.target: edge for edge in edges if owners.get(edge.target) == edge.source}
        return [
            (firsts[edge.source], edge)
            for edge in edges
            if edge.source in firsts and owners.get(edge.target) == owners[edge.source]
        ]

    def _nested_pairs(self, name: str, edges: list[Edge]) -> list[tuple[Edge, Edge]]:
        """Pair the edges from the innermost box outwards, so that no box is nested twice."""
        incoming: defaultdict[int, list[Edge]] = defaultdict(list)
        outgoing: defaultdict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            incoming[edge.target].append(edge)
            outgoing[edge.source].append(edge)
        middles: set[int] = set()
        pairs: list[tuple[Edge, Edge]] = []
        for box in reversed(self._ranks(edges)):
            seconds = [edge for edge in outgoing[box] if edge.target not in middles]
            chained = name == "DIS" and incoming[box] and len(seconds) < len(outgoing[box])
            if chained or (len(seconds) > 1 and len(incoming[box]) > 1):
                message = f"is where {name} clauses meet, and their edges pair up in several ways"
                raise _fault(self._nodes[box], message, "ambiguous")
            if seconds:
                middles.add(box)
                pairs += product(incoming[box], seconds)
        return pairs
