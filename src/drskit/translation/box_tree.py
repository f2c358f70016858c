"""Numbered boxes that hang off one another, and quick ways up from a box, however deep it is."""

from collections.abc import Callable

from msgspec import Struct

SCOPE_OPERATORS = frozenset(("NEGATION", "POSSIBILITY", "NECESSITY"))
"""The connectors that open a box within a statement. The others lead to a further statement."""


class Link(Struct, frozen=True):
    """The connector that leads to a box from `parent`, and the clause or SBN item behind it."""

    name: str
    parent: int
    item: int


def way_out(links: dict[int, Link], names: frozenset[str] = SCOPE_OPERATORS) -> Callable[[int], int]:
    """A function that goes up from a box as long as the links have these names. It remembers its ways."""
    known: dict[int, int] = {}

    def outermost(box: int) -> int:
        path = []
        while box not in known and box in links and links[box].name in names:
            path.append(box)
            box = links[box].parent
        box = known.get(box, box)
        known.update(dict.fromkeys(path, box))
        return box

    return outermost


class BoxTree:
    """A growing forest. Each box keeps its parent and one skew-binary jump. A root is its own parent."""

    def __init__(self) -> None:
        self.parents: dict[int, int] = {}
        self.depths: dict[int, int] = {}
        self._jumps: dict[int, int] = {}

    def add(self, box: int, parent: int | None) -> None:
        if parent is None:
            self.parents[box], self.depths[box], self._jumps[box] = box, 0, box
            return
        depths, near = self.depths, self._jumps[parent]
        far = self._jumps[near]
        self.parents[box], depths[box] = parent, depths[parent] + 1
        self._jumps[box] = far if depths[parent] - depths[near] == depths[near] - depths[far] else parent

    def climb(self, box: int, too_low: Callable[[int], bool]) -> int:
        """The first box from here up that is not too low, or the root. All below a low box must be low."""
        while self.depths[box] and too_low(box):
            jump = self._jumps[box]
            box = jump if too_low(jump) else self.parents[box]
        return box

    def covers(self, upper: int, lower: int) -> bool:
        """Whether `upper` is `lower` or above it."""
        depth = self.depths[upper]
        return upper == lower or upper == self.climb(lower, lambda box: self.depths[box] > depth)

    def meet(self, first: int, second: int) -> int:
        """The lowest box that covers both, or else the root of the first."""
        return self.climb(first, lambda box: not self.covers(box, second))
