"""SBN as UD-Boxer writes it in Penman, with each concept in three parts and a node for each constant.

(s0 / "synset" :lemma "male" :pos "n" :sense "02" :Name (c0 / "Ivo"))
"""

from drskit.graphs.graph import Graph, Node, Value
from drskit.sbn.vocabulary import INVERSE_ROLES

_SPLIT_CONCEPTS = frozenset({"synset", "sense"})
_PARTS = ("lemma", "pos", "sense")


def joined(graph: Graph) -> Graph:
    """The graph of the same SBN with whole concepts, and with constants as properties."""
    roles: dict[int, list[tuple[str, Value]]] = {
        node.id: list(zip(node.properties, node.values or (), strict=True))
        for node in graph.nodes
        if node.label in _SPLIT_CONCEPTS and node.properties and "lemma" in node.properties
    }
    if not roles:
        return graph
    # A constant is a leaf that only the roles of concepts lead to.
    inner = {edge.source for edge in graph.edges} | set(graph.tops)
    inner |= {edge.target for edge in graph.edges if edge.source not in roles or edge.normal == "member"}
    leaves = {edge.target for edge in graph.edges} - inner
    constants = {node.id: node.label for node in graph.nodes if node.id in leaves and not node.properties}
    for edge in graph.edges:
        if edge.target in constants:
            inverse = f"{edge.normal}Of"
            name = inverse if inverse in INVERSE_ROLES else edge.label or ""
            roles[edge.source].append((name, constants[edge.target]))
    nodes = [
        _concept(node.id, roles[node.id]) if node.id in roles else node
        for node in graph.nodes
        if node.id not in constants
    ]
    edges = [edge for edge in graph.edges if edge.target not in constants]
    return Graph(tuple(nodes), tuple(edges), graph.tops, graph.framework)


def _concept(node_id: int, roles: list[tuple[str, Value]]) -> Node:
    label = ".".join(str(value) for part in _PARTS for name, value in roles if name == part)
    others = [role for role in roles if role[0] not in _PARTS]
    names, values = tuple(name for name, _ in others), tuple(value for _, value in others)
    return Node(node_id, label, names or None, values or None)
