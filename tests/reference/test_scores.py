"""Scoring real data, against counts from independent solvers and against published figures."""

import json
import random

import pytest

import drskit

SYSTEMS = ["boxer", "opennmt", "simspar"]


def differing(score, rows, key="document"):
    """The documents whose counts are not those of the table."""
    assert score.proven == score.documents == len(rows)
    found = {str(getattr(one, key)): (one.gold, one.system, one.matched) for one in score.per_document}
    return {
        int(row[key])
        for row in rows
        if found[row[key]] != (int(row["gold"]), int(row["system"]), int(row["matched"]))
    }


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("encoding", drskit.ENCODINGS)
def test_mrp_counts_under_both_profiles(pmb3, table, drs2graph_rejects, encoding, system):
    rows = table(f"mrp/{encoding}.{system}.tsv")
    published = drskit.score(pmb3("gold"), pmb3(system), encoding=encoding, profile="published")
    assert differing(published, rows) == set()
    default = drskit.score(pmb3("gold"), pmb3(system), encoding=encoding)
    rejected = {finding.document for finding in default.rejections}
    assert differing(default, rows) == drs2graph_rejects(system, "WordNet", "top") - rejected


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_published_profile_rejects_what_drs2graph_does(pmb3, drs2graph_rejects, system):
    score = drskit.score(pmb3("gold"), pmb3(system), encoding="mrp2020", profile="published")
    assert {finding.document for finding in score.rejections} == drs2graph_rejects(system, "")


@pytest.mark.parametrize("system", SYSTEMS)
def test_clause_counts(pmb3, table, system):
    assert differing(drskit.score(pmb3("gold"), pmb3(system)), table(f"clause/{system}.tsv")) == set()


@pytest.mark.parametrize(
    ("release", "system", "published"),
    [
        ("3.0.0", "boxer", 78.2),
        ("3.0.0", "opennmt", 84.3),
        ("3.0.0", "simspar", 54.9),
        ("3.0.0", "spar", 40.9),
        ("2.2.0", "boxer", 72.2),
        ("2.2.0", "opennmt", 80.9),
    ],
)
def test_published_clause_scores(shared, release, system, published):
    folder = shared / f"data/clausal/pmb-{release}"
    score = drskit.score(folder / "gold.txt", folder / f"{system}.txt")
    assert (score.proven, score.gold_rejected) == (score.documents, 0)
    assert 100 * score.f1 == pytest.approx(published, abs=0.15)


def test_eds_counts(shared, table):
    score = drskit.score(
        shared / "data/mrp/lpps.gold.mrp", shared / "data/mrp/lpps.eds.peking.mrp", framework="eds"
    )
    assert differing(score, table("mrp/lpps.eds.peking.tsv"), "id") == set()


def disguised(record, generator):
    def shuffled(items):
        return generator.sample(items, len(items))

    ids = [node["id"] for node in record["nodes"]]
    new = dict(zip(ids, shuffled(ids), strict=True))
    edges = [e | {"source": new[e["source"]], "target": new[e["target"]]} for e in record.get("edges", [])]
    return record | {
        "tops": [new[top] for top in record.get("tops") or []],
        "nodes": shuffled([node | {"id": new[node["id"]]} for node in record["nodes"]]),
        "edges": shuffled(edges),
    }


@pytest.mark.parametrize("framework", ["amr", "dm", "eds", "psd", "ucca"])
def test_each_framework_scores_1_against_itself_in_disguise(shared, framework):
    gold = shared / "data/mrp/lpps.gold.mrp"
    generator = random.Random(framework)
    records = [json.loads(line) for line in gold.read_text(encoding="utf-8").splitlines()]
    system = [json.dumps(disguised(r, generator)) for r in records if r["framework"] == framework]
    score = drskit.score(gold, system[::-1], framework=framework)
    assert (score.documents, score.proven, score.f1) == (100, 100, 1)


def test_a_shuffled_end_pairs_by_pmb_id(shared):
    gold = shared / "data/paired/pmb-4.0.0.clf"
    documents = gold.read_text(encoding="utf-8").strip().split("\n\n")
    system = documents[:1900] + random.Random(0).sample(documents[1900:], len(documents) - 1900)
    assert drskit.score(gold, "\n\n".join(system)).f1 == 1


def test_files_in_the_wrong_order_are_an_error(shared):
    folder = shared / "data/sbn/pmb-5.0.0"
    with pytest.raises(drskit.FileError, match="Gold comes first"):
        drskit.score(folder / "long.drsmlm.sbn", folder / "long.gold.tsv")
    files = folder / "en.gold.tsv", folder / "en.byt5.sbn"
    assert drskit.score(*files).headline == drskit.score(*files[::-1]).headline


@pytest.mark.parametrize("releases", [("2.2.0", "3.0.0"), ("3.0.0", "2.2.0")])
def test_two_releases_in_one_file_are_an_error(shared, releases):
    paths = [shared / f"data/clausal/pmb-{release}/gold.txt" for release in releases]
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
    with pytest.raises(drskit.FileError, match="mixes PMB releases"):
        drskit.score(text, text)


@pytest.mark.parametrize("settings", [{}, {"encoding": "mrp2020"}])
@pytest.mark.parametrize("system", ["boxer", "opennmt"])
@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_a_scorer_agrees_with_score_or_asks_for_the_release(shared, release, system, settings):
    files = [shared / f"data/clausal/pmb-{release}/{name}.txt" for name in ("gold", system)]
    golds, predictions = ([str(document.content) for document in drskit.read(file)] for file in files)
    scorer, told = drskit.Scorer(**settings), drskit.Scorer(release=release[:3], **settings)
    asked = 0
    for gold, prediction, wanted in zip(
        golds, predictions, drskit.score(*files, **settings).per_document, strict=True
    ):
        try:
            found = scorer(gold, prediction)
        except drskit.SettingsError:
            found = told(gold, prediction)
            asked += 1
        assert (found.gold, found.system, found.matched) == (wanted.gold, wanted.system, wanted.matched)
    assert asked < len(golds) / 10
