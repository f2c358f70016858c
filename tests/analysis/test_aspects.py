"""The fine-grained SBN scores, and --ignore under Smatch."""

import csv
import json
import random

import pytest

import drskit

GOLD = 'cat.n.01 Name "Tib" NEGATION <1 purr.v.01 Agent -1 Time +1 time.n.08 EQU now'
SLIPS = {"roles": ("Agent", "Theme"), "discourse": ("NEGATION", "RESULT"), "operators": ("EQU", "TPR")}
SLIPS["senses"] = "cat.n.01", "cat.v.02"


@pytest.mark.parametrize("profile", ["default", "published"])
@pytest.mark.parametrize("part", SLIPS)
def test_each_graph_row_forgives_its_own_slip_alone(part, profile):
    system = [GOLD.replace(*SLIPS[part])]
    rows = drskit.aspects([GOLD], system, profile=profile).levels["graph"]
    assert [name for name, row in rows.items() if row.f1 == 1] == [f"no-{part}"]
    ignoring = drskit.breakdown([GOLD], system, ignore=[part], profile=profile).score
    assert ignoring.f1 == 1
    assert f"ignore:{part}" in ignoring.signature


def test_a_name_counts_as_its_bearer_at_node_level():
    levels = drskit.aspects([GOLD], [GOLD.replace("Tib", "Tom")]).levels
    assert (levels["node"]["names"].f1, levels["edge"]["names"].f1) == (1, 0.5)


@pytest.mark.parametrize(("profile", "f1"), [("default", 2 / 3), ("published", 1)])
def test_only_the_published_profile_leaves_a_rejected_pair_out(profile, f1):
    levels = drskit.aspects([GOLD, GOLD], [GOLD, "cat.n"], profile=profile).levels
    assert (levels["node"]["concepts"].f1, levels["graph"]["no-roles"].f1) == (f1, 0.5)


def tangle(seed, concepts):
    """Like concepts, each with two roles that lead anywhere, so that no mapping is plainly the best."""
    pick = random.Random(seed).randrange
    return " ".join(
        f"cat.n.01 Agent {pick(concepts) - at:+} Theme {pick(concepts) - at:+}" for at in range(concepts)
    )


def test_an_unproven_aspect_is_pointed_out(run, write):
    gold = write("gold.sbn", tangle(0, 12))
    system = write("system.sbn", tangle(1, 12).replace("Agent", "Source").replace("Theme", "Goal"))
    cut_off = run("score", gold, system, "--aspects", "--limit", "1")
    assert "1 proven" in cut_off.stdout
    assert "some aspects are unproven" in cut_off.stderr
    assert "unproven" not in run("score", gold, system, "--aspects").stderr


def test_aspects_need_sbn(examples):
    with pytest.raises(drskit.SettingsError, match="SBN"):
        drskit.aspects(examples / "gold.clf", examples / "system.clf")


def test_the_expected_aspects(run, shared):
    folder = shared / "data/sbn/pmb-5.0.0"
    outcome = run("score", folder / "en.gold.tsv", folder / "en.byt5.sbn", "--aspects", "--json")
    levels = json.loads(outcome.stdout)["aspects"]
    with (shared / "expected/sbn/en.byt5.aspects.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == sum(map(len, levels.values()))
    for row in rows:
        ours = levels[row["level"]][row["aspect"]]
        assert all(ours[name] == int(row[name]) for name in ("gold", "system", "matched"))
        assert round(ours["f1"], 4) == float(row["f1"])
