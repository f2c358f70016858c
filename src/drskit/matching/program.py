# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""A 0-1 linear program, the state of its relaxation, and the presolve that shrinks it.

    maximise    constant + sum of weight[j] * x[j]        over the columns j, each x[j] in {0, 1}
    subject to  sum of x[j] over the members j <= 1       for each row without a head (set packing)
                sum of x[j] over the members j <= x[h]    for each row with a head h (variable upper bound)

No head is a member of a row that has a head. Of the rows with a head that a column is in, those with the same
head follow each other. Each row has a Lagrange multiplier, which is never negative. The *reduced cost* of a
column is its weight, minus the multipliers of the rows that it is a member of, plus those of the rows that it
heads. All numbers are integers in fixed point.
"""

from __future__ import annotations

import cython
from cython.cimports.drskit.matching.workspace import Workspace, fill

UNIT = 2**18  # one matched fact, in the scale of costs and multipliers
ONE = 1024  # 1, in the scale of primal values
NO_HEAD = -1
CACHED_COLUMNS = cython.declare(cython.int, 200_000)
CACHE_MISS = cython.declare(cython.longlong, 5)  # in steps


def in_units(weight: cython.int) -> cython.longlong:
    """Turns a weight, in halves of a fact, into the scale of costs and multipliers."""
    return cython.cast(cython.longlong, weight) * (UNIT >> 1)


def room_for(program: Program) -> Program:
    """An empty program that can hold any restriction of this one."""
    entries = program.row_start[program.row_count]
    return Program(program.size + program.fixed_count, program.row_count, entries, program.work)


class Program:
    """Columns and rows in arrays of fixed capacity. The rows are in compressed sparse row form."""

    def __init__(self, columns: cython.int, rows: cython.int, entries: cython.int, work: Workspace) -> None:
        self.work = work
        self.column_capacity, self.row_capacity, self.entry_capacity = columns, rows, entries
        self.largest_step_size = 3 * ONE // 2
        self.log_proximal_weight = 0  # the proximal weight is 2 to this power
        self.origin = work.ints(columns)  # the number that the column had when the program was formulated
        self.weight = work.ints(columns)  # in halves of a fact
        self.step_size = work.ints(columns)  # how fast the primal value follows the reduced cost
        # The proximal centre, kept as a cost: the primal value times the proximal weight over the step size.
        self.centre = work.longs(columns)
        self.shifted_cost = work.longs(columns)  # the reduced cost plus the centre
        self.row_start = work.ints(rows + 1)
        self.head = work.ints(rows)
        self.members = work.ints(entries)
        self.multiplier = work.longs(rows)
        self.fixed = work.ints(columns)  # the origins of the columns that are fixed at 1
        self.keep = work.ints(columns)  # flags for `restrict`
        self.number = work.ints(columns)  # scratch space for copying: flags at first, then new numbers
        self.clear()

    def clear(self) -> cython.void:
        self.size = self.row_count = self.fixed_count = self.cache_misses = 0
        self.constant = 0  # the weight of the facts without variables, in UNITs
        self.row_start[0] = 0

    def steps_per_pass(self) -> cython.longlong:
        """The steps that one pass over the program takes."""
        visits: cython.longlong = self.size + self.row_start[self.row_count]
        return visits + 4 * self.row_count + CACHE_MISS * self.cache_misses

    def count_cache_misses(self) -> cython.void:
        """Counts the members that lie far from the one before, in a program too large for the cache."""
        self.cache_misses = 0
        if self.size > CACHED_COLUMNS:
            for entry in range(1, self.row_start[self.row_count]):
                if abs(self.members[entry] - self.members[entry - 1]) > 1024:
                    self.cache_misses += 1

    def primal(self, column: cython.int) -> cython.int:
        """The column's value in the relaxation, from 0 to ONE."""
        return min((self.centre[column] * self.step_size[column] >> self.log_proximal_weight) // UNIT, ONE)

    def set_step_sizes(self) -> cython.void:
        """Diagonal preconditioning: the more rows move a column at once, the smaller its step size."""
        fill(self.step_size, self.size, 0)
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD:
                self.step_size[self.head[row]] += 1
        for entry in range(self.row_start[self.row_count]):
            self.step_size[self.members[entry]] += 1
        for column in range(self.size):
            self.step_size[column] = max(1, 3 * self.largest_step_size // max(3, self.step_size[column]))

    def raise_multiplier(self, row: cython.int, increase: cython.longlong) -> cython.void:
        self.multiplier[row] += increase
        if self.head[row] != NO_HEAD:
            self.shifted_cost[self.head[row]] += increase
        for entry in range(self.row_start[row], self.row_start[row + 1]):
            self.shifted_cost[self.members[entry]] -= increase

    def compute_shifted_costs(self) -> cython.void:
        """Computes the shifted costs from the weights, the centres and the multipliers."""
        for column in range(self.size):
            self.shifted_cost[column] = self.centre[column] + in_units(self.weight[column])
        for row in range(self.row_count):
            multiplier, self.multiplier[row] = self.multiplier[row], 0
            self.raise_multiplier(row, multiplier)

    def restrict(self, source: Program) -> cython.void:
        """Becomes the source, which may be itself, with each column fixed at 0 whose `keep` flag is off.

        Presolve follows. A column that competes with no other can only help, so it is fixed at 1.
        """
        steps = 3 * source.steps_per_pass()
        source.drop_orphans()
        source.drop_useless()
        source.flag_contested()
        self.copy_columns(source)
        self.copy_rows(source)
        self.set_step_sizes()
        for column in range(self.size):
            self.centre[column] //= self.step_size[column]
        self.compute_shifted_costs()
        self.count_cache_misses()
        self.work.spend(steps)

    def drop_orphans(self) -> cython.void:
        """Drops the members of a dropped head."""
        keep = self.keep
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD and not keep[self.head[row]]:
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    keep[self.members[entry]] = False

    def drop_useless(self) -> cython.void:
        """Drops the heads that have no weight and no member left."""
        keep, useful = self.keep, self.number
        for column in range(self.size):
            useful[column] = self.weight[column] > 0
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD and keep[self.head[row]]:
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    useful[self.head[row]] |= keep[self.members[entry]]
        for column in range(self.size):
            keep[column] &= useful[column]

    def flag_contested(self) -> cython.void:
        """Flags the kept columns that share a row with another, or whose head does."""
        keep, contested = self.keep, self.number
        fill(contested, self.size, False)
        for with_head in range(2):  # the rows without a head come first, as they decide on the heads
            for row in range(self.row_count):
                head = self.head[row]
                if (head != NO_HEAD) != with_head or (with_head and not keep[head]):
                    continue
                rivals = contested[head] if with_head else 0
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    rivals += keep[self.members[entry]]
                if rivals > 1:
                    for entry in range(self.row_start[row], self.row_start[row + 1]):
                        contested[self.members[entry]] = keep[self.members[entry]]

    def copy_columns(self, source: Program) -> cython.void:
        """Copies the contested columns, and fixes the other kept ones at 1.

        Leaves the new numbers in the source, with -1 for a column that is not copied.
        """
        self.log_proximal_weight = source.log_proximal_weight
        self.constant, self.fixed_count = source.constant, source.fixed_count
        for index in range(source.fixed_count):
            self.fixed[index] = source.fixed[index]
        size = 0
        for column in range(source.size):
            if source.number[column]:
                self.origin[size] = source.origin[column]
                self.weight[size] = source.weight[column]
                # `restrict` divides this by the new step size.
                self.centre[size] = source.centre[column] * source.step_size[column]
                source.number[column] = size
                size += 1
                continue
            source.number[column] = -1
            if source.keep[column]:
                self.fixed[self.fixed_count] = source.origin[column]
                self.fixed_count += 1
        self.size = size

    def copy_rows(self, source: Program) -> cython.void:
        """Copies the rows that still constrain the copied columns."""
        number = source.number
        row_count = filled = stop = 0
        for row in range(source.row_count):
            start, stop = stop, source.row_start[row + 1]
            head = source.head[row]
            if head != NO_HEAD:
                if not source.keep[head]:
                    continue
                head = number[head]  # NO_HEAD if it was fixed at 1
            first = filled
            for entry in range(start, stop):
                if number[source.members[entry]] >= 0:
                    self.members[filled] = number[source.members[entry]]
                    filled += 1
            if filled - first < (2 if head == NO_HEAD else 1):
                filled = first
                continue
            self.head[row_count], self.multiplier[row_count] = head, source.multiplier[row]
            row_count += 1
            self.row_start[row_count] = filled
        self.row_count = row_count
