"""Whether two graphs, or two DRSs, are the same but for their ids. Independent of drskit's matcher."""

from collections import Counter, defaultdict

import networkx

from drskit import Edge, Graph, Node


def isomorphic(first, second):
    """Compares tops, node labels, edges and edge labels."""
    ours, theirs = _colours(first), _colours(second)
    if Counter(ours.values()) != Counter(theirs.values()):
        return False
    # Colours usually single out the nodes, and then pairing them in order is a proof.
    if _renumbered(first, ours) == _renumbered(second, theirs):
        return True
    return networkx.is_isomorphic(
        _network(first, ours), _network(second, theirs), node_match=dict.__eq__, edge_match=dict.__eq__
    )


def same_drs(first, second):
    """Whether two DRSs have the same set of clauses, up to the names of variables."""
    return isomorphic(_clause_graph(first), _clause_graph(second))


def _colours(graph):
    """For each node its label, whether it is a top, and a digest of its surroundings."""
    own = {node.id: (node.label or "", node.id in graph.tops) for node in graph.nodes}
    digests = {node: hash(colour) for node, colour in own.items()}
    for _ in range(3):
        refined = dict(digests)
        for edge in graph.edges:
            refined[edge.source] += hash(("out", edge.label, digests[edge.target]))
            refined[edge.target] += hash(("in", edge.label, digests[edge.source]))
        digests = refined
    return {node: (*own[node], digests[node]) for node in own}


def _renumbered(graph, colours):
    rank = {node: number for number, node in enumerate(sorted(colours, key=colours.get))}
    return sorted((rank[edge.source], rank[edge.target], edge.label or "") for edge in graph.edges)


def _network(graph, colours):
    labels = defaultdict(Counter)
    for edge in graph.edges:
        labels[edge.source, edge.target][edge.label or ""] += 1
    network = networkx.DiGraph()
    network.add_nodes_from((node, {"colour": colour}) for node, colour in colours.items())
    network.add_edges_from((*ends, {"labels": counts}) for ends, counts in labels.items())
    return network


def _clause_graph(drs):
    nodes, edges = {}, []
    for clause in dict.fromkeys(drs.clauses):
        centre = nodes[clause] = Node(len(nodes), clause[1])
        for position, field in enumerate((clause[0], *clause[2:])):
            node = nodes.setdefault(field, Node(len(nodes), field if field.startswith('"') else None))
            edges.append(Edge(centre.id, node.id, str(position)))
    return Graph(tuple(nodes.values()), tuple(edges), ())
