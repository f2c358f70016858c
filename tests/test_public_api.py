"""The names and keywords of the `drskit` namespace, and those that the manual of 0.1 promised."""

import inspect
import io
import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import drskit
from drskit.core.errors import ON_COMMAND_LINE, option
from drskit.core.execution import Execution, ExecutionOptions
from drskit.matching import FactSet, match
from drskit.scoring.settings import SettingsOptions

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
GOLD, SYSTEM = EXAMPLES / "gold.clf", EXAMPLES / "system.clf"
CAT = 'b1 REF x1\nb1 cat "n.01" x1\nb1 REF e1\nb1 sleep "v.01" e1\nb1 Agent e1 x1'
CAT_SBN = "cat.n.01 sleep.v.01 Agent -1"

NAMES_OF_0_1 = """
    Anchor Breakdown Comparison Conversion Counts DRS Document DocumentScore DrskitError ENCODINGS
    Edge Encoding FileError Finding Graph Node PairingError Picture Reference RejectedError SBN Score Scorer
    Settings SettingsError Study breakdown check compare compare_scores convert decode encode
    make_compute_metrics parse read report score show study"""

COUNTS = "gold system matched precision recall f1"
ATTRIBUTES_OF_0_1 = {
    "DRS": (lambda: drskit.parse(CAT).content, "clauses"),
    "SBN": (lambda: drskit.parse(CAT_SBN).content, "items"),
    "Document": (lambda: drskit.parse(CAT), "content number id pmb_id sentence"),
    "Graph": (lambda: drskit.encode(CAT, "bb"), "nodes edges tops framework"),
    "Node": (lambda: drskit.encode(CAT, "bb").nodes[0], "id label properties values anchors"),
    "Edge": (lambda: drskit.encode(CAT, "bb").edges[0], "source target label normal attributes values"),
    "Anchor": (lambda: drskit.Anchor(0, 3), "start end"),
    "Encoding": (lambda: drskit.ENCODINGS["bb"], "arguments predicate concept membership redundant"),
    "Finding": (lambda: drskit.check(SYSTEM)[0], "code message severity path document line column"),
    "RejectedError": (lambda: drskit.RejectedError(), "findings"),
    "Conversion": (lambda: drskit.convert(GOLD), "text written rejections repairs notes"),
    "Picture": (lambda: drskit.show(GOLD), "text svg tikz dot png pdf"),
    "Counts": (lambda: drskit.Counts(gold=3, system=2, matched=1), COUNTS),
    "DocumentScore": (
        lambda: drskit.Scorer()(CAT_SBN, CAT_SBN),
        f"{COUNTS} document id upper_bound proven rejected rejection missing repairs f1_upper",
    ),
    "Score": (
        lambda: drskit.score(GOLD, SYSTEM),
        f"""{COUNTS} signature documents proven rejected missing gold_rejected upper_bound macro_f1 f1_upper
        macro_f1_upper steps repairs kinds headline per_document rejections notes""",
    ),
    "Breakdown": (lambda: drskit.breakdown(GOLD, SYSTEM), "score categories confusions documents table"),
    "Comparison": (lambda: drskit.compare(GOLD, SYSTEM, GOLD), "systems pairs table to_dict"),
    "pair of a Comparison": (
        lambda: drskit.compare(GOLD, SYSTEM, GOLD).pairs[0],
        "a b difference interval bounds p_value p_uncorrected significant",
    ),
    "Study": (lambda: drskit.study(GOLD, SYSTEM), "rows table to_dict"),
    "Scorer": (drskit.Scorer, "__call__ batch reference pairwise select"),
    "Reference": (lambda: drskit.Scorer().reference(CAT_SBN), "__call__ rewards"),
    "result of match": (
        lambda: match(FactSet([("cat", "x")]), FactSet([("cat", 1)]), 100),
        "matched upper_bound proven mapping partners",
    ),
}

# Each function's positional parameters, in order, and then its other keywords.
PARAMETERS_OF_0_1 = {
    "read": ("source format", "release layout text"),
    "parse": ("item format", "release"),
    "check": ("source format", "release layout"),
    "encode": ("drs encoding", "anchors"),
    "decode": ("graph encoding", "release"),
    "convert": (
        "source output",
        "to encoding format release layout to_layout pmb4 text anchors ids lenient repair",
    ),
    "show": ("source output", "document view encoding to format release layout text repair width sentence"),
    "score": ("gold system", "per_document keep_documents"),
    "breakdown": ("gold system", "per_document keep_documents"),
    "compare": ("gold", "resamples seed per_document"),
    "compare_scores": ("scores resamples seed", ""),
    "report": ("gold", "output resamples seed per_document"),
}

SETTINGS_OF_0_1 = {
    "metric": None,
    "encoding": None,
    "profile": "published",
    "ignore": (),
    "keep_refs": False,
    "inventory": None,
    "amr": False,
    "repair": True,
    "limit": 1_000_000,
    "format": "clf",
    "release": "4.0",
    "layout": None,
    "text": EXAMPLES / "sentences.txt",
}

SCORING = {
    "score": lambda **options: drskit.score(GOLD, SYSTEM, **options),
    "breakdown": lambda **options: drskit.breakdown(GOLD, SYSTEM, **options).score,
    "compare": lambda **options: drskit.compare(GOLD, SYSTEM, **options).systems[0].score,
    "study": lambda **options: drskit.study(GOLD, SYSTEM, **options).rows[0].score,
    "report": lambda **options: drskit.report(GOLD, SYSTEM, output=io.StringIO(), **options)[0].score,
}
OVER_A_CORPUS = SCORING | {
    "check": lambda **options: drskit.check(SYSTEM, **options),
    "convert": lambda **options: drskit.convert(GOLD, **options),
    "batch": lambda **options: drskit.Scorer().batch([CAT_SBN] * 12, [CAT_SBN] * 12, **options),
}


def test_the_names_of_0_1_are_exported():
    namespace = {}
    exec("from drskit import *", namespace)
    assert set(NAMES_OF_0_1.split()) <= set(namespace) & set(dir(drskit))


@pytest.mark.parametrize("kind", ATTRIBUTES_OF_0_1)
def test_the_attributes_of_0_1_remain(kind):
    make, names = ATTRIBUTES_OF_0_1[kind]
    value = make()
    assert [name for name in names.split() if not hasattr(value, name)] == []


@pytest.mark.parametrize("function", PARAMETERS_OF_0_1)
def test_the_parameters_of_0_1_remain(function):
    positional, keywords = map(str.split, PARAMETERS_OF_0_1[function])
    parameters = list(inspect.signature(getattr(drskit, function)).parameters)
    assert parameters[: len(positional)] == positional
    assert set(keywords) <= set(parameters)


@pytest.mark.parametrize("function", SCORING)
def test_the_settings_of_0_1_reach_the_score(function):
    fields = SCORING[function](**SETTINGS_OF_0_1).signature.split("|")
    assert {"profile:published", "repair:on", "limit:1000000", "release:4.0"} <= set(fields)


def test_settings_keep_the_fields_of_0_1():
    settings = drskit.Settings(**SETTINGS_OF_0_1)
    assert {name: getattr(settings, name) for name in SETTINGS_OF_0_1} == SETTINGS_OF_0_1
    assert drskit.Scorer(**SETTINGS_OF_0_1).settings == settings


@pytest.mark.parametrize("function", OVER_A_CORPUS)
def test_work_runs_where_it_is_told_and_reports_progress(function):
    class CountingExecutor(ThreadPoolExecutor):
        batches = 0

        def submit(self, *arguments):
            self.batches += 1
            return super().submit(*arguments)

    calls = []
    with CountingExecutor(1) as executor:
        OVER_A_CORPUS[function](jobs=2, executor=executor, progress=lambda *call: calls.append(call))
    assert executor.batches > 0
    assert calls[-1] == (12, 12)


@pytest.mark.parametrize(
    "function",
    [
        *SCORING.values(),
        OVER_A_CORPUS["batch"],
        drskit.Scorer,
        lambda **o: drskit.make_compute_metrics(None, **o),
    ],
)
def test_an_unknown_keyword_is_a_settings_error(function):
    with pytest.raises(drskit.SettingsError, match="encodign"):
        function(encodign="bb")


def test_type_checkers_know_every_keyword():
    assert set(SettingsOptions.__annotations__) == set(drskit.Settings.__struct_fields__)
    assert set(ExecutionOptions.__annotations__) == set(Execution.__struct_fields__)


def test_a_name_imports_only_what_it_needs():
    program = """
import sys, drskit
assert "drskit.corpus" not in sys.modules
drskit.score, drskit.compare
assert not {"numpy", "jinja2", "click", "drskit.drawing"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(drskit, "scroe")


def test_advice_names_a_keyword_in_python_and_a_flag_on_the_command_line(run):
    assert "--framework picks" in run("score", GOLD, SYSTEM, "--framework", "drg").stderr
    with pytest.raises(drskit.SettingsError, match="`framework` picks"):
        drskit.score(GOLD, SYSTEM, framework="drg")


@pytest.mark.parametrize(("on_command_line", "expected"), [(True, "--from"), (False, "`format`")])
def test_a_fresh_worker_names_options_as_its_caller_does(on_command_line, expected):
    token = ON_COMMAND_LINE.set(on_command_line)
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
            assert list(Execution(executor=executor).map(option, ["format"], len)) == [expected]
    finally:
        ON_COMMAND_LINE.reset(token)
