"""How logicians write variables, conditions and operators, whatever the medium."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from drskit.boxes.scope import CONNECTIVES
from drskit.core.markup import printable


class TextRun(NamedTuple):
    """A run of printable text. An `index` is the digits of a subscript, and a `sign` is one of `SIGNS`."""

    text: str
    style: Literal["plain", "variable", "index", "sign"] = "plain"


Words = tuple[TextRun, ...]
"""One line of text in a picture."""


class Spelling(NamedTuple):
    """How a sign is written where Unicode will not do."""

    ascii: str
    tex: str


SIGNS = {
    "¬": Spelling("NOT", r"\neg"),
    "◇": Spelling("POS", r"\Diamond"),
    "□": Spelling("NEC", r"\Box"),
    "⇒": Spelling("=>", r"\Rightarrow"),
    "∨": Spelling("OR", r"\vee"),
    "∧": Spelling("AND", r"\wedge"),
    "?": Spelling("?", "?"),
    "∂": Spelling("PRESUPPOSES", r"\partial"),
    "=": Spelling("=", "="),
    "≠": Spelling("!=", r"\neq"),
    "≈": Spelling("APX", r"\approx"),
    "<": Spelling("<", "<"),
    ">": Spelling(">", ">"),
    "≤": Spelling("<=", r"\leq"),
    "≺": Spelling("TPR", r"\prec"),
    "≻": Spelling("TSU", r"\succ"),
}

COMPARISONS = {"EQU": "=", "NEQ": "≠", "APX": "≈", "LES": "<", "MOR": ">", "LEQ": "≤", "TPR": "≺", "TSU": "≻"}

SPACE = TextRun(" ")
_COMMA, _CLOSE = TextRun(", "), TextRun(")")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def plain(text: str) -> Words:
    """Text as it was typed, with control characters spelled out."""
    return (TextRun(printable(text)),)


def sign(text: str) -> Words:
    return (TextRun(text, "sign"),)


@lru_cache(maxsize=1 << 12)
def variable(name: str) -> Words:
    """A letter with a subscript. Any other name stays as it was typed."""
    if not re.fullmatch("[a-z][0-9]*", name):
        return plain(name)
    letter = TextRun(name[0], "variable")
    return (letter, TextRun(name[1:], "index")) if name[1:] else (letter,)


def term(field: str) -> Words:
    """A field of a clause: a variable, or a constant, which loses its quotes."""
    return plain(field[1:-1]) if field[0] == '"' else variable(field)


def formula(name: str, *fields: str) -> Words:
    """``dog.n.01(x₁)``, ``Agent(e₁, x₁)`` or ``t₁ ≺ now``."""
    if len(fields) == 1:
        return (*plain(name + "("), *term(fields[0]), _CLOSE)
    first, second = map(term, fields)
    infix = COMPARISONS.get(name) or CONNECTIVES.get(name)
    if infix:
        return (*first, SPACE, *sign(infix), SPACE, *second)
    return (*plain(name + "("), *first, _COMMA, *second, _CLOSE)


def joined(parts: list[Words], separator: str) -> Words:
    """The parts with the separator between them."""
    return tuple(run for words in parts for run in (TextRun(separator), *words))[1:]


def as_unicode(words: Words) -> str:
    return "".join([text.translate(_SUBSCRIPTS) if style == "index" else text for text, style in words])


def as_ascii(words: Words) -> str:
    """The signs and subscripts in ASCII. Users' text is left alone."""
    return "".join([SIGNS[text].ascii if style == "sign" else text for text, style in words])
