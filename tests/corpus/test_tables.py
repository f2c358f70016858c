"""Documents in tables, and what else a file may turn out to be."""

import bz2
import csv
import json
import lzma

import pytest

import drskit
from drskit.corpus.passages import parse_passage
from drskit.corpus.sources import open_source
from drskit.formats.contract import Dialect, ReadOptions

pandas = pytest.importorskip("pandas")

ANN = 'female.n.02 Name "Lee, Ann; Jr" sing.v.02 Agent -1'
CAT = "cat.n.01 NEGATION <1 purr.v.01 Agent -1"
CLAUSES = ['b1 REF x1\nb1 Name x1 "ann"\nb1 female "n.02" x1', 'b1 REF x1\nb1 cat "n.01" x1']
NOTATIONS = {
    "sbn": [ANN, CAT],
    "sbn in lines": [ANN.replace(" sing", "\nsing"), CAT.replace(" purr", "\npurr")],
    "clauses": CLAUSES,
    "starred clauses": [drs.replace("\n", " *** ") for drs in CLAUSES],
    "penman": ['(s / sing\n  :ARG0 (p / person :name "Ann"))', "(c / cat)"],
    "mrp": drskit.convert(CLAUSES).text.splitlines(),
}
SAVES = {
    "csv": lambda frame: frame.to_csv(),
    "csv without index": lambda frame: frame.to_csv(index=False),
    "csv without header": lambda frame: frame.to_csv(index=False, header=False),
    "all quoted": lambda frame: frame.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "tsv": lambda frame: frame.to_csv(sep="\t"),
    "tsv without header": lambda frame: frame.to_csv(sep="\t", index=False, header=False),
    "semicolons": lambda frame: frame.to_csv(sep=";", index=False),
    "title": lambda frame: "Model output\n\n" + frame.to_csv(index=False),
    "json lines": lambda frame: frame.to_json(orient="records", lines=True),
    "indented": lambda frame: frame.to_json(orient="records", indent=2),
    **{
        orient: lambda frame, orient=orient: frame.to_json(orient=orient)
        for orient in ("records", "columns", "index", "split", "table", "values")
    },
}
IDS = ["p01/d0001", "p01/d0002", "p01/d0003"]
SENTENCES = ['"Ann" sings, I hear.', "Nothing.", "No purr; none."]


def read(source, like=None, **asked):
    text = source + "\n" if isinstance(source, str) and not source.endswith("\n") else source
    corpus = open_source(text, ReadOptions(**asked), like)
    return [parse_passage(passage, corpus.dialect) for passage in corpus.passages]


def contents(source, **asked):
    return [str(document.content) for document in read(source, **asked)]


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("order", ["id text parse", "parse text id", "text parse", "parse"])
def test_any_way_of_saving_gives_the_same_documents(notation, save, order):
    first, last = NOTATIONS[notation]
    frame = pandas.DataFrame({"id": IDS, "text": SENTENCES, "parse": [first, None, last]})
    documents = read(SAVES[save](frame[order.split()]))
    assert documents == read([first, "", last])
    if "id" in order:
        assert [document.pmb_id for document in documents] == IDS
    if "text" in order:
        assert [document.sentence for document in documents] == SENTENCES


@pytest.mark.parametrize("save", ["csv", "tsv", "json lines", "columns", "table"])
def test_the_index_is_no_id_and_an_id_is_no_fraction(save):
    frame = pandas.DataFrame({"id": [7.0, 9.0], "sbn": [ANN, CAT]})
    assert [document.id for document in read(SAVES[save](frame))] == ["7", "9"]
    assert [document.id for document in read(SAVES[save](frame[["sbn"]]))] == [None, None]


@pytest.mark.parametrize(
    ("table", "field", "offer"),
    [
        (f"A cat.\t{ANN}\t{CAT}", "3", "2, 3"),
        (f"{ANN}\t{CAT}", "2", "1, 2"),
        (f"gold,mine\ndog.n.01,{CAT}", "mine", "'gold', 'mine'"),
        (json.dumps({"gold": ANN, "out": {"text": CAT}}), "out.text", "'gold', 'out.text'"),
    ],
)
def test_one_of_several_columns_must_be_named(table, field, offer):
    with pytest.raises(drskit.FileError, match=f"`field` .*`gold_field`.*{offer}"):
        read(table)
    assert contents(table, field=field) == [CAT]


def test_gold_is_not_taken_for_predictions_that_all_failed():
    with pytest.raises(drskit.FileError, match="several columns"):
        read(f"gold,prediction\n{CAT},sorry\n{CAT},")


@pytest.mark.parametrize("source", [f"id,sbn\n1,{CAT}", CAT, [CAT]])
def test_a_field_that_is_not_there_is_an_error(source):
    with pytest.raises(drskit.FileError, match="no column 'guess'"):
        read(source, field="guess")


@pytest.mark.parametrize(
    ("start", "broken", "end"),
    [
        ("id,sbn\n1,cat.n.01\n,\n", '2,"male.n.02 Name ""To', '\n\n3,"dog.n.01"'),
        ("One.\tcat.n.01\n", '"Two\tAgent -1 cat.n.01', '\nThree."\tdog.n.01'),
        ('{"id": 1, "p": "cat.n.01"}\n', '{"id": 2, "p": "male.n.02 Na', '\n{"id": 3, "p": "dog.n.01"}'),
        ('{"id": 1, "p": "cat.n.01"}\n', '{"id": 2, "p": NaN}', '\n{"id": 3, "p": "dog.n.01"}'),
        ("One.\tcat.n.01\n", "Two.\t```\ncow.n.01\n```", "\nThree.\tdog.n.01"),
    ],
)
def test_a_broken_row_costs_only_itself(start, broken, end):
    table = start + broken + end + "\n"
    assert contents(table)[::2] == ["cat.n.01", "dog.n.01"]
    assert {finding.document for finding in drskit.check(table)} == {2}


def test_the_files_of_the_pmb_have_no_quoting():
    documents = read(f'"Hi."\t{ANN}\n"Hi," I said.\t{CAT}')
    assert [document.sentence for document in documents] == ['"Hi."', '"Hi," I said.']
    assert contents(f"p01/d0001,{ANN}\np01/d0002,{CAT}") == [ANN, CAT]


@pytest.mark.parametrize(("save", "line"), [("csv", 6), ("json lines", 2), ("indented", 5)])
def test_findings_name_the_line_of_the_file(save, line):
    frame = pandas.DataFrame({"drs": [CLAUSES[0], "b1 REF x1\nb1 cat"]})
    assert drskit.check(SAVES[save](frame))[0].line == line


@pytest.mark.parametrize("indent", [None, 2])
def test_arrays_of_graphs_and_of_strings(indent):
    graphs = NOTATIONS["mrp"]
    assert read(json.dumps([json.loads(graph) for graph in graphs], indent=indent)) == read(graphs)
    assert contents(json.dumps([ANN, None, CAT], indent=indent)) == [ANN, "None", CAT]


@pytest.mark.parametrize("prose", ["Sure, here it is: {}", "<think>Hm, a cat; so</think> {}"])
def test_prose_stays_with_its_prediction(prose):
    lines = [prose.format(ANN), prose.format(CAT)]
    for source in ("\n".join(lines), pandas.DataFrame({"id": [1, 2], "x": lines}).to_csv()):
        assert [document.origin.passage.text for document in read(source)] == lines


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('$NEW REF @NEW *** $0 cat "n.01" @0', "relative"),
        ('id,drs\n1,"$NEW REF @NEW *** $0 cat ""n.01"" @0"', "relative"),
        ('<?xml version="1.0"?>\n<cond sense="cat.n.01"/>', "XML"),
        ("1\tCats\tcat.n.01\tNOUN\tNNS\t_\t0\troot\t_\t_", "CoNLL"),
        ("# :: snt1 Cats\n# sentence level graph:\n(s1c / cat)", "UMR"),
    ],
)
@pytest.mark.parametrize("like", [None, Dialect("sbn")])
def test_a_foreign_format_is_refused_as_a_whole(text, kind, like):
    with pytest.raises(drskit.FileError, match=rf":\d: this is no format.*{kind}"):
        read(text, like)


@pytest.mark.parametrize("module", [bz2, lzma])
def test_an_archive_is_refused_as_one(write, module):
    with pytest.raises(drskit.FileError, match="unpack"):
        drskit.check(write("packed", module.compress(CAT.encode())))


def test_prose_is_read_only_as_a_system_file():
    prose = "I cannot help with that.\n" * 9 + "See cat.n.01"
    with pytest.raises(drskit.FileError, match=":1: this is no format"):
        read(prose)
    assert len(read(prose, Dialect("sbn"))) == 10


def test_sbn_without_headers():
    assert contents(f"{ANN} % Ann sings.\n{CAT} % No purr.") == [ANN, CAT]
    assert contents("\n\n".join(NOTATIONS["sbn in lines"][:1] * 2)) == [ANN, ANN]
    with pytest.raises(drskit.FileError, match=r"layout=.multiline. or layout=.lines."):
        read("cat.n.01\ndog.n.01\n\nowl.n.01\ncow.n.01")


def test_clauses_with_a_drs_to_a_line():
    text = drskit.convert([CLAUSES[0], "b1 REF", CLAUSES[1]], to="clf", to_layout="lines").text
    assert text == "\n\n".join(NOTATIONS["starred clauses"]) + "\n"
    assert read(text) == read([CLAUSES[0], "", CLAUSES[1]])
    assert drskit.Scorer()(CLAUSES[0], NOTATIONS["starred clauses"][0]).f1 == 1


def test_a_layout_stays_with_its_format():
    assert "***" not in drskit.convert(f"{ANN}\n{CAT}\n", to="clf").text
    assert drskit.convert("\n\n".join(CLAUSES), to="sbn").text.count("\n") == 2


def test_missing_values_in_a_list_are_empty_predictions():
    for items in ([CAT, None, float("nan")], pandas.Series([CAT, None, None], dtype="string")):
        assert contents(items) == [CAT, "None", "None"]
    for wrong in ([CAT, 3], 3, pandas.DataFrame({"sbn": [CAT]})):
        with pytest.raises(drskit.DrskitError):
            read(wrong)


@pytest.mark.parametrize("save", ["csv", "json lines", "indented"])
@pytest.mark.parametrize("around", ["```text\n{}\n```", "# saved by hand\n{}"])
def test_a_fence_or_a_comment_around_a_table_is_no_row(save, around):
    table = SAVES[save](pandas.DataFrame({"id": [1, 2], "sbn": [ANN, CAT]}))
    assert contents(around.format(table.strip())) == [ANN, CAT]


@pytest.mark.parametrize("sentence", ["Again", "Time flies.", "Tom; 100 % <b>"])
@pytest.mark.parametrize("row", ["{0}\t{1}", "{1}\t{0}"])
def test_a_sentence_is_no_part_of_its_neighbour(sentence, row):
    [document] = read(row.format(sentence, CAT))
    assert (document.sentence, str(document.content)) == (sentence, CAT)


@pytest.mark.parametrize("ending", ["},", ",}", ", } , "])
@pytest.mark.parametrize("spoilt", [{0}, {1}, {0, 1, 2}])
def test_a_trailing_comma_in_a_json_line_does_no_harm(write, ending, spoilt):
    sbns = [ANN, 'cat.n.01 Name "a,}"', CAT]
    lines = [json.dumps({"id": f"d{at}", "sbn": sbn}) for at, sbn in enumerate(sbns)]
    lines = [line[:-1] + ending if at in spoilt else line for at, line in enumerate(lines)]
    documents = list(drskit.read(write("out.jsonl", "\n".join(lines) + "\n")))
    assert [(one.id, str(one.content)) for one in documents] == list(
        zip(["d0", "d1", "d2"], sbns, strict=True)
    )


def test_an_array_with_a_record_on_each_line_is_still_one_value(write):
    records = ",\n".join(json.dumps({"sbn": CAT}) for _ in range(5))
    assert [str(one.content) for one in drskit.read(write("out.json", f"[{records}]\n"))] == [CAT] * 5
