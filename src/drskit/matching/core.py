# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Sweeps only the part of a large program that is in play.

After a few sweeps, all but a few percent of the choices have so little appeal that they affect no price.
Sweeps of the whole program in between bring back those that the new prices make attractive.
"""

import cython
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program
from cython.cimports.drskit.matching.relaxation import sweep

SMALLEST_PROGRAM = cython.declare(cython.int, 1000)  # in choices; below it the copying does not pay
MOST_SWEEPS = cython.declare(cython.int, 20)  # after that many, the rest has to catch up
EFFORT = cython.declare(cython.int, 3)  # the most to spend at a time, in sweeps of the whole program


def flag_in_play(program: Program) -> cython.void:
    """Sets `keep` for the choices that have a level, or nearly so."""
    threshold = -UNIT // 10
    for choice in range(program.size):
        program.keep[choice] = program.appeal[choice] > threshold
    program.drop_orphans()


class Core:
    """Room for a part of a program, or of any restriction of it."""

    def __init__(self, program: Program) -> None:
        choices, rows = _most_in_play(program.choice_capacity), program.row_capacity
        self.part = Program(choices, rows, program.entry_capacity, program.work)
        self.source_row = program.work.ints(rows)
        self.floor = program.work.longs(rows)  # the share of each price that the part may not give up

    def advance(self, program: Program) -> cython.bint:
        """Does the work of many sweeps at the cost of a few, or returns False."""
        if program.size < SMALLEST_PROGRAM:
            return False
        flag_in_play(program)
        program.work.spend(program.extent())
        if not self.copy_choices(program):
            return False
        self.copy_rows(program)
        for _ in range(min(MOST_SWEEPS, EFFORT * program.extent() // (self.part.extent() + 1))):
            sweep(self.part)
            if program.work.interrupted:
                return True
        self.write_back(program)
        return True

    def copy_choices(self, program: Program) -> cython.bint:
        """Copies the flagged choices, with the appeal that all prices give them, unless they are too many."""
        size, most = 0, _most_in_play(program.size)
        for choice in range(program.size):
            if program.keep[choice]:
                if size == most:
                    return False
                program.number[choice] = size
                self.part.origin[size] = choice
                self.part.give[size] = program.give[choice]
                self.part.pull[size] = program.pull[choice]
                self.part.appeal[size] = program.appeal[choice]
                size += 1
        self.part.size, self.part.inertia = size, program.inertia
        return True

    def copy_rows(self, program: Program) -> cython.void:
        row_count = filled = 0
        least_distance = UNIT // 10
        for row in range(program.row_count):
            head, price = program.head[row], program.price[row]
            if head != NO_HEAD and not program.keep[head]:
                continue
            distance = price  # how far the best of the members that stay behind is from having a level
            for entry in range(program.row_start[row], program.row_start[row + 1]):
                choice = program.members[entry]
                if program.keep[choice]:
                    self.part.members[filled] = program.number[choice]
                    filled += 1
                else:
                    distance = min(distance, -program.appeal[choice])
            if filled > self.part.row_start[row_count]:
                self.source_row[row_count] = row
                self.part.head[row_count] = NO_HEAD if head == NO_HEAD else program.number[head]
                # A price that fell far below what those members would pay would only bounce back.
                self.part.price[row_count] = min(price, 2 * max(distance, least_distance))
                self.floor[row_count] = price - self.part.price[row_count]
                row_count += 1
                self.part.row_start[row_count] = filled
        self.part.row_count = row_count
        self.part.count_jumps()

    def write_back(self, program: Program) -> cython.void:
        for index in range(self.part.size):
            choice = self.part.origin[index]
            program.appeal[choice] += self.part.pull[index] - program.pull[choice]
            program.pull[choice] = self.part.pull[index]
        for index in range(self.part.row_count):
            row = self.source_row[index]
            program.raise_price(row, self.floor[index] + self.part.price[index] - program.price[row])
        program.work.spend(program.extent() // 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _most_in_play(choices: cython.int) -> cython.int:
    return 2 * choices // 5
