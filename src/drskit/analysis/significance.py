"""Resampling from per-document counts. Nothing is matched again."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from drskit.scoring.results import Score

Array = NDArray[np.float64]

_CELLS_AT_ONCE = 1 << 18  # small enough to stay in the processor's cache
_ROUNDING = 1e-12


def ratio_terms(score: Score) -> Array:
    """For each document, what it adds to the numerator and to the denominator of the headline F."""
    if score.macro_headline:
        return np.array([(pair.f1, 1) for pair in score.per_document], dtype=np.float64)
    return np.array(
        [(2 * pair.matched, pair.gold + pair.system) for pair in score.per_document], dtype=np.float64
    )


def bootstrap(systems: Sequence[Array], resamples: int, seed: int) -> Array:
    """The F of each system (a row) on each resample of the documents, which all systems share."""
    generator = np.random.default_rng(seed)
    terms = np.hstack(systems)
    documents = len(terms)
    sums = []
    for size in _chunks(resamples, documents):
        drawn = generator.integers(documents, size=(size, documents)) + documents * np.arange(size)[:, None]
        weights = np.bincount(drawn.ravel(), minlength=size * documents).reshape(size, documents)
        sums.append(_weighted_sums(weights, terms))
    return _ratio(np.vstack(sums).reshape(resamples, len(systems), 2)).T


def interval(samples: Array) -> tuple[float, float]:
    """The central 95%."""
    low, high = np.percentile(samples, [2.5, 97.5])
    return float(low), float(high)


def permutation_p(first: Array, second: Array, resamples: int, seed: int) -> float:
    """Two-sided: how often swapping the systems' outputs on random documents gives as large a difference."""
    generator = np.random.default_rng(seed)
    ours, theirs = first.sum(axis=0), second.sum(axis=0)
    observed = abs(_ratio(ours) - _ratio(theirs))
    changes = (second - first)[(second != first).any(axis=1)]
    as_large = 0
    for size in _chunks(resamples, len(changes)):
        moved = _weighted_sums(generator.integers(2, size=(size, len(changes)), dtype=np.bool_), changes)
        as_large += int((abs(_ratio(ours + moved) - _ratio(theirs - moved)) >= observed - _ROUNDING).sum())
    return (as_large + 1) / (resamples + 1)  # The observed arrangement is one of them.


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which bounds the chance of any false alarm among all the tests."""
    corrected = [1.0] * len(p_values)
    floor = 0.0
    for rank, test in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[test] = floor = min(1.0, max(floor, (len(p_values) - rank) * p_values[test]))
    return corrected


def _weighted_sums(weights: NDArray[np.generic], terms: Array) -> Array:
    # Not a matrix product: that starts BLAS threads, whose rounding depends on the machine.
    sums: Array = np.einsum("rd,td->rt", weights.astype(np.float64), np.ascontiguousarray(terms.T))
    return sums


def _ratio(sums: Array) -> Array:
    ratio: Array = sums[..., 0] / np.maximum(sums[..., 1], 1)
    return ratio


def _chunks(resamples: int, documents: int) -> Iterator[int]:
    size = max(_CELLS_AT_ONCE // max(documents, 1), 1)
    return (min(size, resamples - done) for done in range(0, resamples, size))
