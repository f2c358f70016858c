"""Whether one system really beats another."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, takewhile
from typing import Any, Unpack

from msgspec import Struct, structs

from drskit.core.errors import PairingError, SettingsError
from drskit.core.tables import Table, percent, render_all
from drskit.corpus.output import Output
from drskit.corpus.sources import Source
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.results import Score
from drskit.scoring.settings import ScoringOptions, split_options

MAX_RESAMPLES = 10_000_000


class SystemEstimate(Struct, frozen=True):
    """A score, with the 95% bootstrap interval of its headline F."""

    score: Score
    interval: tuple[float, float]


class PairedTest(Struct, frozen=True):
    """The headline F of system `a` less that of `b`, with its 95% bootstrap interval.

    `p_value` is two-sided, and corrected for the number of pairs. Where some documents are
    unproven, the true difference lies within `bounds`, and the rest is of the best mappings found.
    """

    a: str
    b: str
    difference: float
    bounds: tuple[float, float]
    interval: tuple[float, float]
    p_value: float
    p_uncorrected: float

    @property
    def significant(self) -> bool:
        """At the 5% level."""
        return self.p_value < 0.05

    @property
    def shown_p(self) -> str:
        return "< 0.0001" if self.p_value < 0.0001 else f"{self.p_value:.4f}"


class Comparison(Struct, frozen=True):
    """Each system, in the order given, and a test for each pair of them."""

    systems: list[SystemEstimate]
    pairs: list[PairedTest]
    resamples: int
    seed: int

    @property
    def signature(self) -> str:
        start, _, version = self.systems[0].score.signature.rpartition("|")
        return f"{start}|resamples:{self.resamples}|seed:{self.seed}|correction:holm|{version}"

    def to_dict(self) -> dict[str, Any]:
        """The object of ``compare --json``."""
        return {
            "signature": self.signature,
            "systems": [
                {"name": s.score.name, **s.score.to_dict(), "interval": s.interval} for s in self.systems
            ],
            "pairs": [structs.asdict(pair) for pair in self.pairs],
        }

    def table(self, style: str = "text") -> str:
        """The systems and the pairs, as ``text``, ``markdown``, ``latex`` or ``html``."""
        names = short_names([system.score.name for system in self.systems])
        average = "macro" if self.systems[0].score.macro_headline else "micro"
        systems = [
            [
                name,
                percent(s.headline, s.headline_upper),
                _range(interval),
                str(s.rejected + s.missing),
                f"{s.proven}/{s.documents}",
            ]
            for name, (s, interval) in zip(names, map(structs.astuple, self.systems), strict=True)
        ]
        lost = "rejected or missing" if any(system.score.missing for system in self.systems) else "rejected"
        tables = [Table(["system", f"{average} F", "95% interval", lost, "proven"], systems)]
        pairs = [
            [
                a,
                b,
                percent(*pair.bounds),
                _range(pair.interval),
                pair.shown_p,
                "yes" if pair.significant else "no",
            ]
            for (a, b), pair in zip(combinations(names, 2), self.pairs, strict=True)
        ]
        if pairs:
            tables.append(Table(["a", "b", "a - b", "95% interval", "p", "p < 0.05"], pairs, labels=2))
        return render_all(tables, style, self.signature)

    def __str__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")


def _range(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def compare(
    gold: Source,
    *systems: Source,
    resamples: int = 10_000,
    seed: int = 0,
    per_document: Output | None = None,
    **options: Unpack[ScoringOptions],
) -> Comparison:
    """Score systems, and test each pair of them. The other keywords are those of `score`."""
    require_resampling(systems, resamples, seed)
    settings, execution = split_options(options)
    [scores] = evaluate(open_inputs(gold, systems, settings), execution, per_document=per_document)
    return compare_scores(scores, resamples, seed)


def compare_scores(scores: Sequence[Score], resamples: int = 10_000, seed: int = 0) -> Comparison:
    """Compare scores of the same gold documents, from their per-document counts."""
    from drskit.analysis import significance

    require_resampling(scores, resamples, seed)
    for score in scores:
        if len(score.per_document) != score.documents:
            raise SettingsError("a comparison needs scores that kept their documents")
        if score.signature != scores[0].signature:
            raise SettingsError(
                f"the scores have different settings: {scores[0].signature} and {score.signature}"
            )
        if _gold_sizes(score) != _gold_sizes(scores[0]):
            raise PairingError(f"{score.name} and {scores[0].name} are not scored on the same gold documents")
    terms = [significance.ratio_terms(score) for score in scores]
    samples = significance.bootstrap(terms, resamples, seed)
    pairs = list(combinations(range(len(scores)), 2))
    p_values = [significance.permutation_p(terms[a], terms[b], resamples, seed) for a, b in pairs]
    tests = [
        PairedTest(
            scores[a].name,
            scores[b].name,
            scores[a].headline - scores[b].headline,
            (scores[a].headline - scores[b].headline_upper, scores[a].headline_upper - scores[b].headline),
            significance.interval(samples[a] - samples[b]),
            corrected,
            p_value,
        )
        for (a, b), p_value, corrected in zip(pairs, p_values, significance.holm(p_values), strict=True)
    ]
    estimates = [SystemEstimate(score, significance.interval(samples[n])) for n, score in enumerate(scores)]
    return Comparison(estimates, tests, resamples, seed)


def require_resampling(systems: Sequence[object], resamples: int, seed: int) -> None:
    if not systems or not 1 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise SettingsError(
            f"a comparison needs systems, 1 to {MAX_RESAMPLES:,} resamples, and a seed from 0"
        )


def _gold_sizes(score: Score) -> list[tuple[int, float]]:
    return [(pair.document, pair.gold) for pair in score.per_document]


def short_names(names: list[str]) -> list[str]:
    """Without the folder that they share, and numbered where they are equal."""
    folders = zip(*(name.split(os.sep)[:-1] for name in names), strict=False)  # noqa: PTH206 - some are no paths
    shared = sum(len(parts[0]) + 1 for parts in takewhile(lambda parts: len(set(parts)) == 1, folders))
    short = [name[shared:] or name for name in names]
    times = Counter(short)
    return [name if times[name] == 1 else f"{name} ({number})" for number, name in enumerate(short, 1)]
