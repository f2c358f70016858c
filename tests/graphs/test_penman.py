"""Reading and writing Penman, with the penman package as the oracle."""

import penman
import pytest
from generators import random_drs
from sbn_generators import random_graph, random_sbn

import drskit

GOOD = "(a / cat :mod (b / big))"


def facts(graph):
    """The triples by label, for graphs in which that tells the nodes apart."""
    label = {node.id: node.label for node in graph.nodes}
    edges = {
        (label[e.target], e.normal, label[e.source])
        if e.normal
        else (label[e.source], e.label, label[e.target])
        for e in graph.edges
    }
    return edges | {
        (node.label, *pair)
        for node in graph.nodes
        for pair in zip(node.properties or (), node.values or (), strict=True)
    }


def oracle_facts(text):
    graph = penman.decode(text)
    label = {variable: concept.strip('"') for variable, _, concept in graph.instances()}
    triples = graph.edges() + graph.attributes()
    return {
        (label[source], role[1:], label.get(target, target.strip('"'))) for source, role, target in triples
    }


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        '(w/want-01:ARG0(b/boy :name "Al B")\n  :ARG1 (g / go :ARG0 b :polarity -))',
        "(a / x~e.1 :ARG0-of~e.2 (b / y :p c :q 5~e.3,4) :r (c / z :s a))",
        '(a / "x (1)" :p "b" :q (b / y :r "#:/"))',
    ],
)
def test_the_reader_agrees_with_the_oracle(text):
    assert facts(drskit.parse(text, "penman").content) == oracle_facts(text)


@pytest.mark.parametrize("framework", ["amr", "drg", "eds"])
def test_any_graph_comes_back_whole(framework):
    for seed in range(200):
        graph = random_graph(seed, framework)
        text = drskit.convert(graph, to="penman").text
        assert len(penman.decode(text).instances()) == len(graph.nodes), seed
        back = drskit.parse(text).content
        assert sorted(map(str, (n.label for n in back.nodes))) == sorted(
            map(str, (n.label for n in graph.nodes))
        )
        score = drskit.score(graph, back)
        assert score.matched == score.gold == score.system, seed


@pytest.mark.parametrize("encoding", drskit.ENCODINGS)
def test_every_encoding_survives_and_decodes(encoding):
    corpus = [random_drs(seed, concepts_at_home=True, chains=False) for seed in range(30)]
    text = drskit.convert(corpus, to="penman", encoding=encoding).text
    assert len(penman.loads(text)) == 30
    bare = "\n".join(line for line in text.split("\n") if not line.startswith("#"))
    decoded = drskit.convert(bare, to="clf", encoding=encoding)
    assert decoded.rejections == []
    assert drskit.score(corpus, decoded.text, encoding=encoding).f1 == 1


def test_sbn_survives_with_its_detached_parts():
    corpus = [random_sbn(seed) for seed in range(200)]
    text = drskit.convert(corpus, to="penman").text
    assert len(penman.loads(text)) == 200
    assert ":_link" in text
    assert drskit.score(corpus, text).f1 == 1


def test_sbn_is_written_as_the_pmb_writes_it():
    text = drskit.convert(['leg.n.01 PartOf +1 male.n.02 Name "Tom"'], to="penman").text
    expected = '(b0 / "box" :member (s0 / "leg.n.01" :Part-of (s1 / "male.n.02" :Name "Tom")) :member s1)'
    assert " ".join(text.split()).endswith(expected)


def test_penman_to_penman_keeps_the_text():
    text = "# ::id a.1 ::date x\n# ::snt Big :: cats\n(c / cat~e.1\n   :mod (b / big))\n\n"
    assert drskit.convert(text, to="penman").text == text
    assert (drskit.parse(text).id, drskit.parse(text).sentence) == ("a.1", "Big :: cats")


@pytest.mark.parametrize(
    ("bad", "code", "column"),
    [
        ('(n / name :op1 ")', "unclosed-quote", 16),
        ("(a / x :p (b / y)", "cut-off", 18),
        ("(a / x))", "bad-penman", 8),
        ("(a / x :p)", "bad-penman", 10),
        ("(a / x y)", "bad-penman", 8),
        ("(a / x :p (a / y))", "repeated-node", 12),
    ],
)
@pytest.mark.parametrize("between", ["\n\n", "\n"])
def test_an_unreadable_graph_is_located_and_costs_only_itself(bad, code, column, between):
    text = between.join([GOOD, bad, GOOD])
    [finding] = drskit.check(text)
    assert (finding.document, finding.line, finding.column, finding.code) == (
        2,
        1 + len(between),
        column,
        code,
    )
    written = drskit.convert(text, to="penman").text
    assert [pair.f1 for pair in drskit.score([GOOD] * 3, written).per_document] == [1, 0, 1]


def test_depth_needs_no_recursion():
    depth = 20_000
    graph = drskit.parse("".join(f"(n{n} / x :p " for n in range(depth)) + "-" + ")" * depth).content
    assert len(drskit.parse(drskit.convert(graph, to="penman").text).content.nodes) == depth


@pytest.mark.parametrize(
    "odd",
    [
        "(b / dog\n(c / x))",
        "Here it is:\n(b / dog)",
        "(b / dog :p # note\n(c / x))",
        "(b / dog\n# ::note x\n :p 1)",
        "```\n```",
    ],
)
def test_only_a_blank_line_ends_a_graph_in_a_file_that_has_them(odd):
    assert len(list(drskit.read("\n\n".join([GOOD, odd, GOOD])))) == 3


def test_in_a_file_with_a_graph_on_each_line_any_line_is_one():
    assert len(list(drskit.read("\n".join([GOOD, GOOD, "sorry", "# ::id 4", GOOD])))) == 4
