# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Writes the matching problem as a program, and reads a mapping off the program's relaxation.

The choices are the links, and the pairs of variables that a link or a common label needs. Each variable has a
row of its pairs. Each pair heads rows of the links that need it: one for each gold form and one for each
system form, as a form can match only once. Those rows are what makes the relaxation tight.
"""

import cython
from cython.cimports.drskit.matching.growth import VOTE, Growth
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.program import CERTAIN, NO_HEAD, UNIT, Program, profit_of
from cython.cimports.drskit.matching.workspace import fill


class Formulation:
    """The program of a problem, and what each of its choices stands for."""

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        gold_variables, system_variables = self.gold.variable_count, self.system.variable_count
        pairs = min(problem.end_count, cython.cast(cython.longlong, gold_variables) * system_variables)
        choices = problem.link_count + pairs
        rows = problem.end_count + gold_variables + system_variables
        self.program = Program(choices, rows, 2 * (problem.end_count + pairs), work)
        self.link_count = problem.link_count
        self.pair_count = self.entry_count = 0
        # The two forms of a link, or the two variables of a pair. Links come first.
        self.gold_part = work.ints(choices)
        self.system_part = work.ints(choices)
        self.first_link = work.ints(self.gold.form_count)  # plus a system form's number, it gives their link
        # A run is the uses of one variable in one role. It is noted at the end that is its first use.
        self.run_start = work.ints(3 * self.system.form_count)
        self.run_size = work.ints(3 * self.system.form_count)
        self.pair_choice = work.ints(pairs)
        self.pair_partner = work.ints(pairs)
        # For the pairs of the gold variable at hand, by system variable.
        self.load = work.ints(system_variables)  # 1 for each link, more for a label
        self.label_weight = work.ints(system_variables)
        self.choice = work.ints(system_variables)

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
                self.program.members[self.entry_count] = self.pair_choice[pair]
                self.entry_count += 1
            self.close_row(NO_HEAD, 0)
            self.problem.work.spend(10 * (self.pair_count - first))
            if self.problem.work.interrupted:
                return
        self.add_system_rows()
        self.program.weigh()
        self.program.apply_prices()
        self.program.count_jumps()
        self.problem.work.spend(4 * self.program.extent())

    def add_choice(self, gold_part: cython.int, system_part: cython.int, weight: cython.int) -> cython.int:
        choice = self.program.size
        self.program.size += 1
        self.gold_part[choice], self.system_part[choice] = gold_part, system_part
        self.program.origin[choice] = choice
        self.program.weight[choice] = weight
        self.program.pull[choice] = 0
        return choice

    def close_row(self, head: cython.int, price: cython.longlong) -> cython.void:
        """Makes a row of the members written since the last, if there are any."""
        row = self.program.row_count
        if self.entry_count > self.program.row_start[row]:
            self.program.head[row], self.program.price[row] = head, price
            self.program.row_start[row + 1] = self.entry_count
            self.program.row_count += 1

    def add_links(self) -> cython.void:
        for form in range(self.gold.form_count):
            kind, weight = self.gold.kind[form], self.gold.weight[form]
            first = self.system.kind_start[kind]
            if kind >= self.problem.label_kinds:
                self.first_link[form] = self.program.size - first
                for other in range(first, self.system.kind_start[kind + 1]):
                    self.add_choice(form, other, min(weight, self.system.weight[other]))
            elif self.gold.ends[3 * form] < 0:
                self.program.constant += profit_of(min(weight, self.system.weight[first]))

    def find_runs(self) -> cython.void:
        fill(self.run_size, 3 * self.system.form_count, 0)
        for variable in range(self.system.variable_count):
            use = self.system.use_start[variable]
            while use < self.system.use_start[variable + 1]:
                end = 3 * self.system.use_form[use] + self.system.use_role[use] % 3
                self.run_start[end] = use
                self.run_size[end] = self.system.run_end(variable, use) - use
                use += self.run_size[end]

    def add_pairs(self, variable: cython.int) -> cython.void:
        first = self.pair_count
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            form = self.gold.use_form[use]
            kind, place = self.gold.kind[form], self.gold.use_role[use] % 3
            for other in range(self.system.kind_start[kind], self.system.kind_start[kind + 1]):
                partner = self.system.ends[3 * other + place]
                if self.load[partner] == 0:
                    self.pair_partner[self.pair_count] = partner
                    self.pair_count += 1
                    self.label_weight[partner] = 0
                if kind < self.problem.label_kinds:
                    self.load[partner] += 2
                    self.label_weight[partner] += min(self.gold.weight[form], self.system.weight[other])
                else:
                    self.load[partner] += 1
                    self.choice[partner] = self.first_link[form] + other
        for pair in range(first, self.pair_count):
            partner = self.pair_partner[pair]
            # Most pairs serve a single link and nothing else. The link then stands in for the pair.
            if self.load[partner] > 1:
                self.choice[partner] = self.add_choice(variable, partner, self.label_weight[partner])
            self.pair_choice[pair] = self.choice[partner]

    def add_link_rows(self, variable: cython.int) -> cython.void:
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
                            self.choice[partner], use, uses, self.run_start[end], self.run_size[end]
                        )
            use += uses

    def add_block(
        self, head: cython.int, use: cython.int, uses: cython.int, other: cython.int, others: cython.int
    ) -> cython.void:
        """The rows of the links between a gold and a system run. If one run is a single use, one will do."""
        forms, other_forms = self.gold.use_form + use, self.system.use_form + other
        members = self.program.members
        # To begin with, the pairs of a link share its profit evenly.
        share = UNIT // 2 if self.gold.ends[3 * forms[0] + 2] < 0 else UNIT // 3
        gold_share = share if uses <= others else 0  # the bound is lower if the fewer rows have it
        if others > 1 or uses == 1:
            for one in range(uses):
                for two in range(others):
                    members[self.entry_count + two] = self.first_link[forms[one]] + other_forms[two]
                self.entry_count += others
                self.close_row(head, gold_share)
        if uses > 1:
            for two in range(others):
                for one in range(uses):
                    members[self.entry_count + one] = self.first_link[forms[one]] + other_forms[two]
                self.entry_count += uses
                self.close_row(head, share - gold_share)

    def add_system_rows(self) -> cython.void:
        cursor = self.load
        for pair in range(self.pair_count):
            cursor[self.pair_partner[pair]] += 1
        for partner in range(self.system.variable_count):
            cursor[partner], self.entry_count = self.entry_count, self.entry_count + cursor[partner]
            self.close_row(NO_HEAD, 0)
        for pair in range(self.pair_count):
            partner = self.pair_partner[pair]
            self.program.members[cursor[partner]] = self.pair_choice[pair]
            cursor[partner] += 1

    def round(self, program: Program, growth: Growth) -> cython.void:
        """Grows a mapping from the levels of this program or a restriction of it."""
        growth.clear()
        for index in range(program.settled_count):
            self.advise(growth, program.settled[index], CERTAIN)
        for choice in range(program.size):
            if program.pull[choice] and program.level(choice) > CERTAIN // 16:
                self.advise(growth, program.origin[choice], program.level(choice))
        program.work.spend(program.size + 20 * program.settled_count)
        growth.complete()

    def advise(self, growth: Growth, origin: cython.int, level: cython.int) -> cython.void:
        """Passes on the pair, or the link's pairs, as fixed if the level is high and as an offer if not."""
        ends, other_ends, arity = self.gold_part + origin, self.system_part + origin, 1
        if origin < self.link_count:
            arity = self.gold.arity(ends[0])
            ends, other_ends = self.gold.ends + 3 * ends[0], self.system.ends + 3 * other_ends[0]
        score = (8 if arity == 1 else 4) * VOTE * level // CERTAIN
        for place in range(arity):
            if level > CERTAIN * 4 // 5:
                growth.fix(ends[place], other_ends[place])
            else:
                growth.suggest(ends[place], other_ends[place], score)
