import json

import pytest

import drskit

ALIGNED = """\
b1 REF x1             % No [0...2]
b1 NEGATION b2        % No [0...2]
b1 person "n.01" x1   % man [3...6]
b1 male "n.02" x1     % at~all [7...13] man [3...6]
b1 Quantity x1 "0"    % No [0...2]
b1 Quantity x1 "0"    % % [14...15] ] [16...17]
b2 DIS b3 b4          % or [18...20]
b2 entity "n.01" "me" % me [21...23]
"""


def anchors(parts):
    return [
        (part.label, [(anchor.start, anchor.end) for anchor in part.anchors])
        for part in parts
        if part.anchors
    ]


def test_a_labelled_referent_has_the_spans_of_its_concepts_too():
    graph = drskit.encode(ALIGNED, anchors=True)
    assert dict(anchors(graph.nodes)) == {
        "male.n.02": [(0, 2), (3, 6), (7, 13)],
        "Quantity": [(14, 15), (16, 17)],
        "entity.n.01": [(21, 23)],
    }
    assert sorted(anchors(graph.edges)) == [("DIS", [(18, 20)]), ("NEGATION", [(0, 2)])]


@pytest.mark.parametrize(("encoding", "parts"), [("bb", "nodes"), ("l18-star", "edges")])
def test_a_concept_takes_the_spans_of_one_that_it_displaces(encoding, parts):
    document = 'b1 REF x1 % a [0...1]\nb1 person "n.01" x1 % b [2...3]\nb1 male "n.02" x1 % c [4...5]'
    graph = drskit.encode(document, encoding, anchors=True)
    assert ("male.n.02", [(2, 3), (4, 5)]) in anchors(getattr(graph, parts))
    assert (None, [(0, 1)]) in anchors(graph.nodes)


def test_anchors_are_written_only_on_request():
    plain, anchored = (drskit.convert(ALIGNED, anchors=wanted).text for wanted in (False, True))
    assert "anchors" not in plain
    assert (json.loads(plain)["flavor"], json.loads(anchored)["flavor"]) == (2, 2)
    assert json.loads(anchored)["input"] == "No man at all % ] or me"


def test_anchors_point_into_the_given_text(examples):
    written = drskit.convert(examples / "gold.clf", text=examples / "sentences.txt", anchors=True).text
    document = next(drskit.read(written))
    [[(start, end)]] = [spans for label, spans in anchors(document.content.nodes) if label == "vote.v.01"]
    assert document.sentence[start:end] == "voted"
