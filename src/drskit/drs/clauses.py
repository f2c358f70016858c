"""A DRS in clausal form."""

from enum import Enum

from msgspec import Struct

from drskit.formats.document import Content

Clause = tuple[str, ...]
"""A box, an operator and its arguments, as written: ``("b1", "Name", "x1", '"tom"')``."""


class DRS(Content, frozen=True):
    """A sequence of clauses. It may be ill-formed: reading does not validate."""

    clauses: tuple[Clause, ...]

    def __str__(self) -> str:
        return "".join(" ".join(clause) + "\n" for clause in self.clauses)


class Kind(Enum):
    """What a clause says. The value is an example."""

    REFERENT = "b REF x"
    CONCEPT = 'b dog "n.01" x'
    PREDICATE = "b Agent e x"
    LINK = "b NEGATION c"
    THREE_BOX = "b DIS c d"
    PROPOSITION = "b PRP x c"


# Plain names, because looking a member up on its enum is slow in a hot loop.
REFERENT, CONCEPT, PREDICATE, LINK, THREE_BOX, PROPOSITION = Kind

SENSES = frozenset(f'"{part}.{number:02}"' for part in "nvar" for number in range(100))


def concept_name(clause: Clause) -> str:
    """``dog.n.01`` for ``b dog "n.01" x``."""
    return f"{clause[1]}.{clause[2][1:-1]}"


class CheckedDRS(Struct, frozen=True):
    """A well-formed DRS, with what checking it has shown. `kinds` runs parallel to `clauses`."""

    clauses: tuple[Clause, ...]
    kinds: tuple[Kind, ...]
    tops: tuple[str, ...]
