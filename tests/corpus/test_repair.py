"""Repairs of model output."""

import json

import pytest
from generators import clf
from sbn_generators import random_sbn

import drskit

SBN = 'male.n.02 Name "Tom `T`" sleep.v.01 Agent -1'
DRS = 'b1 REF x1\nb1 cat "n.01" x1\nb1 Name x1 "tom"'
PENMAN = "(a / cat :mod (b / big))"


@pytest.mark.parametrize(
    ("gold", "output", "repairs"),
    [
        (SBN, f"```sbn\n{SBN}\n```", ["wrapping"]),
        (SBN, f"```\n{SBN}\n```", ["wrapping"]),
        (SBN, f"```{SBN}```", ["wrapping"]),
        (SBN, f"`{SBN}`", ["wrapping"]),
        (SBN, f"{SBN} time.n", ["tail"]),
        (SBN, f"{SBN} Tim", ["tail"]),
        (SBN, f'{SBN} Name "To', ["tail"]),
        (SBN, f"{SBN} NEGATION <", ["tail"]),
        (SBN, f"{SBN} Time +1 Theme -7", ["dangling", "dangling"]),
        (SBN, f"```sbn\n{SBN} Time +1 time.", ["wrapping", "tail", "dangling"]),
        (DRS, f"```\n{DRS}\n```", ["wrapping"]),
        (DRS, f"{DRS}\nb1 Age", ["tail"]),
        (DRS, f'{DRS}\nb1 Title x1 "m', ["tail"]),
        (DRS, f'{DRS}\nb1 Owner x1 x9\nb1 dog "n.01" x9', ["unbound"]),
        (PENMAN, f"```penman\n{PENMAN}\n```", ["wrapping"]),
        (PENMAN, "(a / cat :mod (b / big :na", ["tail"]),
        (PENMAN, '(a / cat :mod (b / big :name "T', ["tail"]),
    ],
)
def test_a_repair_is_offered_and_then_counted(gold, output, repairs):
    separator = "\n" if gold == SBN else "\n\n"
    golds, outputs = (separator.join([gold, middle, gold, ""]) for middle in (gold, output))
    plain = drskit.score(golds, outputs)
    assert [pair.f1 for pair in plain.per_document] == [1, 0, 1]
    assert "`repair`" in plain.per_document[1].rejected
    repaired = drskit.score(golds, outputs, repair=True)
    assert (repaired.f1, list(repaired.per_document[1].repairs)) == (1, repairs)
    assert sum(repaired.repairs.values()) == len(repairs)
    assert "repair:off" in plain.signature
    assert "repair:off" not in repaired.signature


def test_a_dangling_edge_is_removed():
    graph = drskit.encode(DRS)
    broken = drskit.Graph(graph.nodes, (*graph.edges, drskit.Edge(0, 99)), graph.tops)
    assert [drskit.score(graph, broken, repair=repair).f1 for repair in (False, True)] == [0, 1]


@pytest.mark.parametrize("output", ["Agent +1 cat.n.01", "cat.n.01 and dog.n.01 Owner -1", ""])
def test_what_is_not_a_tail_stays_rejected(output):
    pair = drskit.Scorer(repair=True)(SBN, output)
    assert (pair.f1, pair.repairs) == (0, ())
    assert "`repair`" not in pair.rejected


def test_gold_is_never_repaired():
    assert drskit.score([SBN, f"`{SBN}`"], [SBN, SBN], repair=True).gold_rejected == 1


def test_a_repair_only_removes():
    repaired = 0
    for seed in range(300):
        whole = random_sbn(seed)
        cut = whole[: len(whole) * (seed % 9 + 1) // 10]
        done = drskit.convert([cut], to="sbn", format="sbn", repair=True)
        remaining = iter(cut.split())
        assert all(token in remaining for token in done.text.split()), seed
        assert done.rejections or not [f for f in drskit.check(done.text) if f.severity == "error"]
        repaired += bool(done.repairs)
    assert repaired > 150


def test_the_commands(run, write, tmp_path):
    output = write("output.txt", clf(f"``` | {DRS} | b1 Owner x1 x9 | ```"))
    done = run("convert", output, "--repair", "-o", tmp_path / "repaired.clf")
    assert (done.status, (tmp_path / "repaired.clf").read_text()) == (0, DRS + "\n\n")
    assert "1 wrapping, 1 unbound" in done.stderr
    score = json.loads(run("score", tmp_path / "repaired.clf", output, "--repair", "--json").stdout)
    assert (score["f1"], score["repairs"]) == (1, {"wrapping": 1, "unbound": 1})


@pytest.mark.parametrize(
    ("template", "space"),
    [
        ("male.n.02 Name {} sleep.v.01 Agent -1", " "),
        ('b1 REF x1\nb1 male "n.02" x1\nb1 Name x1 {}', "~"),
        ("(m / male :Name {})", " "),
    ],
)
@pytest.mark.parametrize(
    ("written", "name"),
    [("'Tom Jones'", "Tom Jones"), ("'Tom O'Hara'", "Tom O'Hara"), ("Tom Jones'", "Tom Jones'")],
)
def test_single_quotes_around_a_name_give_way_to_double_ones(template, space, written, name):
    gold = template.format(f'"{name.replace(" ", space)}"')
    to = drskit.parse(gold).origin.format
    assert drskit.parse(drskit.convert([template.format(written)], to=to, repair=True).text) == drskit.parse(
        gold
    )
