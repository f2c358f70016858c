# cython: language_level=3
"""Branch and bound over variable pairs, bounded by pricing the one-to-one constraints."""

from typing import Any

import cython

Fact = tuple[Any, ...]
DEFAULT_LIMIT = 100_000_000
UNIT = 1 << 16


class FactSet:
    """A multiset of facts ``(key, *variables)``."""

    def __init__(self, facts: list[Fact], symmetric: frozenset[Any] = frozenset()) -> None:
        self.facts = facts
        self.groups: dict[Any, dict[Any, list[int]]] = {}
        for index, (key, *variables) in enumerate(facts):
            turned = [*variables[:-2], *variables[:-3:-1]]
            orders = [variables, turned] if key in symmetric else [variables]
            shape = min(tuple(map(order.index, order)) for order in orders)
            forms = [tuple(dict.fromkeys(o)) for o in orders if tuple(map(o.index, o)) == shape]
            group = self.groups.setdefault((key, shape), {})
            both = tuple(dict.fromkeys(forms))
            group.setdefault(both[::-1] if both[::-1] in group else both, []).append(index)

    def __len__(self) -> int:
        return len(self.facts)


class Match:
    """The best mapping found, and a bound on any other."""

    def __init__(self, mapping: dict[Any, Any], partners: list[int], upper_bound: int, steps: int) -> None:
        self.mapping = mapping
        self.partners = partners
        self.matched = self.count(0, len(partners))
        self.upper_bound = upper_bound
        self.steps = steps
        self.proven = self.matched == upper_bound

    def count(self, start: int, stop: int) -> int:
        return sum(partner >= 0 for partner in self.partners[start:stop])


def _sweep(rows: list[Any], prices: list[int], profit: list[int], alive: list[bool]) -> int:
    total: cython.longlong = 0
    first: cython.longlong
    second: cython.longlong
    value: cython.longlong
    change: cython.longlong
    member: cython.Py_ssize_t
    members: list[int]
    for row, (head, members) in enumerate(rows):
        first = second = -(1 << 24)
        if head >= 0:
            first = -profit[head] if alive[head] else 1 << 24
        for member in members:
            if alive[member]:
                value = profit[member]
                second = max(second, min(first, value))
                first = max(first, value)
        change = max((first + max(second, first - (1 << 18))) >> 1, -prices[row])
        if second == -(1 << 24):
            change = -prices[row]
        if head >= 0 and not alive[head]:
            continue
        prices[row] += change
        for member in members:
            profit[member] -= change
        if head >= 0:
            profit[head] += change
        else:
            total += prices[row]
    return total + sum([p for p, a in zip(profit, alive, strict=True) if a and p > 0])


def match(gold: FactSet, system: FactSet, limit: int | None = DEFAULT_LIMIT) -> Match:
    """Maps gold to system variables so that most facts coincide, in at most about `limit` steps."""
    pairs: dict[Any, int] = {}
    links = []
    for key, group in gold.groups.items():
        for forms, mine in group.items():
            for others, theirs in system.groups.get(key, {}).items():
                for other in others:
                    ends = [pairs.setdefault(p, len(pairs)) for p in zip(forms[0], other, strict=True)]
                    links.append((ends, list(zip(mine, theirs, strict=False))))
    names = list(pairs)
    profit = [0] * len(pairs) + [UNIT * len(both) for _, both in links]
    cliques: dict[Any, list[int]] = {}
    around: list[list[int]] = [[] for _ in pairs]
    for index, (ends, both) in enumerate(links):
        for pair in ends:
            around[pair].append(index)
            for side in (0, 1):
                cliques.setdefault((pair, side, both[0][side]), []).append(len(pairs) + index)
    for pair, name in enumerate(names):
        for side in (0, 1):
            cliques.setdefault((-1, side, name[side]), []).append(pair)
    rows = list(dict.fromkeys((key[0], tuple(members)) for key, members in cliques.items()))
    lists = [(head, list(members)) for head, members in rows]
    best, best_links, steps = -1, [], 0
    stack = [([0] * len(rows), profit, [True] * len(profit), [-1], min(len(gold), len(system)))]
    while stack and (best < 0 or limit is None or steps < limit):
        prices, profit, alive, fixed, bound = stack.pop()
        previous = 1 << 60
        while True:
            for _ in range(4):
                total = _sweep(lists, prices, profit, alive)
                steps += 40 * len(profit)
            bound = min(bound, total // UNIT)
            chosen: set[int] = set()
            used: set[Any] = set()
            for pair in sorted(range(len(pairs)), key=profit.__getitem__, reverse=True):
                if alive[pair] and (0, names[pair][0]) not in used and (1, names[pair][1]) not in used:
                    chosen.add(pair)
                    used.update(enumerate(names[pair]))
            found = [link for link in links if chosen.issuperset(link[0])]
            count = sum([len(both) for _, both in found])
            if count > best:
                best, best_links = count, found
            if bound <= best or previous - total < UNIT // 50:
                break
            previous = total
        if bound <= best:
            continue
        alive = [a and total + p >= (best + 1) * UNIT for p, a in zip(profit, alive, strict=True)]
        free = [p for p in range(len(pairs)) if alive[p] and p not in fixed]
        rivals = {
            p: [q for q in free if q != p and (names[p][0] == names[q][0] or names[p][1] == names[q][1])]
            for p in free
            if p in chosen
        }
        open_pairs = [p for p in rivals if rivals[p]]
        if not open_pairs:
            continue
        pair = max(open_pairs, key=lambda p: (max([profit[q] for q in rivals[p]]) // 4096, len(around[p])))
        for dropped in ([pair], rivals[pair]):
            left = list(alive)
            for gone in dropped:
                left[gone] = False
            for index, (ends, _) in enumerate(links):
                if not all([left[end] for end in ends]):
                    left[len(pairs) + index] = False
            stack.append((list(prices), list(profit), left, fixed, bound))
    partners = [-1] * len(gold)
    mapping: dict[Any, Any] = {}
    for ends, both in best_links:
        mapping.update([names[pair] for pair in ends])
        for one, other_index in both:
            partners[one] = other_index
    return Match(mapping, partners, max([best] + [node[4] for node in stack]), steps)
