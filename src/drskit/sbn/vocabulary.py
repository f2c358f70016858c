"""The tokens of SBN: the labels that the PMB uses up to release 5.1, and the shapes of all tokens."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import cache
from itertools import chain, pairwise

from drskit.boxes import scope
from drskit.core.memo import memoised

CONNECTORS = frozenset(name for name, operator in scope.OPERATORS.items() if operator.in_sbn)
COMPARISONS = frozenset(
    """EQU NEQ APX LES LEQ MOR TOP BOT TPR TSU TAB TIN EPR ESU SZP SZN SXP SXN STI STO SY1 SY2 SXY ANA
    TCT""".split()
)
ROLES = frozenset(
    """Affectee Affector Agent AgentOf Asset Attribute AttributeOf Bearer Beneficiary Cause Causer CauserOf
    ClockTime Co-Agent Co-Patient Co-Theme Colour ColourOf Consumer Content ContentOf Context Creator
    DayOfMonth DayOfWeek Decade Degree Destination Duration Equal Experiencer Extent FeatureOf Finish
    Frequency Goal Instance InstanceOf Instrument Location MadeOf Manner Material Measure MonthOfYear Name Of
    Operand Order Owner Part PartOf Participant Path Patient Pivot Player Precondition Product Proposition
    Quantity QuantityOf Recipient Result Role Source Start Stimulus Sub SubOf Theme Time Title Topic Unit User
    Value YearOfCentury""".split()
)
NAMING_ROLES = frozenset({"Name", "Title"})
"""The roles whose argument is a name, which needs quotes if it has several words."""

LABELS = CONNECTORS | COMPARISONS | ROLES
"""Any other label is read too, with the warning ``unknown-label``."""

INVERSE_ROLES = frozenset(
    "AttributeOf ColourOf ContentOf InstanceOf PartOf SubOf QuantityOf AgentOf CauserOf".split()
)
"""The roles that a graph turns round: ``a PartOf b`` says ``b Part a``."""


class Shape(Enum):
    """A token has the first shape whose pattern it fits. ROLE includes comparisons, such as EQU."""

    CONCEPT = r"""(?:[^\W_]|['.])[^\s"`]*\.[nvarx]\.[0-9]+"""
    CONNECTOR = r"[A-Z]{4,}"
    ROLE = r"[A-Z][a-z][\w-]*|[A-Z][A-Z0-9]{2}"
    CONCEPT_INDEX = r"[+-][0-9]+"
    BOX_INDEX = r"[<>][0-9]+"
    STRING = r'"[^"]*"'
    GARBLED_INDEX = r'(?:[<>][0-9]|[+-][0-9]+[^0-9.,:/\s"`])[^\s"`]*'
    CONSTANT = r'[^\s"`]+'
    MALFORMED = r".*"


# Plain names, because looking a member up on its enum is slow in a hot loop.
CONCEPT, CONNECTOR, ROLE, CONCEPT_INDEX, BOX_INDEX, STRING, GARBLED_INDEX, CONSTANT, MALFORMED = Shape

_BY_NAME = {shape.name: shape for shape in Shape}


@cache
def _any_shape() -> re.Pattern[str]:
    """A pattern with a group for each shape. Only jobs that read SBN pay for compiling it."""
    return re.compile("|".join(f"(?P<{shape.name}>{shape.value})" for shape in Shape), re.DOTALL)


@memoised
def shape_of(token: str) -> Shape:
    """What a token is, as far as its spelling shows."""
    found = _any_shape().fullmatch(token)
    return _BY_NAME[found.lastgroup] if found and found.lastgroup else MALFORMED


def bare_words(tokens: Iterable[str]) -> list[str]:
    """The words of a name whose quotes were left out, as in ``Name New York City``.

    The name starts with the first token, and ends at the next concept, role or connector.
    """
    words: list[str] = []
    for token, following in pairwise(chain(tokens, [""])):
        shape, next_shape = shape_of(token), shape_of(following)
        if shape not in (ROLE, CONNECTOR, CONSTANT) or token == "?":
            break
        has_argument = shape is not CONSTANT and next_shape in (CONCEPT_INDEX, BOX_INDEX, STRING)
        if words and (has_argument or (token in LABELS and next_shape is not CONCEPT)):
            break
        words.append(token)
    return words
