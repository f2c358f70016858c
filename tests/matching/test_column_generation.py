"""A problem with more than 100,000 ends is not written out whole. Its bounds and proofs must still hold."""

import random

import pytest
from matching.problems import brute_force, damaged, disguised, document, integer_program, random_facts, solve


def with_padding(gold, system, optimum):
    """Makes a problem large, by a chain of facts that both sides have and that no other fact touches."""
    chain = [("padding", f"p{at}", f"p{at + 1}") for at in range(230)]
    chain += [(f"label{at}", f"p{at}") for at in range(231)]
    return gold + chain, system + chain, optimum + len(chain)


def assert_found_and_bounded(gold, system, optimum, seed):
    system = disguised(system, seed)
    full = solve(gold, system, limit=None)
    assert (full.matched, full.upper_bound) == (optimum, optimum)
    for limit in 28_000_000, 60_000_000, 150_000_000:
        cut_short = solve(gold, system, limit=limit)
        assert cut_short.matched <= optimum <= cut_short.upper_bound


@pytest.mark.parametrize("seed", range(40))
def test_equals_brute_force_on_facts_of_every_shape(seed):
    rng = random.Random(seed)
    gold, system = (random_facts(rng, rng.randint(3, 6), rng.randint(8, 30)) for _ in "gs")
    assert_found_and_bounded(*with_padding(gold, system, brute_force(gold, system)), seed)


@pytest.mark.parametrize("seed", range(6))
def test_equals_highs_on_random_facts(seed):
    rng = random.Random(seed)
    gold, system = (random_facts(rng, 10, 32) for _ in "gs")
    assert_found_and_bounded(*with_padding(gold, system, integer_program(gold, system)), seed)


@pytest.mark.parametrize("seed", range(3))
def test_equals_highs_on_documents(seed):
    gold = document(seed, 7)
    system = damaged(gold, seed, 0.4)
    assert_found_and_bounded(*with_padding(gold, system, integer_program(gold, system)), seed)


@pytest.mark.parametrize("copies", [3, 500, 20_000])
def test_facts_that_are_repeated_many_times(copies):
    heavy = [("p", 1, 2)] * copies
    gold, system = [*heavy, ("q", 1), ("r", 2)], [*heavy, ("q", 2), ("r", 1)]
    assert_found_and_bounded(*with_padding(gold, system, copies), 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_document_is_proven_from_either_side(seed):
    gold = document(seed, 120)
    system = damaged(gold, seed, 0.2)
    one, other = solve(gold, system), solve(disguised(system, seed), disguised(gold, seed))
    assert one.matched == one.upper_bound == other.matched == other.upper_bound
