"""Finds the one-to-one map of variables under which most facts of two sets coincide, and proves it best.

This is the maximum common edge subgraph problem, on hypergraphs with labelled edges. It is solved by branch
and bound on a linear relaxation, as ``docs/matcher.md`` explains. `matcher` runs the stages:

1. Index the two sides: `facts`, `problem`, `workspace`.
2. Find a good mapping quickly: `greedy`, `incumbent`, `symmetry`.
3. Write the integer program: `program`, `selection`, `formulation`.
4. Solve its relaxation, for a bound and better mappings: `relaxation`, `bound`, `node_solver`.
   A large one is written only in part: `column_generation`, `multipliers`, `pricing`, `selector`.
5. Close the gap that remains: `tree_search`, `branch_and_bound`.
"""

from drskit.matching.facts import Fact, FactSet
from drskit.matching.matcher import DEFAULT_LIMIT, Match, match

__all__ = ["DEFAULT_LIMIT", "Fact", "FactSet", "Match", "match"]
