"""The measures by which the MRP shared tasks compare the graphs of different frameworks."""

from msgspec import Struct

from drskit.graphs.graph import Graph


class Shape(Struct, frozen=True, gc=False):
    """The shape of one graph. As in mtool, a node that has no edge and is no top plays no part in it.

    Attributes:
        connected_nodes: The nodes that do play a part.
        reentrant_nodes: Those with several incoming edges.
        is_cyclic: Whether its edges form a directed cycle.
        is_multi_rooted: Whether several nodes have no incoming edge.
        is_tree: Whether it has one root, from which just one path leads to each node.
    """

    connected_nodes: int
    reentrant_nodes: int
    is_cyclic: bool
    is_multi_rooted: bool
    is_tree: bool


def shape_of_graph(graph: Graph) -> Shape:
    """Inverted edges count as they are when turned back."""
    incoming = dict.fromkeys(graph.tops, 0)
    below: dict[int, list[int]] = {}
    for edge in graph.edges:
        source, target = (edge.target, edge.source) if edge.normal else (edge.source, edge.target)
        incoming.setdefault(source, 0)
        incoming[target] = incoming.get(target, 0) + 1
        below.setdefault(source, []).append(target)
    reentrant = sum([count > 1 for count in incoming.values()])
    reached = [node for node, count in incoming.items() if not count]
    roots = len(reached)
    for node in reached:  # A topological sort, which never reaches the nodes of a cycle.
        for target in below.get(node, ()):
            incoming[target] -= 1
            if not incoming[target]:
                reached.append(target)
    is_cyclic = len(reached) < len(incoming)
    return Shape(
        len(incoming), reentrant, is_cyclic, roots > 1, roots == 1 and not reentrant and not is_cyclic
    )
