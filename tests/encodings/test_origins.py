"""The encoder and the decoder say which clauses are behind each node and edge."""

import pytest

from drskit import DRS, ENCODINGS
from drskit.drs.rules import check_drs
from drskit.encodings.decoder import decode_graph
from drskit.encodings.encoder import encode_drs, encode_with_origins

TEXT = """b1 REF x1
b1 cat "n.01" x1
b1 Name x1 "tom"
b1 NEGATION b2
b2 REF e1
b2 sleep "v.01" e1
b2 Agent e1 x1"""
CAT, _ = check_drs(DRS(tuple(tuple(line.split()) for line in TEXT.split("\n"))), None)


def operators_behind(graph, origins):
    """The label of each node and edge, with the operators of its clauses."""
    parts = [(node.label, origins.nodes[node.id]) for node in graph.nodes]
    parts += [(edge.label, origins.edges[edge.source, edge.target, edge.label]) for edge in graph.edges]
    return [(label, [origins.drs.clauses[item][1] for item in items]) for label, items in parts]


def test_origins_in_mrp2020():
    graph, origins = encode_with_origins(CAT, ENCODINGS["mrp2020"])
    assert list(origins.names.values()) == ["b1", "x1", "b2", "e1", '"tom"']
    assert list(origins.reified.values()) == [2, 6]
    behind = dict(operators_behind(graph, origins))
    assert behind["cat.n.01"] == ["cat"]
    assert behind['"tom"'] == behind["Name"] == ["Name"]
    assert behind["NEGATION"] == ["NEGATION"]
    assert behind["in"] == ["REF"]


@pytest.mark.parametrize("encoding", ENCODINGS.values(), ids=str)
def test_every_clause_is_behind_something_and_the_decoder_agrees(encoding):
    graph, origins = encode_with_origins(CAT, encoding)
    assert graph == encode_drs(CAT, encoding)
    assert all(origins.edges.values())
    found = {item for items in (*origins.nodes.values(), *origins.edges.values()) for item in items}
    assert found == set(range(len(CAT.clauses)))
    decoded = decode_graph(graph, encoding, None)
    assert operators_behind(graph, decoded.origins()) == operators_behind(graph, origins)
