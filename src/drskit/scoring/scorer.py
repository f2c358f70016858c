"""Scoring inside a training loop: set up once, then called on strings."""

from collections.abc import Iterable, Sequence
from typing import Any, Unpack

from msgspec import Struct, structs

from drskit.core.errors import RejectedError, SettingsError
from drskit.core.execution import Execution, ExecutionOptions
from drskit.corpus.checking import read_and_check
from drskit.corpus.inputs import open_corpus
from drskit.corpus.passages import DocumentLike, as_passage, parse_passage
from drskit.corpus.registry import FORMATS, format_of_line, validate
from drskit.corpus.sources import Corpus
from drskit.drs.clauses import DRS
from drskit.drs.operators import detect_release
from drskit.drs.rules import has_main_box_for_tops
from drskit.formats.contract import Dialect
from drskit.formats.document import Passage
from drskit.metrics.metric import Metric
from drskit.sbn.items import SBN
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.pair import Prepared, prepare, score_pair
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import Settings, SettingsOptions, choose_metric

_IGNORED_LABEL = -100
"""The token id that Hugging Face's trainers pad labels with."""


class _Reading(Struct, frozen=True):
    """A gold document under one release, with the dialect of its candidates."""

    gold: Prepared
    dialect: Dialect
    metric: Metric

    def score(self, candidate: Passage, limit: int | None) -> DocumentScore:
        given = prepare(read_and_check(candidate, self.dialect), self.metric, self.gold.document.sentence)
        return score_pair(self.gold, given, self.metric, limit)


class Reference(Struct, frozen=True):
    """A gold document that is read and checked once, to score any number of candidates against."""

    readings: tuple[_Reading, ...]
    """One for each release that the document may be of, the later release first."""

    limit: int | None

    def __call__(self, candidate: DocumentLike | None) -> DocumentScore:
        passage = as_passage(_item(candidate))
        if len(self.readings) == 1:
            return self.readings[0].score(passage, self.limit)
        drs = parse_passage(passage, self.readings[0].dialect).content
        if isinstance(drs, DRS) and (release := detect_release([drs])):
            return next(one for one in self.readings if one.dialect.release == release).score(
                passage, self.limit
            )
        later, earlier = (reading.score(passage, self.limit) for reading in self.readings)
        lacks_operator = earlier.rejection is not None and earlier.rejection.code == "unknown-operator"
        if not lacks_operator and (later.system, later.matched) != (earlier.system, earlier.matched):
            raise SettingsError(
                "the score of this pair depends on its PMB release, which none of its clauses shows; "
                'name it, as in Scorer(release="2.2") or Scorer(release="4.0")'
            )
        return later

    def rewards(self, candidates: Iterable[DocumentLike | None]) -> list[float]:
        """The F of each candidate; 0 for one that is ill-formed."""
        return [self(candidate).f1 for candidate in _items(candidates)]


class Scorer:
    """Scores single documents, given as strings or objects. It is thread-safe and picklable.

    The keywords are the fields of `Settings`. A prediction is read in the format of its gold
    document. One that is ill-formed scores 0 and gives its reason in `rejected`; an ill-formed
    gold document raises RejectedError. Name the `release` of clauses: one pair may not show it, and
    SettingsError is raised where its score depends on it.
    """

    def __init__(self, **settings: Unpack[SettingsOptions]) -> None:
        self.settings = Settings.from_keywords(settings)
        self._asked = self.settings.gold_dialect
        validate(self._asked)
        self._choices: dict[Dialect, tuple[Dialect, Metric]] = {}

    def __call__(self, gold: DocumentLike, prediction: DocumentLike | None) -> DocumentScore:
        return self.reference(gold)(prediction)

    def reference(self, gold: DocumentLike) -> Reference:
        """Prepare a gold document for many candidates."""
        passage = as_passage(gold)
        readings = []
        for dialect in _by_release(passage, self._dialect([gold])):
            of_candidates, metric = self._choose(dialect)
            readings.append(
                _Reading(prepare(read_and_check(passage, dialect), metric), of_candidates, metric)
            )
        sound = [reading for reading in readings if reading.gold.rejection is None]
        if not sound and (rejection := readings[0].gold.rejection) and self.settings.profile != "published":
            raise RejectedError(rejection)
        return Reference(tuple(sound or readings[:1]), self.settings.limit)

    def batch(
        self,
        golds: Iterable[DocumentLike],
        predictions: Iterable[DocumentLike | None],
        **execution: Unpack[ExecutionOptions],
    ) -> Score:
        """Score pairs by position, as a corpus. `running` may be `jobs` or `executor`, as for `score`."""
        golds = _items(golds)
        settings = structs.replace(self.settings, format=self._dialect(golds).format)
        inputs = open_inputs(golds, [_items(predictions)], settings, by_position=True)
        [[score]] = evaluate(inputs, Execution.from_keywords(execution))
        return score

    def pairwise(self, candidates: Sequence[DocumentLike | None]) -> list[list[float]]:
        """The F of every candidate against every other. One that is ill-formed has 0 throughout."""
        items = _items(candidates)
        dialect, metric = self._choose(self._dialect(items, otherwise=Dialect("sbn")))
        # Samples repeat themselves, and F is symmetric.
        prepared = {
            item: prepare(read_and_check(as_passage(item), dialect), metric) for item in dict.fromkeys(items)
        }
        sides = list(prepared.values())
        f = [
            [score_pair(a, b, metric, self.settings.limit).f1 for b in sides[: n + 1]]
            for n, a in enumerate(sides)
        ]
        position = {item: n for n, item in enumerate(prepared)}
        places = [position[item] for item in items]
        return [[f[max(row, column)][min(row, column)] for column in places] for row in places]

    def select(self, candidates: Sequence[DocumentLike | None]) -> int:
        """The index of the candidate with minimum Bayes risk: the highest mean F against all of them."""
        totals = [sum(row) for row in self.pairwise(candidates)]
        if not totals:
            raise SettingsError("there is no candidate to select")
        return totals.index(max(totals))

    def _dialect(self, items: Sequence[DocumentLike], otherwise: Dialect | None = None) -> Dialect:
        # Opening a corpus costs as much as scoring a sentence, and of one SBN there is nothing more to tell.
        if len(items) == 1 and isinstance(text := items[0], str):
            format = self._asked.format or format_of_line(text.lstrip().partition("\n")[0])
            if format and FORMATS[format].carries is SBN:
                return Dialect(format)
        return open_corpus(items, self._asked, otherwise).dialect

    def _choose(self, gold: Dialect) -> tuple[Dialect, Metric]:
        """The dialect of the predictions, and the metric."""
        if gold not in self._choices:
            dialect = structs.replace(gold, repair=self.settings.repair, offers_repair=True)
            self._choices[gold] = dialect, choose_metric(self.settings, [Corpus("gold", gold, iter(()))])
        return self._choices[gold]


def _by_release(gold: Passage, dialect: Dialect) -> list[Dialect]:
    """The dialect under each release that a gold document may be of."""
    if dialect.release is not None or dialect.carries is not DRS:
        return [dialect]
    drs = parse_passage(gold, dialect).content
    releases = ["2.2"] if isinstance(drs, DRS) and has_main_box_for_tops(drs) else ["4.0", "2.2"]
    return [structs.replace(dialect, release=release) for release in releases]


def _items(documents: Iterable[DocumentLike | None]) -> list[DocumentLike]:
    if isinstance(documents, str):
        raise SettingsError("a list of documents is needed here, and not one string")
    return [_item(document) for document in documents]


def _item(prediction: DocumentLike | None) -> DocumentLike:
    return "" if prediction is None else prediction.rstrip() if isinstance(prediction, str) else prediction


def make_compute_metrics(tokenizer: Any, **settings: Unpack[SettingsOptions]) -> "_ComputeMetrics":
    """A picklable function for ``Seq2SeqTrainer(compute_metrics=...)``; the keywords are those of `Scorer`.

    It decodes the predictions and labels with `tokenizer`, and returns ``f1`` (the headline F),
    ``f1_upper``, ``micro_f1``, ``macro_f1``, ``precision``, ``recall``, ``ill_formed`` (a share of
    the predictions) and ``gold_rejected`` (a count).
    """
    return _ComputeMetrics(tokenizer, Scorer(**settings))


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
