"""First-order formulas, as frozen values.

A formula is as deep as its DRS, which may be past Python's recursion limit. So walk it with `subformulas`.
"""

from collections.abc import Iterator

from msgspec import Struct


class Variable(Struct, frozen=True, gc=False):
    """A letter and a number, such as ``x1``. The letter w is kept for worlds."""

    name: str

    @property
    def is_world(self) -> bool:
        return self.name[0] == "w"


class Constant(Struct, frozen=True, gc=False):
    """A constant of the DRS, without its quotes: ``now``, ``new~york`` or ``15:00``."""

    text: str


class ActualWorld(Struct, frozen=True, gc=False):
    """The world in which the DRS as a whole is said to hold."""


Term = Variable | Constant | ActualWorld
World = Variable | ActualWorld

# The predicates that lead to other worlds. That other world is their last term.
POSSIBLE = "possible"  # possible(w): this world reaches w
CONTENT = "content"  # content(e, w): w is as the saying or thought e has it
ATTRIBUTED = "attributed"  # attributed(w): the same, where the DRS does not say whose content it is


class Formula(Struct, frozen=True):
    """A first-order formula. `str` gives it in the syntax that NLTK parses.

    Example:
        >>> import drskit
        >>> formula = drskit.to_formula("NEGATION <1 cat.n.01")
        >>> print(formula)
        -exists x1.cat_n_01(x1)
        >>> print(formula.tptp())
        ~ ?[X1]: cat_n_01(X1)
    """

    @property
    def parts(self) -> "tuple[Formula, ...]":
        """The formulas directly inside this one."""
        return ()

    def __str__(self) -> str:
        from drskit.logic.syntax import NLTK, write

        return write(self, NLTK)

    def tptp(self) -> str:
        """The formula in the syntax of TPTP, which most provers read."""
        from drskit.logic.syntax import TPTP, write

        return write(self, TPTP)


class Atom(Formula, frozen=True):
    """A concept such as ``dog.n.01``, a role such as ``Agent``, or a predicate that leads to a world.

    It holds in `world`. An atom that has none is about the actual world, and has a predicate of its own:
    the same name, with one place fewer.
    """

    predicate: str
    terms: tuple[Term, ...]
    world: World | None = None

    @property
    def arguments(self) -> tuple[Term, ...]:
        """Its terms, and then its world if it has one."""
        return self.terms if self.world is None else (*self.terms, self.world)

    @property
    def is_concept(self) -> bool:
        return "." in self.predicate


class Equals(Formula, frozen=True):
    """Two terms are one thing, in every world alike."""

    left: Term
    right: Term


class Not(Formula, frozen=True):
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


class And(Formula, frozen=True):
    """All its members hold. With none, it is true."""

    members: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.members


class Or(Formula, frozen=True):
    """One of its members holds. It has at least two."""

    members: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.members


class Implies(Formula, frozen=True):
    antecedent: Formula
    consequent: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.antecedent, self.consequent)


class Quantified(Formula, frozen=True):
    """`Exists` or `ForAll`, with at least one variable."""

    variables: tuple[Variable, ...]
    body: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.body,)


class Exists(Quantified, frozen=True):
    pass


class ForAll(Quantified, frozen=True):
    pass


def subformulas(formula: Formula) -> Iterator[Formula]:
    """The formula and all inside it, each before its parts. In reverse, each comes after its parts."""
    pending = [formula]
    while pending:
        formula = pending.pop()
        yield formula
        pending += reversed(formula.parts)
