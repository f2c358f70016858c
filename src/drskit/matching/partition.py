# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Colour refinement: sorts the parts of two sides into cells that any renaming between them must respect.

Variables and forms are the *nodes* of a graph. Cells are split until the nodes of a cell all have the same
number of neighbours in each other cell, which takes time O(n log n).
"""

import cython
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import Workspace, fill


class Partition:
    """Cells of nodes, for sides with equally many variables and forms. The two may be one and the same.

    The left side's variables come first, then its forms; the right side's nodes and positions follow,
    `nodes` higher. A cell is the same range of positions on both sides.
    """

    def __init__(self, left: Side, right: Side, work: Workspace) -> None:
        self.work = work
        self.left = left
        self.right = right
        self.variables = left.variable_count
        self.nodes = self.variables + left.form_count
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
        self.candidates = work.ints(self.nodes)  # scratch space for a copy of a cell
        self.present = work.ints(left.form_count)  # flags; the other forms are treated as if not there
        fill(self.present, left.form_count, True)
        self.cell_count = self.pending_count = self.touched_count = 0

    def begin(self, kind_count: cython.int) -> cython.bint:
        """Refines a cell of variables and one of forms per kind and weight. False if the sides differ."""
        self.cell_count = self.pending_count = 0
        for node in range(2 * self.nodes):
            self.order[node] = self.position[node] = node
        fill(self.hits, 2 * self.nodes, 0)
        fill(self.marked, 2 * self.nodes, 0)
        self.schedule(self.add_cell(0, self.variables))
        for kind in range(kind_count):
            first, stop = self.left.kind_start[kind], self.left.kind_start[kind + 1]
            if stop != self.right.kind_start[kind + 1]:
                return False
            self.schedule(self.add_cell(self.variables + first, self.variables + stop))
        for form in range(self.left.form_count):
            if self.present[form]:
                self.touch(self.variables + form, self.left.weight[form])
                self.touch(self.nodes + self.variables + form, self.right.weight[form])
        return self.split_by_hits() and self.refine()

    def cell_size(self, node: cython.int) -> cython.int:
        return self.stop[self.cell[node]] - self.start[self.cell[node]]

    def try_pair(self, node: cython.int, partner: cython.int) -> cython.bint:
        """Refines on the assumption that two nodes of a cell correspond, and undoes it all if they do not."""
        cells_before = self.cell_count
        self.touch(node, 1)
        self.touch(partner, 1)
        if self.split_by_hits() and self.refine():
            return True
        self.undo(cells_before)
        return False

    def undo(self, cell_count: cython.int) -> cython.void:
        """Goes back to when there were only so many cells."""
        while self.pending_count:
            self.pending_count -= 1
            self.is_pending[self.pending[self.pending_count]] = False
        while self.cell_count > cell_count:
            self.cell_count -= 1
            start, stop = self.start[self.cell_count], self.stop[self.cell_count]
            parent = self.cell[self.order[start - 1]]
            self.stop[parent] = stop
            self.assign(parent, start, stop)

    def refine(self) -> cython.bint:
        """Splits cells until they are stable. False if the sides turn out to differ."""
        while self.pending_count:
            self.pending_count -= 1
            cell = self.pending[self.pending_count]
            self.is_pending[cell] = False
            for place in range(3):
                self.touch_neighbours(self.left, 0, cell, place)
                self.touch_neighbours(self.right, self.nodes, cell, place)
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
                    if side.use_role[use] % 3 == place and self.present[side.use_form[use]]:
                        self.touch(offset + self.variables + side.use_form[use], 1)
            elif self.present[node - self.variables]:
                variable = side.ends[3 * (node - self.variables) + place]
                if variable >= 0:
                    self.touch(offset + variable, 1)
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
