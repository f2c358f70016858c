"""The command, and pictures in a notebook."""

import sys

import pytest

import drskit

AMR = "(w / want-01 :ARG0 (b / boy) :polarity -)\n"


@pytest.fixture
def gold(examples):
    return examples / "gold.clf"


@pytest.fixture
def without_graphviz(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)


def test_the_first_document_is_drawn_with_a_note(run, gold):
    done = run("show", gold)
    assert (done.status, done.stdout) == (0, drskit.show(gold).text())
    assert done.stderr == "note: this is document 1; --document N draws another\n"


def test_a_document_is_chosen_by_its_number(run, gold):
    done = run("show", gold, "--document", 3, "--sentence")
    assert done.stdout.startswith("A kettle whistled .\n")
    assert "kettle.n.01(x₁)" in done.stdout
    assert done.stderr == ""


def test_graphs_go_by_their_numbers(run, examples, tmp_path):
    run("convert", examples / "system.clf", "-o", graphs := tmp_path / "system.mrp")
    assert "violinist" in run("show", graphs, "--document", 9).stdout
    assert "no graph with this number" in run("show", graphs, "--document", 8).stderr


def test_the_raw_text_can_be_given(run, examples):
    done = run("show", examples / "gold.clf", "--sentence", "--text", examples / "sentences.txt")
    assert "the Senate doesn't act." in done.stdout


@pytest.mark.parametrize(
    ("suffix", "start"),
    [
        ("txt", "┌".encode()),
        ("svg", b"<svg"),
        ("tex", b"% !TEX"),
        ("tikz", b"% !TEX"),
        ("dot", b"digraph"),
        ("gv", b"digraph"),
        ("png", b"\x89PNG"),
        ("PDF", b"%PDF"),
    ],
)
def test_the_suffix_picks_the_format(run, gold, tmp_path, suffix, start):
    assert run("show", gold, "-o", path := tmp_path / f"picture.{suffix}").status == 0
    assert path.read_bytes().startswith(start)


def test_standard_streams(run):
    done = run("show", "-", "--to", "svg", stdin='city.n.01 Name "北京"\n')
    assert (done.status, done.stderr) == (0, "")
    assert "北京" in done.stdout


def test_a_terminal_without_unicode_gets_ascii_frames_that_close(run, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    lines = run("show", "-", stdin='city.n.01 Name "北京" NEGATION <1\n').stdout.splitlines()
    assert r"| Name(x1, \u5317\u4eac) |" in lines
    assert len(set(map(len, lines))) == 1


def test_other_frameworks_are_drawn_as_graphs(run, write):
    done = run("show", write("amr.txt", AMR))
    assert done.stdout.startswith("digraph")
    assert all(label in done.stdout for label in ("want-01", "ARG0", "polarity"))


def test_a_graph_that_is_no_drs_is_drawn_as_it_is():
    graph = drskit.Graph((drskit.Node(0, "Agent"),), (), (0,))
    for picture in drskit.show(graph), drskit.show(graph, encoding="bb"):
        assert "Agent" in picture.dot()
        assert len(picture.notes) == 1
    with pytest.raises(drskit.RejectedError):
        drskit.show(graph, view="nested")


def test_a_graph_is_drawn_in_another_encoding(gold):
    drs = next(drskit.read(gold))
    redrawn = drskit.show(drskit.encode(drs, "l18"), encoding="bb").dot()
    assert redrawn.count(" -> ") == len(drskit.encode(drs, "bb").edges)
    assert 'label="Agent", shape=hexagon' in redrawn


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("cat.n.01\n", ["--document", 2], "there is no document 2"),
        ("cat.n.01\n", ["--document", 0], "numbered from 1"),
        ("cat.n.01\n", ["--width", 0], "width"),
        ("cat.n.01\n", ["--encoding", "nope"], "unknown encoding"),
        ("cat.n.01\n", ["--view", "graph", "--to", "text"], "only boxes are drawn as text"),
        ("cat.n.01\n", ["--view", "flat", "--to", "dot"], "written as DOT"),
        ("", [], "holds no documents"),
        ('b1 REF x1\nb1 cat "n.01" x2\n', [], "input.txt:2: document 1: error: x2 is never introduced"),
        (AMR, ["--view", "nested"], "has no boxes"),
    ],
)
def test_a_failure_says_why_and_changes_no_file(run, write, text, arguments, message):
    output = write("old", "old")
    done = run("show", write("input.txt", text), "-o", output, *arguments)
    assert (done.status, done.stdout, output.read_text()) == (2, "", "old")
    assert message in done.stderr


def test_the_output_is_no_input_and_has_a_known_suffix(run, write):
    path = write("input.txt", "cat.n.01\n")
    assert "also an input" in run("show", path, "-o", path).stderr
    assert "no picture has the suffix .jpg" in run("show", path, "-o", path.with_suffix(".jpg")).stderr


@pytest.mark.usefixtures("without_graphviz")
def test_without_the_extra(run, gold):
    for arguments in ["--to", "svg"], ["--to", "tikz"], ["--encoding", "bb"], ["--view", "scoped"]:
        assert run("show", gold, *arguments).status == 0
    done = run("show", gold, "--encoding", "bb", "--to", "svg")
    assert (done.status, done.stderr) == (
        2,
        "drskit: error: this picture needs Graphviz: pip install pygraphviz\n",
    )


def test_values_draw_themselves_in_a_notebook(gold):
    document = next(drskit.read(gold))
    sbn = drskit.parse("senate.n.01").content
    for value in document, document.content, sbn, drskit.encode(document), drskit.show(document):
        assert "senate.n.01" in value._repr_mimebundle_()["image/svg+xml"]


@pytest.mark.usefixtures("without_graphviz")
def test_a_notebook_shows_text_where_it_cannot_draw(gold):
    def shown(value):
        return value._repr_mimebundle_()["text/plain"]

    ill_formed = shown(drskit.DRS((("b1", "cat", '"n.01"', "x1"),)))
    assert "x1 is never introduced" in ill_formed
    assert ill_formed.rstrip().endswith('b1 cat "n.01" x1')
    graph = shown(drskit.encode(next(drskit.read(gold))))
    assert "pip install pygraphviz" in graph
    assert "senate.n.01" in graph
    assert "empty" in shown(drskit.Document(None))


def test_the_picture_of_boxes_in_the_docs_is_current(gold):
    image = gold.parent.parent / "docs/images/boxes.svg"
    assert image.read_text(encoding="utf-8") == drskit.show(gold, sentence=True).svg()
