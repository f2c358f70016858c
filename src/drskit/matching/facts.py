# cython: language_level=3, infer_types=True, cdivision=True, boundscheck=False, wraparound=False
"""Facts, with their keys and variables turned into numbers."""

import cython
from cython.cimports.libc.stdlib import free, malloc

if not cython.compiled:
    from typing import Any

Fact = tuple["Any", ...]

# The shapes of facts, which are the patterns of their variables. Facts match only if key and shape agree.
NO_VARIABLE, A, AA, AAA = 0, 1, 2, 3
AB, AAB, ABA, ABB, ABC = 4, 5, 6, 7, 8
SYMMETRIC_AB, SYMMETRIC_ABC = 9, 10
SHAPES = 11

MOST_FACTS = 50_000_000  # keeps every index of the search within a C int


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
        given = tuple(facts)
        if len(given) > MOST_FACTS:
            raise ValueError(f"a FactSet holds at most {MOST_FACTS} facts")
        self.facts = facts
        self.symmetric = frozenset(symmetric)
        # Numbered in order of first use, so that no result depends on hash values.
        self.keys: dict[object, int] = {}
        self.variables: dict[object, int] = {}
        # Four numbers per fact: key * SHAPES + shape, then its distinct variables, padded with -1.
        block = malloc((4 * len(given) + 1) * cython.sizeof(cython.int))
        self.codes: cython.p_int = cython.cast(cython.p_int, block)
        if not self.codes:
            raise MemoryError
        for index in range(len(given)):
            _encode(self, given[index], self.codes + 4 * index)
        self.size = len(given)

    def __dealloc__(self) -> None:
        free(self.codes)

    def __len__(self) -> int:
        return self.size

    def __reduce__(self) -> "tuple[object, ...]":
        return FactSet, (self.facts, self.symmetric)


@cython.cfunc
def _encode(fact_set: FactSet, given: object, code: cython.p_int) -> cython.int:
    if not isinstance(given, tuple):
        raise TypeError(f"a fact is a tuple, not {given!r}")
    fact = cython.cast(tuple, given)
    arity = len(fact) - 1
    if not 0 <= arity <= 3:
        raise ValueError(f"a fact is a key and at most three variables, not {given!r}")
    for place in range(1, 4):
        code[place] = _number(fact_set.variables, fact[place]) if place <= arity else -1
    symmetric = arity >= 2 and len(fact_set.symmetric) > 0 and fact[0] in fact_set.symmetric
    code[0] = _number(fact_set.keys, fact[0]) * SHAPES + _normalise(code, arity, symmetric)
    return 0


@cython.cfunc
def _number(numbers: dict[object, int], name: object) -> cython.int:
    return numbers.setdefault(name, len(numbers))


@cython.cfunc
@cython.exceptval(check=False)
def _normalise(code: cython.p_int, arity: cython.int, symmetric: cython.bint) -> cython.int:
    """Removes the repeated variables of a fact, sorts its symmetric ones, and returns its shape."""
    first, second, third = code[1], code[2], code[3]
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
