"""Checking and encoding real data, against the graphs of DRS2Graph."""

import pytest
from isomorphism import isomorphic

import drskit


@pytest.mark.parametrize("name", ["gold", "boxer"])
@pytest.mark.parametrize("encoding", drskit.ENCODINGS)
def test_graphs_are_isomorphic_to_those_of_drs2graph(shared, pmb3, drs2graph_rejects, encoding, name):
    ours, theirs = (
        {int(document.id): document.content for document in drskit.read(source)}
        for source in (
            drskit.convert(pmb3(name), encoding=encoding).text,
            shared / f"expected/graphs/{encoding}.{name}.mrp.gz",
        )
    )
    assert len(theirs) == 885 if name == "gold" else len(theirs) >= 869
    assert [number for number in theirs if not isomorphic(ours[number], theirs[number])] == []
    assert ours.keys() - theirs.keys() <= drs2graph_rejects(name, "WordNet")


@pytest.mark.parametrize("name", ["gold", "boxer", "opennmt", "simspar"])
def test_rejections_agree_but_for_unknown_senses_and_several_tops(pmb3, drs2graph_rejects, name):
    def rejected(encoding):
        return {
            found.document: found.code for found in drskit.convert(pmb3(name), encoding=encoding).rejections
        }

    ill_formed = dict.fromkeys(drs2graph_rejects(name, "Type clash"), "type-clash")
    assert rejected("bb") == ill_formed
    # A sense that WordNet lacks may still be one of two unrelated concepts.
    labelled = rejected("mrp2020")
    unrelated = drs2graph_rejects(name, "unrelated") | (drs2graph_rejects(name, "WordNet") & labelled.keys())
    assert labelled == ill_formed | dict.fromkeys(unrelated, "untranslatable")


@pytest.mark.parametrize(
    ("path", "untranslatable"),
    [
        ("clausal/pmb-2.2.0/gold.txt", []),
        ("clausal/pmb-3.0.0/gold.txt", []),
        ("clausal/pmb-4.0.0/gold.txt", [745]),
        ("paired/pmb-4.0.0.clf", [866]),
        ("release-tree", []),
    ],
)
def test_all_gold_is_well_formed_and_converts(shared, path, untranslatable):
    gold = shared / "data" / path
    assert [finding for finding in drskit.check(gold, "clf") if finding.severity == "error"] == []
    assert [finding.document for finding in drskit.convert(gold, format="clf").rejections] == untranslatable
