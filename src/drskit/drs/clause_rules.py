# cython: language_level=3
"""The rules for each clause by itself: its operator, its arguments and their types."""

import cython

from drskit.core.errors import Finding, RejectedError, excerpt, rejection
from drskit.drs.clauses import CONCEPT, SENSES, Kind
from drskit.drs.operators import RELEASES, Operator, Release, is_nested, operators_of

_CONCEPT = Operator(CONCEPT, "ct")
_TYPE_NAMES = {"b": "box", "x": "referent", "c": "constant", "t": "term"}
_MAX_SUGGESTIONS = 20  # Looking for a near spelling is slow.


def classify_clauses(
    clauses: tuple[tuple[str, ...], ...], release: Release, findings: list[Finding]
) -> list[Kind | None]:
    """The kind of each clause. A faulty clause gets None, and adds to `findings`."""
    operators: dict[str, Operator] = operators_of(release)
    any_lemma: cython.bint = is_nested(release)
    is_box: dict[str, bool] = {}
    kinds: list[Kind | None] = []
    clause: tuple[str, ...]
    for clause in clauses:
        try:
            if not 3 <= len(clause) <= 4:
                raise _wrong_length(clause)
            if clause[2] in SENSES and (any_lemma or _is_lemma(clause[1])):
                operator: Operator | None = _CONCEPT
            else:
                operator = operators.get(clause[1])
            if operator is None:
                raise _unknown_operator(clause, release, len(findings) < _MAX_SUGGESTIONS)
            _check_arguments(clause, operator.types, is_box)
            kinds.append(operator.kind)
        except RejectedError as error:
            fault = error.findings[0]
            findings.append(Finding(fault.code, f"{excerpt(' '.join(clause))}: {fault.message}", len(kinds)))
            kinds.append(None)
    return kinds


@cython.cfunc
def _is_lemma(name: str) -> cython.bint:
    if not name:
        return False
    initial: cython.Py_UCS4 = name[0]
    return initial.isalnum() or initial in ".'"


@cython.cfunc
def _check_arguments(clause: tuple[str, ...], types: str, is_box: dict[str, bool]) -> None:
    position: cython.Py_ssize_t
    if len(clause) != len(types) + 2:
        raise _wrong_arity(clause[1], types)
    _check_field(clause[0], "b", is_box)
    for position in range(len(types)):
        _check_field(clause[position + 2], types[position], is_box)


@cython.cfunc
def _check_field(field: str, expected: cython.Py_UCS4, is_box: dict[str, bool]) -> None:
    character: cython.Py_UCS4
    quotes: cython.Py_ssize_t = 0
    for character in field:
        quotes += character == '"'
    if quotes or not field:
        if quotes != 2 or len(field) < 3 or field[0] != '"' or field[-1] != '"':
            raise rejection("bad-quotes", "a constant is some text between two double quotes")
        if expected in "bx":
            needed = "box" if expected == "b" else "referent"
            raise rejection("type-clash", f"{excerpt(field)} is a constant, where a {needed} is needed")
    elif expected == "c":
        raise rejection("type-clash", f"{excerpt(field)} must be a constant; put it in double quotes")
    else:
        wants_box = expected == "b"
        if is_box.setdefault(field, wants_box) is not wants_box:
            here, before = ("box", "referent") if wants_box else ("referent", "box")
            raise rejection(
                "type-clash", f"{excerpt(field)} is a {here} here but a {before} earlier; rename one of them"
            )


def _wrong_length(clause: tuple[str, ...]) -> RejectedError:
    if len(clause) > 4:
        return rejection(
            "too-many-fields",
            f"a clause has 3 or 4 fields, not {len(clause)}; quote a constant that has spaces, "
            "and start a comment with %",
        )
    return rejection("too-few-fields", "a clause needs a box, an operator and one or two arguments")


def _wrong_arity(name: str, types: str) -> RejectedError:
    arguments = " and a ".join([_TYPE_NAMES[letter] for letter in types])
    count = "one argument" if len(types) == 1 else "two arguments"
    return rejection("wrong-arity", f"{excerpt(name)} takes {count}: a {arguments}")


def _unknown_operator(clause: tuple[str, ...], release: Release, suggest: bool) -> RejectedError:
    name = clause[1]
    advice = ""
    if homes := [other for other in RELEASES if name in operators_of(other)]:
        advice = f"; it belongs to PMB {', '.join(homes)} (see --release)"
    elif same := [other for other in operators_of(release) if other.lower() == name.lower()]:
        advice = f"; did you mean {' or '.join(same)}?"
    elif not name[:1].isupper():
        advice = '; a concept needs a sense such as "n.01": n, v, a or r and two digits, in double quotes'
    elif suggest:
        from difflib import get_close_matches

        for near in get_close_matches(name[:40], operators_of(release), n=1, cutoff=0.75):
            advice = f"; did you mean {near}?"
    vocabulary = f"PMB {release}" if isinstance(release, str) else "the signature"
    return rejection("unknown-operator", f"{excerpt(name)} is no role or operator of {vocabulary}{advice}")
