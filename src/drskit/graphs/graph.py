"""Directed graphs as the MRP shared tasks define them."""

from msgspec import Struct, field

from drskit.formats.document import Content

Value = str | bool | int | float | None

NOT_INVERTED = frozenset({"consist-of", "prep-on-behalf-of", "prep-out-of"})
"""AMR's edge labels that only look turned round."""


class Anchor(Struct, frozen=True, order=True, gc=False):
    """The characters of the text from `start` up to, but not including, `end`."""

    start: int = field(name="from")
    end: int = field(name="to")


class Node(Struct, frozen=True, omit_defaults=True, gc=False):
    """A node; `properties` and `values` run in parallel."""

    id: int
    label: str | None = None
    properties: tuple[str, ...] | None = None
    values: tuple[Value, ...] | None = None
    anchors: tuple[Anchor, ...] | None = None


class Edge(Struct, frozen=True, omit_defaults=True, gc=False):
    """An edge; `normal` is its label when turned round, and `attributes` and `values` run in parallel."""

    source: int
    target: int
    label: str | None = None
    normal: str | None = None
    attributes: tuple[str, ...] | None = None
    values: tuple[Value, ...] | None = None
    anchors: tuple[Anchor, ...] | None = None
    id: int | None = None


class Graph(Content, frozen=True):
    """Nodes, edges between their ids, and the ids of the top nodes."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    tops: tuple[int, ...]
    framework: str = "drg"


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
