"""Equality and a hash for sets of facts, whatever their variables are called."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from zlib import crc32

from drskit.core.limits import too_large
from drskit.matching import DEFAULT_LIMIT, Fact, FactSet, match

_ROUNDS_TO_HASH = 2
"""These tell nearly all documents apart. Further rounds are spent only on those that they do not."""

_MAX_RECOLOURINGS = 5_000_000
"""Facts times rounds. Only a very long chain of like boxes needs more, and is left to the matcher."""


class UpToRenaming:
    """A set of facts, which equals another if a one-to-one renaming of variables turns it into that.

    Use it as the key of a dictionary to find duplicates. The hash is the same in every process.

    Args:
        facts: Tuples ``(key, *variables)`` with at most three variables. A key is a string or a tuple of
            strings. Order and repeats do not matter.

    Example:
        >>> chase = UpToRenaming([("cat", "x"), ("chase", "y", "x")])
        >>> chase == UpToRenaming([("chase", 1, 2), ("cat", 2)])
        True
        >>> chase == UpToRenaming([("chase", 1, 2), ("cat", 1)])
        False
    """

    __slots__ = ("_facts", "_hash")

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._facts = list(dict.fromkeys(facts))
        self._hash = _invariant_hash(self._facts, _ROUNDS_TO_HASH)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        """Exact. Raises RejectedError if the search finds neither a renaming nor a proof that none exists."""
        if not isinstance(other, UpToRenaming):
            return NotImplemented
        size = len(self._facts)
        if self._hash != other._hash or size != len(other._facts):
            return False
        if self._facts == other._facts:
            return True
        rounds = _MAX_RECOLOURINGS // (size + 1) + 1
        if _invariant_hash(self._facts, rounds) != _invariant_hash(other._facts, rounds):
            return False
        best = match(FactSet(self._facts), FactSet(other._facts))
        if best.matched < size <= best.upper_bound:
            raise too_large("steps are needed to tell whether two documents are equal", DEFAULT_LIMIT)
        return best.matched == size


def _invariant_hash(facts: list[Fact], rounds: int) -> int:
    """Colour refinement: a variable's next colour sums up the facts that it is in, and its places in them.

    Only integers are hashed, since Python salts the hash of a string anew in each process.
    """
    places: dict[Hashable, list[tuple[int, int]]] = {}  # variable -> each fact's index, and the place in it
    for index, fact in enumerate(facts):
        for place in range(1, len(fact)):
            places.setdefault(fact[place], []).append((index, place))
    keys = fact_colours = [_key_colour(fact[0]) for fact in facts]
    colour_count = 0
    for _ in range(rounds):
        colours = {
            variable: _unordered_hash([fact_colours[index] + place for index, place in uses])
            for variable, uses in places.items()
        }
        colour_of = colours.__getitem__
        fact_colours = [hash((key, *map(colour_of, fact[1:]))) for key, fact in zip(keys, facts, strict=True)]
        previous_count, colour_count = colour_count, len(set(colours.values()))
        if colour_count in (previous_count, len(colours)):  # No further round can tell variables apart.
            break
    return _unordered_hash(fact_colours)


def _unordered_hash(numbers: list[int]) -> int:
    return hash(tuple(sorted(numbers)))


@lru_cache(maxsize=1 << 14)
def _key_colour(key: Hashable) -> int:
    return crc32(ascii(key).encode())
