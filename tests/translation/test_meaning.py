"""A translation keeps the meaning: z3 proves it equivalent to a reading that is written apart."""

import random
from collections import Counter

import pytest
from direct_reading import compare
from generators import clf, random_drs
from prove_all import outcome

import drskit

KIM_IS_NOT_MALE = 'person.n.01 Name "Kim" NEGATION <1 male.n.02 EQU -1'
EVERY_FARMER = "NEGATION <1 farmer.n.01 NEGATION <1 male.n.02 ANA -1 sleep.v.01 Agent -1"
NEVER_SKIED = "male.n.02 NEGATION <1 time.n.08 TPR now ski.v.01 Theme -2 Time -1"
MAYBE_HIMSELF = 'POSSIBILITY <1 male.n.02 Name "Tib" wash.v.01 Agent -1 Patient +1 male.n.02 ANA -2'


@pytest.mark.parametrize("text", [KIM_IS_NOT_MALE, EVERY_FARMER, NEVER_SKIED, MAYBE_HIMSELF])
def test_nothing_crosses_a_negation_or_modal(text):
    assert outcome(drskit.parse(text, "sbn")) == "proven"


def test_a_presupposition_stays_outside_a_bare_conditional():
    text = (
        'k REF x | k kettle "n.01" x | k PRESUPPOSITION c | a REF e | a rain "v.01" e | a CONSEQUENCE c | '
        'c REF f | c rust "v.01" f | c Patient f x'
    )
    assert outcome(drskit.parse(clf(text), "clf")) == "proven"


def test_a_score_with_raised_tenses_says_so_in_its_signature():
    given = drskit.parse(NEVER_SKIED, "sbn")
    assert "tenses:raised" in drskit.score(given, given, metric="clause", raise_tenses=True).signature
    assert "tenses" not in drskit.score(given, given, metric="clause").signature


def test_raised_tenses_are_an_option_that_changes_the_meaning():
    given = drskit.parse(NEVER_SKIED, "sbn")
    raised = drskit.parse(drskit.convert(given, to="clf", raise_tenses=True).text, "clf")
    assert compare(given.content, drskit.to_formula(raised)) == "different"
    assert drskit.score(raised, given, metric="clause", raise_tenses=True).f1 == 1
    assert drskit.score(raised, given, metric="clause").f1 < 1


def random_scoped_sbn(seed):
    """An SBN whose roles lead only to concepts that are in reach."""
    generator = random.Random(seed)
    choose = generator.choice
    concepts = ["cat.n.01", "entity.n.01", "male.n.02", "person.n.01", 'city.n.01 Name "Ur"']
    concepts += ["time.n.08 EQU now", "time.n.08 TPR now", "person.n.01 EQU speaker", "purr.v.01"]
    connectors = ["NEGATION", "NEGATION", "POSSIBILITY", "NECESSITY", "CONTINUATION", "ATTRIBUTION"]
    in_reach, tokens = [[]], []
    for number in range(generator.randint(1, 7)):
        if number and generator.random() < 0.5:
            back = generator.randint(1, len(in_reach))
            tokens += [choose(connectors), f"<{back}"]
            in_reach.append(list(in_reach[-back]))
        tokens.append(choose(concepts))
        for target in generator.sample(in_reach[-1], min(len(in_reach[-1]), generator.randint(0, 2))):
            tokens += [choose(["Agent", "PartOf", "Of", "EQU", "ANA", "NEQ"]), f"{target - number:+}"]
        in_reach[-1].append(number)
    return drskit.parse(" ".join(tokens), "sbn")


def test_generated_sbn_means_the_same_as_its_clauses():
    outcomes = Counter(outcome(random_scoped_sbn(seed)) for seed in range(150))
    assert set(outcomes) <= {"proven", "unknown"}
    assert outcomes["proven"] >= 140


@pytest.mark.parametrize("release", ["2.2", "4.0"])
def test_generated_clauses_mean_the_same_as_their_sbn(release):
    drss = [random_drs(seed, release=release, size=3) for seed in range(75)]
    outcomes = Counter(outcome(drskit.parse(str(drs), "clf")) for drs in drss)
    assert set(outcomes) <= {"proven", "unknown"}
    assert outcomes["proven"] >= 65


@pytest.mark.parametrize(
    "name",
    [
        "sbn/pmb-4.0.0/en.gold.sbn",
        "sbn/pmb-5.0.0/en.gold.tsv",
        "sbn/pmb-5.1.0/train.blocks.sbn",
        "clausal/pmb-3.0.0/gold.txt",
    ],
)
def test_a_sample_of_gold_is_proven(shared, name):
    documents = random.Random(0).sample(list(drskit.read(shared / "data" / name)), 100)
    outcomes = Counter(map(outcome, documents))
    assert outcomes["different"] == 0
    assert outcomes["proven"] >= 99
