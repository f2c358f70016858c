"""With repair, a damaged graph gives the nearest well-formed DRS."""

import json
import random
from contextlib import suppress

import pytest
from generators import clf, random_drs
from msgspec.structs import replace
from slips import FLOORS, lost_edge, lower_case

import drskit
from drskit import DRS, ENCODINGS, Edge, Graph, Node

PURRS = clf(
    'b REF x | b cat "n.01" x | b Name x "tib" | b NEGATION c | c REF e | c purr "v.01" e | c Agent e x'
)


def repaired(graph, encoding="mrp2020", gold=PURRS):
    return drskit.score([gold], [graph], metric="clause", encoding=encoding, repair=True)


def node_of(graph, label):
    return next(node.id for node in graph.nodes if node.label == label)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_lower_case_loses_nothing(encoding):
    score = repaired(lower_case(drskit.encode(PURRS, encoding), None), encoding)
    assert (score.f1, score.repairs) == (1, {"case": 3})


def test_a_role_that_lost_an_argument_goes_alone():
    graph = drskit.encode(PURRS)
    edges = tuple(edge for edge in graph.edges if edge.source != node_of(graph, "Agent"))
    score = repaired(replace(graph, edges=edges))
    assert (score.precision, score.matched, score.repairs) == (1, 4, {"incomplete": 1})


def test_a_referent_that_lost_its_box_goes_into_the_empty_one():
    graph = drskit.encode(PURRS)
    edges = tuple(edge for edge in graph.edges if edge.target != node_of(graph, "purr.v.01"))
    score = repaired(replace(graph, edges=edges))
    assert (score.f1, score.repairs) == (1, {"homeless": 1})


@pytest.mark.parametrize(
    ("nodes", "edges", "kind"),
    [
        ([Node(50, "dog.n.01")], [], "orphan"),
        ([], [Edge(1, 0, "in")], "stray"),
        ([Node(50), Node(51, "dog.n.01")], [Edge(50, 51, "in")], "loose"),
        ([], [Edge(2, 0, "CONTRAST")], "loop"),
    ],
)
def test_each_kind_is_counted(nodes, edges, kind):
    graph = drskit.encode(PURRS)
    score = repaired(replace(graph, nodes=(*graph.nodes, *nodes), edges=(*graph.edges, *edges)))
    assert kind in score.repairs
    assert score.matched >= 3


def test_without_repair_the_message_offers_it():
    score = drskit.score([PURRS], [lower_case(drskit.encode(PURRS), None)], metric="clause")
    assert score.f1 == 0
    assert "repair" in score.rejections[0].message


def test_gold_is_never_salvaged():
    damaged = lower_case(drskit.encode(PURRS), None)
    gold = [damaged, drskit.encode(PURRS)]
    assert len(drskit.score(gold, [PURRS, PURRS], metric="clause", repair=True).gold_rejections) == 1


def test_a_graph_with_no_referent_gives_a_reason():
    with pytest.raises(drskit.RejectedError, match="no part of the graph"):
        drskit.decode(Graph((Node(0, "Agent"),), (), (0,)), repair=True)


@pytest.mark.parametrize("suffix", ["clf", "mrp", "penman", "sbn"])
def test_the_command_writes_what_it_salvages(run, tmp_path, suffix):
    damaged, output = tmp_path / "parser.mrp", tmp_path / f"out.{suffix}"
    drskit.convert([lower_case(drskit.encode(PURRS), None)], damaged)
    outcome = run("convert", damaged, "--repair", "-o", output)
    assert outcome.status == 0
    assert "case" in outcome.stderr
    assert json.loads(run("score", output, output, "--metric", "clause", "--json").stdout)["matched"] >= 5


@pytest.mark.parametrize("release", ["2.2", "4.0"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_damage_gives_a_well_formed_drs(encoding, release):
    salvaged = 0
    for seed in range(30):
        generator = random.Random(seed)
        graph = drskit.encode(random_drs(seed, release=release, chains=False), encoding)
        assert drskit.decode(graph, encoding, release=release, repair=True) == drskit.decode(
            graph, encoding, release=release
        )
        for _ in range(generator.choice([1, 3, 9])):
            with suppress(ValueError, IndexError):  # Nothing is left to damage.
                graph = generator.choice(list(FLOORS))(graph, generator)
        with suppress(drskit.RejectedError):
            drs = drskit.decode(graph, encoding, release=release, repair=True)
            assert not [found for found in drskit.check([drs], release=release) if found.severity == "error"]
            salvaged += 1
    assert salvaged >= 25


@pytest.mark.parametrize("release", ["2.2", "4.0"])
def test_cut_off_clauses_end_well_formed(release):
    for seed in range(100):
        clauses = random_drs(seed, release=release).clauses
        start = DRS(clauses[: len(clauses) // 2 + 1])
        if any(clause[1] == "REF" for clause in start.clauses):
            assert not drskit.convert([start], to="clf", release=release, repair=True).rejections, seed


def test_many_slips_in_a_large_graph_are_all_mended():
    clauses = [(f"b{n}", *rest) for n in range(500) for rest in [("REF", f"x{n}"), ("RESULT", f"b{n + 1}")]]
    graph, generator = drskit.encode(DRS(tuple(clauses))), random.Random(0)
    for _ in range(200):
        graph = lost_edge(graph, generator)
    assert len(drskit.decode(graph, repair=True).clauses) > 800


@pytest.mark.parametrize("encoding", ["mrp2020", "bb", "l18"])
def test_gold_with_one_slip_in_every_graph(shared, encoding):
    """Run with -s to see the figures of docs/repair.md."""
    gold = list(drskit.read(shared / "data/clausal/pmb-3.0.0/gold.txt"))
    graphs = [drskit.encode(document, encoding) for document in gold]
    for slip, floor in FLOORS.items():
        generator = random.Random(1)
        damaged = [slip(graph, generator) for graph in graphs]
        score = drskit.score(gold, damaged, metric="clause", encoding=encoding, repair=True)
        print(encoding, slip.__name__, f"{100 * score.f1:.1f}", len(score.rejections))
        assert score.f1 >= floor
        assert len(score.rejections) <= len(gold) / 100


@pytest.mark.parametrize("label", ["cat.n.01", "Agent", "NEGATION"])
def test_an_unknown_token_in_penman_costs_only_its_clause(label):
    written = drskit.convert([PURRS], to="penman").text.replace(label, "<unk>")
    assert drskit.score([PURRS], written, metric="clause", repair=True).matched == 4
