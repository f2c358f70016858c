# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Writes the matching problem as a 0-1 program.

A *pair* x[u, v] maps gold variable u to system variable v. A *link* y[e, f] matches gold edge e with system
edge f. The weight of a pair is that of the labels it matches; that of a link is the lesser of its edges'.

    maximise    sum of weight[u, v] * x[u, v]  +  sum of weight[e, f] * y[e, f]
    subject to  sum over v of x[u, v] <= 1                       for each gold variable u
                sum over u of x[u, v] <= 1                       for each system variable v
                sum over f with f[p] = v of y[e, f] <= x[u, v]   for each e, place p and v, where u = e[p]
                sum over e with e[p] = u of y[e, f] <= x[u, v]   for each f, place p and u, where v = f[p]

The last two families sum over all links of an edge that need the same pair. That makes the relaxation much
tighter than one row y[e, f] <= x[u, v] for each link would.
"""

import cython
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program, in_units
from cython.cimports.drskit.matching.workspace import fill


class Formulation:
    """The program of a problem, and what each of its columns stands for.

    A column's *origin* is its number here, which it keeps in every restriction of the program.
    """

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        gold_variables, system_variables = self.gold.variable_count, self.system.variable_count
        pairs = min(problem.end_count, cython.cast(cython.longlong, gold_variables) * system_variables)
        columns = problem.link_count + pairs
        rows = problem.end_count + gold_variables + system_variables
        self.program = Program(columns, rows, 2 * (problem.end_count + pairs), work)
        self.link_count = problem.link_count
        self.pair_count = self.entry_count = 0
        # The two edges of a link, or the two variables of a pair. Links come first.
        self.gold_part = work.ints(columns)
        self.system_part = work.ints(columns)
        self.first_link = work.ints(self.gold.edge_count)  # plus a system edge's number, it gives their link
        # The runs of the system's uses (see `Side.run_end`), each noted at the end that is its first use.
        self.run_start = work.ints(3 * self.system.edge_count)
        self.run_size = work.ints(3 * self.system.edge_count)
        self.pair_column = work.ints(pairs)
        self.pair_partner = work.ints(pairs)
        self.pair_weight = work.ints(pairs)  # indexed by origin minus `link_count`
        # For the pairs of the gold variable at hand, by system variable.
        self.load = work.ints(system_variables)  # 1 for each link, more for a label
        self.label_weight = work.ints(system_variables)
        self.column = work.ints(system_variables)

    def build(self) -> cython.void:
        """Writes the program, or leaves it unusable if the search is interrupted."""
        self.add_links()
        self.find_runs()
        fill(self.load, self.system.variable_count, 0)
        for variable in range(self.gold.variable_count):
            first = self.pair_count
            self.add_pairs(variable)
            self.add_link_rows(variable)
            for pair in range(first, self.pair_count):
                self.load[self.pair_partner[pair]] = 0
                self.program.members[self.entry_count] = self.pair_column[pair]
                self.entry_count += 1
            self.close_row(NO_HEAD, 0)
            self.problem.work.spend(10 * (self.pair_count - first))
            if self.problem.work.interrupted:
                return
        self.add_system_rows()
        self.program.set_step_sizes()
        self.program.compute_shifted_costs()
        self.program.count_cache_misses()
        self.problem.work.spend(4 * self.program.steps_per_pass())

    def add_column(self, gold_part: cython.int, system_part: cython.int, weight: cython.int) -> cython.int:
        column = self.program.size
        self.program.size += 1
        self.gold_part[column], self.system_part[column] = gold_part, system_part
        self.program.origin[column] = column
        self.program.weight[column] = weight
        self.program.centre[column] = 0
        return column

    def close_row(self, head: cython.int, multiplier: cython.longlong) -> cython.void:
        """Makes a row of the members written since the last, if there are any."""
        row = self.program.row_count
        if self.entry_count > self.program.row_start[row]:
            self.program.head[row], self.program.multiplier[row] = head, multiplier
            self.program.row_start[row + 1] = self.entry_count
            self.program.row_count += 1

    def add_links(self) -> cython.void:
        """Adds a column for each link, and the facts without variables to the constant."""
        for edge in range(self.gold.edge_count):
            kind, weight = self.gold.kind[edge], self.gold.weight[edge]
            first = self.system.kind_start[kind]
            if kind >= self.problem.label_kinds:
                self.first_link[edge] = self.program.size - first
                for other in range(first, self.system.kind_start[kind + 1]):
                    self.add_column(edge, other, min(weight, self.system.weight[other]))
            elif self.gold.ends[3 * edge] < 0:
                self.program.constant += in_units(min(weight, self.system.weight[first]))

    def find_runs(self) -> cython.void:
        fill(self.run_size, 3 * self.system.edge_count, 0)
        for variable in range(self.system.variable_count):
            use = self.system.use_start[variable]
            while use < self.system.use_start[variable + 1]:
                end = 3 * self.system.use_edge[use] + self.system.use_role[use] % 3
                self.run_start[end] = use
                self.run_size[end] = self.system.run_end(variable, use) - use
                use += self.run_size[end]

    def add_pairs(self, variable: cython.int) -> cython.void:
        """Adds the columns of the pairs of one gold variable."""
        first = self.pair_count
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            edge = self.gold.use_edge[use]
            kind, place = self.gold.kind[edge], self.gold.use_role[use] % 3
            for other in range(self.system.kind_start[kind], self.system.kind_start[kind + 1]):
                partner = self.system.ends[3 * other + place]
                if self.load[partner] == 0:
                    self.pair_partner[self.pair_count] = partner
                    self.pair_count += 1
                    self.label_weight[partner] = 0
                if kind < self.problem.label_kinds:
                    self.load[partner] += 2
                    self.label_weight[partner] += min(self.gold.weight[edge], self.system.weight[other])
                else:
                    self.load[partner] += 1
                    self.column[partner] = self.first_link[edge] + other
        for pair in range(first, self.pair_count):
            partner = self.pair_partner[pair]
            # Most pairs serve a single link and nothing else. The link then stands in for the pair.
            if self.load[partner] > 1:
                self.column[partner] = self.add_column(variable, partner, self.label_weight[partner])
                self.pair_weight[self.column[partner] - self.link_count] = self.label_weight[partner]
            self.pair_column[pair] = self.column[partner]

    def add_link_rows(self, variable: cython.int) -> cython.void:
        """Adds the rows that the pairs of one gold variable head."""
        use = self.gold.use_start[variable]
        while use < self.gold.use_start[variable + 1]:
            uses = self.gold.run_end(variable, use) - use
            kind, place = self.gold.use_role[use] // 3, self.gold.use_role[use] % 3
            if kind >= self.problem.label_kinds:
                for other in range(self.system.kind_start[kind], self.system.kind_start[kind + 1]):
                    end = 3 * other + place
                    partner = self.system.ends[end]
                    if self.run_size[end] and self.load[partner] > 1:
                        self.add_block(
                            self.column[partner], use, uses, self.run_start[end], self.run_size[end]
                        )
            use += uses

    def add_block(
        self, head: cython.int, use: cython.int, uses: cython.int, other: cython.int, others: cython.int
    ) -> cython.void:
        """The rows of the links between a gold and a system run. If one run is a single use, one will do."""
        edges, other_edges = self.gold.use_edge + use, self.system.use_edge + other
        members = self.program.members
        # To begin with, the pairs of a link share its weight evenly as multipliers.
        share = UNIT // 2 if self.gold.ends[3 * edges[0] + 2] < 0 else UNIT // 3
        gold_share = share if uses <= others else 0  # the bound is lower if the fewer rows have it
        if others > 1 or uses == 1:
            for one in range(uses):
                for two in range(others):
                    members[self.entry_count + two] = self.first_link[edges[one]] + other_edges[two]
                self.entry_count += others
                self.close_row(head, gold_share)
        if uses > 1:
            for two in range(others):
                for one in range(uses):
                    members[self.entry_count + one] = self.first_link[edges[one]] + other_edges[two]
                self.entry_count += uses
                self.close_row(head, share - gold_share)

    def add_system_rows(self) -> cython.void:
        """Adds a row for the pairs of each system variable, by a counting sort."""
        cursor = self.load
        for pair in range(self.pair_count):
            cursor[self.pair_partner[pair]] += 1
        for partner in range(self.system.variable_count):
            cursor[partner], self.entry_count = self.entry_count, self.entry_count + cursor[partner]
            self.close_row(NO_HEAD, 0)
        for pair in range(self.pair_count):
            partner = self.pair_partner[pair]
            self.program.members[cursor[partner]] = self.pair_column[pair]
            cursor[partner] += 1

    def is_link(self, origin: cython.int) -> cython.bint:
        return origin < self.link_count

    def weight(self, origin: cython.int) -> cython.int:
        """A column's weight, which holds after a program has dropped the column."""
        if self.is_link(origin):
            return min(self.gold.weight[self.gold_part[origin]], self.system.weight[self.system_part[origin]])
        return self.pair_weight[origin - self.link_count]

    def arity(self, origin: cython.int) -> cython.int:
        """How many pairs a column stands for. `gold_ends` and `system_ends` list their variables."""
        return self.gold.arity(self.gold_part[origin]) if self.is_link(origin) else 1

    def gold_ends(self, origin: cython.int) -> cython.p_int:
        part = self.gold_part + origin
        return self.gold.ends + 3 * part[0] if self.is_link(origin) else part

    def system_ends(self, origin: cython.int) -> cython.p_int:
        part = self.system_part + origin
        return self.system.ends + 3 * part[0] if self.is_link(origin) else part
