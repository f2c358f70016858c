"""Wherever the search is cut off, the mapping is real and the bound holds."""

import pytest
from matching.problems import count_under, damaged, disguised, document, random_graph, repeated, solve

from drskit.matching import DEFAULT_LIMIT, FactSet, match


def assert_brackets_optimum(gold, system):
    full = solve(gold, system, limit=None)
    assert full.proven
    results = [solve(gold, system, limit=full.steps * share // 16) for share in range(16)]
    assert all(result.matched <= full.matched <= result.upper_bound for result in results)
    assert not results[0].proven


@pytest.mark.parametrize("seed", range(12))
def test_bounds_hold_in_a_deep_search(seed):
    assert_brackets_optimum(random_graph(seed, 12, 26), random_graph(seed + 100, 12, 26))


@pytest.mark.parametrize("seed", range(4))
def test_bounds_hold_in_a_document(seed):
    assert_brackets_optimum(document(seed, 12), document(seed + 100, 12))


@pytest.mark.parametrize(("nodes", "edges"), [(30, 90), (100, 200), (3000, 6000)])
def test_stops_near_the_limit(nodes, edges):
    limit = 40_000_000
    result = solve(random_graph(0, nodes, edges), random_graph(1, nodes, edges), limit=limit)
    assert not result.proven
    assert limit <= result.steps < 1.2 * limit


@pytest.mark.parametrize("limit", [-1, 0, 10**30])
def test_any_integer_is_a_limit(limit):
    assert match(FactSet([("p", 1)]), FactSet([("p", 2)]), limit).proven


def test_a_long_document_gets_a_good_mapping_in_few_steps():
    gold = document(0, 1000)
    system = damaged(gold, 0, 0.1)
    result = solve(gold, system, limit=100_000_000)
    # About a tenth of the facts are damaged, so the intended mapping matches the rest.
    assert 0.89 * len(gold) < result.matched <= result.upper_bound < len(gold)


def test_the_default_limit_grows_with_the_pair():
    gold, system = FactSet(document(0, 500)), FactSet(damaged(document(0, 500), 0, 0.3))
    capped = match(gold, system, DEFAULT_LIMIT - 1)

    def stop_well_past_it(matched, upper_bound, steps):
        if steps > 1.3 * capped.steps:
            raise TimeoutError(upper_bound - matched)

    with pytest.raises(TimeoutError) as stop:
        match(gold, system, progress=stop_well_past_it)
    assert stop.value.args[0] < capped.upper_bound - capped.matched


def test_a_long_search_tells_its_progress():
    news = []
    result = solve(
        document(0, 150), document(1, 150), limit=1_500_000_000, progress=lambda *now: news.append(now)
    )
    counts, bounds, steps = map(list, zip(*news, strict=True))
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] <= result.matched
    assert bounds == sorted(bounds, reverse=True)
    assert bounds[0] > bounds[-1] >= result.upper_bound
    assert steps == sorted(set(steps))


def test_a_higher_limit_narrows_the_interval_of_a_long_document():
    gold, system = document(0, 150), document(1, 150)
    results = [solve(gold, system, limit=limit) for limit in (0, 20_000_000, 1_000_000_000, 3_000_000_000)]
    gaps = [result.upper_bound - result.matched for result in results]
    assert gaps == sorted(set(gaps), reverse=True)
    assert not any(result.too_large for result in results)


def test_a_wide_interval_gets_the_steps_that_branching_cannot_use():
    limit = 1_000_000_000
    assert solve(document(0, 150), document(1, 150), limit=limit).steps >= limit


def test_a_pair_past_the_memory_ceiling_says_so():
    gold, system = ([("next", at, at + 1) for at in range(36_000) if at % length] for length in (1000, 700))
    result = match(FactSet(gold), FactSet(system))
    assert result.too_large
    assert not result.proven
    assert not match(FactSet(gold), FactSet(system), 1).too_large  # More steps would still help.


def test_variables_that_match_nothing_do_not_outrun_the_limit():
    gold, system = (
        random_graph(seed, 150, 240) + [(seed, ("a", at), ("b", at)) for at in range(10_000)]
        for seed in (0, 1)
    )
    assert match(FactSet(gold), FactSet(system), 40_000_000).steps < 50_000_000


@pytest.mark.parametrize("polls", range(1, 8))
def test_a_search_can_be_stopped_at_any_stage(polls):
    calls = iter(range(polls - 1))
    with pytest.raises(StopIteration):
        match(FactSet(document(0, 1500)), FactSet(document(1, 1500)), progress=lambda *_: next(calls))


def test_a_large_problem_in_which_most_columns_tie():
    gold, system = (repeated(document(seed, 2), ["e1", "t1"], times) for seed, times in ((3, 300), (4, 350)))
    assert solve(gold, system).proven


def test_a_variable_with_very_many_edges():
    assert solve(document(5, 25), repeated(document(6, 3), ["e1", "t1"], 800)).proven


def test_a_parser_stuck_in_a_loop():
    gold = document(0, 2)
    loop = [fact for at in range(2000) for fact in [("in", "b1", at), ("time", at), ("Agent", at - 1, at)]]
    system = gold[:-1] + loop
    result = solve(gold, disguised(system, 0))
    assert result.proven
    assert result.matched >= count_under({name: name for fact in gold for name in fact[1:]}, gold, system)
