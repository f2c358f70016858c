"""Formulas as text: in the syntax of NLTK, and in that of TPTP.

Both have the same symbols: ``dog_n_01``, ``Agent``, and a constant in its double quotes. So none is a keyword
or a variable, or is taken for one of another kind. A character that means something in the syntax is
written as in a URL: ``"2%2E5"`` for 2.5.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from drskit.logic.formulas import (
    And,
    Atom,
    Constant,
    Equals,
    Exists,
    Formula,
    Implies,
    Not,
    Or,
    Quantified,
    Term,
    Variable,
)

_UNSAFE = re.compile(r"[^\w~?/@#*]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN_IN_TPTP = re.compile(r"[a-z]\w*", re.ASCII)


def _percent_encoded(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode(errors="surrogatepass"))


@lru_cache(maxsize=1 << 14)
def predicate_symbol(predicate: str, has_world: bool) -> str:
    """``dog_n_01`` or ``Co_Theme``. With a world as its last term, it is ``dog_n_01_in``."""
    lemma, *sense = predicate.rsplit(".", 2)
    if not sense:  # A role is from a fixed list, where no name has an underscore.
        lemma = lemma.replace("-", "_")
    symbol = "_".join([_UNSAFE.sub(_percent_encoded, part) for part in (lemma, *sense)])
    return symbol + "_in" if has_world else symbol


@lru_cache(maxsize=1 << 14)
def term_symbol(term: Term) -> str:
    """``x1``, ``"now"``, or ``actual`` for the actual world."""
    if isinstance(term, Variable):
        return term.name
    return f'"{_UNSAFE.sub(_percent_encoded, term.text)}"' if isinstance(term, Constant) else "actual"


def _tptp_word(symbol: str) -> str:
    """In single quotes if need be. Bare double quotes would say that no two constants are equal."""
    return symbol if _PLAIN_IN_TPTP.fullmatch(symbol) else f"'{_NOT_ASCII.sub(_percent_encoded, symbol)}'"


@lru_cache(maxsize=1 << 14)
def _tptp_predicate(predicate: str, has_world: bool) -> str:
    return _tptp_word(predicate_symbol(predicate, has_world))


@lru_cache(maxsize=1 << 14)
def _tptp_term(term: Term) -> str:
    return term.name.upper() if isinstance(term, Variable) else _tptp_word(term_symbol(term))


class Syntax(Struct, frozen=True, kw_only=True):
    """How one language spells the parts of a formula. A quantifier has ``{}`` for its variables."""

    predicate: Callable[[str, bool], str]
    term: Callable[[Term], str]
    between_variables: str
    exists: str
    for_all: str
    negation: str
    implication: str
    truth: str


NLTK = Syntax(
    predicate=predicate_symbol,
    term=term_symbol,
    between_variables=" ",
    exists="exists {}.",
    for_all="all {}.",
    negation="-",
    implication=" -> ",
    truth="all x.(x = x)",
)

TPTP = Syntax(
    predicate=_tptp_predicate,
    term=_tptp_term,
    between_variables=",",
    exists="?[{}]: ",
    for_all="![{}]: ",
    negation="~ ",
    implication=" => ",
    truth="$true",
)


def write(formula: Formula, syntax: Syntax) -> str:
    """The formula on one line. Each connective has its brackets, so precedence never matters."""
    predicate, term = syntax.predicate, syntax.term
    pieces = []
    pending: list[Formula | str] = [formula]  # a stack, so what comes last is put on it first
    while pending:
        top = pending.pop()
        if isinstance(top, str):
            pieces.append(top)
        elif isinstance(top, Atom):
            terms = ",".join(map(term, top.arguments))
            pieces.append(f"{predicate(top.predicate, top.world is not None)}({terms})")
        elif isinstance(top, Equals):
            pieces.append(f"({term(top.left)} = {term(top.right)})")
        elif isinstance(top, Not):
            pieces.append(syntax.negation)
            pending.append(top.body)
        elif isinstance(top, Quantified):
            names = syntax.between_variables.join(map(term, top.variables))
            pieces.append((syntax.exists if isinstance(top, Exists) else syntax.for_all).format(names))
            pending.append(top.body)
        elif top.parts:
            connective = {And: " & ", Or: " | ", Implies: syntax.implication}[type(top)]
            pending.append(")")
            for part in reversed(top.parts):
                pending += (part, connective)
            pending[-1] = "("
        else:
            pieces.append(syntax.truth)
    return "".join(pieces)
