# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Completes a mapping greedily, outward from the pairs that are surest.

Each fixed pair votes for the pairs that would make its neighbouring facts match. The work is linear in the
number of facts, so this serves documents of any size, as well as rounding the relaxation.
"""

import cython
from cython.cimports.drskit.matching.offers import Offers
from cython.cimports.drskit.matching.problem import Problem
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import fill

VOTE = 1024  # the score of half a matched fact
BAND = cython.declare(cython.int, 16)  # the most system forms that one gold form is tried with at a time
RARE = cython.declare(cython.int, 2)  # a kind with no more forms than this is as good a start as a label
ROUNDS = cython.declare(cython.int, 4)


class Growth:
    """A partial mapping and the offers to extend it."""

    def __init__(self, problem: Problem) -> None:
        self.work = problem.work
        self.problem = problem
        self.gold = problem.gold
        self.system = problem.system
        self.offers = Offers(self.gold.variable_count, self.work)
        self.size = 0
        self.image = self.work.ints(self.gold.variable_count)
        self.owner = self.work.ints(self.system.variable_count)  # the inverse of the image
        self.gold_forms = self.work.ints(2 * self.gold.fact_count)
        self.system_forms = self.work.ints(2 * self.system.fact_count)

    def clear(self) -> cython.void:
        fill(self.image, self.gold.variable_count, -1)
        fill(self.owner, self.system.variable_count, -1)
        self.offers.clear()
        self.size = 0

    def fix(self, variable: cython.int, partner: cython.int) -> cython.void:
        """Maps a pair, if both are free."""
        if self.image[variable] < 0 and self.owner[partner] < 0:
            self.image[variable], self.owner[partner] = partner, variable
            self.size += 1

    def suggest(self, variable: cython.int, partner: cython.int, score: cython.longlong) -> cython.void:
        """Adds to the score of a pair, if both are free."""
        if self.image[variable] >= 0 or self.owner[partner] >= 0:
            return
        if not self.offers.improve(variable, partner, score):
            self.offers.add(variable, partner, score + self.shared_labels(variable, partner))

    def take(self) -> cython.int:
        """Maps the best pair on offer and returns its gold variable: -1 if none, or after Ctrl-C."""
        if self.work.interrupted:
            return -1
        variable = self.offers.take(self.owner, self.image)
        if variable >= 0:
            self.owner[self.image[variable]] = variable
            self.size += 1
        return variable

    def missing_pairs(self, form: cython.int, other: cython.int) -> cython.int:
        """How many more pairs it takes to match two forms of one kind, or -1 if the mapping forbids it."""
        ends, other_ends = self.gold.ends + 3 * form, self.system.ends + 3 * other
        missing = 0
        for place in range(3):
            if ends[place] >= 0 and self.image[ends[place]] != other_ends[place]:
                if self.image[ends[place]] >= 0 or self.owner[other_ends[place]] >= 0:
                    return -1
                missing += 1
        return missing

    def complete(self) -> cython.void:
        # Later rounds pick up what the band and the few slots for offers have hidden.
        for attempt in range(ROUNDS):
            before = self.size
            if before == min(self.gold.variable_count, self.system.variable_count):
                return
            for variable in range(self.gold.variable_count):
                if self.image[variable] >= 0:
                    self.spread(variable)
            for kind in range(self.problem.kind_count):
                forms = self.gold.kind_start[kind + 1] - self.gold.kind_start[kind]
                if attempt or kind < self.problem.label_kinds or forms <= RARE:
                    self.seed(kind)
            variable = self.take()
            while variable >= 0:
                self.spread(variable)
                variable = self.take()
            if self.work.interrupted or (attempt and self.size == before):
                return

    def seed(self, kind: cython.int) -> cython.void:
        """Votes for the forms of a kind that the mapping has not reached."""
        gold_count = _untouched_forms(self.gold, kind, self.image, self.gold_forms)
        if gold_count:
            self.vote_among(gold_count, _untouched_forms(self.system, kind, self.owner, self.system_forms))
        self.problem.spend(3 * (self.gold.kind_start[kind + 1] - self.gold.kind_start[kind]))

    def spread(self, variable: cython.int) -> cython.void:
        """Votes for the forms in which a mapped variable and its partner have the same role."""
        partner = self.image[variable]
        use, stop = self.gold.use_start[variable], self.gold.use_start[variable + 1]
        other, other_stop = self.system.use_start[partner], self.system.use_start[partner + 1]
        self.problem.spend(20 + 5 * (stop - use + other_stop - other))
        while use < stop and other < other_stop:
            role = self.gold.use_role[use]
            gold_count: cython.int = 0
            system_count: cython.int = 0
            while use < stop and self.gold.use_role[use] == role:
                self.gold_forms[gold_count] = self.gold.use_form[use]
                gold_count += _free_ends(self.gold, self.gold.use_form[use], self.image) > 0
                use += 1
            while gold_count and other < other_stop and self.system.use_role[other] <= role:
                form = self.system.use_form[other]
                if self.system.use_role[other] == role and _free_ends(self.system, form, self.owner):
                    self.system_forms[system_count] = form
                    system_count += 1
                other += 1
            if system_count:
                self.vote_among(gold_count, system_count)

    def vote_among(self, gold_count: cython.int, system_count: cython.int) -> cython.void:
        """Tries each listed gold form with the system forms at about the same point of their list."""
        rivals = max(gold_count, system_count)
        width = min(BAND, system_count)
        for index in range(gold_count):
            first = 0
            if width < system_count:
                middle = cython.cast(cython.longlong, index) * system_count // gold_count
                first = max(0, min(middle - BAND // 2, system_count - BAND))
            for other in range(first, first + width):
                self.vote(self.gold_forms[index], self.system_forms[other], rivals)
            self.problem.spend(20 * width)

    def vote(self, form: cython.int, other: cython.int, rivals: cython.int) -> cython.void:
        missing = self.missing_pairs(form, other)
        if missing <= 0:
            return
        arity = self.gold.arity(form)
        # The fewer the rivals, the more a vote says: one from a constant that all share says little.
        score: cython.longlong = 5 * VOTE // (2 * rivals)
        if missing < arity:  # a label's own weight is counted when its pair is first offered
            weight: cython.longlong = min(self.gold.weight[form], self.system.weight[other])
            score += 2 * weight * VOTE // (missing * missing * (rivals + 1))
        ends, other_ends = self.gold.ends + 3 * form, self.system.ends + 3 * other
        for place in range(arity):
            self.suggest(ends[place], other_ends[place], score)

    def shared_labels(self, variable: cython.int, partner: cython.int) -> cython.longlong:
        use, stop = self.gold.use_start[variable], self.gold.use_start[variable + 1]
        other, other_stop = self.system.use_start[partner], self.system.use_start[partner + 1]
        # Reading only so many keeps the cost of a vote constant.
        stop, other_stop = min(stop, use + BAND), min(other_stop, other + BAND)
        weight: cython.longlong = 0
        while use < stop and other < other_stop:
            role, other_role = self.gold.use_role[use], self.system.use_role[other]
            if max(role, other_role) >= 3 * self.problem.label_kinds:
                break
            if role == other_role:
                form, other_form = self.gold.use_form[use], self.system.use_form[other]
                weight += min(self.gold.weight[form], self.system.weight[other_form])
            if role <= other_role:
                use += 1
            if other_role <= role:
                other += 1
        return weight * VOTE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _free_ends(side: Side, form: cython.int, partners: cython.p_int) -> cython.int:
    count: cython.int = 0
    for end in range(3 * form, 3 * form + 3):
        count += side.ends[end] >= 0 and partners[side.ends[end]] < 0
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _untouched_forms(side: Side, kind: cython.int, partners: cython.p_int, found: cython.p_int) -> cython.int:
    """Lists the forms of a kind whose variables are all free, and returns their number."""
    arity = side.arity(side.kind_start[kind])
    count: cython.int = 0
    for form in range(side.kind_start[kind], side.kind_start[kind + 1]):
        found[count] = form
        count += _free_ends(side, form, partners) == arity
    return count
