"""Smatch on real parser output, against counts from independent solvers."""

import csv

import penman
import pytest

import drskit

GOLD = [
    "sbn/pmb-4.0.0/en.gold.sbn",
    "sbn/pmb-5.0.0/en.gold.tsv",
    "sbn/pmb-5.0.0/en.gold.blocks.sbn",
    "sbn/pmb-5.0.0/de.gold.tsv",
    "sbn/pmb-5.0.0/long.gold.tsv",
    "sbn/pmb-5.1.0/train.blocks.sbn",
    "paired/pmb-4.0.0.sbn",
]


# This prediction ends in a lone quote, which makes the PMB 5 scorer lose part of its own Penman text.
IRREPRODUCIBLE = {"long.drsmlm.published.tsv": [119]}


def assert_counts(score, path):
    with path.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    expected = [tuple(int(row[name]) for name in ("document", "gold", "system", "matched")) for row in rows]
    found = [(pair.document, pair.gold, pair.system, pair.matched) for pair in score.per_document]
    differing = [ours[0] for ours, theirs in zip(found, expected, strict=True) if ours != theirs]
    assert differing == IRREPRODUCIBLE.get(path.name, [])
    assert score.proven == score.documents


@pytest.mark.parametrize("profile", ["default", "published"])
@pytest.mark.parametrize("system", ["en.byt5", "en.drsmlm", "en.llama2", "de.byt5", "long.drsmlm"])
def test_sbn(shared, system, profile):
    data = shared / "data/sbn/pmb-5.0.0"
    score = drskit.score(data / f"{system.split('.')[0]}.gold.tsv", data / f"{system}.sbn", profile=profile)
    assert_counts(score, shared / f"expected/sbn/{system}{'.published' * (profile == 'published')}.tsv")
    if system == "en.byt5":
        assert round(100 * score.headline, 2) == {"default": 91.84, "published": 91.30}[profile]


def test_long_texts_in_penman(shared):
    score = drskit.score(shared / "data/penman/long.gold.penman", shared / "data/penman/long.ams.penman")
    assert_counts(score, shared / "expected/smatch/long.ams.tsv")


@pytest.mark.parametrize("name", GOLD)
@pytest.mark.parametrize("to", ["sbn", "penman"])
def test_gold_is_well_formed_and_survives_writing(shared, name, to):
    written = drskit.convert(shared / "data" / name, to=to)
    assert [finding.document for finding in written.rejections] == ([3650, 8507] if "train" in name else [])
    score = drskit.score(shared / "data" / name, written.text, skip_rejected_gold=True)
    assert (score.f1, score.documents) == (1, written.written)


def test_amr_through_penman(shared):
    graphs = [d for d in drskit.read(shared / "data/mrp/lpps.gold.mrp") if d.content.framework == "amr"]
    text = drskit.convert(graphs, to="penman").text
    assert len(penman.loads(text)) == 100
    assert drskit.score(graphs, drskit.convert(text).text).f1 == 1
