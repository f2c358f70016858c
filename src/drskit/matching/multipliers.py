# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The Lagrange multipliers of a program that is too large to be written out.

Neither columns nor rows are stored. Each row with a head has a *cell* of 16 bits, whose place follows from
the row's edge and variable, and the reduced cost of a column is worked out whenever it is needed.

- The *gold rows* of a gold edge and place have one cell for each system run of that role (see
  `Side.run_end`).
- The *system rows* of a gold run have one cell for each system edge of its kind. A run of a single use needs
  none, and points to cells that are always 0.
- The multiplier of a variable's own row is its *price*.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.problem import Problem, Side
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program
from cython.cimports.drskit.matching.workspace import fill
from cython.cimports.libc.string import memset

LARGEST_CELL = 2**16 - 1
MOST_CELLS = cython.declare(cython.longlong, 2_500_000_000)  # five gigabytes
REACH = cython.declare(cython.int, 80_000)  # how far a multiplier may fall in a round, in the scale of UNIT
HIGH_PRICE = cython.declare(cython.longlong, 8)  # in facts


class Multipliers:
    """The cells and the prices, in a scale in which the heaviest link fills at most half a cell."""

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        self.half = (LARGEST_CELL + 1) // 4  # half a matched fact
        while self.half > 1 and 2 * self.half * cython.cast(cython.longlong, problem.heaviest_link) > 2**16:
            self.half //= 2
        self.in_units = UNIT // 2 // self.half  # the factor from this scale to that of a Program
        self.price = work.longs(self.gold.variable_count + self.system.variable_count)
        self.gold_start = work.longs(3 * self.gold.edge_count)  # for each end, where its cells start
        self.system_start = work.longs(3 * self.gold.edge_count)
        self.run_start = work.ints(3 * problem.kind_count + 1)  # the system's runs, role by role
        self.run_variable = work.ints(3 * self.system.edge_count)
        self.run_size = work.ints(3 * self.system.edge_count)
        self.run_of = work.ints(3 * self.system.edge_count)  # see `runs_of`
        self.list_runs()
        self.lay_out()

    def allocate(self) -> cython.bint:
        """Takes the memory for the cells. Returns False if that is past the ceiling, or is refused."""
        if self.cell_count > MOST_CELLS or self.half * self.problem.heaviest_link > LARGEST_CELL:
            return False
        try:
            block = self.problem.work.longs(self.cell_count // 4 + 1)  # Their number may not fit a C int.
        except MemoryError:
            return False
        self.cells = cython.cast(cython.p_ushort, block)
        return True

    def list_runs(self) -> cython.void:
        """Numbers the system's runs within each role, in the order of their variables."""
        roles = 3 * self.problem.kind_count
        count = self.run_start + 1  # becomes the start of the next role
        fill(self.run_start, roles + 1, 0)
        for variable in range(self.system.variable_count):
            for use in range(self.system.use_start[variable], self.system.use_start[variable + 1]):
                role = self.system.use_role[use]
                if self.system.starts_run(variable, use):
                    count[role] += 1
                self.run_of[role % 3 * self.system.edge_count + self.system.use_edge[use]] = count[role] - 1
        for role in range(roles):
            self.run_start[role + 1] += self.run_start[role]
        fill(self.run_size, self.run_start[roles], 0)
        for other in range(self.system.edge_count):
            for place in range(self.system.arity(other)):
                run = self.run_start[3 * self.system.kind[other] + place]
                run += self.run_of[place * self.system.edge_count + other]
                self.run_variable[run] = self.system.ends[3 * other + place]
                self.run_size[run] += 1

    def lay_out(self) -> cython.void:
        """Gives each end of a gold edge its cells, those of one variable side by side."""
        self.cell_count = self.system.edge_count  # these stay 0
        for variable in range(self.gold.variable_count):
            use = self.gold.first_link_use(variable, self.problem.label_kinds)
            while use < self.gold.use_start[variable + 1]:
                role, stop = self.gold.use_role[use], self.gold.run_end(variable, use)
                shared: cython.longlong = 0
                if stop - use > 1:
                    shared = self.cell_count
                    self.cell_count += self.system.edges_of(role // 3)
                for member in range(use, stop):
                    end = 3 * self.gold.use_edge[member] + role % 3
                    self.gold_start[end], self.system_start[end] = self.cell_count, shared
                    self.cell_count += self.run_count(role)
                use = stop

    def share_evenly(self) -> cython.void:
        """To begin with, each fact is shared evenly between its variables, and between the two sides."""
        memset(self.cells, 0, self.system.edge_count * cython.sizeof(cython.ushort))
        for edge in range(self.gold.kind_start[self.problem.label_kinds], self.gold.edge_count):
            arity, kind = self.gold.arity(edge), self.gold.kind[edge]
            share = 2 * self.half // arity
            for place in range(arity):
                role = 3 * kind + place
                gold_rows, system_rows = self.gold_rows(edge, role), self.system_rows(edge, role)
                run_size, run_of = self.run_sizes(role), self.runs_of(role)
                if system_rows == self.cells:  # the edge is alone in its run
                    for run in range(self.run_count(role)):
                        gold_rows[run] = share
                    continue
                for run in range(self.run_count(role)):
                    gold_rows[run] = share // 2 if run_size[run] > 1 else 0
                for other in range(self.system.edges_of(kind)):
                    system_rows[other] = share - gold_rows[run_of[other]]
            self.problem.work.spend(2 * self.system.edges_of(kind))
            if self.problem.work.interrupted:
                return
        self.price_evenly(self.gold, self.price)
        self.price_evenly(self.system, self.price + self.gold.variable_count)

    def price_evenly(self, side: Side, price: cython.p_longlong) -> cython.void:
        for variable in range(side.variable_count):
            price[variable] = 0
            for use in range(side.use_start[variable], side.use_start[variable + 1]):
                price[variable] += self.half // side.arity(side.use_edge[use])

    def gold_rows(self, edge: cython.int, role: cython.int) -> cython.p_ushort:
        return self.cells + self.gold_start[3 * edge + role % 3]

    def system_rows(self, edge: cython.int, role: cython.int) -> cython.p_ushort:
        return self.cells + self.system_start[3 * edge + role % 3]

    def run_variables(self, role: cython.int) -> cython.p_int:
        return self.run_variable + self.run_start[role]

    def run_sizes(self, role: cython.int) -> cython.p_int:
        return self.run_size + self.run_start[role]

    def run_count(self, role: cython.int) -> cython.int:
        return self.run_start[role + 1] - self.run_start[role]

    def runs_of(self, role: cython.int) -> cython.p_int:
        """For each system edge of the role's kind, which of the role's runs it is in."""
        return self.run_of + role % 3 * self.system.edge_count + self.system.kind_start[role // 3]

    def link_costs(self, edge: cython.int, cost: cython.p_int) -> cython.void:
        """The reduced costs of a gold edge's links with all system edges of its kind."""
        kind, weight, half = self.gold.kind[edge], self.gold.weight[edge], self.half
        count, other_weight = self.system.edges_of(kind), self.system.weight + self.system.kind_start[kind]
        # Every link has the places 0 and 1. One loop for both is the faster.
        role0, role1, role2 = 3 * kind, 3 * kind + 1, 3 * kind + 2
        gold0, system0, run0 = self.gold_rows(edge, role0), self.system_rows(edge, role0), self.runs_of(role0)
        gold1, system1, run1 = self.gold_rows(edge, role1), self.system_rows(edge, role1), self.runs_of(role1)
        for other in range(count):
            paid = gold0[run0[other]] + system0[other] + gold1[run1[other]] + system1[other]
            cost[other] = half * min(weight, other_weight[other]) - paid
        if self.gold.arity(edge) == 3:
            gold2, system2 = self.gold_rows(edge, role2), self.system_rows(edge, role2)
            run2 = self.runs_of(role2)
            for other in range(count):
                cost[other] -= gold2[run2[other]] + system2[other]
        self.problem.work.spend(20 + count)

    def pair_costs(self, variable: cython.int, cost: cython.p_longlong) -> cython.void:
        """The reduced costs of a gold variable's pairs with all system variables, but for its own price."""
        price = self.price + self.gold.variable_count
        for partner in range(self.system.variable_count):
            cost[partner] = -price[partner]
        steps: cython.longlong = self.system.variable_count
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            edge, role = self.gold.use_edge[use], self.gold.use_role[use]
            first, count = self.system.kind_start[role // 3], self.system.edges_of(role // 3)
            partners = self.system.ends + 3 * first + role % 3
            steps += count
            if role // 3 < self.problem.label_kinds:
                for other in range(count):
                    weight: cython.longlong = min(self.gold.weight[edge], self.system.weight[first + other])
                    cost[partners[3 * other]] += self.half * weight
                continue
            gold_rows, system_rows = self.gold_rows(edge, role), self.system_rows(edge, role)
            run_variable = self.run_variables(role)
            for run in range(self.run_count(role)):
                cost[run_variable[run]] += gold_rows[run]
            # The uses of a run share its system rows, so those count only at the first.
            if system_rows != self.cells and self.gold.starts_run(variable, use):
                for other in range(count):
                    cost[partners[3 * other]] += system_rows[other]
        self.problem.work.spend(steps // 2)

    def load(self, formulation: Formulation, program: Program) -> cython.void:
        """Gives the rows of the formulation's program, as it was written, their multipliers."""
        for row in range(program.row_count):
            if program.head[row] == NO_HEAD:
                program.multiplier[row] = self.price[formulation.row_owner[row]]
            else:
                program.multiplier[row] = self.cell(formulation, row)[0]
            program.multiplier[row] *= self.in_units
        program.compute_shifted_costs()
        self.problem.work.spend(20 * cython.cast(cython.longlong, program.row_count))

    def hold_the_rest(
        self, formulation: Formulation, program: Program, cost: cython.p_longlong
    ) -> cython.void:
        """Makes a loaded program a piece of the whole one, whose other multipliers stay as they are.

        Its pairs get the reduced costs that they have in the whole. Each multiplier is cut down to its
        `reach`, and so can fall no further than that: the columns that are not written would object.
        """
        variable = -1
        for pair in range(formulation.link_count, program.size):
            if variable != formulation.gold_part[pair]:
                variable = formulation.gold_part[pair]
                self.pair_costs(variable, cost)
            reduced_cost = cost[formulation.system_part[pair]] - self.price[variable]
            program.shifted_cost[pair] = program.centre[pair] + reduced_cost * self.in_units
        for row in range(program.row_count):
            program.multiplier[row] = self.reach(program.multiplier[row] // self.in_units) * self.in_units

    def store(self, formulation: Formulation, program: Program) -> cython.void:
        """Takes the multipliers back after `hold_the_rest`. A price that has no row falls all its reach."""
        for variable in range(self.gold.variable_count + self.system.variable_count):
            self.price[variable] -= self.reach(self.price[variable])
        for row in range(program.row_count):
            multiplier = (max(0, program.multiplier[row]) + self.in_units // 2) // self.in_units
            if program.head[row] == NO_HEAD:
                self.price[formulation.row_owner[row]] += multiplier
            else:
                cell = self.cell(formulation, row)
                cell[0] = min(cell[0] - self.reach(cell[0]) + multiplier, LARGEST_CELL)
        self.problem.work.spend(20 * cython.cast(cython.longlong, program.row_count))

    def reach(self, multiplier: cython.longlong) -> cython.longlong:
        """How far a multiplier may fall in a round. A variable with many edges may start far too high."""
        return min(multiplier, max(REACH // self.in_units, multiplier - HIGH_PRICE * 2 * self.half))

    def cell(self, formulation: Formulation, row: cython.int) -> cython.p_ushort:
        """The cell of a row with a head."""
        link = formulation.program.members[formulation.program.row_start[row]]
        edge, owner = formulation.gold_part[link], formulation.row_owner[row]
        role = 3 * self.gold.kind[edge] + owner % 3
        other = formulation.system_part[link] - self.system.kind_start[self.gold.kind[edge]]
        if owner >= 3:
            return self.system_rows(edge, role) + other
        return self.gold_rows(edge, role) + self.runs_of(role)[other]
