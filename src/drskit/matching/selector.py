# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Chooses the columns of a large program that are worth writing out, by their reduced costs."""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.pricing import Pricing
from cython.cimports.drskit.matching.program import Program
from cython.cimports.drskit.matching.selection import Selection
from cython.cimports.drskit.matching.workspace import fill

NO_BOUND = cython.declare(cython.longlong, 2**62)
SUPPORTED = cython.declare(cython.int, 2**30)  # in the place of a reduced cost, marks a column of the support
MOST_MERIT = cython.declare(cython.int, 2**20)
TURN = cython.declare(cython.int, 1024)  # the whole document, in the scale of offsets


class Support:
    """The columns with a primal value, kept from one round's program for the next.

    They are listed by their gold *part*: first the links of each edge, then the pairs of each variable.
    """

    def __init__(self, formulation: Formulation) -> None:
        work, system = formulation.problem.work, formulation.system
        self.gold = formulation.gold
        self.part_count = self.gold.edge_count + self.gold.variable_count
        self.start = work.ints(self.part_count + 1)
        self.system_part = work.ints(formulation.program.column_capacity)
        self.primal = work.longs(formulation.program.column_capacity)  # the centre times the step size
        self.scratch = work.longs(max(system.edge_count, system.variable_count))
        fill(self.start, self.part_count + 1, 0)
        for index in range(max(system.edge_count, system.variable_count)):
            self.scratch[index] = 0

    def part(self, formulation: Formulation, column: cython.int) -> cython.int:
        return formulation.gold_part[column] + (0 if formulation.is_link(column) else self.gold.edge_count)

    def save(self, formulation: Formulation, program: Program) -> cython.void:
        """Takes the support of the formulation's program."""
        fill(self.start, self.part_count + 1, 0)
        count = 0
        for column in range(program.size):
            if program.centre[column] and program.primal(column):
                self.system_part[count] = formulation.system_part[column]
                self.primal[count] = program.centre[column] * program.step_size[column]
                self.start[self.part(formulation, column) + 1] += 1
                count += 1
        for part in range(self.part_count):
            self.start[part + 1] += self.start[part]

    def restore(self, formulation: Formulation, program: Program) -> cython.void:
        """Gives the columns of a new program their centres."""
        column = 0
        while column < program.size:
            part = self.part(formulation, column)
            for index in range(self.start[part], self.start[part + 1]):
                self.scratch[self.system_part[index]] = self.primal[index]
            while column < program.size and self.part(formulation, column) == part:
                primal = self.scratch[formulation.system_part[column]]
                program.centre[column] = primal // program.step_size[column]
                column += 1
            for index in range(self.start[part], self.start[part + 1]):
                self.scratch[self.system_part[index]] = 0
        program.work.spend(4 * cython.cast(cython.longlong, program.size))


class Selector:
    """Goes through the gold edges, and lists for each the system edges that are its *candidates*."""

    def __init__(self, pricing: Pricing, support: Support) -> None:
        self.work = pricing.work
        self.gold = pricing.gold
        self.system = pricing.system
        self.multipliers = pricing.multipliers
        self.pricing = pricing
        self.support = support
        self.offset = 0  # see `thin_out`
        self.candidates = self.work.ints(self.system.edge_count)
        self.merit = self.work.ints(self.system.edge_count)  # how far each lies within the tolerance

    def select(self, selection: Selection, tolerance: cython.longlong) -> cython.longlong:
        """Returns the bound, and selects what would lower it by at most `tolerance`. Both are in UNITs."""
        tolerance = tolerance // self.multipliers.in_units
        selection.clear()
        gold_prices: cython.longlong = 0
        for variable in range(self.gold.variable_count):
            if self.work.interrupted:
                return NO_BOUND
            price = self.pricing.best_pair(variable)
            gold_prices += price
            least = price - tolerance
            for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
                if self.gold.use_role[use] % 3 == 0:
                    edge = self.gold.use_edge[use]
                    count = self.list_candidates(edge, least)
                    if count > selection.width:
                        count = self.thin_out(edge, count, selection.width, tolerance)
                    selection.add(edge, self.candidates, count)
        self.offset = self.work.random(TURN)
        return self.pricing.bound(gold_prices)

    def list_candidates(self, edge: cython.int, least: cython.longlong) -> cython.int:
        """Lists the system edges of the support, and those whose link and first pair cost `least` or more."""
        kind = self.gold.kind[edge]
        first, count = self.system.kind_start[kind], self.system.edges_of(kind)
        link_cost, pair_cost = self.pricing.link_cost, self.pricing.pair_cost
        ends = self.system.ends + 3 * first
        is_label: cython.bint = kind < self.pricing.label_kinds
        part = self.gold.edge_count + self.gold.ends[3 * edge] if is_label else edge
        if is_label:
            fill(link_cost, count, 0)
        else:
            self.multipliers.link_costs(edge, link_cost)
        for index in range(self.support.start[part], self.support.start[part + 1]):
            other = self.support.system_part[index]
            if is_label:  # The support has a variable, which may have this label.
                other = self.system.find(kind, other, -1, -1)
            if other >= 0:
                link_cost[other - first] = SUPPORTED
        found = 0
        for other in range(count):
            merit = min(link_cost[other], 0) + pair_cost[ends[3 * other]] - least
            if merit >= 0 or link_cost[other] == SUPPORTED:
                self.candidates[found] = first + other
                self.merit[found] = MOST_MERIT if link_cost[other] == SUPPORTED else min(merit, MOST_MERIT)
                found += 1
        self.work.spend(count)
        return found

    def thin_out(
        self, edge: cython.int, count: cython.int, width: cython.int, tolerance: cython.int
    ) -> cython.int:
        """Keeps the best `width` candidates.

        Many are often equally good. Each round then favours one offset between the two documents, so that
        the links of a phrase are selected together, and the gold edges do not all want the same system edges.
        """
        kind, merit = self.gold.kind[edge], self.merit
        here: cython.longlong = edge - self.gold.kind_start[kind]
        here = here * TURN // self.gold.edges_of(kind)
        for index in range(count):
            there: cython.longlong = self.candidates[index] - self.system.kind_start[kind]
            distance = (there * TURN // self.system.edges_of(kind) - here + self.offset + TURN) % TURN
            merit[index] += tolerance * abs(distance - TURN // 2) // TURN
        return self.keep_best(count, width)

    def keep_best(self, count: cython.int, width: cython.int) -> cython.int:
        """Keeps the `width` candidates of the highest merit, in their order."""
        merit = self.merit
        low: cython.int = 0
        high: cython.int = 2 * MOST_MERIT
        while high - low > 1:  # finds the least merit that few enough reach
            middle = (low + high) // 2
            reaching: cython.int = 0
            for index in range(count):
                reaching += merit[index] >= middle
            if reaching > width:
                low = middle
            else:
                high = middle
        ties: cython.int = width
        for index in range(count):
            ties -= merit[index] >= high
        kept = 0
        for index in range(count):
            if merit[index] >= high or (merit[index] == low and ties > 0):
                ties -= merit[index] == low
                self.candidates[kept] = self.candidates[index]
                kept += 1
        self.work.spend(15 * cython.cast(cython.longlong, count))
        return kept
