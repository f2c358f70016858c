"""Where clausal form puts the things that an SBN says.

`BoxStructure` joins the boxes of the SBN into one tree. `Placement` then decides which concepts are one
referent, and in which box each referent, concept and role belongs. Boxes and concepts go by their numbers.
"""

from collections import defaultdict
from collections.abc import Container
from itertools import pairwise

from drskit.boxes.scope import NEGATION_AND_MODALS, WITHIN_STATEMENT, Effect, effect_of
from drskit.boxes.tree import BoxTree, Branch, Statements, conditional_statements
from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.sbn.items import CheckedSBN, Role
from drskit.translation.spelling import ANYTHING, HE_AND_SHE, PLACEHOLDER, TIME
from drskit.wordnet import is_a

_SPEAKERS = ("speaker", "hearer")
_POSSESSIVES = ("Of", "Owner", "User", "Creator", "PartOf", "Bearer")
_ROLE_AND_TITLE = ("Role", "Title")

_ASSERTING = {Effect.DISCOURSE}
_LEAVING_THE_WORLD = {Effect.POSSIBILITY, Effect.NECESSITY, Effect.ATTRIBUTION}


def no_clauses(sbn: CheckedSBN, item: int, reason: str) -> RejectedError:
    """The error for an item that clausal form cannot express."""
    return rejection("no-clauses", f"{excerpt(' '.join(sbn.sbn.items[item]))}: {reason}", item)


class BoxStructure:
    """The boxes of an SBN as one tree, since clausal form has no detached box and no CONJUNCTION.

    Attributes:
        merged_into: For each box, the earlier one that it goes on with by CONJUNCTION, or else itself.
        branches: The connector that leads to each box but the root.
        role_targets: For each role that leads to a box, by its item, that box.
        tree: Tells what is accessible from where.
    """

    def __init__(self, sbn: CheckedSBN) -> None:
        self._sbn = sbn
        self._towards_root: dict[int, int] = {}  # a union-find forest of the boxes that are joined so far
        self.merged_into = [0]
        self.branches: dict[int, Branch[int]] = {}
        self.role_targets: dict[int, int] = {}
        self._follow_connectors()
        for role in sbn.roles:
            if role.box is not None or role.name == "Proposition":
                self._follow_role(role)
        self._attach_detached_boxes()
        self.tree = self._grow_tree()

    def _follow_connectors(self) -> None:
        statements = Statements(self.branches)
        for box, connector in enumerate(self._sbn.connectors, start=1):
            if connector.parent is None:
                self.merged_into.append(box)
            elif effect_of(connector.name) is Effect.CONJUNCTION:
                self.merged_into.append(self.merged_into[connector.parent])
            else:
                self.merged_into.append(box)
                parent = self.merged_into[connector.parent]
                # PMB 4 has no other index, so it also writes -1 to go on from a whole negated statement.
                _, index = self._sbn.sbn.items[connector.item]
                if index == "-1" and connector.name not in WITHIN_STATEMENT:
                    parent = statements.around(parent)
                self._attach(box, Branch(connector.name, parent, connector.item))

    def _attach(self, root: int, branch: Branch[int]) -> None:
        self.branches[root] = branch
        self._towards_root[root] = branch.parent

    def _root(self, box: int) -> int:
        while box in self._towards_root:
            above = self._towards_root[box]
            self._towards_root[box] = self._towards_root.get(above, above)  # a shortcut for the next time
            box = self._towards_root[box]
        return box

    def _follow_role(self, role: Role) -> None:
        """A role that leads to a box reports what it says, so ATTRIBUTION joins the two boxes."""
        own_box = self._sbn.concepts[role.source].box
        target = role.box
        if role.concept is not None:  # PMB 4 counts boxes here, with the sign of a concept's index.
            target = own_box + role.concept - role.source
        if target is None or not 0 <= target < len(self.merged_into):
            reason = "in clausal form a proposition is a box, and this names none"
            raise no_clauses(self._sbn, role.item, reason)
        reporting, reported = self.merged_into[own_box], self.merged_into[target]
        self.role_targets[role.item] = reported
        root = self._root(reporting)
        if root == self._root(reported):
            return
        attribution = Branch("ATTRIBUTION", reporting, role.item)
        if reported not in self.branches:
            self._attach(reported, attribution)
        elif root > reported and self.branches[reported].name not in NEGATION_AND_MODALS:
            # After a quote, the box that reports it takes its place in the discourse.
            self._attach(root, self.branches[reported])
            self.branches[reported] = attribution

    def _attach_detached_boxes(self) -> None:
        """A detached box that no role leads to goes on from the one before it."""
        roots = [box for box in dict.fromkeys(self.merged_into) if box not in self.branches]
        for previous, root in pairwise(roots):
            connector = self._sbn.connectors[root - 1]
            name = "CONTINUATION" if effect_of(connector.name) is Effect.CONJUNCTION else connector.name
            self.branches[root] = Branch(name, previous, connector.item)

    def _grow_tree(self) -> BoxTree[int]:
        children = defaultdict(list)
        for box, branch in self.branches.items():
            children[branch.parent].append(box)
        tree: BoxTree[int] = BoxTree()
        reached = [box for box in dict.fromkeys(self.merged_into) if box not in self.branches]
        for box in reached:  # The list grows as boxes are reached.
            tree.add(box, self.branches[box].parent if box in self.branches else None)
            reached += children[box]
        return tree

    def boxes_reached_by(self, effects: Container[Effect]) -> set[int]:
        """The root, and the boxes that it leads to by connectors of these effects alone."""
        reached: set[int] = set()
        reported = set(self.role_targets.values())
        for box in self.tree.parents:
            branch = self.branches.get(box)
            effect = Effect.ATTRIBUTION if box in reported else branch and branch.effect
            if branch is None or (effect in effects and branch.parent in reached):
                reached.add(box)
        return reached


class Placement:
    """The referents of an SBN, and the boxes of its concepts and roles.

    SBN mentions a referent again with a copy: a further concept, tied to the original by EQU or ANA.
    Presupposed boxes, which SBN lacks, are numbered after its own.

    The meaning is kept: nothing leaves a negation, modal, conditional, disjunction or report unless it
    *projects*. With `raise_tenses`, past and future times leave them too, as in the PMB's own clauses.

    Attributes:
        originals: For each concept, the one that it is a copy of, or else itself.
        homes: For each original, the box that introduces its referent.
        constants: For each placeholder that stands for a constant, the role that says so.
    """

    def __init__(self, sbn: CheckedSBN, structure: BoxStructure, raise_tenses: bool) -> None:
        self._structure = structure
        self._names = [concept.name for concept in sbn.concepts]
        self._written_in = [structure.merged_into[concept.box] for concept in sbn.concepts]
        self._roles: list[list[Role]] = [[] for _ in sbn.concepts]
        for role in sbn.roles:
            self._roles[role.source].append(role)
        self._needless: set[int] = set()  # the items of roles that say nothing once copies are merged
        self._most_specific = list(self._names)  # for each original, among its own name and its copies'
        self._first_presupposed = len(structure.merged_into)
        self._definites: set[int] = set()
        self.originals = list(range(len(sbn.concepts)))
        self.homes = list(self._written_in)
        self.constants: dict[int, Role] = {}
        self._raises_tenses = raise_tenses
        self._asserted = structure.boxes_reached_by(_ASSERTING) - conditional_statements(structure.branches)
        self._in_actual_world = structure.boxes_reached_by(set(Effect) - _LEAVING_THE_WORLD)
        self._projecting = self._find_projecting()
        self._merge_copies()
        self._raise_tenses()
        self._presuppose_definites()
        self._move_inaccessible()

    def has_own_referent(self, concept: int) -> bool:
        return self.originals[concept] == concept and concept not in self.constants

    def presupposed_box(self, concept: int) -> int | None:
        """The box that introduces the referent of a concept, if that box is presupposed."""
        home = self.homes[self.originals[concept]]
        return home if home >= self._first_presupposed else None

    def concept_box(self, concept: int) -> int | None:
        """The box of a concept's clause, or None if it needs none."""
        if self._names[concept] == PLACEHOLDER and not self.has_own_referent(concept):
            return None
        return self.homes[self.originals[concept] if self._shares_world(concept) else concept]

    def _shares_world(self, concept: int) -> bool:
        """Whether what is said of a concept's original holds where the concept is written."""
        original = self.originals[concept]
        if concept == original or concept in self._projecting:
            return True
        if self._raises_tenses and self._is_tense(original):
            return True
        if original in self._projecting:
            return self._written_in[concept] in self._in_actual_world
        boxes = self._written_in[concept], self._written_in[original]
        return boxes[0] == boxes[1] or self._in_actual_world.issuperset(boxes)

    def role_box(self, role: Role) -> int | None:
        """The box of a role's clause, or None if it needs none."""
        if role.item in self._needless:
            return None
        home = self.homes[role.source]
        if role.constant is not None:
            return home
        if role.source in self._definites and self._written_in[role.source] in self._asserted:
            target = self._target(role)
            # A presupposed box draws only on earlier ones, so that no loop can form.
            if target is not None and self._first_presupposed <= self.homes[target] <= home:
                return home
        return self._written_in[role.source]

    def _target(self, role: Role) -> int | None:
        """The original of the concept that a role leads to, if it leads to one."""
        if role.concept is None or role.item in self._structure.role_targets:
            return None
        return self.originals[role.concept]

    def _presuppose(self, concept: int, head: int) -> None:
        """Move a referent to the presupposed box of the phrase that has this head."""
        self.homes[concept] = self._first_presupposed + head

    def _find_projecting(self) -> set[int]:
        """The named referents, each "he" or "she" that is not equated with another, and the present."""
        equations = [role for roles in self._roles for role in roles if role.name in ("EQU", "ANA")]
        equated = {role.source for role in equations}
        equated.update(
            role.concept
            for role in equations
            if role.concept and role.concept > role.source and role.name == "EQU"
        )
        return {
            concept
            for concept, name in enumerate(self._names)
            if (name in HE_AND_SHE and concept not in equated)
            or self._is_named(concept)
            or self._is_now(concept)
        }

    def _is_named(self, concept: int) -> bool:
        return any(role.name == "Name" and role.constant not in (None, "?") for role in self._roles[concept])

    def _is_now(self, concept: int) -> bool:
        is_time = self._names[concept] == TIME
        return is_time and any((role.name, role.constant) == ("EQU", "now") for role in self._roles[concept])

    def _is_tense(self, concept: int) -> bool:
        return self._names[concept] == TIME and any(role.constant == "now" for role in self._roles[concept])

    def _merge_copies(self) -> None:
        stated: set[tuple[int, str, str | None]] = set()  # original, role and constant
        for concept, roles in enumerate(self._roles):
            only_bears_roles = self._names[concept] == PLACEHOLDER and len(roles) > 1
            for role in roles:
                if only_bears_roles and role.name == "EQU" and role.constant is not None:
                    self.constants[concept] = role
                elif not self._merge_if_copy(role):
                    continue
                self._needless.add(role.item)
                break
            # A copy often repeats a role of its original, as a tense repeats EQU now.
            original = self.originals[concept]
            for role in roles:
                if role.constant is not None and original == concept:
                    stated.add((concept, role.name, role.constant))
                elif (
                    (original, role.name, role.constant) in stated
                    and not only_bears_roles
                    and self._shares_world(concept)
                ):
                    self._needless.add(role.item)

    def _merge_if_copy(self, role: Role) -> bool:
        """Merge the role's concept with an earlier one if it only mentions that again, and tell if so."""
        if role.name not in ("EQU", "ANA"):
            return False
        target = self._target(role)
        if target is None or target >= role.source or target in self.constants:
            return False
        if not self._is_copy(role, target):
            return False
        self.originals[role.source] = target
        if is_a(self._names[role.source], self._most_specific[target]):
            self._most_specific[target] = self._names[role.source]
        return True

    def _is_copy(self, role: Role, target: int) -> bool:
        """Whether the two concepts that an equation joins may be one referent.

        One concept of a referent must entail all its others, since some encodings have room for only one.
        """
        name, known = self._names[role.source], self._most_specific[target]
        if role.source in self._projecting:  # It would take its equation out of scope with it.
            return self._is_now(role.source) and self._is_now(target)
        if name in (PLACEHOLDER, known):
            return True
        # Another concept joins the original's box, which must not change what is negated or supposed.
        boxes = self._written_in[role.source], self._written_in[target]
        in_same_box = boxes[0] == boxes[1]
        is_asserted = boxes[0] in self._asserted and (
            boxes[1] in self._asserted or target in self._projecting
        )
        if not is_asserted and not (in_same_box and target not in self._projecting):
            return False
        if name == ANYTHING or is_a(known, name):
            return True
        return (role.name == "ANA" or name in HE_AND_SHE or in_same_box) and is_a(name, known)

    def _raise_tenses(self) -> None:
        """The present, or on request any tense, goes outside the negations and modals of its statement."""
        statements = Statements(self._structure.branches, inner=WITHIN_STATEMENT)
        for concept, box in enumerate(self._written_in):
            if not self.has_own_referent(concept) or not self._is_tense(concept):
                continue
            outer = statements.around(box)
            if self._raises_tenses or (self._is_now(concept) and outer in self._asserted):
                self.homes[concept] = outer
            elif self._is_now(concept):
                self._presuppose(concept, head=concept)

    def _presuppose_definites(self) -> None:
        """Presuppose names, "he" and "she". Where it changes no scope, so is what they or we possess."""
        own = [concept for concept in range(len(self._names)) if self.has_own_referent(concept)]
        concepts = [concept for concept in own if self._written_in[concept] in self._asserted]
        for concept in own:
            if concept in self._projecting and not self._is_now(concept):
                self._definites.add(concept)
                self._presuppose(concept, head=concept)
        speakers = {
            concept
            for concept in concepts
            for role in self._roles[concept]
            if role.name == "EQU" and role.constant in _SPEAKERS
        }
        for head, phrase in self._phrases(concepts).items():
            if any(self._is_definite(concept, speakers) for concept in phrase):
                self._definites.update(phrase)
                for concept in phrase:
                    self._presuppose(concept, head)

    def _phrases(self, concepts: list[int]) -> dict[int, list[int]]:
        """The concepts by their heads. A person heads their role and title, as in "Doctor Kim"."""
        heads = list(range(len(self._names)))
        for concept in concepts:
            for role in self._roles[concept]:
                target = self._target(role) if role.name in _ROLE_AND_TITLE else None
                if target is not None and self._written_in[target] == self._written_in[concept]:
                    heads[target] = heads[concept]
        phrases = defaultdict(list)
        for concept in concepts:
            phrases[heads[concept]].append(concept)
        return phrases

    def _is_definite(self, concept: int, speakers: set[int]) -> bool:
        name = self._names[concept]
        # In "all of it", PartOf belongs to ANYTHING, which is then a bound variable and no possession.
        can_be_possessed = ".n." in name and name != ANYTHING
        for role in self._roles[concept]:
            if role.name == "Name" and role.constant != "?":
                return True
            if can_be_possessed and role.name in _POSSESSIVES:
                owner = self._target(role)
                if role.constant in _SPEAKERS or owner in speakers or owner in self._definites:
                    return True
        return name in HE_AND_SHE

    def _move_inaccessible(self) -> None:
        """A referent that is used where its box is not accessible moves out just far enough."""
        tree = self._structure.tree
        for concept, box in enumerate(self._written_in):
            targets = [self._target(role) for role in self._roles[concept]]
            for used in (self.originals[concept], *targets):
                if used is None or not self.has_own_referent(used) or self.presupposed_box(used) is not None:
                    continue
                if tree.is_accessible(self.homes[used], box):
                    continue
                self.homes[used] = tree.common_ancestor(self.homes[used], box)
                if self.homes[used] in self._asserted:  # The PMB presupposes it, which means the same.
                    self._presuppose(used, head=used)
