"""Penman and MRP as other programs write them, and what a file of graphs shows of itself."""

import json
from itertools import product
from typing import get_args

import pytest
from generators import random_drs
from msgspec import structs

import drskit
from drskit.encodings import choices
from drskit.encodings.detection import fitting_encodings
from drskit.formats.contract import Dialect
from drskit.formats.document import Passage
from drskit.graphs import mrp
from drskit.penman import codec as penman

SBN = 'male.n.02 Name "Box" leg.n.01 PartOf -1 PartOf speaker'
SPLIT = """(b0 / "box" :member (s0 / "sense" :lemma "male" :pos "n" :sense "02" :Name (c0 / "Box"))
    :member (s1 / "sense" :lemma "leg" :pos "n" :sense "01" :Part-of s0 :Part-of (c1 / "speaker")))"""
CHOICES = (choices.ArgumentsChoice, choices.PredicateChoice, choices.ConceptChoice, choices.MembershipChoice)
COMBINATIONS = [c for c in product(*map(get_args, CHOICES)) if c[1] == "node" or "implicit" not in c[3]]


@pytest.mark.parametrize("combination", COMBINATIONS)
def test_a_sample_tells_its_encoding_and_no_part_of_it_rules_that_out(combination):
    encoding = choices.Encoding(*combination)
    graphs = [drskit.encode(random_drs(seed), encoding) for seed in range(20)]
    assert fitting_encodings(graphs) == [encoding]
    assert all(encoding in fitting_encodings([graph]) for graph in graphs)
    damaged = [structs.replace(graph, edges=graph.edges[1:-1]) for graph in graphs]
    assert encoding in fitting_encodings(damaged)


def test_other_graphs_fit_no_encoding_and_no_graphs_fit_all():
    assert fitting_encodings([drskit.parse("(a / x :p (b / y))").content]) == []
    assert len(fitting_encodings([])) == len(COMBINATIONS)
    assert fitting_encodings([])[0] == choices.MRP2020


def test_a_penman_file_is_what_most_of_its_graphs_are():
    drg, sbn, amr = map(Passage, ["(b / _ :in (x / cat.n.01))", "(b / box :member (s / _))", "(a / _ :p 1)"])
    assert penman.framework_of([drg, sbn, sbn]) == "sbn"
    assert penman.framework_of([sbn, drg, Passage("sorry"), drg]) == "drg"
    assert penman.framework_of([drg, amr, amr]) == "amr"


@pytest.mark.parametrize("text", ["(b / box :member (s / _))", "(a / _ :p (b / %41 :_ a :_top +))"])
def test_reserved_symbols_are_labels_outside_encodings(text):
    assert drskit.score([text], [text]).gold == drskit.score(*[[text.replace("_", "zz")]] * 2).gold
    assert "_" in [node.label for node in drskit.parse(text).content.nodes]


@pytest.mark.parametrize("inventory", ["compact", "compact-top", "split"])
@pytest.mark.parametrize("concept", ['/ "sense"', '/ "synset"'])
def test_the_split_inventory_is_its_sbn(inventory, concept):
    split = SPLIT.replace('/ "sense"', concept)
    assert drskit.score([SBN], [split], inventory=inventory).f1 == 1
    assert drskit.score([split], [split], inventory=inventory).gold == (
        drskit.score([SBN], [SBN], inventory=inventory).gold
    )
    assert drskit.score([SBN], drskit.convert(split, to="sbn").text).f1 == 1


@pytest.mark.parametrize("broken", ["(c / x\n  :p", "(c / x)\n  :p 1)", '(c / x\n  :p "1)', "(c / x\n  : 1)"])
def test_graphs_need_no_blank_line_between_them(broken):
    good = "(a / x\n  :p (b / y))"
    text = f"# ::id 1\n{good}\n# ::id 2\n{broken}\n{good}\n# ::id 4\n{good}\n"
    read = [(document.id, document.origin.passage.line) for document in drskit.read(text)]
    assert read == [("1", 1), ("2", 4), (None, 7), ("4", 9)]
    assert [(finding.document, finding.line) for finding in drskit.check(text)] == [(2, 6)]


def test_a_role_needs_a_name():
    [finding] = drskit.check("(s / see-01 : (g / girl))\n")
    assert (finding.column, finding.message) == (13, "the role has no name")


@pytest.mark.parametrize("dialect", [Dialect("mrp"), Dialect("penman")])
def test_the_name_of_the_encoding_is_written_read_and_never_stale(dialect):
    document = drskit.Document(drskit.encode(random_drs(1), "bb"), encoding="bb")
    read = dialect.parse(Passage(dialect.write(document)))
    assert read.encoding == "bb"
    changed = structs.replace(read, content=drskit.encode(random_drs(1), "l18"), encoding=None)
    assert dialect.parse(Passage(dialect.write(changed))).encoding is None


def test_loose_mrp_is_read_and_written_back_whole():
    edge = {"source": 0, "target": 0, "values": [True]}
    head = {"id": "1", "flavor": 1, "framework": "ucca", "version": 1.0, "time": "2019-05-05", "tops": [0]}
    loose = head | {"input": ["a"], "nodes": [{"id": 0, "label": 7}], "edges": [edge | {"properties": ["r"]}]}
    strict = head | {"nodes": [{"id": 0, "label": "7"}], "edges": [edge | {"attributes": ["r"]}]}
    assert drskit.parse(json.dumps(loose), "mrp") == drskit.parse(json.dumps(strict), "mrp")
    assert json.loads(drskit.convert(json.dumps(loose) + "\n").text) == loose
    assert mrp.identify(Passage(json.dumps(loose))).id == "1"


def test_an_object_with_no_part_of_a_graph_is_none():
    with pytest.raises(drskit.RejectedError, match="no MRP graph"):
        mrp.parse(Passage('{"id": 1, "prediction": "cat.n.01"}'), Dialect("mrp"))


def test_real_graphs_of_all_frameworks_come_back_whole(shared):
    for path in (shared / "data/mrp").glob("*.mrp"):
        for line in path.read_text(encoding="utf-8").splitlines():
            document = mrp.parse(Passage(line), Dialect("mrp"))
            assert drskit.check(document) == []
            assert json.loads(mrp.write(document)).items() >= json.loads(line).items()
