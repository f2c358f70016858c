"""Every result gives its tables in each style, and as rows of a data frame."""

import io

import pandas as pd
import pytest

import drskit

COMMANDS = [["score"], ["score", "--breakdown", "--by", "boxes"], ["compare", "GOLD"], ["study"], ["stats"]]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("style", "mark"), [("--markdown", "| -"), ("--latex", "\\hline"), ("--csv", ",12")])
def test_each_command_has_each_style(run, examples, command, style, mark):
    gold = examples / "gold.clf"
    name, *rest = (gold if word == "GOLD" else word for word in command)
    assert mark in run(name, gold, examples / "system.clf", *rest, style).stdout


def test_csv_and_records_give_the_same_numbers(examples):
    facts = drskit.breakdown(examples / "gold.clf", examples / "system.clf").tables()[0]
    frame = pd.DataFrame(facts.records())
    assert frame.equals(pd.read_csv(io.StringIO(facts.render("csv")), comment="#", keep_default_na=False))
    assert frame[frame.category == "concepts"].gold.tolist()[:2] == [54, 37]


def test_text_that_looks_like_a_formula_stays_text():
    assert drskit.Table(["tag"], [["=1+1"], ["@a,b"]]).render("csv") == "tag\n'=1+1\n\"'@a,b\""


def test_documents_come_with_their_sentences(examples):
    frame = pd.DataFrame(drskit.score(examples / "gold.clf", examples / "system.clf").records())
    assert (frame.matched.sum(), frame.sentence[0].split()[1]) == (110, "House")


def test_the_breakdown_has_the_concepts_that_occur_often():
    result = drskit.breakdown(["cat.n.01"] * 10 + ["ox.n.01"], ["cat.n.01"] * 8 + ["dog.n.01"] * 3)
    assert result.concepts == {"cat.n.01": drskit.Counts(10, 8, 8)}


def test_differences_show_as_marked_boxes():
    gold = 'cat.n.01 Name "a<1" NEGATION <1 purr.v.01 Agent -1'
    page = drskit.breakdown([gold], [gold.replace("Agent", "Theme")]).documents[1]._repr_html_()
    marks = [part.partition("</mark>")[0] for part in page.split("<mark")[1:]]
    assert [("missing" in mark, "Agent" in mark) for mark in marks] == [(True, True), (False, False)]
    assert "a&lt;1" in page
