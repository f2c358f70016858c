"""The functions for trainers, with a tokenizer of bytes. `integration/` has the real libraries."""

import pickle

import numpy as np
import pytest

import drskit

GOLD = ["cat.n.01 purr.v.01 Agent -1", "dog.n.01"]


class Bytes:
    def batch_decode(self, rows, **options):
        return [bytes(row).decode() for row in rows]


def padded(rows):
    return np.array([[*row, *[-100] * (40 - len(row))] for row in rows])


def sure_of(ids):
    return np.eye(256)[np.where(ids < 0, ord("x"), ids)]


def test_a_causal_model_needs_no_option():
    prompts = [b"It purrs: ", b"Dog: "]
    labels = padded(
        [[-100] * len(prompt) + [*sbn.encode()] for prompt, sbn in zip(prompts, GOLD, strict=True)]
    )
    echoes = padded([prompt + sbn.encode() for prompt, sbn in zip(prompts, GOLD, strict=True)])
    compute = drskit.make_compute_metrics(Bytes())
    for predictions in sure_of(np.roll(labels, -1, axis=1)), np.roll(echoes, -1, axis=1), echoes:
        assert compute((predictions, labels))["f1"] == 1


def test_batches_one_by_one_or_in_a_list():
    labels = padded([sbn.encode() for sbn in GOLD])
    wrong = padded([b"cat.n"])
    compute = drskit.make_compute_metrics(Bytes())
    assert compute((sure_of(labels), labels), compute_result=False) == {}
    assert compute((sure_of(wrong), labels[1:]), compute_result=True)["f1"] == 2 / 3
    assert compute(([labels, wrong], [labels, labels[1:]]))["f1"] == 2 / 3


def test_cut_off_labels_are_refused_unless_gold_is_given():
    labels = padded([sbn.encode()[:22] for sbn in GOLD])
    with pytest.raises(drskit.DrskitError, match="cut off"):
        drskit.make_compute_metrics(Bytes())((labels, labels))
    assert drskit.make_compute_metrics(Bytes(), gold=GOLD)((labels, labels))["f1"] == 0.5


def test_rewards_for_plain_and_chat_completions():
    reward = pickle.loads(pickle.dumps(drskit.make_reward("sbn", repair=True)))
    chat = [{"role": "assistant", "content": [{"type": "text", "text": "<answer>dog.n.01</answer>"}]}]
    rewards = reward(
        prompts=[""] * 4,
        completions=[chat, "cat.n.01", [], "dog.n.01"],
        sbn=[GOLD[1]] * 3 + ["dog.n.01 Of +3"],
    )
    assert rewards == [1, 2 / 3, 0, None]
    with pytest.raises(drskit.SettingsError, match="no column sbn"):
        reward(completions=[""], gold=[""])


def test_labels_that_are_padded_on_the_left():
    prompts = [b"It purrs: ", b"A dog, at last: "]
    answers = [sbn.encode() for sbn in GOLD]
    labels = np.array([[-100] * (40 - len(answer)) + [*answer] for answer in answers])
    echoes = [prompt.rjust(16) + answer for prompt, answer in zip(prompts, answers, strict=True)]
    assert drskit.make_compute_metrics(Bytes())(([[*echo] for echo in echoes], labels))["f1"] == 1


def test_gold_in_no_format_gives_no_reward():
    assert drskit.make_reward()(completions=["cat.n.01"], gold=["cat.n Agent -1"]) == [None]
