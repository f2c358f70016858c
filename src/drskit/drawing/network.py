"""A network: the vertices, arcs and frames that a picture of a graph shows, with no positions yet."""

from msgspec import Struct

from drskit.drawing.notation import Words, plain
from drskit.encodings.labels import NodeKind, node_kinds
from drskit.graphs.graph import Graph, spelled, with_normal_edges


class Vertex(Struct):
    """A node as it is drawn. `frame` is the index of the frame around it.

    Its `kind` picks its shape. A vertex of no kind is invisible, and only keeps a frame from being empty.
    """

    kind: NodeKind | None
    lines: list[Words]
    top: bool = False
    frame: int | None = None


class Arc(Struct, frozen=True):
    """An edge as it is drawn. `source` and `target` are indices of vertices."""

    source: int
    target: int
    words: Words = ()


class Frame(Struct, frozen=True):
    """A rectangle around vertices, with lines of text. `parent` is the index of the frame around it."""

    lines: list[Words]
    parent: int | None
    dashed: bool


class Network(Struct):
    vertices: list[Vertex] = []
    arcs: list[Arc] = []
    frames: list[Frame] = []
    caption: list[Words] = []

    def add(self, vertex: Vertex) -> int:
        """Add a vertex, and return its index."""
        self.vertices.append(vertex)
        return len(self.vertices) - 1


def graph_network(graph: Graph) -> Network:
    """The network of a graph. A property of a node is drawn as an edge to a constant."""
    if graph.framework == "drg":
        graph = with_normal_edges(graph)
    network, kinds, tops = Network(), _kinds(graph), set(graph.tops)
    indices = {}
    for node in graph.nodes:
        lines = [plain(node.label)] if node.label else []
        indices[node.id] = network.add(Vertex(kinds[node.id], lines, node.id in tops))
        for name, value in zip(node.properties or (), node.values or (), strict=True):
            constant = network.add(Vertex(NodeKind.CONSTANT, [plain(spelled(value))]))
            network.arcs.append(Arc(indices[node.id], constant, plain(name)))
    for edge in graph.edges:
        pairs = zip(edge.attributes or (), edge.values or (), strict=True)
        label = (edge.label or "") + "".join(f" {name}={spelled(value)}" for name, value in pairs)
        network.arcs.append(Arc(indices[edge.source], indices[edge.target], plain(label) if label else ()))
    return network


def _kinds(graph: Graph) -> dict[int, NodeKind]:
    if graph.framework == "drg":
        return node_kinds(graph)
    if graph.framework == "sbn":
        return {node.id: NodeKind.BOX if node.label == "box" else NodeKind.REFERENT for node in graph.nodes}
    return {node.id: NodeKind.CONCEPT for node in graph.nodes}
