"""Several concepts on one referent."""

from itertools import combinations

import pytest
from generators import clf

import drskit
from drskit.wordnet import hypernyms, synset


def referent_with(concepts):
    return clf(" | ".join(["b1 REF x1", *(f'b1 {name[:-5]} "{name[-4:]}" x1' for name in concepts)]))


def surviving(concepts, encoding="l18-star"):
    return {edge.label for edge in drskit.encode(referent_with(concepts), encoding).edges} - {"in"}


@pytest.mark.parametrize(
    ("concepts", "expected"),
    [
        ("male.n.02 person.n.01", "male.n.02"),
        ("Male.n.02 person.n.01", "Male.n.02"),
        ("paris.n.01 city.n.01", "paris.n.01"),
        ("auto.n.01 car.n.01", "car.n.01"),
        ("entity.n.01 sleep.v.01", "sleep.v.01"),
        ("entity.n.01 zorp.n.01", "zorp.n.01"),
        ("day.n.03 time.n.08", "day.n.03"),
        ("holiday.n.02 time.n.08", "holiday.n.02 time.n.08"),
        ("holiday.n.02 day.n.03 time.n.08", "holiday.n.02"),
        ("zorp.n.01 person.n.01", "zorp.n.01 person.n.01"),
        ("cat.n.01 dog.n.01 animal.n.01", "cat.n.01 dog.n.01"),
    ],
)
def test_redundant_concepts_are_dropped_in_any_order(concepts, expected):
    assert surviving(concepts.split()) == surviving(concepts.split()[::-1]) == set(expected.split())


def test_a_concept_goes_exactly_when_another_displaces_it():
    def displaces(a, b):
        if b == "entity.n.01" or (b == "time.n.08" and a in ("year.n.01", "day.n.03")):
            return True
        return a > b if synset(a) == synset(b) else synset(b) in hypernyms(synset(a))

    pool = "entity.n.01 time.n.08 year.n.01 yr.n.01 day.n.03 holiday.n.02 period.n.01 dimension.n.01".split()
    for concepts in (*combinations(pool, 3), *combinations(pool, 4)):
        expected = {b for b in concepts if not any(displaces(a, b) for a in concepts if a != b)}
        assert surviving(concepts) == expected, concepts


def test_an_option_keeps_redundant_concepts():
    assert surviving(["male.n.02", "person.n.01"], "l18-star,redundant=keep") == {"male.n.02", "person.n.01"}


@pytest.mark.parametrize("name", drskit.ENCODINGS)
@pytest.mark.parametrize("second", ['b1 dog "n.01" x1', 'b2 animal "n.01" x1', 'b2 true_cat "n.01" x1'])
def test_only_labelled_referents_cannot_have_two_concepts(name, second):
    done = drskit.convert(clf(f'b1 REF x1 | b1 cat "n.01" x1 | {second} | b1 NEGATION b2'), encoding=name)
    expected = [("untranslatable", 3)] if drskit.ENCODINGS[name].concept == "label" else []
    assert [(finding.code, finding.line) for finding in done.rejections] == expected


@pytest.mark.parametrize("name", drskit.ENCODINGS)
def test_a_constant_can_have_a_concept(name):
    graph = drskit.encode(clf('b1 person "n.01" "speaker"'), name)
    assert {"person.n.01", '"speaker"'} <= {part.label for part in graph.nodes + graph.edges}
