"""The stand-ins for DRS2Graph, Counter and mtool."""

import json

import pytest
from generators import clf
from isomorphism import isomorphic

import drskit

CAT = 'b1 REF x1 | b1 cat "n.01" x1 | b1 REF e1 | b1 sleep "v.01" e1 | b1 Agent e1 x1'
SIGNATURE = "bx:\n  DRS: [REF]\nbtt:\n  ERO: [Sleeper]\nc:\n  UOM: [day]\n"


def graphs(text):
    return [document.content for document in drskit.read(text)]


@pytest.mark.parametrize(
    ("flags", "encoding"),
    [
        ("", "fork-node-label"),
        ("-rmid -noarg -bm arg1", "mrp2020"),
        ("-rmid -bm arg1", "mrp2020-args"),
        ("-c lnr --keep-refs -in type", "bb-typed"),
        ("-c ler -rle --keep-refs", "l18"),
        ("-c le -rmid -noarg --keep-refs", "chain-node-edge"),
    ],
)
def test_clf2graph_flags_choose_the_encoding(run, examples, flags, encoding):
    done = run("compat", "clf2graph", "--input", examples / "gold.clf", *flags.split())
    expected = graphs(drskit.convert(examples / "gold.clf", encoding=encoding).text)
    assert all(isomorphic(*pair) for pair in zip(graphs(done.stdout), expected, strict=True))


def test_clf2graph_omits_a_ref_that_a_concept_implies(run, write):
    [graph] = graphs(run("compat", "clf2graph", "--input", write("a.txt", clf(CAT)), "-c", "le").stdout)
    assert sorted(edge.label for edge in graph.edges) == ["a1", "a2", "cat.n.01", "in", "sleep.v.01"]


def test_clf2graph_ids_text_provenance_and_anchors(run, write, tmp_path):
    source = write("a.txt", '%%% p01/d0002\nb1 REF x1\nb1 cat "n.01" x1 % Cats [0...4]\n')
    plain, anchored = tmp_path / "plain.mrp", tmp_path / "anchored.mrp"
    flags = (
        "--raw",
        write("a.raw", "Cats!\n"),
        "--prov",
        "mine",
        "--output",
        plain,
        "--anchored-out",
        anchored,
    )
    assert run("compat", "clf2graph", "--input", source, *flags).status == 0
    record = json.loads(plain.read_text())
    assert (record["id"], record["input"], record["provenance"], record["flavor"]) == (
        "p01/d0002",
        "Cats!",
        "mine",
        2,
    )
    assert json.loads(anchored.read_text())["nodes"][1]["anchors"] == [{"from": 0, "to": 4}]
    assert json.loads(run("compat", "clf2graph", "--input", source, "--enum").stdout)["id"] == "0"


@pytest.mark.parametrize("membership", ["all", "arg1"])
def test_mrp2clf_reads_what_clf2graph_numbers_from_zero(run, write, membership):
    source = write("a.txt", clf(CAT, "b1 REF", CAT.replace("cat", "dog")))
    encoded = run("compat", "clf2graph", "--input", source, "--enum", "-rmid", "-noarg", "-bm", membership)
    decoded = run("compat", "mrp2clf", "--mrp", write("a.mrp", encoded.stdout), "--validate")
    assert (encoded.status, decoded.status) == (0, 0)
    assert drskit.score(source, decoded.stdout, skip_rejected_gold=True).f1 == 1


def test_graphs_numbered_from_zero_pair_with_clauses(run, write):
    source = write("a.txt", clf(CAT, CAT.replace("cat", "dog")))
    encoded = run("compat", "clf2graph", "--input", source, "--enum", "-rmid", "-noarg", "-bm", "arg1")
    assert drskit.score(source, encoded.stdout).f1 == 1


def counter(run, write, gold, system, *flags):
    return run("compat", "counter", "-f1", write("s.txt", system), "-f2", write("g.txt", gold), *flags)


def test_counter_prints_its_lines_and_ignores_search_flags(run, write, tmp_path):
    system = clf(CAT.replace("Agent", "Theme") + " | b1 Agent x1 e1")
    done = counter(run, write, clf(CAT), system, "-r", "20", "-p", "4", "-ms_file", tmp_path / "each", "-al")
    assert [line for line in done.stdout.splitlines() if line] == [
        "Clauses prod : 4",
        "Clauses gold : 3",
        "Matching clauses: 2",
        "Precision: 0.5",
        "Recall   : 0.6667",
        "F-score  : 0.5714",
    ]
    assert (tmp_path / "each").read_text() == "2 4 3\n"


@pytest.mark.parametrize(
    ("flag", "change"), [("-dr", ("Agent", "Theme")), ("-dse", ("v.01", "v.02")), ("-dc", ("cat", "dog"))]
)
def test_counter_ignores_what_it_is_told_to(run, write, flag, change):
    assert "F-score  : 1.0" in counter(run, write, clf(CAT), clf(CAT.replace(*change)), flag).stdout
    assert "F-score  : 1.0" not in counter(run, write, clf(CAT), clf(CAT.replace(*change))).stdout


def test_counter_policies_for_ill_formed_output(run, write):
    unbound = clf(CAT.replace("b1 REF x1 | ", ""))
    stopped = counter(run, write, clf(CAT), unbound)
    assert (stopped.status, stopped.stdout) == (2, "")
    assert "s.txt:1" in stopped.stderr
    assert "Clauses prod : 1\n" in counter(run, write, clf(CAT), unbound, "-ill", "dummy").stdout
    assert "Matching clauses: 3\n" in counter(run, write, clf(CAT), unbound, "-ill", "score").stdout


def test_a_signature_file_replaces_the_vocabulary(run, write):
    own, signature = clf(CAT.replace("Agent", "Sleeper")), write("own.yaml", SIGNATURE)
    assert "F-score  : 1.0" in counter(run, write, own, own, "-g", signature).stdout
    assert counter(run, write, own, own).status == 2
    assert counter(run, write, own, clf(CAT), "-g", signature).status == 2
    assert "no signature file" in counter(run, write, own, own, "-g", write("bad.yaml", "[1")).stderr


def test_mtool_reports_by_kind_framework_and_graph(run, write):
    lines = drskit.convert(clf(CAT, CAT)).text.splitlines()
    other = json.dumps({"id": "1", "framework": "eds", "nodes": [{"id": 0, "label": "x"}]})
    gold, system = write("g.mrp", "\n".join([*lines, other])), write("s.mrp", "\n".join([lines[0], other]))
    flags = "--read", "mrp", "--score", "mrp", "--limit", "5:500", "--gold", gold, "--trace"
    result = json.loads(run("compat", "mtool", *flags, "--framework", "drg", system).stdout)
    assert (result["n"], result["null"], result["exact"]) == (2, 1, 2)
    assert result["edges"] == {"g": 8, "s": 4, "c": 4, "p": 1, "r": 0.5, "f": pytest.approx(2 / 3)}
    assert result["scores"]["drg"]["2"]["labels"] == {"g": 3, "s": 0, "c": 0}
    assert json.loads(run("compat", "mtool", *flags, system).stdout)["all"]["g"] == 17


@pytest.mark.parametrize(("tool", "native"), [("counter", "drskit score"), ("clf2graph", "drskit convert")])
def test_an_unknown_flag_names_the_native_way(run, tool, native):
    done = run("compat", tool, "-runs", "3")
    assert done.status == 2
    assert native in done.stderr


def test_counter_on_the_papers_data(run, shared):
    data = shared / "data/clausal"
    flags = "-f1", data / "pmb-3.0.0/boxer.txt", "-f2", data / "pmb-3.0.0/gold.txt", "-ill", "dummy"
    assert "F-score  : 0.7818" in run("compat", "counter", *flags, "-g", data / "clf_signature.yaml").stdout


def test_numbering_from_zero_holds_when_the_first_document_is_rejected(run, write):
    documents = [CAT, CAT.replace("cat", "dog"), CAT.replace("cat", "owl")]
    flags = (
        "--input",
        write("a.txt", clf("b1 REF", *documents[1:])),
        "--enum",
        "-rmid",
        "-noarg",
        "-bm",
        "arg1",
    )
    graphs = run("compat", "clf2graph", *flags).stdout
    for system in (graphs, drskit.convert(graphs, to="clf").text):
        assert [pair.f1 for pair in drskit.score(clf(*documents), system).per_document] == [0, 1, 1]
