"""The clauses that a graph may stand for. Nothing here depends on the encoding."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from msgspec import Struct

from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.core.limits import MAX_REPEATS, too_large
from drskit.drs.clauses import Clause
from drskit.drs.subordination import Subordination
from drskit.encodings.labels import LabelKind, NodeKind, label_kind, node_kinds
from drskit.graphs.graph import Edge, Graph, Node


class Statement(Struct, frozen=True, gc=False):
    """A clause, with the node or edge that it was read from."""

    clause: Clause
    place: Node | Edge


def describe(place: Node | Edge) -> str:
    name = f"node {place.id}" if isinstance(place, Node) else f"edge {place.source} -> {place.target}"
    return f"{name} ({excerpt(place.label)})" if place.label else name


def fault(place: Node | Edge, message: str, code: str = "not-an-encoding") -> RejectedError:
    return rejection(code, f"{describe(place)} {message}")


class Readings:
    """Reads a graph. Variables are named after their nodes: b3 is node 3."""

    def __init__(self, graph: Graph) -> None:
        self._nodes = {node.id: node for node in graph.nodes}
        self._sorts = node_kinds(graph)
        self.names = {node.id: self._name(node) for node in graph.nodes}
        self._holders: defaultdict[int, list[Edge]] = defaultdict(list)  # node -> edges from boxes
        self._incoming: defaultdict[int, list[Edge]] = defaultdict(list)  # argument edges
        self._outgoing: defaultdict[int, list[Edge]] = defaultdict(list)
        self._propositions: defaultdict[int, list[Edge]] = defaultdict(list)
        self._connectors: defaultdict[str, list[Edge]] = defaultdict(list)
        self._certain: list[Statement] = []
        self._uncertain: list[list[list[Statement]]] = []  # for each such referent, its alternatives
        for edge in {(edge.source, edge.target, edge.label or None): edge for edge in graph.edges}.values():
            self._file_edge(edge)
        for node in graph.nodes:
            self._read_node(node)
        for name, edges in self._connectors.items():
            self._read_connectors(name, edges)

    def __iter__(self) -> Iterator[list[Statement]]:
        """Each reading, the likeliest first. There are several where a referent is in several boxes."""
        yield self._join([alternatives[0] for alternatives in self._uncertain])
        if self._uncertain:
            yield self._join([alternatives[-1] for alternatives in self._uncertain])
            yield from map(self._join, product(*self._uncertain))

    def _join(self, choices: "list[list[Statement]] | tuple[list[Statement], ...]") -> list[Statement]:
        return [statement for choice in choices for statement in choice] + self._certain

    def _name(self, node: Node) -> str:
        sort = self._sorts[node.id]
        return (
            (node.label or "")
            if sort is NodeKind.CONSTANT
            else f"{'b' if sort is NodeKind.BOX else 'x'}{node.id}"
        )

    def _file_edge(self, edge: Edge) -> None:
        kind = label_kind(edge.label)
        source, target = self._sorts[edge.source], self._sorts[edge.target]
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
            fits = source is NodeKind.BOX and target in _HELD_BY.get(kind, ())
            self._holders[edge.target].append(edge)
        if not fits:
            raise fault(edge, f"cannot lead from a {source.value} to a {target.value}")

    def _read_node(self, node: Node) -> None:
        sort = self._sorts[node.id]
        if sort is NodeKind.PREDICATE:
            self._read_predicate(node)
        elif sort is NodeKind.CONCEPT:
            self._read_concept(node)
        elif sort is NodeKind.BOX:
            if node.label:
                raise fault(node, "is a box, which has no label")
        else:
            for edge in self._holders[node.id]:
                if label_kind(edge.label) is LabelKind.CONCEPT:
                    self._certain.append(self._concept(edge.source, edge.label, node.id, edge))
            if sort is NodeKind.REFERENT:
                self._read_referent(node)
            elif not (self._holders[node.id] or self._incoming[node.id] or self._outgoing[node.id]):
                raise fault(node, "is a constant that nothing uses")

    def _concept(self, box: int, name: str | None, term: int, place: Node | Edge) -> Statement:
        if name is None or label_kind(name) is not LabelKind.CONCEPT:
            raise fault(place, "has an argument as a concept does, but no name such as dog.n.01")
        return Statement((self.names[box], name[:-5], f'"{name[-4:]}"', self.names[term]), place)

    def _read_concept(self, node: Node) -> None:
        holders, arguments = self._holders[node.id], self._outgoing[node.id]
        if len(holders) != 1 or len(arguments) != 1 or self._incoming[node.id]:
            raise fault(node, "is a concept, which needs one edge from its box and one to its referent")
        name = node.label or holders[0].label
        self._certain.append(self._concept(holders[0].source, name, arguments[0].target, node))

    def _read_predicate(self, node: Node) -> None:
        outgoing, holders = self._outgoing[node.id], self._holders[node.id]
        firsts = [edge.source for edge in self._incoming[node.id]]
        firsts += [edge.target for edge in outgoing if edge.label == "a1"]
        seconds = [edge.target for edge in outgoing if edge.label != "a1"]
        if len(firsts) != 1 or len(seconds) != 1:
            raise fault(
                node, f"needs a first and a second argument, but has {len(firsts)} and {len(seconds)}"
            )
        boxes = {edge.source for edge in holders or self._holders[firsts[0]]}
        if len(boxes) != 1:
            via = "" if holders else f", as its first argument, node {firsts[0]}, is"
            raise fault(node, f"is in {len(boxes) or 'no'} boxes{via}; a condition is in one")
        name = node.label or holders[0].label or ""
        clause = self.names[boxes.pop()], name, self.names[firsts[0]], self.names[seconds[0]]
        self._certain.append(Statement(clause, node))

    def _read_referent(self, node: Node) -> None:
        holders = self._holders[node.id]
        boxes = list(
            dict.fromkeys(edge.source for edge in holders if label_kind(edge.label) is LabelKind.MEMBER)
        )
        if not boxes:
            raise fault(node, "is in no box: it needs a membership edge")
        if len(boxes) > MAX_REPEATS:
            raise too_large(f"boxes hold node {node.id}", MAX_REPEATS)
        propositions = self._propositions[node.id]
        if len(boxes) == 1 or not (node.label or propositions):
            self._certain += self._placed(node, boxes, boxes, boxes[0])
            return
        # An edge from a box may stand for a REF, for the concept or for a proposition.
        boxes.sort(key=self._depth)
        alternatives = []
        for homes in [*([box] for box in boxes), boxes] if node.label else [boxes[:-1], boxes[1:], boxes]:
            for holder in boxes[::-1] if propositions else boxes[:1]:
                rest = [box for box in boxes if box not in homes and not (propositions and box == holder)]
                if node.label or not rest:
                    alternatives.append(self._placed(node, homes, rest or homes, holder))
                if len(alternatives) > MAX_REPEATS:
                    break
        # In the PMB, a referent with a concept in two boxes is mostly introduced in both.
        self._uncertain.append(alternatives if propositions else alternatives[::-1])

    def _placed(self, node: Node, homes: list[int], concept_boxes: list[int], holder: int) -> list[Statement]:
        names = self.names
        statements = [Statement((names[box], "REF", names[node.id]), node) for box in homes]
        if node.label:
            statements += [self._concept(box, node.label, node.id, node) for box in concept_boxes]
        for edge in self._propositions[node.id]:
            statements.append(
                Statement((names[holder], edge.label or "", names[node.id], names[edge.target]), edge)
            )
        return statements

    def _depth(self, box: int) -> int:
        return self._depths.get(box, -1)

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
        names = self.names
        if name in ("DIS", "IMP", "DUP"):
            triples = self._nested_triples(name, edges)
        elif "DRS" in self._connectors and name not in ("DRS", "NOT", "POS", "NEC"):
            triples = self._segment_triples(edges)
        else:
            self._certain += [
                Statement((names[edge.source], name, names[edge.target]), edge) for edge in edges
            ]
            return
        for first, second in triples:
            clause = names[first.source], name, names[first.target], names[second.target]
            self._certain.append(Statement(clause, first))
        paired = {edge for triple in triples for edge in triple}
        for edge in edges:
            if edge not in paired:
                raise fault(edge, f"is half of a clause: {name} leads through three boxes")

    def _segment_triples(self, edges: list[Edge]) -> list[tuple[Edge, Edge]]:
        """A relation of PMB 2 leads from a box through two of its segments."""
        owners = {edge.target: edge.source for edge in self._connectors["DRS"]}
        firsts = {edge.target: edge for edge in edges if owners.get(edge.target) == edge.source}
        return [
            (firsts[edge.source], edge)
            for edge in edges
            if edge.source in firsts and owners.get(edge.target) == owners[edge.source]
        ]

    def _nested_triples(self, name: str, edges: list[Edge]) -> list[tuple[Edge, Edge]]:
        """Pair the edges from the innermost box outwards, so that no box is nested twice."""
        incoming: defaultdict[int, list[Edge]] = defaultdict(list)
        outgoing: defaultdict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            incoming[edge.target].append(edge)
            outgoing[edge.source].append(edge)
        middles: set[int] = set()
        triples: list[tuple[Edge, Edge]] = []
        for box in reversed(self._ranks(edges)):
            seconds = [edge for edge in outgoing[box] if edge.target not in middles]
            chained = name == "DIS" and incoming[box] and len(seconds) < len(outgoing[box])
            if chained or (len(seconds) > 1 and len(incoming[box]) > 1):
                message = f"is where {name} clauses meet, and their edges pair up in several ways"
                raise fault(self._nodes[box], message, "ambiguous")
            if seconds:
                middles.add(box)
                triples += product(incoming[box], seconds)
        return triples


_REIFIED = (NodeKind.PREDICATE, NodeKind.CONCEPT)
_HELD_BY = {
    LabelKind.MEMBER: (NodeKind.REFERENT, NodeKind.PREDICATE, NodeKind.CONCEPT),
    LabelKind.CONCEPT: (NodeKind.REFERENT, NodeKind.CONSTANT, NodeKind.CONCEPT),
    LabelKind.PREDICATE: (NodeKind.PREDICATE,),
}
