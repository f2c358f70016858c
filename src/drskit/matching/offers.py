# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""A priority queue of scored pairs that keeps only the best few partners of each gold variable."""

import cython
from cython.cimports.drskit.matching.workspace import Workspace, fill

SLOTS = cython.declare(cython.int, 8)


class Offers:
    """A few partners per variable, and a heap of the variables by their best score."""

    def __init__(self, variable_count: cython.int, work: Workspace) -> None:
        self.variable_count = variable_count
        self.count = work.ints(variable_count)
        self.partner = work.ints(SLOTS * cython.cast(cython.longlong, variable_count))
        self.score = work.longs(SLOTS * cython.cast(cython.longlong, variable_count))
        self.best = work.longs(variable_count)  # may be too high, once a partner has gone elsewhere
        self.heap = work.ints(variable_count)
        self.position = work.ints(variable_count)  # in the heap, for the variables that have offers
        self.waiting = 0

    def clear(self) -> cython.void:
        fill(self.count, self.variable_count, 0)
        self.waiting = 0

    def improve(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.bint:
        """Adds to the score of a pair, if it is on offer."""
        for slot in range(SLOTS * variable, SLOTS * variable + self.count[variable]):
            if self.partner[slot] == partner:
                self.score[slot] += score
                self.promote(variable, self.score[slot])
                return True
        return False

    def add(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.void:
        """Offers a new pair, at the expense of the variable's worst if there is no room."""
        slot = SLOTS * variable + self.count[variable]
        if self.count[variable] == 0:
            self.best[variable] = -1
            self.position[variable] = self.waiting
            self.waiting += 1
        if self.count[variable] < SLOTS:
            self.count[variable] += 1
        else:
            slot -= 1
            for other in range(SLOTS * variable, SLOTS * variable + SLOTS - 1):
                if self.score[other] < self.score[slot]:
                    slot = other
            if self.score[slot] >= score:
                return
        self.partner[slot], self.score[slot] = partner, score
        self.promote(variable, score)

    def take(self, owner: cython.p_int, image: cython.p_int) -> cython.int:
        """Enters in `image` the best pair of two free variables, and returns its gold variable, or -1."""
        while self.waiting:
            variable = self.heap[0]
            partner = -1
            score: cython.longlong = -1
            for slot in range(SLOTS * variable, SLOTS * variable + self.count[variable]):
                if owner[self.partner[slot]] >= 0:
                    self.score[slot] = -1
                elif self.score[slot] > score and image[variable] < 0:
                    partner, score = self.partner[slot], self.score[slot]
            if 0 <= score < self.best[variable]:
                self.best[variable] = score
                self.sink(variable)
                continue
            self.count[variable] = 0
            self.waiting -= 1
            self.sink(self.heap[self.waiting])
            if partner >= 0:
                image[variable] = partner
                return variable
        return -1

    def promote(self, variable: cython.int, score: cython.longlong) -> cython.void:
        if score <= self.best[variable]:
            return
        self.best[variable] = score
        at = self.position[variable]
        while at and self.best[self.heap[(at - 1) // 2]] < score:
            self.heap[at] = self.heap[(at - 1) // 2]
            self.position[self.heap[at]] = at
            at = (at - 1) // 2
        self.heap[at], self.position[variable] = variable, at

    def sink(self, variable: cython.int) -> cython.void:
        """Puts the variable in place of the heap's top, and lets it find its level."""
        at = 0
        while 2 * at + 1 < self.waiting:
            child = 2 * at + 1
            if child + 1 < self.waiting and self.best[self.heap[child + 1]] > self.best[self.heap[child]]:
                child += 1
            if self.best[self.heap[child]] <= self.best[variable]:
                break
            self.heap[at] = self.heap[child]
            self.position[self.heap[at]] = at
            at = child
        self.heap[at], self.position[variable] = variable, at
