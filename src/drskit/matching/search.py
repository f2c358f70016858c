# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Closes in on a program's optimum from both sides: bounds from the prices, mappings from the levels."""

import cython
from cython.cimports.drskit.matching.bound import Bound
from cython.cimports.drskit.matching.core import Core
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.growth import Growth
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.program import CERTAIN, UNIT, Program
from cython.cimports.drskit.matching.relaxation import adapt_inertia, sweep
from cython.cimports.drskit.matching.rounding import Rounding

ROOT_PATIENCE = cython.declare(cython.int, 20)
SWEEPS_PER_ROUND = cython.declare(cython.int, 10)
SWEEPS_AFTER_CORE = cython.declare(cython.int, 2)
SLOW_TO_ASSESS = cython.declare(cython.int, 200_000)  # in choices; a larger program gets longer rounds
CORES_PER_LARGE_ROUND = cython.declare(cython.int, 3)
DIVE_STAGES = cython.declare(cython.int, 30)
SWEEPS_PER_STAGE = cython.declare(cython.int, 4)


class Search:
    """The program of a problem, called the root, and the tools that work on it and on its restrictions."""

    def __init__(self, best: Incumbent, growth: Growth) -> None:
        self.work = growth.work
        self.best = best
        self.growth = growth
        self.formulation = Formulation(best.problem)
        self.root = self.formulation.program
        self.bound = Bound(self.root)
        self.core = Core(self.root)
        self.rounding = Rounding(self.formulation, growth)

    def begin(self) -> cython.void:
        self.formulation.build()
        # Most sentences are proven after two or five sweeps.
        for sweeps in range(2, 4):
            if not self.best.final():
                self.sweep(self.root, sweeps)
                self.best.upper_bound = self.assess(self.root, self.best.upper_bound)
        self.tighten_root(self.work.limit // 3 * 2)  # leaves time for a dive

    def tighten_root(self, until: cython.longlong) -> cython.void:
        self.best.upper_bound = self.tighten(self.root, self.best.upper_bound, ROOT_PATIENCE, until)

    def tighten(
        self, program: Program, ceiling: cython.int, patience: cython.int, until: cython.longlong
    ) -> cython.int:
        """Lowers a ceiling for as long as `patience` more rounds at the same pace would close the gap."""
        previous: cython.longlong = -1
        while ceiling > self.best.matched and self.work.steps < until and not self.work.interrupted:
            adapt_inertia(program)
            self.relax(program, until)
            ceiling = self.assess(program, ceiling)
            needed_pace = self.bound.margin(self.best.matched) // patience
            if previous >= 0 and previous - self.bound.total <= needed_pace:
                break
            previous = self.bound.total
        return ceiling

    def relax(self, program: Program, until: cython.longlong) -> cython.void:
        """The sweeps of one round: mostly of the core, if the program has one."""
        for _ in range(CORES_PER_LARGE_ROUND if program.size > SLOW_TO_ASSESS else 1):
            if not self.core.advance(program):
                self.sweep(program, SWEEPS_PER_ROUND)
                return
            self.sweep(program, SWEEPS_AFTER_CORE)
            if self.work.steps >= until or self.work.interrupted:
                return

    def sweep(self, program: Program, times: cython.int) -> cython.void:
        for _ in range(times):
            if not self.work.exhausted():
                sweep(program)

    def assess(self, program: Program, ceiling: cython.int) -> cython.int:
        """Bounds, rounds and shrinks a program. Returns a ceiling on the better of it and the incumbent."""
        if self.work.interrupted:
            return ceiling
        ceiling = min(ceiling, self.bound.compute(program))
        if ceiling > self.best.matched:
            self.round(program)
        if ceiling <= self.best.matched:
            return self.best.matched
        kept = self.bound.flag_promising(program, self.best.matched)
        if kept < program.size - program.size // 4 and not self.work.exhausted():
            program.restrict(program)
        return ceiling

    def round(self, program: Program) -> cython.void:
        self.rounding.round(program)
        self.best.absorb(self.growth.image)

    def dive(self, program: Program) -> cython.void:
        """Looks for a better mapping by rewarding each choice for its level, until the levels are whole.

        The rewards spoil the program for any bound.
        """
        for choice in range(program.size):
            program.appeal[choice] += self.work.random(UNIT // 50)  # breaks ties
        reward = UNIT // CERTAIN // 64
        for stage in range(1, DIVE_STAGES + 1):
            self.sweep(program, SWEEPS_PER_STAGE)
            undecided = 0
            for choice in range(program.size):
                if program.pull[choice]:
                    level = program.level(choice)
                    program.appeal[choice] += reward * level
                    if CERTAIN // 8 < level < CERTAIN - CERTAIN // 8:
                        undecided += 1
            self.work.spend(2 * program.size)
            if undecided == 0 or stage % 5 == 0:
                self.round(program)
            if undecided == 0 or self.best.final():
                return
