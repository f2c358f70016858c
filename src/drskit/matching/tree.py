# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Depth-first branch and bound, for the pairs that the relaxation alone does not prove.

A branch first *favours* a choice, which drops all that share a row with it. When that is done, no better
mapping has the choice along with those favoured above it. The second branch therefore *refuses* the choice,
and every other that a symmetry turns it into while those above stay in place.
"""

import cython
from cython.cimports.drskit.matching.archive import Archive
from cython.cimports.drskit.matching.branching import Branching
from cython.cimports.drskit.matching.core import flag_in_play
from cython.cimports.drskit.matching.program import UNIT, Program
from cython.cimports.drskit.matching.search import Search
from cython.cimports.drskit.matching.symmetry import Orbit

UNDECIDED = cython.declare(cython.int, 0)
FAVOURED = cython.declare(cython.int, 1)
REFUSED = cython.declare(cython.int, 2)

PATIENCE = cython.declare(cython.int, 4)
DIVE_PAUSE = cython.declare(cython.int, 3)  # how many times longer the search runs than the dive before it
MOST_DIVE_INERTIA = cython.declare(cython.int, 1)  # levels that are spread more thinly do not become whole


class Tree:
    """The path from the root to the node at hand. Choices go by their origins."""

    def __init__(self, search: Search) -> None:
        root, work, formulation = search.root, search.work, search.formulation
        self.work = work
        self.search = search
        self.best = search.best
        self.root = root
        choices, entries = root.size + root.settled_count, root.row_start[root.row_count]
        self.node = Program(choices, root.row_count, entries, work)
        self.trial = Program(choices, root.row_count, entries, work)  # for a dive to spoil
        self.archive = Archive(root)
        self.branching = Branching(formulation)
        self.gold_orbit = Orbit(formulation, formulation.gold)
        self.system_orbit = Orbit(formulation, formulation.system)
        self.depth = self.favoured_count = self.refused_count = 0
        self.next_dive = 0
        self.decision = work.ints(root.choice_capacity)
        self.path = work.ints(root.size)  # at each depth, the choice that is decided
        self.ceiling = work.ints(root.size)  # and the bound before that decision
        self.favoured = work.ints(root.size)  # a stack of the path's favoured choices
        self.refused = work.ints(root.size)  # and one of its refused choices, each followed by its orbit

    def explore(self) -> cython.void:
        # What the root gains holds for all branches, so they wait for as long as it gains much.
        while True:
            before = self.search.bound.total
            self.dive(self.root)
            self.search.tighten_root(self.work.limit)
            if self.best.final():
                return
            if before - self.search.bound.total < UNIT // 2:
                break
        self.branch_and_bound()

    def branch_and_bound(self) -> cython.void:
        for choice in range(self.root.size):
            self.decision[self.root.origin[choice]] = UNDECIDED
        self.apply_decisions(self.root)
        ceiling = self.best.upper_bound
        while not self.best.final():
            if ceiling > self.best.matched:
                if self.work.steps >= self.next_dive:
                    self.dive(self.node)
                if ceiling > self.best.matched and not self.best.final():
                    ceiling = self.descend(ceiling)
            elif not self.backtrack():
                break
            elif self.archive.restore(self.node, self.depth - 1):
                ceiling = self.take_second_branch(self.node)
            else:
                ceiling = self.take_second_branch(self.root)
        self.best.upper_bound = self.open_ceiling(ceiling)

    def dive(self, program: Program) -> cython.void:
        """Dives among the choices that are in play, and puts off the next dive for a while."""
        if program.inertia > MOST_DIVE_INERTIA:
            return
        before = self.work.steps
        flag_in_play(program)
        self.trial.restrict(program)
        if not self.best.final():
            self.search.dive(self.trial)
        self.next_dive = self.work.steps + DIVE_PAUSE * (self.work.steps - before)

    def descend(self, ceiling: cython.int) -> cython.int:
        """Takes the node's first branch, and returns its ceiling."""
        choice = self.branching.pick(self.node)
        if choice < 0:  # this settles all that is left, and the bound becomes exact
            return self.visit(self.node, ceiling)
        origin, margin = self.node.origin[choice], self.search.bound.margin(self.best.matched)
        self.archive.save(self.node, self.depth)
        self.path[self.depth], self.ceiling[self.depth] = origin, ceiling
        self.depth += 1
        self.decision[origin] = FAVOURED
        self.favoured[self.favoured_count] = origin
        self.favoured_count += 1
        ceiling = self.visit(self.node, ceiling)
        self.branching.learn(origin, margin, self.search.bound.margin(self.best.matched))
        return ceiling

    def backtrack(self) -> cython.bint:
        """Undoes decisions up to the deepest one whose second branch may hold a better mapping, if any."""
        while self.depth:
            origin = self.path[self.depth - 1]
            if self.decision[origin] == FAVOURED:
                self.decision[origin] = UNDECIDED
                self.favoured_count -= 1
                if self.ceiling[self.depth - 1] > self.best.matched:
                    return True
            while self.decision[origin] == REFUSED:
                self.refused_count -= 1
                self.decision[self.refused[self.refused_count]] = UNDECIDED
            self.depth -= 1
        return False

    def take_second_branch(self, source: Program) -> cython.int:
        """Refuses the path's last choice and its orbit, starting from a node above. Returns the ceiling."""
        origin = self.path[self.depth - 1]
        self.gold_orbit.find(origin, source, self.favoured, self.favoured_count)
        self.system_orbit.find(origin, source, self.favoured, self.favoured_count)
        self.refuse(origin)
        for choice in range(source.size):
            other = source.origin[choice]
            mirrored = self.gold_orbit.holds(other) and self.system_orbit.holds(other)
            if mirrored and self.decision[other] == UNDECIDED:
                self.refuse(other)
        self.work.spend(3 * source.size)
        return self.visit(source, self.ceiling[self.depth - 1])

    def refuse(self, origin: cython.int) -> cython.void:
        self.decision[origin] = REFUSED
        self.refused[self.refused_count] = origin
        self.refused_count += 1

    def visit(self, source: Program, ceiling: cython.int) -> cython.int:
        self.apply_decisions(source)
        return self.search.tighten(self.node, ceiling, PATIENCE, self.work.limit)

    def apply_decisions(self, source: Program) -> cython.void:
        """Makes the node out of itself or the root."""
        keep, members = source.keep, source.members
        for choice in range(source.size):
            keep[choice] = self.decision[source.origin[choice]] != REFUSED
        for row in range(source.row_count):
            start, stop = source.row_start[row], source.row_start[row + 1]
            for entry in range(start, stop):
                if self.decision[source.origin[members[entry]]] == FAVOURED:
                    for other in range(start, stop):
                        keep[members[other]] &= other == entry
        self.work.spend(source.extent())
        self.node.restrict(source)

    def open_ceiling(self, current: cython.int) -> cython.int:
        """The most that the incumbent, the node at hand or an untried branch can match."""
        ceiling = max(current, self.best.matched)
        for depth in range(self.depth):
            if self.decision[self.path[depth]] == FAVOURED:
                ceiling = max(ceiling, self.ceiling[depth])
        return ceiling
