"""Scores by tag and by number of boxes."""

import json

import pytest

import drskit

GOLD = (
    "p01/d0001\tA cat.\tcat.n.01\np01/d0002\tNo rain.\tNEGATION <1 rain.v.01\np01/d0003\tA dog.\tdog.n.01\n"
)
SYSTEM = ["cat.n.01", "cat.n", "dog.n.01"]


@pytest.mark.parametrize(
    "lines",
    [["pet short", "", "pet"], ["p01/d0003\tpet", "p01/d0001\tshort pet"], ["1\tpet short", "3\tpet", "2\t"]],
)
def test_tags_go_by_id_by_number_or_by_position(lines):
    groups = drskit.score_by(GOLD, SYSTEM, lines).groups
    assert {tag: (score.documents, score.f1) for tag, score in groups.items()} == {
        "pet": (2, 1),
        "short": (1, 1),
    }


@pytest.mark.parametrize("lines", [["a", "b"], ["a", "b", "c", "d"], ["p09/d0009\ta"]])
def test_tags_that_do_not_fit_are_refused(lines):
    with pytest.raises(drskit.PairingError):
        drskit.score_by(GOLD, SYSTEM, lines)


def test_groups_by_boxes_add_up_to_the_whole(examples):
    result = drskit.score_by(examples / "gold.clf", examples / "system.clf", "boxes")
    assert len(result.groups) > 2
    assert sum(result.groups.values()) == drskit.Counts(141, 128, 110)


def test_compare_gives_each_group(run, examples):
    gold = examples / "gold.clf"
    result = json.loads(run("compare", gold, examples / "system.clf", gold, "--by", "boxes", "--json").stdout)
    assert sum(group["documents"] for group in result["systems"][0]["groups"].values()) == 12
    assert all(group["pairs"][0]["difference"] <= 0 for group in result["groups"].values())
