"""The result's interface, and the matcher's conduct as part of a program."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from matching.problems import SYMMETRIC, damaged, document, random_graph, solve

from drskit.matching import FactSet, match


def outcome(result):
    return result.matched, result.upper_bound, result.steps, result.mapping, result.partners


def run(code, **environment):
    path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    environment = {**os.environ, "PYTHONPATH": path, **environment}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True, timeout=120)


def test_result():
    gold = [("cat", "x"), ("dog", "y"), ("chase", "y", "x"), ("bird", "z")]
    system = [("chase", 1, 2), ("fish", 3), ("cat", 2)]
    result = solve(gold, system)
    assert (result.matched, result.upper_bound, result.proven) == (2, 2, True)
    assert result.mapping == {"x": 2, "y": 1}
    assert result.partners == [2, -1, 0, -1]
    assert [result.count(*span) for span in [(0, 4), (0, 2), (1, 2), (2, 2), (2, 99)]] == [2, 1, 0, 0, 1]
    assert outcome(pickle.loads(pickle.dumps(result))) == outcome(result)


def test_a_set_matches_itself_without_a_search():
    facts = FactSet([("cat", "x"), ("cat", "x"), ("rain",), ("chase", "y", "x")])
    assert outcome(match(facts, facts)) == (4, 4, 0, {"x": "x", "y": "y"}, [0, 1, 2, 3])


@pytest.mark.parametrize("other", [None, [("p", 1)]])
def test_takes_only_fact_sets(other):
    with pytest.raises(TypeError):
        match(FactSet([]), other)
    with pytest.raises(TypeError):
        match(other, FactSet([]))


def test_threads_that_share_fact_sets_get_the_same_results():
    facts = document(0, 15)
    gold = FactSet(facts, SYMMETRIC)
    systems = [FactSet(damaged(facts, seed, 0.5), SYMMETRIC) for seed in range(8)]
    systems.append(FactSet(random_graph(0, 5, 5)))
    alone = [outcome(match(gold, system)) for system in systems]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda system: outcome(match(gold, system)), systems * 4)) == alone * 4


def test_hash_seeds_do_not_matter():
    code = """
from matching.problems import document, solve
result = solve(document(0, 12), document(1, 12), limit=3_000_000)
print(result.mapping, result.upper_bound, result.steps)
"""
    assert run(code, PYTHONHASHSEED="1").stdout == run(code, PYTHONHASHSEED="2").stdout


def test_another_thread_can_run_and_interrupt_an_endless_search():
    code = """
import _thread, signal, threading
from drskit.matching import FactSet, match
from matching.problems import random_graph
signal.signal(signal.SIGINT, signal.default_int_handler)
gold, system = (FactSet(random_graph(seed, 60, 200)) for seed in (0, 1))
try:
    threading.Timer(0.2, _thread.interrupt_main).start()
    match(gold, system, None)
except KeyboardInterrupt:
    print("interrupted")
"""
    assert run(code).stdout == "interrupted\n"
