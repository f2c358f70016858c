# cython: language_level=3
"""The order of boxes: p is above q when the referents of p are accessible from q.

Only the direct links are stored. Their closure is quadratic, and no rule needs all of it.
"""

import cython

from drskit.core.limits import MAX_NESTING, MAX_NESTING_STEPS, too_large


@cython.final
@cython.cclass
class Subordination:
    _above: dict[str, dict[str, int]]
    _nestings: list[tuple[str, str, int]]
    _steps: cython.Py_ssize_t

    def __init__(self) -> None:
        self._above = {}  # box -> box directly above it -> the clause that says so
        self._nestings = []
        self._steps = 0

    def add_box(self, box: str) -> None:
        if box not in self._above:
            self._above[box] = {}

    def link(self, upper: str, lower: str, item: int) -> None:
        if upper not in self._above:
            self._above[upper] = {}
        self._above.setdefault(lower, {}).setdefault(upper, item)

    def nest(self, outer: str, inner: str, item: int) -> None:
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
        ancestors: dict[str, int] = {}  # as bit sets over the ranks
        for box in order:
            ancestors[box] = 0
            for upper in self._above[box]:
                ancestors[box] |= ancestors[upper] | 1 << rank[upper]
        lifted = []
        for outer, inner, item in open_nestings:
            pending = [inner]
            seen = {outer}
            while pending:
                self._spend(len(self._above[pending[-1]]))
                for upper in self._above[pending.pop()]:
                    if upper in seen:
                        continue
                    seen.add(upper)
                    if ancestors[upper] >> rank[outer] & 1:
                        pending.append(upper)
                    elif not ancestors[outer] >> rank[upper] & 1:
                        lifted.append((upper, outer, item))
        for upper, outer, item in lifted:
            self.link(upper, outer, item)
        return bool(lifted)

    @cython.cfunc
    def _spend(self, steps: cython.Py_ssize_t) -> None:
        self._steps += steps
        if self._steps > MAX_NESTING_STEPS:
            raise too_large("steps are needed to order the nested boxes", MAX_NESTING_STEPS)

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

    def parts(self) -> list[str]:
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

    def tops(self, order: list[str], presupposed: set[str]) -> list[str]:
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
                if box in presupposed:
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
