# cython: language_level=3
"""From a DRS to a graph, with one rule for each design choice.

`encode_drs` gives the graph. `encode_with_origins` also gives the variable, constant or clause behind
each node and edge. Throughout, `item` is the index of a clause.
"""

from collections.abc import Sequence
from functools import lru_cache

import cython
from msgspec.structs import replace

from drskit.core.errors import excerpt, rejection
from drskit.core.limits import MAX_REPEATS, too_large
from drskit.drs.clauses import (
    CONCEPT,
    PREDICATE,
    REFERENT,
    THREE_BOX,
    TWO_BOX,
    CheckedDRS,
    Kind,
    concept_name,
)
from drskit.encodings.choices import Encoding
from drskit.encodings.origins import EdgeKey, GraphOrigins, trace
from drskit.graphs.graph import Anchor, Edge, Graph, Node
from drskit.wordnet import is_a

Spans = Sequence[tuple[Anchor, ...]]
"""For each clause, the pieces of text that it is aligned with."""


def encode_drs(drs: CheckedDRS, encoding: Encoding, spans: Spans | None = None) -> Graph:
    """The graph of a DRS, anchored if `spans` are given. Raises RejectedError if it has none."""
    return Encoder(encoding, spans).encode(drs)


def encode_with_origins(
    drs: CheckedDRS, encoding: Encoding, spans: Spans | None = None
) -> tuple[Graph, GraphOrigins]:
    """As `encode_drs`, with the origins of the graph's nodes and edges."""
    encoder = Encoder(encoding, spans)
    graph = encoder.encode(drs)
    return graph, trace(drs, graph, encoder.names(), encoder.reified())


@cython.final
@cython.cclass
class Encoder:
    """Builds the graph of one DRS."""

    _encoding: Encoding
    _spans: Spans | None
    _nodes: dict[str, int]
    _labels: list[str | None]
    _items: list[int | None]
    _edges: list[Edge]
    _links: set[EdgeKey]
    _anchors: dict[object, set[Anchor]]
    _only_box: dict[str, str | None]
    _to_referent: str
    _to_concept: str
    _to_predicate: str
    _first: str | None
    _second: str | None
    _implicit: cython.bint

    def __init__(self, encoding: Encoding, spans: Spans | None = None) -> None:
        self._encoding = encoding
        self._spans = spans
        self._nodes = {}  # box, referent or constant -> its node
        self._labels = []  # for each node, its label
        self._items = []  # for each node, the clause that it reifies, if any
        self._edges = []
        self._links = set()  # the edges among boxes and terms, which several clauses may ask for
        self._anchors = {}  # node or edge -> its anchors
        self._only_box = {}  # referent -> the box with an edge to it, or None if there are several
        self._to_referent, self._to_concept, self._to_predicate = encoding.membership_labels
        self._first, self._second = encoding.argument_labels
        self._implicit = encoding.implicit

    def encode(self, drs: CheckedDRS) -> Graph:
        """The graph of the DRS. Call it once for each encoder."""
        item: cython.Py_ssize_t
        clause: tuple[str, ...]
        kinds: tuple[Kind, ...] = drs.kinds
        clauses: tuple[tuple[str, ...], ...] = drs.clauses
        if self._spans is not None:  # A repeated clause has the anchors of its last copy.
            last_spans = dict(zip(clauses, self._spans, strict=False))
            self._spans = [last_spans[clause] for clause in clauses]
        concepts: dict[tuple[str, str], dict[str, int]] = {}  # (box, term) -> concept -> clause
        predicates: dict[tuple[str, ...], int] = {}
        for item in range(len(clauses)):
            clause, kind = clauses[item], kinds[item]
            if kind is PREDICATE:
                predicates[clause] = item
            elif kind is CONCEPT:
                concepts.setdefault((clause[0], clause[3]), {})[concept_name(clause)] = item
            elif kind is REFERENT:
                self._add_member(clause[0], clause[2], self._to_referent)
                self._anchor(self._node(clause[2]), item)
            else:
                self._add_connection(clause, kind, item)
        for (box, term), names in concepts.items():
            self._add_concepts(box, term, names)
        for clause, item in predicates.items():  # last, since implicit membership depends on all other edges
            self._add_predicate(clause, item)
        return self._graph(drs.tops)

    def names(self) -> dict[int, str]:
        """After `encode`: the box, referent or constant that each node stands for, if it does."""
        return {node: name for name, node in self._nodes.items()}

    def reified(self) -> dict[int, int]:
        """After `encode`: the clause that each other node stands for."""
        return {node: item for node, item in enumerate(self._items) if item is not None}

    # The design choices

    @cython.cfunc
    def _add_concepts(self, box: str, term: str, names: dict[str, int]) -> None:
        """Add the concepts of one term in one box. A dropped one passes its anchors to its survivor."""
        if len(names) > MAX_REPEATS:
            raise too_large(f"concepts of {excerpt(term)}", MAX_REPEATS, max(names.values()))
        if len(names) == 1 or self._encoding.redundant == "keep":
            for name, item in names.items():
                self._anchor(self._add_concept(box, term, name, item), item)
        else:
            survivor = _survivors(tuple(names))
            places = {
                name: self._add_concept(box, term, name, item)
                for name, item in names.items()
                if survivor[name] == name
            }
            for name, item in names.items():
                self._anchor(places[survivor[name]], item)

    @cython.cfunc
    def _add_concept(self, box: str, term: str, name: str, item: int) -> object:
        """Add a concept, and return the node or edge that carries it."""
        choice: str = self._encoding.concept
        if choice == "edge":
            return self._add_member(box, term, name)
        # A constant has its label already, so its concept needs a node in any case.
        if choice == "label" and term[0] != '"':
            self._add_member(box, term, self._to_referent)
            return self._label_referent(term, name, item)
        node = self._reify(box, name, self._to_concept, choice == "reified-edge", item)
        self._add_edge(node, self._node(term), "a1")
        return node

    @cython.cfunc
    def _label_referent(self, referent: str, name: str, item: int) -> int:
        node = self._node(referent)
        other = self._labels[node]
        if other is not None and other != name:
            raise rejection(
                "untranslatable",
                f"{excerpt(referent)} has the concepts {excerpt(other)} and {excerpt(name)}, but this "
                "encoding gives a referent one label; use one that does not, such as chain-node-edge",
                item,
            )
        self._labels[node] = name
        return node

    @cython.cfunc
    def _add_predicate(self, clause: tuple[str, ...], item: int) -> None:
        """Add a role or a comparison."""
        box: str = clause[0]
        first, second = self._node(clause[2]), self._node(clause[3])
        if self._implicit and self._only_box.get(clause[2]) == box:
            node = self._new_node(clause[1], item)
        else:
            node = self._reify(box, clause[1], self._to_predicate, self._encoding.predicate == "edge", item)
        if self._encoding.arguments == "fork":
            self._add_edge(node, first, self._first)
        else:
            self._add_edge(first, node, self._first)
        self._add_edge(node, second, self._second)
        self._anchor(node, item)

    @cython.cfunc
    def _add_connection(self, clause: tuple[str, ...], kind: Kind, item: int) -> None:
        """Add a clause that leads to other boxes: a relation, an operator or a proposition."""
        box, name, middle = self._node(clause[0]), clause[1], self._node(clause[2])
        if kind is TWO_BOX or kind is THREE_BOX:
            self._anchor(self._link(box, middle, name), item)
            if kind is THREE_BOX:
                self._link(middle, self._node(clause[3]), name)
        else:
            self._add_member(clause[0], clause[2], self._to_referent)
            self._anchor(self._link(middle, self._node(clause[3]), name), item)

    # Building blocks

    @cython.cfunc
    def _reify(self, box: str, name: str, membership: str, name_on_edge: cython.bint, item: int) -> int:
        """Add a node that stands for a clause, with an edge from its box. One of the two gets the name."""
        source = self._node(box)
        node = self._new_node(None if name_on_edge else name, item)
        self._add_edge(source, node, name if name_on_edge else membership)
        return node

    @cython.cfunc
    def _add_member(self, box: str, term: str, label: str) -> object:
        """Add an edge from a box to a term, and keep track of whether other boxes have one too."""
        if self._implicit and term[0] != '"' and self._only_box.setdefault(term, box) != box:
            self._only_box[term] = None
        return self._link(self._node(box), self._node(term), label)

    @cython.cfunc
    def _node(self, name: str) -> int:
        """The node of a box, a referent or a constant. It is added on first use."""
        node: int | None = self._nodes.get(name)
        if node is None:
            node = self._nodes[name] = self._new_node(name if name[0] == '"' else None, None)
        return node

    @cython.cfunc
    def _new_node(self, label: str | None, item: int | None) -> int:
        self._labels.append(label)
        self._items.append(item)
        return len(self._labels) - 1

    @cython.cfunc
    def _link(self, source: int, target: int, label: str) -> object:
        """Add an edge between boxes or terms, unless it is there already."""
        link = source, target, label
        if link not in self._links:
            self._links.add(link)
            self._add_edge(source, target, label)
        return link

    @cython.cfunc
    def _add_edge(self, source: int, target: int, label: str | None) -> None:
        self._edges.append(Edge(source, target, label))

    @cython.cfunc
    def _anchor(self, place: object, item: int) -> None:
        """Anchor a node or an edge to the text of a clause."""
        if self._spans is not None and self._spans[item]:
            self._anchors.setdefault(place, set()).update(self._spans[item])

    @cython.cfunc
    def _graph(self, tops: tuple[str, ...]) -> Graph:
        nodes = [Node(node, label) for node, label in enumerate(self._labels)]
        edges = self._edges
        if self._anchors:
            anchors = {place: tuple(sorted(spans)) for place, spans in self._anchors.items()}
            nodes = [replace(node, anchors=anchors.get(node.id)) for node in nodes]
            edges = [
                replace(edge, anchors=anchors.get((edge.source, edge.target, edge.label))) for edge in edges
            ]
        return Graph(tuple(nodes), tuple(edges), tuple([self._nodes[top] for top in tops]))


# Redundant concepts

_KINDS_OF_TIME = frozenset({"morning.n.01", "day.n.03", "year.n.01", "century.n.01"})


def _implies(specific: str, general: str) -> bool:
    by_rule = general == "entity.n.01" or (general == "time.n.08" and specific in _KINDS_OF_TIME)
    return by_rule or is_a(specific, general)


@lru_cache(maxsize=1 << 12)
def _survivors(concepts: tuple[str, ...]) -> dict[str, str]:
    """For each concept of one referent in one box, the concept that is kept in its place.

    That is a more specific concept, the synonym that sorts last, or else the concept itself.
    """
    # By lemma and then by sense, the last first.
    ranked = sorted(concepts, key=lambda name: (name[:-5], name[-4:]), reverse=True)
    displaced_by = {}
    for rank, concept in enumerate(ranked):
        for other_rank, other in enumerate(ranked):
            if _implies(other, concept) and (other_rank < rank or not _implies(concept, other)):
                displaced_by[concept] = other
                break
    survivors = {}
    for concept in concepts:
        survivor = concept
        while survivor in displaced_by:
            survivor = displaced_by[survivor]
        survivors[concept] = survivor
    return survivors
