"""Scoring inside a training loop: set up once, then called on strings."""

from collections.abc import Iterable, Sequence
from typing import Unpack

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
from drskit.metrics.metric import Facts, Metric
from drskit.sbn.items import SBN
from drskit.scoring.counting import facts_of, match_pair
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import Settings, SettingsOptions, choose_metric


class _PreparedGold(Struct, frozen=True):
    """A gold document as one PMB release reads it. `dialect` says how to read its candidates."""

    gold: Facts
    dialect: Dialect
    metric: Metric

    def score(self, candidate: Passage, limit: int | None) -> DocumentScore:
        given = facts_of(read_and_check(candidate, self.dialect), self.metric, self.gold)
        return match_pair(self.metric, self.gold, given, limit).score()


class Reference(Struct, frozen=True):
    """A gold document that is read and checked once, to score any number of candidates against.

    `Scorer.reference` makes one.

    Example:
        >>> import drskit
        >>> gold = "cat.n.01 sleep.v.01 Agent -1"
        >>> reference = drskit.Scorer().reference(gold)
        >>> round(reference("dog.n.01 sleep.v.01 Agent -1").f1, 2)
        0.83
    """

    readings: tuple[_PreparedGold, ...]
    """One for each release that the document may be of, the later release first."""

    limit: int | None
    """The steps that the search may spend on one candidate."""

    def __call__(self, candidate: DocumentLike | None) -> DocumentScore:
        """Score one candidate.

        Args:
            candidate: A string or an object. None stands for empty output.

        Returns:
            The counts of the pair. An ill-formed candidate scores 0, with the reason in `rejected`.

        Raises:
            SettingsError: The score depends on the PMB release, which was not named and does not show.
        """
        passage = as_passage(_item(candidate))
        if len(self.readings) == 1:
            return self.readings[0].score(passage, self.limit)
        drs = parse_passage(passage, self.readings[0].dialect).content
        release = detect_release([drs]) if isinstance(drs, DRS) else None
        for reading in self.readings:
            if reading.dialect.release == release:
                return reading.score(passage, self.limit)
        # The candidate shows no release either. That matters only if the releases score it differently.
        later, earlier = (reading.score(passage, self.limit) for reading in self.readings)
        lacks_operator = earlier.rejection is not None and earlier.rejection.code == "unknown-operator"
        if not lacks_operator and (later.system, later.matched) != (earlier.system, earlier.matched):
            raise SettingsError(
                "the score of this pair depends on its PMB release, which none of its clauses shows; "
                'name it, as in Scorer(release="2.2") or Scorer(release="4.0")'
            )
        return later

    def rewards(self, candidates: Iterable[DocumentLike | None]) -> list[float]:
        """Give each candidate its F, as a reward for reinforcement learning.

        Args:
            candidates: Strings or objects.

        Returns:
            A number from 0 to 1 for each; 0 for one that is ill-formed.

        Example:
            >>> import drskit
            >>> gold = "cat.n.01 sleep.v.01 Agent -1"
            >>> drskit.Scorer().reference(gold).rewards([gold, "cat.n"])
            [1.0, 0.0]
        """
        return [self(candidate).f1 for candidate in _items(candidates)]


class Scorer:
    """Scores single documents, given as strings or objects. It is thread-safe and picklable.

    A prediction is read in the format of its gold document. For clauses, name the `release`: a single
    pair may not show it.

    Args:
        **settings: The fields of `Settings`.

    Raises:
        SettingsError: A keyword or its value is unknown.

    Example:
        >>> import drskit
        >>> gold = "cat.n.01 sleep.v.01 Agent -1"
        >>> scorer = drskit.Scorer()
        >>> round(scorer(gold, "cat.n.01 sleep.v.01 Theme -1").f1, 2)
        0.83
    """

    def __init__(self, **settings: Unpack[SettingsOptions]) -> None:
        self.settings = Settings.from_keywords(settings)
        self._asked = self.settings.gold_options
        validate(self._asked)
        self._choices: dict[Dialect, tuple[Dialect, Metric]] = {}

    def __call__(self, gold: DocumentLike, prediction: DocumentLike | None) -> DocumentScore:
        """Score one prediction.

        Args:
            gold: The correct document.
            prediction: The parser's output. None stands for empty output.

        Returns:
            The counts of the pair. An ill-formed prediction scores 0, with the reason in `rejected`.

        Raises:
            RejectedError: The gold document is ill-formed.
            SettingsError: The score depends on the PMB release, which was not named and does not show.
        """
        return self.reference(gold)(prediction)

    def reference(self, gold: DocumentLike) -> Reference:
        """Read and check a gold document once, for many candidates.

        Args:
            gold: The correct document.

        Returns:
            A `Reference`, which is called with each candidate.

        Raises:
            RejectedError: The gold document is ill-formed.

        Example:
            >>> import drskit
            >>> gold = "cat.n.01 sleep.v.01 Agent -1"
            >>> drskit.Scorer().reference(gold)(gold).f1
            1.0
        """
        passage = as_passage(gold)
        readings = []
        for dialect in _by_release(passage, self._dialect([gold])):
            of_candidates, metric = self._choose(dialect)
            readings.append(
                _PreparedGold(facts_of(read_and_check(passage, dialect), metric), of_candidates, metric)
            )
        sound = [reading for reading in readings if reading.gold.rejection is None]
        rejection = readings[0].gold.rejection
        if not sound and rejection is not None and self.settings.profile != "published":
            raise RejectedError(rejection)
        return Reference(tuple(sound or readings[:1]), self.settings.limit)

    def batch(
        self,
        golds: Iterable[DocumentLike],
        predictions: Iterable[DocumentLike | None],
        **execution: Unpack[ExecutionOptions],
    ) -> Score:
        """Score many pairs as one corpus.

        Args:
            golds: The correct documents.
            predictions: A prediction for each, in the same order.
            **execution: `jobs`, `executor` and `progress`, as for `score`.

        Returns:
            The score of the corpus.

        Raises:
            PairingError: The two lists differ in length.

        Example:
            >>> import drskit
            >>> gold = "cat.n.01 sleep.v.01 Agent -1"
            >>> drskit.Scorer().batch([gold, gold], [gold, "cat.n"])
            <Score F 0.5000, 2 of 2 documents proven>
        """
        golds = _items(golds)
        settings = structs.replace(self.settings, format=self._dialect(golds).format)
        inputs = open_inputs(golds, [_items(predictions)], settings, by_position=True)
        [[score]] = evaluate(inputs, Execution.from_keywords(execution))
        return score

    def pairwise(self, candidates: Sequence[DocumentLike | None]) -> list[list[float]]:
        """Score every candidate against every other.

        Args:
            candidates: Strings or objects, such as a model's samples for one sentence.

        Returns:
            A square table of F. The row and the column of an ill-formed candidate are all 0.

        Example:
            >>> import drskit
            >>> drskit.Scorer().pairwise(["cat.n.01", "cat.n"])
            [[1.0, 0.0], [0.0, 0.0]]
        """
        items = _items(candidates)
        dialect, metric = self._choose(self._dialect(items, otherwise=Dialect("sbn")))
        # Samples repeat themselves, and F is symmetric, so each pair of distinct ones is matched once.
        distinct = {item: index for index, item in enumerate(dict.fromkeys(items))}
        sides = [facts_of(read_and_check(as_passage(item), dialect), metric) for item in distinct]
        f = [[0.0] * len(sides) for _ in sides]
        for a, side in enumerate(sides):
            for b in range(a + 1):
                f[a][b] = f[b][a] = match_pair(metric, side, sides[b], self.settings.limit).score().f1
        indices = [distinct[item] for item in items]
        return [[f[a][b] for b in indices] for a in indices]

    def select(self, candidates: Sequence[DocumentLike | None]) -> int:
        """Choose the candidate with minimum Bayes risk: the highest mean F against all of them.

        Args:
            candidates: Strings or objects, such as a model's samples for one sentence.

        Returns:
            The index of that candidate, or of the first if several are as good.

        Raises:
            SettingsError: There are no candidates.

        Example:
            >>> import drskit
            >>> drskit.Scorer().select(["dog.n.01", "cat.n.01", "cat.n.01"])
            1
        """
        totals = [sum(row) for row in self.pairwise(candidates)]
        if not totals:
            raise SettingsError("there is no candidate to select")
        return totals.index(max(totals))

    def _dialect(self, items: Sequence[DocumentLike], otherwise: Dialect | None = None) -> Dialect:
        """How to read these documents. `otherwise` serves where they do not show it."""
        # A short cut for one string of SBN: opening it as a corpus costs as much as scoring it.
        if len(items) == 1 and isinstance(text := items[0], str):
            format = self._asked.format or format_of_line(text.lstrip().partition("\n")[0])
            if format and FORMATS[format].carries is SBN:
                return Dialect(format)
        return open_corpus(items, self._asked, otherwise).dialect

    def _choose(self, gold: Dialect) -> tuple[Dialect, Metric]:
        """How to read the predictions for such gold, and the metric. Both are chosen only once."""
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
    if prediction is None:
        return ""
    return prediction.rstrip() if isinstance(prediction, str) else prediction
