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
from cython.cimports.drskit.matching.program import NO_HEAD, UNIT, Program, in_units
from cython.cimports.drskit.matching.selection import Selection
from cython.cimports.drskit.matching.workspace import fill


class Formulation:
    """The program of the selected part of a problem, and what each of its columns stands for.

    A column's *origin* is its number here, which it keeps in every restriction of the program.
    """

    def __init__(self, selection: Selection, stand_ins: cython.bint) -> None:
        """Makes room for as much as the selection has tallied."""
        problem = selection.problem
        work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        self.selection = selection
        self.stand_ins = stand_ins  # whether a link may stand in for a pair that serves nothing else
        gold_variables, system_variables = self.gold.variable_count, self.system.variable_count
        pairs = min(selection.end_count, cython.cast(cython.longlong, gold_variables) * system_variables)
        columns = selection.link_count + pairs
        rows = 2 * selection.end_count + gold_variables + system_variables  # an end is in two rows at most
        self.program = Program(columns, rows, 2 * (selection.end_count + pairs), work)
        self.link_count = self.pair_count = self.entry_count = 0
        # The two edges of a link, or the two variables of a pair. Links come first.
        self.gold_part = work.ints(columns)
        self.system_part = work.ints(columns)
        self.first_link = work.ints(self.gold.edge_count + 1)  # where the links of each gold edge start
        # For a row without a head, its variable, with the system's numbered after the gold ones. For any
        # other, the place that it is about, plus 3 if it is a system edge's row.
        self.row_owner = work.ints(rows)
        self.run_size = work.ints(3 * self.system.edge_count)  # for each end; see `Side.run_end`
        self.pair_column = work.ints(pairs)
        self.pair_partner = work.ints(pairs)
        self.pair_weight = work.ints(pairs)  # indexed by origin minus `link_count`
        # For the pairs of the gold variable at hand, by system variable.
        self.load = work.ints(system_variables)  # 1 for each link, more for a label
        self.label_weight = work.ints(system_variables)
        self.column = work.ints(system_variables)
        # Linked lists of the links that share a system variable or a system edge.
        self.first_sharing = work.ints(max(system_variables, self.system.edge_count))
        self.next_sharing = work.ints(selection.link_count)
        fill(self.first_sharing, max(system_variables, self.system.edge_count), -1)
        self.find_runs()

    def build(self) -> cython.void:
        """Writes the program, or leaves it unusable if the search is interrupted."""
        self.program.clear()
        self.pair_count = self.entry_count = 0
        self.add_links()
        fill(self.load, self.system.variable_count, 0)
        for variable in range(self.gold.variable_count):
            first = self.pair_count
            self.add_pairs(variable)
            self.add_link_rows(variable)
            for pair in range(first, self.pair_count):
                self.load[self.pair_partner[pair]] = 0
                self.program.members[self.entry_count] = self.pair_column[pair]
                self.entry_count += 1
            self.close_row(NO_HEAD, variable, 0)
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

    def close_row(self, head: cython.int, owner: cython.int, multiplier: cython.longlong) -> cython.void:
        """Makes a row of the members written since the last, if there are any."""
        row = self.program.row_count
        if self.entry_count > self.program.row_start[row]:
            self.program.head[row], self.program.multiplier[row] = head, multiplier
            self.row_owner[row] = owner
            self.program.row_start[row + 1] = self.entry_count
            self.program.row_count += 1

    def add_links(self) -> cython.void:
        """Adds a column for each selected link, and the facts without variables to the constant."""
        for edge in range(self.gold.edge_count):
            kind, weight = self.gold.kind[edge], self.gold.weight[edge]
            self.first_link[edge] = self.program.size
            if kind >= self.problem.label_kinds:
                others = self.selection.others + self.selection.start[edge]
                for index in range(self.selection.count[edge]):
                    self.add_column(edge, others[index], min(weight, self.system.weight[others[index]]))
            elif self.gold.ends[3 * edge] < 0:
                self.program.constant += in_units(
                    min(weight, self.system.weight[self.system.kind_start[kind]])
                )
        self.link_count = self.first_link[self.gold.edge_count] = self.program.size

    def find_runs(self) -> cython.void:
        for variable in range(self.system.variable_count):
            use = self.system.use_start[variable]
            while use < self.system.use_start[variable + 1]:
                stop = self.system.run_end(variable, use)
                for member in range(use, stop):
                    self.run_size[3 * self.system.use_edge[member] + self.system.use_role[use] % 3] = (
                        stop - use
                    )
                use = stop

    def add_pairs(self, variable: cython.int) -> cython.void:
        """Adds the columns of the pairs that one gold variable's selected edges need."""
        first = self.pair_count
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            edge, place = self.gold.use_edge[use], self.gold.use_role[use] % 3
            may_stand_in: cython.bint = self.stand_ins and self.gold.kind[edge] >= self.problem.label_kinds
            others = self.selection.others + self.selection.start[edge]
            for index in range(self.selection.count[edge]):
                partner = self.system.ends[3 * others[index] + place]
                if self.load[partner] == 0:
                    self.pair_partner[self.pair_count] = partner
                    self.pair_count += 1
                    self.label_weight[partner] = 0
                self.load[partner] += 1 if may_stand_in else 2
                self.column[partner] = self.first_link[edge] + index
        self.weigh_labels(variable)
        for pair in range(first, self.pair_count):
            partner = self.pair_partner[pair]
            # Most pairs serve a single link and nothing else. The link then stands in for the pair.
            if self.load[partner] > 1:
                self.column[partner] = self.add_column(variable, partner, self.label_weight[partner])
                self.pair_weight[self.column[partner] - self.link_count] = self.label_weight[partner]
            self.pair_column[pair] = self.column[partner]

    def weigh_labels(self, variable: cython.int) -> cython.void:
        """Gives each pair the weight of all the labels that it matches, whether they are selected or not."""
        for use in range(
            self.gold.use_start[variable], self.gold.first_link_use(variable, self.problem.label_kinds)
        ):
            edge = self.gold.use_edge[use]
            kind = self.gold.kind[edge]
            for other in range(self.system.kind_start[kind], self.system.kind_start[kind + 1]):
                partner = self.system.ends[3 * other]
                if self.load[partner]:
                    self.load[partner] += 2
                    self.label_weight[partner] += min(self.gold.weight[edge], self.system.weight[other])

    def add_link_rows(self, variable: cython.int) -> cython.void:
        """Adds the rows that the pairs of one gold variable head: in one go, as `program` requires."""
        use = self.gold.first_link_use(variable, self.problem.label_kinds)
        while use < self.gold.use_start[variable + 1]:
            uses, place = self.gold.run_end(variable, use) - use, self.gold.use_role[use] % 3
            for member in range(use, use + uses):
                self.add_rows(self.gold.use_edge + member, 1, uses, place)
            if uses > 1:
                self.add_rows(self.gold.use_edge + use, uses, uses, place)
            use += uses

    def add_rows(
        self, edges: cython.p_int, count: cython.int, uses: cython.int, place: cython.int
    ) -> cython.void:
        """The rows of one gold edge in a run of `uses`, or else the system's rows for the whole run."""
        of_system: cython.bint = count > 1
        for index in range(count - 1, -1, -1):
            for link in range(self.first_link[edges[index] + 1] - 1, self.first_link[edges[index]] - 1, -1):
                shared = (
                    self.system_part[link]
                    if of_system
                    else self.system.ends[3 * self.system_part[link] + place]
                )
                self.next_sharing[link], self.first_sharing[shared] = self.first_sharing[shared], link
        # To begin with, the pairs of a link share its weight evenly as multipliers.
        share = UNIT // self.gold.arity(edges[0])
        for index in range(count):
            for link in range(self.first_link[edges[index]], self.first_link[edges[index] + 1]):
                end = 3 * self.system_part[link] + place
                partner, others = self.system.ends[end], self.run_size[end]
                shared = self.system_part[link] if of_system else partner
                member, self.first_sharing[shared] = self.first_sharing[shared], -1
                # Where the system's run is a single use, its row says all that the gold edges' rows would.
                if self.load[partner] > 1 and (of_system or others > 1 or uses == 1):
                    while member >= 0:
                        self.program.members[self.entry_count] = member
                        self.entry_count += 1
                        member = self.next_sharing[member]
                    # The bound is lower if the fewer rows have the share.
                    multiplier = share if of_system == (uses > others) else 0
                    self.close_row(self.column[partner], place + 3 * of_system, multiplier)

    def add_system_rows(self) -> cython.void:
        """Adds a row for the pairs of each system variable, by a counting sort."""
        cursor = self.load
        for pair in range(self.pair_count):
            cursor[self.pair_partner[pair]] += 1
        for partner in range(self.system.variable_count):
            cursor[partner], self.entry_count = self.entry_count, self.entry_count + cursor[partner]
            self.close_row(NO_HEAD, self.gold.variable_count + partner, 0)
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
