"""Graphs read back into DRSs."""

import json
import random

import pytest
from generators import clf, random_drs
from isomorphism import isomorphic, same_drs
from msgspec import structs

import drskit
from drskit import ENCODINGS, Edge, Graph, Node, RejectedError

SLEEPS = 'b1 REF x1 | b1 cat "n.01" x1 | b1 REF e1 | b1 sleep "v.01" e1 | b1 Agent e1 x1'
UNLABELLED = [name for name, encoding in ENCODINGS.items() if encoding.concept != "label"]


def drs(text, release=None):
    return drskit.parse(clf(text), release=release)


def reason(graph, encoding="mrp2020"):
    with pytest.raises(RejectedError) as raised:
        drskit.decode(graph, encoding)
    return str(raised.value)


def encodes_to(decoded, graph, encoding, release=None):
    return isomorphic(graph, drskit.encode(drskit.parse(decoded, release=release), encoding))


@pytest.mark.parametrize("release", ["2.2", "4.0"])
@pytest.mark.parametrize("name", UNLABELLED)
def test_an_encoding_that_keeps_all_concepts_gives_back_the_very_drs(name, release):
    encoding = f"{name},redundant=keep"
    for seed in range(60):
        original = random_drs(seed, release=release, concepts_at_home=True, chains=False)
        graph = drskit.encode(drskit.parse(original, release=release), encoding)
        assert same_drs(drskit.decode(graph, encoding, release=release), original), seed


@pytest.mark.parametrize("release", ["2.2", "4.0"])
@pytest.mark.parametrize("name", ENCODINGS)
def test_a_graph_comes_back_equal_unless_it_is_ambiguous(name, release):
    for seed in range(40):
        chains = seed % 2 == 0
        original = random_drs(seed, release=release, concepts_at_home=not chains, chains=chains)
        graph = drskit.encode(drskit.parse(original, release=release), name)
        try:
            decoded = drskit.decode(graph, name, release=release)
        except RejectedError:
            assert chains, seed
        else:
            assert encodes_to(decoded, graph, name, release), seed


def damaged(graph, generator):
    nodes, edges = list(graph.nodes), list(graph.edges)
    labels = [None, *(part.label for part in nodes + edges)]
    node, edge = generator.randrange(len(nodes)), generator.randrange(len(edges))
    match generator.randrange(6):
        case 0:
            del edges[edge]
        case 1:
            edges[edge] = structs.replace(edges[edge], target=node)
        case 2:
            edges[edge] = structs.replace(edges[edge], label=generator.choice(labels))
        case 3:
            nodes[node] = Node(node, generator.choice(labels))
        case 4:
            edges.append(Edge(node, edges[edge].target, generator.choice(labels)))
        case _:
            return structs.replace(graph, tops=(node,))
    return Graph(tuple(nodes), tuple(dict.fromkeys(edges)), graph.tops)


@pytest.mark.parametrize("name", ENCODINGS)
def test_a_damaged_graph_is_rejected_with_its_fault_or_comes_back_equal(name):
    rejected = 0
    for seed in range(150):
        graph = damaged(drskit.encode(random_drs(seed, chains=False), name), random.Random(seed))
        try:
            decoded = drskit.decode(graph, name)
        except RejectedError as error:
            rejected += 1
            assert "node " in str(error) or "edge " in str(error) or "no clauses" in str(error)  # noqa: PT017
        else:
            assert encodes_to(decoded, graph, f"{name},redundant=keep"), seed
    assert 75 < rejected < 150


def test_a_missing_argument_names_the_predicate():
    graph = drskit.encode(drs(SLEEPS))
    agent = next(node.id for node in graph.nodes if node.label == "Agent")
    graph = structs.replace(graph, edges=tuple(edge for edge in graph.edges if edge.source != agent))
    assert f"node {agent} (Agent) needs a first and a second argument" in reason(graph)


def test_a_graph_in_another_encoding_says_which():
    assert "encoding='bb'" in reason(drskit.encode(drs(SLEEPS), "bb"))


def test_chained_disjunctions_have_several_readings():
    chained = drs('b0 DIS b1 b2 | b2 DIS b3 b4 | b4 REF x | b4 cat "n.01" x')
    assert "several ways" in reason(drskit.encode(chained))


def test_parallel_relations_and_empty_disjuncts_survive():
    original = drs(SLEEPS + " | b1 CONTRAST b2 | b1 RESULT b2 | b2 DIS b3 b4")
    assert same_drs(drskit.decode(drskit.encode(original)), original.content)


@pytest.mark.parametrize("name", ENCODINGS)
def test_a_concept_of_a_constant_survives(name):
    original = drs(SLEEPS + ' | b1 person "n.01" "speaker" | b1 Theme e1 "speaker"')
    assert same_drs(drskit.decode(drskit.encode(original, name), name), original.content)


def test_a_referent_is_introduced_where_the_drs_stays_well_formed():
    original = drs('b1 REF x1 | b2 cat "n.01" x1')  # Only the referent ties the boxes.
    graph = drskit.encode(original)
    assert encodes_to(drskit.decode(graph), graph, "mrp2020")


def test_positions_hold_when_graphs_are_missing_broken_or_out_of_order(run, write):
    documents = [SLEEPS.replace("cat", animal) for animal in ("cat", "dog", "fox", "owl", "hen")]
    lines = drskit.convert(clf(*documents)).text.splitlines()
    broken = json.dumps(json.loads(lines[2]) | {"edges": []})
    graphs = write("parser.mrp", "\n".join([lines[3], broken, lines[0]]))
    done = run("convert", graphs, "--to", "clf", "--text", write("raw.txt", "a\nb\nc\nd\ne\n"))
    assert done.status == 1
    assert f"{graphs}:2: document 3" in done.stderr
    assert [pair.f1 for pair in drskit.score(clf(*documents), done.stdout).per_document] == [1, 0, 0, 1, 0]


def test_lenient_reading_ignores_the_top():
    graph = structs.replace(drskit.encode(drs(SLEEPS)), tops=())
    assert "must be a top" in reason(graph)
    assert drskit.score(clf(SLEEPS), drskit.convert(graph, to="clf", lenient=True).text).f1 == 1


def test_anchors_come_back_as_alignments():
    aligned = 'b1 REF x1 % cats [0...4]\nb1 cat "n.01" x1 % cats [0...4]\n'
    assert (
        drskit.convert(drskit.convert(aligned, anchors=True).text, to="clf").text.count("% cats [0...4]") == 2
    )


def test_the_clause_metric_reads_graphs_back():
    graphs = drskit.convert(clf(SLEEPS), encoding="l18").text
    assert drskit.score(clf(SLEEPS), graphs, metric="clause", encoding="l18").f1 == 1


@pytest.mark.parametrize("name", ENCODINGS)
@pytest.mark.parametrize("release", ["2.2.0", "3.0.0", "4.0.0"])
def test_decoded_gold_encodes_to_the_same_graphs(shared, release, name):
    graphs = drskit.convert(shared / f"data/clausal/pmb-{release}/gold.txt", encoding=name).text
    decoded = drskit.convert(graphs, to="clf", encoding=name)
    assert decoded.rejections == []
    again = drskit.score(graphs, drskit.convert(decoded.text, encoding=name).text)
    assert (again.f1, again.documents) == (1, graphs.count("\n"))


@pytest.mark.parametrize("stray", ["Here are the graphs:", '{"id": "1"}', '{"id": "x"}'])
def test_a_stray_line_is_rejected_and_shifts_nothing(stray):
    documents = [SLEEPS.replace("cat", animal) for animal in ("cat", "dog", "fox", "owl", "hen")]
    lines = drskit.convert(clf(*documents)).text.splitlines()
    done = drskit.convert("\n".join([lines[0], stray, lines[1], *lines[3:]]), to="clf", text=list("abcde"))
    assert [(finding.code, finding.line) for finding in done.rejections] == [("stray-graph", 2)]
    assert [pair.f1 for pair in drskit.score(clf(*documents), done.text).per_document] == [1, 1, 0, 1, 1]


def test_joined_files_of_graphs_are_written_whole():
    done = drskit.convert(drskit.convert(clf(SLEEPS, SLEEPS)).text * 2, to="clf")
    assert (done.written, done.rejections, len(done.notes)) == (4, [], 1)


def test_a_graph_is_read_by_the_release_of_its_file():
    background = SLEEPS.replace("b1 REF x1 | b1 cat", "b2 REF x1 | b2 cat")
    as_in_pmb2 = drskit.encode(drs(background, release="2.2"))
    later, earlier = (drskit.encode(drs(f"{SLEEPS} | b1 {name} b3")) for name in ("NEGATION", "NOT"))
    assert len(drskit.convert([as_in_pmb2, later], to="clf").rejections) == 1
    assert drskit.convert([as_in_pmb2, earlier], to="clf").rejections == []
