"""Building a DRS by hand, one referent, condition and box at a time."""

from collections import Counter

from msgspec import Struct

from drskit.boxes.model import referent_letter
from drskit.boxes.scope import OPERATORS, Effect
from drskit.core.errors import RejectedError, SettingsError, require_choice
from drskit.drs.clauses import DRS, SENSES, Clause
from drskit.drs.operators import RELATIONS
from drskit.drs.rules import check_drs

_RELEASE = "4.0"

_DISCOURSE_RELATIONS = tuple(sorted(name for name in RELATIONS if OPERATORS[name].effect is Effect.DISCOURSE))


class Variable(Struct, frozen=True, eq=False):
    """A referent that a `BoxBuilder` has introduced, and the box that did so."""

    name: str
    home: "BoxBuilder"

    def __repr__(self) -> str:
        return self.name


Term = Variable | str | int | float
"""A referent, or else a constant."""


class _Draft(Struct):
    """What the boxes of one DRS share: the clauses so far, and how many names start with each letter."""

    clauses: list[Clause]
    letters: Counter[str]

    def new_name(self, letter: str) -> str:
        self.letters[letter] += 1
        return f"{letter}{self.letters[letter]}"


class BoxBuilder:
    """A box of a DRS that is being built by hand. ``BoxBuilder()`` is the top box of a new DRS.

    Boxes and referents get their names automatically. The clauses are those of PMB 4.

    Example:
        >>> top = BoxBuilder()
        >>> kim = top.referent("person.n.01", Name="kim")
        >>> sleeping = top.negation().referent("sleep.v.01", Agent=kim)
        >>> print(top.build(), end="")
        b1 REF x1
        b1 person "n.01" x1
        b1 Name x1 "kim"
        b1 NEGATION b2
        b2 REF e1
        b2 sleep "v.01" e1
        b2 Agent e1 x1
    """

    def __init__(self) -> None:
        self._draft = _Draft([], Counter())
        self._name = self._draft.new_name("b")
        self._above: BoxBuilder | None = None  # the next box whose referents are accessible from here
        self._is_presupposed = False

    def referent(self, concept: str, /, **roles: Term) -> Variable:
        """Introduce a referent in this box, and return it.

        Args:
            concept: What it is, such as ``dog.n.01``.
            roles: Its roles and comparisons, as for `condition`. ``Co_Agent`` stands for ``Co-Agent``.

        Raises:
            SettingsError: As for `condition`.
        """
        lemma, sense = _lemma_and_sense(concept)
        fields = {role.replace("_", "-"): self._field(term) for role, term in roles.items()}
        name = self._draft.new_name(referent_letter(concept))
        self._add("REF", name)
        self._add(lemma, sense, name)
        for role, field in fields.items():
            self._add(role, name, field)
        return Variable(name, self)

    def condition(self, name: str, first: Term, second: Term | None = None) -> None:
        """Add a concept with one term, or a role or comparison with two.

        Args:
            name: Such as ``happy.a.01``, ``Agent`` or ``EQU``.
            first: A referent. A string or a number is a constant, and needs no quotes.
            second: The same, for a role or comparison.

        Raises:
            SettingsError: A concept or constant is malformed, or a referent is not accessible from this box.
        """
        if second is None:
            self._add(*_lemma_and_sense(name), self._field(first))
        else:
            self._add(name, self._field(first), self._field(second))

    def negation(self) -> "BoxBuilder":
        """Add a box that does not hold, and return it."""
        return self._open("NEGATION")

    def possibility(self) -> "BoxBuilder":
        """Add a box that may hold, and return it."""
        return self._open("POSSIBILITY")

    def necessity(self) -> "BoxBuilder":
        """Add a box that must hold, and return it."""
        return self._open("NECESSITY")

    def implication(self) -> "tuple[BoxBuilder, BoxBuilder]":
        """Add an "if" box and a "then" box, and return them."""
        antecedent = self._open("CONDITION")
        return antecedent, antecedent._open("CONSEQUENCE")

    def disjunction(self) -> "tuple[BoxBuilder, BoxBuilder]":
        """Add two boxes of which at least one holds, and return them."""
        either, other = self._new_box(), self._new_box()
        self._add("DIS", either._name, other._name)
        return either, other

    def attribution(self) -> "BoxBuilder":
        """Add a box for what someone says or thinks, and return it."""
        return self._open("ATTRIBUTION")

    def presupposition(self) -> "BoxBuilder":
        """Add a box that this one takes for granted, and return it."""
        box = self._new_box()
        box._above, box._is_presupposed = self._above, True
        box._add("PRESUPPOSITION", self._name)
        return box

    def continuation(self, relation: str = "CONTINUATION") -> "BoxBuilder":
        """Add a further statement, and return its box.

        Args:
            relation: The discourse relation that leads to it, such as ``CONTRAST``.

        Raises:
            SettingsError: There is no such discourse relation.
        """
        require_choice("discourse relation", relation, _DISCOURSE_RELATIONS)
        return self._open(relation)

    def build(self) -> DRS:
        """Check the whole DRS that this box is part of, and return it.

        Raises:
            RejectedError: It is ill-formed, for example because a role is unknown.
        """
        drs = DRS(tuple(self._draft.clauses))
        checked, findings = check_drs(drs, _RELEASE)
        if checked is None:
            raise RejectedError(*findings)
        return drs

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return DRS(tuple(self._draft.clauses))._repr_mimebundle_()

    def _add(self, *fields: str) -> None:
        self._draft.clauses.append((self._name, *fields))

    def _new_box(self) -> "BoxBuilder":
        box = BoxBuilder()
        box._draft, box._name, box._above = self._draft, self._draft.new_name("b"), self
        return box

    def _open(self, relation: str) -> "BoxBuilder":
        box = self._new_box()
        self._add(relation, box._name)
        return box

    def _field(self, term: Term) -> str:
        """A term as a clause in this box spells it."""
        if not isinstance(term, Variable):
            return _constant(term)
        if term.home._draft is not self._draft:
            raise SettingsError(f"{term} is a referent of another DRS")
        if not self._sees(term.home):
            raise SettingsError(
                f"{term} is not accessible from {self._name}, since {term.home._name} introduces it; "
                "introduce it further out, or in a presupposition"
            )
        return term.name

    def _sees(self, home: "BoxBuilder") -> bool:
        """Whether the referents of `home` are accessible from this box."""
        if home._is_presupposed:  # What is presupposed projects.
            return True
        box: BoxBuilder | None = self
        while box is not None and box is not home:
            box = box._above
        return box is home


def _lemma_and_sense(concept: str) -> tuple[str, str]:
    """The two fields that a concept has in a clause."""
    lemma, *sense = str(concept).rsplit(".", 2)
    field = f'"{".".join(sense)}"'
    if field not in SENSES or lemma.split() != [lemma] or '"' in lemma:
        raise SettingsError(
            f"{concept!r} is no concept, such as 'dog.n.01' or 'look_up.v.01'; a role takes two terms"
        )
    return lemma, field


def _constant(value: object) -> str:
    """A constant in quotes, with ~ for a space as in the PMB's clauses."""
    if not isinstance(value, str | int | float):
        raise SettingsError(f"a term is a referent, a string or a number, not {type(value).__name__}")
    text = "~".join(str(value).split())
    if not text or '"' in text:
        raise SettingsError(f"a constant is some text without double quotes, not {value!r}")
    return f'"{text}"'
