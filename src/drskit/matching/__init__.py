"""Finds the one-to-one map of variables under which most facts of two sets coincide, and proves it best."""

from drskit.matching.search import DEFAULT_LIMIT, Fact, FactSet, Match, match

__all__ = ["DEFAULT_LIMIT", "Fact", "FactSet", "Match", "match"]
