"""The clauses that a graph may stand for, whatever its encoding."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

from msgspec import Struct

from drskit.boxes.scope import BINARY, NESTING
from drskit.boxes.subordination import Subordination
from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.core.limits import MAX_REPEATS, too_large
from drskit.drs.clauses import Clause
from drskit.encodings.labels import LabelKind, NodeKind, label_kind, node_kinds
from drskit.graphs.graph import Edge, Graph, Node

REIFIED = (NodeKind.PREDICATE, NodeKind.CONCEPT)
_TARGETS_FROM_BOX = {
    LabelKind.MEMBER: (NodeKind.REFERENT, NodeKind.PREDICATE, NodeKind.CONCEPT),
    LabelKind.CONCEPT: (NodeKind.REFERENT, NodeKind.CONSTANT, NodeKind.CONCEPT),
    LabelKind.PREDICATE: (NodeKind.PREDICATE,),
}
"""For each kind of label on an edge from a box, the kinds of node that the edge may lead to."""


def may_join(label: LabelKind, source: NodeKind, target: NodeKind) -> bool:
    """Whether some encoding has an edge with such a label between such nodes."""
    if label is LabelKind.ARGUMENT:
        return NodeKind.BOX not in (source, target) and (source in REIFIED) != (target in REIFIED)
    if label is LabelKind.CONNECTOR:
        return source is target is NodeKind.BOX
    if label is LabelKind.PROPOSITION:
        return source is NodeKind.REFERENT and target is NodeKind.BOX
    return source is NodeKind.BOX and target in _TARGETS_FROM_BOX.get(label, ())


def describe(place: Node | Edge) -> str:
    name = f"node {place.id}" if isinstance(place, Node) else f"edge {place.source} -> {place.target}"
    return f"{name} ({excerpt(place.label)})" if place.label else name


def _fault(place: Node | Edge, message: str, code: str = "not-an-encoding") -> RejectedError:
    return rejection(code, f"{describe(place)} {message}")


class PlacedClause(Struct, frozen=True, gc=False):
    """A clause, with the node or edge that it was read from."""

    clause: Clause
    place: Node | Edge


class ClauseReader:
    """Finds the clauses that a graph may stand for, in any encoding.

    Variables are named after their nodes: b3 is node 3. Raises RejectedError for a node or an edge
    that can be part of no clause.

    Salvage gives the `kinds` of the nodes. Connectors that make no clause are then listed in `skipped`.
    """

    def __init__(self, graph: Graph, kinds: dict[int, NodeKind] | None = None) -> None:
        self._nodes = {node.id: node for node in graph.nodes}
        self._kinds = kinds or node_kinds(graph)
        self._is_strict = kinds is None
        self.skipped: list[Edge] = []
        self.names = {
            node.id: self._name(node) for node in graph.nodes if self._kinds[node.id] not in REIFIED
        }
        self._from_boxes: defaultdict[int, list[Edge]] = defaultdict(list)  # by target
        self._incoming: defaultdict[int, list[Edge]] = defaultdict(list)  # argument edges, by target
        self._outgoing: defaultdict[int, list[Edge]] = defaultdict(list)  # argument edges, by source
        self._propositions: defaultdict[int, list[Edge]] = defaultdict(list)  # by referent
        self._connectors: defaultdict[str, list[Edge]] = defaultdict(list)  # by label
        self._certain: list[PlacedClause] = []  # the clauses that every reading has
        self._uncertain: list[list[list[PlacedClause]]] = []  # for each uncertain referent, its alternatives
        distinct = {(edge.source, edge.target, edge.label or None): edge for edge in graph.edges}
        for edge in distinct.values():
            self._classify_edge(edge)
        for node in graph.nodes:
            self._read_node(node)
        for name, edges in self._connectors.items():
            self._read_connectors(name, edges)

    def readings(self) -> Iterator[list[PlacedClause]]:
        """Each reading, the likeliest first. There are several where a referent is in several boxes."""
        yield self._join([alternatives[0] for alternatives in self._uncertain])
        if self._uncertain:
            yield self._join([alternatives[-1] for alternatives in self._uncertain])
            yield from map(self._join, product(*self._uncertain))

    def _join(self, chosen: Iterable[list[PlacedClause]]) -> list[PlacedClause]:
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
        if not may_join(kind, source, target):
            raise _fault(edge, f"cannot lead from a {source.value} to a {target.value}")
        if kind is LabelKind.ARGUMENT:
            self._outgoing[edge.source].append(edge)
            self._incoming[edge.target].append(edge)
        elif kind is LabelKind.CONNECTOR:
            self._connectors[edge.label or ""].append(edge)
        elif kind is LabelKind.PROPOSITION:
            self._propositions[edge.source].append(edge)
        else:
            self._from_boxes[edge.target].append(edge)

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

    def _concept(self, box: int, name: str | None, term: int, place: Node | Edge) -> PlacedClause:
        if name is None or label_kind(name) is not LabelKind.CONCEPT:
            raise _fault(place, "has an argument as a concept does, but no name such as dog.n.01")
        return PlacedClause((self.names[box], name[:-5], f'"{name[-4:]}"', self.names[term]), place)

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
        self._certain.append(PlacedClause(clause, node))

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

    def _alternatives(self, node: Node, boxes: list[int]) -> list[list[PlacedClause]]:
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
    ) -> list[PlacedClause]:
        names = self.names
        clauses = [PlacedClause((names[box], "REF", names[node.id]), node) for box in ref_boxes]
        if node.label:
            clauses += [self._concept(box, node.label, node.id, node) for box in concept_boxes]
        for edge in self._propositions[node.id]:
            clause = names[proposition_box], edge.label or "", names[node.id], names[edge.target]
            clauses.append(PlacedClause(clause, edge))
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
                PlacedClause((names[edge.source], name, names[edge.target]), edge) for edge in edges
            ]
            return
        for first, second in pairs:
            clause = names[first.source], name, names[first.target], names[second.target]
            self._certain.append(PlacedClause(clause, first))
        paired = {edge for pair in pairs for edge in pair}
        self.skipped += [edge for edge in edges if edge not in paired]
        if self.skipped and self._is_strict:
            raise _fault(self.skipped[0], f"is half of a clause: {name} leads through three boxes")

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
                if not self._is_strict:
                    continue
                message = f"is where {name} clauses meet, and their edges pair up in several ways"
                raise _fault(self._nodes[box], message, "ambiguous")
            if seconds:
                middles.add(box)
                pairs += product(incoming[box], seconds)
        return pairs
