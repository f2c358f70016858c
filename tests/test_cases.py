"""Small clausal and MRP inputs that earlier tools get wrong."""

import json
import re

import pytest
from generators import clf

import drskit

CAT = 'b1 REF x1 | b1 cat "n.01" x1'
CLEAN = clf(f"%%% A cat | {CAT} % cat [2...5]", 'b1 REF x1 | b1 Name x1 "tom"').removesuffix("\n")


@pytest.mark.parametrize("settings", [{}, {"encoding": "mrp2020"}, {"encoding": "bb"}])
def test_a_clause_with_one_variable_twice_matches_itself(settings):
    document = clf(f"{CAT} | b1 Part x1 x1")
    assert drskit.score(document, document, **settings).f1 == 1


def test_the_second_of_two_constants_is_no_variable():
    score = drskit.score(clf(f'{CAT} | b1 EQU "speaker" "now"'), clf(f'{CAT} | b1 EQU "speaker" "hearer"'))
    assert (score.matched, score.gold, score.system) == (1, 2, 2)


def test_a_missing_graph_counts_as_missed_with_a_warning(run, write):
    first, second = drskit.convert(CLEAN).text.splitlines()
    done = run("score", write("gold.mrp", f"{first}\n{second}"), write("system.mrp", first), "--json")
    score = json.loads(done.stdout)
    assert (done.status, score["documents"], score["precision"], score["recall"]) == (0, 2, 1, 3 / 9)
    assert re.search("warning: .*missed.* id 2", done.stderr)


def test_two_documents_against_one_is_an_error_with_both_numbers(run, write):
    done = run("score", write("gold.txt", CLEAN), write("system.txt", clf(CAT)))
    assert (done.status, done.stdout) == (2, "")
    assert re.search(r"gold\.txt has 2 .*system\.txt has 1\b", done.stderr)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + CLEAN, id="byte-order mark"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
        pytest.param(CLEAN.replace("1 ", "1\t"), id="tabs"),
        pytest.param(CLEAN.replace("1 ", "1    "), id="several spaces"),
        pytest.param(CLEAN.replace("\n", " \t\n"), id="trailing spaces"),
        pytest.param("\n\n" + CLEAN.replace("\n\n", "\n\n \n\n") + "\n\n", id="blank lines"),
    ],
)
def test_an_untidy_file_reads_as_the_clean_one(write, text):
    untidy = drskit.convert(write("untidy.txt", text), anchors=True)
    assert untidy.text == drskit.convert(CLEAN, anchors=True).text
    assert untidy.written == 2


@pytest.mark.parametrize("end", ["", "\n"])
def test_the_last_document_is_checked_too(write, end):
    score = drskit.score(clf(CAT, CAT), write("system.txt", clf(CAT) + 'b1 cat "n.01" x1' + end))
    assert [finding.document for finding in score.rejections] == [2]


@pytest.mark.parametrize("constant", ['"100 % funk"', '"tom smith"', '"THE SOURCE code"'])
def test_quotes_bind_before_comments_and_keywords(constant):
    text = clf(f'b1 REF x1 | b1 Name x1 {constant} % " [0...1]')
    assert drskit.parse(text).content.clauses[1] == ("b1", "Name", "x1", constant)
    assert drskit.check(text) == []


def test_a_file_that_is_not_utf_8_is_named_with_line_and_cause(run, write):
    done = run("check", write("latin.txt", CLEAN.replace("tom", "zoë").encode("latin-1")))
    assert done.status == 2
    assert re.search(r"latin\.txt:6: .*UTF-8.*0xeb", done.stderr)


@pytest.mark.parametrize("line", ["b1", "b1 REF", "b1 Agent x1 x1 x1"])
def test_a_line_with_a_wrong_number_of_fields_costs_only_its_document(line):
    score = drskit.score(clf(CAT, CAT, CAT), clf(CAT, f"{CAT} | {line}", CAT))
    assert [document.f1 for document in score.per_document] == [1, 0, 1]


def test_convert_writes_the_good_drs_under_its_own_number(run, write):
    path = write("in.txt", clf("b1 REF x1 | b1 Agent e1 x1", CAT))
    done = run("convert", path)
    assert (done.status, json.loads(done.stdout)["id"]) == (1, "2")
    assert done.stderr.count(f"{path}:2: document 1: error:") == done.stderr.count("error") == 1


@pytest.mark.parametrize("name", ["15:00", "<a>&b", "back\\slash", "5%_{x}", "北京"])
def test_names_are_written_as_typed(name):
    text = clf(f'b1 REF x1 | b1 Name x1 "{name}"')
    assert drskit.convert(text, to="clf").text == text
    assert f'"{name}"' in [node.get("label") for node in json.loads(drskit.convert(text).text)["nodes"]]
