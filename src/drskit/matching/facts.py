# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Facts, with their keys and variables turned into numbers."""

import cython
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcmp, memcpy

if not cython.compiled:
    from typing import Any

Fact = tuple["Any", ...]

# The shapes of facts, which are the patterns of their variables. Facts match only if key and shape agree.
NO_VARIABLE, A, AA, AAA = 0, 1, 2, 3
AB, AAB, ABA, ABB, ABC = 4, 5, 6, 7, 8
SYMMETRIC_AB, SYMMETRIC_ABC = 9, 10
SHAPES = 11

MOST_FACTS = cython.declare(cython.int, 50_000_000)  # keeps every index of the search within a C int
ROW_BYTES = cython.declare(cython.size_t, 4 * cython.sizeof(cython.int))


class FactTable:
    """Facts as rows of four numbers: the key, and then the variables, padded with -1.

    A compiled metric fills a table with `add`, which is much quicker than making a tuple for each fact.
    """

    def __init__(self) -> None:
        # Numbered in order of first use, so that no result depends on hash values.
        self.keys: dict[object, int] = {}
        self.variables: dict[object, int] = {}
        self.size = self.capacity = 0
        self.rows: cython.p_int = cython.NULL
        self.slots: cython.p_int = cython.NULL  # a hash table, with the index of a row or -1 in each slot

    def __dealloc__(self) -> None:
        free(self.rows)
        free(self.slots)

    def add(self, key: object, first: object, second: object = None, third: object = None) -> cython.int:
        """Adds a fact with one to three variables, unless it is there already. Returns its index."""
        row = self.next_row()
        row[0], row[1] = _number(self.keys, key), _number(self.variables, first)
        row[2] = -1 if second is None else _number(self.variables, second)
        row[3] = -1 if third is None else _number(self.variables, third)
        slot = self.slot_of(row)
        if self.slots[slot] < 0:
            self.slots[slot] = self.size
            self.size += 1
        return self.slots[slot]

    def append(self, given: object) -> cython.int:
        """Adds a fact that is given as a tuple, even if it is there already."""
        if not isinstance(given, tuple):
            raise TypeError(f"a fact is a tuple, not {given!r}")
        fact = cython.cast(tuple, given)
        if not 1 <= len(fact) <= 4:
            raise ValueError(f"a fact is a key and at most three variables, not {given!r}")
        row = self.next_row()
        row[0] = _number(self.keys, fact[0])
        for place in range(1, 4):
            row[place] = _number(self.variables, fact[place]) if place < len(fact) else -1
        self.size += 1
        return 0

    def next_row(self) -> cython.p_int:
        """Room for one more fact. A full table doubles, and enters its rows in a new hash table."""
        if self.size == MOST_FACTS:
            raise ValueError(f"a FactSet holds at most {MOST_FACTS} facts")
        if self.size == self.capacity:
            capacity = max(64, 2 * self.capacity)
            self.rows = _resized(self.rows, capacity * ROW_BYTES)
            self.slots = _resized(self.slots, 2 * capacity * cython.sizeof(cython.int))
            self.capacity = capacity
            for slot in range(2 * capacity):
                self.slots[slot] = -1
            for fact in range(self.size):
                self.slots[self.slot_of(self.rows + 4 * fact)] = fact
        return self.rows + 4 * self.size

    def slot_of(self, row: cython.p_int) -> cython.int:
        """Where the hash table has a row like this one, or would have it."""
        mask = 2 * self.capacity - 1
        slot = hash_of(row[0], row[1], row[2], row[3]) & mask
        while self.slots[slot] >= 0 and memcmp(self.rows + 4 * self.slots[slot], row, ROW_BYTES):
            slot = (slot + 1) & mask
        return slot

    def tuples(self) -> "list[Fact]":
        keys, variables, facts = list(self.keys), list(self.variables), []
        for fact in range(self.size):
            row = self.rows + 4 * fact
            facts.append((keys[row[0]], *[variables[row[place]] for place in range(1, 4) if row[place] >= 0]))
        return facts

    def finish(self, symmetric: "frozenset[Any]" = frozenset()) -> "FactSet":
        """The set of these facts. Add no more afterwards."""
        facts: FactSet = FactSet.__new__(FactSet)
        facts.take(self, symmetric)
        return facts


class FactSet:
    """A multiset of facts, prepared for any number of matches.

    Args:
        facts: Tuples ``(key, *variables)`` with at most three variables. Keys and variables are any
            hashable values.
        symmetric: The keys of the facts that match with their last two variables in either order.

    Raises:
        TypeError: A fact is not a tuple.
        ValueError: A fact is empty or has more than three variables, or there are too many facts.

    Example:
        >>> len(FactSet([("cat", "x"), ("dog", "y"), ("chase", "y", "x")]))
        3
    """

    def __init__(self, facts: "list[Fact]", symmetric: "frozenset[Any]" = frozenset()) -> None:
        if self.codes:
            raise TypeError("a FactSet cannot be changed")
        table = FactTable()
        for fact in facts:
            table.append(fact)
        self.take(table, frozenset(symmetric))
        self.tuples: list[Fact] | None = facts

    def take(self, table: FactTable, symmetric: "frozenset[Any]") -> cython.int:
        """Becomes the set of a table's facts."""
        self.table, self.size, self.symmetric = table, table.size, symmetric
        self.keys, self.variables = table.keys, table.variables
        # Four numbers per fact: key * SHAPES + shape, then its distinct variables, padded with -1.
        self.codes: cython.p_int = _resized(cython.NULL, (table.size + 1) * ROW_BYTES)
        symmetric_keys = {table.keys[key] for key in symmetric if key in table.keys}
        for fact in range(table.size):
            code = self.codes + 4 * fact
            memcpy(code, table.rows + 4 * fact, ROW_BYTES)
            code[0] = code[0] * SHAPES + _normalise(code, bool(symmetric_keys) and code[0] in symmetric_keys)
        return 0

    @property
    def facts(self) -> "list[Fact]":
        """The facts, as tuples."""
        if self.tuples is None:
            self.tuples = self.table.tuples()
        return self.tuples

    def __dealloc__(self) -> None:
        free(self.codes)

    def __len__(self) -> int:
        return self.size

    def __reduce__(self) -> "tuple[object, ...]":
        return FactSet, (self.facts, self.symmetric)


def hash_of(kind: cython.int, first: cython.int, second: cython.int, third: cython.int) -> cython.int:
    """Mixes four numbers into one that is not negative."""
    odd: cython.ulonglong = 0x9E3779B97F4A7C15
    mixed: cython.ulonglong = (((kind * odd + first) * odd + second) * odd + third) * odd
    return (mixed ^ (mixed >> 32)) * odd >> 33


@cython.cfunc
def _resized(array: cython.p_int, size: cython.size_t) -> cython.p_int:
    resized = cython.cast(cython.p_int, realloc(array, size))
    if not resized:
        raise MemoryError
    return resized


@cython.cfunc
def _number(numbers: dict[object, int], name: object) -> cython.int:
    return numbers.setdefault(name, len(numbers))


@cython.cfunc
@cython.exceptval(check=False)
def _normalise(code: cython.p_int, symmetric: cython.bint) -> cython.int:
    """Removes the repeated variables of a fact, sorts its symmetric ones, and returns its shape."""
    first, second, third = code[1], code[2], code[3]
    arity: cython.int = (first >= 0) + (second >= 0) + (third >= 0)
    if arity < 2:
        return A if arity else NO_VARIABLE
    if first == second and (arity == 2 or first == third):
        code[2] = code[3] = -1
        return AA if arity == 2 else AAA
    if first == second:
        code[2], code[3] = third, -1
        return AAB
    if third in (first, second):
        code[3] = -1
        if third == second:
            return ABB
        return AAB if symmetric else ABA
    if not symmetric:
        return AB if arity == 2 else ABC
    if code[arity - 1] > code[arity]:
        code[arity - 1], code[arity] = code[arity], code[arity - 1]
    return SYMMETRIC_AB if arity == 2 else SYMMETRIC_ABC
