# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The Lagrangian bound of a program, and reduced-cost fixing.

By weak duality, for any multipliers that are not negative, no solution weighs more than

    the constant and the weights of the columns that are fixed at 1
    + the multipliers of the rows without a head
    + the reduced costs that are positive

`Bound.certify` computes this from the weights and the multipliers alone, in integers. It trusts no sum that
the relaxation has kept up, so a fault there can make a bound loose but not wrong.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program, in_units


class Bound:
    """A copy of a program's multipliers, improved for a low bound, with their reduced costs."""

    def __init__(self, formulation: Formulation) -> None:
        program = formulation.program
        self.formulation = formulation
        self.total = 0  # the bound, in UNITs
        self.reduced_cost = program.work.longs(program.column_capacity)
        self.multiplier = program.work.longs(program.row_capacity)

    def compute(self, program: Program) -> cython.int:
        """The most facts that a solution of the program can match."""
        for column in range(program.size):
            self.reduced_cost[column] = program.shifted_cost[column] - program.centre[column]
        for row in range(program.row_count):
            self.multiplier[row] = program.multiplier[row]
        self.descend(program, False)
        self.descend(program, True)
        self.total = self.certify(program)
        program.work.spend(2 * program.steps_per_pass())
        return min(self.total // UNIT, 2**30)

    def certify(self, program: Program) -> cython.longlong:
        """Computes the reduced costs afresh from the weights and the multipliers, and returns the bound."""
        reduced_cost, members = self.reduced_cost, program.members
        total = program.constant
        for index in range(program.fixed_count):
            total += in_units(self.formulation.weight(program.fixed[index]))
        for column in range(program.size):
            reduced_cost[column] = in_units(program.weight[column])
        for row in range(program.row_count):
            multiplier = self.multiplier[row]
            if multiplier <= 0:  # a negative one would prove nothing, so it counts as 0
                continue
            if program.head[row] == NO_HEAD:
                total += multiplier
            else:
                reduced_cost[program.head[row]] += multiplier
            for entry in range(program.row_start[row], program.row_start[row + 1]):
                reduced_cost[members[entry]] -= multiplier
        for column in range(program.size):
            total += max(reduced_cost[column], 0)
        return total

    def descend(self, program: Program, last: cython.bint) -> cython.void:
        """One pass of coordinate descent on the bound: each row in turn gets a multiplier that minimises it.

        Any multiplier between the two best options of a row will do, where leaving out the head counts as an
        option. The last pass takes the upper end, which exposes poor pairs to reduced-cost fixing.
        """
        reduced_cost, members = self.reduced_cost, program.members
        for row in range(program.row_count):
            start, stop, head = program.row_start[row], program.row_start[row + 1], program.head[row]
            first, second = reduced_cost[members[start]], -self.multiplier[row]
            for entry in range(start + 1, stop):
                second = max(second, min(first, reduced_cost[members[entry]]))
                first = max(first, reduced_cost[members[entry]])
            if head == NO_HEAD:
                increase = first if last else (first + second) >> 1
            else:
                other = max(second, -reduced_cost[head])
                increase = first if last else (3 * first + other) >> 2
            increase = max(increase, -self.multiplier[row])
            self.multiplier[row] += increase
            for entry in range(start, stop):
                reduced_cost[members[entry]] -= increase
            if head != NO_HEAD:
                reduced_cost[head] += increase

    def gap(self, matched: cython.int) -> cython.longlong:
        """How far the bound lies above one more match than these, in UNITs. A negative gap is a proof."""
        return self.total - UNIT * (cython.cast(cython.longlong, matched) + 1)

    def fix_by_reduced_cost(self, program: Program, matched: cython.int) -> cython.int:
        """Clears `keep` for the columns that no solution with more matches has, and counts the others.

        Setting a column to 1 sets its heads to 1 as well, and each of them lowers the bound by its reduced
        cost, if that is negative. Overwrites `reduced_cost` and `program.number`.
        """
        gap, cost, last_head = self.gap(matched), self.reduced_cost, program.number
        for column in range(program.size):
            cost[column] = min(cost[column], 0)
            last_head[column] = NO_HEAD
        for row in range(program.row_count):
            head = program.head[row]
            if head == NO_HEAD:
                continue
            for entry in range(program.row_start[row], program.row_start[row + 1]):
                member = program.members[entry]
                if last_head[member] != head:  # It may be in two rows of one head, which must count once.
                    last_head[member] = head
                    cost[member] += cost[head]
        count = 0
        for column in range(program.size):
            program.keep[column] = cost[column] + gap >= 0
            count += program.keep[column]
        program.work.spend(program.steps_per_pass() // 2)
        return count
