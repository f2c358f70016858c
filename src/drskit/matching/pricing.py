# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Passes over all columns of a program that is not written out: to improve its multipliers, and to bound it.

A pass takes the gold variables in turn, and works out the reduced costs of one variable's pairs and links at
a time. So it needs no memory but the `Multipliers`.
"""

import cython
from cython.cimports.drskit.matching.multipliers import LARGEST_CELL, Multipliers
from cython.cimports.drskit.matching.program import in_units
from cython.cimports.drskit.matching.workspace import fill

MOST_SLACK = cython.declare(cython.int, 2**24)  # far more than a cell holds, and yet a C int


class Pricing:
    """The passes, with room for the reduced costs of the gold variable or edge at hand."""

    def __init__(self, multipliers: Multipliers) -> None:
        self.work = multipliers.problem.work
        self.gold = multipliers.gold
        self.system = multipliers.system
        self.multipliers = multipliers
        self.label_kinds = multipliers.problem.label_kinds
        self.pair_cost = self.work.longs(self.system.variable_count)
        self.link_cost = self.work.ints(self.system.edge_count)
        self.first = self.work.ints(self.system.edge_count)  # the most that a member of each row needs
        self.second = self.work.ints(self.system.edge_count)
        self.share = self.work.ints(self.system.variable_count)

    def descend(self, forward: cython.bint) -> cython.void:
        """One pass of block coordinate descent on the cells, by diffusion. The prices stay as they are.

        Each pair first pays its links just what they lack. It then spreads what it has left, or owes, over
        those links, so that the pairs at their other ends can pay less, or must pay more.
        """
        for index in range(self.gold.variable_count):
            variable = index if forward else self.gold.variable_count - 1 - index
            use = self.gold.first_link_use(variable, self.label_kinds)
            while use < self.gold.use_start[variable + 1]:
                role, edges = self.gold.use_role[use], self.gold.use_edge + use
                uses = self.gold.run_end(variable, use) - use
                # A link is in a gold and a system row. The first leaves its neediest link to the other.
                if uses > 1 and not forward:
                    self.tighten_system_rows(edges, uses, role, True)
                for member in range(uses):
                    self.tighten_gold_rows(edges[member], role, uses == 1, uses > 1 and forward)
                if uses > 1 and forward:
                    self.tighten_system_rows(edges, uses, role, False)
                use += uses
            self.spread_slack(variable)
            if self.work.interrupted:
                return

    def tighten_gold_rows(
        self, edge: cython.int, role: cython.int, alone: cython.bint, to_second: cython.bint
    ) -> cython.void:
        """Sets each row to what its neediest link lacks without it, or else its second neediest."""
        rows = self.multipliers.gold_rows(edge, role)
        runs, run_of = self.multipliers.run_count(role), self.multipliers.runs_of(role)
        first, second, cost = self.first, self.second, self.link_cost
        count = self.system.edges_of(role // 3)
        for run in range(runs):
            rows[run] = first[run] = second[run] = 0
        self.multipliers.link_costs(edge, cost)
        if to_second:
            for other in range(count):
                run = run_of[other]
                second[run] = max(second[run], min(first[run], cost[other]))
                first[run] = max(first[run], cost[other])
        else:
            for other in range(count):
                first[run_of[other]] = max(first[run_of[other]], cost[other])
        needed = second if to_second else first
        run_size = self.multipliers.run_sizes(role)
        for run in range(runs):
            rows[run] = needed[run] * (alone | (run_size[run] > 1))  # as `Formulation.add_rows` has them
        self.work.spend(count)

    def tighten_system_rows(
        self, edges: cython.p_int, uses: cython.int, role: cython.int, to_second: cython.bint
    ) -> cython.void:
        """The same for the system's rows of a gold run."""
        rows = self.multipliers.system_rows(edges[0], role)
        first, second, cost = self.first, self.second, self.link_cost
        count = self.system.edges_of(role // 3)
        for other in range(count):
            rows[other] = first[other] = second[other] = 0
        for member in range(uses):
            self.multipliers.link_costs(edges[member], cost)
            for other in range(count):
                second[other] = max(second[other], min(first[other], cost[other]))
                first[other] = max(first[other], cost[other])
        run_size = self.multipliers.run_sizes(role)
        run_of = self.multipliers.runs_of(role)
        for other in range(count):
            # A system run of a single use has no gold rows to leave anything to.
            rows[other] = second[other] if to_second and run_size[run_of[other]] > 1 else first[other]
        self.work.spend(count)

    def spread_slack(self, variable: cython.int) -> cython.void:
        """Shares the reduced cost of each pair of a gold variable among the pair itself and its rows."""
        share, cost = self.share, self.pair_cost
        start, stop = self.gold.first_link_use(variable, self.label_kinds), self.gold.use_start[variable + 1]
        self.multipliers.pair_costs(variable, cost)
        fill(share, self.system.variable_count, 1)  # at first, the number of shares
        use = start
        while use < stop:
            role, uses = self.gold.use_role[use], self.gold.run_end(variable, use) - use
            for run in range(self.multipliers.run_start[role], self.multipliers.run_start[role + 1]):
                share[self.multipliers.run_variable[run]] += min(uses, self.multipliers.run_size[run])
            use += uses
        price = self.multipliers.price[variable]
        for partner in range(self.system.variable_count):
            slack: cython.int = max(-MOST_SLACK, min(price - cost[partner], MOST_SLACK))
            share[partner] = slack // share[partner]
        use = start
        while use < stop:
            role, uses = self.gold.use_role[use], self.gold.run_end(variable, use) - use
            run_variable = self.multipliers.run_variables(role)
            run_size, run_of = self.multipliers.run_sizes(role), self.multipliers.runs_of(role)
            # The fewer rows of two runs get the shares: that reaches all their links at the lower cost.
            for member in range(use, use + uses):
                rows = self.multipliers.gold_rows(self.gold.use_edge[member], role)
                for run in range(self.multipliers.run_count(role)):
                    rows[run] = _cell(rows[run] + share[run_variable[run]] * (uses <= run_size[run]))
            if uses > 1:
                rows = self.multipliers.system_rows(self.gold.use_edge[use], role)
                for other in range(self.system.edges_of(role // 3)):
                    run = run_of[other]
                    rows[other] = _cell(rows[other] + share[run_variable[run]] * (uses > run_size[run]))
            self.work.spend(cython.cast(cython.longlong, uses) * self.multipliers.run_count(role))
            use += uses
        self.work.spend(self.system.variable_count)

    def bound(self, gold_prices: cython.longlong) -> cython.longlong:
        """The Lagrangian bound of the whole program in UNITs, from the weights and the multipliers alone.

        `gold_prices` is the sum of `best_pair` over the gold variables, so that no reduced cost is positive.
        """
        total = gold_prices
        for partner in range(self.system.variable_count):
            total += self.multipliers.price[self.gold.variable_count + partner]
        total *= self.multipliers.in_units
        for edge in range(self.gold.kind_start[self.label_kinds]):
            if self.gold.arity(edge) == 0:
                other = self.system.kind_start[self.gold.kind[edge]]
                total += in_units(min(self.gold.weight[edge], self.system.weight[other]))
        return total

    def best_pair(self, variable: cython.int) -> cython.longlong:
        """The least price that leaves no pair of a gold variable with a positive reduced cost.

        What a link lacks is charged to its first pair. Leaves the pairs' costs, before this price, in
        `pair_cost`.
        """
        cost, lacking = self.pair_cost, self.first
        self.multipliers.pair_costs(variable, cost)
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            role = self.gold.use_role[use]
            if role % 3 == 0 and role // 3 >= self.label_kinds:
                run_of, link_cost = self.multipliers.runs_of(role), self.link_cost
                run_variable = self.multipliers.run_variables(role)
                self.multipliers.link_costs(self.gold.use_edge[use], link_cost)
                fill(lacking, self.multipliers.run_count(role), 0)
                for other in range(self.system.edges_of(role // 3)):
                    lacking[run_of[other]] = max(lacking[run_of[other]], link_cost[other])
                for run in range(self.multipliers.run_count(role)):
                    cost[run_variable[run]] += lacking[run]
                self.work.spend(self.system.edges_of(role // 3))
        price: cython.longlong = 0
        for partner in range(self.system.variable_count):
            price = max(price, cost[partner])
        return price


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cell(multiplier: cython.int) -> cython.int:
    return max(0, min(multiplier, LARGEST_CELL))
