# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""One of the two fact sets, indexed for a search.

A *kind* is a key and shape that both sides have; facts of no kind can never match and are left out. Equal
facts make one *form*, whose weight counts them in halves: a symmetric fact gives one half to each order of
its variables, so that nothing else needs to know about symmetry. A *use* is a variable's place in a form,
and its *role* is ``3 * kind + place``.
"""

import cython
from cython.cimports.drskit.matching.facts import SHAPES, SYMMETRIC_AB, SYMMETRIC_ABC, FactSet
from cython.cimports.drskit.matching.workspace import Workspace, fill


class Side:
    """Forms grouped by kind, and for each variable its uses in order of role."""

    def __init__(self, facts: FactSet, work: Workspace) -> None:
        most_forms = facts.size * (2 if facts.symmetric else 1)
        self.codes = facts.codes
        self.fact_count = facts.size
        self.variable_count = len(facts.variables)
        self.form_count = 0
        self.fact_kind = work.ints(facts.size)  # -1 for none; to be filled before `index`
        self.fact_form = work.ints(facts.size)
        self.kind_start = work.ints(facts.size + 1)
        self.kind = work.ints(most_forms)
        self.weight = work.ints(most_forms)
        self.ends = work.ints(3 * most_forms)  # the variables of each form, padded with -1
        self.unturned = work.ints(most_forms)  # the same form in the order that its facts point to
        self.table_mask = 3
        while self.table_mask < 2 * most_forms:
            self.table_mask = 2 * self.table_mask + 1
        self.table = work.ints(self.table_mask + 1)
        self.use_start = work.ints(self.variable_count + 2)
        self.use_form = work.ints(3 * most_forms)
        self.use_role = work.ints(3 * most_forms)

    def index(self, kind_count: cython.int) -> cython.void:
        self.gather_forms(kind_count)
        self.list_uses(kind_count)

    def gather_forms(self, kind_count: cython.int) -> cython.void:
        # Until they get their own content, two arrays chain the facts of each kind.
        first_fact, next_fact = self.kind_start, self.fact_form
        fill(first_fact, kind_count, -1)
        for fact in range(self.fact_count - 1, -1, -1):
            kind = self.fact_kind[fact]
            next_fact[fact] = -1
            if kind >= 0:
                next_fact[fact], first_fact[kind] = first_fact[kind], fact

        fill(self.table, self.table_mask + 1, -1)
        for kind in range(kind_count):
            fact = first_fact[kind]
            self.kind_start[kind] = self.form_count
            while fact >= 0:
                code = self.codes + 4 * fact
                shape = code[0] % SHAPES
                form = self.add_form(kind, code[1], code[2], code[3], 1 if shape >= SYMMETRIC_AB else 2)
                if shape == SYMMETRIC_AB:
                    self.unturned[self.add_form(kind, code[2], code[1], -1, 1)] = form
                elif shape == SYMMETRIC_ABC:
                    self.unturned[self.add_form(kind, code[1], code[3], code[2], 1)] = form
                following = next_fact[fact]
                self.fact_form[fact] = form
                fact = following
        self.kind_start[kind_count] = self.form_count

    def add_form(
        self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int, weight: cython.int
    ) -> cython.int:
        slot = self.slot(kind, first, second, third)
        form = self.table[slot]
        if form < 0:
            form = self.table[slot] = self.form_count
            self.form_count += 1
            self.kind[form] = kind
            self.ends[3 * form], self.ends[3 * form + 1], self.ends[3 * form + 2] = first, second, third
            self.weight[form] = 0
            self.unturned[form] = form
        self.weight[form] += weight
        return form

    def slot(self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
        """Where the hash table has this form, or would have it."""
        odd: cython.ulonglong = 0x9E3779B97F4A7C15
        mixed: cython.ulonglong = (((kind * odd + first) * odd + second) * odd + third) * odd
        slot: cython.int = ((mixed ^ (mixed >> 32)) * odd >> 33) & self.table_mask
        while self.table[slot] >= 0:
            form = self.table[slot]
            ends = self.ends + 3 * form
            if self.kind[form] == kind and ends[0] == first and ends[1] == second and ends[2] == third:
                break
            slot = (slot + 1) & self.table_mask
        return slot

    def find(self, kind: cython.int, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
        """The form with this kind and these variables, or -1."""
        return self.table[self.slot(kind, first, second, third)]

    def list_uses(self, kind_count: cython.int) -> cython.void:
        # A counting sort. Filling moves each cursor from its variable's start to the next one's.
        cursor = self.use_start + 1
        fill(self.use_start, self.variable_count + 2, 0)
        for end in range(3 * self.form_count):
            if self.ends[end] >= 0:
                cursor[self.ends[end] + 1] += 1
        for variable in range(self.variable_count):
            cursor[variable + 1] += cursor[variable]
        for kind in range(kind_count):
            for place in range(self.arity(self.kind_start[kind])):
                for form in range(self.kind_start[kind], self.kind_start[kind + 1]):
                    variable = self.ends[3 * form + place]
                    self.use_form[cursor[variable]] = form
                    self.use_role[cursor[variable]] = 3 * kind + place
                    cursor[variable] += 1

    def arity(self, form: cython.int) -> cython.int:
        ends = self.ends + 3 * form
        return 3 if ends[2] >= 0 else 2 if ends[1] >= 0 else 1 if ends[0] >= 0 else 0

    def run_end(self, variable: cython.int, use: cython.int) -> cython.int:
        """The variable's next use in another role than this one has."""
        end = use + 1
        while end < self.use_start[variable + 1] and self.use_role[end] == self.use_role[use]:
            end += 1
        return end
