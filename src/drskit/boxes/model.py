"""A DRS as boxes: what each holds, how they are related, and what is accessible from where.

The model says what is written, no more: ``CheckedDRS.boxes()`` and ``CheckedSBN.boxes()`` give it. The
functions at the end add what is only implied.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from drskit.boxes.scope import NESTING, Effect, effect_of
from drskit.boxes.subordination import Subordination


class Referent(Struct, frozen=True, gc=False):
    """A variable that a box introduces. `item` is the index of the clause or SBN item that says so."""

    box: str
    name: str
    item: int


class Condition(Struct, frozen=True, gc=False):
    """A concept with one term, or a role or comparison with two.

    A term is a referent, or a constant in double quotes.
    """

    box: str
    name: str
    terms: tuple[str, ...]
    item: int

    @property
    def is_concept(self) -> bool:
        return len(self.terms) == 1


class Relation(Struct, frozen=True, gc=False):
    """An operator or relation that leads from `box` to one or two other boxes, its `targets`.

    A proposition also has the `referent` that names its target. `items` has one clause or SBN item, unless
    the relation is implied by two, or by none.
    """

    box: str
    name: str
    targets: tuple[str, ...]
    items: tuple[int, ...]
    referent: str | None = None

    @property
    def effect(self) -> Effect:
        """What it does to the scope of its targets."""
        return effect_of(self.name) if self.referent is None else Effect.PROPOSITION

    @property
    def nests(self) -> bool:
        """Whether it is a condition of its box, with the targets inside that box."""
        return self.name in NESTING or self.referent is not None

    @property
    def terms(self) -> tuple[str, ...]:
        return () if self.referent is None else (self.referent,)


Part = Referent | Condition | Relation


class Box(Struct):
    """The referents that a box introduces, and its simple conditions."""

    referents: list[Referent] = []
    conditions: list[Condition] = []


class BoxModel:
    """The boxes that some parts make up.

    Args:
        parts: The referents, conditions and relations.
        tops: The outermost boxes that are asserted, and not presupposed.
        box_names: Boxes to list first, whether or not a part mentions them.

    Attributes:
        boxes: Each box, by its name.
        relations: The relations among the parts.
        homes: For each referent, the boxes that introduce it. Mostly there is one.

    Example:
        >>> dog = [Referent("b1", "x", 0), Condition("b1", "dog.n.01", ("x",), 1)]
        >>> no_bark = [Relation("b1", "NEGATION", ("b2",), (2,)), Referent("b2", "e", 3)]
        >>> model = BoxModel(dog + no_bark, tops=["b1"])
        >>> [referent.name for referent in model.accessible_from("b2")]
        ['x', 'e']
        >>> [referent.name for referent in model.accessible_from("b1")]
        ['x']
    """

    def __init__(self, parts: Iterable[Part], tops: Iterable[str], box_names: Iterable[str] = ()) -> None:
        self.parts = tuple(parts)
        self.tops = tuple(tops)
        self.boxes = {name: Box() for name in box_names}
        self.relations: list[Relation] = []
        self.homes: dict[str, list[str]] = {}
        for part in self.parts:
            self._add(part)
        for relation in self.relations:
            for target in relation.targets:
                self.boxes.setdefault(target, Box())

    def _add(self, part: Part) -> None:
        if part.box not in self.boxes:
            self.boxes[part.box] = Box()
        if isinstance(part, Condition):
            self.boxes[part.box].conditions.append(part)
        elif isinstance(part, Relation):
            self.relations.append(part)
        else:
            self.boxes[part.box].referents.append(part)
            homes = self.homes.setdefault(part.name, [])
            if part.box not in homes:
                homes.append(part.box)

    def suppliers(self, part: Condition | Relation) -> Iterator[str]:
        """The other boxes that introduce the referents which this part uses."""
        for term in part.terms:
            homes = self.homes.get(term, ())
            if part.box not in homes:
                yield from homes

    def accessible_from(self, box: str) -> list[Referent]:
        """The referents of this box and of all boxes above it."""
        reachable = self._subordination.above(box) | {box}
        return [part for part in self.parts if isinstance(part, Referent) and part.box in reachable]

    def renamed(self, renaming: Mapping[str, str]) -> "BoxModel":
        """A copy with new names for some boxes and referents."""

        def new(name: str) -> str:
            return renaming.get(name, name)

        parts: list[Part] = []
        for part in self.parts:
            if isinstance(part, Referent):
                parts.append(replace(part, box=new(part.box), name=new(part.name)))
            elif isinstance(part, Condition):
                parts.append(replace(part, box=new(part.box), terms=tuple(map(new, part.terms))))
            else:
                referent = None if part.referent is None else new(part.referent)
                targets = tuple(map(new, part.targets))
                parts.append(replace(part, box=new(part.box), targets=targets, referent=referent))
        return BoxModel(parts, map(new, self.tops), map(new, self.boxes))

    @cached_property
    def _subordination(self) -> Subordination:
        order = Subordination()
        for name in self.boxes:
            order.add_box(name)
        for index, part in enumerate(self.parts):
            if not isinstance(part, Referent):
                for supplier in self.suppliers(part):
                    order.link(supplier, part.box, index)
            if isinstance(part, Relation):
                order.relate(part.box, part.name, part.targets, part.nests, index)
        order.settle()
        return order


def with_implications(relations: list[Relation]) -> list[Relation]:
    """The relations, with ``b CONDITION p`` and ``p CONSEQUENCE q`` joined into ``b IMP p q``."""
    joined = dict(enumerate(relations))
    antecedents = {
        relation.targets[0]: index
        for index, relation in joined.items()
        if relation.effect is Effect.CONDITION
    }
    for index, relation in enumerate(relations):
        if relation.effect is not Effect.CONSEQUENCE or relation.box not in antecedents:
            continue
        start = antecedents.pop(relation.box)
        condition = relations[start]
        targets = condition.targets + relation.targets
        if len(targets) == 2:
            joined[start] = Relation(condition.box, "IMP", targets, condition.items + relation.items)
            del joined[index]
    return list(joined.values())


def unmarked_presuppositions(model: BoxModel) -> list[Relation]:
    """The presuppositions that no clause states, as is the rule in PMB 2.

    A box that is no top, and that no relation leads to, is presupposed by the first box that uses it.
    """
    free = model.boxes.keys() - set(model.tops)
    for relation in model.relations:
        free.difference_update(
            [relation.box] if relation.effect is Effect.PRESUPPOSITION else relation.targets
        )
    presuppositions = []
    for user, used_boxes in boxes_used(model).items():
        for used in used_boxes:
            if used in free:
                free.remove(used)
                presuppositions.append(Relation(used, "PRESUPPOSITION", (user,), ()))
    return presuppositions


def boxes_used(model: BoxModel) -> dict[str, list[str]]:
    """For each box, the others whose referents its simple conditions use.

    A referent that several boxes introduce counts for the last of them.
    """
    owners = {referent.name: name for name, box in model.boxes.items() for referent in box.referents}
    used = {}
    for name, box in model.boxes.items():
        terms = [term for condition in box.conditions for term in condition.terms]
        used[name] = [owners[term] for term in terms if term in owners and owners[term] != name]
    return used
