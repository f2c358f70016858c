"""Files that release 0.1 wrote open whole.

It wrote those in version1/ from the model-written source.clf (with sentences.txt) and source-amr.mrp,
whose second and last documents are ill-formed. Never write them anew.
"""

from pathlib import Path

import pytest

import drskit

FOLDER = Path(__file__).with_name("version1")
SOURCE = FOLDER / "source.clf"
SOUND = [True, False, True, True, False]

NO_IDS = [None] * 5
NUMBERS = ["1", None, "3", "4", None]
ALL_SENTENCES = (FOLDER / "sentences.txt").read_text().splitlines()
SENTENCES = [sentence if sound else None for sentence, sound in zip(ALL_SENTENCES, SOUND, strict=True)]
AMR_SENTENCES = ["A cat sleeps.", None, "It rains. Dogs bark.", "Birds sing.", None]


@pytest.mark.parametrize(
    ("name", "ids", "sentences"),
    [
        ("clauses.clf", NO_IDS, SENTENCES),
        ("tsv.sbn", NO_IDS, ALL_SENTENCES),
        ("blocks.sbn", list("12345"), ALL_SENTENCES),
        ("multiline.sbn", NO_IDS, SENTENCES),
        ("sbn.penman", NUMBERS, SENTENCES),
        ("bb.penman", NUMBERS, SENTENCES),
        ("amr.penman", ["a1", None, "a3", "a4", None], AMR_SENTENCES),
    ],
)
def test_documents_and_placeholders_are_in_their_places(name, ids, sentences):
    found = [(bool(each.content), each.id, each.sentence or None) for each in drskit.read(FOLDER / name)]
    assert found == list(zip(SOUND, ids, sentences, strict=True))


def test_blank_lines_of_sbn_are_placeholders():
    # Only the text tells that a blank line at the end is a document.
    documents = drskit.read(FOLDER / "lines.sbn", text=FOLDER / "sentences.txt")
    assert [bool(document.content) for document in documents] == SOUND


@pytest.mark.parametrize(
    ("name", "ids"), [("graphs.mrp", "134"), ("anchored.mrp", "134"), ("enum.mrp", "023")]
)
def test_graphs_keep_their_places_by_id(name, ids):
    found = [(document.id, document.sentence) for document in drskit.read(FOLDER / name)]
    assert found == list(zip(ids, filter(None, SENTENCES), strict=True))


def perfect_documents(gold, name, **settings):
    pairs = drskit.score(gold, FOLDER / name, **settings).per_document
    return [pair.document for pair in pairs if pair.gold == pair.system == pair.matched > 0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("clauses.clf", None), ("graphs.mrp", "mrp2020"), ("enum.mrp", "fork-node-label"), ("bb.penman", "bb")],
)
def test_sound_documents_score_1_against_their_source(name, encoding):
    assert perfect_documents(SOURCE, name, encoding=encoding) == [1, 3, 4]


@pytest.mark.parametrize("name", ["lines.sbn", "tsv.sbn", "blocks.sbn", "multiline.sbn", "sbn.penman"])
def test_sbn_scores_1_against_the_translated_source(name):
    gold = drskit.convert(SOURCE, to="sbn", to_layout="multiline").text
    assert perfect_documents(gold, name) == [1, 3, 4]


def test_anchors_score_1_against_the_alignments():
    gold = drskit.convert(SOURCE, text=FOLDER / "sentences.txt", anchors=True).text
    assert len(perfect_documents(gold, "anchored.mrp")) == 3


def test_an_amr_with_a_detached_part_scores_1():
    assert perfect_documents(FOLDER / "source-amr.mrp", "amr.penman") == [1, 3, 4]
