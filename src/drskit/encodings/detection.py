"""Which encodings a sample of graphs may be in, told from labels and edges without decoding.

Each part of a graph votes for the values of a design choice that would have made it. A parser's
graphs have mistakes, so a value is ruled out only when it loses clearly.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import TypeVar, get_args

from drskit.encodings.choices import (
    ENCODINGS,
    MRP2020,
    ArgumentsChoice,
    ConceptChoice,
    Encoding,
    MembershipChoice,
    PredicateChoice,
)
from drskit.encodings.labels import LabelKind, label_kind
from drskit.graphs.graph import Graph

_Value = TypeVar("_Value", bound=str)

# The weight of a vote. A parser leaves something out more easily than it adds just the right thing,
# so what is present counts for more than what is missing.
_MISSING, _PRESENT = 1, 2

# A value loses clearly if it has this many times the winner's votes against it, and this many more.
_CLEAR_RATIO, _CLEAR_MARGIN = 3, 4

# Plain names, because looking a member up on its enum is slow.
_ARGUMENT, _MEMBER, _CONCEPT, _PREDICATE = (
    LabelKind.ARGUMENT,
    LabelKind.MEMBER,
    LabelKind.CONCEPT,
    LabelKind.PREDICATE,
)


def fitting_encodings(graphs: Sequence[Graph]) -> list[Encoding]:
    """All encodings that the graphs leave open: ``mrp2020`` first, then the other named ones.

    There are none if the graphs are no encoding of DRSs.
    """
    of_drss = [graph for graph in graphs if graph.framework == "drg"]
    labels = Counter([edge.normal or edge.label for graph in of_drss for edge in graph.edges])
    familiar = sum(count for label, count in labels.items() if _kind(label) is not _PREDICATE)
    if (graphs and not of_drss) or labels.total() >= _CLEAR_RATIO * familiar + _CLEAR_MARGIN:
        return []
    votes = _Votes()
    for graph in of_drss:
        votes.count(graph)
    typed = labels["ref"] + labels["con"] + labels["bin"]
    typings = _not_beaten(("plain", "typed"), Counter(plain=_PRESENT * labels["in"], typed=_PRESENT * typed))
    omissions = _not_beaten(("explicit", "implicit"), votes.membership)
    memberships: list[MembershipChoice] = [
        membership
        for membership in get_args(MembershipChoice)
        if ("typed" if "typed" in membership else "plain") in typings
        and ("implicit" if "implicit" in membership else "explicit") in omissions
    ]
    fitting = [
        Encoding(arguments, predicate, concept, membership)
        for arguments, predicate, concept, membership in product(
            _not_beaten(get_args(ArgumentsChoice), votes.arguments),
            _not_beaten(get_args(PredicateChoice), votes.predicate),
            _not_beaten(get_args(ConceptChoice), votes.concept),
            memberships,
        )
        if predicate == "node" or "implicit" not in membership
    ]
    named = [encoding for encoding in (MRP2020, *ENCODINGS.values()) if encoding in fitting]
    return list(dict.fromkeys(named + fitting))


def _not_beaten(values: Sequence[_Value], votes: Counter[str]) -> list[_Value]:
    """The values that do not have far more votes against them than the winner has."""
    against = {value: votes.total() - votes[value] for value in values}
    limit = _CLEAR_RATIO * min(against.values()) + _CLEAR_MARGIN
    return [value for value in values if against[value] < limit]


@lru_cache(maxsize=1 << 14)
def _kind(label: str | None) -> LabelKind:
    """As `label_kind`, but a connector such as NEGATION is also known in lower case."""
    kind = label_kind(label)
    if label and kind is _PREDICATE and label.islower():
        return label_kind(label.upper())
    return kind


class _Votes:
    """For each design choice, the weight of the evidence for each of its values."""

    def __init__(self) -> None:
        self.arguments: Counter[str] = Counter()
        self.predicate: Counter[str] = Counter()
        self.concept: Counter[str] = Counter()
        self.membership: Counter[str] = Counter()

    def count(self, graph: Graph) -> None:
        parts = _GraphParts(graph)
        self._count_arguments(parts)
        self._count_concepts(parts)
        self._count_predicates(parts)

    def _count_arguments(self, parts: "_GraphParts") -> None:
        chained = [label for _, target, label in parts.arguments if target in parts.predicates]
        forked = [label for source, _, label in parts.arguments if source in parts.predicates]
        self.arguments["chain"] += _PRESENT * chained.count(None) + _MISSING * forked.count(None)
        self.arguments["chain-args"] += _PRESENT * chained.count("a1")
        self.arguments["fork"] += _PRESENT * forked.count("a1")

    def _count_concepts(self, parts: "_GraphParts") -> None:
        # A reified concept points at its referent. That of a constant is reified in other encodings too.
        pointers = {s: t for s, t, label in parts.arguments if label == "a1" and t not in parts.predicates}
        on_nodes = [node for node, kind in parts.labels.items() if kind is _CONCEPT]
        for nodes, reified, plain in (
            (on_nodes, "reified-node", "label"),
            (parts.named_as_concept, "reified-edge", "edge"),
        ):
            terms = [pointers[node] for node in nodes if node in pointers]
            self.concept[reified] += _PRESENT * sum([term not in parts.labels for term in terms])
            self.concept[plain] += _MISSING * (len(nodes) - len(terms))

    def _count_predicates(self, parts: "_GraphParts") -> None:
        self.predicate["node"] += _PRESENT * len(parts.named_nodes)
        self.predicate["edge"] += _PRESENT * len(parts.named_by_edge)
        for source, target, label in parts.arguments:
            if target in parts.named_nodes:
                predicate, first = target, source
            elif label == "a1" and source in parts.named_nodes:
                predicate, first = source, target
            else:
                continue
            boxes = parts.boxes[first]
            if len(boxes) == 1:  # Only then may the predicate's box be implicit.
                if boxes == parts.boxes[predicate]:
                    self.membership["explicit"] += _PRESENT
                elif not parts.boxes[predicate]:
                    self.membership["implicit"] += _MISSING


class _GraphParts:
    """The nodes and edges of one graph, sorted by what their labels say.

    Attributes:
        labels: For each labelled node, the kind of its label.
        arguments: The source, target and label of each edge to or from an argument.
        boxes: For each node, the boxes that have an edge to it.
        named_as_concept: The targets of the edges that are labelled with a concept.
        named_nodes: The predicates that are labelled with their name.
        named_by_edge: The predicates whose name is on the edge from their box.
        predicates: All nodes that look like a role or a comparison.
    """

    def __init__(self, graph: Graph) -> None:
        self.labels = {node.id: _kind(node.label) for node in graph.nodes if node.label}
        self.arguments: list[tuple[int, int, str | None]] = []
        self.boxes: defaultdict[int, set[int]] = defaultdict(set)
        self.named_as_concept: list[int] = []
        named_otherwise = set()
        for edge in graph.edges:
            source, target, label = edge.source, edge.target, edge.label or None
            if edge.normal:
                source, target, label = target, source, edge.normal
            kind = _kind(label)
            if kind is _ARGUMENT:
                self.arguments.append((source, target, label))
            elif kind is _MEMBER:
                self.boxes[target].add(source)
            elif kind is _CONCEPT:
                self.boxes[target].add(source)
                self.named_as_concept.append(target)
            else:
                named_otherwise.add(target)
        # Neither a box nor a constant that lost its quotes is the source of a second argument.
        sources = {source for source, _, label in self.arguments if label != "a1"}
        terms = (None, _CONCEPT, LabelKind.CONSTANT)
        self.named_nodes = {node for node in sources if self.labels.get(node) not in terms}
        self.named_by_edge = (sources & named_otherwise) - self.labels.keys()
        with_a2 = {source for source, _, label in self.arguments if label == "a2"}
        self.predicates = self.named_nodes | self.named_by_edge | with_a2
