"""Functions for Hugging Face's trainers: metrics from token ids or logits, and rewards from completions.

Neither transformers nor trl is imported. Arrays may be NumPy's, PyTorch's, or lists.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any, Unpack

from drskit.core.errors import DrskitError, FileError, PairingError, RejectedError, SettingsError, excerpt
from drskit.corpus.documents import check
from drskit.corpus.passages import DocumentLike
from drskit.scoring.scorer import Reference, Scorer
from drskit.scoring.settings import SettingsOptions

_MASKED = -100
"""The label of a position that has no target, such as padding or the prompt of a causal model."""

_PASS_GOLD = "pass the true documents as make_compute_metrics(tokenizer, gold=[...])"

Row = list[int]


def make_compute_metrics(
    tokenizer: Any, gold: Iterable[DocumentLike] | None = None, **settings: Unpack[SettingsOptions]
) -> "_ComputeMetrics":
    """Make the function that Hugging Face's trainers take as `compute_metrics`.

    Args:
        tokenizer: Turns the token ids of predictions and labels into text, with its `batch_decode`.
        gold: The correct documents, in the order of the evaluation set. By default the labels are decoded.
        **settings: The fields of `Settings`.

    Returns:
        A picklable function of token ids or logits. It returns ``f1`` (the headline F), ``f1_upper``,
        ``micro_f1``, ``macro_f1``, ``precision``, ``recall``, ``ill_formed`` (a share of the
        predictions) and ``gold_rejected`` (a count). It raises DrskitError if there is no `gold`, and
        the labels have lost a character or are cut off.

    Raises:
        SettingsError: A keyword or its value is unknown.

    Example:
        >>> import drskit
        >>> class ByteTokenizer:
        ...     def batch_decode(self, rows, **options):
        ...         return [bytes(row).decode() for row in rows]
        >>> compute_metrics = drskit.make_compute_metrics(ByteTokenizer())
        >>> predictions = labels = [list(b"cat.n.01")]
        >>> compute_metrics((predictions, labels))["f1"]
        1.0
    """
    if gold is not None and (isinstance(gold, str) or not isinstance(gold, Iterable)):
        raise SettingsError("gold is a list of documents here; for a file, pass drskit.read(path)")
    return _ComputeMetrics(tokenizer, None if gold is None else list(gold), Scorer(**settings))


class _ComputeMetrics:
    """A class and not a closure, so that it can be pickled."""

    def __init__(self, tokenizer: Any, gold: list[DocumentLike] | None, scorer: Scorer) -> None:
        self._tokenizer, self._gold, self._scorer = tokenizer, gold, scorer
        self._labels: list[Row] = []
        self._predictions: list[Row] = []
        self._are_logits = False

    def __call__(self, evaluation: Any, compute_result: bool = True) -> dict[str, float]:
        """With `batch_eval_metrics`, the trainer calls this for each batch, and asks for the result last."""
        if hasattr(evaluation, "label_ids"):
            self._add(evaluation.predictions, evaluation.label_ids)
        else:
            self._add(*evaluation[:2])
        if not compute_result:
            return {}
        labels, predictions, self._labels, self._predictions = self._labels, self._predictions, [], []
        if len(predictions) != len(labels):
            raise PairingError(
                f"there are {len(labels):,} rows of labels, but {len(predictions):,} predictions"
            )
        targets = [[token for token in row if token != _MASKED] for row in labels]
        answers = max(self._readings(predictions, labels), key=lambda rows: _agreement(rows, targets))
        gold = self._gold_from(targets) if self._gold is None else self._gold
        score = self._scorer.batch(gold, self._decode(answers))
        return {
            "f1": score.headline,
            "f1_upper": score.headline_upper,
            "micro_f1": score.f1,
            "macro_f1": score.macro_f1,
            "precision": score.precision,
            "recall": score.recall,
            "ill_formed": score.rejected / score.documents,
            "gold_rejected": score.gold_rejected,
        }

    def _add(self, predictions: Any, labels: Any) -> None:
        if labels is None:
            raise SettingsError("the evaluation set has no labels, which show where each answer stands")
        if _dimensions(labels) == 3:  # a list of batches
            for batch in zip(predictions, labels, strict=True):
                self._add(*batch)
            return
        if isinstance(predictions, tuple):  # A model may also return its hidden states.
            predictions = predictions[0]
        self._are_logits = getattr(predictions, "ndim", 2) == 3
        self._predictions += _rows(predictions.argmax(-1) if self._are_logits else predictions)
        self._labels += _rows(labels)

    def _readings(self, predictions: list[Row], labels: list[Row]) -> Iterator[list[Row]]:
        """The ways in which the answers may stand in the predictions. One way holds for all rows."""
        pairs = list(zip(predictions, labels, strict=True))
        prompts = [next((at for at, token in enumerate(row) if token != _MASKED), 0) for row in labels]
        if any(prompts):  # A causal model predicts each token at the position before it.
            yield [_at_targets(row, of_row[1:]) for row, of_row in pairs]
        if self._are_logits:
            yield [_at_targets(row, of_row) for row, of_row in pairs]
            return
        yield [self._generated(row) for row in predictions]
        if any(prompts):  # It echoes its prompt, which is padded as in the labels, or else on the left.
            starts = list(zip(predictions, prompts, strict=True))
            yield [self._until_end(row[prompt:]) for row, prompt in starts]
            padding = getattr(self._tokenizer, "pad_token_id", None)
            yield [self._until_end(_without_leading(row, {padding})[prompt:]) for row, prompt in starts]
            if widths := _prompt_widths(predictions, labels, prompts):
                yield [self._until_end(row[width:]) for row, width in zip(predictions, widths, strict=True)]

    def _generated(self, row: Row) -> Row:
        """A decoder may start with any special token, even the one that also marks the end."""
        return self._until_end(_without_leading(row, set(getattr(self._tokenizer, "all_special_ids", ()))))

    def _until_end(self, row: Row) -> Row:
        end = getattr(self._tokenizer, "eos_token_id", None)
        return row[: row.index(end) + 1] if end is not None and end in row else row

    def _decode(self, rows: list[Row]) -> list[str]:
        ids = [[token for token in row if token != _MASKED] for row in rows]
        # Tidying the spaces would glue "Quantity ?" and "Name 's" into one token.
        texts = self._tokenizer.batch_decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        added = {token.strip(" ▁") for token in getattr(self._tokenizer, "get_added_vocab", dict)()}
        # T5's tokenizer puts its own spaces around a token that was added to it, as in "NEGATION< 1".
        if "<" in added:
            texts = [re.sub(r" ?< ?(?=[0-9])", " <", text) for text in texts]
        if "~" in added:
            texts = [re.sub(" ?~ ?", "~", text) for text in texts]
        return list(texts)

    def _gold_from(self, targets: list[Row]) -> list[str]:
        """The labels as text. Raises DrskitError if they are not the true documents."""
        unknown = getattr(self._tokenizer, "unk_token_id", None)
        if unknown is not None and unknown != getattr(self._tokenizer, "eos_token_id", None):
            damaged = [row for row in targets if unknown in row]
            if damaged:
                raise DrskitError(self._about_lost_characters(damaged, len(targets)))
        texts = self._decode(targets)
        padding = getattr(self._tokenizer, "pad_token_id", None)
        lengths = [len(row) - row.count(padding or 0) for row in targets]
        longest = max(lengths, default=0)
        at_limit = [text for text, length in zip(texts, lengths, strict=True) if length == longest]
        if any(map(_is_ill_formed, at_limit)):
            raise DrskitError(
                f"the labels seem to be cut off: {len(at_limit):,} of {len(texts):,} have the greatest "
                f"length, {longest:,} tokens, and not all of those are well-formed; "
                f"raise max_length, or {_PASS_GOLD}"
            )
        return texts

    def _about_lost_characters(self, damaged: list[Row], total: int) -> str:
        tokenizer = self._tokenizer
        lost = [mark for mark in '<>~"+-_.*' if tokenizer.unk_token_id in tokenizer.encode(mark)]
        example = tokenizer.decode(damaged[0], clean_up_tokenization_spaces=False)
        return (
            f"the tokenizer has lost characters in {len(damaged):,} of {total:,} labels, as in "
            f"{excerpt(example, 200)}; it lacks {' '.join(lost) or 'the character in that place'}, "
            f"which the model then cannot write; call tokenizer.add_tokens({lost or '[...]'}) and "
            f"model.resize_token_embeddings(len(tokenizer)) before you tokenize, or {_PASS_GOLD}"
        )


def _dimensions(array: Any) -> int:
    if isinstance(array, list | tuple):
        return 1 + _dimensions(array[0]) if array else 1
    return int(getattr(array, "ndim", 0))


def _rows(array: Any) -> list[Row]:
    return [[int(token) for token in row] for row in (array.tolist() if hasattr(array, "tolist") else array)]


def _at_targets(prediction: Row, labels: Row) -> Row:
    return [token for token, label in zip(prediction, labels, strict=False) if label != _MASKED]


def _without_leading(row: Row, tokens: set[int | None]) -> Row:
    return row[next((at for at, token in enumerate(row) if token not in tokens), len(row)) :]


def _prompt_widths(predictions: list[Row], labels: list[Row], prompts: list[int]) -> list[int]:
    """Where each answer starts, if the labels are padded on the left, and so hide how long a prompt is.

    The labels of one batch then end in one column, and its answers start in one: where most of them fit.
    """
    ends = [len(_without_leading(row[::-1], {_MASKED})) for row in labels]
    batches = [list(rows) for _, rows in groupby(range(len(labels)), key=ends.__getitem__)]
    if 2 * len(batches) > len(labels) + 1:
        return []
    widths: list[int] = []
    for batch in batches:
        votes = Counter({prompts[batch[0]]: 1})
        for row in batch:
            start = labels[row][prompts[row] : prompts[row] + 2]
            votes.update(
                2 * [at for at in range(ends[row]) if predictions[row][at : at + len(start)] == start]
            )
        widths += [max(sorted(votes), key=votes.__getitem__)] * len(batch)
    return widths


def _agreement(answers: list[Row], targets: list[Row]) -> int:
    """How many tokens stand where the labels have them. A wrong reading of the rows gets hardly any."""
    pairs = zip(answers, targets, strict=True)
    return sum(a == b for answer, target in pairs for a, b in zip(answer, target, strict=False))


def _is_ill_formed(text: str) -> bool:
    with suppress(DrskitError):
        return any(finding.severity == "error" for finding in check([text]))
    return False  # Text in no known format is left to the scorer, which says so.


def make_reward(column: str = "gold", **settings: Unpack[SettingsOptions]) -> "_Reward":
    """Make a function that TRL's `GRPOTrainer` takes among its `reward_funcs`.

    Args:
        column: The column of the dataset that holds the correct documents.
        **settings: The fields of `Settings`, such as ``repair=True``.

    Returns:
        A picklable function of plain or chat completions. It gives each its F, 0 if it is ill-formed, and
        None, which TRL leaves out, if its gold document is.

    Raises:
        SettingsError: A keyword or its value is unknown.

    Example:
        >>> import drskit
        >>> chat = [{"role": "assistant", "content": "cat.n.01"}]
        >>> drskit.make_reward()(completions=[chat, "cat.n"], gold=["cat.n.01", "cat.n.01"])
        [1.0, 0.0]
    """
    return _Reward(column, Scorer(**settings))


class _Reward:
    def __init__(self, column: str, scorer: Scorer) -> None:
        self._column, self._scorer = column, scorer
        self.__name__ = "drs_f1"  # TRL logs a reward under this name.

    def __call__(self, completions: Sequence[Any], **columns: Any) -> list[float | None]:
        if self._column not in columns:
            raise SettingsError(
                f"the dataset has no column {excerpt(self._column)}; name that of the gold documents, "
                f"as in make_reward('sbn'); there are: {excerpt(', '.join(columns), 200)}"
            )
        reference_of = lru_cache(1)(self._reference)  # The completions of one prompt come in a row.
        rewards = []
        for completion, gold in zip(completions, columns[self._column], strict=True):
            reference = reference_of(gold)
            rewards.append(None if reference is None else reference(_text_of(completion)).f1)
        return rewards

    def _reference(self, gold: DocumentLike) -> Reference | None:
        try:
            return self._scorer.reference(gold)
        except (RejectedError, FileError):  # It is ill-formed, or in no known format.
            return None


def _text_of(completion: Any) -> str:
    """A chat's answer is its last message from the assistant, whose content may come in parts."""
    if isinstance(completion, str):
        return completion
    answers = [message for message in completion if message.get("role", "assistant") == "assistant"]
    content = (answers[-1].get("content") if answers else None) or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
