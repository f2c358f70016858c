"""A DRS in clausal form, as it is written and once it is checked."""

from enum import Enum

from msgspec import Struct

from drskit.boxes.model import BoxModel, Condition, Part, Referent, Relation
from drskit.formats.document import Content

Clause = tuple[str, ...]
"""A box, an operator and its arguments, as written: ``("b1", "Name", "x1", '"tom"')``."""


class DRS(Content, frozen=True):
    """A Discourse Representation Structure in clausal form. It may be ill-formed: reading does not check.

    Args:
        clauses: Each is a box, an operator and one or two arguments. A constant keeps its double quotes.

    Example:
        >>> drs = DRS((("b1", "REF", "x1"), ("b1", "cat", '"n.01"', "x1")))
        >>> print(drs, end="")
        b1 REF x1
        b1 cat "n.01" x1
    """

    clauses: tuple[Clause, ...]

    def __str__(self) -> str:
        return "".join(" ".join(clause) + "\n" for clause in self.clauses)


class Kind(Enum):
    """What a clause says. The value is an example."""

    REFERENT = "b REF x"
    CONCEPT = 'b dog "n.01" x'
    PREDICATE = "b Agent e x"
    TWO_BOX = "b NEGATION c"
    THREE_BOX = "b DIS c d"
    PROPOSITION = "b PRP x c"


# Plain names, because looking a member up on its enum is slow in a hot loop.
REFERENT, CONCEPT, PREDICATE, TWO_BOX, THREE_BOX, PROPOSITION = Kind

SENSES = {f'"{part}.{number:02}"': f".{part}.{number:02}" for part in "nvar" for number in range(100)}
"""Every third field that makes a clause a concept, with the end that it gives the concept's name."""


def concept_name(clause: Clause) -> str:
    """``dog.n.01`` for ``b dog "n.01" x``."""
    return clause[1] + SENSES[clause[2]]


class CheckedDRS(Struct, frozen=True):
    """A well-formed DRS, with what checking it has shown. `kinds` runs parallel to `clauses`."""

    clauses: tuple[Clause, ...]
    kinds: tuple[Kind, ...]
    tops: tuple[str, ...]

    def boxes(self) -> BoxModel:
        """Its boxes, with one part for each clause."""
        return BoxModel(map(_part, self.clauses, self.kinds, range(len(self.clauses))), self.tops)


def _part(clause: Clause, kind: Kind, item: int) -> Part:
    box, name = clause[0], clause[1]
    if kind is REFERENT:
        return Referent(box, clause[2], item)
    if kind is CONCEPT:
        return Condition(box, concept_name(clause), clause[3:], item)
    if kind is PREDICATE:
        return Condition(box, name, clause[2:], item)
    if kind is PROPOSITION:
        return Relation(box, name, clause[3:], (item,), referent=clause[2])
    return Relation(box, name, clause[2:], (item,))
