# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Solves one node of the search tree: bounds from the multipliers, and mappings from the primal values.

A *round* is some sweeps of the relaxation, then a bound, a rounding, and reduced-cost fixing. Rounds go on
until the node is closed or its bound tails off. A diving heuristic looks harder for a better mapping.
"""

import cython
from cython.cimports.drskit.matching.bound import Bound
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.greedy import VOTE, Greedy
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.program import ONE, UNIT, Program
from cython.cimports.drskit.matching.relaxation import WorkingSet, adapt_proximal_weight, sweep
from cython.cimports.drskit.matching.workspace import fill

NEARLY_ONE = cython.declare(cython.int, 819)  # above four fifths, a primal value is rounded up
NEARLY_ZERO = cython.declare(cython.int, 64)  # up to this, a primal value says nothing by itself

ROOT_PATIENCE = cython.declare(cython.int, 20)  # in rounds; see `tighten`
SWEEPS_PER_ROUND = cython.declare(cython.int, 10)
SLOW_TO_ASSESS = cython.declare(cython.int, 200_000)  # in columns; a larger program gets longer rounds
WORKING_SETS_PER_LARGE_ROUND = cython.declare(cython.int, 3)
DIVE_STAGES = cython.declare(cython.int, 30)
SWEEPS_PER_STAGE = cython.declare(cython.int, 4)


class Rounding:
    """A rounding heuristic: the greedy construction, guided by the primal values of a program.

    A high value names a variable's partner. Where many partners are equally good, the values are small and
    say only which links go together. The mapping then starts anywhere and follows those links.
    """

    def __init__(self, formulation: Formulation, greedy: Greedy) -> None:
        self.work = greedy.work
        self.gold = greedy.gold
        self.formulation = formulation
        self.greedy = greedy
        self.links = self.work.ints(
            formulation.selection.link_count
        )  # the links with a positive primal value
        self.link_start = self.work.ints(self.gold.edge_count + 1)  # where each gold edge's links start

    def round(self, program: Program) -> cython.void:
        """Leaves a mapping in `greedy`."""
        thin: cython.bint = program.log_proximal_weight > 0  # the typical primal value is below a third
        self.greedy.clear()
        for index in range(program.fixed_count):
            self.advise(program.fixed[index], ONE)
        for column in range(program.size):
            if program.centre[column] and program.primal(column) > (NEARLY_ONE if thin else NEARLY_ZERO):
                self.advise(program.origin[column], program.primal(column))
        self.work.spend(program.size + 20 * program.fixed_count)
        if thin:
            self.list_links(program)
            self.follow_links(program)
        self.greedy.complete()

    def advise(self, origin: cython.int, primal: cython.int) -> cython.void:
        """Maps a column's pairs if its primal value is high, and otherwise only queues them."""
        if primal <= NEARLY_ONE:
            self.suggest(origin, (4 if self.formulation.is_link(origin) else 8) * VOTE * primal // ONE)
            return
        ends, other_ends = self.formulation.gold_ends(origin), self.formulation.system_ends(origin)
        for place in range(self.formulation.arity(origin)):
            self.greedy.fix(ends[place], other_ends[place])

    def suggest(self, origin: cython.int, score: cython.longlong) -> cython.void:
        ends, other_ends = self.formulation.gold_ends(origin), self.formulation.system_ends(origin)
        for place in range(self.formulation.arity(origin)):
            self.greedy.suggest(ends[place], other_ends[place], score)

    def list_links(self, program: Program) -> cython.void:
        """Lists the links with a positive primal value, by gold edge."""
        # A program keeps its links in the order of their gold edges.
        fill(self.link_start, self.gold.edge_count + 1, 0)
        count = 0
        for column in range(program.size):
            if program.centre[column] and self.formulation.is_link(program.origin[column]):
                self.links[count] = column
                count += 1
                self.link_start[self.formulation.gold_part[program.origin[column]] + 1] += 1
        for edge in range(self.gold.edge_count):
            self.link_start[edge + 1] += self.link_start[edge]
        self.work.spend(2 * program.size)

    def follow_links(self, program: Program) -> cython.void:
        """Extends the mapped pairs, and starts from another edge whenever the queue is empty."""
        for variable in range(self.gold.variable_count):
            if self.greedy.image[variable] >= 0:
                self.spread(program, variable)
        first = self.work.random(self.gold.edge_count)
        for index in range(self.gold.edge_count):
            variable = self.greedy.take()
            while variable >= 0:
                self.spread(program, variable)
                variable = self.greedy.take()
            if self.work.interrupted:
                return
            self.vote(program, (first + index) % self.gold.edge_count)

    def spread(self, program: Program, variable: cython.int) -> cython.void:
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            self.vote(program, self.gold.use_edge[use])

    def vote(self, program: Program, edge: cython.int) -> cython.void:
        """Shares a vote among the edge's links that the mapping still allows, by their primal values."""
        start, stop = self.link_start[edge], self.link_start[edge + 1]
        total: cython.longlong = 0
        for index in range(start, stop):
            total += self.open_primal(program, self.links[index])
        self.work.spend(10 + 6 * (stop - start))
        if total == 0:
            return
        for index in range(start, stop):
            score = 8 * VOTE * self.open_primal(program, self.links[index]) // total
            if score:
                self.suggest(program.origin[self.links[index]], score + self.work.random(1 + score // 8))
                self.work.spend(30)

    def open_primal(self, program: Program, link: cython.int) -> cython.longlong:
        """The link's primal value, or 0 if the mapping has it already or forbids it."""
        origin = program.origin[link]
        edge, other = self.formulation.gold_part[origin], self.formulation.system_part[origin]
        return program.primal(link) if self.greedy.missing_pairs(edge, other) > 0 else 0


class NodeSolver:
    """The program of a problem, called the root, and the tools that work on it and on its restrictions."""

    def __init__(self, incumbent: Incumbent, greedy: Greedy, formulation: Formulation) -> None:
        self.work = greedy.work
        self.incumbent = incumbent
        self.greedy = greedy
        self.formulation = formulation
        self.root = self.formulation.program
        self.bound = Bound(self.formulation)
        self.working_set = WorkingSet(self.root)
        self.rounding = Rounding(self.formulation, greedy)
        # For each gold variable, the last stage of the latest dive at which it was fractional.
        self.undecided_until = self.work.ints(greedy.gold.variable_count)
        fill(self.undecided_until, greedy.gold.variable_count, 0)

    def begin(self) -> cython.void:
        """Solves the relaxation of the root, once that is written."""
        # Most sentences are proven after three or seven sweeps.
        for sweeps in range(3, 5):
            if not self.incumbent.is_final():
                self.sweep(self.root, sweeps)
                self.incumbent.upper_bound = self.assess(self.root, self.incumbent.upper_bound)
        self.tighten_root(self.work.limit // 3 * 2)  # leaves time for a dive

    def tighten_root(self, until: cython.longlong) -> cython.void:
        self.incumbent.upper_bound = self.tighten(self.root, self.incumbent.upper_bound, ROOT_PATIENCE, until)

    def tighten(
        self, program: Program, upper_bound: cython.int, patience: cython.int, until: cython.longlong
    ) -> cython.int:
        """Runs rounds while `patience` more at the same pace would close the gap. Returns the new bound."""
        previous: cython.longlong = -1
        while upper_bound > self.incumbent.matched and self.work.steps < until and not self.work.interrupted:
            adapt_proximal_weight(program)
            self.relax(program, until)
            upper_bound = self.assess(program, upper_bound)
            needed_pace = self.bound.gap(self.incumbent.matched) // patience
            if previous >= 0 and previous - self.bound.total <= needed_pace:
                break
            previous = self.bound.total
        return upper_bound

    def relax(self, program: Program, until: cython.longlong) -> cython.void:
        """The sweeps of one round, mostly of a working set if the program is large."""
        for _ in range(WORKING_SETS_PER_LARGE_ROUND if program.size > SLOW_TO_ASSESS else 1):
            if not self.working_set.advance(program):
                self.sweep(program, SWEEPS_PER_ROUND)
                return
            self.sweep(program, 1)
            if self.work.steps >= until or self.work.interrupted:
                return

    def sweep(self, program: Program, times: cython.int) -> cython.void:
        for _ in range(times):
            if not self.work.exhausted():
                sweep(program)

    def assess(self, program: Program, upper_bound: cython.int) -> cython.int:
        """Bounds, rounds and shrinks a program. Returns its bound, or the incumbent's count if higher."""
        if self.work.interrupted:
            return upper_bound
        upper_bound = min(upper_bound, self.bound.compute(program))
        if upper_bound > self.incumbent.matched:
            self.round(program)
        if upper_bound <= self.incumbent.matched:
            return self.incumbent.matched
        kept = self.bound.fix_by_reduced_cost(program, self.incumbent.matched)
        if kept < program.size - program.size // 4 and not self.work.exhausted():
            program.restrict(program)
        return upper_bound

    def round(self, program: Program) -> cython.void:
        self.rounding.round(program)
        self.incumbent.recombine(self.greedy.image)

    def dive(self, program: Program) -> cython.void:
        """A diving heuristic: adds to each weight in step with its primal value, until the values are whole.

        This changes the objective, so it is run on a copy of the program.
        """
        for column in range(program.size):
            program.shifted_cost[column] += self.work.random(UNIT // 50)  # breaks ties
        fill(self.undecided_until, self.greedy.gold.variable_count, 0)
        reward = UNIT // ONE // 64
        for stage in range(1, DIVE_STAGES + 1):
            self.sweep(program, SWEEPS_PER_STAGE)
            fractional = 0
            for column in range(program.size):
                if program.centre[column]:
                    primal = program.primal(column)
                    program.shifted_cost[column] += reward * primal
                    if ONE // 8 < primal < ONE - ONE // 8:
                        fractional += 1
                        self.undecided_until[self.formulation.gold_ends(program.origin[column])[0]] = stage
            self.work.spend(2 * program.size)
            if fractional == 0 or stage % 5 == 0:
                self.round(program)
            if fractional == 0 or self.incumbent.is_final():
                return
