"""A proven count is the true maximum."""

import random

import pytest
from matching.problems import (
    brute_force,
    damaged,
    disguised,
    document,
    integer_program,
    random_facts,
    random_graph,
    solve,
)

VOCABULARIES = {
    "every shape": {},
    "edges": {"keys": ["p"], "arities": [2]},
    "triples": {"keys": ["p"], "arities": [3]},
    "symmetric": {"keys": ["same"], "arities": [2, 3]},
    "labels": {"keys": "pqrs", "arities": [1]},
}


def assert_optimum(gold, system, optimum):
    result = solve(gold, system)
    assert (result.matched, result.upper_bound) == (optimum, optimum)


@pytest.mark.parametrize("vocabulary", VOCABULARIES.values(), ids=VOCABULARIES)
def test_equals_brute_force(vocabulary):
    for seed in range(300):
        rng = random.Random(seed)
        gold, system = (random_facts(rng, rng.randint(1, 5), rng.randint(0, 16), **vocabulary) for _ in "gs")
        assert_optimum(gold, system, brute_force(gold, system))


@pytest.mark.parametrize("seed", range(12))
def test_equals_highs_on_random_facts(seed):
    rng = random.Random(seed)
    gold, system = (random_facts(rng, 10, 32) for _ in "gs")
    assert_optimum(gold, system, integer_program(gold, system))


@pytest.mark.parametrize("seed", range(4))
def test_equals_highs_on_unlabelled_graphs(seed):
    gold, system = random_graph(seed, 9, 13), random_graph(seed + 100, 9, 13)
    assert_optimum(gold, system, integer_program(gold, system))


@pytest.mark.parametrize("seed", range(4))
def test_equals_highs_on_documents(seed):
    gold = document(seed, 7)
    system = damaged(gold, seed, 0.4)
    assert_optimum(gold, system, integer_program(gold, system))


@pytest.mark.parametrize(("seed", "sentences", "rate"), [(16, 6, 0.6), (41, 8, 0.7), (59, 8, 0.7)])
def test_equals_highs_where_the_core_is_searched(seed, sentences, rate):
    """With these seeds, the best mapping is still to be found when the search turns to the core."""
    gold = document(seed, sentences)
    system = damaged(gold, seed, rate)
    assert_optimum(gold, system, integer_program(gold, system))


@pytest.mark.parametrize("seed", range(20))
def test_names_order_and_sides_do_not_matter_in_a_deep_search(seed):
    gold, system = random_graph(seed, 13, 26), random_graph(seed + 100, 12, 26)
    assert_optimum(disguised(system, seed), disguised(gold, seed), solve(gold, system).matched)


@pytest.mark.parametrize("seed", range(6))
def test_names_order_and_sides_do_not_matter_in_a_long_document(seed):
    gold = document(seed, 50)
    system = damaged(gold, seed, 0.3)
    assert_optimum(disguised(system, seed), disguised(gold, seed), solve(gold, system).matched)


def test_finds_a_graph_hidden_in_a_larger_one():
    hidden = random_graph(0, 14, 24)
    assert_optimum(hidden, disguised(hidden + random_graph(1, 18, 16), 0), len(hidden))


def test_empty_sides():
    assert_optimum([], [], 0)
    assert_optimum([("p", 1)], [], 0)
    assert_optimum([], [("p", 1)], 0)
