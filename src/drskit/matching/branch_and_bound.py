# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Depth-first branch and bound, for the problems that the root relaxation does not prove.

The *up* branch fixes a column at 1, and so all that share a row with it at 0. When that is done, no better
mapping has the column along with those fixed at 1 above it. The *down* branch therefore fixes at 0 not only
the column but its whole orbit, under the automorphisms that keep those above in place: orbital branching.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.node_solver import NodeSolver
from cython.cimports.drskit.matching.program import NO_HEAD, ONE, UNIT, Program, room_for
from cython.cimports.drskit.matching.relaxation import flag_working_set
from cython.cimports.drskit.matching.symmetry import Orbit
from cython.cimports.libc.string import memcpy

# The progress of a branch is the share of the way to a proof that its bound has come.
FULL_PROGRESS = cython.declare(cython.longlong, 1024)
UNTRIED_PROGRESS = cython.declare(cython.longlong, 500)
LEAST_PSEUDOCOST = cython.declare(cython.longlong, 20)

# The room for warm starts.
MOST_BYTES = cython.declare(cython.longlong, 32 * 2**20)
MOST_ROOT_COPIES = cython.declare(cython.longlong, 64)  # keeps the block of a small program small

# What the path has decided for a column.
FREE = cython.declare(cython.int, 0)
AT_ONE = cython.declare(cython.int, 1)
AT_ZERO = cython.declare(cython.int, 2)

# A branch moves the multipliers little and the primal values much. Large steps suit that.
STEP_SIZE_IN_TREE = cython.declare(cython.int, 6 * ONE)

PATIENCE = cython.declare(cython.int, 4)  # in rounds; see `NodeSolver.tighten`
DIVE_PAUSE = cython.declare(cython.int, 3)  # how many times longer the search runs than the dive before it
# A higher proximal weight means primal values so small that a dive does not make them whole.
MOST_LOG_WEIGHT_TO_DIVE = cython.declare(cython.int, 1)


class Pseudocosts:
    """The branching rule, which learns how far branching on each gold and system variable lowers the bound.

    Where parts of a document repeat, most fractional values only share a variable among partners that are
    equally good, and branching on them leaves the bound where it is. Those that matter show by their effect.
    """

    def __init__(self, formulation: Formulation) -> None:
        variables = formulation.gold.variable_count + formulation.system.variable_count
        self.formulation = formulation
        self.progress = formulation.problem.work.longs(variables)
        self.trials = formulation.problem.work.longs(variables)
        for variable in range(variables):
            self.progress[variable] = self.trials[variable] = 0

    def pick(self, program: Program, undecided_until: cython.p_int) -> cython.int:
        """The column to branch on, or -1 if no row has two members.

        It leads the row with the highest fractionality times pseudocost. Going by rows finds a variable that
        is spread thinly over many partners. A dive settles mere ties first, so the longer it has left a
        variable undecided, the more that counts.
        """
        picked = -1
        highest: cython.longlong = -1
        for row in range(program.row_count):
            start, stop = program.row_start[row], program.row_start[row + 1]
            if stop - start < 2 or (picked >= 0 and program.head[row] != NO_HEAD):
                continue
            leader = -1
            most: cython.longlong = -1
            total: cython.longlong = 0
            for entry in range(start, stop):
                fractionality = _fractionality(program, program.members[entry])
                total += fractionality
                if fractionality > most:
                    leader, most = program.members[entry], fractionality
            stage = 3 + undecided_until[self.variable(program.origin[leader], 0)]
            score = (total >> 4) * self.pseudocost(program.origin[leader]) * stage * stage
            if score > highest:
                picked, highest = leader, score
        program.work.spend(program.steps_per_pass())
        return picked

    def learn(self, origin: cython.int, gap_before: cython.longlong, gap: cython.longlong) -> cython.void:
        """Notes what the up branch of a column did to the gap, which is negative at a proof."""
        progress = FULL_PROGRESS
        if gap >= 0:
            progress = FULL_PROGRESS * max(gap_before - gap, 0) // (max(gap_before, 0) + UNIT // 4)
        for end in range(2 * self.formulation.arity(origin)):
            self.progress[self.variable(origin, end)] += progress
            self.trials[self.variable(origin, end)] += 1

    def pseudocost(self, origin: cython.int) -> cython.longlong:
        """The mean progress of the branches on the column's variables."""
        progress = UNTRIED_PROGRESS
        trials: cython.longlong = 1
        for end in range(2 * self.formulation.arity(origin)):
            progress += self.progress[self.variable(origin, end)]
            trials += self.trials[self.variable(origin, end)]
        return LEAST_PSEUDOCOST + progress // trials

    def variable(self, origin: cython.int, end: cython.int) -> cython.int:
        """The column's gold and system variables, by turns."""
        if end % 2 == 0:
            return self.formulation.gold_ends(origin)[end // 2]
        return self.formulation.gold.variable_count + self.formulation.system_ends(origin)[end // 2]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fractionality(program: Program, column: cython.int) -> cython.longlong:
    """Grows with the primal value and the number of rows. A value of 1 counts too: its rivals then go."""
    if program.centre[column] == 0:
        return 0
    primal: cython.longlong = program.primal(column)
    return primal * (2 * ONE - primal) * 4096 // program.step_size[column]


class WarmStarts:
    """Copies of the node's program along the path, so that a down branch starts where the up branch did.

    They form a stack of fixed capacity. A depth at which there was no room has no copy.
    """

    def __init__(self, node: Program, root: Program) -> None:
        self.node = node  # a copy goes back only into the arrays that it came from, so it fits them
        self.capacity = min(MOST_BYTES, MOST_ROOT_COPIES * _bytes_of(root))
        self.store = cython.cast(cython.p_uchar, root.work.allocate(self.capacity, 1))
        self.start = root.work.longs(root.size + 1)  # of each depth's copy, which ends where the next starts
        self.start[0] = self.cursor = 0
        self.saving = False

    def save(self, depth: cython.int) -> cython.void:
        """Keeps a copy of the node if there is room, and forgets those from this depth on."""
        self.cursor, self.saving = self.start[depth], True
        self.transfer()
        self.start[depth + 1] = self.cursor if self.cursor <= self.capacity else self.start[depth]

    def restore(self, depth: cython.int) -> cython.bint:
        """Brings back the deepest copy up to this depth, if there is one, as a source for `restrict`."""
        while self.start[depth] == self.start[depth + 1]:
            if depth == 0:
                return False
            depth -= 1
        self.cursor, self.saving = self.start[depth], False
        self.transfer()
        return True

    def transfer(self) -> cython.void:
        """Saves or restores. The sizes come first, as the lengths of the arrays follow from them."""
        narrow, wide = cython.sizeof(cython.int), cython.sizeof(cython.longlong)
        self.move(cython.address(self.node.size), narrow)
        self.move(cython.address(self.node.row_count), narrow)
        self.move(cython.address(self.node.fixed_count), narrow)
        self.move(cython.address(self.node.log_proximal_weight), narrow)
        self.move(cython.address(self.node.cache_misses), narrow)
        self.move(cython.address(self.node.constant), wide)
        self.move(self.node.origin, narrow * self.node.size)
        self.move(self.node.weight, narrow * self.node.size)
        self.move(self.node.step_size, narrow * self.node.size)
        self.move(self.node.centre, wide * self.node.size)
        self.move(self.node.row_start, narrow * (self.node.row_count + 1))
        self.move(self.node.head, narrow * self.node.row_count)
        self.move(self.node.multiplier, wide * self.node.row_count)
        self.move(self.node.members, narrow * self.node.row_start[self.node.row_count])
        self.move(self.node.fixed, narrow * self.node.fixed_count)
        if self.cursor <= self.capacity:
            self.node.work.spend(self.node.steps_per_pass() // 4)

    def move(self, array: cython.p_void, length: cython.longlong) -> cython.void:
        """Copies bytes to or from the store. Past its capacity, only the cursor moves."""
        if self.cursor + length <= self.capacity:
            if self.saving:
                memcpy(self.store + self.cursor, array, length)
            else:
                memcpy(array, self.store + self.cursor, length)
        self.cursor += length


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bytes_of(program: Program) -> cython.longlong:
    """The room that a copy of the program takes."""
    numbers: cython.longlong = 8 + program.fixed_count + program.row_start[program.row_count]
    return cython.sizeof(cython.int) * (numbers + 5 * program.size + 4 * program.row_count)


class Tree:
    """The path from the top of a tree to the current node. Columns are named by their origins."""

    def __init__(self, solver: NodeSolver, top: Program, pseudocosts: Pseudocosts) -> None:
        """`top` is the solver's root, or will hold a restriction of it."""
        root, work, formulation = solver.root, solver.work, solver.formulation
        self.work = work
        self.solver = solver
        self.incumbent = solver.incumbent
        self.top = top
        self.node = room_for(root)
        self.node.largest_step_size = STEP_SIZE_IN_TREE
        self.dive_program = room_for(root)
        self.warm_starts = WarmStarts(self.node, root)
        self.pseudocosts = pseudocosts
        self.gold_orbit = Orbit(formulation, formulation.gold)
        self.system_orbit = Orbit(formulation, formulation.system)
        self.depth = self.one_count = self.zero_count = self.next_dive = self.node_bound = 0
        self.decision = work.ints(root.column_capacity)
        self.path = work.ints(root.size)  # at each depth, the column that is decided
        self.upper_bound = work.ints(root.size)  # and the bound before that decision
        self.ones = work.ints(root.size)  # a stack of the columns that the path fixes at 1
        self.zeros = work.ints(root.size)  # and one of those at 0, each followed by its orbit

    def begin(self) -> cython.void:
        """Starts afresh at the top."""
        self.depth = self.one_count = self.zero_count = 0
        for column in range(self.top.size):
            self.decision[self.top.origin[column]] = FREE
        self.apply_decisions(self.top)
        self.node_bound = self.incumbent.upper_bound

    def advance(self, until: cython.longlong) -> cython.bint:
        """Goes on up to step `until`, or to the end of the search. Returns whether the tree is finished."""
        while self.work.steps < until and not self.incumbent.is_final():
            if self.node_bound > self.incumbent.matched:
                if self.work.steps >= self.next_dive:
                    self.dive(self.node)
                if self.node_bound > self.incumbent.matched and not self.incumbent.is_final():
                    self.node_bound = self.branch_up(self.node_bound)
            elif not self.backtrack():
                return True
            elif self.warm_starts.restore(self.depth - 1):
                self.node_bound = self.branch_down(self.node)
            else:
                self.node_bound = self.branch_down(self.top)
        return False

    def dive(self, program: Program) -> cython.void:
        """Dives on the working set of a program, and puts off the next dive for a while."""
        if program.log_proximal_weight > MOST_LOG_WEIGHT_TO_DIVE:
            return
        before = self.work.steps
        flag_working_set(program)
        self.dive_program.restrict(program)
        if not self.incumbent.is_final():
            self.solver.dive(self.dive_program)
        self.next_dive = self.work.steps + DIVE_PAUSE * (self.work.steps - before)

    def branch_up(self, upper_bound: cython.int) -> cython.int:
        """Fixes a column of the node at 1, and returns the new node's bound."""
        column = self.pseudocosts.pick(self.node, self.solver.undecided_until)
        if column < 0:  # presolve fixes all that is left, and the bound becomes exact
            return self.visit(self.node, upper_bound)
        origin, gap = self.node.origin[column], self.solver.bound.gap(self.incumbent.matched)
        self.warm_starts.save(self.depth)
        self.path[self.depth], self.upper_bound[self.depth] = origin, upper_bound
        self.depth += 1
        self.decision[origin] = AT_ONE
        self.ones[self.one_count] = origin
        self.one_count += 1
        upper_bound = self.visit(self.node, upper_bound)
        self.pseudocosts.learn(origin, gap, self.solver.bound.gap(self.incumbent.matched))
        return upper_bound

    def backtrack(self) -> cython.bint:
        """Undoes decisions up to the deepest whose down branch may hold a better mapping, if there is one."""
        while self.depth:
            origin = self.path[self.depth - 1]
            if self.decision[origin] == AT_ONE:
                self.decision[origin] = FREE
                self.one_count -= 1
                if self.upper_bound[self.depth - 1] > self.incumbent.matched:
                    return True
            while self.decision[origin] == AT_ZERO:
                self.zero_count -= 1
                self.decision[self.zeros[self.zero_count]] = FREE
            self.depth -= 1
        return False

    def branch_down(self, source: Program) -> cython.int:
        """Fixes the path's last column and its orbit at 0, starting from a node above. Returns the bound."""
        origin = self.path[self.depth - 1]
        self.gold_orbit.find(origin, source, self.ones, self.one_count)
        self.system_orbit.find(origin, source, self.ones, self.one_count)
        self.fix_at_zero(origin)
        for column in range(source.size):
            other = source.origin[column]
            in_orbit = self.gold_orbit.contains(other) and self.system_orbit.contains(other)
            if in_orbit and self.decision[other] == FREE:
                self.fix_at_zero(other)
        self.work.spend(3 * source.size)
        return self.visit(source, self.upper_bound[self.depth - 1])

    def fix_at_zero(self, origin: cython.int) -> cython.void:
        self.decision[origin] = AT_ZERO
        self.zeros[self.zero_count] = origin
        self.zero_count += 1

    def visit(self, source: Program, upper_bound: cython.int) -> cython.int:
        """Solves the node that the path leads to, and returns its bound."""
        self.apply_decisions(source)
        return self.solver.tighten(self.node, upper_bound, PATIENCE, self.work.limit)

    def apply_decisions(self, source: Program) -> cython.void:
        """Makes the node out of itself or a program above it, by fixing columns as the path says."""
        keep, members = source.keep, source.members
        for column in range(source.size):
            keep[column] = self.decision[source.origin[column]] != AT_ZERO
        for row in range(source.row_count):
            start, stop = source.row_start[row], source.row_start[row + 1]
            for entry in range(start, stop):
                if self.decision[source.origin[members[entry]]] == AT_ONE:
                    for other in range(start, stop):
                        if other != entry:
                            keep[members[other]] = False
        self.work.spend(source.steps_per_pass())
        self.node.restrict(source)

    def global_bound(self) -> cython.int:
        """The most that the incumbent, the current node or an untried branch can match."""
        upper_bound = max(self.node_bound, self.incumbent.matched)
        for depth in range(self.depth):
            if self.decision[self.path[depth]] == AT_ONE:
                upper_bound = max(upper_bound, self.upper_bound[depth])
        return upper_bound
