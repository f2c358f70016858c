"""The comparison of all encodings."""

import json
import shutil

import pytest

import drskit


def test_each_row_is_the_score_of_that_encoding(examples):
    gold, system = examples / "gold.clf", examples / "system.clf"
    rows = drskit.study(gold, system, gold).rows
    assert [row.encoding for row in rows] == [None, *drskit.ENCODINGS] * 2
    for row in rows[:14]:
        assert row.score.to_dict() == drskit.score(gold, system, encoding=row.encoding).to_dict()
    assert {row.score.f1 for row in rows[14:]} == {1}
    graphs = [drskit.encode(document, "l18") for document in drskit.read(gold)]
    assert rows[3].nodes == sum(len(graph.nodes) for graph in graphs)
    assert rows[3].edges == sum(len(graph.edges) for graph in graphs)


def test_each_input_is_read_once(examples):
    gold, system = (drskit.read(examples / name) for name in ("gold.clf", "system.clf"))
    assert len({row.score.documents for row in drskit.study(gold, system).rows}) == 1


@pytest.mark.parametrize(
    ("flags", "name", "mark"),
    [
        ([], "my_run*1", "mrp2020 "),
        (["--markdown"], r"my\_run\*1", "| mrp2020 "),
        (["--latex"], r"my\_run*1", r"\\"),
    ],
)
def test_tables(run, examples, tmp_path, flags, name, mark):
    system = shutil.copy(examples / "system.clf", tmp_path / "my_run*1")
    done = run("study", examples / "gold.clf", system, *flags)
    expected = drskit.score(examples / "gold.clf", system, encoding="mrp2020")
    assert done.status == 0
    assert all(part in done.stdout for part in (name, mark, f"{100 * expected.f1:.2f}", "Signature"))


def test_the_papers_experiment(run, shared):
    files = (shared / f"data/clausal/pmb-3.0.0/{name}.txt" for name in ("gold", "boxer", "opennmt"))
    rows = json.loads(run("study", *files, "--profile", "published", "--json").stdout)["rows"]
    boxer, opennmt = ({row["encoding"]: row for row in rows[start : start + 14]} for start in (0, 14))
    columns = None, "bb", "l18", "l18-star", "fork-edge-label", "mrp2020"
    assert [round(100 * boxer[name]["f1"], 2) for name in columns] == [
        78.18,
        90.18,
        88.82,
        87.83,
        87.74,
        87.86,
    ]
    assert [round(100 * opennmt[name]["f1"], 2) for name in columns] == [
        84.27,
        92.89,
        91.94,
        91.26,
        91.16,
        91.28,
    ]
    assert (boxer["mrp2020"]["ill_formed"], boxer["mrp2020"]["untranslatable"]) == (7, 9)
    assert (opennmt["mrp2020"]["ill_formed"], opennmt["mrp2020"]["untranslatable"]) == (4, 3)
    assert [int(100 * boxer[name]["edges_saved_by_step"]) for name in ("fork-node-label", "mrp2020")] == [
        16,
        23,
    ]
    assert all(row["proven"] == row["documents"] == 885 for row in rows)
