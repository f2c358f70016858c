"""Intervals and tests for systems with several training runs, which vary by run and by document.

The variance is that of a two-way analysis with random runs and documents. With few runs it is itself
uncertain, so the estimate follows Student's t, with Satterthwaite's degrees of freedom.
"""

import numpy as np

from drskit.analysis.resampling import Array

_MOST_FREEDOM = 1e6  # Student's t is then the normal distribution.


def contributions(terms: list[Array]) -> Array:
    """For each run (a row) and document, a number whose mean over the documents is the run's F.

    `terms` has what each document adds to the numerator and the denominator of F.
    """
    stacked = np.stack(terms)
    numerators, denominators = stacked[..., 0], stacked[..., 1]
    size = denominators.mean(axis=1, keepdims=True).clip(min=1e-12)
    f = numerators.mean(axis=1, keepdims=True) / size
    result: Array = f + (numerators - f * denominators) / size
    return result


def errors_of_mean(first: Array, second: Array | None, draws: int, seed: int) -> Array:
    """Draws of how far off the mean F of the first system may be, or its difference from the second's."""
    systems = [first] if second is None else [first, second]
    documents = first.shape[1]
    by_document = first.mean(axis=0) - (0 if second is None else second.mean(axis=0))
    of_documents = by_document.var(ddof=1) / documents if documents > 1 else 0.0
    parts = []  # each a variance, and its degrees of freedom
    for system in systems:
        runs = len(system)
        if runs > 1:
            parts.append((system.mean(axis=1).var(ddof=1) / runs, runs - 1))
            # What a run gets right on one document by luck is in both variances, and must count once.
            luck = system - system.mean(axis=0) - system.mean(axis=1, keepdims=True) + system.mean()
            of_documents -= (luck**2).sum() / ((runs - 1) * max(documents - 1, 1)) / (runs * documents)
    parts.append((max(of_documents, 0.0), max(documents - 1, 1)))
    variance = sum(part for part, _ in parts)
    spread = sum(part**2 / freedom for part, freedom in parts)
    freedom = min(variance**2 / spread, _MOST_FREEDOM) if spread else _MOST_FREEDOM
    errors: Array = np.sqrt(variance) * np.random.default_rng(seed).standard_t(freedom, draws)
    return errors
