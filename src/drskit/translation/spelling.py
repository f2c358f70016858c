"""How the two notations spell the same operator or constant."""

import re

from drskit.sbn.vocabulary import CONSTANT, shape_of

CONVERSES = {"TSU": "TPR", "MOR": "LES", "BOT": "LEQ", "TCT": "TIN", "ESU": "TAB", "SZN": "SZP"}
"""``a TSU b`` in SBN is ``TPR b a`` in clauses."""

RENAMED = {"TOP": "LEQ", "EPR": "TAB", "ANA": "EQU", "Affectee": "Patient", "FeatureOf": "AttributeOf"}
"""What clausal form lacks, and the nearest that it has."""

TIME = "time.n.08"
HE_AND_SHE = ("male.n.02", "female.n.02")

ANYTHING = "entity.n.01"
"""The concept of a referent that has none."""

PLACEHOLDER = "terra_incognita.n.01"
"""PMB 4's concept for a term that is repeated, with EQU, only to carry a role."""

_PADDED = ("MonthOfYear", "DayOfMonth")  # Clausal form writes these with two digits.
_MISREAD = re.compile(r"%|[+-][0-9]")  # the start of a comment or of an index


def clausal_constant(role: str, text: str, quoted: bool) -> str:
    """The field for a constant of SBN: in quotes, with ~ for a space, and in lower case if it is a name."""
    if role in _PADDED and re.fullmatch("[0-9]", text):
        text = "0" + text
    if quoted or role == "Name":
        text = text.lower()
    return '"' + re.sub(r"\s", "~", text) + '"'


def plain_constant(role: str, constant: str) -> str:
    """The text of a clausal constant, as SBN has it."""
    text = constant[1:-1].replace("~", " ")
    return text[1:] if role in _PADDED and re.fullmatch("0[0-9]", text) else text


def sbn_constant(role: str, text: str) -> str:
    """The token for a constant: in quotes if it is a name, or would be read as something else."""
    is_name = role == "Name" and text != "?"
    return f'"{text}"' if is_name or shape_of(text) is not CONSTANT or _MISREAD.match(text) else text
