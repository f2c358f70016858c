"""Adding up the differences of a corpus."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import Unpack

from drskit.analysis.breakdown.differences import Differences, Mistake, find_differences
from drskit.analysis.breakdown.glosses import CATEGORIES
from drskit.analysis.breakdown.results import Breakdown, Category, Confusion, LengthBand, Reason
from drskit.corpus.output import Output
from drskit.corpus.sources import Source
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.results import Counts, DocumentScore, Score
from drskit.scoring.settings import ScoringOptions, split_options

_BAND_ENDS = (
    -1,
    0,
    4,
    6,
    8,
    10,
    15,
    20,
    30,
    50,
    *(n * 10**power for power in range(2, 8) for n in (1, 2, 5)),
)


def breakdown(
    gold: Source,
    system: Source,
    *,
    per_document: Output | None = None,
    keep_documents: bool = True,
    **options: Unpack[ScoringOptions],
) -> Breakdown:
    """Score a system, and say what it gets right and wrong. The keywords are those of `score`."""
    settings, execution = split_options(options)
    totals = Totals()
    [[score]] = evaluate(
        open_inputs(gold, [system], settings),
        execution,
        inspect=find_differences,
        on_document=lambda metric, system, pair: totals.add(pair, pair.detail),
        per_document=per_document,
        keep_documents=keep_documents,
    )
    return totals.breakdown(score)


class Totals:
    """The running totals of one system."""

    def __init__(self) -> None:
        self._matched, self._missing, self._extra = (Counter[tuple[str, str]]() for _ in range(3))
        self._senses = self._boxes = Counts(0, 0, 0)
        self._confusions: defaultdict[Mistake, list[int]] = defaultdict(list)
        self._reasons: dict[str, Reason] = {}
        self._by_words, self._by_facts = _Bands(), _Bands()
        self._several_words = 0

    def add(self, pair: DocumentScore, found: Differences) -> None:
        self._matched.update((fact.category, fact.label) for fact in found.matched)
        self._missing.update((fact.category, fact.label) for fact in found.missing)
        self._extra.update((fact.category, fact.label) for fact in found.extra)
        self._senses, self._boxes = _sum(self._senses, found.senses), _sum(self._boxes, found.boxes)
        for mistake in found.confusions:
            self._confusions[mistake].append(pair.document)
        if (reason := reason_of(pair)) is not None:
            self._reasons.setdefault(reason[0], Reason(*reason, [])).documents.append(pair.document)
        self._by_facts.add(pair.gold, pair)
        if found.words is not None:
            self._by_words.add(found.words, pair)
            self._several_words += found.words > 1

    def breakdown(self, score: Score) -> Breakdown:
        confusions = [
            Confusion(m, len(seen), list(dict.fromkeys(seen))) for m, seen in self._confusions.items()
        ]
        # Spaces do not count the words of Chinese or Japanese.
        has_words = self._by_words.documents == score.documents < 2 * self._several_words
        return Breakdown(
            score,
            self._categories(),
            self._senses,
            self._boxes,
            sorted(confusions, key=lambda confusion: (-confusion.count, confusion.mistake)),
            "words" if has_words else "gold facts",
            (self._by_words if has_words else self._by_facts).bands(),
            sorted(self._reasons.values(), key=lambda reason: (-len(reason.documents), reason.code)),
        )

    def _categories(self) -> dict[str, Category]:
        gold, system = self._matched + self._missing, self._matched + self._extra
        labels: dict[str, dict[str, Counts]] = {name: {} for name in CATEGORIES}
        for part in sorted(gold | system, key=lambda part: (-gold[part], -system[part], part)):
            labels[part[0]][part[1]] = Counts(gold[part], system[part], self._matched[part])
        totals = {name: _sum(*parts.values()) for name, parts in labels.items() if parts}
        return {name: Category(c.gold, c.system, c.matched, labels[name]) for name, c in totals.items()}


def reason_of(pair: DocumentScore) -> tuple[str, str] | None:
    """The code and the message that say why a pair was not matched."""
    if pair.gold_rejection is not None:
        return f"gold: {pair.gold_rejection.code}", pair.gold_rejection.message
    if pair.rejection is not None:
        return pair.rejection.code, pair.rejection.message
    return ("missing", "the system has no document with this id") if pair.missing else None


def _sum(*parts: Counts) -> Counts:
    return Counts(sum(c.gold for c in parts), sum(c.system for c in parts), sum(c.matched for c in parts))


class _Bands:
    def __init__(self) -> None:
        self.documents = 0
        self._sums: dict[int, tuple[int, ...]] = {}

    def add(self, length: int, pair: DocumentScore) -> None:
        self.documents += 1
        band, more = (
            bisect_left(_BAND_ENDS, length),
            (pair.gold, pair.system, pair.matched, pair.upper_bound, 1),
        )
        self._sums[band] = tuple(map(sum, zip(self._sums.get(band, (0,) * len(more)), more, strict=True)))

    def bands(self) -> list[LengthBand]:
        return [
            LengthBand(gold, system, matched, bound, documents, _BAND_ENDS[band - 1] + 1, _BAND_ENDS[band])
            for band, (gold, system, matched, bound, documents) in sorted(self._sums.items())
        ]
