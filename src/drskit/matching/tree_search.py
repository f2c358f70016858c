# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Closes the gap that the relaxation leaves, by searching two trees in turns.

The tree of the whole program gives the proof. That of the *core*, the columns whose reduced cost is nearly
0, proves nothing. But its nodes cost far less, it often holds a best mapping, and it trains the
pseudocosts that both trees use.
"""

import cython
from cython.cimports.drskit.matching.branch_and_bound import Pseudocosts, Tree
from cython.cimports.drskit.matching.node_solver import NodeSolver
from cython.cimports.drskit.matching.program import UNIT, room_for

FIRST_TOLERANCE = cython.declare(cython.longlong, 8000)  # of the core's shifted costs: 3% of a fact


class TreeSearch:
    """The two trees below the root of a solver."""

    def __init__(self, solver: NodeSolver) -> None:
        pseudocosts = Pseudocosts(solver.formulation)
        self.work = solver.work
        self.solver = solver
        self.incumbent = solver.incumbent
        self.root = solver.root
        self.core = room_for(solver.root)
        self.whole_tree = Tree(solver, self.root, pseudocosts)
        self.core_tree = Tree(solver, self.core, pseudocosts)
        self.tolerance = FIRST_TOLERANCE

    def run(self) -> cython.void:
        """Searches until the incumbent is proven or the steps run out.

        The first core gets as many steps as the relaxation took. Then each turn of the whole tree doubles the
        steps so far, and each further core adds a third.
        """
        self.settle_root()
        if self.search_core(self.work.steps):
            self.solver.tighten_root(self.work.limit)
        if self.incumbent.is_final():
            return
        self.whole_tree.begin()
        while not self.whole_tree.advance(2 * self.work.steps) and not self.incumbent.is_final():
            self.search_core(self.work.steps // 3)
        self.incumbent.upper_bound = self.whole_tree.global_bound()

    def settle_root(self) -> cython.void:
        """What the root gains holds for all branches, so they wait for as long as it gains much."""
        while not self.incumbent.is_final():
            before = self.solver.bound.total
            self.whole_tree.dive(self.root)
            self.solver.tighten_root(self.work.limit)
            if before - self.solver.bound.total < UNIT // 2:
                return

    def search_core(self, steps: cython.longlong) -> cython.bint:
        """Searches a new and wider core for so many steps. Returns False if that is too large to pay."""
        if self.incumbent.is_final():
            return False
        for column in range(self.root.size):
            self.root.keep[column] = self.root.shifted_cost[column] > -self.tolerance
        self.core.restrict(self.root)
        if 4 * self.core.size >= self.root.size:
            return False
        self.core_tree.begin()
        self.core_tree.advance(self.work.steps + steps)
        self.tolerance = min(3 * self.tolerance, UNIT)
        return True
