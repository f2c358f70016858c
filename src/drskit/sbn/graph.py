# cython: language_level=3
"""The graph of an SBN: a node for each box and each concept, with constants as properties."""

from collections.abc import Sequence

import cython
from msgspec import structs

from drskit.graphs.graph import Anchor, Edge, Graph, Node
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import INVERSE_ROLES

_INVERSES = {name: (name[:-2] + "-of", name[:-2]) for name in INVERSE_ROLES}


def sbn_graph(sbn: CheckedSBN) -> Graph:
    """Boxes are numbered first, then concepts. The edges of each node are in the order of the text."""
    number: cython.Py_ssize_t
    boxes: cython.Py_ssize_t = len(sbn.connectors) + 1
    edges: list[Edge | None] = [None] * len(sbn.sbn.items)
    constants: dict[int, list[tuple[str, str]]] = {}
    for number, connector in enumerate(sbn.connectors, 1):
        if connector.parent is not None:
            edges[connector.item] = Edge(connector.parent, number, connector.name)
    for role in sbn.roles:
        if (constant := role.constant) is not None:
            constants.setdefault(role.source, []).append((role.name, constant))
            continue
        target = role.box if role.concept is None else boxes + role.concept
        if (inverse := _INVERSES.get(role.name)) is None:
            edges[role.item] = Edge(boxes + role.source, target or 0, role.name)
        else:
            edges[role.item] = Edge(boxes + role.source, target or 0, inverse[0], inverse[1])
    nodes = [Node(number, "box") for number in range(boxes)]
    for number, concept in enumerate(sbn.concepts):
        edges[concept.item] = Edge(concept.box, boxes + number, "member")
        if (pairs := constants.get(number)) is None:
            nodes.append(Node(boxes + number, concept.name))
        else:
            names, values = tuple([pair[0] for pair in pairs]), tuple([pair[1] for pair in pairs])
            nodes.append(Node(boxes + number, concept.name, names, values))
    return Graph(tuple(nodes), tuple([edge for edge in edges if edge is not None]), (0,), "sbn")


def anchored_sbn_graph(sbn: CheckedSBN, spans: Sequence[tuple[Anchor, ...]]) -> Graph:
    """The graph, in which each concept and each later box has the anchors of its item."""
    graph = sbn_graph(sbn)
    items = [connector.item for connector in sbn.connectors] + [concept.item for concept in sbn.concepts]
    nodes = [structs.replace(node, anchors=spans[items[node.id - 1]] or None) for node in graph.nodes[1:]]
    return structs.replace(graph, nodes=(graph.nodes[0], *nodes))
