import random

import pytest
from generators import clf, random_drs

import drskit

ANNOTATED = """\
%%% made from out/p07/d0042/en.parse.tags
%%% A cat naps .
b1 REF x1  % A [0...1]
b1 cat "n.01" x1 % cat [2...5]
  % an indented remark
b1 REF e1 % naps [6...10]
b1 Agent e1 x1 % naps [6...10]
% . [10...11]
"""


def test_a_document_has_clauses_an_id_and_a_sentence():
    [document] = drskit.read(ANNOTATED)
    assert (document.number, document.pmb_id, document.sentence) == (1, "p07/d0042", "A cat naps .")
    assert str(document.content) == 'b1 REF x1\nb1 cat "n.01" x1\nb1 REF e1\nb1 Agent e1 x1\n'


@pytest.mark.parametrize(
    ("headers", "pmb_id", "sentence"),
    [
        ("% only a remark", None, None),
        ("%%% p01/d0001", "p01/d0001", None),
        ("%%% p01/d0001 | %%% p02/d0002 p03/d0003 | %%% Hello .", "p03/d0003", "Hello ."),
        ("%%% first | %%% 50 % off", None, "50 % off"),
    ],
)
def test_the_last_id_and_the_last_header_count(headers, pmb_id, sentence):
    [document] = drskit.read(clf(f"{headers} | b1 REF x1"))
    assert (document.pmb_id, document.sentence) == (pmb_id, sentence)


def test_writing_keeps_every_header_remark_and_alignment():
    written = drskit.convert(ANNOTATED, to="clf").text
    assert [line.split() for line in written.strip().split("\n")] == [
        line.split() for line in ANNOTATED.strip().split("\n")
    ]
    assert drskit.convert(written, to="clf").text == written


def test_the_id_and_sentence_of_an_object_are_written():
    document = drskit.Document(random_drs(1), pmb_id="p10/d0200", sentence="Two\nlines")
    [read] = drskit.read(drskit.convert([document], to="clf").text)
    assert (read.content, read.pmb_id, read.sentence) == (document.content, "p10/d0200", "Two lines")


def test_raw_text_replaces_the_sentence_and_keeps_the_id():
    [read] = drskit.read(drskit.convert(ANNOTATED, to="clf", text=["A cat naps."]).text)
    assert (read.pmb_id, read.sentence) == ("p07/d0042", "A cat naps.")


@pytest.mark.parametrize("lines", [1, 3])
def test_raw_text_needs_a_line_for_each_document(lines):
    with pytest.raises(drskit.PairingError, match=f"2 documents.* {lines} line"):
        drskit.convert(clf("b1 REF x1", "b1 REF x1"), text=["Hello."] * lines)


@pytest.mark.parametrize("release", ["2.2", "4.0"])
def test_generated_drss_survive_writing_and_reading(release):
    drss = [random_drs(seed, release=release) for seed in range(100)]
    assert [document.content for document in drskit.read(drskit.convert(drss, to="clf").text)] == drss


def test_comments_do_not_affect_equality():
    assert drskit.parse("%%% One\nb1 REF x1 % a [0...1]") == drskit.parse("b1 REF x1")
    assert drskit.parse("b1 REF x1") != drskit.parse("b1 REF x2")


def test_a_block_of_comments_is_no_document():
    documents = drskit.read(clf("%%% a title", "b1 REF x1", "% rejected: by a reviewer", "b1 REF x2"))
    assert [(document.number, str(document.content)) for document in documents] == [
        (1, "b1 REF x1\n"),
        (2, "b1 REF x2\n"),
    ]


def test_a_rejected_document_leaves_a_placeholder_that_holds_its_position():
    done = drskit.convert(clf("b1 REF x1", "b1 Agent e1 x1", "b1 REF x3"), to="clf")
    assert done.text.split("\n\n")[1].startswith("%%% rejected: e1 ")
    assert [document.content is None for document in drskit.read(done.text)] == [False, True, False]
    assert [(finding.document, finding.code) for finding in drskit.check(done.text)] == [(2, "placeholder")]


def test_an_empty_prediction_in_a_list_holds_its_position():
    findings = drskit.check(["b1 REF x1", "", "b1 REF x1"])
    assert [(finding.document, finding.code) for finding in findings] == [(2, "empty")]


def test_two_documents_are_never_read_as_one():
    with pytest.raises(drskit.DrskitError):
        drskit.encode(clf("b1 REF x1", "b1 REF x2"))


def test_an_unclosed_quote_is_located():
    [finding] = drskit.check(clf("b1 REF x1", 'b1 REF x1 | b1 Name x1 "tom % Tom [0...3]', "b1 REF x1"))
    assert (finding.code, finding.document, finding.line, finding.column) == ("unclosed-quote", 2, 4, 12)


def test_reading_is_lazy():
    def endless():
        while True:
            yield "b1 REF x1"

    assert next(drskit.read(endless())).number == 1


def test_the_alignments_of_the_examples_fit_their_sentences(examples):
    graphs = drskit.read(drskit.convert(examples / "gold.clf", anchors=True).text)
    assert [graph.sentence for graph in graphs] == (examples / "sentences.txt").read_text().splitlines()


@pytest.mark.parametrize("letters", ["ab\0", "abcdefghijklmnopqrstuvwxyz019", "aáš語"])
def test_tokens_of_any_length_and_script_are_read_as_written(letters):
    rng = random.Random(0)
    clauses = tuple(
        tuple("".join(rng.choices(letters, k=rng.randint(1, 12))) for _ in range(4)) for _ in range(10_000)
    )
    assert drskit.parse(str(drskit.DRS(clauses)), "clf").content.clauses == clauses


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("***\n\nb1 REF x1", []),
        ("\nb1 REF x1\n\n% end\n", []),
        ("***\n\nb1 REF x1 *** b1 REF x2\n \nb1 REF x3", ["several-documents"]),
    ],
)
def test_only_a_blank_line_between_clauses_parts_documents(text, codes):
    assert [finding.code for finding in drskit.check([text], "clf")] == codes
