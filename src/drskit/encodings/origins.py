"""The variable, constant or clause behind each node and edge of an encoded DRS.

`encoder.encode_with_origins` and `decoder.Decoded.origins` both give a `GraphOrigins`.
"""

from collections import defaultdict

from msgspec import Struct

from drskit.drs.clauses import CONCEPT, PREDICATE, PROPOSITION, REFERENT, THREE_BOX, CheckedDRS, concept_name
from drskit.encodings.choices import MEMBERSHIP_LABELS
from drskit.graphs.graph import Graph

EdgeKey = tuple[int, int, str | None]
"""The source, target and label of an edge."""


class GraphOrigins(Struct, frozen=True):
    """Where the parts of a graph come from. A clause is given by its index in `drs.clauses`.

    Attributes:
        drs: The DRS that the graph encodes.
        names: For each node of a box, a referent or a constant, that name: ``b1``, ``x1`` or ``"now"``.
        reified: For each other node, the role, comparison or concept clause that it stands for.
        nodes: For each node, the clauses behind its label. They are the clause of a reified node, the
            concepts of a referent that have no node of their own, and all clauses that use a constant.
        edges: For each edge, the clauses behind it. The edges of a reified node come from its clause.
    """

    drs: CheckedDRS
    names: dict[int, str]
    reified: dict[int, int]
    nodes: dict[int, list[int]]
    edges: dict[EdgeKey, list[int]]


def trace(drs: CheckedDRS, graph: Graph, names: dict[int, str], reified: dict[int, int]) -> GraphOrigins:
    """Find the clauses behind each node and edge, given what each node stands for."""
    by_name, by_named_edge = _clauses_by_name(drs, set(reified.values()))
    nodes = {node: by_name[name] for node, name in names.items()}
    nodes |= {node: [item] for node, item in reified.items()}
    edges = {}
    for edge in graph.edges:
        source, target, label = key = edge.source, edge.target, edge.label or None
        if source in reified or target in reified:
            edges[key] = nodes[source if source in reified else target]
        else:
            label = "in" if label in MEMBERSHIP_LABELS else label
            edges[key] = by_named_edge[names[source], names[target], label]
    return GraphOrigins(drs, names, reified, nodes, edges)


def _clauses_by_name(
    drs: CheckedDRS, reified: set[int]
) -> tuple[defaultdict[str, list[int]], defaultdict[tuple[str, str, str | None], list[int]]]:
    """The clauses behind the nodes and edges that a DRS may have, with names in place of node ids."""
    nodes: defaultdict[str, list[int]] = defaultdict(list)
    edges: defaultdict[tuple[str, str, str | None], list[int]] = defaultdict(list)
    clauses = set(drs.clauses)
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        box, name = clause[:2]
        terms = clause[3:] if kind is CONCEPT else clause[2:]
        first = terms[0]
        labelled = {term for term in terms if term[0] == '"'}
        if kind is CONCEPT and item not in reified:
            labelled.add(first)
            edges[box, first, concept_name(clause)].append(item)
            if (box, "REF", first) not in clauses:
                edges[box, first, "in"].append(item)
        elif kind is not CONCEPT and kind is not PREDICATE:
            edges[box, first, "in" if kind in (REFERENT, PROPOSITION) else name].append(item)
            if kind in (THREE_BOX, PROPOSITION):
                edges[first, terms[1], name].append(item)
        for term in labelled:
            nodes[term].append(item)
    return nodes, edges
