"""Directed graphs as the MRP shared tasks define them."""

from typing import Any

from msgspec import Struct, field

from drskit.core.errors import DrskitError
from drskit.formats.document import Content

Value = str | bool | int | float | None

NOT_INVERTED = frozenset({"consist-of", "prep-on-behalf-of", "prep-out-of"})
"""AMR's edge labels that only look turned round."""


class Anchor(Struct, frozen=True, order=True, gc=False):
    """A piece of the text that a node or an edge stands for.

    Attributes:
        start: The place of its first character, counted from 0.
        end: The place after its last character.

    Example:
        >>> anchor = Anchor(4, 7)
        >>> "The cat sleeps."[anchor.start : anchor.end]
        'cat'
    """

    start: int = field(name="from")
    end: int = field(name="to")


class Node(Struct, frozen=True, omit_defaults=True, gc=False):
    """A node of a graph.

    Attributes:
        id: The number by which edges name it.
        label: What it says, such as a concept.
        properties: The names of its properties.
        values: One value for each property.
        anchors: The pieces of the text that it stands for.

    Example:
        >>> Node(0, "male.n.02", properties=("Name",), values=("Tom",)).label
        'male.n.02'
    """

    id: int
    label: str | None = None
    properties: tuple[str, ...] | None = None
    values: tuple[Value, ...] | None = None
    anchors: tuple[Anchor, ...] | None = None


class Edge(Struct, frozen=True, omit_defaults=True, gc=False):
    """A directed edge of a graph.

    Attributes:
        source: The id of the node that it leaves.
        target: The id of the node that it enters.
        label: What it says, such as a role.
        normal: Set if the edge is inverted, as ``ARG0-of`` is: its label when it is turned back.
        attributes: The names of its attributes.
        values: One value for each attribute.
        anchors: The pieces of the text that it stands for.
        id: Its number, if the file gives it one.

    Example:
        >>> Edge(source=0, target=1, label="ARG0-of", normal="ARG0").normal
        'ARG0'
    """

    source: int
    target: int
    label: str | None = None
    normal: str | None = None
    attributes: tuple[str, ...] | None = None
    values: tuple[Value, ...] | None = None
    anchors: tuple[Anchor, ...] | None = None
    id: int | None = None


class Graph(Content, frozen=True):
    """A directed graph. It may be ill-formed: reading does not validate.

    Attributes:
        nodes: Its nodes.
        edges: Its edges, which name the nodes by their ids.
        tops: The ids of its top nodes.
        framework: The kind of graph: "drg" for an encoded DRS, "sbn" for SBN's own graph, or another
            such as "amr".

    Example:
        >>> import drskit
        >>> graph = drskit.parse("(s / sleep-01 :ARG0 (c / cat))").content
        >>> [node.label for node in graph.nodes], graph.framework
        (['sleep-01', 'cat'], 'amr')
    """

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    tops: tuple[int, ...]
    framework: str = "drg"

    def to_networkx(self) -> Any:
        """Return a ``networkx.MultiDiGraph``, with inverted edges turned back.

        A node has the data ``label``, ``top``, ``properties`` and ``anchors``, and an edge has ``label``,
        ``attributes`` and ``anchors``. Properties and attributes are lists of a name and a value each.

        Raises:
            DrskitError: networkx is not installed.

        Example:
            >>> Graph((Node(0), Node(1, "cat.n.01")), (Edge(0, 1, "in"),), (0,)).to_networkx().in_degree(1)
            1
        """
        try:
            import networkx
        except ImportError:
            raise DrskitError("to_networkx needs networkx: pip install networkx") from None
        result = networkx.MultiDiGraph(framework=self.framework)
        tops = set(self.tops)
        for node in self.nodes:
            properties = list(zip(node.properties or (), node.values or (), strict=False))
            result.add_node(
                node.id,
                label=node.label,
                top=node.id in tops,
                properties=properties,
                anchors=node.anchors or (),
            )
        for edge in with_normal_edges(self).edges:
            attributes = list(zip(edge.attributes or (), edge.values or (), strict=False))
            result.add_edge(
                edge.source, edge.target, label=edge.label, attributes=attributes, anchors=edge.anchors or ()
            )
        return result


def spelled(value: Value) -> str:
    """A value as text, with truth values in lower case as in JSON."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def with_normal_edges(graph: Graph) -> Graph:
    """The graph with its inverted edges turned back. Penman inverts edges to reach every node."""
    edges = [
        Edge(e.target, e.source, e.normal, None, e.attributes, e.values, e.anchors) if e.normal else e
        for e in graph.edges
    ]
    return Graph(graph.nodes, tuple(edges), graph.tops, graph.framework)
