# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The entry point: tries the cheap ways to a proof first, and searches if they fail."""

import cython
from cython.cimports.drskit.matching.facts import FactSet
from cython.cimports.drskit.matching.growth import Growth
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.isomorphism import look_for_copy
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.regrowth import regrow
from cython.cimports.drskit.matching.search import Search
from cython.cimports.drskit.matching.tree import Tree
from cython.cimports.drskit.matching.workspace import Workspace

if not cython.compiled:
    from typing import Any

DEFAULT_LIMIT = 2_400_000_000
NO_LIMIT = 2**62

# The size of a program goes by the problem's `end_count`.
LARGE_PROGRAM = cython.declare(cython.longlong, 100_000)  # regrowing costs little next to its sweeps
LARGEST_PROGRAM = cython.declare(cython.longlong, 6_000_000)  # takes a few hundred megabytes
STEPS_PER_END = cython.declare(cython.longlong, 100)  # to get as far as a program's first bound


@cython.final
@cython.cclass
class Match:
    """The best mapping that was found, and a bound on all others."""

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
        """The number of matched gold facts among ``facts[start:stop]``."""
        partners = self._partners[start:stop]
        return len(partners) - partners.count(-1)

    def __repr__(self) -> str:
        return f"<Match of {self.matched} facts, at most {self.upper_bound}>"


def match(gold: FactSet, system: FactSet, limit: "int | None" = DEFAULT_LIMIT) -> Match:
    """Maps gold to system variables, one to one, so that as many facts as possible coincide.

    The search gives up after about `limit` steps, or never if that is None. A first mapping is found
    whatever the limit.
    """
    work = Workspace(NO_LIMIT if limit is None else max(0, min(limit, NO_LIMIT)))
    problem = Problem(gold, system, work)
    best = _solve(problem)
    if work.interruption is not None:
        raise work.interruption

    partners = work.ints(gold.size)
    problem.pair_facts(best.image, partners)
    result: Match = Match.__new__(Match)
    result.matched, result.upper_bound, result.steps = best.matched, best.upper_bound, work.steps
    result._gold_variables, result._system_variables = gold.variables, system.variables
    result._image = [best.image[variable] for variable in range(problem.gold.variable_count)]
    result._partners = [partners[fact] for fact in range(gold.size)]
    return result


@cython.cfunc
def _solve(problem: Problem) -> Incumbent:
    """Each stage gets its memory with the GIL, and runs without it."""
    work = problem.work
    growth, best = Growth(problem), Incumbent(problem)
    with cython.nogil:
        problem.prepare()
        growth.clear()
        growth.complete()
        best.start(growth.image)

    if not best.proven() and problem.may_be_copies():
        look_for_copy(best)

    ends = problem.end_count
    affordable: cython.bint = ends <= LARGEST_PROGRAM and work.steps + STEPS_PER_END * ends <= work.limit
    if ends > LARGE_PROGRAM or not affordable:
        with cython.nogil:
            regrow(best, growth, work.steps + STEPS_PER_END * ends // 3 if affordable else work.limit)
    if best.final() or not affordable:
        return best

    search = Search(best, growth)
    with cython.nogil:
        search.begin()
    if not best.final():
        tree = Tree(search)
        with cython.nogil:
            tree.explore()
    return best
