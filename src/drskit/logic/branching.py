"""What each box of a DRS hangs off, in the same terms for every release of the PMB."""

from collections import defaultdict

from msgspec import Struct

from drskit.boxes.model import BoxModel, Relation
from drskit.boxes.scope import NEGATION_AND_MODALS, Effect, names_with
from drskit.boxes.tree import Branch, Statements
from drskit.core.errors import RejectedError, excerpt, rejection

GOES_ON = (Effect.DISCOURSE, Effect.CONJUNCTION, Effect.SEGMENT)
"""The effects that only add to what the box before them says."""

_WITHIN_ANTECEDENT = NEGATION_AND_MODALS | names_with(*GOES_ON)
_YIELDS_TO_PROPOSITION = (Effect.ATTRIBUTION, *GOES_ON)
_PROPOSITION = "proposition.n.01"


def no_formula(reason: str, item: int | None = None) -> RejectedError:
    """The error for a well-formed DRS that has no reading."""
    return rejection("no-formula", reason, item)


class Link(Struct, frozen=True, gc=False):
    """How a box hangs off its `parent`.

    The boxes that are alternatives of one another have the same parent and the same `group`.
    A reported box may have the `referent` whose content it is.
    """

    effect: Effect
    parent: str
    item: int
    referent: str | None = None
    group: tuple[str, ...] = ()


class Branching:
    """The boxes as a forest. A root is a top, or a presupposed box.

    Attributes:
        links: For each box but the roots, its link. ``IMP`` is a CONDITION and a CONSEQUENCE here, and
            ``DIS`` two ALTERNATIONs. A CONSEQUENCE or PRECONDITION hangs off its whole statement.
        spare_links: Boxes with a further discourse relation, beside the link that places them.
    """

    def __init__(self, model: BoxModel) -> None:
        self.links: dict[str, Link] = {}
        self.spare_links: list[tuple[str, Link]] = []
        self._branches: dict[str, Branch[str]] = {}  # the links as they are written
        for relation in model.relations:
            self._add_relation(relation)
        effects = [link.effect for link in self.links.values()]
        if Effect.ATTRIBUTION in effects:
            self._name_attributions(model)
        if Effect.CONDITION in effects or Effect.CONSEQUENCE in effects or Effect.PRECONDITION in effects:
            self._complete_conditionals()

    def _add_relation(self, relation: Relation) -> None:
        effect, box, targets = relation.effect, relation.box, relation.targets
        if (
            effect is Effect.PRESUPPOSITION
        ):  # Only the referents that a presupposed box uses decide its place.
            return
        name, item = relation.name, relation.items[0] if relation.items else 0
        if effect is Effect.IMPLICATION:
            self._add(targets[0], "CONDITION", Link(Effect.CONDITION, box, item))
            self._add(targets[1], "CONSEQUENCE", Link(Effect.CONSEQUENCE, targets[0], item))
        elif effect is Effect.DISJUNCTION:
            for target in targets:
                self._add(target, name, Link(Effect.ALTERNATION, box, item, group=targets))
        elif len(targets) == 1:
            self._add(targets[0], name, Link(effect, box, item, relation.referent))
        elif effect not in GOES_ON:  # PMB 2 relates two segments, which are both part of their box already.
            self._add(targets[1], name, Link(effect, targets[0], item))

    def _add(self, box: str, name: str, link: Link) -> None:
        other = self.links.get(box)
        if other is None or _outranks(link, other):
            self.links[box] = link
            self._branches[box] = Branch(name, link.parent, link.item)
        elif link.effect in GOES_ON and other.effect in GOES_ON:
            self.spare_links.append((box, link))
        elif not _outranks(other, link) and not _says_the_same(link, other):
            raise two_places(box, link)

    def _name_attributions(self, model: BoxModel) -> None:
        """PMB 3 has no ``Proposition``. There a statement attributes the one proposition that it has."""
        statements = Statements(self._branches)
        named = {link.referent for link in self.links.values()}
        propositions = defaultdict(set)
        for name, box in model.boxes.items():
            for condition in box.conditions:
                referent = condition.terms[0]
                if condition.name == _PROPOSITION and referent in model.homes and referent not in named:
                    propositions[statements.around(name)].add((name, referent))
        attributed = defaultdict(list)
        for name, link in self.links.items():
            if link.effect is Effect.ATTRIBUTION:
                attributed[statements.around(link.parent)].append(name)
        for statement, (content, *others) in attributed.items():
            if not others and len(propositions[statement]) == 1:
                [(parent, referent)] = propositions[statement]
                self.links[content] = Link(Effect.PROPOSITION, parent, self.links[content].item, referent)

    def _complete_conditionals(self) -> None:
        """Hang each half of a conditional off the box that is the other half."""
        statements = Statements(self._branches)
        antecedents = Statements(self._branches, _WITHIN_ANTECEDENT)
        answered = {statements.around(self.links[box].parent) for box in self._with(Effect.CONSEQUENCE)}
        unanswered = set(self._with(Effect.CONDITION)) - answered
        for box in self._with(Effect.CONSEQUENCE):
            link = self.links[box]
            # In "if A and B, then C", C may hang off B.
            condition = antecedents.around(link.parent)
            parent = condition if condition in unanswered else statements.around(link.parent)
            self.links[box] = Link(Effect.CONSEQUENCE, parent, link.item)
            answered.add(parent)
        # An "if" with no "then" can only be a condition on the statement before it.
        for box in [*self._with(Effect.PRECONDITION), *(unanswered - answered)]:
            link = self.links[box]
            self.links[box] = Link(Effect.PRECONDITION, statements.around(link.parent), link.item)

    def _with(self, effect: Effect) -> list[str]:
        return [box for box, link in self.links.items() if link.effect is effect]


def two_places(box: str, link: Link) -> RejectedError:
    """The error for a box that is asked to take scope in two places."""
    return no_formula(
        f"two relations lead to the box {excerpt(box)}, and give it different scopes", link.item
    )


def _outranks(link: Link, other: Link) -> bool:
    """Whether the link says all that the other does, and more."""
    if link.effect is Effect.PROPOSITION:
        return other.effect in _YIELDS_TO_PROPOSITION
    return link.effect is Effect.PRECONDITION and other.effect is Effect.SEGMENT


def _says_the_same(link: Link, other: Link) -> bool:
    same_place = link.effect is other.effect and link.parent == other.parent
    return same_place and link.referent == other.referent and link.group == other.group
