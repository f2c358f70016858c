"""Corpus statistics, and graphs to and from other libraries."""

import json

import networkx
import penman
import pytest
from generators import clf, random_drs, rename, shuffle

import drskit
from drskit import Edge, Graph, Node


def test_duplicates_are_found_up_to_renaming_and_order():
    first = [random_drs(seed, size=6) for seed in (3, 5, 6)]
    disguised = [rename(shuffle(drs, 1), 2) for drs in first]
    train, test = drskit.stats([*first, disguised[0]], [*disguised[1:], random_drs(9, size=6)]).inputs
    assert (train.documents, train.duplicates, train.shared) == (4, 1, None)
    assert (test.duplicates, test.shared) == (0, 2)


def test_inputs_in_different_notations_are_compared_as_graphs(examples, tmp_path):
    drskit.convert(examples / "gold.clf", tmp_path / "bb.mrp", encoding="bb")
    drskit.convert(examples / "gold.clf", tmp_path / "plain.mrp")
    inputs = drskit.stats(examples / "gold.clf", tmp_path / "bb.mrp", tmp_path / "plain.mrp").inputs
    assert [one.shared for one in inputs] == [None, 12, 12]


def test_sizes_and_labels_leave_out_what_is_ill_formed():
    [corpus] = drskit.stats(
        ["cat.n.01 NEGATION <1 purr.v.01 Agent -1", "cat.n.01", "cat.n.01 Agent +4"]
    ).inputs
    assert (corpus.documents, corpus.rejections[0].document) == (3, 3)
    assert corpus.sizes == {"boxes": 3, "referents": 3, "conditions": 4}
    assert corpus.labels == {
        "concepts": {"cat.n.01": 2, "purr.v.01": 1},
        "operators": {"NEGATION": 1},
        "roles": {"Agent": 1},
    }


@pytest.mark.parametrize("encoding", ["mrp2020", "bb"])
def test_shapes_agree_with_networkx(encoding):
    graphs = [drskit.encode(random_drs(seed), encoding) for seed in range(60)]
    graphs.append(Graph((Node(0), Node(1)), (Edge(0, 1, "in"), Edge(1, 0, "in")), (0,)))
    theirs = [graph.to_networkx() for graph in graphs]
    degrees = [[degree for _, degree in graph.in_degree] for graph in theirs]
    assert drskit.stats(graphs).inputs[0].shares == {
        "trees": sum(map(networkx.is_arborescence, theirs)) / 61,
        "cyclic": sum(not networkx.is_directed_acyclic_graph(graph) for graph in theirs) / 61,
        "multi_rooted": sum(some.count(0) > 1 for some in degrees) / 61,
        "reentrant": sum(degree > 1 for some in degrees for degree in some) / sum(map(len, degrees)),
    }


def test_graphs_and_trees_of_penman_are_documents():
    text = "(s / sleep-01 :ARG0 (c / cat))"
    assert drskit.score([penman.decode(text)], [penman.parse(text)]).matched == 4
    assert drskit.score(penman.decode(text), [text]).f1 == 1


def test_a_label_stays_text_in_a_table():
    result = drskit.stats([clf('b REF x | b a<1 "n.01" x')])
    assert "a&lt;1.n.01" in result.table("html")


def test_the_figures_of_mtool(run, shared):
    outcome = run("stats", shared / "data/clausal/pmb-3.0.0/gold.txt", "--encoding", "mrp2020", "--json")
    [corpus] = json.loads(outcome.stdout)["inputs"]
    shares = [round(100 * corpus[name], 2) for name in ("trees", "cyclic", "multi_rooted", "reentrant")]
    assert shares == [0.90, 0.45, 31.75, 26.31]
