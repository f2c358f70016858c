# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Picks the choice to branch on, and learns which variables are worth it.

Where parts of a document repeat, most fractional levels only share a variable out among partners that are
equally good, and deciding them leaves the bound where it is. The few that matter show by their effect.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.program import CERTAIN, NO_HEAD, UNIT, Program

# The progress of a branch is the share of the way to a proof that its bound has come.
FULL_PROGRESS = cython.declare(cython.longlong, 1024)
UNTRIED_PROGRESS = cython.declare(cython.longlong, 500)
LEAST_PROMISE = cython.declare(cython.longlong, 20)


class Branching:
    """What the branches so far have done to the bound, for each gold and then each system variable."""

    def __init__(self, formulation: Formulation) -> None:
        variables = formulation.gold.variable_count + formulation.system.variable_count
        self.formulation = formulation
        self.progress = formulation.problem.work.longs(variables)
        self.trials = formulation.problem.work.longs(variables)
        for variable in range(variables):
            self.progress[variable] = self.trials[variable] = 0

    def pick(self, program: Program) -> cython.int:
        """The leading choice of the row that has most at stake, or -1 if no choice has rivals.

        Going by rows finds a variable whose level is spread thinly over many partners.
        """
        picked = -1
        highest: cython.longlong = -1
        for row in range(program.row_count):
            start, stop = program.row_start[row], program.row_start[row + 1]
            if stop - start < 2 or (picked >= 0 and program.head[row] != NO_HEAD):
                continue
            leader = -1
            most: cython.longlong = -1
            total: cython.longlong = 0
            for entry in range(start, stop):
                stake = _stake(program, program.members[entry])
                total += stake
                if stake > most:
                    leader, most = program.members[entry], stake
            score = total * self.promise(program.origin[leader])
            if score > highest:
                picked, highest = leader, score
        program.work.spend(program.extent())
        return picked

    def learn(
        self, origin: cython.int, margin_before: cython.longlong, margin: cython.longlong
    ) -> cython.void:
        """Notes what favouring a choice did to the bound's margin, which is negative at a proof."""
        progress = FULL_PROGRESS
        if margin >= 0:
            progress = FULL_PROGRESS * max(margin_before - margin, 0) // (max(margin_before, 0) + UNIT // 4)
        for end in range(2 * self.formulation.arity(origin)):
            self.progress[self.variable(origin, end)] += progress
            self.trials[self.variable(origin, end)] += 1

    def promise(self, origin: cython.int) -> cython.longlong:
        """The mean progress of the branches on the choice's variables."""
        progress = UNTRIED_PROGRESS
        trials: cython.longlong = 1
        for end in range(2 * self.formulation.arity(origin)):
            progress += self.progress[self.variable(origin, end)]
            trials += self.trials[self.variable(origin, end)]
        return LEAST_PROMISE + progress // trials

    def variable(self, origin: cython.int, end: cython.int) -> cython.int:
        """The choice's gold and system variables, by turns."""
        if end % 2 == 0:
            return self.formulation.gold_ends(origin)[end // 2]
        return self.formulation.gold.variable_count + self.formulation.system_ends(origin)[end // 2]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stake(program: Program, choice: cython.int) -> cython.longlong:
    """Grows with the level and the number of rows. Even a whole level counts: its rivals are then gone."""
    if program.pull[choice] == 0:
        return 0
    level: cython.longlong = program.level(choice)
    return level * (2 * CERTAIN - level) * 4096 // program.give[choice]
