# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Solves the relaxation of a large program by column generation.

Few columns ever get a primal value. So each *round* writes a small program, for the columns whose reduced
cost is nearly 0, and sweeps it. Its multipliers then go back to the whole program, where `pricing` bounds all
columns and `selector` finds those that the next round needs.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.greedy import Greedy
from cython.cimports.drskit.matching.incumbent import Incumbent
from cython.cimports.drskit.matching.multipliers import Multipliers
from cython.cimports.drskit.matching.node_solver import NodeSolver
from cython.cimports.drskit.matching.pricing import Pricing
from cython.cimports.drskit.matching.program import UNIT
from cython.cimports.drskit.matching.relaxation import adapt_proximal_weight, flag_working_set
from cython.cimports.drskit.matching.selection import Selection
from cython.cimports.drskit.matching.selector import Selector, Support

WIDTH = cython.declare(cython.int, 64)  # the most system edges that a round selects for one gold edge
MOST_SELECTED = cython.declare(cython.int, 3_000_000)  # in all; it narrows the width in a huge problem
TOLERANCE = cython.declare(cython.int, 40_000)  # how far below 0 a reduced cost may be, in UNITs
SWEEPS_PER_ROUND = cython.declare(cython.int, 20)

# In rounds at the present pace: how long it would take the bound to close the gap.
SETTLED = cython.declare(cython.int, 4)
TAILED_OFF = cython.declare(cython.int, 8)
IDLE_ROUNDS = cython.declare(cython.int, 2)
FIRST_ROUNDS = cython.declare(cython.int, 3)  # in which the bound may still rise

# For a program that `is_thin`.
THIN_WIDTH = cython.declare(cython.int, 16)
THIN_DESCENTS = cython.declare(cython.int, 4)


class ColumnGeneration:
    """The multipliers of the whole program, and a solver for the part of it that is written out."""

    def __init__(self, incumbent: Incumbent, greedy: Greedy, multipliers: Multipliers) -> None:
        problem = incumbent.problem
        self.work = problem.work
        self.incumbent = incumbent
        self.multipliers = multipliers
        self.pricing = Pricing(multipliers)
        edges = problem.gold.edge_count
        width = max(1, min(WIDTH, MOST_SELECTED // edges))
        self.selection = Selection(problem, width, width * edges)
        self.selection.tally_room()
        self.formulation = Formulation(self.selection, False)
        self.solver = NodeSolver(incumbent, greedy, self.formulation)
        self.support = Support(self.formulation)
        self.selector = Selector(self.pricing, self.support)
        self.bound = 0  # that of the present multipliers, in UNITs
        self.pace = 0  # how far it has lately fallen in a round
        self.rounds = 0
        self.next_dive = FIRST_ROUNDS

    def begin(self) -> cython.void:
        """Runs the first rounds."""
        self.multipliers.share_evenly()
        if not self.work.interrupted:
            self.price()
        while self.rounds < FIRST_ROUNDS and not self.incumbent.is_final():
            self.run_round()

    def advance(self, until: cython.longlong) -> cython.void:
        """Runs rounds up to step `until`, or until some in a row have hardly narrowed the gap."""
        idle, narrowest = 0, self.gap()
        while idle < IDLE_ROUNDS and self.work.steps < until and not self.incumbent.is_final():
            self.run_round()
            gain = narrowest - self.gap()
            narrowest = min(narrowest, self.gap())
            idle = 0 if gain >= UNIT or (gain > 0 and self.pace > narrowest // TAILED_OFF) else idle + 1

    def run_round(self) -> cython.void:
        bound = self.bound
        self.solve_selection()
        # A dive finds much better mappings than a rounding, but only once the relaxation has settled.
        if self.rounds >= self.next_dive and self.pace * SETTLED < self.gap():
            self.dive()
        self.price()
        self.pace = (self.pace + bound - self.bound) // 2

    def is_thin(self) -> cython.bint:
        """Whether the primal values are spread over many like partners, as when one sentence is repeated.

        The selection is then only a sample of the columns that matter, and the bound falls slowly.
        """
        return self.solver.root.log_proximal_weight >= 2

    def solve_selection(self) -> cython.void:
        """Sweeps the program of the selected columns, and rounds it."""
        self.write(self.formulation)
        if self.work.interrupted:
            return
        self.multipliers.hold_the_rest(self.formulation, self.solver.root, self.pricing.pair_cost)
        for _ in range(2):
            adapt_proximal_weight(self.solver.root)
            self.solver.sweep(self.solver.root, SWEEPS_PER_ROUND // 2)
        self.multipliers.store(self.formulation, self.solver.root)
        self.support.save(self.formulation, self.solver.root)
        self.solver.round(self.solver.root)
        self.rounds += 1

    def dive(self) -> cython.void:
        """Dives on this round's program itself, as the next round writes a new one."""
        if self.incumbent.is_final():
            return
        self.next_dive = self.rounds + 2
        self.multipliers.load(self.formulation, self.solver.root)
        flag_working_set(self.solver.root)
        self.solver.root.restrict(self.solver.root)
        self.solver.dive(self.solver.root)

    def price(self) -> cython.void:
        """Improves the multipliers, bounds the whole program, and selects the columns for the next round."""
        if self.is_thin():  # Passes over all columns then gain more than a larger sample does.
            self.selection.width = min(self.selection.width, THIN_WIDTH)
        for index in range(THIN_DESCENTS if self.is_thin() else 1):
            self.pricing.descend((self.rounds + index) % 2 == 0)
        self.bound = self.selector.select(self.selection, TOLERANCE)
        self.incumbent.upper_bound = min(self.incumbent.upper_bound, self.bound // UNIT)

    def gap(self) -> cython.longlong:
        """As `Bound.gap`."""
        return self.bound - UNIT * (cython.cast(cython.longlong, self.incumbent.matched) + 1)

    def write(self, formulation: Formulation) -> cython.void:
        """Writes a program that goes on from the present multipliers and primal values."""
        if not self.work.interrupted:
            formulation.build()
        if not self.work.interrupted:
            formulation.program.log_proximal_weight = self.formulation.program.log_proximal_weight
            self.support.restore(formulation, formulation.program)
            self.multipliers.load(formulation, formulation.program)
