"""Whether one system really beats another."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from drskit.errors import PairingError, SettingsError
from drskit.formats.corpus import Source
from drskit.formats.output import Output
from drskit.formats.workload import Progress
from drskit.scoring.evaluation import evaluate
from drskit.scoring.results import Score
from drskit.scoring.settings import Settings
from drskit.tables import Table, percent, render_all

if TYPE_CHECKING:
    from concurrent.futures import Executor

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
        average = "macro" if self.systems[0].score.macro_headline else "micro"
        systems = Table(
            ["system", f"{average} F", "95% interval", "rejected", "proven"],
            [
                [
                    s.name,
                    percent(s.headline, s.headline_upper),
                    _range(interval),
                    str(s.rejected),
                    f"{s.proven}/{s.documents}",
                ]
                for s, interval in map(structs.astuple, self.systems)
            ],
        )
        pairs = Table(
            ["a", "b", "a - b", "95% interval", "p", "p < 0.05"],
            [
                [
                    p.a,
                    p.b,
                    percent(*p.bounds),
                    _range(p.interval),
                    f"{p.p_value:.4g}",
                    "yes" if p.p_value < 0.05 else "no",
                ]
                for p in self.pairs
            ],
            labels=2,
        )
        return render_all([systems, pairs] if self.pairs else [systems], style, self.signature)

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
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    **settings: Any,
) -> Comparison:
    """Score systems, and test each pair of them. The other keywords are those of `score`."""
    _require_sound(systems, resamples, seed)
    [scores] = evaluate(
        gold,
        systems,
        Settings(**settings),
        per_document=per_document,
        jobs=jobs,
        executor=executor,
        progress=progress,
    )
    return compare_scores(scores, resamples, seed)


def compare_scores(scores: Sequence[Score], resamples: int = 10_000, seed: int = 0) -> Comparison:
    """Compare scores of the same gold documents, from their per-document counts."""
    from drskit.analysis import significance

    _require_sound(scores, resamples, seed)
    for score in scores:
        if len(score.per_document) != score.documents:
            raise SettingsError("a comparison needs scores that kept their documents")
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


def _require_sound(systems: Sequence[object], resamples: int, seed: int) -> None:
    if not systems or not 1 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise SettingsError(
            f"a comparison needs systems, 1 to {MAX_RESAMPLES:,} resamples, and a seed from 0"
        )


def _gold_sizes(score: Score) -> list[tuple[int, float]]:
    return [(pair.document, pair.gold) for pair in score.per_document]
