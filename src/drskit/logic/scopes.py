"""Where each box and referent of a DRS takes scope.

Boxes that hold together, such as two sentences and what they presuppose, share one `Scope`. Only negation,
modals, conditionals, alternatives and reports open another. The result is a DRS of classical DRT.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import reduce

from msgspec import Struct

from drskit.boxes.model import BoxModel, Condition
from drskit.boxes.scope import Effect
from drskit.boxes.tree import BoxTree
from drskit.core.errors import excerpt
from drskit.logic.branching import GOES_ON, Branching, Link, no_formula, two_places


class Scope(Struct, eq=False):
    """The referents that are bound together, their simple conditions, and their complex ones."""

    referents: list[str] = []
    conditions: list[Condition] = []
    complex: "list[Complex]" = []


class Complex(Struct):
    """A condition that is made of scopes: two for an IMPLICATION, several for a DISJUNCTION, and else one.

    A PROPOSITION also has the `referent` whose content its scope is.
    """

    effect: Effect
    scopes: list[Scope]
    referent: str | None = None


class Scopes:
    """The scopes of a DRS. Raises RejectedError if its boxes cannot be given one scope each.

    Attributes:
        root: The outermost scope.
        tree: Tells what is accessible from where. It lists each scope after its parent.
    """

    def __init__(self, model: BoxModel) -> None:
        self._model = model
        self.root = Scope()
        self.tree: BoxTree[Scope] = BoxTree()
        self.tree.add(self.root, None)
        self._scope_of: dict[str, Scope] = {}
        self._binders: dict[str, list[Scope]] = {}
        branching = Branching(model)
        self._links = branching.links
        self._children: dict[str, list[str]] = defaultdict(list)
        for box, link in self._links.items():
            self._children[link.parent].append(box)
        self._place_boxes()
        for box, link in branching.spare_links:
            if self._scope_of[box] is not self._scope_of[link.parent]:
                raise two_places(box, link)
        self._bind_referents()

    def binder(self, referent: str, user: Scope) -> Scope:
        """The scope that binds a referent: of several that introduce it, the nearest to its user."""
        binders = self._binders[referent]
        if len(binders) == 1:
            return binders[0]
        accessible = [scope for scope in binders if self.tree.is_accessible(scope, user)]
        return max(accessible, key=self.tree.depths.__getitem__)

    # Boxes

    def _place_boxes(self) -> None:
        roots = [box for box in self._model.boxes if box not in self._links]
        if self._links:
            self._place_families({root: self._family(root) for root in roots})
        else:
            self._scope_of = dict.fromkeys(roots, self.root)
        for name, box in self._model.boxes.items():
            if name not in self._scope_of:
                raise no_formula(f"the box {excerpt(name)} depends on boxes that form a loop")
            self._scope_of[name].conditions += box.conditions

    def _family(self, root: str) -> list[str]:
        """A root, and then all that hangs off it."""
        family = [root]
        for box in family:  # The list grows as boxes are reached.
            family += self._children.get(box, ())
        return family

    def _place_families(self, families: dict[str, list[str]]) -> None:
        """Place the tops, and each presupposed family as far out as the referents that it uses allow."""
        tops = set(self._model.tops)
        root_of = {box: root for root, family in families.items() for box in family}
        suppliers = {root: self._suppliers(family) for root, family in families.items()}
        for root, family in families.items():
            # PMB 2's rules take "his wife" in "every man loves his wife" for the main box. It is none.
            is_trapped = any(user == root and home in self._links for home, user in suppliers[root].items())
            if not is_trapped and not tops.isdisjoint(family):
                suppliers[root] = {}
        needs = {
            root: [(root_of.get(home), user == root) for home, user in homes.items()]
            for root, homes in suppliers.items()
        }
        for root in _suppliers_first(needs):
            places = [self._scope_of[home] for home in suppliers[root] if home in self._scope_of]
            self._place_family(root, self._innermost(places) if places else self.root)

    def _suppliers(self, family: list[str]) -> dict[str, str]:
        """The other boxes whose referents a family uses, each with its first user."""
        model, members = self._model, set(family)
        suppliers: dict[str, str] = {}
        for box in family:
            terms = [term for condition in model.boxes[box].conditions for term in condition.terms]
            terms += filter(None, [self._links[child].referent for child in self._children.get(box, ())])
            for term in terms:
                homes = model.homes.get(term)
                if homes and members.isdisjoint(homes):
                    for home in homes:
                        suppliers.setdefault(home, box)
        return suppliers

    def _innermost(self, scopes: list[Scope]) -> Scope:
        """The scope from which all of these are accessible. If there is none, the one where they part."""
        deepest = max(scopes, key=self.tree.depths.__getitem__)
        apart = [scope for scope in scopes if not self.tree.is_accessible(scope, deepest)]
        return reduce(self.tree.common_ancestor, apart, deepest)

    def _place_family(self, root: str, scope: Scope) -> None:
        consequents: dict[str, Scope] = {}  # for each box that is an "if", the scope of its "then"
        pending = [(root, scope)]
        for box, outer in pending:  # The list grows as boxes are reached.
            children = {child: self._links[child] for child in self._children.get(box, ())}
            effects = [link.effect for link in children.values()]
            # A conditional splits the statement off from the scope that the discourse goes on in.
            precondition = inner = outer
            if Effect.PRECONDITION in effects:
                precondition, inner = self._open_implication(inner)
            if Effect.CONSEQUENCE in effects and box not in consequents:
                inner, consequents[box] = self._open_implication(inner)
            self._scope_of[box] = inner
            alternatives: dict[tuple[str, ...], Complex] = {}
            for child, link in children.items():
                if link.effect in GOES_ON:
                    scope = outer if link.effect is Effect.DISCOURSE else inner
                elif link.effect is Effect.PRECONDITION:
                    scope = precondition
                elif link.effect is Effect.CONSEQUENCE:
                    scope = consequents[box]
                elif link.effect is Effect.CONDITION:
                    scope, consequents[child] = self._open_implication(inner)
                else:
                    scope = self._open_condition(inner, link, alternatives)
                pending.append((child, scope))

    def _open(self, parent: Scope) -> Scope:
        scope = Scope()
        self.tree.add(scope, parent)
        return scope

    def _open_implication(self, outer: Scope) -> tuple[Scope, Scope]:
        antecedent = self._open(outer)
        consequent = self._open(antecedent)
        outer.complex.append(Complex(Effect.IMPLICATION, [antecedent, consequent]))
        return antecedent, consequent

    def _open_condition(
        self, outer: Scope, link: Link, alternatives: dict[tuple[str, ...], Complex]
    ) -> Scope:
        """The scope of a negation, modal or report, or a further one among some `alternatives`."""
        scope = self._open(outer)
        if link.effect is not Effect.ALTERNATION:
            outer.complex.append(Complex(link.effect, [scope], link.referent))
        elif link.group in alternatives:
            alternatives[link.group].scopes.append(scope)
        else:
            alternatives[link.group] = Complex(Effect.DISJUNCTION, [scope])
            outer.complex.append(alternatives[link.group])
        return scope

    # Referents

    def _bind_referents(self) -> None:
        scope_of = self._scope_of
        for referent, homes in self._model.homes.items():
            scopes = [scope_of[home] for home in homes]
            self._binders[referent] = scopes if len(scopes) == 1 else list(dict.fromkeys(scopes))
        if len(self.tree.parents) > 1:
            self._widen_scopes()
        for referent, binders in self._binders.items():
            for scope in binders:
                scope.referents.append(referent)

    def _widen_scopes(self) -> None:
        """A referent that is used out of its scope is a specific one: it moves out, with its description."""
        tree = self.tree
        left: dict[str, list[Scope]] = {}
        for user in tree.parents:
            for referent in _terms(user):
                binders = self._binders.get(referent)
                if not binders or user in binders or self.root in binders:
                    continue
                if not any(tree.is_accessible(scope, user) for scope in binders):
                    left.setdefault(referent, binders)
                    self._binders[referent] = [reduce(tree.common_ancestor, binders, user)]
        # Several scopes that introduce one referent may describe it in ways that exclude one another.
        moved = {referent: scopes[0] for referent, scopes in left.items() if len(scopes) == 1}
        for scope in dict.fromkeys(moved.values()):
            conditions, scope.conditions = scope.conditions, []
            for condition in conditions:
                referents = [term for term in condition.terms if term in self._binders]
                describes = len(referents) == 1 and moved.get(referents[0]) is scope
                (self._binders[referents[0]][0] if describes else scope).conditions.append(condition)


def _terms(scope: Scope) -> Iterable[str]:
    terms = [term for condition in scope.conditions for term in condition.terms]
    return dict.fromkeys(terms + [condition.referent for condition in scope.complex if condition.referent])


def _suppliers_first(needs: dict[str, list[tuple[str | None, bool]]]) -> Iterator[str]:
    """The families, each after those that it needs. A need is a family, and whether the root itself has it.

    Two families may need each other, as in "the man who does not love his wife". Then that one comes first
    whose root needs nothing more.
    """
    users = defaultdict(list)
    for root, needed in needs.items():
        for supplier, by_root in needed:
            users[supplier].append((root, by_root))
    waiting = {root: len(needed) for root, needed in needs.items()}
    root_waiting = {root: sum([by_root for _, by_root in needed]) for root, needed in needs.items()}
    ready = deque([root for root in needs if not waiting[root]])
    root_ready = deque([root for root in needs if not root_waiting[root]])
    done = set()
    while ready or root_ready:
        root = (ready or root_ready).popleft()
        if root in done:
            continue
        done.add(root)
        yield root
        for user, by_root in users.get(root, ()):
            waiting[user] -= 1
            root_waiting[user] -= by_root
            if not waiting[user]:
                ready.append(user)
            elif not root_waiting[user]:
                root_ready.append(user)
