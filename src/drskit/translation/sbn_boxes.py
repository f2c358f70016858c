"""The boxes of an SBN, related as clausal form relates them."""

from itertools import pairwise

from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.sbn.items import CheckedSBN, Role
from drskit.translation.box_tree import SCOPE_OPERATORS, BoxTree, Link, way_out


def no_clauses(sbn: CheckedSBN, item: int, reason: str) -> RejectedError:
    return rejection("no-clauses", f"{excerpt(' '.join(sbn.sbn.items[item]))}: {reason}", item)


class SBNBoxes:
    """One tree of boxes, which keep their numbers.

    `resumed` gives, for each box of the SBN, the box that it is or that it continues by CONJUNCTION.
    `contents` has the box that a role leads to, by the role's item.
    """

    def __init__(self, sbn: CheckedSBN) -> None:
        self._sbn = sbn
        self._groups: dict[int, int] = {}  # box -> a box above it, on the way to its root
        self.resumed = [0]
        self.links: dict[int, Link] = {}
        self.contents: dict[int, int] = {}
        self.tree = BoxTree()
        self._follow_connectors()
        for role in sbn.roles:
            if role.box is not None or role.name == "Proposition":
                self._embed(role)
        self._tie_loose_boxes()
        self._grow_tree()

    def _follow_connectors(self) -> None:
        statement = way_out(self.links)
        for box, connector in enumerate(self._sbn.connectors, 1):
            if connector.parent is None:
                self.resumed.append(box)
            elif connector.name == "CONJUNCTION":
                self.resumed.append(self.resumed[connector.parent])
            else:
                self.resumed.append(box)
                parent = self.resumed[connector.parent]
                # PMB 4 has no other index, so it also writes -1 to go on from a whole negated statement.
                chained = self._sbn.sbn.items[connector.item][1] == "-1"
                if chained and connector.name not in (*SCOPE_OPERATORS, "ATTRIBUTION"):
                    parent = statement(parent)
                self._hang(box, Link(connector.name, parent, connector.item))

    def _hang(self, root: int, link: Link) -> None:
        self.links[root] = link
        self._groups[root] = link.parent

    def _root(self, box: int) -> int:
        while (above := self._groups.get(box)) is not None:
            self._groups[box] = self._groups.get(above, above)
            box = self._groups[box]
        return box

    def _embed(self, role: Role) -> None:
        own = self._sbn.concepts[role.source].box
        target = role.box
        if role.concept is not None:  # PMB 4 counts boxes here, with the sign of a concept's index.
            target = own + role.concept - role.source
        if target is None or not 0 <= target < len(self.resumed):
            raise no_clauses(
                self._sbn, role.item, "in clausal form a proposition is a box, and this names none"
            )
        holder, content = self.resumed[own], self.resumed[target]
        self.contents[role.item] = content
        root = self._root(holder)
        if root == self._root(content):
            return
        attribution = Link("ATTRIBUTION", holder, role.item)
        if content not in self.links:
            self._hang(content, attribution)
        elif root > content and self.links[content].name not in SCOPE_OPERATORS:
            # After a quote, the box that reports it takes its place in the discourse.
            self._hang(root, self.links[content])
            self.links[content] = attribution

    def _tie_loose_boxes(self) -> None:
        """A detached box that no role leads to goes on from the one before it."""
        roots = [box for box in dict.fromkeys(self.resumed) if box not in self.links]
        for previous, root in pairwise(roots):
            connector = self._sbn.connectors[root - 1]
            name = "CONTINUATION" if connector.name == "CONJUNCTION" else connector.name
            self.links[root] = Link(name, previous, connector.item)

    def _grow_tree(self) -> None:
        children: dict[int | None, list[int]] = {}
        for box in dict.fromkeys(self.resumed):
            children.setdefault(self.links[box].parent if box in self.links else None, []).append(box)
        pending = children[None]
        for box in pending:  # The list grows as boxes are reached.
            link = self.links.get(box)
            self.tree.add(box, link.parent if link else None)
            pending += children.get(box, ())
