# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The upper bound that a program's prices prove, and the choices that it rules out.

A choice's profit is its weight, less the prices of the rows it is a member of, plus those of the rows it
heads. No price is negative and no row is overfull, so a solution weighs at most the profits of its choices
plus the prices of the rows without a head. All sums are of integers, and so exact.
"""

import cython
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program


class Bound:
    """A copy of the prices, polished for a low bound, with the profits that go with it."""

    def __init__(self, program: Program) -> None:
        self.total = 0
        self.profit = program.work.longs(program.choice_capacity)
        self.price = program.work.longs(program.row_capacity)

    def compute(self, program: Program) -> cython.int:
        """The most facts that a solution of the program can match."""
        for choice in range(program.size):
            self.profit[choice] = program.appeal[choice] - program.pull[choice]
        for row in range(program.row_count):
            self.price[row] = program.price[row]
        self.polish(program, False)
        self.polish(program, True)
        total = program.constant
        for row in range(program.row_count):
            total += self.price[row] if program.head[row] == NO_HEAD else 0
        for choice in range(program.size):
            total += max(self.profit[choice], 0)
        self.total = total
        program.work.spend(2 * program.extent())
        return min(total // UNIT, 2**30)

    def polish(self, program: Program, last: cython.bint) -> cython.void:
        """Gives each row in turn a price at which the bound is lowest.

        Any price between the two best options of a row will do, where leaving out the head counts as an
        option. The last pass takes the end of that range which shows up poor pairs the most.
        """
        profit, members = self.profit, program.members
        for row in range(program.row_count):
            start, stop, head = program.row_start[row], program.row_start[row + 1], program.head[row]
            first, second = profit[members[start]], -self.price[row]
            for entry in range(start + 1, stop):
                second = max(second, min(first, profit[members[entry]]))
                first = max(first, profit[members[entry]])
            if head == NO_HEAD:
                rise = first if last else (first + second) >> 1
            else:
                other = max(second, -profit[head])
                rise = first if last else (3 * first + other) >> 2
            rise = max(rise, -self.price[row])
            self.price[row] += rise
            for entry in range(start, stop):
                profit[members[entry]] -= rise
            if head != NO_HEAD:
                profit[head] += rise

    def margin(self, matched: cython.int) -> cython.longlong:
        """How far the bound has to fall before it rules out more matches than these."""
        return self.total - UNIT * (cython.cast(cython.longlong, matched) + 1)

    def flag_promising(self, program: Program, matched: cython.int) -> cython.int:
        """Flags to keep, and counts, the choices that may be part of a solution with more matches."""
        margin = self.margin(matched)
        count = 0
        for choice in range(program.size):
            program.keep[choice] = self.profit[choice] + margin >= 0
            count += program.keep[choice]
        return count
