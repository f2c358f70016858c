"""The nearest well-formed DRS for a graph that a parser got partly wrong.

`_Mender` keeps what makes whole clauses in the graph, which the decoder's own reader then reads.
`drs.mending` deals with what is still wrong about the boxes.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import count

from msgspec import structs

from drskit.core.errors import RejectedError, first_error, rejection
from drskit.drs.clauses import DRS, PREDICATE
from drskit.drs.mending import mend_boxes, without
from drskit.drs.operators import RELEASES, Release, detect_release_of_graphs, operators_of
from drskit.drs.rules import CLAUSE_FAULTS, check_drs
from drskit.encodings.choices import MEMBERSHIP_LABELS, Encoding
from drskit.encodings.decoder import Decoded, well_formed_readings
from drskit.encodings.labels import LabelKind, NodeKind, label_kind
from drskit.encodings.readings import REIFIED, ClauseReader, may_join
from drskit.graphs.graph import Edge, Graph, Node, with_normal_edges

_MOST_ROUNDS = 100
"""A round makes all repairs of one kind, so only a tangle of loops needs many."""

_BOX, _REFERENT, _CONSTANT, _CONCEPT, _PREDICATE = NodeKind

_Vote = tuple[NodeKind | None, NodeKind | None]
"""What an edge takes its source and its target for, if it tells."""

_VOTES: dict[LabelKind | None, _Vote] = {
    LabelKind.MEMBER: (_BOX, _REFERENT),
    LabelKind.CONNECTOR: (_BOX, _BOX),
    LabelKind.PROPOSITION: (_REFERENT, _BOX),
    LabelKind.PREDICATE: (_BOX, _PREDICATE),
}


def salvage_graph(graph: Graph, encoding: Encoding, release: Release | None) -> tuple[Decoded, list[str]]:
    """The DRS, and the kind of each repair. Raises RejectedError if nothing well-formed is left."""
    fitting, others = well_formed_readings(graph, encoding, release)
    if fitting is not None:
        return fitting, []
    if others:
        return others[0], ["misfit"]
    mender = _Mender(with_normal_edges(graph), encoding, release)
    mended = mender.mend()
    reader = ClauseReader(mended, mender.kinds)
    repairs = mender.repairs + ["incomplete"] * len(reader.skipped)
    release = release or detect_release_of_graphs([{edge.label for edge in mended.edges}]) or "4.0"
    reading = next(reader.readings())
    drs = DRS(tuple(placed.clause for placed in reading))
    places = [placed.place for placed in reading]
    for _ in range(_MOST_ROUNDS):
        if not drs.clauses:
            raise rejection("empty", "no part of the graph makes a whole clause")
        checked, findings = check_drs(drs, release)
        if checked is not None:
            return Decoded(checked, mended, places, reader.names), repairs or ["misfit"]
        errors = [finding for finding in findings if finding.severity == "error"]
        faulty = {error.item for error in errors if error.code in CLAUSE_FAULTS}
        mend = without(drs, faulty, "incomplete") if faulty else mend_boxes(drs, errors, release)
        if mend is None:
            break
        drs, repairs = DRS(mend.clauses), repairs + mend.repairs
        places = [Node(-1) if item is None else places[item] for item in mend.sources]
    raise RejectedError(structs.replace(first_error(findings), item=None))


@cache
def _spellings(release: Release | None) -> tuple[dict[str, str], dict[str, str]]:
    """By their lower case, the names of predicates, and the other labels that an edge may have."""
    predicates: dict[str, str] = {}
    others = {label: label for label in ("a1", "a2", *MEMBERSHIP_LABELS)}
    for one in [release] if release else RELEASES:
        for name, operator in operators_of(one).items():
            if name != "REF":
                (predicates if operator.kind is PREDICATE else others)[name.lower()] = name
    return predicates, others


class _Mender:
    """Turns a graph into one whose every node and edge is part of a clause.

    Attributes:
        kinds: The kind of each node.
        repairs: The kind of each repair that was made.
    """

    def __init__(self, graph: Graph, encoding: Encoding, release: Release | None) -> None:
        self._graph = graph
        self._encoding = encoding
        self._predicates, self._edge_labels = _spellings(release)
        self.repairs: list[str] = []
        self.kinds: dict[int, NodeKind] = {}
        self._nodes: dict[int, Node] = {}
        self._free_ids = count(max((node.id for node in graph.nodes), default=0) + 1)
        self._edges: list[Edge] = []  # those that are kept
        self._boxes: defaultdict[int, list[Edge]] = defaultdict(list)  # the edges from boxes, by target
        self._arguments: defaultdict[int, list[Edge]] = defaultdict(list)  # by predicate or concept

    def mend(self) -> Graph:
        self._nodes = {node.id: self._respelled_node(node) for node in self._graph.nodes}
        edges = self._respelled_edges()
        self._decide_kinds(edges)
        for edge in edges:
            self._sort_edge(edge)
        self._clear_unknown_labels()
        reified = [node for node in self._nodes if self.kinds[node] in REIFIED]
        terms = {node: found for node in reified if (found := self._whole_arguments(node))}
        self._house_referents(terms)
        for node, of_node in terms.items():
            self._house_condition(node, of_node)
        self._edges += [edge for node, edges in self._boxes.items() if node not in terms for edge in edges]
        if not self._edges:  # The referents alone are still a DRS.
            box = self._new_box()
            self._edges = [Edge(box, node, "in") for node, kind in self.kinds.items() if kind is _REFERENT]
        used = {node for edge in self._edges for node in (edge.source, edge.target)}
        self.repairs += ["orphan" for node in self._nodes if node not in used and node not in reified]
        nodes = tuple(node for node in self._nodes.values() if node.id in used)
        return Graph(nodes, tuple(self._edges), ())

    # Labels

    def _respelled(self, label: str | None, spellings: dict[str, str]) -> str | None:
        """The label in the case of the signature. A concept is in lower case."""
        if not label or label_kind(label) in (LabelKind.CONSTANT, LabelKind.CONCEPT):
            return label or None
        lower = label.lower()
        right = lower if label_kind(lower) is LabelKind.CONCEPT else spellings.get(lower, label)
        if right != label:
            self.repairs.append("case")
        return right

    def _respelled_node(self, node: Node) -> Node:
        return Node(node.id, self._respelled(node.label, self._predicates), anchors=node.anchors)

    def _respelled_edges(self) -> list[Edge]:
        """The distinct edges. ``result`` is the role if its target has arguments, and else the relation."""
        with_arguments = {edge.source for edge in self._graph.edges if _is_argument(edge)}
        edges = {}
        for edge in self._graph.edges:
            lower = (edge.label or "").lower()
            is_role = lower not in self._edge_labels or (
                lower in self._predicates and edge.target in with_arguments
            )
            label = self._respelled(edge.label, self._predicates if is_role else self._edge_labels)
            edges[edge.source, edge.target, label] = Edge(
                edge.source, edge.target, label, anchors=edge.anchors
            )
        return list(edges.values())

    def _label_kind(self, label: str | None) -> LabelKind | None:
        """As `label_kind`, but None for a label that the signature lacks, such as ``<unk>``."""
        kind = label_kind(label)
        is_unknown = kind is LabelKind.PREDICATE and (label or "").lower() not in self._predicates
        return None if is_unknown else kind

    def _clear_unknown_labels(self) -> None:
        for node in list(self._nodes.values()):
            kind = self.kinds[node.id]
            if node.label and kind is not _CONSTANT and self._kind_by_label(node) is None:
                self._nodes[node.id] = Node(node.id, anchors=node.anchors)
                self.repairs += [] if kind in REIFIED else ["label"]

    # What each node stands for

    def _kind_by_label(self, node: Node) -> NodeKind | None:
        kind = self._label_kind(node.label)
        if kind is LabelKind.CONCEPT:
            return _CONCEPT if self._encoding.concept == "reified-node" else _REFERENT
        return (
            _CONSTANT if kind is LabelKind.CONSTANT else _PREDICATE if kind is LabelKind.PREDICATE else None
        )

    def _decide_kinds(self, edges: list[Edge]) -> None:
        """A node is what its label says, or else what most of its edges take it for."""
        known = {node.id: kind for node in self._nodes.values() if (kind := self._kind_by_label(node))}
        votes: defaultdict[int, Counter[NodeKind]] = defaultdict(Counter)
        for top in self._graph.tops:
            votes[top][_BOX] += 1
        for edge in edges:
            source, target = self._votes_of(edge, known)
            if source is not None:
                votes[edge.source][source] += 1
            if target is not None:
                votes[edge.target][target] += 1
            if source is _CONCEPT and known.get(edge.source) is _REFERENT:
                known[edge.source] = _CONCEPT  # A constant's concept has a node in every encoding.
        in_a_box = {edge.target for edge in edges if not _is_argument(edge)}
        for node in self._nodes.values():
            tally = votes[node.id]
            if tally[_PREDICATE] and tally[_CONCEPT]:  # Its a1 edge fits both.
                tally[_PREDICATE] += tally.pop(_CONCEPT)
            # An edge from a box fits a referent too, so a tie goes to the others.
            kind = known.get(node.id) or max((_BOX, _PREDICATE, _CONCEPT, _REFERENT), key=tally.__getitem__)
            if node.id not in known and node.label and kind is _REFERENT and node.id not in in_a_box:
                kind = self._as_constant(node)
            self.kinds[node.id] = kind

    def _votes_of(self, edge: Edge, known: dict[int, NodeKind]) -> _Vote:
        kind = self._label_kind(edge.label)
        if kind is LabelKind.ARGUMENT:
            return self._votes_of_argument(edge.label, known.get(edge.source), known.get(edge.target))
        if kind is LabelKind.CONCEPT:
            return _BOX, _CONCEPT if self._encoding.concept == "reified-edge" else _REFERENT
        return _VOTES.get(kind, (None, None))

    def _votes_of_argument(
        self, label: str | None, source: NodeKind | None, target: NodeKind | None
    ) -> _Vote:
        is_chain = self._encoding.arguments != "fork"
        has_concept_node = target is _CONSTANT or self._encoding.concept.startswith("reified")
        if label == "a1" and has_concept_node and _PREDICATE not in (source, target):
            return _CONCEPT, _REFERENT
        if is_chain and label != "a2":
            if label == "a1" or target is _PREDICATE or source in (_REFERENT, _CONSTANT):
                return _REFERENT, _PREDICATE
            if source is None and target is None:
                return None, None
        return _PREDICATE, _REFERENT

    def _as_constant(self, node: Node) -> NodeKind:
        """A word that only predicates use has lost its quotes. A special token says nothing, and goes."""
        quoted = f'"{node.label}"'
        if re.fullmatch(r'"[<[].*[]>]"', quoted) or label_kind(quoted) is not LabelKind.CONSTANT:
            return _BOX  # No argument edge can lead to it.
        self._nodes[node.id] = Node(node.id, quoted, anchors=node.anchors)
        self.repairs.append("label")
        return _CONSTANT

    # Edges and conditions

    def _sort_edge(self, edge: Edge) -> None:
        """Keep an edge with others of its kind, unless it cannot join its two nodes."""
        source, target = self.kinds[edge.source], self.kinds[edge.target]
        kind = self._label_kind(edge.label)
        if kind is None:  # The two nodes tell what an unknown label would have been.
            kind = LabelKind.MEMBER if source is _BOX else LabelKind.ARGUMENT
            edge = Edge(edge.source, edge.target, "in" if source is _BOX else None)
            self.repairs += ["label"] if may_join(kind, source, target) else []
        if not may_join(kind, source, target) or edge.source == edge.target:
            self.repairs.append("stray")
        elif kind is LabelKind.ARGUMENT:
            self._arguments[edge.source if source in REIFIED else edge.target].append(edge)
        elif kind in (LabelKind.CONNECTOR, LabelKind.PROPOSITION):
            self._edges.append(edge)
        else:
            self._boxes[edge.target].append(edge)

    def _whole_arguments(self, node: int) -> list[int]:
        """Keep one edge for each argument of a predicate or concept, and return the terms, if it has all."""
        edges = self._arguments[node]
        leaving = [edge for edge in edges if edge.source == node]
        if self.kinds[node] is _CONCEPT:
            slots = [leaving]
        else:
            entering = [edge for edge in edges if edge.target == node]
            firsts = [edge for edge in leaving if edge.label == "a1"]
            seconds = [edge for edge in leaving if edge.label != "a1"]
            slots = [firsts + entering if self._encoding.arguments == "fork" else entering + firsts, seconds]
        if not all(slots) or self._name_of(node) is None:
            self._boxes.pop(node, None)
            self.repairs.append("incomplete")
            return []
        self.repairs += ["stray"] * (len(edges) - len(slots))
        self._edges += [slot[0] for slot in slots]
        return [slot[0].target if slot[0].source == node else slot[0].source for slot in slots]

    def _name_of(self, node: int) -> str | None:
        """The name of a predicate or concept, from its label or from the edge from its box."""
        wanted = LabelKind.CONCEPT if self.kinds[node] is _CONCEPT else LabelKind.PREDICATE
        labels = self._nodes[node].label, *(edge.label for edge in self._boxes.get(node, ()))
        return next((label for label in labels if label_kind(label) is wanted), None)

    def _house_condition(self, node: int, terms: list[int]) -> None:
        """Give a predicate or concept one box: its own, or else that of an argument."""
        own = self._boxes.get(node, [])
        self.repairs += ["stray"] * (len(own) - 1)
        if not own and not (self._encoding.implicit and self._boxes.get(terms[0])):
            self.repairs.append("homeless")
        # Of a referent's boxes, the later is more often the inner one.
        nearby = own[:1] or [self._boxes[term][-1] for term in terms if self._boxes.get(term)]
        self._edges.append(Edge(nearby[0].source if nearby else self._any_box(), node, "in"))
        self._nodes[node] = Node(node, self._name_of(node), anchors=self._nodes[node].anchors)

    # Referents that have lost their box

    def _house_referents(self, terms: dict[int, list[int]]) -> None:
        """Put each group of referents that no box introduces in a box."""
        neighbours: defaultdict[int, list[int]] = defaultdict(list)
        for node, of_node in terms.items():
            for term in of_node:
                if self.kinds[term] is _REFERENT:
                    neighbours[term].append(node)
                    neighbours[node].append(term)
        speakers = {edge.source for edge in self._edges if label_kind(edge.label) is LabelKind.PROPOSITION}
        homeless = {
            node: True
            for node, kind in self.kinds.items()
            if kind is _REFERENT
            and (node in neighbours or node in speakers or node in self._boxes or self._nodes[node].label)
            and not any(edge.label in MEMBERSHIP_LABELS for edge in self._boxes.get(node, ()))
        }
        filled = {edge.source for edges in self._boxes.values() for edge in edges}
        joined = dict.fromkeys(node for edge in self._edges for node in (edge.source, edge.target))
        empty = [node for node in joined if self.kinds[node] is _BOX and node not in filled]
        while homeless:
            group = [homeless.popitem()[0]]
            for referent in group:  # The list grows as conditions lead to further referents.
                near = [term for node in neighbours[referent] for term in neighbours[node]]
                group += [term for term in near if homeless.pop(term, False)]
            box = self._box_for(group, neighbours, empty, speakers)
            if box is not None:
                for referent in group:
                    self._boxes[referent].append(Edge(box, referent, "in"))
                    self.repairs.append("homeless")

    def _box_for(
        self, group: list[int], neighbours: dict[int, list[int]], empty: list[int], speakers: set[int]
    ) -> int | None:
        """The box for referents that conditions tie together, or None for a single one that nothing uses."""
        conditions = [node for referent in group for node in neighbours[referent]]
        concepts = [node for node in conditions if self.kinds[node] is _CONCEPT]
        if own := self._first_box(group + concepts):
            return own[0]
        if len(group) > 1:  # One lost box is likelier than several lost edges.
            return self._new_box()
        if empty:
            return empty.pop()
        if nearby := self._first_box(conditions + [term for node in conditions for term in neighbours[node]]):
            return nearby[0]
        return self._any_box() if conditions or group[0] in speakers else None

    def _first_box(self, nodes: list[int]) -> list[int]:
        return [self._boxes[node][0].source for node in nodes if self._boxes.get(node)][:1]

    def _any_box(self) -> int:
        tops = (top for top in self._graph.tops if self.kinds[top] is _BOX and not self._nodes[top].label)
        top = next(tops, None)
        return self._new_box() if top is None else top

    def _new_box(self) -> int:
        box = next(self._free_ids)
        self._nodes[box], self.kinds[box] = Node(box), _BOX
        return box


def _is_argument(edge: Edge) -> bool:
    return label_kind(edge.label and edge.label.lower()) is LabelKind.ARGUMENT
