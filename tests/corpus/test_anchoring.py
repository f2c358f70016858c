"""Anchors fit the text, and come from SBN too."""

import json

import pytest

import drskit

CLAUSES = 'b REF x % Tib [0...3]\nb cat "n.01" x % Tib [0...3]\nb REF e\nb purr "v.01" e % purrs [5...10]\n\n'
SBN = (
    '%%% header\ncat.n.01 Name "Tib" % Tib, [0-4]\n  NEGATION -1 % never [5-10]\n'
    "purr.v.01 Agent -1 % purrs. [11-17]\n"
)


@pytest.mark.parametrize("text", ["Tib , purrs .", "The kettle sings.", "Tib", ""])
def test_a_text_that_does_not_fit_rejects_its_document_alone(text):
    done = drskit.convert(CLAUSES * 2, anchors=True, text=[text, "Tib, purrs."])
    [rejection] = done.rejections
    assert (done.written, rejection.document, rejection.code) == (1, 1, "text-mismatch")
    assert ("'purrs'" if text.startswith("Tib") else "'Tib'") in rejection.message


@pytest.mark.parametrize("text", [None, ["Tib, never purrs."]])
@pytest.mark.parametrize("encoding", ["mrp2020", "bb"])
def test_sbn_gives_anchors(text, encoding):
    graph = json.loads(drskit.convert(SBN, anchors=True, text=text, encoding=encoding).text)
    words = {
        part.get("label"): [graph["input"][anchor["from"] : anchor["to"]] for anchor in part["anchors"]]
        for part in graph["nodes"] + graph["edges"]
        if "anchors" in part
    }
    expected = {"cat.n.01": ["Tib,"], "Name": ["Tib,"], "NEGATION": ["never"], "Agent": ["purrs."]}
    assert expected.items() <= words.items()


def test_the_own_graph_of_sbn_has_anchors():
    nodes = drskit.encode(SBN, anchors=True).nodes
    assert [node.anchors and node.anchors[0].start for node in nodes] == [None, 5, 0, 11]


def test_sbn_without_offsets_gets_a_note():
    assert "1 graphs have no anchors" in drskit.convert(["cat.n.01"], anchors=True).notes[-1]


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_the_raw_text_of_the_pmb_fits(shared, release):
    folder = shared / f"data/clausal/pmb-{release}"
    done = drskit.convert(folder / "gold.txt", encoding="bb", anchors=True, text=folder / "gold.raw")
    assert not [found for found in done.rejections if found.code == "text-mismatch"]
