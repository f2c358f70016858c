import json

import pytest
from generators import clf, random_drs

import drskit

NAMED = clf('%%% p07/d0042 | %%% Zoë | b1 REF x1 | b1 Name x1 "zoë"')
GOOD = '{"id": "1", "nodes": [{"id": 0}], "tops": [0]}'


def records(conversion):
    return [json.loads(line) for line in conversion.text.splitlines()]


def test_a_written_graph_has_its_number_pmb_id_and_sentence_and_a_fixed_date():
    [record] = records(drskit.convert(NAMED))
    assert {key: record[key] for key in record.keys() - {"tops", "nodes", "edges", "encoding"}} == {
        "id": "1",
        "flavor": 2,
        "framework": "drg",
        "version": 1.0,
        "time": "1970-01-01",
        "pmb_id": "p07/d0042",
        "input": "Zoë",
    }
    assert sorted(node["label"] for node in record["nodes"] if "label" in node) == ['"zoë"', "Name"]


def test_pmb_ids_are_written_on_request():
    done = drskit.convert(NAMED + clf("b1 REF x1"), ids="pmb")
    assert [record["id"] for record in records(done)] == ["p07/d0042"]
    assert [(finding.document, finding.code) for finding in done.rejections] == [(2, "no-pmb-id")]


@pytest.mark.parametrize("encoding", ["mrp2020", "bb-typed", "l18-star"])
def test_written_graphs_read_back_equal(encoding):
    drss = [random_drs(seed) for seed in range(50)]
    read = drskit.read(drskit.convert(drss, encoding=encoding).text)
    assert [document.content for document in read] == [drskit.encode(drs, encoding) for drs in drss]


def test_a_graph_of_another_framework_is_copied_whole():
    record = {
        "id": "s7",
        "flavor": 1,
        "framework": "ucca",
        "version": 1.1,
        "time": "2020-06-01 (12:30)",
        "language": "deu",
        "input": "Es schneit\u2028sehr",
        "tops": [5],
        "nodes": [
            {"id": 5, "properties": ["pos", "count"], "values": ["V", 2]},
            {"id": 9, "anchors": [{"from": 0, "to": 2}]},
        ],
        "edges": [{"source": 5, "target": 9, "label": "A", "attributes": ["remote"], "values": [True]}],
    }
    assert json.loads(drskit.convert(json.dumps(record, ensure_ascii=False) + "\n").text) == record


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('{"id": "2", "nodes": [{"id": 0', "bad-json"),
        ("[1, 2]", "bad-json"),
        ('{"id": "2", "nodes": [{"label": "no id"}]}', "bad-json"),
        pytest.param('{"id": "2", "x": ' + "[" * 100_000, "bad-json", id="deep"),
        ('{"id": "2", "nodes": [{"id": 0}, {"id": 0}]}', "repeated-node"),
        ('{"id": "2", "nodes": [{"id": 0}], "edges": [{"source": 0, "target": 1}]}', "unknown-node"),
        ('{"id": "2", "nodes": [{"id": 0}], "tops": [1]}', "unknown-node"),
        ('{"id": "2", "nodes": [{"id": 0, "properties": ["a", "b"], "values": [1]}]}', "missing-value"),
    ],
)
def test_a_bad_graph_costs_only_itself(line, code):
    done = drskit.convert(f"{GOOD}\n\n{line}\n{GOOD.replace('1', '3')}\n")
    assert [(finding.code, finding.document, finding.line) for finding in done.rejections] == [(code, 2, 3)]
    assert [record["id"] for record in records(done)] == ["1", "3"]
