"""The bootstrap and the paired permutation test, on the counts of documents."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from drskit.scoring.results import Score

Array = NDArray[np.float64]

_CELLS_AT_ONCE = 1 << 18  # small enough to stay in the processor's cache
ROUNDING = 1e-12  # Differences that are closer than this count as equal.


def terms_of_f(score: Score) -> Array:
    """A row for each document: what it adds to the numerator and to the denominator of the headline F."""
    if score.macro_headline:
        rows = [(pair.f1, 1) for pair in score.per_document]
    else:
        rows = [(2 * pair.matched, pair.gold + pair.system) for pair in score.per_document]
    return np.array(rows, dtype=np.float64)


def _f(sums: Array) -> Array:
    """F from summed terms, whose last axis holds the numerator and the denominator."""
    f: Array = sums[..., 0] / sums[..., 1].clip(min=1)
    return f


def bootstrap(systems: Sequence[Array], resamples: int, seed: int) -> Array:
    """The F of each system (a row) on each resample of the documents, which all systems share."""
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


def central_interval(samples: Array) -> tuple[float, float]:
    """The central 95% of the samples."""
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)


def permutation_test(first: Array, second: Array, resamples: int, seed: int) -> float:
    """The two-sided p-value: how often swapping outputs on random documents gives as large a difference."""
    generator = np.random.default_rng(seed)
    first_sum, second_sum = first.sum(axis=0), second.sum(axis=0)
    observed = abs(_f(first_sum) - _f(second_sum))
    changes = (second - first)[(second != first).any(axis=1)]  # Swapping equal counts changes nothing.
    as_large = 0
    for size in _chunk_sizes(resamples, len(changes)):
        is_swapped = generator.integers(2, size=(size, len(changes)), dtype=np.bool_)
        moved = _weighted_sums(is_swapped, changes)
        differences = abs(_f(first_sum + moved) - _f(second_sum - moved))
        as_large += int(np.count_nonzero(differences >= observed - ROUNDING))
    return (as_large + 1) / (resamples + 1)  # The observed arrangement counts as one more.


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which bounds the chance of any false alarm among all the tests."""
    tests = len(p_values)
    corrected = [1.0] * tests
    highest = 0.0
    for rank, test in enumerate(sorted(range(tests), key=lambda test: p_values[test])):
        highest = max(highest, (tests - rank) * p_values[test])
        corrected[test] = min(highest, 1.0)
    return corrected


def _weighted_sums(weights: NDArray[np.generic], terms: Array) -> Array:
    """For each resample, the sum of the documents' terms times their weights."""
    # Not a matrix product: that starts BLAS threads, whose rounding depends on the machine.
    sums: Array = np.einsum("rd,td->rt", weights.astype(np.float64), np.ascontiguousarray(terms.T))
    return sums


def _chunk_sizes(resamples: int, documents: int) -> Iterator[int]:
    """How many resamples to draw at a time."""
    size = max(_CELLS_AT_ONCE // max(documents, 1), 1)
    for done in range(0, resamples, size):
        yield min(size, resamples - done)
