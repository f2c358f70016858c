"""Each format, read back by a real reader of it."""

import json
import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest
from generators import random_drs

import drskit
from drskit import SBN, Edge, Graph, Node
from drskit.drawing import graphviz
from drskit.drawing.graphviz import MAX_NETWORK

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["15:00", "<b>&amp;", "50%_{a}$#^~", "a\\N\\", "a--b,,c", "x1", "'q`", "café"]
VIEWS = ["nested", "flat", "graph", "scoped"]


def named(*names):
    return SBN((("thing.n.01",), *(("Name", f'"{name}"') for name in names)))


def labels(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def needs(*programs):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"needs {' and '.join(programs)}")


def text_of(pdf):
    needs("pdftotext")
    return subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True).stdout.decode()


def typeset(engine, path):
    needs(engine)
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Missing character" not in path.with_suffix(".log").read_text(errors="replace")
    return text_of(path.with_suffix(".pdf").read_bytes())


def read_dot(picture):
    return json.loads(graphviz.run_graphviz(picture.dot(), "dot", "json"))


@pytest.mark.parametrize("view", VIEWS)
def test_svg_holds_text_as_typed(view):
    names = [*NAMES, "北京", "a  b"]
    shown = "\n".join(labels(drskit.show(named(*names, "a\x1b[0m\x00"), view=view).svg()))
    assert [name for name in [*names, r"a\x1b[0m\x00"] if name not in shown] == []


def test_text_holds_text_as_typed():
    for ascii in False, True:
        shown = drskit.show(named(*NAMES, "北京", "\x1b[0m")).text(ascii)
        assert [name for name in [*NAMES, "北京", r"\x1b[0m"] if f", {name})" not in shown] == []


def test_graphviz_reads_dot_as_typed():
    names = [*NAMES, "北京", 'say "hi"', '\\"', "&lt; & &#38;"]
    nodes = tuple(Node(number, name) for number, name in enumerate(names))
    edges = tuple(Edge(0, number, name) for number, name in enumerate(names))
    dot = drskit.show(Graph(nodes, edges, (0,), "amr")).dot()
    shown = labels(graphviz.run_graphviz(dot, "dot", "svg"))
    assert sorted(text.strip() for text in shown) == sorted(names * 2)


def test_pdf_holds_text_as_typed_and_no_date():
    names = [*NAMES, 'a"b', '\\"x', "\\\\"]
    pdf = drskit.show(Graph(tuple(Node(n, name) for n, name in enumerate(names)), (), (0,), "amr")).pdf()
    assert b"CreationDate" not in pdf
    assert "".join(text_of(pdf).replace("\u2060", "").split()) == "".join(names)


def test_png_has_the_shape_of_the_picture(examples):
    picture = drskit.show(examples / "gold.clf", document=2, encoding="bb")
    png, svg = picture.png(), ElementTree.fromstring(picture.svg())
    assert png.startswith(b"\x89PNG")
    ratio = int.from_bytes(png[16:20]) / int.from_bytes(png[20:24])
    assert ratio == pytest.approx(float(svg.get("width")) / float(svg.get("height")), rel=0.03)


def test_tikz_compiles_by_itself_with_text_as_typed(tmp_path):
    drskit.show(named(*NAMES[:-1]), tmp_path / "names.tex")
    shown = typeset("pdflatex", tmp_path / "names.tex")
    assert [name for name in NAMES[:-1] if name not in shown] == []


def test_tikz_of_every_view_can_be_input_in_a_paper(tmp_path, examples):
    for view in VIEWS:
        drskit.show(examples / "gold.clf", tmp_path / f"{view}.tex", view=view)
    signs = "a.n.01 EQU 1 NEQ 1 APX 1 LES 1 MOR 1 LEQ 1 TPR 1 TSU 1 POSSIBILITY <1 NECESSITY <1\n"
    drskit.show(signs, tmp_path / "signs.tex")
    inputs = "".join(rf"\input{{{name}}}\newpage " for name in [*VIEWS, "signs"])
    paper = tmp_path / "paper.tex"
    paper.write_text(
        rf"\documentclass{{article}}\usepackage{{tikz,amssymb}}\begin{{document}}{inputs}Fin\end{{document}}"
    )
    shown = typeset("pdflatex", paper)
    assert shown.count("senate.n.01") == len(VIEWS)
    assert "Fin" in shown


def test_tikz_in_other_scripts_compiles_with_xelatex(tmp_path):
    drskit.show(named("北京", "Київ"), path := tmp_path / "cities.tex")
    assert path.read_text(encoding="utf-8").startswith("% !TEX program = xelatex")
    shown = typeset("xelatex", path)
    assert "北京" in shown
    assert "Київ" in shown


def test_a_picture_too_tall_for_its_format_is_refused():
    picture = drskit.show("cat.n.01" + " NEGATION <1" * 2000 + "\n")
    with pytest.raises(drskit.RejectedError, match="width or height of a TikZ picture"):
        picture.tikz()
    with pytest.raises(drskit.SettingsError, match="too large to be legible"):
        picture.png()


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("mrp2020", {("box", ""), ("ellipse", "cat.n.01"), ("hexagon", "Name"), ("note", '"tib"')}),
        ("bb", {("box", ""), ("ellipse", ""), ("box", "cat.n.01"), ("hexagon", "Name"), ("note", '"tib"')}),
        ("l18", {("box", ""), ("ellipse", ""), ("hexagon", ""), ("note", '"tib"')}),
    ],
)
def test_sorts_differ_by_shape_and_unlabelled_nodes_are_grey(encoding, expected):
    drs = 'b1 REF x1\nb1 cat "n.01" x1\nb1 Name x1 "tib"\n'
    nodes = read_dot(drskit.show(drs, encoding=encoding))["objects"]
    assert {(node["shape"], node["label"]) for node in nodes} == expected
    assert all((node["fillcolor"] == "white") == bool(node["label"]) for node in nodes)


def test_a_picture_has_every_label_of_its_graph(examples):
    drs = next(drskit.read(examples / "gold.clf"))
    graph = drskit.encode(drs, "bb")
    expected = [part.label for part in graph.nodes + graph.edges if part.label]
    assert sorted(labels(drskit.show(drs, encoding="bb").svg())) == sorted(expected)


def test_the_scoped_graph_frames_each_referent_in_its_box(examples):
    read = read_dot(drskit.show(examples / "gold.clf", view="scoped"))
    names = [part["label"].split("\\n")[0] for part in read["objects"]]
    frames = {name: part for name, part in zip(names, read["objects"], strict=True) if "nodes" in part}
    assert {name: {names[n] for n in part["nodes"]} for name, part in frames.items()} == {
        "b₁ presupposed by b₂": {"x₁", "house"},
        "b₂": {"e₁", "t₁", "now"},
        "b₃ presupposed by b₄": {"x₂", "senate"},
        "b₄ in CONTRAST(b₂, b₄)": {"t₂", "now", "e₂"},
        "¬ b₅": {"e₂"},
    }
    edges = {(names[edge["tail"]], edge["label"].strip(), names[edge["head"]]) for edge in read["edges"]}
    assert edges >= {("e₂", "Agent", "x₂"), ("t₁", "≺", "now")}


def test_a_condition_away_from_its_referent_names_its_box():
    drs = 'b1 REF x1\nb1 NEGATION b2\nb2 cat "n.01" x1\nb2 Name x1 "tib"\n'
    assert {"cat.n.01 in b₂", "Name in b₂"} <= set(labels(drskit.show(drs, view="scoped").svg()))


@pytest.mark.parametrize("seed", range(6))
def test_the_referents_of_a_scoped_graph_do_not_overlap(seed):
    svg = ElementTree.fromstring(drskit.show(random_drs(seed, size=6), view="scoped").svg())
    ovals = [[float(oval.get(key)) for key in ("cx", "cy", "rx", "ry")] for oval in svg.iter(f"{SVG}ellipse")]
    assert len(ovals) > 1
    for a, b in combinations(ovals, 2):
        assert abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= a[3] + b[3]


def test_a_graph_too_large_to_lay_out_is_still_written_as_dot():
    picture = drskit.show("cat.n.01" + " NEGATION <1" * 20_000 + "\n", view="graph")
    assert picture.dot().count("NEGATION") == 20_000
    with pytest.raises(drskit.RejectedError, match=f"more than {MAX_NETWORK:,} nodes and edges"):
        picture.svg()


def test_graphviz_is_stopped_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(graphviz, "MAX_SECONDS", 0)
    with pytest.raises(drskit.DrskitError, match="did not finish"):
        drskit.show(named("a"), view="graph").svg()


def test_a_painted_picture_has_the_ink_of_its_svg(examples, tmp_path):
    """A curve that is filled by mistake paints white over its neighbours."""
    if not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")):
        pytest.skip("needs rsvg-convert and pdftoppm")
    shares = []
    for suffix in ("pdf", "svg"):
        graph = drskit.encode(next(drskit.read(examples / "gold.clf")), "l18")
        unlabelled = drskit.Graph(
            graph.nodes, tuple(drskit.Edge(e.source, e.target) for e in graph.edges), (), "ucca"
        )
        drskit.show(unlabelled, path := tmp_path / f"picture.{suffix}")
        pdf = (
            path.read_bytes()
            if suffix == "pdf"
            else subprocess.check_output(["rsvg-convert", "-f", "pdf", path])
        )
        pixels = subprocess.check_output(["pdftoppm", "-gray", "-scale-to", "900", "-"], input=pdf).split(
            b"\n", 3
        )[3]
        shares.append(1 - sum(pixels) / 255 / len(pixels))
    assert shares[0] == pytest.approx(shares[1], rel=0.2)


def test_a_bare_time_and_spaces_of_other_scripts_are_drawn_as_typed():
    picture = drskit.show(['time.n.08 ClockTime 15:00 Name "a\u00a0b\u3000c\u200cd"'])
    assert all(
        "15:00" in text and "a\u00a0b\u3000c\u200cd" in text for text in (picture.text(), picture.svg())
    )
