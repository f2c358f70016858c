# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Two fact sets in common terms, and what a mapping makes of their facts.

A mapping is an array, the *image*, that gives each gold variable a system variable or -1. A *label* is a form
with one variable. A *link* is a gold and a system form of one kind that have several variables.
"""

import cython
from cython.cimports.drskit.matching.facts import AB, SHAPES, FactSet
from cython.cimports.drskit.matching.side import Side
from cython.cimports.drskit.matching.workspace import Workspace, fill

ABSENT = cython.declare(cython.int, -1)
UNNUMBERED = cython.declare(cython.int, -2)
CACHED_FORMS = cython.declare(cython.int, 100_000)


class Problem:
    """The gold and the system side, with the kinds that they share."""

    def __init__(self, gold: FactSet, system: FactSet, work: Workspace) -> None:
        if gold is None or system is None:
            raise TypeError("expected two FactSets")
        if gold.symmetric is not system.symmetric:
            for key in gold.symmetric ^ system.symmetric:
                if key in gold.keys and key in system.keys:
                    raise ValueError(f"the key {key!r} is symmetric in only one of the fact sets")
        self.work = work
        self.gold = Side(gold, work)
        self.system = Side(system, work)
        self.gold_keys = len(gold.keys)
        self.gold_key = work.ints(len(system.keys))  # gold's number for each system key, or -1
        for key, number in system.keys.items():
            self.gold_key[number] = gold.keys.get(key, -1)
        self.kind_of_code = work.ints(self.gold_keys * SHAPES)
        self.first_spare = work.ints(2 * system.size)
        self.next_spare = work.ints(system.size)
        self.kind_count = 0
        self.label_kinds = 0  # kinds below this number have at most one variable
        self.ceiling = 0  # the matches there would be if variables did not matter
        self.link_count = 0
        self.end_count = 0  # the pairs of variables that links and matching labels need, with repeats

    def prepare(self) -> cython.void:
        self.number_kinds()
        self.gold.index(self.kind_count)
        self.system.index(self.kind_count)
        self.measure()
        self.spend(40 * cython.cast(cython.longlong, self.gold.fact_count + self.system.fact_count))

    def spend(self, steps: cython.longlong) -> cython.void:
        """Counts work on the forms, which takes longer if they do not fit the cache."""
        self.work.spend(2 * steps if self.gold.form_count + self.system.form_count > CACHED_FORMS else steps)

    def number_kinds(self) -> cython.void:
        kinds = self.kind_of_code
        fill(kinds, self.gold_keys * SHAPES, ABSENT)
        for fact in range(self.system.fact_count):
            code = self.system.codes[4 * fact]
            key = self.gold_key[code // SHAPES]
            code = self.system.fact_kind[fact] = key * SHAPES + code % SHAPES if key >= 0 else ABSENT
            if code != ABSENT:
                kinds[code] = UNNUMBERED
        for labels_done in range(2):
            self.label_kinds = self.kind_count
            for fact in range(self.gold.fact_count):
                code = self.gold.codes[4 * fact]
                if kinds[code] == UNNUMBERED and (labels_done or code % SHAPES < AB):
                    kinds[code] = self.kind_count
                    self.kind_count += 1
                self.gold.fact_kind[fact] = kinds[code]
        for fact in range(self.system.fact_count):
            code = self.system.fact_kind[fact]
            self.system.fact_kind[fact] = ABSENT if code == ABSENT else max(kinds[code], ABSENT)

    def measure(self) -> cython.void:
        for kind in range(self.kind_count):
            self.ceiling += min(_weight_of_kind(self.gold, kind), _weight_of_kind(self.system, kind)) // 2
            products: cython.longlong = self.gold.kind_start[kind + 1] - self.gold.kind_start[kind]
            products *= self.system.kind_start[kind + 1] - self.system.kind_start[kind]
            self.end_count += products * self.gold.arity(self.gold.kind_start[kind])
            if kind >= self.label_kinds:
                self.link_count += products

    def may_be_copies(self) -> cython.bint:
        return (
            self.ceiling == self.gold.fact_count == self.system.fact_count
            and self.gold.variable_count == self.system.variable_count
            and self.gold.form_count == self.system.form_count
        )

    def counterpart(self, form: cython.int, image: cython.p_int) -> cython.int:
        """The system form that a gold form becomes, or -1."""
        ends = self.gold.ends + 3 * form
        first, second, third = _mapped(ends[0], image), _mapped(ends[1], image), _mapped(ends[2], image)
        # An unmapped variable looks like padding, but no form of this kind has padding in its place.
        return self.system.find(self.gold.kind[form], first, second, third)

    def pair_facts(self, image: cython.p_int, partners: cython.p_int) -> cython.void:
        """Gives each gold fact the system fact that it matches, or -1. Equal facts pair off in order."""
        fill(self.first_spare, self.system.form_count, -1)
        for fact in range(self.system.fact_count - 1, -1, -1):
            form = self.system.fact_form[fact]
            if form >= 0:
                self.next_spare[fact], self.first_spare[form] = self.first_spare[form], fact
        for fact in range(self.gold.fact_count):
            partners[fact] = -1
            form = self.gold.fact_form[fact]
            if form >= 0:
                form = self.counterpart(form, image)
            if form >= 0:
                form = self.system.unturned[form]
                partners[fact] = self.first_spare[form]
                if partners[fact] >= 0:
                    self.first_spare[form] = self.next_spare[partners[fact]]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weight_of_kind(side: Side, kind: cython.int) -> cython.int:
    weight = 0
    for form in range(side.kind_start[kind], side.kind_start[kind + 1]):
        weight += side.weight[form]
    return weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mapped(variable: cython.int, image: cython.p_int) -> cython.int:
    return image[variable] if variable >= 0 else -1
