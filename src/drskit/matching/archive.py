# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Copies of the programs along a path of the tree, so that a second branch starts where the first did."""

import cython
from cython.cimports.drskit.matching.program import Program
from cython.cimports.libc.string import memcpy

MOST_BYTES = cython.declare(cython.longlong, 32 * 2**20)
MOST_ROOTS = cython.declare(cython.longlong, 64)  # keeps the block of a small program small


class Archive:
    """A stack of fixed capacity, with a program for each depth at which there was room for it."""

    def __init__(self, root: Program) -> None:
        self.capacity = min(MOST_BYTES, MOST_ROOTS * _bytes_of(root))
        self.store = cython.cast(cython.p_uchar, root.work.allocate(self.capacity, 1))
        self.start = root.work.longs(root.size + 1)  # of each depth's copy, which ends where the next starts
        self.start[0] = self.cursor = 0
        self.saving = False

    def save(self, program: Program, depth: cython.int) -> cython.void:
        """Keeps a copy if there is room, and forgets those from this depth on."""
        self.cursor, self.saving = self.start[depth], True
        if self.cursor + _bytes_of(program) <= self.capacity:
            self.transfer(program)
        self.start[depth + 1] = self.cursor

    def restore(self, program: Program, depth: cython.int) -> cython.bint:
        """Brings back the deepest copy up to this depth, if there is one, as a source for `restrict`."""
        while self.start[depth] == self.start[depth + 1]:
            if depth == 0:
                return False
            depth -= 1
        self.cursor, self.saving = self.start[depth], False
        self.transfer(program)
        return True

    def transfer(self, program: Program) -> cython.void:
        """Saves or restores. The sizes come first, as the lengths of the arrays follow from them."""
        narrow, wide = cython.sizeof(cython.int), cython.sizeof(cython.longlong)
        self.move(cython.address(program.size), narrow)
        self.move(cython.address(program.row_count), narrow)
        self.move(cython.address(program.settled_count), narrow)
        self.move(cython.address(program.inertia), narrow)
        self.move(cython.address(program.jumps), narrow)
        self.move(cython.address(program.constant), wide)
        self.move(program.origin, narrow * program.size)
        self.move(program.weight, narrow * program.size)
        self.move(program.give, narrow * program.size)
        self.move(program.pull, wide * program.size)
        self.move(program.row_start, narrow * (program.row_count + 1))
        self.move(program.head, narrow * program.row_count)
        self.move(program.price, wide * program.row_count)
        self.move(program.members, narrow * program.row_start[program.row_count])
        self.move(program.settled, narrow * program.settled_count)
        program.work.spend(program.extent() // 4)

    def move(self, array: cython.p_void, length: cython.longlong) -> cython.void:
        if self.saving:
            memcpy(self.store + self.cursor, array, length)
        else:
            memcpy(array, self.store + self.cursor, length)
        self.cursor += length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bytes_of(program: Program) -> cython.longlong:
    """No less than `transfer` moves."""
    numbers: cython.longlong = 8 + program.settled_count + program.row_start[program.row_count]
    return cython.sizeof(cython.int) * (numbers + 5 * program.size + 4 * program.row_count)
