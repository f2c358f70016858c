# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Finds the renaming between two copies of a document in time O(n log n), by colour refinement.

Variables and forms are the *nodes* of a graph. They are sorted into cells until the nodes of a cell all have
the same number of neighbours in each other cell; where a cell still has several variables, one from each side
is set apart, and the sorting goes on. A pair that survives the sorting is never taken back, so a few
highly regular structures are left to the general search. The result is counted like any other mapping.
"""

import cython
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import fill


class Partition:
    """Cells of nodes, for sides with equally many variables and forms.

    Gold's variables come first, then its forms; the system's nodes and positions follow, `nodes` higher.
    A cell is the same range of positions on both sides.
    """

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        self.work = work
        self.problem = problem
        self.variables = problem.gold.variable_count
        self.nodes = self.variables + problem.gold.form_count
        self.order = work.ints(2 * self.nodes)  # the node at each position
        self.position = work.ints(2 * self.nodes)
        self.cell = work.ints(2 * self.nodes)
        self.hits = work.ints(2 * self.nodes)  # neighbours in the cell that is being looked at
        self.touched = work.ints(2 * self.nodes)  # the nodes with hits
        self.start = work.ints(self.nodes)
        self.stop = work.ints(self.nodes)
        self.marked = work.ints(2 * self.nodes)  # per cell and side: how many nodes at its end are to leave
        self.pending = work.ints(self.nodes)  # the cells whose neighbours have to be looked at
        self.is_pending = work.ints(self.nodes)
        self.partners = work.ints(self.variables)
        self.image = work.ints(self.variables)
        self.cell_count = self.pending_count = self.touched_count = 0

    def search(self, best: Incumbent) -> cython.void:
        if not (self.begin() and self.refine()):
            return
        for at in range(self.variables):
            while self.stop[self.cell[self.order[at]]] > at + 1:
                if not self.pair_off(self.cell[self.order[at]]):
                    return
            self.image[self.order[at]] = self.order[self.nodes + at] - self.nodes
        best.absorb(self.image)

    def pair_off(self, cell: cython.int) -> cython.bint:
        """Sets apart a gold variable of the cell, with the first system variable that fits it."""
        until = self.work.limit // 2
        start, size = self.start[cell], self.stop[cell] - self.start[cell]
        variable = self.order[start + size - 1]
        if self.try_pair(variable, self.order[self.nodes + start + size - 1]):
            return True
        # Only very regular structures get here, such as rings of different lengths.
        for index in range(size):
            self.partners[index] = self.order[self.nodes + start + index]
        self.work.spend(size)
        for index in range(size):
            if self.work.steps > until or self.work.interrupted:
                break
            if self.try_pair(variable, self.partners[index]):
                return True
        return False

    def try_pair(self, variable: cython.int, partner: cython.int) -> cython.bint:
        """Refines on the assumption that the two correspond, and undoes it all if they do not."""
        cells_before = self.cell_count
        self.touch(variable, 1)
        self.touch(partner, 1)
        if self.split_by_hits() and self.refine():
            return True
        while self.pending_count:
            self.pending_count -= 1
            self.is_pending[self.pending[self.pending_count]] = False
        while self.cell_count > cells_before:
            self.cell_count -= 1
            start, stop = self.start[self.cell_count], self.stop[self.cell_count]
            parent = self.cell[self.order[start - 1]]
            self.stop[parent] = stop
            self.assign(parent, start, stop)
        return False

    def begin(self) -> cython.bint:
        """One cell for the variables, and one for the forms of each kind and weight."""
        for node in range(2 * self.nodes):
            self.order[node] = self.position[node] = node
        fill(self.hits, 2 * self.nodes, 0)
        fill(self.marked, 2 * self.nodes, 0)
        self.schedule(self.add_cell(0, self.variables))
        for kind in range(self.problem.kind_count):
            first, stop = self.problem.gold.kind_start[kind], self.problem.gold.kind_start[kind + 1]
            if stop != self.problem.system.kind_start[kind + 1]:
                return False
            self.schedule(self.add_cell(self.variables + first, self.variables + stop))
        for form in range(self.problem.gold.form_count):
            self.touch(self.variables + form, self.problem.gold.weight[form])
            self.touch(self.nodes + self.variables + form, self.problem.system.weight[form])
        return self.split_by_hits()

    def refine(self) -> cython.bint:
        """Splits cells until they are stable. False if the sides turn out to differ."""
        while self.pending_count:
            self.pending_count -= 1
            cell = self.pending[self.pending_count]
            self.is_pending[cell] = False
            for place in range(3):
                self.touch_neighbours(self.problem.gold, 0, cell, place)
                self.touch_neighbours(self.problem.system, self.nodes, cell, place)
                if not self.split_by_hits() or self.work.interrupted:
                    return False
        return True

    def touch_neighbours(
        self, side: Side, offset: cython.int, cell: cython.int, place: cython.int
    ) -> cython.void:
        for at in range(self.start[cell], self.stop[cell]):
            node = self.order[offset + at] - offset
            if node < self.variables:
                for use in range(side.use_start[node], side.use_start[node + 1]):
                    if side.use_role[use] % 3 == place:
                        self.touch(offset + self.variables + side.use_form[use], 1)
            elif side.ends[3 * (node - self.variables) + place] >= 0:
                self.touch(offset + side.ends[3 * (node - self.variables) + place], 1)
        self.work.spend(10 * cython.cast(cython.longlong, self.stop[cell] - self.start[cell]))

    def touch(self, node: cython.int, hits: cython.int) -> cython.void:
        if self.hits[node] == 0:
            self.touched[self.touched_count] = node
            self.touched_count += 1
        self.hits[node] += hits

    def split_by_hits(self) -> cython.bint:
        """Sets apart the nodes with a hit, then those with two, and so on, which needs no sorting."""
        balanced: cython.bint = True
        while self.touched_count:
            count, self.touched_count = self.touched_count, 0
            for index in range(count):
                self.mark(self.touched[index])
            for index in range(count):
                node = self.touched[index]
                if not self.split_marked(self.cell[node]):
                    balanced = False
                self.hits[node] -= 1
                if self.hits[node]:
                    self.touched[self.touched_count] = node
                    self.touched_count += 1
            self.work.spend(15 * cython.cast(cython.longlong, count))
        return balanced

    def mark(self, node: cython.int) -> cython.void:
        cell = self.cell[node]
        offset = self.nodes if node >= self.nodes else 0
        self.marked[offset + cell] += 1
        here, there = self.position[node], offset + self.stop[cell] - self.marked[offset + cell]
        other = self.order[there]
        self.order[here], self.position[other] = other, here
        self.order[there], self.position[node] = node, there

    def split_marked(self, cell: cython.int) -> cython.bint:
        leaving, leaving_system = self.marked[cell], self.marked[self.nodes + cell]
        self.marked[cell] = self.marked[self.nodes + cell] = 0
        if leaving != leaving_system:
            return False
        staying = self.stop[cell] - self.start[cell] - leaving
        if leaving and staying:
            self.stop[cell] -= leaving
            new = self.add_cell(self.stop[cell], self.stop[cell] + leaving)
            # Hopcroft's rule: what the larger part would show follows from the smaller and the whole.
            self.schedule(new if self.is_pending[cell] or leaving <= staying else cell)
        return True

    def add_cell(self, start: cython.int, stop: cython.int) -> cython.int:
        cell = self.cell_count
        self.cell_count += 1
        self.start[cell], self.stop[cell] = start, stop
        self.is_pending[cell] = False
        self.assign(cell, start, stop)
        return cell

    def assign(self, cell: cython.int, start: cython.int, stop: cython.int) -> cython.void:
        for at in range(start, stop):
            self.cell[self.order[at]] = self.cell[self.order[self.nodes + at]] = cell

    def schedule(self, cell: cython.int) -> cython.void:
        self.is_pending[cell] = True
        self.pending[self.pending_count] = cell
        self.pending_count += 1
