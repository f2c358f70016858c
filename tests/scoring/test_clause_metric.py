import pytest
from generators import clf

import drskit
from drskit.matching import FactSet
from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Facts
from drskit.metrics.registry import METRICS

REFS = "b1 REF x1 | b1 REF x2"


def counts(gold, system, **settings):
    score = drskit.score(clf(gold), clf(system), **settings)
    assert score.upper_bound == score.matched
    return score.gold, score.system, score.matched


@pytest.mark.parametrize(
    ("gold", "system", "matched"),
    [
        ('PartOf x1 "a"', 'Part "a" x1', 1),
        ('PartOf x1 "a"', 'Part x1 "a"', 0),
        ('Co-AgentOf x1 "a"', 'Co-Agent "a" x1', 1),
        ('Of x1 "a"', 'Of "a" x1', 0),
        *((f'{name} x1 "now"', f'{name} "now" x1', 1) for name in ("EQU", "NEQ", "APX", "TAB")),
        ('TPR x1 "now"', 'TPR "now" x1', 0),
        ('Name x1 "Tom"', 'Name x1 "tom"', 0),
        ('fox "n.02" x1', 'dodger "n.01" x1', 1),
        ('Fox "n.02" x1', 'dodger "n.01" x1', 0),
        ('fox "n.01" x1', 'fox "n.02" x1', 0),
        ('fox "n.01" x1', 'animal "n.01" x1', 0),
        ('zorp "n.01" x1', 'zorp "n.01" x1', 1),
        ('zorp "n.01" x1', 'zab "n.01" x1', 0),
    ],
)
def test_which_clauses_are_equal(gold, system, matched):
    assert counts(f"b1 REF x1 | b1 {gold}", f"b1 REF x1 | b1 {system}") == (1, 1, matched)


@pytest.mark.parametrize(("name", "matched"), [("EQU", 2), ("TAB", 2), ("TPR", 1), ("Theme", 1)])
def test_only_symmetric_comparisons_match_either_way(name, matched):
    common = f"{REFS} | b1 Agent x1 x2"
    assert counts(f"{common} | b1 {name} x1 x2", f"{common} | b1 {name} x2 x1") == (2, 2, matched)


def test_each_clause_is_used_once():
    one, both = f"{REFS} | b1 EQU x1 x2", f"{REFS} | b1 EQU x1 x2 | b1 EQU x2 x1"
    assert (counts(one, both), counts(both, one), counts(both, both)) == ((1, 2, 1), (2, 1, 1), (2, 2, 2))


def test_clauses_that_become_identical_count_once():
    system = f'{REFS} | b1 Part x1 x2 | b1 PartOf x2 x1 | b1 car "n.01" x1 | b1 auto "n.01" x1'
    assert counts(f'{REFS} | b1 Part x1 x2 | b1 car "n.01" x1', system) == (2, 2, 2)


def test_the_mapping_is_one_to_one():
    apart = f'{REFS} | b1 cat "n.01" x1 | b1 dog "n.01" x2'
    assert counts(apart, 'b1 REF x1 | b1 cat "n.01" x1 | b1 dog "n.01" x1') == (2, 2, 1)


def test_a_constant_is_never_mapped():
    assert counts('b1 cat "n.01" "speaker"', 'b1 cat "n.01" "hearer"') == (1, 1, 0)
    assert counts('b1 cat "n.01" "speaker"', 'b1 REF x1 | b1 cat "n.01" x1') == (1, 1, 0)


def test_a_ref_counts_once_unless_its_own_box_uses_it():
    document = f'{REFS} | b1 REF x2 | b1 cat "n.01" x1 | b1 NEGATION b2 | b2 dog "n.01" x2'
    assert counts(document, document) == (4, 4, 4)
    assert counts(document, document, keep_refs=True) == (5, 5, 5)


def test_a_rejected_document_is_one_clause_that_matches_nothing():
    assert counts(REFS, f"{REFS} | b1 Agent e1 x1") == (2, 1, 0)


@pytest.mark.parametrize(
    ("ignore", "matched"),
    [((), 0), (["senses"], 1), (["concepts"], 2), (["roles"], 1), (["roles", "concepts", "senses"], 3)],
)
def test_senses_roles_and_concepts_can_be_ignored(ignore, matched):
    gold = f'{REFS} | b1 cat "n.01" x1 | b1 dog "n.01" x2 | b1 Agent x1 x2 | b1 TPR x1 "now"'
    system = f'{REFS} | b1 cat "n.02" x1 | b1 fox "n.01" x2 | b1 Theme x1 x2 | b1 EQU x1 "now"'
    assert counts(gold, system, ignore=ignore) == (4, 4, matched)


@pytest.mark.parametrize(
    "settings",
    [
        {"ignore": ["boxes"]},
        {"metric": "bleu"},
        {"profile": "lenient"},
        {"limit": 0},
        {"encoding": "bb", "keep_refs": True},
    ],
)
def test_settings_that_make_no_sense_are_refused(settings):
    with pytest.raises(drskit.SettingsError):
        counts(REFS, REFS, **settings)


def test_a_derived_metric_may_tell_equal_clauses_apart_by_their_comments(monkeypatch):
    class CommentMetric(ClauseMetric, frozen=True, kw_only=True):
        name = "comments"

        def facts(self, document, content):
            return Facts(document, FactSet([(comment,) for comment in document.origin.comments]))

    monkeypatch.setitem(METRICS, "comments", CommentMetric)
    gold, system = (f'b1 REF x1 % a\nb1 cat "n.01" x1 % {word}' for word in ("cat", "tom"))
    assert drskit.score([gold], [system], metric="comments").f1 == 0.5
