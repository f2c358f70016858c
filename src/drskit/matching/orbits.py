# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Finds the parts of one side that are interchangeable, such as the copies of a repeated phrase.

A *symmetry* is a renaming of a side's variables that leaves its forms as they are. The *orbit* of a node, a
variable or a form, is the nodes that symmetries turn it into. Two nodes count as one orbit only once such a
symmetry has been found, so an orbit may come out too small, but never too large.
"""

import cython
from cython.cimports.drskit.matching.forest import join, plant, root_of
from cython.cimports.drskit.matching.isomorphism import pair_off
from cython.cimports.drskit.matching.partition import Partition
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import Workspace

STEPS_PER_NODE = cython.declare(cython.longlong, 2000)  # the most for one orbit: some ten symmetries' worth


class Orbits:
    """The orbits under the symmetries that leave all pinned nodes in place."""

    def __init__(self, side: Side, kind_count: cython.int, work: Workspace) -> None:
        self.work = work
        self.partition = Partition(side, side, work)
        self.kind_count = kind_count
        self.unpinned_cells = 0  # none until the partition is first needed
        self.parent = work.ints(self.partition.nodes)  # a forest of the orbits found
        self.candidates = work.ints(self.partition.nodes)

    def unpin(self) -> cython.void:
        if self.unpinned_cells == 0:
            self.partition.begin(self.kind_count)
            self.unpinned_cells = self.partition.cell_count
        self.partition.undo(self.unpinned_cells)

    def pin(self, node: cython.int) -> cython.void:
        if self.partition.cell_size(node) > 1:
            self.partition.try_pair(node, self.partition.nodes + node)

    def trace(self, node: cython.int) -> cython.void:
        """Finds the orbit of a node, for `together` to tell."""
        nodes, cell_count = self.partition.nodes, self.partition.cell_count
        order, size = self.partition.order, self.partition.cell_size(node)
        plant(self.parent, nodes)
        self.work.spend(nodes)
        for index in range(size):
            self.candidates[index] = order[self.partition.start[self.partition.cell[node]] + index]
        until = min(self.work.steps + STEPS_PER_NODE * nodes, self.work.limit)
        for index in range(size):
            other = self.candidates[index]
            if self.work.steps > until or self.work.interrupted:
                return
            if self.together(node, other):
                continue
            # A random symmetry moves nearly all copies of a part, so a few are enough to join them all.
            if self.partition.try_pair(node, nodes + other) and pair_off(self.partition, until, True):
                for at in range(nodes):
                    join(self.parent, order[at], order[nodes + at] - nodes)
            self.partition.undo(cell_count)

    def together(self, node: cython.int, other: cython.int) -> cython.bint:
        return root_of(self.parent, node) == root_of(self.parent, other)
