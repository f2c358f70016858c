"""Nodes, edges and frames that wait for Graphviz to place them, and a graph as such a network."""

from msgspec import Struct

from drskit.drawing.notation import Words, plain
from drskit.encodings.labels import NodeKind, node_kinds
from drskit.graphs.graph import Graph, spelled, with_normal_edges


class Vertex(Struct):
    """`frame` is the index of the frame around it. With no `sort`, it is unseen and only fills a frame."""

    sort: NodeKind | None
    lines: list[Words]
    top: bool = False
    frame: int | None = None


class Arc(Struct, frozen=True):
    """It joins two vertices, by their indices."""

    source: int
    target: int
    words: Words = ()


class Frame(Struct, frozen=True):
    lines: list[Words]
    parent: int | None
    dashed: bool


class Network(Struct):
    vertices: list[Vertex] = []
    arcs: list[Arc] = []
    frames: list[Frame] = []
    caption: list[Words] = []

    def add(self, vertex: Vertex) -> int:
        self.vertices.append(vertex)
        return len(self.vertices) - 1


def graph_network(graph: Graph) -> Network:
    """A property of a node is drawn as an edge to a constant."""
    if graph.framework == "drg":
        graph = with_normal_edges(graph)
    network, sorts, tops = Network(), _sorts(graph), set(graph.tops)
    places = {}
    for node in graph.nodes:
        lines = [plain(node.label)] if node.label else []
        places[node.id] = network.add(Vertex(sorts[node.id], lines, node.id in tops))
        for name, value in zip(node.properties or (), node.values or (), strict=True):
            constant = network.add(Vertex(NodeKind.CONSTANT, [plain(spelled(value))]))
            network.arcs.append(Arc(places[node.id], constant, plain(name)))
    for edge in graph.edges:
        pairs = zip(edge.attributes or (), edge.values or (), strict=True)
        label = (edge.label or "") + "".join(f" {name}={spelled(value)}" for name, value in pairs)
        network.arcs.append(Arc(places[edge.source], places[edge.target], plain(label) if label else ()))
    return network


def _sorts(graph: Graph) -> dict[int, NodeKind]:
    if graph.framework == "drg":
        return node_kinds(graph)
    if graph.framework == "sbn":
        return {node.id: NodeKind.BOX if node.label == "box" else NodeKind.REFERENT for node in graph.nodes}
    return {node.id: NodeKind.CONCEPT for node in graph.nodes}
