"""Telling the PMB release from the clauses."""

import pytest
from generators import clf

import drskit

NESTED = "b1 NOT b2"
LINKED = "b1 NEGATION b2"
SILENT = "b1 REF x1"
# b1 is above b2: PMB 2 takes b2, the main box, as the top, and later releases take b1.
TWO_READINGS = 'b1 REF x1 | b1 cat "n.01" x1 | b2 REF e1 | b2 nap "v.01" e1 | b2 Agent e1 x1'


def concept_in_top(document):
    graph = drskit.encode(document, "l18-star")
    [label] = [edge.label for edge in graph.edges if edge.source in graph.tops and "." in edge.label]
    return label


@pytest.mark.parametrize(
    ("others", "concept"),
    [
        ([], "cat.n.01"),
        ([NESTED], "nap.v.01"),
        (["b1 RESULT b2 b3"], "nap.v.01"),
        (["b1 DIS b2 b3"], "cat.n.01"),
        ([NESTED, LINKED], "cat.n.01"),
        ([NESTED, NESTED, "b1 PRESUPPOSITION b2"], "nap.v.01"),
        ([f"{NESTED} | b2 NOT b3 | b3 POS b4", LINKED], "cat.n.01"),
        ([SILENT] * 198 + [NESTED], "nap.v.01"),
        ([SILENT] * 199 + [NESTED], "cat.n.01"),
    ],
)
def test_most_of_the_first_200_documents_decide_for_the_file(others, concept):
    assert concept_in_top(next(drskit.read(clf(TWO_READINGS, *others)))) == concept


def test_an_option_names_the_release():
    assert concept_in_top(next(drskit.read(clf(TWO_READINGS, LINKED), release="2.1"))) == "nap.v.01"
    assert concept_in_top(next(drskit.read(clf(TWO_READINGS, NESTED), release="3.0"))) == "cat.n.01"
    with pytest.raises(drskit.SettingsError, match=r"4\.0"):
        drskit.check(clf(SILENT), release="5")


def test_where_no_clause_tells_several_tops_and_a_main_box_mean_pmb_2():
    document = clf(f"{TWO_READINGS} | b3 REF x2 | b2 Theme e1 x2")
    assert drskit.check(document) == []
    assert concept_in_top(document) == "nap.v.01"


def test_a_system_takes_the_release_of_the_gold():
    score = drskit.score(clf(NESTED, TWO_READINGS), clf(LINKED, TWO_READINGS), encoding="mrp2020")
    assert [finding.code for finding in score.rejections] == ["unknown-operator"]
    assert score.per_document[1].f1 == 1
