"""A copy in disguise matches in full, whatever its size, and needs no search."""

import random

import pytest
from matching.problems import disguised, document, random_facts, random_graph, rings, solve


def branches():
    """Twelve branches that differ only in a name three levels down."""
    facts = [("top", "root")]
    for branch in range(12):
        path = ["root", f"a{branch}", f"b{branch}", f"c{branch}"]
        facts += [("part", path[level], path[level + 1]) for level in range(3)]
        facts += [("thing", node) for node in path[1:]] + [(f"name {branch}", path[-1])]
    return facts


def assert_full_match(facts, seed=0, **options):
    result = solve(facts, disguised(facts, seed), **options)
    assert result.matched == result.upper_bound == len(facts)
    return result


def test_branches_that_differ_far_down():
    for seed in range(20):
        assert_full_match(branches(), seed, limit=0)


def test_branches_with_one_name_wrong():
    facts = branches()
    result = solve(facts, disguised([*facts[:-1], ("misspelt", "c11")], 0))
    assert result.matched == result.upper_bound == len(facts) - 1


def test_facts_of_every_shape():
    for seed in range(300):
        rng = random.Random(seed)
        assert_full_match(random_facts(rng, rng.randint(1, 30), rng.randint(0, 60)), seed, limit=0)


LARGE = {
    "document": lambda: document(0, 1000),
    "path": lambda: [("next", at, at + 1) for at in range(10_000)],
    "star": lambda: [("in", -1, at) for at in range(10_000)],
    "tree": lambda: [("part", at // 2, at) for at in range(2, 10_000)],
    "graph": lambda: random_graph(0, 4000, 10_000),
}


@pytest.mark.parametrize("make", LARGE.values(), ids=LARGE)
def test_work_is_nearly_linear(make):
    facts = make()
    assert assert_full_match(facts, limit=0).steps < 3000 * len(facts)


def test_variables_that_look_alike_but_are_not():
    assert_full_match(rings(range(3, 80)))


def test_structures_that_look_alike_but_are_not():
    result = solve(rings([6]), rings([3, 3]))
    assert result.matched == result.upper_bound == 4
