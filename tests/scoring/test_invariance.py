"""What must never change a score."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from generators import random_drs, rename, shuffle

import drskit

SETTINGS = [{}, {"keep_refs": True, "ignore": ["roles"]}, *({"encoding": name} for name in drskit.ENCODINGS)]
pytestmark = pytest.mark.parametrize("settings", SETTINGS, ids=lambda s: s.get("encoding", "clause"))


def corpus(first_seed, release, size):
    return [random_drs(first_seed + offset, release=release, size=size) for offset in range(15)]


def disguised(drss):
    return [shuffle(rename(drs, seed), seed) for seed, drs in enumerate(drss)]


def matches(gold, system, **settings):
    score = drskit.score(gold, system, **settings)
    assert (score.proven, score.rejected) == (len(gold), 0)
    return [document.matched for document in score.per_document]


@pytest.mark.parametrize("release", ["2.2", "4.0"])
def test_a_drs_scores_1_against_itself_in_disguise(settings, release):
    gold = corpus(0, release, 5)
    score = drskit.score(gold, disguised(gold), **settings)
    assert (score.documents, score.f1) == (len(gold), 1)


def test_names_order_sides_and_workers_do_not_matter(settings):
    gold, system = corpus(100, "4.0", 1), corpus(200, "4.0", 1)
    expected = matches(gold, system, **settings)
    assert matches(disguised(gold), disguised(system), **settings) == expected
    with ThreadPoolExecutor(2) as executor:
        assert matches(system, gold, executor=executor, **settings) == expected


def test_output_that_is_gold_itself_counts_as_a_disguised_copy_does(settings):
    gold = corpus(0, "4.0", 12)
    same, copy = (drskit.score(gold, system, **settings) for system in (gold, disguised(gold)))
    assert [(pair.kinds, pair.matched, pair.system) for pair in same.per_document] == [
        (pair.kinds, pair.matched, pair.system) for pair in copy.per_document
    ]
