"""Whether one system really beats another: bootstrap intervals and paired permutation tests.

Both resample the counts of the documents, so nothing is matched again. NumPy is imported where it is
used: it is slow to load, and it starts threads, which must not happen before workers are forked.
"""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, Unpack

from msgspec import Struct, structs

from drskit.core.errors import PairingError, SettingsError
from drskit.core.tables import Table, percent, render_all
from drskit.corpus.output import Output
from drskit.corpus.sources import Source
from drskit.scoring.evaluation import evaluate, open_inputs
from drskit.scoring.results import Score
from drskit.scoring.settings import ScoringOptions, split_options

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.float64]

MAX_RESAMPLES = 10_000_000

_CELLS_AT_ONCE = 1 << 18  # small enough to stay in the processor's cache
_ROUNDING = 1e-12  # Differences that are closer than this count as equal.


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
        """Whether the difference is significant at the 5% level."""
        return self.p_value < 0.05

    @property
    def shown_p(self) -> str:
        """The p-value as tables show it."""
        return "< 0.0001" if self.p_value < 0.0001 else f"{self.p_value:.4f}"


class Comparison(Struct, frozen=True):
    """What `compare` finds. Printing it gives the tables of ``drskit compare``.

    Attributes:
        systems: For each system, in the order given, its `score` and the 95% `interval` of its F.
        pairs: For each pair of systems `a` and `b`, the `difference` of their F, its `interval`,
            its `p_value`, and whether it is `significant`.
        resamples: How many times the documents were resampled.
        seed: The seed of that resampling.

    Example:
        >>> import drskit
        >>> result = drskit.compare("examples/gold.clf", "examples/system.clf", "examples/gold.clf")
        >>> [round(system.score.f1, 2) for system in result.systems]
        [0.82, 1.0]
    """

    systems: list[SystemEstimate]
    pairs: list[PairedTest]
    resamples: int
    seed: int

    @property
    def signature(self) -> str:
        """The signature of the scores, with the settings of the resampling added."""
        start, _, version = self.systems[0].score.signature.rpartition("|")
        return f"{start}|resamples:{self.resamples}|seed:{self.seed}|correction:holm|{version}"

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``drskit compare --json`` prints."""
        return {
            "signature": self.signature,
            "systems": [
                {"name": system.score.name, **system.score.to_dict(), "interval": system.interval}
                for system in self.systems
            ],
            "pairs": [structs.asdict(pair) for pair in self.pairs],
        }

    def table(self, style: str = "text") -> str:
        """Lay out the systems and the pairs as tables.

        Args:
            style: ``text``, ``markdown``, ``latex`` or ``html``.

        Returns:
            The tables, and then the signature.
        """
        names = short_names([system.score.name for system in self.systems])
        tables = [_table_of_systems(self.systems, names)]
        if self.pairs:
            tables.append(_table_of_pairs(self.pairs, names))
        return render_all(tables, style, self.signature)

    def __str__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        return self.table("html")


def compare(
    gold: Source,
    *systems: Source,
    resamples: int = 10_000,
    seed: int = 0,
    per_document: Output | None = None,
    **options: Unpack[ScoringOptions],
) -> Comparison:
    """Score systems against the same gold documents, and test each pair of them.

    Args:
        gold: The correct documents, as for `score`.
        *systems: The output of each system.
        resamples: How many times to resample the documents, for the intervals and for the tests.
        seed: The same seed gives the same figures.
        per_document: A file that gets a JSON line for each document of each system.
        **options: The fields of `Settings`, and `jobs`, `executor` and `progress`, as for `score`.

    Returns:
        The score of each system with its interval, and a test for each pair.

    Raises:
        DrskitError: As `score` does.

    Example:
        >>> import drskit
        >>> result = drskit.compare("examples/gold.clf", "examples/system.clf", "examples/gold.clf")
        >>> round(result.pairs[0].difference, 2), result.pairs[0].significant
        (-0.18, True)
    """
    require_resampling(systems, resamples, seed)
    settings, execution = split_options(options)
    [scores] = evaluate(open_inputs(gold, systems, settings), execution, per_document=per_document)
    return compare_scores(scores, resamples, seed)


def compare_scores(scores: Sequence[Score], resamples: int = 10_000, seed: int = 0) -> Comparison:
    """Compare scores that are already computed, without matching anything again.

    Args:
        scores: Results of `score` on the same gold documents and with the same settings.
        resamples: How many times to resample the documents, for the intervals and for the tests.
        seed: The same seed gives the same figures.

    Returns:
        The same as `compare`.

    Raises:
        SettingsError: The scores have different signatures, or did not keep their documents.
        PairingError: The scores are of different gold documents.

    Example:
        >>> import drskit
        >>> score = drskit.score("examples/gold.clf", "examples/system.clf")
        >>> drskit.compare_scores([score, score]).pairs[0].p_value
        1.0
    """
    require_resampling(scores, resamples, seed)
    _require_comparable(scores)
    terms = [_terms_of_f(score) for score in scores]
    samples = _bootstrap(terms, resamples, seed)
    estimates = [SystemEstimate(score, _interval(samples[index])) for index, score in enumerate(scores)]

    pairs = list(combinations(range(len(scores)), 2))
    p_values = [_permutation_test(terms[a], terms[b], resamples, seed) for a, b in pairs]
    tests = []
    for (a, b), p_value, corrected in zip(pairs, p_values, _holm(p_values), strict=True):
        first, second = scores[a], scores[b]
        tests.append(
            PairedTest(
                a=first.name,
                b=second.name,
                difference=first.headline - second.headline,
                bounds=(first.headline - second.headline_upper, first.headline_upper - second.headline),
                interval=_interval(samples[a] - samples[b]),
                p_value=corrected,
                p_uncorrected=p_value,
            )
        )
    return Comparison(estimates, tests, resamples, seed)


def require_resampling(systems: Sequence[object], resamples: int, seed: int) -> None:
    """Raise SettingsError if there is nothing to compare, or the resampling cannot be done."""
    if not systems or not 1 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise SettingsError(
            f"a comparison needs systems, 1 to {MAX_RESAMPLES:,} resamples, and a seed from 0"
        )


def _require_comparable(scores: Sequence[Score]) -> None:
    first = scores[0]
    for score in scores:
        if len(score.per_document) != score.documents:
            raise SettingsError("a comparison needs scores that kept their documents")
        if score.signature != first.signature:
            raise SettingsError(
                f"the scores have different settings: {first.signature} and {score.signature}"
            )
        if _gold_sizes(score) != _gold_sizes(first):
            raise PairingError(f"{score.name} and {first.name} are not scored on the same gold documents")


def _gold_sizes(score: Score) -> list[tuple[int, int]]:
    return [(pair.document, pair.gold) for pair in score.per_document]


# Resampling


def _terms_of_f(score: Score) -> "Array":
    """A row for each document: what it adds to the numerator and to the denominator of the headline F."""
    import numpy as np

    if score.macro_headline:
        rows = [(pair.f1, 1) for pair in score.per_document]
    else:
        rows = [(2 * pair.matched, pair.gold + pair.system) for pair in score.per_document]
    return np.array(rows, dtype=np.float64)


def _f(sums: "Array") -> "Array":
    """F from summed terms, whose last axis holds the numerator and the denominator."""
    f: Array = sums[..., 0] / sums[..., 1].clip(min=1)
    return f


def _bootstrap(systems: Sequence["Array"], resamples: int, seed: int) -> "Array":
    """The F of each system (a row) on each resample of the documents, which all systems share."""
    import numpy as np

    generator = np.random.default_rng(seed)
    terms = np.hstack(systems)
    documents = len(terms)
    sums = []
    for size in _chunk_sizes(resamples, documents):
        drawn = generator.integers(documents, size=(size, documents))
        # Each resample gets a range of numbers of its own, so that one call counts the draws of all.
        drawn += documents * np.arange(size)[:, None]
        times_drawn = np.bincount(drawn.ravel(), minlength=size * documents).reshape(size, documents)
        sums.append(_weighted_sums(times_drawn, terms))
    return _f(np.vstack(sums).reshape(resamples, len(systems), 2)).T


def _interval(samples: "Array") -> tuple[float, float]:
    """The central 95% of the samples."""
    import numpy as np

    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)


def _permutation_test(first: "Array", second: "Array", resamples: int, seed: int) -> float:
    """The two-sided p-value: how often swapping outputs on random documents gives as large a difference."""
    import numpy as np

    generator = np.random.default_rng(seed)
    first_sum, second_sum = first.sum(axis=0), second.sum(axis=0)
    observed = abs(_f(first_sum) - _f(second_sum))
    changes = (second - first)[(second != first).any(axis=1)]  # Swapping equal counts changes nothing.
    as_large = 0
    for size in _chunk_sizes(resamples, len(changes)):
        is_swapped = generator.integers(2, size=(size, len(changes)), dtype=np.bool_)
        moved = _weighted_sums(is_swapped, changes)
        differences = abs(_f(first_sum + moved) - _f(second_sum - moved))
        as_large += int(np.count_nonzero(differences >= observed - _ROUNDING))
    return (as_large + 1) / (resamples + 1)  # The observed arrangement counts as one more.


def _holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which bounds the chance of any false alarm among all the tests."""
    tests = len(p_values)
    corrected = [1.0] * tests
    highest = 0.0
    for rank, test in enumerate(sorted(range(tests), key=lambda test: p_values[test])):
        highest = max(highest, (tests - rank) * p_values[test])
        corrected[test] = min(highest, 1.0)
    return corrected


def _weighted_sums(weights: "NDArray[np.generic]", terms: "Array") -> "Array":
    """For each resample, the sum of the documents' terms times their weights."""
    import numpy as np

    # Not a matrix product: that starts BLAS threads, whose rounding depends on the machine.
    sums: Array = np.einsum("rd,td->rt", weights.astype(np.float64), np.ascontiguousarray(terms.T))
    return sums


def _chunk_sizes(resamples: int, documents: int) -> Iterator[int]:
    """How many resamples to draw at a time."""
    size = max(_CELLS_AT_ONCE // max(documents, 1), 1)
    for done in range(0, resamples, size):
        yield min(size, resamples - done)


# Tables


def _table_of_systems(systems: list[SystemEstimate], names: list[str]) -> Table:
    average = "macro" if systems[0].score.macro_headline else "micro"
    lost = "rejected or missing" if any(system.score.missing for system in systems) else "rejected"
    rows = []
    for name, system in zip(names, systems, strict=True):
        score = system.score
        f = percent(score.headline, score.headline_upper)
        proven = f"{score.proven}/{score.documents}"
        rows.append([name, f, _range(system.interval), str(score.rejected + score.missing), proven])
    return Table(["system", f"{average} F", "95% interval", lost, "proven"], rows)


def _table_of_pairs(pairs: list[PairedTest], names: list[str]) -> Table:
    rows = []
    for (a, b), pair in zip(combinations(names, 2), pairs, strict=True):
        verdict = "yes" if pair.significant else "no"
        rows.append([a, b, percent(*pair.bounds), _range(pair.interval), pair.shown_p, verdict])
    return Table(["a", "b", "a - b", "95% interval", "p", "p < 0.05"], rows, labels=2)


def _range(interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{percent(low)} to {percent(high)}"


def short_names(names: list[str]) -> list[str]:
    """The systems' names without the folder that they share, and numbered where they are equal."""
    folders = [names[0][: end + 1] for end, character in enumerate(names[0]) if character == os.sep]
    shared = [folder for folder in folders if all(name.startswith(folder) for name in names)]
    longest = max(shared, key=len, default="")
    short = [name.removeprefix(longest) or name for name in names]
    times = Counter(short)
    return [name if times[name] == 1 else f"{name} ({number})" for number, name in enumerate(short, 1)]
