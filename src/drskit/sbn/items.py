"""A DRS in the PMB's Sequence Box Notation."""

from msgspec import Struct

from drskit.formats.document import Content


class SBN(Content, frozen=True):
    """A sequence of items as written: a concept, or a role or connector with its argument.

    ``(("cat.n.01",), ("sleep.v.01",), ("Agent", "-1"))``. It may be ill-formed: reading does not validate.
    """

    items: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return " ".join([token for item in self.items for token in item])


class Concept(Struct, frozen=True, gc=False):
    """`box` is the number of its box, and `item` its index among the items."""

    name: str
    box: int
    item: int


class Role(Struct, frozen=True, gc=False):
    """A role or operator of the concept numbered `source`.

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
