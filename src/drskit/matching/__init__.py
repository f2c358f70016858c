"""Finds the one-to-one map of variables under which most facts of two sets coincide, and proves it best.

``docs/matcher.md`` explains the algorithm and which module holds which part of it.
"""

from drskit.matching.facts import Fact, FactSet
from drskit.matching.matcher import DEFAULT_LIMIT, Match, match

__all__ = ["DEFAULT_LIMIT", "Fact", "FactSet", "Match", "match"]
