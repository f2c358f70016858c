"""Whether one formula follows from another, as z3 decides it with WordNet for background knowledge.

The problem is handed to z3 as SMT-LIB text, which is much faster than building its terms in Python.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal

from drskit import wordnet
from drskit.core.errors import DrskitError
from drskit.core.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_SIZE, too_large
from drskit.logic.formulas import (
    ATTRIBUTED,
    CONTENT,
    POSSIBLE,
    ActualWorld,
    And,
    Atom,
    Constant,
    Equals,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Quantified,
    Term,
    Variable,
    subformulas,
)

Verdict = Literal["entailment", "contradiction", "neutral", "inconsistent", "unknown", "rejected"]

DEFAULT_LIMIT = 2_000_000
"""The work that z3 may spend on one question, in its own units. They count steps, and not seconds."""

_HIGHEST_LIMIT = 2**32 - 1  # z3 takes no more.
_OPERATORS = {Not: "not", And: "and", Or: "or", Implies: "=>", Exists: "exists", ForAll: "forall"}

# By whether the hypothesis can be true, and whether it can be false, where the premise holds.
_VERDICTS: dict[tuple[bool | None, bool | None], Verdict] = {
    (True, False): "entailment",
    (False, True): "contradiction",
    (True, True): "neutral",
    (False, False): "inconsistent",
    # These are proven too, even if the prover could not tell whether the premise is consistent.
    (None, False): "entailment",
    (False, None): "contradiction",
}


def import_z3() -> Any:
    try:
        import z3
    except ImportError:
        raise DrskitError(
            'entailment needs the prover z3; in a clone of drskit, run: pip install ".[prover]"'
        ) from None
    return z3


def require_provable_size(formula: Formula) -> Formula:
    """The formula itself. Raises RejectedError if it is too large or too deep to hand to z3."""
    level, size = [formula], 0
    for _ in range(MAX_FORMULA_DEPTH):
        size += len(level)
        if size > MAX_FORMULA_SIZE:
            raise too_large("parts in a formula for the prover", MAX_FORMULA_SIZE)
        level = [part for one in level for part in one.parts]
        if not level:
            return formula
    raise too_large("levels in a formula for the prover", MAX_FORMULA_DEPTH)


def decide(premise: Formula, hypothesis: Formula, limit: int | None) -> Verdict:
    """The verdict on two closed formulas of provable size. It is ``unknown`` if z3 reaches the limit."""
    z3 = import_z3()
    premise, hypothesis = _miniscoped(premise), _miniscoped(hypothesis)
    # Each pair has its own context, so that no verdict depends on the pairs before it.
    context = z3.Context()
    *given, claim = z3.parse_smt2_string(_Problem(premise, hypothesis).text(), ctx=context)

    def has_model(*more: Any) -> bool | None:
        solver = z3.SimpleSolver(ctx=context)
        solver.set(rlimit=min(limit or 0, _HIGHEST_LIMIT), ctrl_c=False)
        solver.add(*given, *more)
        return {"sat": True, "unsat": False}.get(str(_check(solver)))

    can_be_false = premise != hypothesis and has_model(z3.Not(claim))
    # Where it cannot be false, any model of the premise makes it true, and that is an easier question.
    can_be_true = has_model() if can_be_false is False else has_model(claim)
    if can_be_true is False and can_be_false is None:
        can_be_false = has_model()
    return _VERDICTS.get((can_be_true, can_be_false), "unknown")


def _check(solver: Any) -> object:
    """z3 works in a thread of its own, so that this one can answer Ctrl-C."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(solver.check).result()
        except KeyboardInterrupt:
            solver.ctx.interrupt()
            raise


def _miniscoped(formula: Formula) -> Formula:
    """An equivalent formula, in which conditions that share no variable have quantifiers of their own.

    z3 tries values for all variables of a quantifier at once, so a text is far easier sentence by sentence.
    """
    if not isinstance(formula, Exists) or not isinstance(formula.body, And):
        return formula
    bound, members = set(formula.variables), formula.body.members
    users: defaultdict[Term, list[int]] = defaultdict(list)
    used = [[term for term in _terms(member) if term in bound] for member in members]
    for index, variables in enumerate(used):
        for variable in variables:
            users[variable].append(index)
    groups: list[Formula] = []
    seen: set[int] = set()
    for start in range(len(members)):
        if start in seen:
            continue
        seen.add(start)
        group, own = [start], []
        for index in group:  # The list grows as shared variables lead to further members.
            for variable in used[index]:
                if isinstance(variable, Variable) and variable in users:
                    own.append(variable)
                    others = [other for other in users.pop(variable) if other not in seen]
                    group += others
                    seen.update(others)
        body = And(tuple(members[index] for index in group))
        groups.append(Exists(tuple(own), body) if own else body)
    return And(tuple(groups))


def _terms(formula: Formula) -> dict[Term, None]:
    """The terms that occur in a formula, in order."""
    terms: dict[Term, None] = {}
    for part in subformulas(formula):
        if isinstance(part, Atom | Equals):
            terms |= dict.fromkeys(part.arguments if isinstance(part, Atom) else (part.left, part.right))
    return terms


class _Problem:
    """SMT-LIB text that asserts the background knowledge, then the premise, and last the hypothesis.

    Predicates and constants are numbered, so that no text of a user reaches z3.
    """

    def __init__(self, premise: Formula, hypothesis: Formula) -> None:
        self._formulas = premise, hypothesis
        self._atoms = [part for one in self._formulas for part in subformulas(one) if isinstance(part, Atom)]
        # If either formula speaks of other worlds, every atom of both gets a world.
        self._has_worlds = any(atom.predicate in (POSSIBLE, CONTENT, ATTRIBUTED) for atom in self._atoms)
        self._symbols: dict[object, str] = {}
        self._declarations = ["(declare-sort Thing 0) (declare-sort World 0) (declare-const actual World)"]

    def text(self) -> str:
        world = Variable("w") if self._has_worlds else None
        background = [*_hypernyms(self._atoms, world), *_one_bearer_for_each_name(self._atoms, world)]
        assertions = [f"(assert {self._written(formula)})" for formula in (*background, *self._formulas)]
        return "\n".join(self._declarations + assertions)

    def _written(self, formula: Formula) -> str:
        pieces = []
        pending: list[Formula | str] = [formula]  # a stack, so what comes last is put on it first
        while pending:
            top = pending.pop()
            if isinstance(top, str):
                pieces.append(top)
            elif isinstance(top, Atom):
                pieces.append(self._atom(top))
            elif isinstance(top, Equals):
                pieces.append(f"(= {self._term(top.left)} {self._term(top.right)})")
            elif top.parts:
                pieces.append(f"({_OPERATORS[type(top)]}")
                if isinstance(top, Quantified):
                    pieces += ["(", *(f"({one.name} {_sort(one)})" for one in top.variables), ")"]
                pending += [")", *reversed(top.parts)]
            else:
                pieces.append("true")
        return " ".join(pieces)

    def _atom(self, atom: Atom) -> str:
        terms = (*atom.terms, atom.world or ActualWorld()) if self._has_worlds else atom.terms
        sorts = " ".join(map(_sort, terms))
        predicate = self._symbol((atom.predicate, sorts), f"({sorts}) Bool")
        return f"({predicate} {' '.join(map(self._term, terms))})"

    def _term(self, term: Term) -> str:
        if isinstance(term, Constant):
            return self._symbol(term, "() Thing")
        return term.name if isinstance(term, Variable) else "actual"

    def _symbol(self, key: object, declaration: str) -> str:
        if key not in self._symbols:
            self._symbols[key] = f"S{len(self._symbols)}"
            self._declarations.append(f"(declare-fun {self._symbols[key]} {declaration})")
        return self._symbols[key]


def _sort(term: Term) -> str:
    is_world = isinstance(term, ActualWorld) or (isinstance(term, Variable) and term.is_world)
    return "World" if is_world else "Thing"


# Background knowledge, for the symbols that occur. It holds in every world.

_X, _Y = Variable("x"), Variable("y")


def _hypernyms(atoms: Iterable[Atom], world: Variable | None) -> Iterator[Formula]:
    """Every poodle is a dog. Synonyms imply each other, since a synset is among its own hypernyms."""
    concepts: defaultdict[str, list[str]] = defaultdict(list)
    for concept in dict.fromkeys(atom.predicate for atom in atoms if atom.is_concept):
        if synset := wordnet.synset(concept.lower()):
            concepts[synset].append(concept)
    for synset, specific in concepts.items():
        general = [
            concept for above in sorted(wordnet.hypernyms(synset)) for concept in concepts.get(above, ())
        ]
        for narrow in specific:
            for broad in general:
                if narrow != broad:
                    yield _always(Implies(Atom(narrow, (_X,), world), Atom(broad, (_X,), world)), _X, world)


def _one_bearer_for_each_name(atoms: Iterable[Atom], world: Variable | None) -> Iterator[Formula]:
    for name in dict.fromkeys(atom.terms[1] for atom in atoms if atom.predicate == "Name"):
        if isinstance(name, Constant) and name.text != "?":  # The PMB has ? for a name that is asked for.
            both = And((Atom("Name", (_X, name), world), Atom("Name", (_Y, name), world)))
            yield _always(Implies(both, Equals(_X, _Y)), _X, _Y, world)


def _always(formula: Formula, *variables: Variable | None) -> Formula:
    return ForAll(tuple(variable for variable in variables if variable is not None), formula)
