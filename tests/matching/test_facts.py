"""Which facts match which, and what a FactSet accepts."""

import pickle
from collections import namedtuple

import pytest
from matching.problems import SYMMETRIC, solve

from drskit.matching import FactSet, match

SHAPES = ["", "a", "aa", "ab", "aaa", "aab", "aba", "abb", "abc"]


@pytest.mark.parametrize("one", SHAPES)
def test_only_facts_of_one_shape_match(one):
    for other in SHAPES:
        assert solve([("p", *one)], [("p", *other.upper())]).matched == (one == other)


@pytest.mark.parametrize("one", SHAPES)
def test_symmetry_joins_two_shapes(one):
    for other in SHAPES:
        expected = one == other or {one, other} == {"aab", "aba"}
        assert solve([("same", *one)], [("same", *other.upper())]).matched == expected


@pytest.mark.parametrize(("key", "matched"), [("same", 4), ("p", 3)])
def test_only_a_symmetric_fact_may_be_turned(key, matched):
    labels = [("box", "b"), ("cat", "x"), ("dog", "y")]
    assert solve([*labels, (key, "b", "x", "y")], [*labels, (key, "b", "y", "x")]).matched == matched


def test_both_orders_of_a_symmetric_fact_are_two_facts():
    both = [("same", "b", "x", "y"), ("same", "b", "y", "x")]
    assert solve(both, both).matched == 2
    assert solve(both, both[:1]).matched == solve(both[:1], both).matched == 1
    assert solve(both, both[:1] * 2).matched == 2


def test_each_duplicate_is_used_once():
    assert solve([("p", 1)] * 3, [("p", 2)] * 2).partners == [0, 1, -1]


def test_duplicates_outweigh_distinct_facts():
    gold = [("p", "x")] * 3 + [("q", "x"), ("r", "x")]
    system = [("q", 1), ("r", 1)] + [("p", 2)] * 3
    assert solve(gold, system).mapping == {"x": 2}


def test_any_hashables_will_do():
    edge = namedtuple("edge", "key source target")
    result = match(FactSet([edge(("in", 1), None, -1)]), FactSet([(("in", 1), (), 2.5)]))
    assert result.mapping == {None: (), -1: 2.5}


def test_keeps_the_list_as_given():
    facts = [("p", 1), ("p", 1)]
    assert FactSet(facts).facts is facts
    assert len(FactSet(facts)) == 2


def test_cannot_be_changed():
    facts = FactSet([("p", 1)])
    with pytest.raises(AttributeError):
        facts.facts = []
    with pytest.raises(TypeError, match="cannot be changed"):
        facts.__init__([])


def test_pickles():
    facts = FactSet([("same", 1, 2), ("p", 1)], SYMMETRIC)
    copy = pickle.loads(pickle.dumps(facts))
    assert (copy.facts, copy.symmetric) == (facts.facts, SYMMETRIC)
    assert match(copy, facts).matched == 2


@pytest.mark.parametrize(
    ("fact", "error", "message"),
    [
        ((), ValueError, "at most three variables"),
        (("p", 1, 2, 3, 4), ValueError, "at most three variables"),
        (["p", 1], TypeError, "is a tuple"),
        (("p", []), TypeError, "unhashable"),
    ],
)
def test_refuses_what_is_no_fact(fact, error, message):
    with pytest.raises(error, match=message):
        FactSet([("p", 1), fact])


def test_both_sides_must_agree_on_the_symmetry_of_shared_keys():
    facts = [("same", 1, 2)]
    assert match(FactSet(facts, SYMMETRIC), FactSet(facts, SYMMETRIC | {"unused"})).matched == 1
    with pytest.raises(ValueError, match="symmetric in only one"):
        match(FactSet(facts, SYMMETRIC), FactSet(facts))
