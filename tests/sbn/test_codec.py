"""Reading, checking and writing SBN."""

import pytest
from sbn_generators import random_sbn

import drskit

ANN = 'female.n.02 Name "Ann Lee" sing.v.02 Agent -1'
CAT = "cat.n.01 NEGATION <1 purr.v.01 Agent -1"
MULTILINE = """%%% p01/d0001
%%% Ann Lee sings.
female.n.02 Name "Ann Lee" % Ann Lee [0-7]
sing.v.02   Agent -1       % "sings. [8-14]

%%% p01/d0002
%%% No purr.
cat.n.01 %
   NEGATION <1 % No [0-2]
purr.v.01 Agent -1
"""
FILES = {
    "lines": f"{ANN}\n{CAT}\n",
    "tabs between tokens": f"{ANN}\n".replace(" Name ", "\tName\t") + CAT.replace(" ", "\t") + "\t\n",
    "text": f"Ann Lee sings, 100 % so.\t{ANN}\n(No purr.)\t{CAT}",
    "id and text": f"p01/d0001\tAnn Lee sings.\t{ANN}\np01/d0002\t\t{CAT}\n",
    "spreadsheet": f'Sings.\t"{ANN.replace(chr(34), 2 * chr(34))}"\nNo purr.\t{CAT}\n',
    "id and comma": f"p01/d0001,{ANN}\np01/d0002,{CAT}\n",
    "blocks": f"p01/d0001\nAnn Lee sings.\n{ANN}\n\np01/d0002\nPurr\n{CAT}\n\n",
    "blocks without a text": f"a\nAnn Lee sings.\n{ANN}\n\n\nb\n\n{CAT}",
    "multiline": MULTILINE,
    "only comments": "\n".join(line for line in MULTILINE.split("\n") if not line.startswith("%%%")),
}


def contents(source, **keywords):
    return [str(document.content) for document in drskit.read(source, **keywords)]


@pytest.mark.parametrize("layout", FILES)
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: text + "\n\n \n"]
)
def test_every_layout_gives_the_same_documents(write, layout, saved):
    assert contents(write("any.txt", saved(FILES[layout]))) == [ANN, CAT]


@pytest.mark.parametrize("layout", ["id and text", "blocks", "multiline"])
def test_ids_and_sentences_are_read_and_written(layout):
    for text in (FILES[layout], drskit.convert(FILES[layout], to="sbn").text):
        first = next(drskit.read(text))
        assert (first.pmb_id, first.sentence) == ("p01/d0001", "Ann Lee sings.")


def test_comments_survive():
    assert "% No [0-2]" in drskit.convert(MULTILINE, to="sbn").text


def test_an_option_names_the_layout():
    assert contents("cat.n.01\ndog.n.01\n\nowl.n.01\n", layout="multiline") == [
        "cat.n.01 dog.n.01",
        "owl.n.01",
    ]


@pytest.mark.parametrize("layout", ["lines", "tsv", "blocks", "multiline"])
def test_writing_keeps_the_meaning_and_the_place_of_a_rejected_document(layout):
    lines = [random_sbn(seed) for seed in range(60)]
    source = "".join(f"p00/d{n:04}\tText {n}.\t{line}\n" for n, line in enumerate(["Agent -1", *lines]))
    assert contents(drskit.convert(source, to="sbn", to_layout=layout).text) == ["None", *lines]


@pytest.mark.parametrize(
    ("sbn", "code"),
    [
        ("NEGATION <1", "empty"),
        ("cat.n.01 purrs", "unknown-token"),
        ("cat.n.01, dog.n.01", "unknown-token"),
        ("Agent +1 cat.n.01", "role-before-concept"),
        ("cat.n.01 Agent", "missing-argument"),
        ("cat.n.01 Agent dog.n.01", "missing-argument"),
        ('cat.n.01 Name Tom"', "bad-argument"),
        ("cat.n.01 NEGATION >1 dog.n.01", "bad-argument"),
        ('male.n.02 Name "Tom run.v.01', "unclosed-quote"),
        ("dog.n.01 NEGATION <1 bark.v.01 Agent +1", "dangling-index"),
        ("dog.n.01 Agent -1", "dangling-index"),
        ("think.v.01 Proposition >1", "dangling-index"),
        ("dog.n.01 Agent +" + "9" * 5000, "dangling-index"),
    ],
    ids=lambda value: value[:40],
)
def test_an_ill_formed_document_is_located_and_costs_only_itself(sbn, code):
    [finding] = drskit.check(f"{ANN}\n{sbn}\n{CAT}\n")
    assert (finding.document, finding.line, finding.severity, finding.code) == (2, 2, "error", code)


def test_an_unclosed_quote_has_its_column_in_the_file():
    [finding] = drskit.check('Tom runs.\tmale.n.02 Name "Tom run.v.01\n')
    assert finding.column == len("Tom runs.\tmale.n.02 Name ") + 1


def test_a_finding_names_its_line_within_a_document():
    [finding] = drskit.check(MULTILINE.replace("purr.v.01 Agent -1", "purr.v.01 Agent -2"))
    assert (finding.document, finding.line) == (2, 10)


@pytest.mark.parametrize(
    ("sbn", "code"),
    [
        ("cat.n.01 Sleeper +0", "unknown-label"),
        ("cat.n.01 NEGATION <2 dog.n.01", "index-before-start"),
        ("cat.n.01 Agent +1dog", "garbled-index"),
    ],
)
def test_warnings(sbn, code):
    assert [(finding.severity, finding.code) for finding in drskit.check([sbn])] == [("warning", code)]


def test_an_empty_line_is_an_empty_prediction_in_its_place():
    gold = f"{ANN}\n{CAT}\n{ANN}\n{CAT}\n"
    for system in (f"{ANN}\n\n{ANN}\n\n", f"{ANN}\n\n{ANN}\n\n\n\n"):
        assert [pair.f1 for pair in drskit.score(gold + "\n", system).per_document] == [1, 0, 1, 0]
    with pytest.raises(drskit.PairingError, match=r"4 documents.* has 3"):
        drskit.score(gold, f"{ANN}\n\n{ANN}\n")


def test_the_graph():
    graph = drskit.encode('leg.n.01 PartOf +1 NEGATION <1 cat.n.01 Name "Tom"')
    assert [(node.label, node.values) for node in graph.nodes] == [
        ("box", None),
        ("box", None),
        ("leg.n.01", None),
        ("cat.n.01", ("Tom",)),
    ]
    edges = [(edge.source, edge.label, edge.target) for edge in graph.edges]
    assert edges == [(0, "member", 2), (2, "Part-of", 3), (0, "NEGATION", 1), (1, "member", 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sorry\n\ncow.n.01\n", ["sorry", "None", "cow.n.01"]),
        ("cat.n\nno way\ncow.n.01\n", ["cat.n", "no way", "cow.n.01"]),
        ("p00/d0001\nHi.\ncat.n.01\n\np00/d0002\n\nsorry\n\n", ["cat.n.01", "sorry"]),
        ("cat.n.01 % cat\nsleep.v.01\ndog.n.01\n", ["cat.n.01 sleep.v.01 dog.n.01"]),
        (f"{ANN}\ncat.n.01 % cat\n{CAT}\n", [ANN, "cat.n.01", CAT]),
        ("1,1980s.n.01\n2,cow.n.01\n", ["1980s.n.01", "cow.n.01"]),
        ("1,000.n.01\ncow.n.01\ncat.n.01\n", ["1,000.n.01", "cow.n.01", "cat.n.01"]),
    ],
)
def test_an_odd_line_does_not_change_the_layout(text, expected):
    assert contents(text) == expected


@pytest.mark.parametrize("layout", ["lines", "tsv", "blocks", "multiline"])
def test_every_layout_reads_back_without_ids_or_text(layout):
    assert contents(drskit.convert([ANN, CAT], to="sbn", to_layout=layout).text) == [ANN, CAT]


def test_blank_lines_at_the_end_are_noted_or_counted_by_the_text():
    assert "blank" in drskit.convert(f"{ANN}\n\n", to="penman").notes[0]
    assert len(drskit.convert(f"{ANN}\n\n\n", to="penman", text=["Ann sings.", "Hm."]).rejections) == 1
