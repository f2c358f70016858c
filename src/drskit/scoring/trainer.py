"""A `compute_metrics` function for Hugging Face's trainers, which drskit does not import."""

from typing import Any

from drskit.scoring.scorer import Scorer

_IGNORED_LABEL = -100


class _ComputeMetrics:
    def __init__(self, tokenizer: Any, scorer: Scorer) -> None:
        self._tokenizer, self._scorer = tokenizer, scorer

    def __call__(self, evaluation: Any) -> dict[str, float]:
        predictions, labels = (
            (evaluation.predictions, evaluation.label_ids)
            if hasattr(evaluation, "label_ids")
            else evaluation[:2]
        )
        score = self._scorer.batch(self._decode(labels), self._decode(predictions))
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

    def _decode(self, output: Any) -> list[str]:
        rows = output[0] if isinstance(output, tuple) else output
        if getattr(rows, "ndim", 2) == 3:  # logits, where the trainer does not generate
            rows = rows.argmax(-1)
        ids = [[int(token) for token in row if token != _IGNORED_LABEL] for row in _as_lists(rows)]
        # Tidying the spaces would glue "Quantity ?" and "Name 's" into one token.
        return list(
            self._tokenizer.batch_decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        )


def _as_lists(rows: Any) -> Any:
    return rows.tolist() if hasattr(rows, "tolist") else rows


def make_compute_metrics(tokenizer: Any, **settings: Any) -> _ComputeMetrics:
    """A picklable function for ``Seq2SeqTrainer(compute_metrics=...)``; the keywords are those of `Scorer`.

    It decodes the predictions and labels with `tokenizer`, and returns ``f1`` (the headline F),
    ``f1_upper``, ``micro_f1``, ``macro_f1``, ``precision``, ``recall``, ``ill_formed`` (a share of
    the predictions) and ``gold_rejected`` (a count).
    """
    return _ComputeMetrics(tokenizer, Scorer(**settings))
