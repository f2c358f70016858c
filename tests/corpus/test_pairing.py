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


def test_ids_that_are_made_up_leave_the_pairing_to_position():
    system = [document.replace("p00", "p99") for document in CLAUSAL]
    assert matches(drskit.score(clf(*CLAUSAL), clf(*system))) == [(1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize("dropped", [0, 1, 2])
def test_different_lengths_are_an_error_that_says_where_the_files_part(write, dropped):
    documents = [" | ".join(p for p in d.split(" | ") if not p.startswith("%%% p00")) for d in CLAUSAL]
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


@pytest.mark.parametrize("settings", [{}, {"encoding": "mrp2020"}])
def test_a_rejected_gold_document_stays_in_the_score(settings):
    broken, whole = clf(ILL_FORMED, *CLAUSAL[1:]), clf(*CLAUSAL)
    score, swapped = drskit.score(broken, whole, **settings), drskit.score(whole, broken, **settings)
    assert (score.documents, score.rejected, score.gold_rejected, score.proven) == (3, 0, 1, 3)
    assert (score.precision, score.recall, score.macro_f1) == (swapped.recall, swapped.precision, 2 / 3)
    assert sum(kind.system for kind in score.kinds.values()) in (0, score.system)


def test_rejected_gold_is_left_out_on_request():
    score = drskit.score(
        clf(ILL_FORMED, *CLAUSAL[1:]), clf(ILL_FORMED, *CLAUSAL[1:]), skip_rejected_gold=True
    )
    assert (score.documents, score.rejected, score.gold_rejected, score.proven) == (2, 0, 1, 2)
    assert (score.f1, score.macro_f1, matches(score)) == (1, 1, [(2, 1), (3, 1)])
    assert "rejected-gold:skipped" in score.signature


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


def test_a_language_that_the_system_lacks_counts_as_missed():
    gold = graph("1", language="deu") + graph("1")
    score = drskit.score(gold, graph("1"))
    assert (score.missing, score.recall, list(score.frameworks)) == (1, 0.5, ["amr/deu", "amr"])
    assert drskit.score(gold, graph("1"), framework="amr/eng").recall == 1


@pytest.mark.parametrize("surplus", [graph("9"), graph("1", framework="dm"), '{"nodes": [\n'])
def test_a_surplus_system_graph_is_counted_as_unpaired(surplus):
    score = drskit.score(graph("1") + graph("2"), graph("1") + graph("2") + surplus)
    assert (score.system, score.f1, score.unpaired) == (2, 1, 1)
    assert ["not scored" in note for note in score.notes] == [True]


def test_a_graph_that_is_cut_off_is_rejected_under_its_id():
    score = drskit.score(graph("1") + graph("2"), graph("2") + graph("1")[:-10])
    assert (matches(score), score.rejected, score.missing) == ([(1, 0), (2, 1)], 1, 0)


@pytest.mark.parametrize("gold", [graph("1", framework="eds"), clf(CLAUSAL[0])], ids=["graphs", "clausal"])
def test_graphs_of_another_framework_are_an_error(gold):
    with pytest.raises(drskit.PairingError, match="amr"):
        drskit.score(gold, graph("1"))


def test_graphs_with_no_id_in_common_pair_by_position_with_a_note():
    score = drskit.score(graph("a") + graph("b", "dog"), graph("c") + graph("d", "dog"))
    assert (score.f1, ["position" in note for note in score.notes]) == (1, [True])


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


def test_equal_ids_in_equal_order_may_repeat():
    assert drskit.score(clf(*CLAUSAL * 150), clf(*CLAUSAL * 150)).f1 == 1


@pytest.mark.parametrize("copies", [2, 150])
def test_otherwise_a_repeated_id_is_an_error(copies):
    with pytest.raises(drskit.PairingError, match="repeats the id p00/d0000, in documents 1 and 4"):
        drskit.score(clf(*CLAUSAL * copies), clf(*CLAUSAL[::-1] * copies))


def test_a_placeholder_pairs_by_its_place_among_documents_with_ids():
    system = clf(CLAUSAL[0], "%%% rejected: cut off", CLAUSAL[2], CLAUSAL[2].replace("d0002", "d0007"))
    score = drskit.score(clf(*CLAUSAL), system)
    assert (score.matched, score.rejected, score.missing, score.unpaired) == (2, 1, 0, 1)


@pytest.mark.parametrize("swapped", [False, True])
def test_numbered_graphs_do_not_hide_a_document_that_the_other_file_lacks(swapped):
    documents = [f'b1 REF x1 | b1 {name} "n.01" x1' for name in NAMES]
    files = [drskit.convert(clf(*documents)).text, clf(*documents[1:])]
    with pytest.raises(drskit.PairingError, match="documents, but"):
        drskit.score(*files[:: -1 if swapped else 1])


def test_ids_of_a_table_are_document_numbers_only_if_they_all_fit():
    gold = [f"{name}.n.01" for name in NAMES]

    def table(*rows):
        return "".join(json.dumps({"id": id, "prediction": gold[at]}) + "\n" for id, at in rows)

    assert drskit.score(gold, table((3, 2), (1, 0), (2, 1))).f1 == 1
    assert drskit.score(gold, table((2, 0), (3, 1), (4, 2))).f1 == 1


def test_a_sentence_that_is_only_spelled_otherwise_is_no_error():
    system = [CLAUSAL[0].replace("A cat", "One c~at"), *CLAUSAL[1:]]
    assert drskit.score(clf(*CLAUSAL), clf(*system)).f1 == 1


def test_files_in_step_are_scored_while_they_are_read():
    read = []

    def documents():
        for number in range(2000):
            read.append(number)
            yield clf(f'%%% p00/d{number:04} | b1 REF x1 | b1 cat "n.01" x1')

    seen = []
    drskit.score(documents(), documents(), progress=lambda done, total: seen.append(len(read)))
    assert seen[0] < len(read) / 4


def test_a_large_corpus_pairs_in_reverse():
    remark = "% " + "long " * 1000
    documents = [f'%%% p00/d{n:04} | {remark} | b1 REF x1 | b1 w{n} "n.01" x1' for n in range(900)]
    assert drskit.score(clf(*documents), clf(*documents[::-1])).f1 == 1


@pytest.mark.parametrize(
    "only",
    [
        "p00/d0000\np00/d0002\n",
        "1\n3\n",
        "p00/d0000\tA cat\n3\tA fox\n",
        '{"document": 1, "id": "p00/d0000"}\n{"document": 3, "id": null}\n',
        clf(CLAUSAL[2], CLAUSAL[0]),
        [1, "p00/d0002"],
    ],
)
def test_only_narrows_the_gold_and_the_signature_says_so(only):
    score = drskit.score(clf(*CLAUSAL), clf(CLAUSAL[0], ILL_FORMED, CLAUSAL[2]), only=only)
    assert (matches(score), score.f1, score.unpaired) == ([(1, 1), (3, 1)], 1, 0)
    assert "|only:2-" in score.signature


def test_only_says_which_documents_gold_lacks():
    assert "lacks 1 of" in drskit.score(clf(*CLAUSAL), clf(*CLAUSAL), only=[1, 9]).notes[0]
    with pytest.raises(drskit.SettingsError, match="lacks 1 of"):
        drskit.score(clf(*CLAUSAL), clf(*CLAUSAL), only=[9])


def table(numbers, width):
    return "id,sbn\n" + "".join(f"{number:0{width}},cat.n.{number + 1:02}\n" for number in numbers)


@pytest.mark.parametrize("first", [0, 1])
def test_ids_pair_whatever_their_leading_zeros(first):
    numbers = range(first, 30)
    padded = table(reversed(numbers), 3)
    in_order = "".join(f"cat.n.{number + 1:02}\n" for number in numbers)
    assert drskit.score(table(numbers, 1), padded).f1 == 1
    assert drskit.score("sbn,text\n" + in_order.replace("\n", ",A cat.\n"), padded).f1 == 1
    assert drskit.score(padded, table(numbers, 1), only=["007", 8]).documents == 2


def test_only_takes_a_single_number():
    assert drskit.score(clf(*CLAUSAL), clf(*CLAUSAL), only=2).documents == 1


def test_a_misspelled_framework_is_named():
    graphs = '{"id": "1", "framework": "eds", "nodes": [{"id": 0, "label": "cat"}]}\n'
    assert "no graph is in amrr" in drskit.score(graphs, graphs, framework=["eds", "amrr"]).notes[0]
    with pytest.raises(drskit.SettingsError, match=r"no graph is in EDS.*the files have eds"):
        drskit.score(graphs, graphs, framework="EDS")


def test_numbers_that_may_count_from_0_or_from_1_are_an_error():
    gold, system = ("".join(map(graph, ids)) for ids in (range(5), range(1, 10)))
    with pytest.raises(drskit.PairingError, match="from 0 to 4"):
        drskit.score(gold, system)
