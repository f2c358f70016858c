"""Scoring inside a training loop."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from generators import random_drs
from hypothesis import given
from hypothesis import strategies as st
from sbn_generators import random_sbn

import drskit

GOLDS = [random_sbn(seed) for seed in range(80)]
PREDICTIONS = [random_sbn(seed + seed % 2) for seed in range(80)]
OF_EACH_FORMAT = [
    "cat.n.01",
    'b1 REF x1\nb1 cat "n.01" x1',
    "(c / cat)",
    '{"id": "1", "nodes": [{"id": 0}], "tops": [0]}',
]


@pytest.mark.parametrize(
    ("golds", "predictions", "settings"),
    [
        (GOLDS, PREDICTIONS, {}),
        (GOLDS, PREDICTIONS, {"inventory": "split"}),
        (
            [str(random_drs(n)) for n in range(20)],
            [str(random_drs(n + n % 2)) for n in range(20)],
            {"encoding": "bb"},
        ),
    ],
)
def test_all_ways_in_give_the_same_counts(golds, predictions, settings):
    scorer = drskit.Scorer(**settings)
    expected = [pair.f1 for pair in drskit.score(golds, predictions, **settings).per_document]
    assert len(set(expected)) > 5
    assert [pair.f1 for pair in map(scorer, golds, predictions)] == expected
    assert [pair.f1 for pair in scorer.batch(golds, predictions).per_document] == expected
    assert scorer.reference(golds[1]).rewards(predictions[:3])[1] == expected[1]


@given(st.sampled_from(OF_EACH_FORMAT), st.text('cat.n01 REFbx"()/:{}`%#<+-\n\ud800'), st.booleans())
def test_no_prediction_raises(gold, prediction, repair):
    pair = drskit.Scorer(repair=repair)(gold, prediction)
    assert pair.f1 == 0 if pair.rejected else 0 <= pair.f1 <= 1


@pytest.mark.parametrize(
    "prediction", ["", None, "I cannot help.", "(c / cat)", "cat.n.01 " * 60_000], ids=range(5)
)
def test_an_ill_formed_prediction_gives_zero_and_a_reason(prediction):
    scorer = drskit.Scorer()
    for pair in (scorer("cat.n.01", prediction), scorer.batch(["cat.n.01"], [prediction]).per_document[0]):
        assert pair.f1 == 0
        assert pair.rejected


def test_ill_formed_gold_is_an_error():
    with pytest.raises(drskit.RejectedError, match="past the last concept"):
        drskit.Scorer()("cat.n.01 Agent +1", "cat.n.01")


def test_threads_and_pickles():
    scorer = drskit.Scorer(repair=True)
    expected = list(map(scorer, GOLDS, PREDICTIONS))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(scorer, GOLDS * 10, PREDICTIONS * 10)) == expected * 10
    assert list(map(pickle.loads(pickle.dumps(scorer)), GOLDS, PREDICTIONS)) == expected
    assert pickle.loads(pickle.dumps(scorer.reference(GOLDS[1])))(PREDICTIONS[1]) == expected[1]


def test_all_pairs_and_the_candidate_of_least_risk():
    scorer = drskit.Scorer()
    candidates = ["oops", *random.Random(0).choices(GOLDS[:6], k=9)]
    matrix = scorer.pairwise(candidates)
    assert matrix[0] == [0] * 10
    assert matrix[1:] == [scorer.reference(one).rewards(candidates) for one in candidates[1:]]
    assert scorer.select(["oops", "owl.n.01", "cat.n.01 Colour red", "cat.n.01", "cat.n.01 EQU now"]) == 3
    assert scorer.select(["oops", ""]) == 0


class ByteTokenizer:
    def batch_decode(self, rows, skip_special_tokens, clean_up_tokenization_spaces):
        return [bytes(token for token in row if token or not skip_special_tokens).decode() for row in rows]


def padded(texts, pad):
    return np.array([[*text.encode(), *[pad] * (20 - len(text))] for text in texts])


def test_compute_metrics_in_the_shape_that_a_trainer_calls():
    compute = pickle.loads(pickle.dumps(drskit.make_compute_metrics(ByteTokenizer())))
    labels, tokens = padded(["cat.n.01", "dog.n.01"], -100), padded(["cat.n.01", "dog.n"], 0)
    logits = np.eye(256)[tokens]
    for evaluation in ((tokens, labels), SimpleNamespace(predictions=(logits, None), label_ids=labels)):
        metrics = compute(evaluation)
        assert (metrics["f1"], metrics["micro_f1"], metrics["ill_formed"]) == (0.5, 2 / 3, 0.5)


@pytest.mark.parametrize("gold", OF_EACH_FORMAT)
def test_a_batch_pairs_by_position_whatever_the_predictions(gold):
    predictions = [gold + "\n", "sorry\n", "\n", gold + "\n"]
    score = drskit.Scorer().batch([gold] * 4, predictions)
    assert ([pair.f1 for pair in score.per_document], score.rejected) == ([1, 0, 0, 1], 2)
    assert drskit.Scorer().pairwise(predictions)[0] == [1, 0, 0, 1]


def test_one_long_candidate_does_not_decide_the_format():
    assert drskit.Scorer().pairwise(["cat.n.01", "cat.n.01", "b1 REF x1\n" * 9])[0] == [1, 1, 0]
