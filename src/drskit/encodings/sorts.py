"""What each node of a DRS graph stands for. The graph shows this whatever its encoding."""

import re
from enum import Enum
from functools import lru_cache

from drskit.drs.operators import RELATIONS
from drskit.graphs.graph import Graph


class Sort(Enum):
    BOX = "box"
    REFERENT = "referent"
    CONSTANT = "constant"
    CONCEPT = "concept"
    PREDICATE = "predicate"


class Label(Enum):
    """What a label says, on a node or on an edge."""

    ARGUMENT = "a1"
    MEMBER = "in"
    CONNECTOR = "NEGATION"
    PROPOSITION = "PRP"
    CONSTANT = '"now"'
    CONCEPT = "dog.n.01"
    PREDICATE = "Agent"


_FIXED = (
    dict.fromkeys(("", "a1", "a2"), Label.ARGUMENT)
    | dict.fromkeys(("in", "ref", "con", "bin"), Label.MEMBER)
    | dict.fromkeys((*RELATIONS, "DRS", "NOT", "POS", "NEC", "IMP", "DUP", "DIS"), Label.CONNECTOR)
    | dict.fromkeys(("PRP", "Proposition"), Label.PROPOSITION)
)


@lru_cache(maxsize=1 << 14)
def label_kind(label: str | None) -> Label:
    text = label or ""
    if text in _FIXED:
        return _FIXED[text]
    if re.fullmatch(r'"[^"\n\r]+"', text):
        return Label.CONSTANT
    return Label.CONCEPT if re.fullmatch(r'[^\s"%]\S*\.[nvar]\.[0-9]{2}', text) else Label.PREDICATE


def node_sorts(graph: Graph) -> dict[int, Sort]:
    """The sort of each node, by id. In a graph that is no encoding, a best guess."""
    sorts: dict[int, Sort] = {}
    for node in graph.nodes:
        if node.label:
            kind = label_kind(node.label)
            if kind is not Label.CONCEPT:
                sorts[node.id] = Sort.CONSTANT if kind is Label.CONSTANT else Sort.PREDICATE
    arguments = []
    for edge in graph.edges:
        kind = label_kind(edge.label)
        if kind is Label.ARGUMENT:
            arguments.append(edge)
            continue
        if kind is not Label.PROPOSITION:
            sorts.setdefault(edge.source, Sort.BOX)
        if kind is Label.CONNECTOR or kind is Label.PROPOSITION:
            sorts.setdefault(edge.target, Sort.BOX)
        elif kind is Label.PREDICATE:
            sorts.setdefault(edge.target, Sort.PREDICATE)
    for edge in arguments:
        # A referent points only at predicates, and a reified concept only at its term.
        if sorts.get(edge.target) is not Sort.PREDICATE and edge.label == "a1":
            sorts.setdefault(edge.source, Sort.CONCEPT)
    return {node.id: sorts.get(node.id, Sort.REFERENT) for node in graph.nodes}
