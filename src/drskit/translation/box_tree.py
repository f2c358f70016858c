"""A growing forest of numbered boxes, in which going up takes logarithmic time."""

from collections.abc import Callable


class BoxTree:
    """Each box keeps its parent and one skew-binary jump (Myers 1983). A root is its own parent."""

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
