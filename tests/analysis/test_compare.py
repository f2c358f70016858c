"""Intervals and significance tests."""

import json
import os
import random
import shutil
from itertools import product

import pytest
from msgspec import structs

import drskit
from drskit import DocumentScore

TEMPLATE = drskit.score(["cat.n.01"], ["cat.n.01"])


def made_up(matches, macro=False, name="system"):
    """A score of documents with 20 facts a side."""
    pairs = [DocumentScore(20, 20, matched, matched, number) for number, matched in enumerate(matches, 1)]
    mean = sum(matches) / 20 / len(pairs)
    totals = dict.fromkeys(("gold", "system"), 20 * len(pairs)) | dict.fromkeys(
        ("matched", "upper_bound"), sum(matches)
    )
    totals |= dict.fromkeys(("documents", "proven"), len(pairs)) | dict.fromkeys(
        ("macro_f1", "macro_f1_upper"), mean
    )
    return structs.replace(TEMPLATE, per_document=pairs, macro_headline=macro, name=name, **totals)


def drawn(generator, low=8, documents=60):
    return [generator.randint(low, 20) for _ in range(documents)]


def test_identical_systems_do_not_differ(run, write):
    gold, system = write("gold", "cat.n.01\ndog.n.01\n" * 100), write("system", "cat.n.01\n" * 200)
    [pair] = json.loads(run("compare", gold, system, system, "--json").stdout)["pairs"]
    assert (pair["difference"], pair["interval"], pair["p_value"]) == (0, [0, 0], 1)


@pytest.mark.parametrize("macro", [False, True])
def test_equal_systems_differ_one_time_in_twenty_and_intervals_cover_the_truth(macro):
    generator = random.Random(1)
    alarms = covered = 0
    for trial in range(600):
        comparison = drskit.compare_scores([made_up(drawn(generator), macro) for _ in "ab"], 400, trial)
        alarms += comparison.pairs[0].p_value < 0.05
        low, high = comparison.systems[0].interval
        covered += low <= 0.7 <= high
    assert 18 <= alarms <= 42
    assert 550 <= covered <= 585


def test_the_p_value_is_that_of_all_swaps():
    first, second = [20, 18, 15, 19, 12, 17, 20, 16], [17, 18, 16, 12, 10, 18, 15, 13]
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    swaps = [abs(sum(map(int.__mul__, signs, gaps))) for signs in product((1, -1), repeat=8)]
    exact = sum(swap >= abs(sum(gaps)) for swap in swaps) / len(swaps)
    [pair] = drskit.compare_scores([made_up(first), made_up(second)], 100_000).pairs
    assert pair.p_value == pytest.approx(exact, abs=0.004)
    assert pair.difference == pytest.approx(sum(gaps) / 160)


def test_many_comparisons_are_corrected_and_seeded():
    generator = random.Random(2)
    scores = [made_up(drawn(generator, low), name=str(low)) for low in (8, 10, 12)]
    pairs = drskit.compare_scores(scores).pairs
    assert [(pair.a, pair.b) for pair in pairs] == [("8", "10"), ("8", "12"), ("10", "12")]
    best = min(pairs, key=lambda pair: pair.p_uncorrected)
    assert best.p_value == 3 * best.p_uncorrected
    assert all(pair.p_value >= pair.p_uncorrected for pair in pairs)
    assert drskit.compare_scores(scores).pairs == pairs != drskit.compare_scores(scores, seed=1).pairs


def test_scores_of_other_documents_are_refused():
    with pytest.raises(drskit.PairingError):
        drskit.compare_scores([made_up([1, 2]), made_up([1, 2, 3])])


@pytest.mark.parametrize(
    ("style", "shown"),
    [
        ("text", "a_<b>&"),
        ("markdown", r"a\_\<b\>\&"),
        ("latex", r"a\_\textless{}b\textgreater{}\&"),
        ("html", "a_&lt;b&gt;&amp;"),
    ],
)
def test_names_stay_text(style, shown):
    table = drskit.compare_scores([made_up([5, 9], name="a_<b>&"), made_up([6, 7])]).table(style)
    assert table.count(shown) == 2
    assert "35.00" in table


def test_real_systems(shared):
    sbn, clausal = shared / "data/sbn/pmb-5.0.0", shared / "data/clausal/pmb-3.0.0"
    close = drskit.compare(
        sbn / "en.gold.tsv", sbn / "en.byt5.sbn", sbn / "en.drsmlm.sbn", profile="published"
    )
    apart = drskit.compare(clausal / "gold.txt", clausal / "boxer.txt", clausal / "opennmt.txt")
    assert close.pairs[0].p_value == pytest.approx(0.6, abs=0.07)
    assert apart.pairs[0].p_value < 0.001


def test_scores_with_other_settings_are_refused():
    with pytest.raises(drskit.SettingsError, match="different settings"):
        drskit.compare_scores([TEMPLATE, drskit.score(["cat.n.01"], ["cat.n.01"], inventory="split")])


def test_the_table_names_unnamed_systems_and_counts_missing_graphs():
    graphs = drskit.convert(["cat.n.01"] * 30).text.splitlines()
    lines = [line.split() for line in str(drskit.compare(graphs, graphs, graphs[:2])).splitlines()]
    assert (lines[2][:2], lines[2][-2]) == (["system", "2"], "28")
    assert lines[5][-3:] == ["<", "0.0001", "yes"]


def test_a_file_name_that_is_no_text(run, examples, tmp_path):
    odd = shutil.copy(examples / "system.clf", tmp_path / os.fsdecode(b"a\xff.clf"))
    assert len(json.loads(run("compare", examples / "gold.clf", odd, odd, "--json").stdout)["systems"]) == 2


def test_each_output_gets_the_analyses_that_score_gives(run, write, tmp_path):
    gold = write("gold.sbn", "cat.n.01 purr.v.01 Agent -1\n")
    first, second = write("run1.sbn", "cat.n.02 purr.v.01\n"), write("run2.sbn", "cat.n.01 nap.v.01\n")
    flags = "--breakdown", "--aspects", "--json"
    runs, single = json.loads(run("compare", gold, tmp_path / "run*.sbn", second, *flags).stdout)["systems"]
    for shown, path in zip([*runs["per_run"], single], [first, second, second], strict=True):
        alone = json.loads(run("score", gold, path, *flags).stdout)
        assert {key: shown[key] for key in alone} == alone
    assert "run2.sbn: Aspects at node level" in run("compare", gold, first, second, "--aspects").stdout
