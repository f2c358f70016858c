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


def counter_on(run, shared, *flags):
    folder = shared / "data/clausal/pmb-3.0.0"
    files = "-f1", folder / "boxer.txt", "-f2", folder / "gold.txt"
    return run("compat", "counter", *files, "-ill", "dummy", *flags).stdout


def test_counter_gives_the_published_classes(run, shared):
    lines = [line for line in counter_on(run, shared, "-prin").splitlines() if line.startswith("Prec, rec")]
    published = [0.9083, 0.7822, 0.7051, 0.7953, 0.4462, 0.6395, 0.6154, 0.4944]
    assert [float(line.split()[-1]) for line in lines] == pytest.approx(published, abs=0.001)


def test_counter_gives_the_published_count_without_senses(run, shared):
    assert "Matching clauses: 7486" in counter_on(run, shared, "-dse")


def test_counter_rows_and_single_scores(run, tmp_path):
    gold, system = tmp_path / "gold.txt", tmp_path / "system.txt"
    gold.write_text('b REF x\nb car "n.01" x\nb Name x "a"\n\nb REF x\nb car "n.01" x\n')
    system.write_text('b REF x\nb automobile "n.01" x\nb Name x "b"\n\nb REF x\nb car "n.02" x\n')
    counter = "compat", "counter", "-f1", system, "-f2", gold, "--restarts", 5
    assert run(*counter, "-ms").stdout == "0.5\n0.0\n"
    assert run(*counter, "-ms", "-al", "-dse").stdout == "1 2 2\n1 1 1\n"
    assert run(*counter, "-ds", 2, "-sig", 2).stdout.endswith("F-score  : 0.33\n\ncar.n.01\t0.67\t1\t2\t1\n")


def test_mtool_scores_amr_by_smatch(run, tmp_path):
    gold, system = tmp_path / "gold.amr", tmp_path / "system.amr"
    gold.write_text("(s / sleep-01 :ARG0 (c / cat))\n")
    system.write_text("(s / sleep-01 :ARG0 (d / dog))\n")
    output = run("compat", "mtool", "--read", "amr", "--score", "smatch", "--gold", gold, system).stdout
    assert json.loads(output) == {"n": 1, "g": 4, "s": 4, "c": 3, "p": 0.75, "r": 0.75, "f": 0.75}


def test_mtool_has_a_key_to_a_line_and_counts_null_graphs(run, tmp_path):
    graphs = [{"id": str(n), "framework": "eds", "nodes": [{"id": 0, "label": "cat"}]} for n in range(4)]
    gold, system = tmp_path / "gold.mrp", tmp_path / "system.mrp"
    gold.write_text("\n".join(map(json.dumps, graphs)))
    system.write_text("\n".join(map(json.dumps, [*graphs[:2], graphs[2] | {"nodes": []}])))
    output = run("compat", "mtool", "--read", "mrp", "--score", "mrp", "-tt", "--gold", gold, system).stdout
    assert json.loads(output)["null"] == 2
    assert any(line.startswith(' "all": {') and '"f": ' in line for line in output.splitlines())


def test_clf2graph_counts_from_0_without_pmb_ids(run, tmp_path):
    source = tmp_path / "in.txt"
    source.write_text('b REF x\nb cat "n.01" x\n\n' * 2)
    lines = run("compat", "clf2graph", "--input", source).stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["0", "1"]
