# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""The incumbent, which is the best mapping so far, and two local searches that improve it."""

import cython
from cython.cimports.drskit.matching.greedy import Greedy
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.workspace import fill, find_root, make_sets, unite

PATIENCE = cython.declare(cython.int, 40)  # attempts in a row without a gain
MOST_UNDONE = cython.declare(cython.int, 80)  # percent of the pairs whose edges all match


class Incumbent:
    """The best mapping, cut down to the pairs that match a fact; its count; and the lowest upper bound."""

    def __init__(self, problem: Problem) -> None:
        work = problem.work
        variables, most_edges = problem.gold.variable_count, 2 * problem.gold.fact_count
        self.problem = problem
        self.matched = 0
        self.upper_bound = 0
        self.too_large = False  # whether the search has ended at the memory ceiling
        self.image = work.ints(variables)
        self.matched_weight = work.ints(most_edges)  # the weight that each gold edge matches
        self.rival_image = work.ints(variables)
        self.rival_weight = work.ints(most_edges)
        self.preimage = work.ints(problem.system.variable_count)
        self.parent = work.ints(variables)  # the regions, as union-find sets
        self.advantage = work.ints(variables)  # what the rival gains in each region

    def start(self, image: cython.p_int) -> cython.void:
        self.upper_bound = self.problem.trivial_bound
        self.matched = self.evaluate(image, self.image, self.matched_weight)

    def gap(self) -> cython.int:
        return self.upper_bound - self.matched

    def proven(self) -> cython.bint:
        return self.matched >= self.upper_bound

    def is_final(self) -> cython.bint:
        """Whether the search must end, with a proof or at its limit."""
        return self.proven() or self.problem.work.exhausted()

    def recombine(self, image: cython.p_int) -> cython.void:
        """Becomes at least as good as both itself and a rival mapping, by partition crossover.

        Their differences fall into regions that share no matched fact and no system variable. Each region is
        decided by itself, so a mapping that is worse as a whole can still mend one sentence of a document.
        """
        variables = self.problem.gold.variable_count
        self.evaluate(image, self.rival_image, self.rival_weight)
        self.join_dependent()
        fill(self.advantage, variables, 0)
        for edge in range(self.problem.gold.edge_count):
            gain = self.rival_weight[edge] - self.matched_weight[edge]
            if gain:
                self.advantage[find_root(self.parent, self.changed_end(edge))] += gain
        for variable in range(variables):
            # Ties go to the rival: moving along a plateau lets later gains be separated.
            if self.advantage[find_root(self.parent, variable)] < 0:
                self.rival_image[variable] = self.image[variable]
        self.matched = self.evaluate(self.rival_image, self.image, self.matched_weight)

    def evaluate(self, image: cython.p_int, used: cython.p_int, matched_weight: cython.p_int) -> cython.int:
        """Counts the matched facts, and copies to `used` the pairs that they need."""
        fill(used, self.problem.gold.variable_count, -1)
        halves = 0
        for edge in range(self.problem.gold.edge_count):
            matched_weight[edge] = 0
            other = self.problem.counterpart(edge, image)
            if other >= 0:
                matched_weight[edge] = min(self.problem.gold.weight[edge], self.problem.system.weight[other])
                halves += matched_weight[edge]
                ends = self.problem.gold.ends + 3 * edge
                for place in range(3):
                    if ends[place] >= 0:
                        used[ends[place]] = image[ends[place]]
        self.problem.spend(25 * cython.cast(cython.longlong, self.problem.gold.edge_count))
        return halves // 2

    def join_dependent(self) -> cython.void:
        """Finds the regions: unites the variables that want the same partner or share a matched edge."""
        make_sets(self.parent, self.problem.gold.variable_count)
        fill(self.preimage, self.problem.system.variable_count, -1)
        for variable in range(self.problem.gold.variable_count):
            if self.image[variable] >= 0:
                self.preimage[self.image[variable]] = variable
        for variable in range(self.problem.gold.variable_count):
            wanted = self.rival_image[variable]
            if wanted >= 0 and self.preimage[wanted] >= 0:
                unite(self.parent, variable, self.preimage[wanted])
        for edge in range(self.problem.gold.edge_count):
            if self.matched_weight[edge] or self.rival_weight[edge]:
                for place in range(1, 3):
                    variable = self.problem.gold.ends[3 * edge + place]
                    if variable >= 0 and self.image[variable] != self.rival_image[variable]:
                        unite(self.parent, variable, self.changed_end(edge))

    def changed_end(self, edge: cython.int) -> cython.int:
        """The first variable of the edge on which the two mappings differ. There must be one."""
        ends = self.problem.gold.ends + 3 * edge
        place = 0
        while self.image[ends[place]] == self.rival_image[ends[place]]:
            place += 1
        return ends[place]


def search_neighbourhoods(incumbent: Incumbent, greedy: Greedy, until: cython.longlong) -> cython.void:
    """Large neighbourhood search, up to step `until`: unmaps some pairs, maps greedily again, recombines.

    It needs no integer program, so it also serves where the steps or the memory do not suffice for one.
    """
    idle = 0
    while idle < PATIENCE and greedy.work.steps < until and not incumbent.is_final():
        before = incumbent.matched
        greedy.clear()
        undone = greedy.work.random(MOST_UNDONE)
        for variable in range(greedy.gold.variable_count):
            partner = incumbent.image[variable]
            if partner >= 0 and greedy.work.random(100) >= undone + _percent_missed(
                incumbent, greedy, variable
            ):
                greedy.fix(variable, partner)
        greedy.complete()
        incumbent.recombine(greedy.image)
        idle = 0 if incumbent.matched > before else idle + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _percent_missed(incumbent: Incumbent, greedy: Greedy, variable: cython.int) -> cython.int:
    """The share of a variable's edges that the incumbent leaves unmatched."""
    start, stop = greedy.gold.use_start[variable], greedy.gold.use_start[variable + 1]
    missed: cython.longlong = 0
    for use in range(start, stop):
        if not incumbent.matched_weight[greedy.gold.use_edge[use]]:
            missed += 1
    return 100 * missed // (stop - start)
