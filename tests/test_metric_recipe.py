"""A metric with an option of its own is added in one place, as docs/extending.md says."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import drskit
from drskit.metrics.registry import METRICS, metric_options

MANUAL = (Path(__file__).parents[1] / "docs/extending.md").read_text(encoding="utf-8")
RECIPE = re.search(r"## A metric\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]

GOLD = 'b1 REF x1\nb1 cat "n.01" x1\nb1 REF e1\nb1 sleep "v.01" e1\nb1 Agent e1 x1\n'
SYSTEM = GOLD.replace("sleep", "purr")

SECOND_METRIC = """
class NodeMetric(Metric, frozen=True, kw_only=True):
    name = "nodes"
    kinds = ("labels", "size")

    shortest = Option(int, default=1, help="Nodes: the shortest label that counts.")
    sized = Option(bool, default=True, help="Nodes: count the size of the graph.")
    ignore = Option(tuple, default=("box",), choices=("box", "cat.n.01"), help="Nodes: skip this label.")

    def facts(self, document, content):
        graph, _ = self.graph_of(content)
        nodes = [node for node in graph.nodes if node.label and node.label not in self.ignore]
        labels = [(node.label, node.id) for node in nodes if len(node.label) >= self.shortest]
        size = [(("size", len(graph.nodes)),)] if self.sized else []
        return Facts(document, FactSet(labels + size), (len(labels), len(size)))

METRICS[NodeMetric.name] = NodeMetric
"""


@pytest.fixture(autouse=True)
def added_metrics():
    before = dict(METRICS)
    exec(RECIPE + SECOND_METRIC, {"__name__": __name__})
    yield
    METRICS.clear()
    METRICS.update(before)


@pytest.fixture
def command(write):
    """Runs the command in a program that has added the metrics."""
    program = RECIPE + SECOND_METRIC + "from drskit.cli import drskit\ndrskit()"
    files = write("gold.clf", GOLD), write("system.clf", SYSTEM)

    def command(name, *options):
        arguments = [sys.executable, "-c", program, name, *files, *options]
        return subprocess.run(arguments, capture_output=True, text=True)

    return command


def counts(score):
    return score.gold, score.system, score.matched


def test_the_option_is_a_keyword_of_every_function():
    verbs = {"metric": "words", "part_of_speech": "v"}
    assert counts(drskit.score([GOLD], [SYSTEM], metric="words")) == (2, 2, 2)
    assert counts(drskit.score([GOLD], [SYSTEM], **verbs)) == (2, 2, 1)
    assert counts(drskit.Scorer(**verbs)(GOLD, SYSTEM)) == (2, 2, 1)
    assert counts(drskit.Scorer(**verbs).batch([GOLD], [SYSTEM])) == (2, 2, 1)
    assert counts(drskit.breakdown([GOLD], [SYSTEM], **verbs).score) == (2, 2, 1)
    comparison = drskit.compare([GOLD], [SYSTEM], [GOLD], resamples=100, **verbs)
    assert [system.score.matched for system in comparison.systems] == [1, 2]


def test_the_signature_has_every_option_whether_it_is_given_or_not():
    assert "|part-of-speech:n|" in drskit.score([GOLD], [SYSTEM], metric="words").signature
    given = drskit.score([GOLD], [SYSTEM], metric="nodes", shortest=0, ignore=["cat.n.01", "box"])
    assert "|shortest:0|sized:on|ignore:box+cat.n.01|" in given.signature


def test_the_option_is_a_flag(command, write):
    verbs = "--metric", "words", "--part-of-speech", "v", "--json"
    assert json.loads(command("score", *verbs).stdout)["matched"] == 1
    assert "part-of-speech:v" in command("score", "--breakdown", *verbs).stdout
    assert "part-of-speech:v" in command("compare", write("second.clf", GOLD), *verbs).stdout
    done = command("score", "--metric", "nodes", "--shortest", "6", "--no-sized", "--json")
    assert "|shortest:6|sized:off|ignore:box|" in json.loads(done.stdout)["signature"]


def test_other_metrics_are_as_before_and_refuse_the_option(command):
    assert counts(drskit.score([GOLD], [SYSTEM], ignore="concepts")) == (3, 3, 3)
    assert json.loads(command("score", "--json").stdout)["matched"] == 2
    assert "--shortest is no option of the clause metric" in command("score", "--shortest", "0").stderr
    with pytest.raises(drskit.SettingsError, match="no option of the mrp metric"):
        drskit.score([GOLD], [SYSTEM], metric="mrp", part_of_speech="n")


@pytest.mark.parametrize(
    "keywords",
    [
        {"metric": "words", "part_of_speech": "noun"},
        {"metric": "nodes", "shortest": "3"},
        {"metric": "nodes", "ignore": "senses"},
        {"metric": "clause", "ignore": "box"},
    ],
)
def test_a_value_that_this_metric_does_not_allow_is_refused(keywords):
    with pytest.raises(drskit.SettingsError, match=list(keywords)[1]):
        drskit.score([GOLD], [SYSTEM], **keywords)


def test_a_metric_without_a_glossary_gets_a_plain_breakdown():
    result = drskit.breakdown([GOLD] * 2, [SYSTEM, "b1 Agent e1 x1"], metric="words", part_of_speech="v")
    assert counts(result.categories["facts"]) == counts(result.score) == (4, 2, 1)
    assert [fact.text for fact in result.documents[1].matched] == ["Agent(e1, x1)"]
    assert [str(confusion.mistake) for confusion in result.confusions] == ["purr.v.01 for sleep.v.01"]


def test_its_kinds_are_the_categories(tmp_path):
    [result] = drskit.report([GOLD], [SYSTEM], metric="nodes", output=tmp_path / "page.html")
    assert {name: counts(part) for name, part in result.categories.items()} == {
        name: counts(part) for name, part in result.score.kinds.items()
    }
    assert [fact.text for fact in result.documents[1].matched][-1] == "size 4"
    assert "does not say where its facts come from" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_no_option_takes_the_name_of_a_general_setting():
    shared = set(metric_options()) & set(drskit.Settings.__struct_fields__)
    assert shared == {"ignore", "keep_refs", "inventory"}


@pytest.mark.parametrize("options", [{}, {"encoding": "mrp2020"}, {"metric": "smatch"}])
def test_a_plain_score_loads_no_wording(options):
    program = f"import drskit, sys; drskit.score([{GOLD!r}], [{SYSTEM!r}], **{options}); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "drskit.metrics.clause" in loaded
    assert "glosses" not in loaded
