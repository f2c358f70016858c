"""What the labels of a DRS graph say, and so what each node stands for. This holds in every encoding."""

import re
from enum import Enum
from functools import lru_cache

from drskit.boxes.scope import CLAUSAL, PROPOSITIONAL
from drskit.encodings.choices import MEMBERSHIP_LABELS
from drskit.graphs.graph import Graph


class NodeKind(Enum):
    """What a node stands for. A predicate is a role or a comparison."""

    BOX = "box"
    REFERENT = "referent"
    CONSTANT = "constant"
    CONCEPT = "concept"
    PREDICATE = "predicate"


class LabelKind(Enum):
    """What a label says, on a node or on an edge. The value is an example."""

    ARGUMENT = "a1"
    MEMBER = "in"
    CONNECTOR = "NEGATION"
    PROPOSITION = "PRP"
    CONSTANT = '"now"'
    CONCEPT = "dog.n.01"
    PREDICATE = "Agent"


_FIXED = (
    dict.fromkeys(("", "a1", "a2"), LabelKind.ARGUMENT)
    | dict.fromkeys(MEMBERSHIP_LABELS, LabelKind.MEMBER)
    | dict.fromkeys(CLAUSAL - PROPOSITIONAL, LabelKind.CONNECTOR)
    | dict.fromkeys(PROPOSITIONAL, LabelKind.PROPOSITION)
)


@lru_cache(maxsize=1 << 14)
def label_kind(label: str | None) -> LabelKind:
    """What a label says. An edge without a label leads to or from an argument."""
    text = label or ""
    if text in _FIXED:
        return _FIXED[text]
    if re.fullmatch(r'"[^"\n\r]+"', text):
        return LabelKind.CONSTANT
    return LabelKind.CONCEPT if re.fullmatch(r'[^\s"%]\S*\.[nvar]\.[0-9]{2}', text) else LabelKind.PREDICATE


def node_kinds(graph: Graph) -> dict[int, NodeKind]:
    """The kind of each node, by id. For a graph that encodes no DRS, it is a best guess."""
    kinds: dict[int, NodeKind] = {}
    for node in graph.nodes:
        if node.label:
            kind = label_kind(node.label)
            if kind is not LabelKind.CONCEPT:
                kinds[node.id] = NodeKind.CONSTANT if kind is LabelKind.CONSTANT else NodeKind.PREDICATE
    arguments = []
    for edge in graph.edges:
        kind = label_kind(edge.label)
        if kind is LabelKind.ARGUMENT:
            arguments.append(edge)
            continue
        if kind is not LabelKind.PROPOSITION:
            kinds.setdefault(edge.source, NodeKind.BOX)
        if kind is LabelKind.CONNECTOR or kind is LabelKind.PROPOSITION:
            kinds.setdefault(edge.target, NodeKind.BOX)
        elif kind is LabelKind.PREDICATE:
            kinds.setdefault(edge.target, NodeKind.PREDICATE)
    for edge in arguments:
        # A referent points only at predicates, and a reified concept only at its term.
        if kinds.get(edge.target) is not NodeKind.PREDICATE and edge.label == "a1":
            kinds.setdefault(edge.source, NodeKind.CONCEPT)
    return {node.id: kinds.get(node.id, NodeKind.REFERENT) for node in graph.nodes}
