import json

import pytest
from generators import clf

import drskit

TEXT = "“Well, the cat” sat."


def line(nodes, edges=(), **fields):
    nodes = [{"id": number} | node for number, node in enumerate(nodes)]
    return json.dumps({"id": "1", "framework": "eds", "nodes": nodes, "edges": edges} | fields) + "\n"


def two_nodes(*edges):
    return line([{"label": "a"}, {"label": "b"}], [{"source": 0, "target": 1} | edge for edge in edges])


def counts(kind, gold, system):
    found = drskit.score(gold, system).kinds[kind]
    return found.gold, found.system, found.matched


def test_the_kinds_of_fact_are_counted_apart_and_add_up():
    edge = {"source": 0, "target": 1, "label": "A", "attributes": ["remote"], "values": [True]}
    node = {"label": "Cat", "properties": ["NUM", "pers"], "values": ["SG", 3]}
    other = {"label": "cat", "properties": ["num"], "values": ["sg"], "anchors": [{"from": 0, "to": 3}]}
    score = drskit.score(line([node, {}], [edge], tops=[0]), line([other, {}], [edge], tops=[1]))
    assert {kind: (c.gold, c.system, c.matched) for kind, c in score.kinds.items()} == {
        "tops": (1, 1, 0),
        "labels": (1, 1, 1),
        "properties": (2, 1, 1),
        "anchors": (0, 1, 0),
        "edges": (1, 1, 1),
        "attributes": (1, 1, 1),
    }
    assert (score.gold, score.system, score.matched) == (6, 6, 4)


BACK = {"source": 1, "target": 0}


@pytest.mark.parametrize(
    ("gold", "system", "matched"),
    [
        ({"label": "ARG0"}, {"label": "arg0"}, 1),
        ({"label": ""}, {}, 1),
        ({"label": "in"}, {}, 0),
        ({"label": "ARG0"}, BACK | {"label": "ARG0-of"}, 1),
        ({"label": "domain"}, BACK | {"label": "mod"}, 1),
        ({"label": "part"}, BACK | {"label": "whole", "normal": "part"}, 1),
        ({"label": "prep-out"}, BACK | {"label": "prep-out-of"}, 0),
        ({"label": "Part"}, BACK | {"label": "PartOf"}, 0),
        ({"label": "EQU"}, BACK | {"label": "EQU"}, 0),
    ],
)
def test_which_edges_are_equal(gold, system, matched):
    assert counts("edges", two_nodes(gold), two_nodes(system)) == (1, 1, matched)


def test_parallel_edges_count_apart_and_repeats_once():
    assert counts("edges", two_nodes({"label": "p"}, {"label": "q"}), two_nodes(*[{"label": "p"}] * 2)) == (
        2,
        1,
        1,
    )


def test_edges_match_between_nodes_whose_labels_differ():
    system = line([{"label": "c"}, {"label": '"b"'}], [{"source": 0, "target": 1}])
    assert drskit.score(two_nodes({}), system).matched == 1


def test_a_label_matches_no_fact_of_another_kind():
    loop = line([{}], [{"source": 0, "target": 0, "label": "top"}], tops=[0])
    assert drskit.score(line([{"label": "top"}]), loop).matched == 0


@pytest.mark.parametrize(
    ("name", "value", "facts"),
    [
        ("remote", False, 0),
        ("effective", "False", 0),
        ("member", False, 0),
        ("remote", True, 1),
        ("x", False, 1),
    ],
)
def test_attributes_that_are_false_by_default_do_not_count(name, value, facts):
    graph = two_nodes({"label": "A", "attributes": [name], "values": [value]})
    assert counts("attributes", graph, graph) == (facts, facts, facts)


def test_an_attribute_belongs_to_the_label_of_its_edge():
    gold, system = (two_nodes({"label": label, "attributes": ["remote"], "values": [True]}) for label in "AP")
    assert counts("attributes", gold, system) == (1, 1, 0)


@pytest.mark.parametrize(
    ("gold", "system", "matched"),
    [
        (["the cat"], ["cat", "the"], 1),
        (["cat"], [" cat” "], 1),
        (["cat"], ["ca", "t” "], 1),
        (["Well"], ["“Well,"], 1),
        (["Well, the"], ["Well,", "the"], 0),
        (["Well,", "the"], ["Well", "the"], 1),
        (["Well, the"], ["Well", "the"], 0),
        (["the cat"], ["cat"], 0),
    ],
)
def test_anchors_are_compared_by_the_characters_they_cover(gold, system, matched):
    def node(pieces):
        return {"anchors": [{"from": TEXT.index(p), "to": TEXT.index(p) + len(p)} for p in pieces]}

    # A system need not repeat the text.
    for text in ({"input": TEXT}, {}):
        assert counts("anchors", line([node(gold)], input=TEXT), line([node(system)], **text)) == (
            1,
            1,
            matched,
        )


def test_node_ids_may_be_any_integers():
    system = line([{"id": -4, "label": "a"}, {"id": 2**40, "label": "b"}], [{"source": -4, "target": 2**40}])
    assert drskit.score(two_nodes({}), system).f1 == 1


@pytest.mark.parametrize("encoding", drskit.ENCODINGS)
def test_clauses_score_as_their_converted_graphs_do(examples, encoding):
    gold, system = examples / "gold.clf", examples / "system.clf"
    gold_graphs, system_graphs = (drskit.convert(path, encoding=encoding).text for path in (gold, system))
    pairs = (gold, system), (gold_graphs, system_graphs), (gold, system_graphs), (gold_graphs, system)
    scores = [drskit.score(*pair, encoding=encoding) for pair in pairs]
    assert len({(score.documents, score.gold, score.system, score.matched) for score in scores}) == 1
    assert 0.5 < scores[0].f1 < 1


@pytest.mark.parametrize(
    ("document", "code"),
    [
        ("b1 RESULT b3 | b2 RESULT b3", "several-tops"),
        ('b1 REF x1 | b1 zorp "n.01" x1 | b1 entity "n.01" x1', "unknown-sense"),
    ],
)
def test_only_the_published_profile_rejects_what_drs2graph_does(document, code):
    text = clf(document, 'b1 REF x1 | b1 zorp "n.01" x1')
    assert drskit.score(text, text, encoding="bb").f1 == 1
    assert drskit.score(text, text, profile="published").gold_rejected == 0
    published = drskit.score(text, text, encoding="bb", profile="published")
    assert [(finding.document, finding.code) for finding in published.gold_rejections] == [(1, code)]
