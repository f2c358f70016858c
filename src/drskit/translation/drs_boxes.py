"""The boxes of a DRS, related as SBN relates them: a forest, with no boxes for presuppositions."""

from collections.abc import Iterator

from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.drs.clauses import LINK, PREDICATE, PROPOSITION, REFERENT, THREE_BOX, CheckedDRS, Clause, Kind
from drskit.sbn.vocabulary import CONNECTOR
from drskit.translation.assembly import Box, require_shape
from drskit.translation.box_tree import SCOPE_OPERATORS, BoxTree, Link, way_out

_MODERN_NAMES = {"NOT": "NEGATION", "POS": "POSSIBILITY", "NEC": "NECESSITY"}
_SEGMENT, _CONTENT = "DRS", "PRP"  # links that SBN writes with no connector of their own


def terms(clause: Clause, kind: Kind) -> Clause:
    """The referents and constants that a clause uses."""
    if kind in (REFERENT, LINK, THREE_BOX):
        return ()
    return clause[2:3] if kind is PROPOSITION else clause[2:] if kind is PREDICATE else clause[3:]


class DRSBoxes:
    """`host` tells in which box of the `tree` a box of the DRS ends up.

    `positions` runs parallel to the clauses, and gives their order in the text. `homes` has the boxes
    that introduce each referent.
    """

    def __init__(self, drs: CheckedDRS, positions: list[int]) -> None:
        self._drs = drs
        self._positions = positions
        self._numbers: dict[str, int] = {}
        self._starts: dict[int, int] = {}  # box -> the position of its first referent or condition
        self._hosts: dict[int, int] = {}
        self._children: dict[int, list[int]] = {}
        self._fronts: dict[int, int] = {}  # box of the tree -> where it opens, not before its parent
        self.homes: dict[str, list[str]] = {}
        self.links: dict[int, Link] = {}
        self.tree = BoxTree()
        self._read_links()
        self._place_all()

    def host(self, name: str) -> int:
        return self._hosts[self._numbers[name]]

    def outline(self, pmb4: bool) -> dict[int, Box]:
        """The boxes, still empty, in the order of writing: each is followed by all that is below it."""
        children: dict[int | None, list[int]] = {}
        for box in sorted(self.tree.parents, key=self._beginnings().__getitem__, reverse=True):
            children.setdefault(self.tree.parents[box] if box in self.links else None, []).append(box)
        boxes: dict[int, Box] = {}
        pending, previous = children[None], None
        statements: dict[int | None, int] = {}
        while pending:
            box = pending.pop()
            link, parent = self.links.get(box), self.tree.parents[box]
            statements[box] = statements[parent] if link and link.name in SCOPE_OPERATORS else box
            if link is None:
                boxes[box] = Box()
            elif link.name == _CONTENT:
                boxes[box] = Box([], "ATTRIBUTION", parent, True) if pmb4 and parent == previous else Box()
            elif link.name == _SEGMENT:
                boxes[box] = Box([], "CONJUNCTION", parent)
            else:
                # After -1, a discourse relation is read as going on from the whole previous statement.
                within = link.name in (*SCOPE_OPERATORS, "ATTRIBUTION")
                chained = pmb4 and parent == (previous if within else statements.get(previous))
                boxes[box] = Box([], link.name, parent, chained)
            pending += children.get(box, ())
            previous = box
        return boxes

    def _beginnings(self) -> dict[int, int]:
        """For each box of the tree, the position of the first thing that is said in it or below it."""
        beginnings = {box: self._starts.get(box, len(self._positions)) for box in self.tree.parents}
        for box, parent in reversed(self.tree.parents.items()):
            beginnings[parent] = min(beginnings[parent], beginnings[box])
        return beginnings

    def _number(self, name: str) -> int:
        return self._numbers.setdefault(name, len(self._numbers))

    def _read_links(self) -> None:
        implied: list[tuple[int, Link]] = []
        for item, (clause, kind) in enumerate(zip(self._drs.clauses, self._drs.kinds, strict=True)):
            box, name = self._number(clause[0]), clause[1]
            if kind is not LINK:
                self._starts[box] = min(self._starts.get(box, len(self._positions)), self._positions[item])
            if kind is REFERENT:
                homes = self.homes.setdefault(clause[2], [])
                homes += [clause[0]] * (clause[0] not in homes)
            elif kind is THREE_BOX:
                self._link_three(box, self._number(clause[2]), self._number(clause[3]), item)
            elif kind is PROPOSITION:
                implied.append((self._number(clause[3]), Link(_CONTENT, box, item)))
            elif kind is LINK:
                target = self._number(clause[2])
                if name == _SEGMENT:
                    implied.append((target, Link(name, box, item)))
                elif name != "PRESUPPOSITION":
                    self._link(box, _MODERN_NAMES.get(name, name), target, item)
        statement = way_out(self.links)
        for box, link in implied:
            known = self.links.setdefault(box, link)
            attributed = (known.name, link.name) == ("ATTRIBUTION", _CONTENT)
            if attributed and known.parent in (link.parent, statement(link.parent)):
                self.links[box] = link  # The role Proposition says it all.
        for box, link in self.links.items():
            self._children.setdefault(link.parent, []).append(box)

    def _link_three(self, box: int, first: int, second: int, item: int) -> None:
        clause = self._drs.clauses[item]
        if clause[1] in ("IMP", "DUP"):
            self._link(box, "CONDITION", first, item)
            self._link(first, "CONSEQUENCE", second, item)
        elif clause[1] == "DIS":  # "A or B" is "not (not A and not B)".
            neither = self._number(" ".join(clause))
            self._link(box, "NEGATION", neither, item)
            self._link(neither, "NEGATION", first, item)
            self._link(neither, "NEGATION", second, item)
        else:
            self._link(first, clause[1], second, item)

    def _link(self, parent: int, name: str, box: int, item: int) -> None:
        require_shape(name, CONNECTOR, excerpt(" ".join(self._drs.clauses[item])), item)
        known = self.links.setdefault(box, Link(name, parent, item))
        if (known.name, known.parent) != (name, parent):
            other = excerpt(" ".join(self._drs.clauses[known.item]))
            raise self._fault(item, f"in SBN only one connector leads to a box, and {other} is another")

    def _fault(self, item: int, reason: str) -> RejectedError:
        return rejection("no-sbn", f"{excerpt(' '.join(self._drs.clauses[item]))}: {reason}", item)

    def _below(self, root: int) -> list[int]:
        boxes = [root]
        for box in boxes:  # The list grows as boxes are reached.
            boxes += self._children.get(box, ())
        return boxes

    def _dependencies(self) -> Iterator[tuple[int, int]]:
        """Pairs of a box and another that presupposes it or uses one of its referents."""
        for clause, kind in zip(self._drs.clauses, self._drs.kinds, strict=True):
            if kind is LINK and clause[1] == "PRESUPPOSITION":
                yield self._numbers[clause[0]], self._numbers[clause[2]]
            for term in terms(clause, kind):
                if clause[0] not in (homes := self.homes.get(term, ())):
                    yield from ((self._numbers[home], self._numbers[clause[0]]) for home in homes)

    def _place_all(self) -> None:
        """A root that boxes under other roots depend on is background: it is placed after them."""
        families = {box: self._below(box) for box in self._numbers.values() if box not in self.links}
        roots = {box: root for root, family in families.items() for box in family}
        for box, link in self.links.items():
            if box not in roots:
                raise self._fault(
                    link.item, "the relations that lead here form a loop, which SBN cannot write"
                )
        tops = {self._numbers[name] for name in self._drs.tops}
        users: dict[int, list[int]] = {root: [] for root in families}
        needs: dict[int, list[int]] = {root: [] for root in families}
        for used, user in self._dependencies():
            if roots[used] != roots[user]:
                needs[roots[user]].append(used)
                if roots[used] not in tops:
                    users[roots[used]].append(user)
        seen: set[int] = set()
        pending = [(root, False) for root in reversed(families)]
        while pending:
            root, users_placed = pending.pop()
            if users_placed:
                self._place(families[root], self._accommodate(root, users[root], needs[root]))
            elif root not in seen:
                seen.add(root)
                pending += [(root, True), *((roots[user], False) for user in users[root])]

    def _accommodate(self, root: int, users: list[int], needs: list[int]) -> int | None:
        """The box that takes background in: above all its users, and out of boxes that open after it."""
        hosts = dict.fromkeys(self._hosts[user] for user in users if user in self._hosts)
        if not hosts:
            return None
        host = next(iter(hosts))
        for other in hosts:
            host = self.tree.meet(host, other)
        depths, start = self.tree.depths, self._starts.get(root, 0)
        floor = max((depths[self._hosts[box]] for box in needs if box in self._hosts), default=0)
        return self.tree.climb(host, lambda box: depths[box] > floor and self._fronts[box] > start)

    def _place(self, family: list[int], host: int | None) -> None:
        root = family[0]
        self._hosts[root] = root if host is None else host
        if host is None:
            self.tree.add(root, None)
            self._fronts[root] = 0
        filled: set[int] = set()  # A box stands for the first of its segments.
        for box in family[1:]:
            link = self.links[box]
            parent = self._hosts[link.parent]
            if link.name == _SEGMENT and link.parent not in filled:
                filled.add(link.parent)
                self._hosts[box] = parent
                continue
            self._hosts[box] = box
            self.tree.add(box, parent)
            self._fronts[box] = max(self._fronts[parent], self._positions[link.item])
