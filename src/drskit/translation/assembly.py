"""Writing boxes and concepts, in a given order, as the items of an SBN."""

from msgspec import Struct

from drskit.core.errors import excerpt, first_error, rejection
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn
from drskit.sbn.vocabulary import CONCEPT, CONNECTOR, ROLE, Shape, shape_of


class Entity(Struct, eq=False):
    """A concept with its roles. Each leads to an entity, to the key of a box, or to a constant's token."""

    name: str
    roles: list[tuple[str, "Entity | int | str"]] = []


class Box(Struct):
    """A box with its entities. Without a `parent`, the key of an earlier box, it is detached.

    A `chained` box is written as in PMB 4: with ``-1``, and with ``+1`` where a role leads to it.
    """

    entities: list[Entity] = []
    connector: str = "CONTINUATION"
    parent: int | None = None
    chained: bool = False


def require_shape(label: str | None, shape: Shape, place: str, item: int | None = None) -> str:
    """The label, if SBN would read it as what it is meant to be."""
    if label is None or shape_of(label) is not shape:
        kind = {CONCEPT: "concept", CONNECTOR: "connector", ROLE: "role"}[shape]
        raise rejection(
            "no-sbn", f"{place}: SBN has no {kind} that is spelled {excerpt(label or '')!r}", item
        )
    return label


def assemble(boxes: dict[int, Box]) -> CheckedSBN:
    box_numbers = {key: number for number, key in enumerate(boxes)}
    numbers = {entity: n for n, entity in enumerate(e for box in boxes.values() for e in box.entities)}
    items: list[tuple[str, ...]] = []
    for here, box in enumerate(boxes.values()):
        if here:
            back = 0 if box.parent is None else here - box_numbers[box.parent]
            items.append((box.connector, "-1" if box.chained else f"<{back}"))
        for entity in box.entities:
            items.append((entity.name,))
            for role, target in entity.roles:
                if isinstance(target, Entity):
                    token = f"{numbers[target] - numbers[entity]:+}"
                elif isinstance(target, str):
                    token = target
                else:
                    step = box_numbers[target] - here
                    # Readers take this +1 for a concept's index, so a concept must follow.
                    short = boxes[target].chained and step == 1 and numbers[entity] + 1 < len(numbers)
                    token = "+1" if short else f">{step}" if step > 0 else f"<{-step}"
                items.append((role, token))
    checked, findings = check_sbn(SBN(tuple(items)))
    if checked is None:
        fault = first_error(findings)
        raise rejection("no-sbn", f"as SBN, {fault.message}")
    return checked
