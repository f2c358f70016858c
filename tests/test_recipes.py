"""The recipes of docs/extending.md for a format and a layout, run as they stand."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import drskit
from drskit.corpus.registry import FORMATS
from drskit.sbn.codec import LAYOUTS

PAGE = (Path(__file__).parent.parent / "docs" / "extending.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
RECIPES = "\n".join(block for block in BLOCKS if "drskit.formats.contract" in block)


@pytest.fixture(autouse=True)
def following_the_recipes():
    before = [(table, dict(table)) for table in (FORMATS, LAYOUTS)]
    exec(RECIPES, {})
    yield
    for table, entries in before:
        table.clear()
        table.update(entries)


@pytest.fixture(
    params=[
        ({"to": "clf"}, {"to": "boxer"}, {"format": "boxer"}),
        ({"to": "clf"}, {"to": "pipes"}, {"format": "pipes"}),
        ({"to": "clf"}, {"to": "pipes"}, {}),
        ({"to": "sbn", "to_layout": "lines"}, {"to": "sbn", "to_layout": "bullets"}, {"layout": "bullets"}),
        ({"to": "sbn", "to_layout": "lines"}, {"to": "sbn", "to_layout": "bullets"}, {}),
    ],
    ids=["second name", "new format", "new format detected", "new layout", "new layout detected"],
)
def files(request, examples, tmp_path):
    """Gold and system as drskit has always written them, the same in the new way, and how to read those."""
    *ways, options = request.param
    pairs = [[tmp_path / f"{side}{number}.txt" for side in ("gold", "system")] for number in range(2)]
    for way, pair in zip(ways, pairs, strict=True):
        for side, path in zip(("gold", "system"), pair, strict=True):
            drskit.convert(examples / f"{side}.clf", path, **way)
    return *pairs, options


@pytest.mark.parametrize("encoding", [None, "bb"])
def test_scores_are_the_same(files, encoding):
    usual, new, options = files
    expected = drskit.score(*usual, encoding=encoding)
    found = drskit.score(*new, encoding=encoding, **options)
    assert 0 < found.f1 < 1
    assert (found.f1, found.signature) == (expected.f1, expected.signature)
    assert ("encoding:bb|" in found.signature) == (encoding == "bb")


def test_comparisons_are_the_same(files):
    usual, new, options = files
    expected = drskit.compare(*usual, usual[0], encoding="bb")
    found = drskit.compare(*new, new[0], encoding="bb", **options)
    assert str(found).replace("1.txt", "0.txt") == str(expected)


@pytest.mark.parametrize("encoding", [None, "bb"])
def test_breakdowns_are_the_same(files, encoding):
    usual, new, options = files
    expected = drskit.breakdown(*usual, encoding=encoding)
    found = drskit.breakdown(*new, encoding=encoding, **options)
    # The table of lengths needs sentences, which not every format holds.
    assert str(found).partition("Length")[0] == str(expected).partition("Length")[0]


def test_the_command_line_offers_them(files):
    usual, new, options = files
    flags = [f"--{'from' if name == 'format' else name}={value}" for name, value in options.items()]
    program = f"{RECIPES}\nfrom drskit.cli import main\nmain()"
    command = [sys.executable, "-c", program, "score", *new, *flags, "--encoding=bb", "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert json.loads(done.stdout)["f1"] == drskit.score(*usual, encoding="bb").f1


def test_a_second_name_keeps_comments_and_alignments(examples):
    gold = examples / "gold.clf"
    for options in ({"to": "clf"}, {"to": "mrp", "anchors": True}):
        assert drskit.convert(gold, format="boxer", **options).text == drskit.convert(gold, **options).text
