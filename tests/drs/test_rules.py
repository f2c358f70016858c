import pytest
from generators import clf, random_drs

import drskit

NESTED, LINKED = ("2.1", "2.2"), ("3.0", "4.0")
RELEASES = (*NESTED, *LINKED)


def findings(document, release=None):
    return [(finding.code, finding.line) for finding in drskit.check(clf(document), "clf", release=release)]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    ("clause", "code"),
    [
        ("b1 Agent x1 x1 x1", "too-many-fields"),
        ("b1 REF", "too-few-fields"),
        ("b1", "too-few-fields"),
        ("b1 Agnet x1 x1", "unknown-operator"),
        ('b1 red "s.01" x1', "unknown-operator"),
        ('b1 cat "n.1" x1', "unknown-operator"),
        ("b1 cat n.01 x1", "unknown-operator"),
        ("b1 Agent x1", "wrong-arity"),
        ("b1 REF x1 x1", "wrong-arity"),
        ('b1 cat "n.01"', "wrong-arity"),
        ("b1 DIS b2", "wrong-arity"),
        ('b1 Agent x1 ""', "bad-quotes"),
        ('b1 Agent x1 tom"', "bad-quotes"),
        ('b1 Agent x1 "to"m"', "bad-quotes"),
        ('b1 Agent x1 "tom', "unclosed-quote"),
        ('b1 REF "now"', "type-clash"),
        ('"b1" REF x1', "type-clash"),
        ('b1 NOT "b2"', "type-clash"),
        ("b1 NOT x1", "type-clash"),
        ("x1 REF x2", "type-clash"),
        ("b1 Agent x1 b1", "type-clash"),
        ("b1 NOT b1", "subordination-loop"),
        ("b1 Agent x1 x2", "unbound-referent"),
        ('b1 cat "n.01" x2', "unbound-referent"),
        ("b1 PRP x2 b2", "unbound-referent"),
    ],
)
def test_a_faulty_clause_gives_one_finding(release, clause, code):
    assert findings(f"% a remark | b1 REF x1 | {clause} | b1 REF x3", release) == [(code, 3)]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    "clause",
    [
        "b1 REF x1",
        "b1 NOT b2",
        "b1 NOT b2 | b2 REF x1",
        'b1 Agent "n.01" x1',
        'b1 notaword "r.99" x1',
        'b1 \'tween "r.01" x1',
        'b1 .22 "n.01" x1',
        'b1 猫 "n.01" x1',
        'b1 cat "n.01" "speaker"',
        'b1 EQU "speaker" "hearer"',
        'b1 Unit x1 "%"',
        "b1 IMP b2 b3 | b2 REF x2 | b3 Agent x2 x1",
    ],
)
def test_oddities_that_are_well_formed(release, clause):
    assert findings(f"b1 REF x1 | {clause}", release) == []


@pytest.mark.parametrize(
    ("clauses", "releases", "code"),
    [
        ("b1 ContentOf x1 x1", ("2.2", *LINKED), "unknown-operator"),
        ("b1 Bearer x1 x1", LINKED, "unknown-operator"),
        ("b1 NEGATION b2", LINKED, "unknown-operator"),
        ("b1 PRESUPPOSITION b2", LINKED, "unknown-operator"),
        ("b1 CONTRAST b2", LINKED, "wrong-arity"),
        ("b1 SOURCE b2", ("4.0",), "unknown-operator"),
        ("b1 Proposition x1 b2", ("4.0",), "unknown-operator"),
        ("b1 AgentOf x1 x1", ("4.0",), "unknown-operator"),
        ('b1 NameOf "tom" x1', ("4.0",), "unknown-operator"),
        ("b1 EQUOf x1 x1", (), "unknown-operator"),
        ("b1 Name x1 x1", NESTED, "type-clash"),
        ('b1 -ish "a.01" x1', NESTED, "unknown-operator"),
        ("b1 DRS b2 | b1 DRS b3 | b1 CONTRAST b2 b3", NESTED, "unknown-operator"),
    ],
)
def test_each_release_has_its_own_signature(clauses, releases, code):
    for release in RELEASES:
        expected = [] if release in releases else [(code, 2)]
        assert findings(f"b1 REF x1 | {clauses}", release)[:1] == expected, release


@pytest.mark.parametrize(
    ("releases", "document", "expected"),
    [
        (LINKED, "b1 NEGATION b2 | b2 NEGATION b3 | b3 RESULT b1", ("subordination-loop", 3)),
        (RELEASES, "b1 NOT b2 | b2 REF x1 | b1 Agent x1 x1", ("subordination-loop", 3)),
        (LINKED, "b1 REF x1 | b2 REF x2", ("disconnected", 2)),
        (LINKED, "b1 NEGATION b2 | b1 REF x1 | b3 NEGATION b4", ("disconnected", 3)),
        (LINKED, "b1 RESULT b3 | b2 RESULT b3", ("several-tops", 2)),
        (NESTED, "b1 REF x1 | b2 REF x2", ("no-main-box", 2)),
        (NESTED, "b1 DRS b2 | b1 DRS b3 | b1 DRS b4 | b1 RESULT b2 b3", ("segment-mismatch", 3)),
        (NESTED, "b1 DRS b2 | b1 RESULT b2 b3", ("segment-mismatch", 2)),
    ],
)
def test_faults_in_the_order_of_boxes(releases, document, expected):
    for release in releases:
        assert findings(document, release) == [expected]


def test_several_tops_are_a_warning_and_the_graph_has_them_all():
    document = clf("b1 RESULT b3 | b2 RESULT b3")
    assert [finding.severity for finding in drskit.check(document)] == ["warning"]
    assert len(drskit.encode(document).tops) == 2


def test_every_finding_is_reported_and_the_first_is_the_verdict():
    document = "b1 Agent e1 x1 | b1 Agnet e1 x1 | b1 REF x1 | b1 Theme x1"
    assert findings(document) == [("unknown-operator", 2), ("wrong-arity", 4), ("unbound-referent", 1)]
    assert [finding.code for finding in drskit.convert(clf(document)).rejections] == ["unknown-operator"]


@pytest.mark.parametrize(
    ("clause", "advice"),
    [
        ("b1 Agnet x1 x1", "did you mean Agent?"),
        ("b1 cat n.01 x1", '"n.01"'),
        ("b1 Time x1 now", "b1 REF now"),
        ("b1 Name x1 tom", "double quotes"),
    ],
)
def test_a_message_says_what_to_do(clause, advice):
    [finding] = drskit.check(clf(f"b1 REF x1 | {clause}"))
    assert advice in finding.message


@pytest.mark.parametrize("release", RELEASES)
def test_generated_drss_are_well_formed(release):
    drss = (random_drs(seed, release=release, size=8) for seed in range(200))
    if release == "3.0":
        drss = (drs for drs in drss if "Proposition" not in str(drs))
    assert drskit.check(drss, release=release) == []


@pytest.mark.parametrize("operator", ["NEGATION", "NOT"])
def test_depth_is_no_obstacle(operator):
    chain = " | ".join(f"b{box} {operator} b{box + 1}" for box in range(5000))
    assert findings(f"b0 REF x1 | {chain} | b5000 Agent x1 x1") == []


def test_a_document_past_the_size_limit_costs_only_itself():
    huge = " | ".join(f"b1 REF x{number}" for number in range(50_001))
    done = drskit.convert(clf(huge, "b1 REF x1"))
    assert (done.written, [finding.code for finding in done.rejections]) == (1, ["too-large"])
