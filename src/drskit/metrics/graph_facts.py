# cython: language_level=3
"""The tuples of the MRP metric, normalised as mtool does it."""

import cython

from drskit.graphs.graph import Edge, Graph
from drskit.metrics.anchors import all_empty, covered_text

_TOP = ("top",)  # No label can equal it.
_FALSE_BY_DEFAULT = frozenset({"remote", "effective", "member"})


def mrp_facts(
    graph: Graph, text: str | None, with_anchors: bool
) -> tuple[list[tuple[object, ...]], tuple[int, ...]]:
    """The distinct tops, labels, properties, anchors, edges and attributes, and the number of each."""
    tops: dict[tuple[object, ...], bool] = {(_TOP, top): True for top in graph.tops}
    labels: list[tuple[object, ...]] = []
    properties: dict[tuple[object, ...], bool] = {}
    anchors: list[tuple[object, ...]] = []
    edges: dict[tuple[object, ...], bool] = {}
    attributes: dict[tuple[object, ...], bool] = {}
    for node in graph.nodes:
        if (label := node.label) is not None:
            labels.append((label.lower(), node.id))
        if node.properties:
            for name, value in zip(node.properties, node.values or (), strict=True):
                properties[("property", name.lower(), str(value).lower()), node.id] = True
        if with_anchors and node.anchors and not all_empty(node.anchors):
            anchors.append((("anchor", covered_text(node.anchors, text)), node.id))
    for edge in graph.edges:
        fact = _normal_edge(edge)
        edges[fact] = True
        if edge.attributes:
            for name, value in zip(edge.attributes, edge.values or (), strict=True):
                key = "attribute", fact[0], name.lower(), str(value).lower()
                if key[3] != "false" or key[2] not in _FALSE_BY_DEFAULT:
                    attributes[key, fact[1], fact[2]] = True
    sizes = len(tops), len(labels), len(properties), len(anchors), len(edges), len(attributes)
    return [*tops, *labels, *properties, *anchors, *edges, *attributes], sizes


@cython.cfunc
def _normal_edge(edge: Edge) -> tuple[str, int, int]:
    if edge.normal == "mod":
        return "domain", edge.source, edge.target
    if edge.normal:
        return edge.normal.lower(), edge.target, edge.source
    label: str = (edge.label or "").lower()
    if label == "mod":
        return "domain", edge.target, edge.source
    if label.endswith("-of") and not label.startswith("prep-"):
        return label[:-3], edge.target, edge.source
    return label, edge.source, edge.target
