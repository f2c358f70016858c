"""Which boxes a DRS has when it is written as SBN, and in what order.

SBN is poorer than clausal form. Just one connector leads to a box, so the boxes form trees. And nothing
is presupposed, so a presupposed box is merged into another, as is the first segment of a box in PMB 2.
"""

from collections import defaultdict
from collections.abc import Iterator

from drskit.boxes.model import BoxModel, Referent, Relation
from drskit.boxes.scope import OPERATORS, WITHIN_STATEMENT, Effect
from drskit.boxes.tree import BoxTree, Branch, Statements, conditional_statements
from drskit.core.errors import excerpt
from drskit.drs.clauses import CheckedDRS
from drskit.sbn.vocabulary import CONNECTOR
from drskit.translation.draft import DraftBox, no_sbn, require_shape
from drskit.translation.spelling import HE_AND_SHE


def quote_clause(drs: CheckedDRS, item: int) -> str:
    """A clause as a message shows it."""
    return excerpt(" ".join(drs.clauses[item]))


class Outline:
    """The boxes of the SBN. Each has the name of a box of the DRS.

    Args:
        drs: The clauses, for messages.
        model: Their boxes.
        positions: For each clause, its rank in the order of the text.
        follows_words: Whether a presupposed box stays among its words, even if that changes its scope.

    Attributes:
        tree: The boxes of the SBN.
        written_in: For each box of the DRS, the box of the SBN that takes its contents.
    """

    def __init__(self, drs: CheckedDRS, model: BoxModel, positions: list[int], follows_words: bool) -> None:
        self._follows_words = follows_words
        self._model = model
        self._positions = positions
        self._branches = _Branching(drs).read(model.relations)
        self._tops = set(model.tops)
        if not follows_words:
            self._make_room_before_conditionals()
        self._first_words = self._find_first_words()
        self._opens_at: dict[str, int] = {}  # box of the SBN -> the position of its connector
        self.tree: BoxTree[str] = BoxTree()
        self.written_in: dict[str, str] = {}
        families = self._find_families()
        roots = {box: root for root, family in families.items() for box in family}
        for box, branch in self._branches.items():
            if box not in roots:
                reason = "the relations that lead here form a loop, which SBN cannot write"
                raise no_sbn(quote_clause(drs, branch.item), reason, branch.item)
        self._place_families(families, roots)

    def _make_room_before_conditionals(self) -> None:
        """Open a box before a top that is half of a conditional, for what the whole of it presupposes."""
        supplied = (supplier for supplier, _ in self._dependencies() if supplier not in self._branches)
        presupposed = dict.fromkeys(box for box in supplied if box not in self._tops)
        if all(map(self._projects, presupposed)):
            return
        for top in sorted(self._tops & conditional_statements(self._branches) - set(self._branches)):
            before = f"before {top}"  # No box of the DRS has a space in its name.
            self._branches[top] = Branch("CONTINUATION", before, 0)
            self._tops.add(before)

    def _find_first_words(self) -> dict[str, int]:
        """For each box that holds something, the position of the first thing that it holds."""
        first_words: dict[str, int] = {}
        for part, position in zip(self._model.parts, self._positions, strict=True):
            only_connects = isinstance(part, Relation) and len(part.targets) == 1 and part.referent is None
            if not only_connects:
                first_words[part.box] = min(first_words.get(part.box, position), position)
        return first_words

    def _find_families(self) -> dict[str, list[str]]:
        """For each root, which is a box that no branch leads to: itself, and then all below it."""
        children = defaultdict(list)
        for box, branch in self._branches.items():
            children[branch.parent].append(box)
        mentions = []
        for part in self._model.parts:
            mentions.append(part.box)
            if isinstance(part, Relation):
                mentions += part.targets
        mentions += children
        families = {box: [box] for box in dict.fromkeys(mentions) if box not in self._branches}
        for family in families.values():
            for box in family:  # The list grows as boxes are reached.
                family += children[box]
        return families

    def _dependencies(self) -> Iterator[tuple[str, str]]:
        """Pairs of a box and another that presupposes it or uses one of its referents."""
        for part in self._model.parts:
            if isinstance(part, Relation) and part.effect is Effect.PRESUPPOSITION:
                yield part.box, part.targets[0]
            elif not isinstance(part, Referent):
                for supplier in self._model.suppliers(part):
                    yield supplier, part.box

    def _place_families(self, families: dict[str, list[str]], roots: dict[str, str]) -> None:
        """Put all boxes in the tree. A family that others use is presupposed, and is placed after them."""
        users: dict[str, list[str]] = {root: [] for root in families}
        suppliers: dict[str, list[str]] = {root: [] for root in families}
        for supplier, user in self._dependencies():
            if roots[supplier] != roots[user]:
                suppliers[roots[user]].append(supplier)
                if roots[supplier] not in self._tops:
                    users[roots[supplier]].append(user)
        # A depth-first search, on a stack of its own because the chain of users may be long.
        seen: set[str] = set()
        pending = [(root, False) for root in reversed(families)]
        while pending:
            root, users_are_placed = pending.pop()
            if users_are_placed:
                self._place(families[root], self._accommodate(root, users[root], suppliers[root]))
            elif root not in seen:
                seen.add(root)
                pending.append((root, True))
                pending += [(roots[user], False) for user in users[root]]

    def _accommodate(self, root: str, users: list[str], suppliers: list[str]) -> str | None:
        """The box of the SBN that a presupposed root is merged into, or None if nothing uses it.

        That box is accessible from all users, and lies as far out as the referents that the root uses allow.
        A name or pronoun projects in SBN too, so it only leaves the boxes that open after its first word.
        """
        places = self._places_of(users)
        if not places:
            return None
        common = places[0]
        for place in places[1:]:
            common = self.tree.common_ancestor(common, place)
        depths = self.tree.depths
        least_depth = max([depths[place] for place in self._places_of(suppliers)], default=0)
        stays_in_place = self._follows_words or self._projects(root)
        first_word = self._first_words.get(root, 0) if stays_in_place else -1
        return self.tree.climb(
            common, too_low=lambda box: depths[box] > least_depth and self._opens_at[box] > first_word
        )

    def _projects(self, root: str) -> bool:
        """Whether a box says only what SBN reads as presupposed: names, "he", "she" and the present."""
        box = self._model.boxes[root]
        projecting = {
            one.terms[0]
            for one in box.conditions
            if one.name in ("Name", *HE_AND_SHE) or (one.name, one.terms[-1]) == ("EQU", '"now"')
        }
        relates = any(len(one.terms) == 2 and one.terms[1][0] != '"' for one in box.conditions)
        return not relates and all(referent.name in projecting for referent in box.referents)

    def _places_of(self, boxes: list[str]) -> list[str]:
        """Where those of the boxes are written that have been placed so far."""
        return list(dict.fromkeys(self.written_in[box] for box in boxes if box in self.written_in))

    def _place(self, family: list[str], merged_into: str | None) -> None:
        root, *descendants = family
        if merged_into is None:
            self._open(root, None, position=0)
        else:
            self.written_in[root] = merged_into
        has_first_segment: set[str] = set()
        for box in descendants:
            branch = self._branches[box]
            parent = self.written_in[branch.parent]
            if branch.effect is Effect.SEGMENT and branch.parent not in has_first_segment:
                has_first_segment.add(branch.parent)
                self.written_in[box] = parent
            else:  # A box cannot open before its parent.
                self._open(box, parent, max(self._opens_at[parent], self._positions[branch.item]))

    def _open(self, box: str, parent: str | None, position: int) -> None:
        self.tree.add(box, parent)
        self.written_in[box] = box
        self._opens_at[box] = position

    def draft(self, pmb4: bool) -> dict[str, DraftBox]:
        """The boxes, still empty, in the order of writing. `pmb4` asks for that release's indices."""
        statements = Statements(self._branches_of_tree())
        drafts: dict[str, DraftBox] = {}
        previous = None
        for box in self._in_order():
            branch, parent = self._branches.get(box), self.tree.parents[box]
            if branch is None:
                drafts[box] = DraftBox()
            elif branch.effect is Effect.PROPOSITION:  # PMB 5 leaves it detached: a role leads to it.
                attributed = pmb4 and parent == previous
                drafts[box] = DraftBox("ATTRIBUTION", drafts[parent], pmb4=True) if attributed else DraftBox()
            elif branch.effect is Effect.SEGMENT:
                drafts[box] = DraftBox("CONJUNCTION", drafts[parent])
            else:
                # -1 is read as the previous box or, after a discourse relation, as its whole statement.
                minus_one = previous
                if previous is not None and branch.name not in WITHIN_STATEMENT:
                    minus_one = statements.around(previous)
                drafts[box] = DraftBox(branch.name, drafts[parent], pmb4=pmb4 and parent == minus_one)
            previous = box
        return drafts

    def _branches_of_tree(self) -> dict[str, Branch[str]]:
        """The branches that are left once boxes are merged."""
        return {
            box: Branch(branch.name, self.tree.parents[box], branch.item)
            for box, branch in self._branches.items()
            if box in self.tree.parents
        }

    def _in_order(self) -> Iterator[str]:
        """Each box is followed by all that is below it. Of two sisters, the first in the text comes first."""
        parents = self.tree.parents
        beginnings = {box: self._first_words.get(box, len(self._positions)) for box in parents}
        for box, parent in reversed(parents.items()):
            beginnings[parent] = min(beginnings[parent], beginnings[box])
        pending = []
        children = defaultdict(list)
        for box in sorted(parents, key=beginnings.__getitem__, reverse=True):
            if parents[box] == box:
                pending.append(box)
            else:
                children[parents[box]].append(box)
        while pending:
            box = pending.pop()
            yield box
            pending += children[box]


class _Branching:
    """Turns the relations of a DRS into branches, of which at most one may lead to a box."""

    def __init__(self, drs: CheckedDRS) -> None:
        self.drs = drs
        self.branches: dict[str, Branch[str]] = {}

    def read(self, relations: list[Relation]) -> dict[str, Branch[str]]:
        unconnected = []  # SBN has no connector for these, so they yield to one that it has.
        for relation in relations:
            if relation.effect in (Effect.PROPOSITION, Effect.SEGMENT):
                unconnected.append(relation)
            elif relation.effect is not Effect.PRESUPPOSITION:
                self._add_connectors(relation)
        statements = Statements(self.branches)
        for relation in unconnected:
            target = relation.targets[0]
            branch = Branch(relation.name, relation.box, relation.items[0])
            other = self.branches.setdefault(target, branch)
            is_report = other.effect is Effect.ATTRIBUTION and relation.effect is Effect.PROPOSITION
            if is_report and other.parent in (relation.box, statements.around(relation.box)):
                self.branches[target] = branch  # The role Proposition says it all.
        return self.branches

    def _add_connectors(self, relation: Relation) -> None:
        box, item = relation.box, relation.items[0]
        first, last = relation.targets[0], relation.targets[-1]
        if relation.effect is Effect.IMPLICATION:
            self._add(first, Branch("CONDITION", box, item))
            self._add(last, Branch("CONSEQUENCE", first, item))
        elif relation.effect is Effect.DISJUNCTION:  # "A or B" is "not (not A and not B)".
            neither = f"{box}: neither {first} nor {last}"  # No box of the DRS has a space in its name.
            self._add(neither, Branch("NEGATION", box, item))
            self._add(first, Branch("NEGATION", neither, item))
            self._add(last, Branch("NEGATION", neither, item))
        elif len(relation.targets) == 2:  # a relation between two segments
            self._add(last, Branch(relation.name, first, item))
        else:
            successor = OPERATORS[relation.name].successor if relation.nests else None
            self._add(first, Branch(successor or relation.name, box, item))

    def _add(self, box: str, branch: Branch[str]) -> None:
        clause = quote_clause(self.drs, branch.item)
        require_shape(branch.name, CONNECTOR, clause, branch.item)
        other = self.branches.setdefault(box, branch)
        if (other.name, other.parent) != (branch.name, branch.parent):
            rival = quote_clause(self.drs, other.item)
            reason = f"in SBN only one connector leads to a box, and {rival} is another"
            raise no_sbn(clause, reason, branch.item)
