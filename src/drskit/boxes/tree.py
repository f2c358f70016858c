"""Boxes as a tree, in which one connector leads to each box. A translation needs them so."""

from collections.abc import Callable, Hashable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from drskit.boxes.scope import NEGATION_AND_MODALS, Effect, effect_of

Key = TypeVar("Key", bound=Hashable)
"""What stands for a box: its name in clausal form, or its number in SBN."""


class Branch(Struct, Generic[Key], frozen=True):
    """The connector that leads to a box from `parent`, and the clause or SBN item behind it."""

    name: str
    parent: Key
    item: int

    @property
    def effect(self) -> Effect:
        return effect_of(self.name)


class Statements(Generic[Key]):
    """Finds the statement that a box is part of: for the negated box of "Kim did not go", the whole.

    Args:
        branches: The branch that leads to each box.
        inner: The connectors that stay within a statement.
    """

    def __init__(
        self, branches: Mapping[Key, Branch[Key]], inner: frozenset[str] = NEGATION_AND_MODALS
    ) -> None:
        self._branches = branches
        self._inner = inner
        self._known: dict[Key, Key] = {}  # so that a deep chain is climbed only once

    def around(self, box: Key) -> Key:
        """The outermost box of the statement."""
        path = []
        while box not in self._known and box in self._branches and self._branches[box].name in self._inner:
            path.append(box)
            box = self._branches[box].parent
        outermost = self._known.get(box, box)
        self._known.update(dict.fromkeys(path, outermost))
        return outermost


def conditional_statements(branches: Mapping[Key, Branch[Key]]) -> set[Key]:
    """The boxes that are one half of a conditional, though their own connector does not say so."""
    statements = Statements(branches)
    answered = {
        statements.around(one.parent) for one in branches.values() if one.effect is Effect.CONSEQUENCE
    }
    other_halves = {
        statements.around(branch.parent)
        for box, branch in branches.items()
        if branch.effect is Effect.PRECONDITION or (branch.effect is Effect.CONDITION and box not in answered)
    }
    return answered | other_halves


class BoxTree(Generic[Key]):
    """One or more trees of boxes, which grow from the root down. A root is its own parent.

    Each box also points to one ancestor further up (Myers's jump pointers), so that a climb of n levels
    takes about log n steps.
    """

    def __init__(self) -> None:
        self.parents: dict[Key, Key] = {}
        self.depths: dict[Key, int] = {}
        self._jumps: dict[Key, Key] = {}

    def add(self, box: Key, parent: Key | None) -> None:
        if parent is None:
            self.parents[box] = self._jumps[box] = box
            self.depths[box] = 0
            return
        depths = self.depths
        self.parents[box] = parent
        depths[box] = depths[parent] + 1
        near = self._jumps[parent]
        far = self._jumps[near]
        # Two jumps of the same length make one long jump.
        same_length = depths[parent] - depths[near] == depths[near] - depths[far]
        self._jumps[box] = far if same_length else parent

    def climb(self, box: Key, too_low: Callable[[Key], bool]) -> Key:
        """The first box from here up that is not too low, or else the root.

        If a box on the way is too low, all below it must be too.
        """
        while self.depths[box] > 0 and too_low(box):
            jump = self._jumps[box]
            box = jump if too_low(jump) else self.parents[box]
        return box

    def is_accessible(self, upper: Key, lower: Key) -> bool:
        """Whether `upper` is accessible from `lower`: it is that box, or one of its ancestors."""
        depth = self.depths[upper]
        return upper == lower or upper == self.climb(lower, lambda box: self.depths[box] > depth)

    def common_ancestor(self, first: Key, second: Key) -> Key:
        """The lowest box that is accessible from both, or else the root of the first."""
        return self.climb(first, lambda box: not self.is_accessible(box, second))
