"""The mistakes of a graph parser, made one at a time in a right graph."""

from msgspec.structs import replace

from drskit import Edge, Node


def _without(parts, generator):
    lost = generator.randrange(len(parts))
    return parts[:lost] + parts[lost + 1 :]


def lost_edge(graph, generator):
    return replace(graph, edges=_without(graph.edges, generator))


def added_edge(graph, generator):
    source, target = generator.choice(graph.nodes), generator.choice(graph.nodes)
    return replace(
        graph,
        edges=_with(graph.edges, Edge(source.id, target.id, generator.choice(graph.edges).label), generator),
    )


def _with(parts, part, generator):
    place = generator.randint(0, len(parts))
    return (*parts[:place], part, *parts[place:])


def redirected_edge(graph, generator):
    wrong, target = generator.choice(graph.edges), generator.choice(graph.nodes).id
    return replace(graph, edges=tuple(replace(e, target=target) if e is wrong else e for e in graph.edges))


def added_node(graph, generator):
    node = Node(max(node.id for node in graph.nodes) + 1, generator.choice(graph.nodes).label)
    return replace(graph, nodes=(*graph.nodes, node))


def lost_node(graph, generator):
    lost = generator.choice(graph.nodes).id
    return replace(
        graph,
        nodes=tuple(node for node in graph.nodes if node.id != lost),
        edges=tuple(edge for edge in graph.edges if lost not in (edge.source, edge.target)),
        tops=tuple(top for top in graph.tops if top != lost),
    )


def unknown_label(graph, generator):
    wrong = generator.choice([part for part in graph.nodes + graph.edges if part.label])
    return _relabelled(graph, lambda part: "<unk>" if part is wrong else part.label)


def lower_case(graph, generator):
    return _relabelled(graph, lambda part: part.label and part.label.lower())


def _relabelled(graph, label_of):
    nodes, edges = (
        tuple(replace(part, label=label_of(part)) for part in parts) for parts in (graph.nodes, graph.edges)
    )
    return replace(graph, nodes=nodes, edges=edges)


FLOORS = {
    lost_edge: 0.90,
    added_edge: 0.90,
    redirected_edge: 0.90,
    added_node: 0.95,
    lost_node: 0.85,
    unknown_label: 0.85,
    lower_case: 0.99,
}
"""Each slip, and the clause F that salvage must reach on gold with that slip in every graph."""
