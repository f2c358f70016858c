"""Problems with interchangeable parts: skipping mirrored branches loses no mapping, and saves the search."""

import random

import pytest
from matching.problems import (
    brute_force,
    disguised,
    document,
    integer_program,
    random_graph,
    repeated,
    repetitive_facts,
    rings,
    solve,
    variables,
)


def circulant(rng, nodes):
    """Every node is like every other, but no two can be swapped while the rest stay."""
    return [
        ("edge", at, (at + step) % nodes) for step in rng.sample(range(1, nodes), 3) for at in range(nodes)
    ]


def without_symmetry(facts):
    """Each fact a different number of times, which gains nothing against a side without duplicates."""
    return [fact for times, fact in enumerate(facts, 1) for _ in range(times)]


def proven_count(gold, system, **options):
    result = solve(gold, system, **options)
    assert result.proven
    return result.matched


def test_equals_brute_force():
    for seed in range(150):
        rng = random.Random(seed)
        gold, system = repetitive_facts(rng, 2, 2), repetitive_facts(rng, 1, 4)
        assert proven_count(gold, system) == brute_force(gold, system)


@pytest.mark.parametrize("seed", range(10))
def test_equals_highs(seed):
    rng = random.Random(seed)
    gold, system = (repeated(random_graph(rng.random(), 4, 5), range(3), 2) for _ in "gs")
    assert proven_count(gold, system) == integer_program(gold, system)


def test_equals_a_search_that_finds_no_symmetry():
    # The best mapping of these is often found late, deep in the tree.
    for seed in range(60):
        rng = random.Random(seed)
        regular, irregular = circulant(rng, rng.randint(7, 10)), sorted(set(random_graph(seed, 10, 25)))
        optimum = proven_count(without_symmetry(regular), irregular)
        assert proven_count(regular, irregular) == proven_count(irregular, regular) == optimum


@pytest.mark.parametrize("key", ["next", "same"])
@pytest.mark.parametrize(("long", "short", "optimum"), [(4, 3, 6), (5, 3, 8), (5, 4, 12), (7, 3, 12)])
def test_rings_of_different_lengths(key, long, short, optimum):
    gold, system = rings([long] * short, key), rings([short] * long, key)
    assert proven_count(gold, disguised(system, 0), limit=150_000_000) == optimum


@pytest.mark.parametrize("seed", range(6))
def test_a_repeated_sentence_on_both_sides(seed):
    def stuck(facts, times):
        return repeated(facts, [name for name in variables(facts) if name.endswith("1")], times)

    gold, system = stuck(document(seed, 3), 6), stuck(document(seed + 100, 3), 15)
    assert solve(gold, disguised(system, seed), limit=100_000_000).proven
