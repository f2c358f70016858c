# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The entry point: tries the cheap ways to a proof first, and searches if they fail."""

import cython
from cython.cimports.drskit.matching.branch_and_bound import Tree
from cython.cimports.drskit.matching.facts import FactSet
from cython.cimports.drskit.matching.greedy import Greedy
from cython.cimports.drskit.matching.incumbent import Incumbent, search_neighbourhoods
from cython.cimports.drskit.matching.node_solver import NodeSolver
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.symmetry import find_isomorphism
from cython.cimports.drskit.matching.workspace import Workspace

if not cython.compiled:
    from typing import Any

DEFAULT_LIMIT = 2_400_000_000
NO_LIMIT = 2**62

# The size of a program goes by the problem's `end_count`.
LARGE_PROGRAM = cython.declare(cython.longlong, 100_000)  # above it, local search runs first
LARGEST_PROGRAM = cython.declare(cython.longlong, 6_000_000)  # takes a few hundred megabytes
STEPS_PER_END = cython.declare(cython.longlong, 100)  # to get as far as a program's first bound


@cython.final
@cython.cclass
class Match:
    """The best mapping that `match` found, and a bound on all others.

    Example:
        >>> match(FactSet([("cat", "x"), ("dog", "y")]), FactSet([("dog", 1)]))
        <Match of 1 facts, at most 1>
    """

    matched = cython.declare(cython.int, visibility="readonly")
    """The number of facts that the mapping matches."""
    upper_bound = cython.declare(cython.int, visibility="readonly")
    """No mapping matches more facts than this."""
    steps = cython.declare(cython.longlong, visibility="readonly")
    """The work done, in the unit of the limit."""
    _gold_variables: dict[object, int]
    _system_variables: dict[object, int]
    _image: list[int]
    _partners: list[int]
    _mapping: dict[object, object] | None

    @property
    def proven(self) -> bool:
        """Whether the mapping is known to be a best one."""
        return self.matched == self.upper_bound

    @property
    def mapping(self) -> "dict[Any, Any]":
        """The system variable of each gold variable that a matched fact uses."""
        if self._mapping is None:
            names = list(self._system_variables)
            pairs = zip(self._gold_variables, self._image, strict=True)
            self._mapping = {variable: names[partner] for variable, partner in pairs if partner >= 0}
        return self._mapping

    @property
    def partners(self) -> list[int]:
        """For each gold fact, the index of the system fact that it matches, or -1."""
        return self._partners

    def count(self, start: int, stop: int) -> int:
        """Counts the matched facts in a slice of the gold facts.

        Args:
            start: The index of the first fact.
            stop: The index after the last.

        Returns:
            How many of ``facts[start:stop]`` are matched.

        Example:
            >>> match(FactSet([("cat", "x"), ("dog", "y")]), FactSet([("dog", 1)])).count(0, 1)
            0
        """
        partners = self._partners[start:stop]
        return len(partners) - partners.count(-1)

    def __repr__(self) -> str:
        return f"<Match of {self.matched} facts, at most {self.upper_bound}>"


def match(gold: FactSet, system: FactSet, limit: "int | None" = DEFAULT_LIMIT) -> Match:
    """Maps gold to system variables, one to one, so that as many facts as possible coincide.

    Args:
        gold: The facts whose variables are mapped.
        system: The facts whose variables they are mapped to.
        limit: The steps after which the search gives up, or None for no limit. A first mapping is found
            whatever the limit.

    Returns:
        The best mapping that was found, its count, and an upper bound on all others.

    Raises:
        ValueError: A key that both sets use is symmetric in only one of them.

    Example:
        >>> gold = FactSet([("cat", "x"), ("dog", "y"), ("chase", "y", "x")])
        >>> result = match(gold, FactSet([("chase", 1, 2), ("cat", 2), ("fox", 1)]))
        >>> result.matched, result.proven, result.mapping
        (2, True, {'x': 2, 'y': 1})
    """
    work = Workspace(NO_LIMIT if limit is None else max(0, min(limit, NO_LIMIT)))
    problem = Problem(gold, system, work)
    incumbent = _solve(problem)
    if work.interruption is not None:
        raise work.interruption

    partners = work.ints(gold.size)
    problem.pair_facts(incumbent.image, partners)
    result: Match = Match.__new__(Match)
    result.matched, result.upper_bound, result.steps = incumbent.matched, incumbent.upper_bound, work.steps
    result._gold_variables, result._system_variables = gold.variables, system.variables
    result._image = [incumbent.image[variable] for variable in range(problem.gold.variable_count)]
    result._partners = [partners[fact] for fact in range(gold.size)]
    return result


@cython.cfunc
def _solve(problem: Problem) -> Incumbent:
    """Runs the stages up to the first proof. Each gets its memory with the GIL, and runs without it."""
    work = problem.work
    greedy, incumbent = Greedy(problem), Incumbent(problem)
    with cython.nogil:
        problem.prepare()
        greedy.clear()
        greedy.complete()
        incumbent.start(greedy.image)

    if not incumbent.proven() and problem.may_be_isomorphic():
        find_isomorphism(incumbent)

    ends = problem.end_count
    affordable: cython.bint = ends <= LARGEST_PROGRAM and work.steps + STEPS_PER_END * ends <= work.limit
    if ends > LARGE_PROGRAM or not affordable:
        until = work.steps + STEPS_PER_END * ends // 3 if affordable else work.limit
        with cython.nogil:
            search_neighbourhoods(incumbent, greedy, until)
    if incumbent.is_final() or not affordable:
        return incumbent

    solver = NodeSolver(incumbent, greedy)
    with cython.nogil:
        solver.begin()
    if not incumbent.is_final():
        tree = Tree(solver)
        with cython.nogil:
            tree.explore()
    return incumbent
