# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Finds the parts of one side that are interchangeable, such as the copies of a repeated phrase.

A *symmetry* is a renaming of a side's variables that leaves its forms as they are, and so turns any mapping
into one that is as good. Only the forms that a program can still match count, so parts that differ at the
root of the tree may be interchangeable further down.
"""

import cython
from cython.cimports.drskit.matching.forest import join, plant, root_of
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.isomorphism import pair_off
from cython.cimports.drskit.matching.partition import Partition
from cython.cimports.drskit.matching.program import Program
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import fill

STEPS_PER_NODE = cython.declare(cython.longlong, 2000)  # the most for one orbit: some ten symmetries' worth


class Orbit:
    """The variables or forms that symmetries turn one choice's part on this side into.

    Each is in the orbit only once such a symmetry is found, so an orbit may be too small but never too large.
    """

    def __init__(self, formulation: Formulation, side: Side) -> None:
        self.work = formulation.problem.work
        self.problem = formulation.problem
        self.side = side
        self.part = formulation.gold_part if side is formulation.gold else formulation.system_part
        self.partition = Partition(side, side, self.work)
        self.node = 0  # whose orbit it is
        self.parent = self.work.ints(self.partition.nodes)  # a forest of the nodes that symmetries join
        self.candidates = self.work.ints(self.partition.nodes)

    def find(
        self, origin: cython.int, program: Program, pinned: cython.p_int, pin_count: cython.int
    ) -> cython.void:
        """Becomes the orbit of a choice under the symmetries that leave the pinned choices in place."""
        self.node = self.node_of(origin)
        plant(self.parent, self.partition.nodes)
        self.flag_live_forms(program)
        self.partition.begin(self.problem.kind_count)
        for index in range(pin_count):
            node = self.node_of(pinned[index])
            if self.partition.cell_size(node) > 1 and self.partition.cell_size(self.node) > 1:
                self.partition.try_pair(node, self.partition.nodes + node)
        self.join_images()

    def holds(self, origin: cython.int) -> cython.bint:
        return root_of(self.parent, self.node_of(origin)) == root_of(self.parent, self.node)

    def node_of(self, origin: cython.int) -> cython.int:
        """The partition's number for the choice's form or variable on this side."""
        return self.part[origin] + (self.side.variable_count if origin < self.problem.link_count else 0)

    def flag_live_forms(self, program: Program) -> cython.void:
        """Leaves in the partition only the labels, and the forms of the links that are open or taken."""
        present = self.partition.present
        fill(present, self.side.form_count, False)
        fill(present, self.side.kind_start[self.problem.label_kinds], True)
        for index in range(program.size + program.settled_count):
            origin = program.origin[index] if index < program.size else program.settled[index - program.size]
            if origin < self.problem.link_count:
                present[self.part[origin]] = True
        self.work.spend(program.size + program.settled_count)

    def join_images(self) -> cython.void:
        """Looks for a symmetry from the node to each other node of its cell."""
        nodes, order, cell_count = self.partition.nodes, self.partition.order, self.partition.cell_count
        start, size = (
            self.partition.start[self.partition.cell[self.node]],
            self.partition.cell_size(self.node),
        )
        for index in range(size):
            self.candidates[index] = order[start + index]
        until = min(self.work.steps + STEPS_PER_NODE * nodes, self.work.limit)
        for index in range(size):
            other = self.candidates[index]
            if self.work.steps > until or self.work.interrupted:
                return
            if root_of(self.parent, other) == root_of(self.parent, self.node):
                continue
            # A random symmetry moves nearly all copies of a part, so a few are enough to join them all.
            if self.partition.try_pair(self.node, nodes + other) and pair_off(self.partition, until, True):
                for at in range(nodes):
                    join(self.parent, order[at], order[nodes + at] - nodes)
            self.partition.undo(cell_count)
