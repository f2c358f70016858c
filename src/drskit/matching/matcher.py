# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The entry point: tries the cheap ways to a proof first, and searches if they fail."""

from functools import partial

import cython
from cython.cimports.drskit.matching.column_generation import ColumnGeneration
from cython.cimports.drskit.matching.facts import FactSet
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.greedy import Greedy
from cython.cimports.drskit.matching.incumbent import Incumbent, search_neighbourhoods
from cython.cimports.drskit.matching.multipliers import Multipliers
from cython.cimports.drskit.matching.node_solver import NodeSolver
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.selection import Selection
from cython.cimports.drskit.matching.symmetry import find_isomorphism
from cython.cimports.drskit.matching.tree_search import TreeSearch
from cython.cimports.drskit.matching.workspace import Workspace

if not cython.compiled:
    from collections.abc import Callable
    from typing import Any

    SearchProgress = Callable[[int, int, int], None]

DEFAULT_LIMIT = 6_000_000_000
NO_LIMIT = cython.declare(cython.longlong, 2**62)

# The size of a program goes by its `end_count`.
LARGE_PROGRAM = cython.declare(cython.longlong, 100_000)  # above it, columns are generated
LARGEST_PROGRAM = cython.declare(cython.longlong, 6_000_000)  # that is written out; it takes a gigabyte
# The steps for each end that a stage takes, or that must be left for it to be of use.
STEPS_OF_LOCAL_SEARCH = cython.declare(cython.longlong, 5)
STEPS_TO_GENERATE = cython.declare(cython.longlong, 250)
STEPS_TO_RELAX = cython.declare(cython.longlong, 500)
STEPS_TO_BRANCH = cython.declare(cython.longlong, 7000)

NARROW_GAP = cython.declare(cython.int, 5)  # in facts; branching seldom closes a wider one
WIDE_GAP = cython.declare(cython.longlong, 15)  # in thousandths of the count
MOST_STALLS = cython.declare(cython.int, 20)  # of column generation, in a row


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
    too_large = cython.declare(cython.bint, visibility="readonly")
    """Whether it is unproven for want of memory, so that no higher limit would help."""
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


def match(
    gold: FactSet,
    system: FactSet,
    limit: "int | None" = DEFAULT_LIMIT,
    progress: "SearchProgress | None" = None,
) -> Match:
    """Maps gold to system variables, one to one, so that as many facts as possible coincide.

    Args:
        gold: The facts whose variables are mapped.
        system: The facts whose variables they are mapped to.
        limit: The steps after which the search gives up, or None for no limit. The default, or a higher
            one, is multiplied for a pair of over 100 sentences. A first mapping is found whatever the limit.
        progress: Called now and then in a long search, with the count, the upper bound and the steps so far.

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
    if gold is system and gold is not None:  # `Problem` refuses None.
        return _identity(gold)
    work = Workspace(NO_LIMIT if limit is None else max(0, min(limit, NO_LIMIT)))
    problem = Problem(gold, system, work)
    try:
        incumbent = _solve(problem, progress)
    finally:
        work.on_poll = None  # It refers to the workspace, which would then never be freed.
    if work.interruption is not None:
        raise work.interruption

    partners = work.ints(gold.size)
    problem.pair_facts(incumbent.image, partners)
    result: Match = Match.__new__(Match)
    result.matched, result.upper_bound, result.steps = incumbent.matched, incumbent.upper_bound, work.steps
    result.too_large = incumbent.too_large
    result._gold_variables, result._system_variables = gold.variables, system.variables
    result._image = [incumbent.image[variable] for variable in range(problem.gold.variable_count)]
    result._partners = [partners[fact] for fact in range(gold.size)]
    return result


@cython.cfunc
def _identity(facts: FactSet) -> Match:
    """The match of a set with itself."""
    result: Match = Match.__new__(Match)
    result.matched = result.upper_bound = facts.size
    result._gold_variables = result._system_variables = facts.variables
    result._image, result._partners = list(range(len(facts.variables))), list(range(facts.size))
    return result


@cython.cfunc
def _solve(problem: Problem, progress: "SearchProgress | None") -> Incumbent:
    """Runs the stages up to the first proof. Each gets its memory with the GIL, and runs without it."""
    work = problem.work
    greedy, incumbent = Greedy(problem), Incumbent(problem)
    with cython.nogil:
        problem.prepare()
        greedy.clear()
        greedy.complete()
        incumbent.start(greedy.image)
    if work.limit >= DEFAULT_LIMIT:  # a lower one is somebody's cap on the time
        work.limit = _grown(work.limit, problem)
    if progress is not None:
        work.on_poll = partial(_report, progress, incumbent)

    try:
        if not incumbent.proven() and problem.may_be_isomorphic():
            find_isomorphism(incumbent)
        if not incumbent.is_final():
            _solve_program(incumbent, greedy)
    except MemoryError:  # The mapping and the bound so far still hold.
        incumbent.too_large = not incumbent.proven()
    return incumbent


@cython.cfunc
def _solve_program(incumbent: Incumbent, greedy: Greedy) -> None:
    """Writes the integer program, solves its relaxation, and branches."""
    is_large = incumbent.problem.end_count > LARGE_PROGRAM
    solver = _write_large(incumbent, greedy) if is_large else _write_all(incumbent, greedy)
    if solver is None:
        return
    with cython.nogil:
        solver.begin()
    if not incumbent.is_final():
        search = TreeSearch(solver)
        with cython.nogil:
            search.run()


@cython.cfunc
def _grown(limit: cython.longlong, problem: Problem) -> cython.longlong:
    """The limit, multiplied for a large pair in step with the cost of a round of column generation."""
    edges: cython.longlong = min(problem.gold.edge_count, problem.system.edge_count)
    # This reaches 100 at about 100 sentences in the default encoding.
    percent = max(100, edges // 30 + _size_to_price(problem) // 62_000 - 30)
    return NO_LIMIT if limit > NO_LIMIT // percent else limit * percent // 100


@cython.cfunc
def _size_to_price(problem: Problem) -> cython.longlong:
    """In ends. Pricing also visits each pair of variables, even if they share nothing."""
    pairs = cython.cast(cython.longlong, problem.gold.variable_count) * problem.system.variable_count
    return max(problem.end_count, pairs // 4)


def _report(progress: "SearchProgress", incumbent: Incumbent) -> None:
    work = incumbent.problem.work
    progress(incumbent.matched, incumbent.upper_bound, work.steps)


@cython.cfunc
def _write_all(incumbent: Incumbent, greedy: Greedy) -> NodeSolver:
    """The whole program, with no multipliers but the even ones that it starts with."""
    edges = greedy.system.edge_count
    selection = Selection(incumbent.problem, edges, edges)
    selection.select_all()
    formulation = Formulation(selection, True)
    with cython.nogil:
        formulation.build()
    return NodeSolver(incumbent, greedy, formulation)


@cython.cfunc
def _write_large(incumbent: Incumbent, greedy: Greedy) -> NodeSolver | None:
    """Narrows the gap of a large problem, and writes the program of the columns that could still close it.

    Returns None if there is no gap left, or if the steps or the memory would not do for that program.
    """
    problem, work = incumbent.problem, greedy.work
    first_array = work.array_count
    multipliers = Multipliers(problem)
    fits = multipliers.allocate()
    is_affordable: cython.bint = _size_to_price(problem) <= work.limit // STEPS_TO_GENERATE
    can_generate: cython.bint = is_affordable and fits
    until = work.steps + STEPS_OF_LOCAL_SEARCH * problem.end_count if can_generate else work.limit
    with cython.nogil:
        search_neighbourhoods(incumbent, greedy, until)
    if incumbent.is_final() or not can_generate:
        incumbent.too_large = not fits and not incumbent.is_final()
        return None

    generation = ColumnGeneration(incumbent, greedy, multipliers)
    with cython.nogil:
        generation.begin()
    fits_whole = problem.end_count <= min(LARGEST_PROGRAM, work.limit // STEPS_TO_RELAX)
    if generation.is_thin() and fits_whole and not incumbent.is_final():
        work.release(first_array, work.array_count)
        return _write_all(incumbent, greedy)

    last_array = work.array_count
    survivors = Selection(problem, problem.system.edge_count, LARGEST_PROGRAM)
    with cython.nogil:
        may_branch = _generate(generation, survivors)
    if not may_branch:
        return None
    formulation = Formulation(survivors, True)
    with cython.nogil:
        generation.write(formulation)
    work.release(first_array, last_array)
    return NodeSolver(incumbent, greedy, formulation)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _generate(generation: ColumnGeneration, survivors: Selection) -> cython.bint:
    """Generates columns, and returns whether to branch on the survivors.

    It has a seventh of the steps. If the gap is then still wide, branching is of no use, and it gets more.
    """
    share = generation.work.limit // 7
    until, stalls = share, 0
    while True:
        gap = generation.incumbent.gap()
        generation.advance(until)
        if generation.incumbent.is_final():
            return False
        stalls = stalls + 1 if generation.incumbent.gap() == gap else 0
        if generation.incumbent.gap() <= NARROW_GAP or stalls == MOST_STALLS:
            generation.selector.select(survivors, generation.gap())
            # The longer the gap has stood still, the larger a program is tried: up to three times.
            steps_per_end = STEPS_TO_BRANCH // min(1 + stalls // 2, 3)
            affordable = (generation.work.limit - generation.work.steps) // steps_per_end
            if survivors.end_count <= min(affordable, LARGEST_PROGRAM):
                return not generation.work.interrupted
        if stalls == MOST_STALLS:
            generation.incumbent.too_large = survivors.end_count > LARGEST_PROGRAM
            return False
        if generation.work.steps >= until:
            if generation.incumbent.gap() <= WIDE_GAP * generation.incumbent.matched // 1000:
                return False
            until = generation.work.steps + share // 2
