"""Smatch on Penman and on SBN, by default and as published."""

import json
import random

import pytest
from sbn_generators import random_sbn

import drskit

TOM = 'male.n.02 Name "Tom" NEGATION <1 time.n.08 EQU now sleep.v.01 Agent -2 Time -1'
SLEEPS = 'male.n.02 Name "Tom" sleep.v.01 Agent -1 Time +1 time.n.08 EQU now'
REORDERED = 'time.n.08 EQU now sleep.v.01 Agent +1 Time -1 male.n.02 Name "Tom"'
LOVE = "person.n.01 love.v.01 Stimulus -1 Experiencer -1"
CYCLE = "person.n.01 Role +1 friend.n.01 Of -1"


def counts(gold, system=None, **settings):
    score = drskit.score([gold], [system or gold], **settings)
    assert score.proven == 1
    return score.matched, score.gold, score.system


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("(t / time :EQU now :EQU now)", None, (3, 3, 3)),
        ("(a / cat)", "(a / dog)", (1, 2, 2)),
        ('(c / city :name "New York")', '(c / city :name "New Delhi")', (2, 3, 3)),
        ('(a / sign :mod (q / "\\"") :op1 (b / big))', None, (6, 6, 6)),
        ("(c / cat~e.1)", "(c / cat~e.2)", (2, 2, 2)),
        ("(a / x :p (b / y))", "(a / x :q (b / y))", (3, 4, 4)),
        ('(a / Cat :Name "Tom")', "(a / cat :name tom)", (3, 3, 3)),
        ("(a / x :p-of (b / y))", "(b / y :p (a / x))", (3, 4, 4)),
        ("(a / x :p-of 1)", "(a / x :p 1)", (2, 3, 3)),
        (SLEEPS, REORDERED, (11, 11, 11)),
        ("time.n.08 EQU now dog.n.01", "time.n.08" + " EQU now" * 8, (4, 6, 4)),
        (LOVE, LOVE.replace("Stimulus", "Agent"), (6, 7, 7)),
        (CYCLE, None, (7, 7, 7)),
        ("dog.n.01 CONTINUATION <0 cat.n.01", "dog.n.01", (3, 6, 3)),
        ("a.n.01 QuantityOf +1 b.n.01", "a.n.01 b.n.01 Quantity -1", (6, 6, 6)),
        ("a.n.01 MadeOf +1 b.n.01", "a.n.01 b.n.01 Made -1", (5, 6, 6)),
        ("a.n.01 NEGATION -1 b.n.01", "a.n.01 NEGATION <3 b.n.01", (7, 7, 7)),
        ('a.n.01 Name "THE SOURCE code" Title "100 % funk"', None, (5, 5, 5)),
    ],
)
def test_counts(gold, system, expected):
    assert counts(gold, system) == expected


@pytest.mark.parametrize(("inventory", "size"), [(None, 13), ("compact-top", 14), ("split", 25)])
def test_inventories(inventory, size):
    assert counts(TOM, inventory=inventory) == (size, size, size)
    assert f"inventory:{inventory or 'compact'}|" in drskit.score([TOM], [TOM], inventory=inventory).signature


def test_the_signature_names_the_top_convention():
    assert "|top:roots|" in drskit.score(["(a / cat)"], ["(a / dog)"]).signature
    assert "|top:none|" in drskit.score([TOM], [TOM]).signature


def test_the_split_inventory_gives_credit_for_the_lemma():
    assert counts("cat.n.01", "cat.n.02", inventory="split") == (6, 7, 7)


def test_amrs_exceptions_always_hold():
    modified, domain = "(a / x :mod (b / y))", "(a / x :domain-of (b / y))"
    consists, turned = "(a / x :consist-of (b / y))", "(b / y :consist (a / x))"
    assert counts(modified, domain)[0] == 4
    assert counts(consists, turned)[0] == 2


def test_branches_that_differ_only_far_down():
    branches = [f':op (a{n} / x :p (b{n} / y :q (c{n} / z :name "{n}")))' for n in range(12)]
    for seed in range(5):
        shuffled = random.Random(seed).sample(branches, 12)
        assert counts(f"(r / root {' '.join(branches)})", f"(r / root {' '.join(shuffled)})") == (86, 86, 86)


@pytest.mark.parametrize("inventory", ["compact", "split"])
def test_any_sbn_scores_one_against_itself(inventory):
    corpus = [random_sbn(seed, size=12) for seed in range(200)]
    assert drskit.score(corpus, corpus, inventory=inventory).macro_f1 == 1


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        (SLEEPS, REORDERED, (9, 11, 11)),
        ('city.n.01 Name "New York"', 'city.n.01 Name "New Delhi"', (4, 4, 4)),
        (LOVE, LOVE.replace("Stimulus", "Agent"), (6, 6, 6)),
        ("dog.n.01 CONTINUATION <0 cat.n.01", "dog.n.01", (3, 3, 3)),
        ("leg.n.01 PartOf speaker", None, (3, 3, 3)),
        ("cat.n.01", CYCLE, (0, 3, 0)),
        ("cat.n.01", "cat.n.01 Sleeper now", (0, 3, 0)),
        ("cat.n.01", 'cat.n.01 Name " Tom"', (0, 3, 0)),
        ("cat.n.01", "cat.n.01 NEGATION <", (3, 3, 3)),
    ],
)
def test_the_published_defects(gold, system, expected):
    assert counts(gold, system, profile="published") == expected


@pytest.mark.parametrize("profile", ["default", "published"])
def test_rejected_gold_scores_zero(profile):
    corpus = ["cat.n.01", "cat.n.01 Agent +1"]
    score = drskit.score(corpus, corpus, profile=profile)
    assert (score.documents, score.gold_rejected, score.macro_f1) == (2, 1, 0.5)


def test_the_headline_of_sbn_is_the_macro_mean(run, write):
    files = write("gold.txt", f"cat.n.01\n{TOM}\n"), write("system.txt", f"\n{TOM}\n")
    assert run("score", *files).stdout.startswith("F          50.00 (macro)")
    assert json.loads(run("score", *files, "--json").stdout)["f1"] == 26 / 29


def test_an_option_of_another_metric_is_an_error():
    with pytest.raises(drskit.SettingsError, match="keep_refs"):
        drskit.score([TOM], [TOM], keep_refs=True)
