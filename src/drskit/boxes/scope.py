"""The operators and relations that join boxes, and what each does to scope.

Every other list of them is derived from `OPERATORS`.
"""

from enum import Enum

from msgspec import Struct


class Effect(Enum):
    """What an operator does to the box that it leads to."""

    NEGATION = "the box does not hold"
    POSSIBILITY = "the box may hold"
    NECESSITY = "the box must hold"
    IMPLICATION = "if the first of two boxes holds, so does the second"
    DISJUNCTION = "one of two boxes holds"
    ALTERNATION = "the box is one of several alternatives"
    CONDITION = "the box is the 'if' of an implication"
    CONSEQUENCE = "the box is the 'then' of an implication"
    PRECONDITION = "if the box holds, so does the statement that leads to it"
    PROPOSITION = "a referent names the box, which need not hold"
    ATTRIBUTION = "the box is what someone says or thinks, and need not hold"
    PRESUPPOSITION = "the box that it leads from is presupposed, and this box takes that for granted"
    SEGMENT = "the box is a part of the one that leads to it"
    CONJUNCTION = "the box goes on with the one that leads to it, in the same scope"
    DISCOURSE = "the box holds too, as a further statement"


class Operator(Struct, frozen=True):
    """A row of the table.

    Attributes:
        effect: What it does to scope.
        since: The first release of the PMB whose clauses have it, or None if only SBN has it.
        in_sbn: Whether SBN has it as a connector.
        nests: Whether its boxes stand inside the box of its clause. If not, it is a relation.
        arguments: A letter for each argument: b for a box, x for a referent.
        sign: The sign that logicians write for it.
        successor: What took its place after PMB 2.
    """

    effect: Effect
    since: str | None
    in_sbn: bool = False
    nests: bool = False
    arguments: str = "b"
    sign: str | None = None
    successor: str | None = None


# fmt: off
OPERATORS = {
    # Operators, which nest boxes
    "NOT":            Operator(Effect.NEGATION,    "2.1", nests=True, sign="¬", successor="NEGATION"),
    "POS":            Operator(Effect.POSSIBILITY, "2.1", nests=True, sign="◇", successor="POSSIBILITY"),
    "NEC":            Operator(Effect.NECESSITY,   "2.1", nests=True, sign="□", successor="NECESSITY"),
    "IMP":            Operator(Effect.IMPLICATION, "2.1", nests=True, sign="⇒", successor="CONDITION",
                               arguments="bb"),
    "DUP":            Operator(Effect.IMPLICATION, "2.1", nests=True, sign="?", successor="CONDITION",
                               arguments="bb"),
    "DIS":            Operator(Effect.DISJUNCTION, "2.1", nests=True, sign="∨", arguments="bb"),
    "PRP":            Operator(Effect.PROPOSITION, "2.1", nests=True, successor="Proposition",
                               arguments="xb"),
    "Proposition":    Operator(Effect.PROPOSITION, "4.0", nests=True, arguments="xb"),
    "DRS":            Operator(Effect.SEGMENT,     "2.1", nests=True),
    # Relations that bear on scope
    "NEGATION":       Operator(Effect.NEGATION,       "3.0", in_sbn=True, sign="¬"),
    "POSSIBILITY":    Operator(Effect.POSSIBILITY,    "3.0", in_sbn=True, sign="◇"),
    "NECESSITY":      Operator(Effect.NECESSITY,      "3.0", in_sbn=True, sign="□"),
    "ALTERNATION":    Operator(Effect.ALTERNATION,    "3.0", in_sbn=True),
    "CONDITION":      Operator(Effect.CONDITION,      "3.0", in_sbn=True),
    "CONSEQUENCE":    Operator(Effect.CONSEQUENCE,    "3.0", in_sbn=True),
    "PRECONDITION":   Operator(Effect.PRECONDITION,   "2.1", in_sbn=True),
    "ATTRIBUTION":    Operator(Effect.ATTRIBUTION,    "3.0", in_sbn=True),
    "PRESUPPOSITION": Operator(Effect.PRESUPPOSITION, "3.0"),
    "CONJUNCTION":    Operator(Effect.CONJUNCTION,    None,  in_sbn=True),
    # Discourse relations
    "BACKGROUND":     Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "COMMENTARY":     Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "CONTINUATION":   Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "CONTRAST":       Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "ELABORATION":    Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "EXPLANATION":    Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "INSTANCE":       Operator(Effect.DISCOURSE, "2.1"),
    "NARRATION":      Operator(Effect.DISCOURSE, "2.1"),
    "PARALLEL":       Operator(Effect.DISCOURSE, "2.1"),
    "RESULT":         Operator(Effect.DISCOURSE, "2.1", in_sbn=True),
    "SOURCE":         Operator(Effect.DISCOURSE, "4.0", in_sbn=True),
    "TOPIC":          Operator(Effect.DISCOURSE, "2.1"),
}
# fmt: on


def effect_of(name: str) -> Effect:
    """The effect of an operator. One that is not in the table counts as a discourse relation."""
    return OPERATORS[name].effect if name in OPERATORS else Effect.DISCOURSE


def names_with(*effects: Effect) -> frozenset[str]:
    """The names of the operators that have one of these effects."""
    return frozenset(name for name, operator in OPERATORS.items() if operator.effect in effects)


CLAUSAL = frozenset(name for name, operator in OPERATORS.items() if operator.since)
"""What some release of clausal form has."""

NESTING = frozenset(name for name, operator in OPERATORS.items() if operator.nests)

BINARY = frozenset(name for name, operator in OPERATORS.items() if operator.arguments == "bb")
"""The operators that nest two boxes."""

PROPOSITIONAL = names_with(Effect.PROPOSITION)

NEGATION_AND_MODALS = names_with(Effect.NEGATION, Effect.POSSIBILITY, Effect.NECESSITY)

WITHIN_STATEMENT = NEGATION_AND_MODALS | names_with(Effect.ATTRIBUTION)
"""The connectors that open a box within a statement. The others lead to a further statement."""

LOGICAL = NEGATION_AND_MODALS | BINARY | PROPOSITIONAL | names_with(Effect.CONDITION, Effect.CONSEQUENCE)
"""The operators of classical DRT, in the spelling of any release."""

SCAFFOLDING = names_with(Effect.PRESUPPOSITION, Effect.SEGMENT)
"""What only says where a box belongs."""

PREFIXES = {name: row.sign for name, row in OPERATORS.items() if row.sign and name not in BINARY}
"""The signs that stand before a box."""

CONNECTIVES = {name: row.sign for name, row in OPERATORS.items() if row.sign and name in BINARY}
"""The signs that stand between two boxes."""
