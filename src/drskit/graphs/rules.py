# cython: language_level=3
"""The rules for a graph of any framework: every id names one node, and every property has a value."""

from drskit.core.errors import Finding
from drskit.core.limits import MAX_GRAPH_SIZE, too_large
from drskit.graphs.graph import Graph


def check_graph(graph: Graph) -> tuple[Graph | None, list[Finding]]:
    """The graph, or None if it is ill-formed, and all findings."""
    if len(graph.nodes) + len(graph.edges) > MAX_GRAPH_SIZE:
        return None, list(too_large("nodes and edges", MAX_GRAPH_SIZE).findings)
    findings: list[Finding] = []
    ids: set[int] = set()
    for node in graph.nodes:
        if node.id in ids:
            findings.append(Finding("repeated-node", f"two nodes have the id {node.id}"))
        ids.add(node.id)
        if len(node.properties or ()) != len(node.values or ()):
            findings.append(Finding("missing-value", f"node {node.id} needs one value for each property"))
    for edge in graph.edges:
        if edge.source not in ids or edge.target not in ids:
            missing = edge.target if edge.source in ids else edge.source
            message = f"edge {edge.source} -> {edge.target} names node {missing}, which is not in the graph"
            findings.append(Finding("unknown-node", message))
        if len(edge.attributes or ()) != len(edge.values or ()):
            message = f"edge {edge.source} -> {edge.target} needs one value for each attribute"
            findings.append(Finding("missing-value", message))
    for top in graph.tops:
        if top not in ids:
            findings.append(Finding("unknown-node", f"the top, node {top}, is not in the graph"))
    return (None if findings else graph), findings
