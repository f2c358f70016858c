# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The memory, the step count and the random numbers of one search, and helpers for its arrays.

Constructors take all memory from here while they hold Python's global interpreter lock (GIL). The search then
runs without the GIL and cannot fail: Ctrl-C ends it the way the step limit does, and is raised afterwards.
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc

if not cython.compiled:
    from collections.abc import Callable

STEPS_BETWEEN_POLLS = cython.declare(cython.longlong, 20_000_000)
LONGEST_ARRAY = cython.declare(cython.longlong, 2**31 - 1)  # indices are C ints
MOST_ARRAYS = cython.declare(cython.int, 500)


def fill(array: cython.p_int, count: cython.int, value: cython.int) -> cython.void:
    for index in range(count):
        array[index] = value


class Workspace:
    """Owns the arrays of a search until it is dropped, and counts the work done against a limit."""

    def __init__(self, limit: cython.longlong) -> None:
        self.arrays = cython.cast(cython.pp_void, PyMem_Malloc(MOST_ARRAYS * cython.sizeof(cython.p_void)))
        if not self.arrays:
            raise MemoryError
        self.array_count = 0
        self.steps = 0
        self.limit = limit
        self.next_poll = STEPS_BETWEEN_POLLS
        self.random_state = 0
        self.on_poll: Callable[[], None] | None = None  # an error in it ends the search as Ctrl-C does
        self.interrupted = False
        self.interruption: BaseException | None = None

    def __dealloc__(self) -> None:
        for index in range(self.array_count):
            PyMem_Free(self.arrays[index])
        PyMem_Free(self.arrays)

    def allocate(self, count: cython.longlong, width: cython.size_t) -> cython.p_void:
        """An uninitialised array. Each is a block of its own, so that a sanitizer sees its ends."""
        if self.array_count == MOST_ARRAYS or count > LONGEST_ARRAY:
            raise MemoryError
        array = PyMem_Malloc(max(count * width, 1))
        if not array:
            raise MemoryError
        self.arrays[self.array_count] = array
        self.array_count += 1
        return array

    def ints(self, count: cython.longlong) -> cython.p_int:
        return cython.cast(cython.p_int, self.allocate(count, cython.sizeof(cython.int)))

    def longs(self, count: cython.longlong) -> cython.p_longlong:
        return cython.cast(cython.p_longlong, self.allocate(count, cython.sizeof(cython.longlong)))

    def release(self, start: cython.int, stop: cython.int) -> cython.void:
        """Frees the arrays that were taken while `array_count` rose from `start` to `stop`."""
        for index in range(start, stop):
            PyMem_Free(self.arrays[index])
            self.arrays[index] = cython.NULL

    def spend(self, steps: cython.longlong) -> cython.void:
        """Counts steps, and now and then looks for Ctrl-C."""
        self.steps += steps
        if self.steps >= self.next_poll and not self.interrupted:
            self.next_poll = self.steps + STEPS_BETWEEN_POLLS
            self.poll_signals()

    def exhausted(self) -> cython.bint:
        return self.steps >= self.limit or self.interrupted

    def random(self, stop: cython.int) -> cython.int:
        """A number below `stop`. Every search draws the same sequence."""
        multiplier: cython.ulonglong = 6364136223846793005
        self.random_state = self.random_state * multiplier + 1
        return (self.random_state >> 32) * stop >> 32

    def poll_signals(self) -> cython.void:
        try:
            PyErr_CheckSignals()
            if self.on_poll is not None:
                self.on_poll()
        except BaseException as interruption:
            self.interruption = interruption
            self.interrupted = True


def make_sets(parent: cython.p_int, count: cython.int) -> cython.void:
    """Starts a union-find structure, in which each number has a parent, with one set for each number."""
    for member in range(count):
        parent[member] = member


def find_root(parent: cython.p_int, member: cython.int) -> cython.int:
    """The lowest member of the same set."""
    while parent[member] != member:
        parent[member] = parent[parent[member]]
        member = parent[member]
    return member


def unite(parent: cython.p_int, one: cython.int, other: cython.int) -> cython.void:
    """Merges the sets of two members."""
    one, other = find_root(parent, one), find_root(parent, other)
    parent[max(one, other)] = min(one, other)
