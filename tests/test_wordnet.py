from importlib.resources import files

import pytest

from drskit.wordnet import hypernyms, synset


@pytest.mark.parametrize(
    ("first", "second"),
    [("car.n.01", "auto.n.01"), ("fox.n.02", "dodger.n.01"), ("huge.a.01", "immense.a.01")],
)
def test_synonyms_share_a_synset(first, second):
    assert synset(first) == synset(second) is not None


def test_senses_and_parts_of_speech_are_kept_apart():
    assert len({synset(sense) for sense in ("dog.n.01", "dog.n.02", "dog.v.01", "cat.n.01")} - {None}) == 4


@pytest.mark.parametrize("sense", ["dog.n.99", "dog.n.00", "dog.r.01", "Dog.n.01", "猫.n.01", "dog", "", "~"])
def test_an_unknown_sense_has_no_synset(sense):
    assert synset(sense) is None


@pytest.mark.parametrize(
    ("lower", "upper"),
    [
        ("dog.n.01", "entity.n.01"),
        ("dog.n.01", "canine.n.02"),
        ("dog.n.01", "domestic_animal.n.01"),
        ("paris.n.01", "city.n.01"),
        ("whisper.v.01", "talk.v.02"),
    ],
)
def test_hypernyms_follow_every_link_upwards_only(lower, upper):
    assert synset(upper) in hypernyms(synset(lower))
    assert synset(lower) not in hypernyms(synset(upper))


def test_the_search_finds_entries_throughout_the_index():
    lines = (files("drskit.wordnet") / "senses.txt").read_text().split("\n")
    entries = [line.split() for line in lines[1:] if line]
    assert len(entries) == 206_941  # the senses of WordNet 3.0
    for sense, expected in entries[:200] + entries[::13] + entries[-200:]:
        assert synset(sense) == expected
