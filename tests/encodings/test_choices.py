from itertools import product

import pytest
from generators import clf, random_drs, rename, shuffle
from isomorphism import isomorphic

import drskit
from drskit import Edge, Encoding, Graph, Node

COMBINATIONS = [
    Encoding(arguments, predicate, concept, membership)
    for arguments, predicate, concept, membership in product(
        ("fork", "chain", "chain-args"),
        ("node", "edge"),
        ("reified-node", "reified-edge", "edge", "label"),
        ("explicit", "typed", "implicit", "typed-implicit"),
    )
    if predicate == "node" or "implicit" not in membership
]


def graph(edges, **labels):
    """A graph from edges such as ``b in x`` (``-`` for no label), whose top is b."""
    triples = [edge.split() for edge in edges.split(", ")]
    names = sorted({name for source, _, target in triples for name in (source, target)})
    return Graph(
        tuple(Node(number, labels.get(name)) for number, name in enumerate(names)),
        tuple(
            Edge(names.index(s), names.index(t), None if label == "-" else label) for s, label, t in triples
        ),
        (names.index("b"),),
    )


@pytest.mark.parametrize(
    ("encoding", "edges", "labels"),
    [
        ("bb-typed", "b ref x, b con c, c a1 x, b bin r, r a1 x, r a2 k", "c r"),
        ("bb", "b in x, b in c, c a1 x, b in r, r a1 x, r a2 k", "c r"),
        ("l18", "b in x, b cat.n.01 c, c a1 x, b Name r, r a1 x, r a2 k", ""),
        ("l18-star", "b in x, b cat.n.01 x, b Name r, r a1 x, r a2 k", ""),
        ("fork-node-edge", "b in x, b cat.n.01 x, b in r, r a1 x, r a2 k", "r"),
        ("chain-node-edge", "b in x, b cat.n.01 x, b in r, x - r, r - k", "r"),
        ("chain-node-edge-args", "b in x, b cat.n.01 x, b in r, x a1 r, r a2 k", "r"),
        ("fork-edge-label", "b in x, b Name r, r a1 x, r a2 k", "x"),
        ("fork-node-label", "b in x, b in r, r a1 x, r a2 k", "x r"),
        ("chain-node-label", "b in x, b in r, x - r, r - k", "x r"),
        ("chain-node-label-args", "b in x, b in r, x a1 r, r a2 k", "x r"),
        ("mrp2020", "b in x, x - r, r - k", "x r"),
        ("mrp2020-args", "b in x, x a1 r, r a2 k", "x r"),
        ("bb,membership=typed-implicit", "b ref x, b con c, c a1 x, r a1 x, r a2 k", "c r"),
        ("concept=reified-edge", "b in x, b cat.n.01 c, c a1 x, x - r, r - k", "r"),
    ],
)
def test_each_encoding_of_a_named_cat(encoding, edges, labels):
    names = {node: "Name" if node == "r" else "cat.n.01" for node in labels.split()}
    encoded = drskit.encode(clf('b1 REF x1 | b1 cat "n.01" x1 | b1 Name x1 "Tom"'), encoding)
    assert isomorphic(encoded, graph(edges, k='"Tom"', **names))


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ("b RESULT p | b CONTRAST p | b RESULT p", graph("b RESULT p, b CONTRAST p")),
        ("p PRESUPPOSITION b", graph("p PRESUPPOSITION b")),
        ("b DIS p q", graph("b DIS p, p DIS q")),
        ("b IMP p q | q NOT s", graph("b IMP p, p IMP q, q NOT s")),
        ("b DRS p | b DRS q | b RESULT p q", graph("b DRS p, b DRS q, b RESULT p, p RESULT q")),
        ("b REF x | b NOT p | p PRP x q", graph("b in x, b NOT p, p in x, x PRP q")),
        ("b REF x | b Proposition x p", graph("b in x, x Proposition p")),
        ("b REF x | b PartOf x x | b PartOf x x", graph("b in x, x - r, r - x", r="PartOf")),
        ('b REF x | b EQU "now" x', graph("b in x, b in r, k - r, r - x", r="EQU", k='"now"')),
        (
            'b REF x | b TPR x "now" | b EQU x "now"',
            graph("b in x, x - r, r - k, x - s, s - k", r="TPR", s="EQU", k='"now"'),
        ),
        ("b REF x | b NOT p | p Of x x", graph("b in x, b NOT p, p in r, x - r, r - x", r="Of")),
        (
            'b REF x | b NOT p | p cat "n.01" x | b Of x x',
            graph("b in x, b NOT p, p in x, b in r, x - r, r - x", r="Of", x="cat.n.01"),
        ),
    ],
)
def test_boxes_constants_and_implicit_membership(document, expected):
    assert isomorphic(drskit.encode(drskit.parse(clf(document), "clf")), expected)


@pytest.mark.parametrize("encoding", COMBINATIONS, ids=str)
def test_every_combination_ignores_names_order_and_repeats(encoding):
    for seed in range(12):
        drs = random_drs(seed, release="2.2" if seed % 2 else "4.0")
        disguised = shuffle(rename(drskit.DRS(drs.clauses + drs.clauses[:3]), seed), seed)
        encoded = drskit.encode(drs, encoding)
        assert drskit.check(encoded) == []
        assert isomorphic(encoded, drskit.encode(disguised, str(encoding)))


def test_every_choice_changes_the_graph(examples):
    document = next(drskit.read(examples / "gold.clf"))
    graphs = [drskit.encode(document, encoding) for encoding in COMBINATIONS]
    assert not any(isomorphic(one, other) for at, one in enumerate(graphs) for other in graphs[:at])


@pytest.mark.parametrize("name", ["mrp2021", "bb,colour=red", "bb,concept=box", "l18,membership=implicit"])
def test_an_unknown_or_inconsistent_encoding_is_refused(name):
    with pytest.raises(drskit.SettingsError):
        drskit.encode("b1 REF x1", name)
