"""With the real transformers and trl, and tokenizers from the model hub: `make test-trainers`."""

import numpy as np
import pytest
import torch
import transformers
import trl
from datasets import Dataset

import drskit

SBN = [
    'cat.n.01 Name "Tib" NEGATION <1 purr.v.01 Agent -1',
    "kettle.n.01 sing.v.01 Agent -1 Time +1 time.n.08 TPR now",
    "NEGATION <1 POSSIBILITY <1 rain.v.01",
    "dog.n.01",
]
CLAUSES = ['b1 REF x1 *** b1 cat "n.01" x1 *** b1 Name x1 "old~tib"', 'b1 REF e1 *** b1 rain "v.01" e1']
PROMPTS = ["Tib does not purr.", "The kettle sang, all day and all night.", "It cannot rain.", "A dog."]


def t5(knows_indices=True):
    tokenizer = transformers.AutoTokenizer.from_pretrained("google-t5/t5-small")
    if knows_indices:
        tokenizer.add_tokens(["<", "~"])
    return tokenizer


def gpt2():
    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    tokenizer.pad_token = tokenizer.eos_token
    return tokenizer


def padded(rows, value, left=False):
    width = max(map(len, rows))
    return np.array(
        [[value] * (width - len(row)) + row if left else row + [value] * (width - len(row)) for row in rows]
    )


def logits_for(ids, tokenizer):
    """Sure of each token, and of some word where there is no target."""
    word = tokenizer.encode("house", add_special_tokens=False)[0]
    ids = torch.as_tensor(ids)
    return torch.nn.functional.one_hot(ids.masked_fill(ids < 0, word), len(tokenizer)).float()


def causal_rows(tokenizer):
    prompts = [tokenizer.encode(f"{prompt}\n") for prompt in PROMPTS]
    return prompts, [[*tokenizer.encode(sbn), tokenizer.eos_token_id] for sbn in SBN]


def f1(tokenizer, predictions, labels, **options):
    compute = drskit.make_compute_metrics(tokenizer, **options)
    return compute(transformers.EvalPrediction(predictions, labels))["f1"]


@pytest.mark.parametrize("gold", [SBN, CLAUSES])
def test_perfect_logits_and_perfect_generation(gold):
    tokenizer = t5()
    rows = tokenizer(gold).input_ids
    labels = padded(rows, -100)
    assert f1(tokenizer, logits_for(labels, tokenizer).numpy(), labels) == 1
    assert f1(tokenizer, labels, labels, gold=gold) == 1
    assert f1(tokenizer, padded([[tokenizer.pad_token_id, *row] for row in rows], -100), labels) == 1


@pytest.mark.parametrize("left", [False, True])
def test_a_causal_model_that_echoes_its_prompt(left):
    tokenizer = gpt2()
    prompts, answers = causal_rows(tokenizer)
    labels = padded([[-100] * len(p) + a for p, a in zip(prompts, answers, strict=True)], -100)
    echoes = padded(prompts, tokenizer.pad_token_id, left=True).tolist() if left else prompts
    generated = padded([p + a for p, a in zip(echoes, answers, strict=True)], tokenizer.pad_token_id)
    assert f1(tokenizer, generated, labels) == 1


def test_a_lost_character_is_an_error_unless_gold_is_given():
    tokenizer = t5(knows_indices=False)
    labels = padded(tokenizer(SBN).input_ids, -100)
    with pytest.raises(drskit.DrskitError, match=r"lacks <.*add_tokens"):
        f1(tokenizer, labels, labels)
    assert f1(tokenizer, labels, labels, gold=SBN) == 0.5


def test_labels_that_are_cut_off_are_an_error_unless_gold_is_given():
    tokenizer = t5()
    labels = padded(tokenizer(SBN, max_length=12, truncation=True).input_ids, -100)
    with pytest.raises(drskit.DrskitError, match=r"cut off.*max_length"):
        f1(tokenizer, labels, labels)
    assert f1(tokenizer, labels, labels, gold=SBN) < 0.8


class Oracle(torch.nn.Module):
    """A model that is always right."""

    def __init__(self, tokenizer, is_causal):
        super().__init__()
        self.tokenizer, self.is_causal = tokenizer, is_causal
        self.weight = torch.nn.Parameter(torch.zeros(1))

    def forward(self, input_ids, labels, attention_mask=None):
        targets = input_ids.roll(-1, dims=1) if self.is_causal else labels
        return {"loss": self.weight.sum(), "logits": logits_for(targets, self.tokenizer)}


@pytest.mark.parametrize("is_causal", [False, True])
@pytest.mark.parametrize("mode", [{}, {"batch_eval_metrics": True}, {"eval_do_concat_batches": False}])
def test_the_trainer_in_each_mode(tmp_path, mode, is_causal):
    tokenizer = gpt2() if is_causal else t5()
    if is_causal:
        rows = [
            {"input_ids": p + a, "labels": [-100] * len(p) + a}
            for p, a in zip(*causal_rows(tokenizer), strict=True)
        ]
    else:
        rows = [dict(tokenizer(prompt, text_target=sbn)) for prompt, sbn in zip(PROMPTS, SBN, strict=True)]
    trainer = transformers.Trainer(
        Oracle(tokenizer, is_causal),
        transformers.TrainingArguments(tmp_path, per_device_eval_batch_size=3, use_cpu=True, **mode),
        data_collator=transformers.DataCollatorForSeq2Seq(tokenizer),
        compute_metrics=drskit.make_compute_metrics(tokenizer),
    )
    assert [trainer.evaluate(rows)["eval_f1"] for _ in range(2)] == [1, 1]


def test_a_tiny_model_trains_and_generates(tmp_path):
    tokenizer = t5()
    sizes = {"d_model": 8, "d_ff": 8, "d_kv": 4, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **sizes)
    rows = [dict(tokenizer(prompt, text_target=sbn)) for prompt, sbn in zip(PROMPTS, SBN, strict=True)]
    trainer = transformers.Seq2SeqTrainer(
        transformers.T5ForConditionalGeneration(config),
        transformers.Seq2SeqTrainingArguments(
            tmp_path, max_steps=1, predict_with_generate=True, use_cpu=True
        ),
        data_collator=transformers.DataCollatorForSeq2Seq(tokenizer),
        train_dataset=rows,
        processing_class=tokenizer,
        compute_metrics=drskit.make_compute_metrics(tokenizer),
    )
    trainer.train()
    metrics = trainer.evaluate(rows)
    assert (metrics["eval_f1"], metrics["eval_ill_formed"], metrics["eval_gold_rejected"]) == (0, 1, 0)


@pytest.mark.parametrize("is_chat", [False, True])
def test_grpo_logs_the_reward(tmp_path, is_chat):
    """The model can write only one token, which is a whole SBN, so the reward is known."""
    tokenizer = gpt2()
    tokenizer.add_tokens(["dog.n.01"])
    tokenizer.chat_template = "{% for message in messages %}{{ message['content'] }}\n{% endfor %}"
    prompts = [[{"role": "user", "content": prompt}] if is_chat else prompt for prompt in PROMPTS[2:]]
    config = transformers.GPT2Config(vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=2)
    trainer = trl.GRPOTrainer(
        transformers.GPT2LMHeadModel(config),
        reward_funcs=drskit.make_reward("sbn"),
        args=trl.GRPOConfig(
            tmp_path,
            max_steps=1,
            logging_steps=1,
            per_device_train_batch_size=4,
            num_generations=2,
            max_completion_length=1,
            generation_kwargs={"sequence_bias": [[[len(tokenizer) - 1], 100.0]]},
            use_cpu=True,
            bf16=False,
        ),
        train_dataset=Dataset.from_dict({"prompt": prompts, "sbn": ["dog.n.01", "cat.n.01"]}),
        processing_class=tokenizer,
    )
    trainer.train()
    assert trainer.state.log_history[0]["rewards/drs_f1/mean"] == pytest.approx((1 + 2 / 3) / 2)
