"""Scoring inside a training loop: set up once, then called on strings."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, structs

from drskit.corpus.entries import Entry, Item, as_entry
from drskit.corpus.inputs import open_corpus
from drskit.corpus.intake import take
from drskit.corpus.registry import format_of_line, validate
from drskit.errors import RejectedError, SettingsError
from drskit.formats.codec import Dialect
from drskit.metrics.metric import Metric
from drskit.scoring.evaluation import evaluate
from drskit.scoring.pair import Prepared, prepare, score_pair
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import Settings, choose_metric


class Reference(Struct, frozen=True):
    """A gold document that is read and checked once, to score any number of candidates against."""

    prepared: Prepared
    dialect: Dialect
    metric: Metric
    limit: int | None

    def __call__(self, candidate: Item | None) -> DocumentScore:
        given = prepare(take(_entry(candidate), self.dialect), self.metric, self.prepared.document.sentence)
        return score_pair(self.prepared, given, self.metric, self.limit)

    def rewards(self, candidates: Iterable[Item | None]) -> list[float]:
        """The F of each candidate; 0 for one that is ill-formed."""
        if isinstance(candidates, str):
            raise TypeError("rewards takes a list of candidates; for one, call the reference")
        return [self(candidate).f1 for candidate in candidates]


class Scorer:
    """Scores single documents, given as strings or objects. It is thread-safe and picklable.

    The keywords are the fields of `Settings`. A prediction is read in the format of its gold
    document. One that is ill-formed scores 0 and gives its reason in `rejected`; only an ill-formed
    gold document raises RejectedError.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = Settings(**settings)
        self._asked = self.settings.dialect
        validate(self._asked)
        self._metrics: dict[Dialect, Metric] = {}

    def __call__(self, gold: Item, prediction: Item | None) -> DocumentScore:
        return self.reference(gold)(prediction)

    def reference(self, gold: Item) -> Reference:
        """Prepare a gold document for many candidates."""
        dialect = self._dialect([gold])
        metric = self._metric(dialect)
        prepared = prepare(take(as_entry(gold), dialect), metric)
        if prepared.rejection is not None and not metric.keeps_rejected_gold:
            raise RejectedError(prepared.rejection)
        return Reference(prepared, self._of_system(dialect), metric, self.settings.limit)

    def batch(self, golds: Iterable[Item], predictions: Iterable[Item | None], **running: Any) -> Score:
        """Score pairs by position, as a corpus. `running` may be `jobs` or `executor`, as for `score`."""
        golds = [_item(gold) for gold in golds]
        settings = structs.replace(self.settings, format=self._dialect(golds).format)
        [[score]] = evaluate(
            golds, [[_item(prediction) for prediction in predictions]], settings, by_position=True, **running
        )
        return score

    def pairwise(self, candidates: Sequence[Item | None]) -> list[list[float]]:
        """The F of every candidate against every other. One that is ill-formed has 0 throughout."""
        items = [_item(candidate) for candidate in candidates]
        dialect = self._of_system(self._dialect(items, otherwise=Dialect("sbn")))
        metric = self._metric(dialect)
        # Samples repeat themselves, and F is symmetric.
        prepared = {item: prepare(take(as_entry(item), dialect), metric) for item in dict.fromkeys(items)}
        sides = list(prepared.values())
        f = [
            [score_pair(a, b, metric, self.settings.limit).f1 for b in sides[: n + 1]]
            for n, a in enumerate(sides)
        ]
        position = {item: n for n, item in enumerate(prepared)}
        places = [position[item] for item in items]
        return [[f[max(row, column)][min(row, column)] for column in places] for row in places]

    def select(self, candidates: Sequence[Item | None]) -> int:
        """The index of the candidate with minimum Bayes risk: the highest mean F against all of them."""
        if not candidates:
            raise SettingsError("there is no candidate to select")
        totals = [sum(row) for row in self.pairwise(candidates)]
        return totals.index(max(totals))

    def _dialect(self, items: Sequence[Item], otherwise: Dialect | None = None) -> Dialect:
        if len(items) == 1 and isinstance(items[0], str):
            format = self._asked.format or format_of_line(items[0].lstrip().partition("\n")[0])
            # Opening a corpus costs as much as scoring a sentence, and only clauses have a release to tell.
            if format is not None and format != "clf" and self.settings.metric != "clause":
                return Dialect(format)
        return open_corpus(items, self._asked, otherwise).dialect

    def _of_system(self, dialect: Dialect) -> Dialect:
        return structs.replace(dialect, repair=True) if self.settings.repair else dialect

    def _metric(self, dialect: Dialect) -> Metric:
        if (metric := self._metrics.get(dialect)) is None:
            metric = self._metrics[dialect] = choose_metric(self.settings, [dialect])
        return metric


def _item(prediction: Item | None) -> Item:
    return "" if prediction is None else prediction.rstrip() if isinstance(prediction, str) else prediction


def _entry(prediction: Item | None) -> Entry:
    return as_entry(_item(prediction))
