import json

import pytest
from generators import clf

import drskit


@pytest.fixture
def files(write):
    """A perfect document, rejected gold, a half-right document and a rejected system document."""
    cat = 'b1 REF x1 | b1 cat "n.01" x1'
    gold = clf(f"%%% p01/d0002 | {cat}", "b1 REF", f'{cat} | b1 Name x1 "tom" | b1 Of x1 x1', cat)
    return write("gold.txt", gold), write("system.txt", clf(cat, cat, cat, "b1 Agnet e1 x1"))


def test_json_has_every_key_of_the_interface(run, files):
    done = run("score", *files, "--json")
    expected = {
        "documents": 4,
        "rejected": 1,
        "gold_rejected": 1,
        "missing": 0,
        "unpaired": 0,
        "gold": 6,
        "system": 4,
        "matched": 2,
        "upper_bound": 2,
        "proven": 4,
        "precision": 2 / 4,
        "recall": 2 / 6,
        "f1": 0.4,
        "macro_f1": (1 + 0 + 0.5 + 0) / 4,
    }
    printed = json.loads(done.stdout)
    assert done.status == 0
    assert {key: printed[key] for key in expected} == pytest.approx(expected)
    assert printed == drskit.score(*files).to_dict()


def test_rejected_documents_are_named_on_stderr(run, files):
    gold, system = run("score", *files).stderr.splitlines()
    assert f"{files[0]}:5: document 2:" in gold
    assert f"{files[1]}:10: document 4:" in system


def test_per_document_lines_leave_out_only_what_is_skipped(run, files, tmp_path):
    run("score", *files, "--skip-rejected-gold", "--per-document", tmp_path / "lines.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "lines.jsonl").read_text().splitlines()]
    keys = "document", "id", "gold", "system", "matched", "upper_bound"
    assert [[line[key] for key in keys] for line in lines] == [
        [1, "p01/d0002", 1, 1, 1, 1],
        [3, None, 3, 1, 1, 1],
        [4, None, 1, 1, 0, 0],
    ]
    assert [line["rejected"] for line in lines[:2]] == [None, None]
    assert "Agnet" in lines[2]["rejected"]


def test_the_summary_has_the_score_and_its_signature(run, files):
    summary = run("score", *files).stdout
    assert summary.split()[:2] == ["F", "40.00"]
    assert drskit.score(*files).signature in summary


def test_every_option_that_can_change_a_score_changes_the_signature(run, files):
    options = [
        "",
        "--metric mrp",
        "--encoding bb",
        "--encoding bb,redundant=keep",
        "--profile published",
        "--skip-rejected-gold",
        "--ignore senses",
        "--ignore senses --ignore roles",
        "--keep-refs",
        "--release 3.0",
        "--limit 10x",
    ]
    signatures = [json.loads(run("score", *files, "--json", *o.split()).stdout)["signature"] for o in options]
    assert len(set(signatures)) == len(options)
    assert signatures[2].startswith("metric:mrp|encoding:bb|profile:default|")
    assert signatures[2].endswith(f"|version:{drskit.__version__}")


def test_either_side_can_be_standard_input(run, files):
    gold, system = files
    expected = run("score", gold, system, "--json").stdout
    assert run("score", gold, "-", "--json", stdin=system.read_text()).stdout == expected
    assert run("score", "-", system, "--json", stdin=gold.read_text()).stdout == expected


def test_the_number_of_processes_does_not_change_the_output(run, examples, write):
    gold, system = (
        write(name, ((examples / name).read_text() + "\n") * 500) for name in ("gold.clf", "system.clf")
    )
    alone, together = (
        run("score", gold, system, "--encoding", "bb", "--per-document", "-", "--jobs", jobs, process=True)
        for jobs in (1, 2)
    )
    assert alone.status == 0
    assert alone == together
