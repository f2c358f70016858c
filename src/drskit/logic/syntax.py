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


def term_symbol(term: Term) -> str:
    """``x1``, ``"now"``, or ``actual`` for the actual world."""
    if isinstance(term, Variable):
        return term.name
    return f'"{_UNSAFE.sub(_percent_encoded, term.text)}"' if isinstance(term, Constant) else "actual"


@lru_cache(maxsize=1 << 14)
def _tptp_word(symbol: str) -> str:
    """In single quotes if need be. Bare double quotes would say that no two constants are equal."""
    return symbol if _PLAIN_IN_TPTP.fullmatch(symbol) else f"'{_NOT_ASCII.sub(_percent_encoded, symbol)}'"


class Syntax(Struct, frozen=True, kw_only=True):
    """How one language spells the parts of a formula. A quantifier has ``{}`` for its variables."""

    symbol: Callable[[str], str]
    variable: Callable[[str], str]
    between_variables: str
    exists: str
    for_all: str
    negation: str
    implication: str
    truth: str


NLTK = Syntax(
    symbol=str,
    variable=str,
    between_variables=" ",
    exists="exists {}.",
    for_all="all {}.",
    negation="-",
    implication=" -> ",
    truth="all x.(x = x)",
)

TPTP = Syntax(
    symbol=_tptp_word,
    variable=str.upper,
    between_variables=",",
    exists="?[{}]: ",
    for_all="![{}]: ",
    negation="~ ",
    implication=" => ",
    truth="$true",
)


def write(formula: Formula, syntax: Syntax) -> str:
    """The formula on one line. Each connective has its brackets, so precedence never matters."""
    pieces = []
    pending: list[Formula | str] = [formula]  # a stack, so what comes last is put on it first
    while pending:
        top = pending.pop()
        if isinstance(top, str):
            pieces.append(top)
        elif isinstance(top, Atom):
            terms = top.terms if top.world is None else (*top.terms, top.world)
            predicate = syntax.symbol(predicate_symbol(top.predicate, top.world is not None))
            pieces.append(f"{predicate}({','.join([_term(term, syntax) for term in terms])})")
        elif isinstance(top, Equals):
            pieces.append(f"({_term(top.left, syntax)} = {_term(top.right, syntax)})")
        elif isinstance(top, Not):
            pieces.append(syntax.negation)
            pending.append(top.body)
        elif isinstance(top, Quantified):
            names = syntax.between_variables.join([syntax.variable(each.name) for each in top.variables])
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


def _term(term: Term, syntax: Syntax) -> str:
    return syntax.variable(term.name) if isinstance(term, Variable) else syntax.symbol(term_symbol(term))
