# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Depth-first branch and bound, for the pairs that the relaxation alone does not prove."""

import cython
from cython.cimports.drskit.matching.core import flag_in_play
from cython.cimports.drskit.matching.program import CERTAIN, UNIT, Program
from cython.cimports.drskit.matching.search import Search

# A branch first favours a choice, which drops all that share a row with it, and then refuses it.
UNDECIDED = cython.declare(cython.int, 0)
FAVOURED = cython.declare(cython.int, 1)
REFUSED = cython.declare(cython.int, 2)

PATIENCE = cython.declare(cython.int, 4)
DIVE_PAUSE = cython.declare(cython.int, 3)  # how many times longer the search runs than the dive before it


class Tree:
    """The path from the root to the node at hand. Only these two have a program, whatever the depth."""

    def __init__(self, search: Search) -> None:
        root, work = search.root, search.work
        self.work = work
        self.search = search
        self.best = search.best
        self.root = root
        choices, entries = root.size + root.settled_count, root.row_start[root.row_count]
        self.node = Program(choices, root.row_count, entries, work)
        self.trial = Program(choices, root.row_count, entries, work)
        self.depth = 0
        self.next_dive = 0
        self.decision = work.ints(root.choice_capacity)  # by origin
        self.path = work.ints(root.size)  # at each depth, the origin of the choice that is decided
        self.ceiling = work.ints(root.size)  # and the bound before that decision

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
            if ceiling > self.best.matched and self.work.steps >= self.next_dive:
                self.dive(self.node)
                continue
            if ceiling > self.best.matched:
                choice = self.pick()
                if choice >= 0:
                    self.path[self.depth], self.ceiling[self.depth] = self.node.origin[choice], ceiling
                    self.decision[self.node.origin[choice]] = FAVOURED
                    self.depth += 1
                # With nothing to pick, this settles all that is left, and the bound becomes exact.
                self.apply_decisions(self.node)
            elif self.backtrack():
                ceiling = self.ceiling[self.depth - 1]
                self.apply_decisions(self.root)
            else:
                break
            ceiling = self.search.tighten(self.node, ceiling, PATIENCE, self.work.limit)
        self.best.upper_bound = self.open_ceiling(ceiling)

    def dive(self, program: Program) -> cython.void:
        """Dives among the choices that are in play, and puts off the next dive for a while."""
        before = self.work.steps
        flag_in_play(program)
        self.trial.restrict(program)
        if not self.best.final():
            self.search.dive(self.trial)
        self.next_dive = self.work.steps + DIVE_PAUSE * (self.work.steps - before)

    def pick(self) -> cython.int:
        """A choice that has rivals, is far from whole and is in many rows, or -1 if none has rivals."""
        picked = highest = -1
        for row in range(self.node.row_count):
            start, stop = self.node.row_start[row], self.node.row_start[row + 1]
            for entry in range(start, stop if stop - start > 1 else start):
                choice = self.node.members[entry]
                if self.node.pull[choice] or picked < 0:
                    level = self.node.level(choice)
                    score = (16 * min(level, CERTAIN - level) + level) * 4096 // self.node.give[choice]
                    if score > highest:
                        picked, highest = choice, score
        self.work.spend(self.node.extent())
        return picked

    def backtrack(self) -> cython.bint:
        """Moves to the deepest branch that is untried and may hold a better mapping, if there is one."""
        while self.depth:
            origin = self.path[self.depth - 1]
            if self.decision[origin] == FAVOURED and self.ceiling[self.depth - 1] > self.best.matched:
                self.decision[origin] = REFUSED
                return True
            self.decision[origin] = UNDECIDED
            self.depth -= 1
        return False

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
