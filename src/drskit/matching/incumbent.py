# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The best mapping so far, which takes over the better parts of every other that it is shown."""

import cython
from cython.cimports.drskit.matching.forest import join, plant, root_of
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.workspace import fill


class Incumbent:
    """A mapping with no idle pairs, its count, and the lowest upper bound known."""

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        variables, most_forms = problem.gold.variable_count, 2 * problem.gold.fact_count
        self.problem = problem
        self.matched = 0
        self.upper_bound = 0
        self.image = work.ints(variables)
        self.earned = work.ints(most_forms)  # the weight that each gold form matches
        self.rival_image = work.ints(variables)
        self.rival_earned = work.ints(most_forms)
        self.owner = work.ints(problem.system.variable_count)
        self.parent = work.ints(variables)  # a forest of regions
        self.advantage = work.ints(variables)

    def start(self, image: cython.p_int) -> cython.void:
        self.upper_bound = self.problem.ceiling
        self.matched = self.evaluate(image, self.image, self.earned)

    def proven(self) -> cython.bint:
        return self.matched >= self.upper_bound

    def final(self) -> cython.bint:
        """Whether there is no use in going on, or no time."""
        return self.proven() or self.problem.work.exhausted()

    def absorb(self, image: cython.p_int) -> cython.void:
        """Becomes at least as good as both mappings.

        Their differences fall into regions that share no matched fact and no system variable. Each region is
        decided by itself, so a mapping that is worse as a whole can still mend one sentence of a document.
        """
        variables = self.problem.gold.variable_count
        self.evaluate(image, self.rival_image, self.rival_earned)
        self.join_dependent()
        fill(self.advantage, variables, 0)
        for form in range(self.problem.gold.form_count):
            gain = self.rival_earned[form] - self.earned[form]
            if gain:
                self.advantage[root_of(self.parent, self.changed_end(form))] += gain
        for variable in range(variables):
            # Ties go to the newcomer: moving along a plateau lets later gains be separated.
            if self.advantage[root_of(self.parent, variable)] < 0:
                self.rival_image[variable] = self.image[variable]
        self.matched = self.evaluate(self.rival_image, self.image, self.earned)

    def evaluate(self, image: cython.p_int, used: cython.p_int, earned: cython.p_int) -> cython.int:
        """Counts the matched facts, and copies to `used` the pairs that they need."""
        fill(used, self.problem.gold.variable_count, -1)
        halves = 0
        for form in range(self.problem.gold.form_count):
            earned[form] = 0
            other = self.problem.counterpart(form, image)
            if other >= 0:
                earned[form] = min(self.problem.gold.weight[form], self.problem.system.weight[other])
                halves += earned[form]
                ends = self.problem.gold.ends + 3 * form
                for place in range(3):
                    if ends[place] >= 0:
                        used[ends[place]] = image[ends[place]]
        self.problem.spend(25 * cython.cast(cython.longlong, self.problem.gold.form_count))
        return halves // 2

    def join_dependent(self) -> cython.void:
        plant(self.parent, self.problem.gold.variable_count)
        fill(self.owner, self.problem.system.variable_count, -1)
        for variable in range(self.problem.gold.variable_count):
            if self.image[variable] >= 0:
                self.owner[self.image[variable]] = variable
        for variable in range(self.problem.gold.variable_count):
            wanted = self.rival_image[variable]
            if wanted >= 0 and self.owner[wanted] >= 0:
                join(self.parent, variable, self.owner[wanted])
        for form in range(self.problem.gold.form_count):
            if self.earned[form] or self.rival_earned[form]:
                for place in range(1, 3):
                    variable = self.problem.gold.ends[3 * form + place]
                    if variable >= 0 and self.image[variable] != self.rival_image[variable]:
                        join(self.parent, variable, self.changed_end(form))

    def changed_end(self, form: cython.int) -> cython.int:
        """The first variable of the form on which the two mappings differ. There must be one."""
        ends = self.problem.gold.ends + 3 * form
        place = 0
        while self.image[ends[place]] == self.rival_image[ends[place]]:
            place += 1
        return ends[place]
