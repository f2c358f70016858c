# cython: language_level=3
"""The order of boxes: p is above q when the referents of p are accessible from q.

Only the direct links are stored. Their closure is quadratic, and no rule needs all of it.
"""

import cython

from drskit.boxes.scope import Effect, names_with
from drskit.core.limits import MAX_NESTING, MAX_NESTING_STEPS, too_large

_DISJUNCTIONS = names_with(Effect.DISJUNCTION)
_PRESUPPOSITIONS = names_with(Effect.PRESUPPOSITION)


@cython.final
@cython.cclass
class Subordination:
    """Add boxes and what orders them, each with the index of its clause. Then call `settle`, and ask."""

    _above: dict[str, dict[str, int]]  # box -> box directly above it -> the clause that says so
    _nestings: list[tuple[str, str, int]]  # outer box, inner box, clause
    _presupposed: set[str]
    _steps: cython.Py_ssize_t

    def __init__(self) -> None:
        self._above = {}
        self._nestings = []
        self._presupposed = set()
        self._steps = 0

    def add_box(self, box: str) -> None:
        if box not in self._above:
            self._above[box] = {}

    @cython.ccall
    def link(self, upper: str, lower: str, item: int) -> None:
        """Put one box above another."""
        if upper not in self._above:
            self._above[upper] = {}
        self._above.setdefault(lower, {}).setdefault(upper, item)

    def relate(self, box: str, name: str, targets: tuple[str, ...], nests: bool, item: int) -> None:
        """Order the boxes of an operator or relation, which leads from `box` to `targets`."""
        if nests:
            if len(targets) == 2:
                self._nest(box, targets[0], item)
                if name not in _DISJUNCTIONS:  # "Then" sees the referents of "if", but "or" sees none.
                    self._nest(targets[0], targets[1], item)
            self._nest(box, targets[-1], item)
        elif len(targets) == 1:  # A relation between two segments, in PMB 2, orders nothing.
            self.link(box, targets[0], item)
            if name in _PRESUPPOSITIONS:
                self._presupposed.add(box)

    @cython.cfunc
    def _nest(self, outer: str, inner: str, item: int) -> None:
        self.link(outer, inner, item)
        self._nestings.append((outer, inner, item))

    def settle(self) -> list[str]:
        """Complete the order, and list the boxes from the top down. A loop leaves boxes out."""
        for _ in range(MAX_NESTING + 1):
            order = self._top_down()
            if len(order) < len(self._above) or not self._nestings or not self._lift(order):
                return order
        raise too_large("levels of nested boxes around a referent", MAX_NESTING)

    @cython.cfunc
    def _top_down(self) -> list[str]:
        """A topological sort, by Kahn's method."""
        uppers: dict[str, int]
        waiting: dict[str, int] = {}
        below: dict[str, list[str]] = {}
        order: list[str] = []
        for box, uppers in self._above.items():
            if uppers:
                waiting[box] = len(uppers)
                for upper in uppers:
                    below.setdefault(upper, []).append(box)
            else:
                order.append(box)
        for box in order:  # The list grows as boxes become free.
            for lower in below.get(box, ()):
                waiting[lower] -= 1
                if not waiting[lower]:
                    order.append(lower)
        return order

    @cython.cfunc
    def _lift(self, order: list[str]) -> cython.bint:
        """Put what is above a nested box above its outer box too, unless it is inside that box."""
        open_nestings = [nesting for nesting in self._nestings if len(self._above[nesting[1]]) > 1]
        if not open_nestings:
            return False
        self._spend(sum(map(len, self._above.values())))
        rank = {box: number for number, box in enumerate(order)}
        ancestors: dict[str, int] = {}  # box -> all boxes above it, as a set of bits: one for each rank
        for box in order:
            ancestors[box] = 0
            for upper in self._above[box]:
                ancestors[box] |= ancestors[upper] | (1 << rank[upper])
        lifted = []
        for outer, inner, item in open_nestings:
            pending = [inner]
            seen = {outer}
            while pending:
                uppers = self._above[pending.pop()]
                self._spend(len(uppers))
                for upper in uppers:
                    if upper in seen:
                        continue
                    seen.add(upper)
                    if _has_bit(ancestors[upper], rank[outer]):  # It is inside, so look further up.
                        pending.append(upper)
                    elif not _has_bit(ancestors[outer], rank[upper]):
                        lifted.append((upper, outer, item))
        for upper, outer, item in lifted:
            self.link(upper, outer, item)
        return bool(lifted)

    @cython.cfunc
    def _spend(self, steps: cython.Py_ssize_t) -> None:
        self._steps += steps
        if self._steps > MAX_NESTING_STEPS:
            raise too_large("steps are needed to order the nested boxes", MAX_NESTING_STEPS)

    def above(self, box: str) -> set[str]:
        """All the boxes above this one, directly or not."""
        found: set[str] = set()
        pending = [box]
        while pending:
            uppers = self._above[pending.pop()].keys() - found
            found |= uppers
            pending += uppers
        return found

    def loop(self, order: list[str]) -> tuple[list[str], int] | None:
        """Boxes that are each above the next, back to the first, and the last clause that makes it so."""
        if len(order) == len(self._above):
            return None
        ordered = set(order)
        path: dict[str, int] = {}
        box = min(self._above.keys() - ordered)
        while box not in path:
            upper = min(self._above[box].keys() - ordered)
            path[box] = self._above[box][upper]
            box = upper
        boxes = list(path)
        boxes = boxes[boxes.index(box) :]
        return [box, *reversed(boxes)], max([path[member] for member in boxes])

    def closing_items(self) -> set[int]:
        """The clause of each link that closes a loop. Without those links, there is no loop."""
        items = set()
        on_path: dict[str, bool] = {}  # for each box that a depth-first search has reached
        for start in reversed(self._above):
            if start in on_path:
                continue
            on_path[start] = True
            path = [(start, iter(self._above[start].items()))]
            while path:
                link = next(path[-1][1], None)
                if link is None:
                    on_path[path.pop()[0]] = False
                elif link[0] not in on_path:
                    on_path[link[0]] = True
                    path.append((link[0], iter(self._above[link[0]].items())))
                elif on_path[link[0]]:
                    items.add(link[1])
        return items

    def components(self) -> list[str]:
        """The first box of each group that no link ties to the others."""
        uppers: dict[str, int]
        neighbours: dict[str, list[str]] = {box: list(uppers) for box, uppers in self._above.items()}
        for box, uppers in self._above.items():
            for upper in uppers:
                neighbours[upper].append(box)
        firsts = []
        for box in self._above:
            if box in neighbours:
                firsts.append(box)
                pending = [box]
                while pending:
                    pending += neighbours.pop(pending.pop(), ())
        return firsts

    def tops(self, order: list[str]) -> list[str]:
        """The boxes that are not presupposed and have only presupposed boxes above them."""
        uppers: dict[str, int]
        background: set[str] = set()
        tops = []
        for box in order:
            uppers = self._above[box]
            for upper in uppers:
                if upper not in background:
                    break
            else:
                if box in self._presupposed:
                    background.add(box)
                else:
                    tops.append(box)
        return tops

    def main_boxes(self, order: list[str]) -> list[str]:
        """The boxes that are nested in no other, and above no other such box."""
        nested = {nesting[1] for nesting in self._nestings}
        superior: set[str] = set()
        for box in reversed(order):
            if box in superior or box not in nested:
                superior.update(self._above[box])
        return [box for box in order if box not in nested and box not in superior]


@cython.cfunc
def _has_bit(bits: int, position: int) -> cython.bint:
    return (bits >> position) & 1 == 1
