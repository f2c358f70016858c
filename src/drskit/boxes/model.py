"""A DRS as boxes: what each holds, how they are related, and what is accessible from where.

The model says what is written, no more: ``CheckedDRS.boxes()`` and ``CheckedSBN.boxes()`` give it. The
functions at the end add what is only implied.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from drskit.boxes.scope import NESTING, Effect, effect_of
from drskit.boxes.subordination import Subordination
from drskit.core.display import Displayable
from drskit.core.errors import SettingsError, excerpt

if TYPE_CHECKING:
    from drskit.matching.renaming import UpToRenaming


class Referent(Struct, frozen=True, gc=False):
    """A variable that a box introduces.

    Attributes:
        box: The name of that box.
        name: Its own name, such as ``x1``.
        item: The index of the clause or SBN item that introduces it.
    """

    box: str
    name: str
    item: int

    def __str__(self) -> str:
        return self.name


class Condition(Struct, frozen=True, gc=False):
    """A concept with one term, or a role or comparison with two.

    Attributes:
        box: The name of the box that it is in.
        name: Such as ``dog.n.01``, ``Agent`` or ``EQU``.
        terms: Each is the name of a referent, or a constant in double quotes.
        item: The index of the clause or SBN item that states it.
    """

    box: str
    name: str
    terms: tuple[str, ...]
    item: int

    @property
    def is_concept(self) -> bool:
        """Whether it is a concept, and not a role or comparison."""
        return len(self.terms) == 1

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.terms)})"


class Relation(Struct, frozen=True, gc=False):
    """An operator or discourse relation, which leads from one box to one or two others.

    Attributes:
        box: The name of the box that it leads from.
        name: Such as ``NEGATION``, ``DIS`` or ``CONTRAST``.
        targets: The names of the boxes that it leads to.
        items: The index of its clause or SBN item. A relation that is only implied has two, or none.
        referent: For a proposition, the referent that names the target.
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
        """The referents that it uses: that of a proposition, or else none."""
        return () if self.referent is None else (self.referent,)

    def __str__(self) -> str:
        return f"{self.name}({', '.join((self.box, *self.terms, *self.targets))})"


Part = Referent | Condition | Relation


class Box(Struct):
    """What one box holds.

    Attributes:
        referents: The referents that it introduces.
        conditions: Its concepts, roles and comparisons.
        relations: The relations that lead from it.
    """

    referents: list[Referent] = []
    conditions: list[Condition] = []
    relations: list[Relation] = []


class BoxModel(Displayable):
    """A DRS as boxes, whichever notation it was written in. `boxes_of` gives it. Do not change it.

    Two models are equal if they differ only in the names of boxes and referents, and in the order and
    repeats of their parts. Equal models have the same hash, in every process.

    Attributes:
        boxes: Each `Box`, by its name.
        tops: The names of the outermost boxes that are asserted, and not presupposed. Mostly there is one.
        parts: Every `Referent`, `Condition` and `Relation`.
        relations: The relations among the parts.
        homes: For each referent's name, the boxes that introduce it. Mostly there is one.

    Example:
        >>> import drskit
        >>> model = drskit.boxes_of("dog.n.01 NEGATION <1 bark.v.04 Agent -1")
        >>> print(*model.boxes["b1"].conditions)
        bark.v.04(e1) Agent(e1, x1)
        >>> print(*model.accessible_from("b1"))
        x1 e1
    """

    boxes: dict[str, Box]
    tops: tuple[str, ...]
    parts: tuple[Part, ...]
    relations: list[Relation]
    homes: dict[str, list[str]]

    def __init__(self, parts: Iterable[Part], tops: Iterable[str], box_names: Iterable[str] = ()) -> None:
        self.parts = tuple(parts)
        self.tops = tuple(tops)
        self.boxes = {name: Box() for name in box_names}
        self.relations = []
        self.homes = {}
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
            self.boxes[part.box].relations.append(part)
        else:
            self.boxes[part.box].referents.append(part)
            homes = self.homes.setdefault(part.name, [])
            if part.box not in homes:
                homes.append(part.box)

    @property
    def referents(self) -> list[Referent]:
        """The referents of all boxes."""
        return [part for part in self.parts if isinstance(part, Referent)]

    @property
    def conditions(self) -> list[Condition]:
        """The concepts, roles and comparisons of all boxes."""
        return [part for part in self.parts if isinstance(part, Condition)]

    def suppliers(self, part: Condition | Relation) -> Iterator[str]:
        """The other boxes that introduce the referents which this part uses."""
        for term in part.terms:
            homes = self.homes.get(term, ())
            if part.box not in homes:
                yield from homes

    def accessible_boxes(self, box: str) -> list[str]:
        """The names of this box and of all that it is subordinate to.

        Raises:
            SettingsError: There is no box of this name.
        """
        if box not in self.boxes:
            raise SettingsError(f"there is no box {box!r}; the boxes are {excerpt(', '.join(self.boxes))}")
        whole = self._conjoined.get(box, box)
        reached = self._subordination.above(whole) | {whole}
        return [name for name in self.boxes if self._conjoined.get(name, name) in reached]

    def accessible_from(self, box: str) -> list[Referent]:
        """The referents that this box may use: those of its `accessible_boxes`."""
        reached = set(self.accessible_boxes(box))
        return [referent for referent in self.referents if referent.box in reached]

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

    def __eq__(self, other: object) -> bool:
        return self.facts == other.facts if isinstance(other, BoxModel) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.facts)

    def __repr__(self) -> str:
        counts = f"boxes: {len(self.boxes)}, referents: {len(self.homes)}, conditions: {len(self.conditions)}"
        return f"<BoxModel with {counts}>"

    @cached_property
    def facts(self) -> "UpToRenaming":
        """All that it says, as a key that is equal for equal models and takes less memory."""
        from drskit.matching.renaming import UpToRenaming

        boxes = [("top" if name in self.tops else "box", name) for name in self.boxes]
        return UpToRenaming([*boxes, *map(_fact, self.parts)])

    @cached_property
    def _conjoined(self) -> dict[str, str]:
        return conjoined_boxes(self)

    @cached_property
    def _subordination(self) -> Subordination:
        """The order of the boxes, where those that CONJUNCTION joins count as one."""
        model = self.renamed(self._conjoined) if self._conjoined else self
        order = Subordination()
        for name in model.boxes:
            order.add_box(name)
        for index, part in enumerate(model.parts):
            if not isinstance(part, Referent):
                for supplier in model.suppliers(part):
                    order.link(supplier, part.box, index)
            if isinstance(part, Relation) and part.effect is not Effect.CONJUNCTION:
                order.relate(part.box, part.name, part.targets, part.nests, index)
        order.settle()
        return order


def _fact(part: Part) -> tuple[object, ...]:
    """A part as a key and its variables. Constants belong to the key, since they are never renamed."""
    if isinstance(part, Referent):
        return "referent", part.box, part.name
    if isinstance(part, Relation):
        return ("relation", part.name), part.box, *part.terms, *part.targets
    constants = [term if term[0] == '"' else "" for term in part.terms]
    return (part.name, *constants), part.box, *[term for term in part.terms if term[0] != '"']


_LETTERS = {"v": "e", "a": "s", "r": "s"}  # by part of speech


def referent_letter(concept: str) -> str:
    """As in the PMB's clauses: e for an event, s for a state, t for a time, and else x."""
    if concept == "time.n.08":
        return "t"
    _, part_of_speech, _ = concept.rsplit(".", 2)
    return _LETTERS.get(part_of_speech, "x")


def conjoined_boxes(model: BoxModel) -> dict[str, str]:
    """For each box that CONJUNCTION opens, the box that goes on in it."""
    joins = [relation for relation in model.relations if relation.effect is Effect.CONJUNCTION]
    opened = {relation.targets[0] for relation in joins}
    wholes: dict[str, str] = {}
    reached = [name for name in model.boxes if name not in opened]
    for name in reached:  # The list grows along each chain of conjunctions.
        for relation in model.boxes[name].relations:
            if relation.effect is Effect.CONJUNCTION and relation.targets[0] not in wholes:
                wholes[relation.targets[0]] = wholes.get(name, name)
                reached.append(relation.targets[0])
    return wholes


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
    if not free:
        return []
    presuppositions = []
    for user, used_boxes in boxes_used(model).items():
        for used in used_boxes:
            if used in free:
                free.remove(used)
                presuppositions.append(Relation(used, "PRESUPPOSITION", (user,), ()))
    return presuppositions


def boxes_used(model: BoxModel) -> dict[str, list[str]]:
    """For each box, the others whose referents it uses."""
    return {
        name: [supplier for part in box.conditions + box.relations for supplier in model.suppliers(part)]
        for name, box in model.boxes.items()
    }
