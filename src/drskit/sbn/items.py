"""A DRS in the PMB's Sequence Box Notation, as it is written and once it is checked."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from drskit.boxes.model import BoxModel, Condition, Part, Referent, Relation, referent_letter
from drskit.boxes.scope import NEGATION_AND_MODALS, WITHIN_STATEMENT
from drskit.formats.document import Content

ITEMS = "concepts, roles and connectors"
"""What messages call the items of an SBN."""


class SBN(Content, frozen=True):
    """A DRS in Sequence Box Notation. It may be ill-formed: reading does not check.

    Args:
        items: Each is a concept, or a role or connector with its argument.

    Example:
        >>> print(SBN((("cat.n.01",), ("sleep.v.01",), ("Agent", "-1"))))
        cat.n.01 sleep.v.01 Agent -1
    """

    items: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return " ".join([token for item in self.items for token in item])


class Concept(Struct, frozen=True, gc=False):
    """A concept, such as ``cat.n.01``, with the number of its `box` and its index among the items."""

    name: str
    box: int
    item: int


class Role(Struct, frozen=True, gc=False):
    """A role or comparison of the concept numbered `source`.

    It leads to the number of a `concept`, to that of a `box`, or else to a `constant`, without its quotes.
    """

    source: int
    name: str
    item: int
    concept: int | None = None
    box: int | None = None
    constant: str | None = None


class Connector(Struct, frozen=True, gc=False):
    """What opens a box, and the number of the box that it hangs off, if any."""

    name: str
    parent: int | None
    item: int


class CheckedSBN(Struct, frozen=True):
    """A well-formed SBN with its indices resolved. Box 0 is implicit, so connector n opens box n + 1."""

    sbn: SBN
    concepts: tuple[Concept, ...]
    roles: tuple[Role, ...]
    connectors: tuple[Connector, ...]

    def boxes(self) -> BoxModel:
        """Its boxes as they are written, named b0, b1 and so on. Each concept introduces one referent."""
        box_names = [f"b{number}" for number in range(len(self.connectors) + 1)]
        referents = referent_names(self)
        parts: list[Part] = list(self._connections(box_names))
        for referent, concept in zip(referents, self.concepts, strict=True):
            box = box_names[concept.box]
            parts.append(Referent(box, referent, concept.item))
            parts.append(Condition(box, concept.name, (referent,), concept.item))
        for role in self.roles:
            box, referent = box_names[self.concepts[role.source].box], referents[role.source]
            if role.box is not None:
                parts.append(Relation(box, role.name, (box_names[role.box],), (role.item,), referent))
            else:
                term = f'"{role.constant}"' if role.concept is None else referents[role.concept]
                parts.append(Condition(box, role.name, (referent, term), role.item))
        return BoxModel(parts, tops=["b0"], box_names=box_names)

    def _connections(self, box_names: list[str]) -> Iterator[Relation]:
        statements = [0]  # for each box, the outermost box of its statement
        for box, connector in enumerate(self.connectors, 1):
            parent, name = connector.parent, connector.name
            statements.append(
                statements[parent] if parent is not None and name in NEGATION_AND_MODALS else box
            )
            if parent is None:
                continue
            # PMB 4 has no other index, so it also writes -1 to go on from a whole negated statement.
            if self.sbn.items[connector.item][1] == "-1" and name not in WITHIN_STATEMENT:
                parent = statements[parent]
            yield Relation(box_names[parent], name, (box_names[box],), (connector.item,))


def referent_names(sbn: CheckedSBN) -> list[str]:
    """A variable for each concept, such as x1 or e2. SBN has none of its own."""
    used: Counter[str] = Counter()
    names = []
    for concept in sbn.concepts:
        letter = referent_letter(concept.name)
        used[letter] += 1
        names.append(f"{letter}{used[letter]}")
    return names
