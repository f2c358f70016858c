import json

import pytest
from generators import clf

import drskit

NAMES = ["cat", "dog", "fox"]
CLAUSAL = [
    f'%%% p00/d000{n} | %%% A {name} | b1 REF x1 | b1 {name} "n.01" x1' for n, name in enumerate(NAMES)
]
ILL_FORMED = "b1 Agent e1 x1"


def graph(id, label="cat", framework="amr", **fields):
    return (
        json.dumps({"id": id, "framework": framework, "nodes": [{"id": 0, "label": label}]} | fields) + "\n"
    )


def matches(score):
    return [(document.document, document.matched) for document in score.per_document]


def test_clausal_files_pair_by_position_whatever_their_ids():
    assert matches(drskit.score(clf(*CLAUSAL), clf(*CLAUSAL[::-1]))) == [(1, 0), (2, 1), (3, 0)]


@pytest.mark.parametrize("dropped", [0, 1, 2])
@pytest.mark.parametrize("header", ["%%% A", "%%% p00"])
def test_different_lengths_are_an_error_that_says_where_the_files_part(write, dropped, header):
    documents = [" | ".join(p for p in d.split(" | ") if not p.startswith(header)) for d in CLAUSAL]
    long = write("long.txt", clf(*documents))
    short = write("short.txt", clf(*documents[:dropped], *documents[dropped + 1 :]))
    with pytest.raises(drskit.PairingError, match=f"has 3 .* has 2.* document {dropped + 1}"):
        drskit.score(long, short)
    with pytest.raises(drskit.PairingError, match=f"has 2 .* has 3.* document {dropped + 1}"):
        drskit.score(short, long)


def test_a_rejected_system_document_stays_in_the_score():
    score = drskit.score(clf(*CLAUSAL), clf(CLAUSAL[0], ILL_FORMED, CLAUSAL[2]), encoding="mrp2020")
    assert (score.documents, score.rejected, score.proven, score.gold, score.system) == (3, 1, 3, 9, 6)
    assert matches(score) == [(1, 3), (2, 0), (3, 3)]


def test_a_rejected_gold_document_is_left_out_of_every_other_figure():
    score = drskit.score(clf(ILL_FORMED, *CLAUSAL[1:]), clf(ILL_FORMED, *CLAUSAL[1:]))
    assert (score.documents, score.rejected, score.gold_rejected, score.proven) == (2, 0, 1, 2)
    assert (score.f1, score.macro_f1, matches(score)) == (1, 1, [(2, 1), (3, 1)])


def test_without_any_sound_gold_there_is_no_score():
    with pytest.raises(drskit.DrskitError, match="no document that can be scored"):
        drskit.score(clf(ILL_FORMED), clf(CLAUSAL[0]))


def test_a_system_in_no_known_format_is_read_as_the_gold():
    score = drskit.score(clf(*CLAUSAL[:2]), "I cannot parse this.\n\nNor this.\n")
    assert (score.documents, score.rejected, score.f1) == (2, 2, 0)


def test_graphs_pair_by_framework_and_id_in_any_order():
    gold = [graph("1"), graph("2", "dog"), graph("1", "fox", "eds")]
    system = [graph("1", "fox", "eds"), graph(2, "dog"), graph("1")]
    score = drskit.score("".join(gold), "".join(system))
    assert (matches(score), score.notes) == ([(1, 1), (2, 1), (3, 1)], [])


def test_graphs_pair_within_their_language():
    gold = graph("1", "cat", language="eng") + graph("1", "Katze", language="deu")
    assert drskit.score(gold, graph("1", "Katze", language="deu") + graph("1", "cat")).matched == 2


def test_a_framework_that_the_system_lacks_is_left_out_with_a_note():
    score = drskit.score(graph("1", framework="ucca") + graph("1"), graph("1"))
    assert (score.documents, score.f1) == (1, 1)
    assert ["ucca" in note for note in score.notes] == [True]


@pytest.mark.parametrize("surplus", [graph("9"), graph("1", "dog"), graph("1", framework="dm"), "{}\n"])
def test_a_surplus_system_graph_is_ignored_with_a_note(surplus):
    score = drskit.score(graph("1"), graph("1") + surplus)
    assert (score.system, score.f1) == (1, 1)
    assert ["ignored" in note for note in score.notes] == [True]


def test_a_graph_that_is_cut_off_is_rejected_under_its_id():
    score = drskit.score(graph("1") + graph("2"), graph("2") + graph("1")[:-10])
    assert (matches(score), score.rejected, score.missing) == ([(1, 0), (2, 1)], 1, 0)


@pytest.mark.parametrize(
    ("gold", "system"),
    [
        (graph("1"), graph("2")),
        (graph("1"), graph("1", framework="eds")),
        (clf(*CLAUSAL), graph("s1", framework="drg")),
    ],
    ids=["id", "framework", "clausal"],
)
def test_no_id_in_common_is_an_error(gold, system):
    with pytest.raises(drskit.PairingError, match="no id in common"):
        drskit.score(gold, system)


@pytest.mark.parametrize("ids", ["number", "pmb"])
def test_clauses_pair_with_graphs_by_number_or_pmb_id(ids):
    first, _, third = drskit.convert(clf(*CLAUSAL), ids=ids).text.splitlines(keepends=True)
    score = drskit.score(clf(*CLAUSAL), third + first)
    assert (matches(score), score.missing) == ([(1, 3), (2, 0), (3, 3)], 1)
    assert score.signature.startswith("metric:mrp|encoding:mrp2020|")
    assert matches(drskit.score(third + first, clf(*CLAUSAL))) == [(1, 3), (2, 3)]


def test_a_gold_document_that_cannot_be_paired_and_is_ill_formed_is_still_counted():
    graphs = drskit.convert(clf(*CLAUSAL), ids="pmb").text
    assert drskit.score(clf(*CLAUSAL, ILL_FORMED), graphs).gold_rejected == 1


def test_a_selection_of_documents_pairs_with_its_own_graphs():
    documents = list(drskit.read(clf(*CLAUSAL)))
    graphs = drskit.convert(clf(*CLAUSAL)).text
    assert drskit.score(documents[1:], graphs).f1 == 1
