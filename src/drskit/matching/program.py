# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""A 0-1 program, with the state of its relaxation, and how it shrinks.

Take *choices* of the greatest total weight, subject to *rows*. Of a row's members at most one is taken, and
if the row has a *head*, which is another choice, then only along with the head. No head is a member of a row
that has one.
"""

from __future__ import annotations

import cython
from cython.cimports.drskit.matching.workspace import Workspace, fill

UNIT = 2**18  # the profit of one matched fact
CERTAIN = 1024  # the level of a choice that is taken in full
NO_HEAD = -1
MOST_GIVE = cython.declare(cython.int, 1536)
CACHED_CHOICES = cython.declare(cython.int, 200_000)
CACHE_MISS = cython.declare(cython.longlong, 5)  # in steps


def profit_of(weight: cython.int) -> cython.longlong:
    return cython.cast(cython.longlong, weight) * (UNIT >> 1)


class Program:
    """Choices and rows in arrays of fixed capacity."""

    def __init__(self, choices: cython.int, rows: cython.int, entries: cython.int, work: Workspace) -> None:
        self.work = work
        self.size = self.row_count = self.settled_count = self.jumps = 0
        self.choice_capacity, self.row_capacity, self.entry_capacity = choices, rows, entries
        self.inertia = 0  # how many times the pull of a level has been doubled
        self.constant = 0  # the profit of the settled choices
        self.origin = work.ints(choices)  # the number that the choice had when the program was formulated
        self.weight = work.ints(choices)  # in halves of a fact
        self.give = work.ints(choices)  # how readily the level follows the profit
        self.pull = work.longs(choices)  # the level, as the profit that it takes to hold it there
        self.appeal = work.longs(choices)  # the profit at the current prices, plus the pull
        self.row_start = work.ints(rows + 1)
        self.head = work.ints(rows)
        self.members = work.ints(entries)
        self.price = work.longs(rows)  # paid by each member, to the head if there is one
        self.settled = work.ints(choices)  # the origins of the choices that were taken for good
        self.keep = work.ints(choices)  # flags for `restrict`
        self.number = work.ints(choices)  # scratch space for copying: flags at first, then new numbers
        self.row_start[0] = 0

    def extent(self) -> cython.longlong:
        """The steps that one pass over the program takes."""
        visits: cython.longlong = self.size + self.row_start[self.row_count]
        return visits + 4 * self.row_count + CACHE_MISS * self.jumps

    def count_jumps(self) -> cython.void:
        """Counts the members that lie far from the one before, in a program too large for the cache."""
        self.jumps = 0
        if self.size > CACHED_CHOICES:
            for entry in range(1, self.row_start[self.row_count]):
                if abs(self.members[entry] - self.members[entry - 1]) > 1024:
                    self.jumps += 1

    def level(self, choice: cython.int) -> cython.int:
        """How far the relaxation takes a choice, from 0 to CERTAIN."""
        return min((self.pull[choice] * self.give[choice] >> self.inertia) // UNIT, CERTAIN)

    def weigh(self) -> cython.void:
        """Makes a choice the stiffer the more rows it is in, for all of them move it at once."""
        fill(self.give, self.size, 0)
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD:
                self.give[self.head[row]] += 1
        for entry in range(self.row_start[self.row_count]):
            self.give[self.members[entry]] += 1
        for choice in range(self.size):
            self.give[choice] = max(1, 3 * MOST_GIVE // max(3, self.give[choice]))

    def raise_price(self, row: cython.int, rise: cython.longlong) -> cython.void:
        self.price[row] += rise
        if self.head[row] != NO_HEAD:
            self.appeal[self.head[row]] += rise
        for entry in range(self.row_start[row], self.row_start[row + 1]):
            self.appeal[self.members[entry]] -= rise

    def apply_prices(self) -> cython.void:
        for choice in range(self.size):
            self.appeal[choice] = self.pull[choice] + profit_of(self.weight[choice])
        for row in range(self.row_count):
            price, self.price[row] = self.price[row], 0
            self.raise_price(row, price)

    def restrict(self, source: Program) -> cython.void:
        """Becomes the source, which may be itself, without the choices whose `keep` flag is off.

        A choice that then stands in no other's way is settled: it can only help, so it is taken.
        """
        steps = 3 * source.extent()
        source.drop_orphans()
        source.drop_useless()
        source.find_tied()
        self.copy_choices(source)
        self.copy_rows(source)
        self.weigh()
        for choice in range(self.size):
            self.pull[choice] //= self.give[choice]
        self.apply_prices()
        self.count_jumps()
        self.work.spend(steps)

    def drop_orphans(self) -> cython.void:
        """Drops the members of a dropped head."""
        keep = self.keep
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD and not keep[self.head[row]]:
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    keep[self.members[entry]] = False

    def drop_useless(self) -> cython.void:
        """Drops the heads that neither earn nor serve a member."""
        keep, useful = self.keep, self.number
        for choice in range(self.size):
            useful[choice] = self.weight[choice] > 0
        for row in range(self.row_count):
            if self.head[row] != NO_HEAD and keep[self.head[row]]:
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    useful[self.head[row]] |= keep[self.members[entry]]
        for choice in range(self.size):
            keep[choice] &= useful[choice]

    def find_tied(self) -> cython.void:
        """Flags the kept choices that share a row with another, or whose head does."""
        keep, tied = self.keep, self.number
        fill(tied, self.size, False)
        for with_head in range(2):
            for row in range(self.row_count):
                head = self.head[row]
                if (head != NO_HEAD) != with_head or (with_head and not keep[head]):
                    continue
                rivals = tied[head] if with_head else 0
                for entry in range(self.row_start[row], self.row_start[row + 1]):
                    rivals += keep[self.members[entry]]
                if rivals > 1:
                    for entry in range(self.row_start[row], self.row_start[row + 1]):
                        tied[self.members[entry]] = keep[self.members[entry]]

    def copy_choices(self, source: Program) -> cython.void:
        """Copies the tied choices, and leaves their new numbers in the source, -1 for the rest."""
        self.inertia = source.inertia
        self.constant, self.settled_count = source.constant, source.settled_count
        for index in range(source.settled_count):
            self.settled[index] = source.settled[index]
        size = 0
        for choice in range(source.size):
            if source.number[choice]:
                self.origin[size] = source.origin[choice]
                self.weight[size] = source.weight[choice]
                self.pull[size] = source.pull[choice] * source.give[choice]  # divided by the new give later
                source.number[choice] = size
                size += 1
                continue
            source.number[choice] = -1
            if source.keep[choice]:
                self.constant += profit_of(source.weight[choice])
                self.settled[self.settled_count] = source.origin[choice]
                self.settled_count += 1
        self.size = size

    def copy_rows(self, source: Program) -> cython.void:
        number = source.number
        row_count = filled = stop = 0
        for row in range(source.row_count):
            start, stop = stop, source.row_start[row + 1]
            head = source.head[row]
            if head != NO_HEAD:
                if not source.keep[head]:
                    continue
                head = number[head]  # NO_HEAD if it was settled
            first = filled
            for entry in range(start, stop):
                if number[source.members[entry]] >= 0:
                    self.members[filled] = number[source.members[entry]]
                    filled += 1
            if filled - first < (2 if head == NO_HEAD else 1):
                filled = first
                continue
            self.head[row_count], self.price[row_count] = head, source.price[row]
            row_count += 1
            self.row_start[row_count] = filled
        self.row_count = row_count
