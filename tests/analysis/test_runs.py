"""Systems with several training runs."""

import json
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace

import drskit

DOCUMENTS = 100
LIKE = drskit.score(["cat.n.01"] * DOCUMENTS, ["cat.n.01"] * DOCUMENTS, metric="clause")


def test_a_star_stands_for_runs(run, tmp_path):
    (tmp_path / "gold.sbn").write_text("cat.n.01\ndog.n.01\n")
    outputs = {"a[1]": "cat.n.01\ndog.n.01\n", "a[2]": "cat.n.01\ncat.n\n", "a[3]": "cat.n\ncat.n\n"}
    for name, text in outputs.items():
        (tmp_path / name).write_text(text)
    outcome = run("compare", tmp_path / "gold.sbn", tmp_path / "a[*", tmp_path / "a[1]", "--json")
    result = json.loads(outcome.stdout)
    runs, single = result["systems"]
    assert (runs["runs"], runs["mean"], runs["standard_deviation"]) == (
        3,
        fmean([1, 0.5, 0]),
        stdev([1, 0.5, 0]),
    )
    assert ("runs" in single, result["pairs"][0]["difference"]) == (False, -0.5)
    assert "no file matches" in run("compare", tmp_path / "gold.sbn", tmp_path / "b*", tmp_path / "a*").stderr


def simulated(generator, ease, runs, spread, lead=0.0):
    """Runs of a system that has its own luck with each document, and whose runs have theirs."""
    own = ease + lead + generator.normal(0, 0.5, DOCUMENTS)
    scores = []
    for _ in range(runs):
        matched = generator.binomial(12, 1 / (1 + np.exp(-own - generator.normal(0, spread)))).tolist()
        pairs = [drskit.DocumentScore(12, 12, count, count, number) for number, count in enumerate(matched)]
        scores.append(replace(LIKE, per_document=pairs, gold=1200, system=1200, matched=sum(matched)))
    return scores


def alarm_rate(runs, spread, lead, trials):
    generator, alarms = np.random.default_rng(0), 0
    for _ in range(trials):
        ease = generator.normal(1, 1, DOCUMENTS)
        systems = simulated(generator, ease, runs, spread, lead), simulated(generator, ease, runs, spread)
        alarms += (
            drskit.compare_scores(systems, resamples=400, seed=int(generator.integers(99)))
            .pairs[0]
            .significant
        )
    return alarms / trials


@pytest.mark.parametrize("runs", [3, 5])
@pytest.mark.parametrize("spread", [0, 0.1, 0.4])
def test_false_alarms_stay_near_five_percent(runs, spread):
    """Run with -s to see the figures of docs/comparing.md."""
    rate = alarm_rate(runs, spread, lead=0, trials=500)
    print(runs, spread, rate)
    assert 0.02 <= rate <= 0.08


def test_a_real_lead_is_found():
    assert alarm_rate(5, 0.1, lead=0.6, trials=30) > 0.9
