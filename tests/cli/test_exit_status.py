import json

import pytest
from generators import clf

import drskit


@pytest.mark.parametrize("command", ["check", "convert"])
def test_0_for_sound_input_and_1_for_rejected_documents(run, examples, command):
    assert run(command, examples / "gold.clf").status == 0
    assert run(command, examples / "system.clf").status == 1


def test_check_prints_a_json_line_for_each_finding(run, write):
    path = write("in.txt", clf("b1 RESULT b3 | b2 RESULT b3", "b1 REF x1 | b1 Agnet x1 x1 | b1 REF"))
    lines = [json.loads(line) for line in run("check", path, "--json").stdout.splitlines()]
    assert [(line["document"], line["line"], line["severity"], line["code"]) for line in lines] == [
        (1, 2, "warning", "several-tops"),
        (2, 5, "error", "unknown-operator"),
        (2, 6, "error", "too-few-fields"),
    ]
    assert "Agnet" in lines[1]["message"]


def test_a_warning_alone_is_status_0(run, write):
    path = write("in.txt", clf("b1 RESULT b3 | b2 RESULT b3"))
    done = run("check", path)
    assert done.status == 0
    assert done.stdout.startswith(f"{path}:2: document 1: warning: ")


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [("out.txt", [], "{"), ("out.clf", [], "%%%"), ("out.dev", ["--to", "clf"], "%%%")],
)
def test_convert_writes_graphs_unless_told_otherwise(run, examples, tmp_path, name, options, start):
    assert run("convert", examples / "gold.clf", "-o", tmp_path / name, *options) == (0, "", "")
    assert (tmp_path / name).read_text().startswith(start)


def test_convert_passes_its_options_on(run, examples):
    gold, text = examples / "gold.clf", examples / "sentences.txt"
    done = run("convert", gold, "--encoding", "bb", "--keep-redundant", "--text", text, "--anchors")
    assert done.stdout == drskit.convert(gold, encoding="bb,redundant=keep", text=text, anchors=True).text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check missing.txt", "missing.txt"),
        ("convert empty.txt -o old.txt", "no documents"),
        ("convert two.txt --encoding nonsense -o old.txt", "mrp2020"),
        ("convert two.txt --text missing.txt -o old.txt", "missing.txt"),
        ("convert two.txt --text one.txt -o old.txt", "2 documents"),
        ("convert two.txt --anchors --to clf -o old.txt", "anchors"),
        ("convert two.txt -o nowhere/out.mrp", "nowhere/out.mrp"),
        ("convert two.txt -o two.txt", "also an input"),
        ("score two.txt one.txt --per-document old.txt", "has 1"),
        ("score two.txt empty.txt --per-document old.txt", "has 0"),
        ("score empty.txt empty.txt", "no document"),
        ("score two.txt two.txt --per-document two.txt", "also an input"),
        ("convert bad.txt -o old.txt", "bad.txt:1: document 1"),
        ("convert two.txt -o out.sbn.bz2", "gzip"),
        ("convert two.txt -o out.mrp.GZ", "gzip"),
        ("convert two.txt -o out.tar.gz", "gzip"),
        ("convert two.txt -o out.CSV", "not .csv"),
        ("convert two.txt -o out.sbn.gz --to mrp", "not .sbn"),
        ("convert two.txt -o out.tsv --to sbn", "not .tsv"),
        ("score two.txt two.txt --per-document out.xlsx", "JSON lines"),
        ("score two.txt two.txt --per-document out.jsonl.xz", "gzip"),
        ("report two.txt two.txt -o out.pdf", ".html"),
        ("report two.txt two.txt -o out.html --per-document out.csv", "JSON lines"),
        ("show two.txt -o out.svg.zip --to svg", "gzip"),
        ("show two.txt -o out.png --to svg", "not .png"),
        ("compat clf2graph --input two.txt --output out.zst", "gzip"),
        ("score - -", "standard input"),
    ],
)
def test_2_comes_with_one_message_and_changes_no_file(run, write, tmp_path, monkeypatch, command, cause):
    contents = {
        "old.txt": "old",
        "empty.txt": "",
        "bad.txt": "b1 REF x1 x2\n\nb1 REF",
        "one.txt": "b1 REF x1",
        "two.txt": "b1 REF x1\n\nb1 REF x2",
    }
    for name, content in contents.items():
        write(name, content)
    monkeypatch.chdir(tmp_path)
    done = run(*command.split())
    [message] = done.stderr.splitlines()
    assert (done.status, done.stdout) == (2, "")
    assert cause in message
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == contents


def test_rejecting_every_document_is_status_1_where_no_file_is_lost(run, write, tmp_path):
    bad = write("bad.clf", "b1 REF x1 x2\n\nb1 REF")
    for output in ("-", tmp_path / "new.mrp", write("empty.mrp", "")):
        done = run("convert", bad, "-o", output)
        assert (done.status, done.stderr.count(": error: ")) == (1, 2)
    assert len(drskit.convert(bad).rejections) == 2


def test_tsv_suits_sbn_with_its_sentences(run, examples, tmp_path):
    output = tmp_path / "out.tsv"
    run("convert", examples / "gold.clf", "--to", "sbn", "--to-layout", "tsv", "-o", output)
    assert "\t" in output.read_text()


def test_the_real_process_reports_a_failure_without_a_traceback(run, tmp_path):
    done = run("check", tmp_path / "missing.txt", process=True)
    assert (done.status, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_an_unknown_option_is_status_2(run, examples):
    assert run("check", examples / "gold.clf", "--fast").status == 2
