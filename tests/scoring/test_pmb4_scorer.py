"""The published profile with the split inventory."""

import pytest

import drskit


def published(gold, system):
    return drskit.score([gold], [system], profile="published", inventory="split")


@pytest.mark.parametrize("system", ["person.n.01 Role +1 friend.n.01 Of -1", "NEGATION <1 rain.v.01"])
def test_cycles_and_later_indices_are_rejected(system):
    assert published("NEGATION -1 rain.v.01", system).rejections
    assert not drskit.score(["NEGATION -1 rain.v.01"], [system], inventory="split").rejections


def test_parallel_edges_collapse():
    assert published("cat.n.01 wash.v.01 Agent -1 Patient -1", "cat.n.01 wash.v.01 Patient -1").f1 == 1


def test_depth_does_not_leak_into_labels():
    first = 'cat.n.01 Name "Tib" purr.v.01 Agent -1'
    assert published(first, 'purr.v.01 Agent +1 cat.n.01 Name "Tib"').f1 == 1
