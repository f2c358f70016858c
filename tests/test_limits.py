"""Input at and past the stated limits: it costs only itself, and nothing recurses."""

import pytest
from generators import clf

import drskit

CAT = {"clf": 'b1 REF x\nb1 cat "n.01" x\n\n', "sbn": "cat.n.01\n", "penman": "(c / cat)\n\n"}


def chain(length, operator="NEGATION"):
    return "".join(f"b{n} {operator} b{n + 1}\n" for n in range(length))


def nested(depth):
    return "".join(f"(n{n} / x :p " for n in range(depth)) + "-" + ")" * depth + "\n"


PAST_A_LIMIT = {
    "a chain of boxes": ("clf", lambda: chain(200_000) + "\n"),
    "deep nesting": ("clf", lambda: chain(300, "NOT") + 'p REF x\nb300 cat "n.01" x\n\n'),
    "much nesting": (
        "clf",
        lambda: "".join(f"b{n} NOT c\nb{n} RESULT b{n + 1}\n" for n in range(12_000)) + "\n",
    ),
    "one referent everywhere": ("clf", lambda: "".join(f"b{n} REF x\n" for n in range(101)) + "\n"),
    "a long comment": ("clf", lambda: "b1 REF x %" + " " * 25_000_000 + "\n\n"),
    "a line of concepts": ("sbn", lambda: "cat.n.01 " * 200_000 + "\n"),
    "one endless token": ("sbn", lambda: "x" * 25_000_000 + "\n"),
    "nested nodes": ("penman", lambda: nested(250_000) + "\n"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_document_past_a_limit_is_rejected_alone(name):
    format, make = PAST_A_LIMIT[name]
    score = drskit.score(CAT[format] * 3, CAT[format] + make() + CAT[format], repair=True)
    assert [pair.f1 for pair in score.per_document] == [1, 0, 1]
    assert score.rejections[0].code == "too-large"


@pytest.mark.parametrize(
    "make",
    [
        lambda: chain(20_000) + 'b0 REF x\nb20000 cat "n.01" x\n',
        lambda: nested(100_000),
        lambda: "cat.n.01 " * 49_000 + "\n",
    ],
    ids=["clf", "penman", "sbn"],
)
def test_a_deep_or_long_document_within_the_limits_scores_one_against_itself(make):
    score = drskit.score(make(), make())
    assert (score.f1, score.proven) == (1, 1)


def test_deep_json_is_only_a_bad_line():
    graph = drskit.convert(clf("b1 REF x")).text
    assert [finding.code for finding in drskit.check(graph + '{"id": "2", "x": ' + "[" * 100_000 + "\n")] == [
        "bad-json"
    ]


@pytest.mark.parametrize(
    ("format", "first", "further"),
    [("clf", "***\nb1 REF x1\n***\n", "b1 REF x1\n***\n"), ("sbn", "cat.n.01\n", "EQU\nnow\n")],
    ids=["clf", "sbn"],
)
def test_the_limit_counts_items_even_if_each_takes_two_lines(format, first, further):
    def errors(items):
        findings = drskit.check([first + further * (items - 1)], format)
        return [finding.code for finding in findings if finding.severity == "error"]

    assert [errors(items) for items in (50_000, 50_001, 500_000)] == [[], ["too-large"], ["too-large"]]
