# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Reads a mapping off the levels of a program's relaxation.

A high level names its partner. Where many partners are equally good the levels are spread thinly, and say
only which links go together. The mapping then starts anywhere and follows those links.
"""

import cython
from cython.cimports.drskit.matching.formulation import Formulation
from cython.cimports.drskit.matching.growth import VOTE, Growth
from cython.cimports.drskit.matching.program import CERTAIN, Program
from cython.cimports.drskit.matching.workspace import fill

SURE = cython.declare(cython.int, 819)  # above four fifths of CERTAIN, a choice is taken
FAINT = cython.declare(cython.int, 64)  # up to this level, a choice says nothing by itself


class Rounding:
    """Guides a growth by the levels of the formulated program, or of any restriction of it."""

    def __init__(self, formulation: Formulation, growth: Growth) -> None:
        self.work = growth.work
        self.gold = growth.gold
        self.formulation = formulation
        self.growth = growth
        self.links = self.work.ints(formulation.link_count)  # the choices that are links and have a level
        self.link_start = self.work.ints(self.gold.form_count + 1)  # where each gold form's links start

    def round(self, program: Program) -> cython.void:
        """Leaves a mapping in the growth."""
        thin: cython.bint = program.inertia > 0  # the typical level is below a third
        self.growth.clear()
        for index in range(program.settled_count):
            self.advise(program.settled[index], CERTAIN)
        for choice in range(program.size):
            if program.pull[choice] and program.level(choice) > (SURE if thin else FAINT):
                self.advise(program.origin[choice], program.level(choice))
        self.work.spend(program.size + 20 * program.settled_count)
        if thin:
            self.list_links(program)
            self.follow_links(program)
        self.growth.complete()

    def advise(self, origin: cython.int, level: cython.int) -> cython.void:
        """Passes on a choice's pairs, as fixed if the level is high and as an offer if not."""
        if level <= SURE:
            self.offer(origin, (4 if self.formulation.is_link(origin) else 8) * VOTE * level // CERTAIN)
            return
        ends, other_ends = self.formulation.gold_ends(origin), self.formulation.system_ends(origin)
        for place in range(self.formulation.arity(origin)):
            self.growth.fix(ends[place], other_ends[place])

    def offer(self, origin: cython.int, score: cython.longlong) -> cython.void:
        ends, other_ends = self.formulation.gold_ends(origin), self.formulation.system_ends(origin)
        for place in range(self.formulation.arity(origin)):
            self.growth.suggest(ends[place], other_ends[place], score)

    def list_links(self, program: Program) -> cython.void:
        # A program keeps its links in the order of their gold forms.
        fill(self.link_start, self.gold.form_count + 1, 0)
        count = 0
        for choice in range(program.size):
            if program.pull[choice] and self.formulation.is_link(program.origin[choice]):
                self.links[count] = choice
                count += 1
                self.link_start[self.formulation.gold_part[program.origin[choice]] + 1] += 1
        for form in range(self.gold.form_count):
            self.link_start[form + 1] += self.link_start[form]
        self.work.spend(2 * program.size)

    def follow_links(self, program: Program) -> cython.void:
        """Grows from the fixed pairs, and from one form after another whenever the offers run out."""
        for variable in range(self.gold.variable_count):
            if self.growth.image[variable] >= 0:
                self.spread(program, variable)
        first = self.work.random(self.gold.form_count)
        for index in range(self.gold.form_count):
            variable = self.growth.take()
            while variable >= 0:
                self.spread(program, variable)
                variable = self.growth.take()
            if self.work.interrupted:
                return
            self.vote(program, (first + index) % self.gold.form_count)

    def spread(self, program: Program, variable: cython.int) -> cython.void:
        for use in range(self.gold.use_start[variable], self.gold.use_start[variable + 1]):
            self.vote(program, self.gold.use_form[use])

    def vote(self, program: Program, form: cython.int) -> cython.void:
        """Shares a vote out by level among the form's links that the mapping still allows."""
        start, stop = self.link_start[form], self.link_start[form + 1]
        total: cython.longlong = 0
        for index in range(start, stop):
            total += self.chance(program, self.links[index])
        self.work.spend(10 + 6 * (stop - start))
        for index in range(start, stop if total else start):
            score = 8 * VOTE * self.chance(program, self.links[index]) // total
            if score:
                self.offer(program.origin[self.links[index]], score + self.work.random(1 + score // 8))
                self.work.spend(30)

    def chance(self, program: Program, link: cython.int) -> cython.longlong:
        """The link's level, or 0 if the mapping has it already or forbids it."""
        origin = program.origin[link]
        form, other = self.formulation.gold_part[origin], self.formulation.system_part[origin]
        return program.level(link) if self.growth.missing_pairs(form, other) > 0 else 0
