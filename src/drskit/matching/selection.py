# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The part of a problem that a program is written for."""

import cython
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.workspace import fill


class Selection:
    """For each gold edge, at most `width` of the system edges of its kind."""

    def __init__(self, problem: Problem, width: cython.int, capacity: cython.int) -> None:
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        self.width = width
        self.capacity = capacity
        self.start = problem.work.ints(problem.gold.edge_count)  # where each gold edge's list is in `others`
        self.count = problem.work.ints(problem.gold.edge_count)
        self.others = problem.work.ints(capacity)
        fill(self.count, problem.gold.edge_count, 0)
        self.clear()

    def clear(self) -> cython.void:
        self.size = 0
        self.link_count = self.end_count = 0  # as in a Problem

    def select_all(self) -> cython.void:
        """The gold edges of a kind share one list, so it takes no more room than the system has edges."""
        for other in range(self.system.edge_count):
            self.others[other] = other
        for edge in range(self.gold.edge_count):
            self.start[edge] = self.system.kind_start[self.gold.kind[edge]]
            self.tally(edge, self.system.edges_of(self.gold.kind[edge]))

    def add(self, edge: cython.int, others: cython.p_int, count: cython.int) -> cython.void:
        """Gives a gold edge its list. Past the capacity it is only tallied, and the selection is unusable."""
        self.tally(edge, count)
        if self.size + count <= self.capacity:
            self.start[edge] = self.size
            for index in range(count):
                self.others[self.size + index] = others[index]
            self.size += count

    def tally(self, edge: cython.int, count: cython.int) -> cython.void:
        arity = self.gold.arity(edge)
        self.count[edge] = count
        self.end_count += arity * count
        self.link_count += count if arity > 1 else 0

    def tally_room(self) -> cython.void:
        """Tallies the most that can be selected, so that a program can be given room for it."""
        for edge in range(self.gold.edge_count):
            self.tally(edge, min(self.width, self.system.edges_of(self.gold.kind[edge])))
