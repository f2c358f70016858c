# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Isomorphisms between the two sides, and automorphisms of one side, by individualisation and refinement.

Variables and edges are the *nodes* of a graph. Colour refinement splits them into *cells*, until the nodes of
a cell all have the same number of neighbours in each other cell. Where a cell still holds several variables,
one from each side is *individualised*, which gives the two a cell of their own, and the refinement goes on.

A pair that survives refinement is never taken back. So the time is nearly linear, but the isomorphisms of a
few highly regular structures are missed. That can only make the search longer.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.problem import Side
from cython.cimports.drskit.matching.program import Program
from cython.cimports.drskit.matching.workspace import Workspace, fill, find_root, make_sets, unite

STEPS_PER_NODE = cython.declare(cython.longlong, 2000)  # the most for one orbit: about ten automorphisms


class Partition:
    """Cells of nodes, for sides with equally many variables and edges. The two may be one and the same.

    The left side's variables come first, then its edges; the right side's nodes and positions follow,
    `nodes` higher. A cell is the same range of positions on both sides.
    """

    def __init__(self, left: Side, right: Side, work: Workspace) -> None:
        self.work = work
        self.left = left
        self.right = right
        self.variables = left.variable_count
        self.nodes = self.variables + left.edge_count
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
        self.present = work.ints(left.edge_count)  # flags; the other edges are treated as if not there
        fill(self.present, left.edge_count, True)
        self.cell_count = self.pending_count = self.touched_count = 0

    def begin(self, kind_count: cython.int) -> cython.bint:
        """Refines a cell of variables and one of edges per kind and weight. False if the sides differ."""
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
        for edge in range(self.left.edge_count):
            if self.present[edge]:
                self.touch(self.variables + edge, self.left.weight[edge])
                self.touch(self.nodes + self.variables + edge, self.right.weight[edge])
        return self.split_by_hits() and self.refine()

    def cell_size(self, node: cython.int) -> cython.int:
        return self.stop[self.cell[node]] - self.start[self.cell[node]]

    def individualise(self, node: cython.int, partner: cython.int) -> cython.bint:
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
                    if side.use_role[use] % 3 == place and self.present[side.use_edge[use]]:
                        self.touch(offset + self.variables + side.use_edge[use], 1)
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
        """Moves a node to the end of its cell, among those that are to leave it."""
        cell = self.cell[node]
        offset = self.nodes if node >= self.nodes else 0
        self.marked[offset + cell] += 1
        here, there = self.position[node], offset + self.stop[cell] - self.marked[offset + cell]
        other = self.order[there]
        self.order[here], self.position[other] = other, here
        self.order[there], self.position[node] = node, there

    def split_marked(self, cell: cython.int) -> cython.bint:
        """Gives the marked nodes a new cell. Returns False if the sides have different numbers of them."""
        leaving, leaving_right = self.marked[cell], self.marked[self.nodes + cell]
        self.marked[cell] = self.marked[self.nodes + cell] = 0
        if leaving != leaving_right:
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


def find_isomorphism(incumbent: Incumbent) -> cython.int:
    """Gives the incumbent a renaming that turns gold into the system, if one is found."""
    problem, work = incumbent.problem, incumbent.problem.work
    partition = Partition(problem.gold, problem.system, work)
    image = work.ints(partition.variables)
    with cython.nogil:
        if partition.begin(problem.kind_count) and make_discrete(partition, work.limit // 2, False):
            for at in range(partition.variables):
                image[partition.order[at]] = partition.order[partition.nodes + at] - partition.nodes
            incumbent.recombine(image)
    return 0


def make_discrete(partition: Partition, until: cython.longlong, at_random: cython.bint) -> cython.bint:
    """Splits cells until each holds one node of each side, and returns whether that worked.

    After step `until`, only one partner is tried for each variable.
    """
    for at in range(partition.variables):
        while partition.cell_size(partition.order[at]) > 1:
            if not _individualise_in_cell(partition, partition.cell[partition.order[at]], until, at_random):
                return False
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _individualise_in_cell(
    partition: Partition, cell: cython.int, until: cython.longlong, at_random: cython.bint
) -> cython.bint:
    """Pairs a left variable of the cell with the first right variable that fits it."""
    size = partition.stop[cell] - partition.start[cell]
    variable = partition.order[partition.stop[cell] - 1]
    partners = partition.order + partition.nodes + partition.start[cell]
    if partition.individualise(variable, partners[partition.work.random(size) if at_random else size - 1]):
        return True
    # Only very regular structures get here, such as rings of different lengths.
    for index in range(size):
        partition.candidates[index] = partners[index]
    partition.work.spend(size)
    for index in range(size):
        if partition.work.steps > until or partition.work.interrupted:
            break
        if partition.individualise(variable, partition.candidates[index]):
            return True
    return False


class Orbit:
    """The variables or edges of one side that automorphisms turn a column's own variable or edge into.

    An automorphism turns any mapping into one that is as good. Only the edges that a program can still match
    count, so parts that differ at the root of the tree may be interchangeable further down. A node joins the
    orbit only once its automorphism is found, so an orbit may be too small but never too large.
    """

    def __init__(self, formulation: Formulation, side: Side) -> None:
        self.work = formulation.problem.work
        self.problem = formulation.problem
        self.link_count = formulation.link_count
        self.side = side
        self.part = formulation.gold_part if side is formulation.gold else formulation.system_part
        self.partition = Partition(side, side, self.work)
        self.node = 0  # whose orbit it is
        self.parent = self.work.ints(self.partition.nodes)  # the orbits, as union-find sets
        self.candidates = self.work.ints(self.partition.nodes)

    def find(
        self, origin: cython.int, program: Program, pinned: cython.p_int, pin_count: cython.int
    ) -> cython.void:
        """Becomes the orbit of a column under the stabiliser of the pinned columns."""
        self.node = self.node_of(origin)
        make_sets(self.parent, self.partition.nodes)
        self.flag_live_edges(program)
        self.partition.begin(self.problem.kind_count)
        for index in range(pin_count):
            node = self.node_of(pinned[index])
            if self.partition.cell_size(node) > 1 and self.partition.cell_size(self.node) > 1:
                self.partition.individualise(node, self.partition.nodes + node)
        self.join_images()

    def contains(self, origin: cython.int) -> cython.bint:
        return find_root(self.parent, self.node_of(origin)) == find_root(self.parent, self.node)

    def node_of(self, origin: cython.int) -> cython.int:
        """The partition's number for the column's edge or variable on this side."""
        return self.part[origin] + (self.side.variable_count if origin < self.link_count else 0)

    def flag_live_edges(self, program: Program) -> cython.void:
        """Leaves in the partition only the labels, and the edges of the links that are free or fixed at 1."""
        present = self.partition.present
        fill(present, self.side.edge_count, False)
        fill(present, self.side.kind_start[self.problem.label_kinds], True)
        for index in range(program.size + program.fixed_count):
            origin = program.origin[index] if index < program.size else program.fixed[index - program.size]
            if origin < self.link_count:
                present[self.part[origin]] = True
        self.work.spend(program.size + program.fixed_count)

    def join_images(self) -> cython.void:
        """Looks for an automorphism from the node to each other node of its cell."""
        nodes, order, cell_count = self.partition.nodes, self.partition.order, self.partition.cell_count
        start = self.partition.start[self.partition.cell[self.node]]
        size = self.partition.cell_size(self.node)
        for index in range(size):
            self.candidates[index] = order[start + index]
        until = min(self.work.steps + STEPS_PER_NODE * nodes, self.work.limit)
        for index in range(size):
            other = self.candidates[index]
            if self.work.steps > until or self.work.interrupted:
                return
            if find_root(self.parent, other) == find_root(self.parent, self.node):
                continue
            # A random automorphism moves nearly all copies of a part, so a few are enough to join them all.
            if self.partition.individualise(self.node, nodes + other) and make_discrete(
                self.partition, until, True
            ):
                for at in range(nodes):
                    unite(self.parent, order[at], order[nodes + at] - nodes)
            self.partition.undo(cell_count)
