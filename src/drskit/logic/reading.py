"""From the boxes of a DRS to a first-order formula, after Kamp and Reyle (1993)."""

import re
from functools import lru_cache
from itertools import count

from drskit.boxes.model import BoxModel, Condition
from drskit.boxes.scope import Effect
from drskit.core.errors import excerpt
from drskit.drs.operators import operators_of
from drskit.logic.branching import no_formula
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
    Term,
    Variable,
    World,
)
from drskit.logic.scopes import Complex, Scope, Scopes
from drskit.translation.spelling import CONVERSES, RENAMED, clausal_constant

_IN_OTHER_WORLDS = (Effect.POSSIBILITY, Effect.NECESSITY, Effect.PROPOSITION, Effect.ATTRIBUTION)
_VARIABLE_NAME = re.compile("[a-vx-z][0-9]+")


def formula_of(model: BoxModel, *, worlds: bool = False) -> Formula:
    """The closed formula that the boxes of a well-formed DRS mean. No two quantifiers bind the same variable.

    Only an atom inside a modal or a report has a world. With `worlds`, the others have the actual one.
    Raises RejectedError if the boxes have no reading.
    """
    return _Reader(model, ActualWorld() if worlds else None).read()


class _Reader:
    def __init__(self, model: BoxModel, actual_world: World | None) -> None:
        self.homes = model.homes
        self.scopes = Scopes(model)
        self.variables: dict[Scope, dict[str, Variable]] = {}
        self.worlds: dict[Scope, World | None] = {self.scopes.root: actual_world}
        self.conjuncts: dict[Scope, list[Formula]] = {}

    def read(self) -> Formula:
        """Name things from the outside in, and then build the formula from the inside out."""
        self._name_variables()
        self._name_worlds()
        for scope in reversed(self.scopes.tree.parents):
            simple = dict.fromkeys([self._simple(condition, scope) for condition in scope.conditions])
            self.conjuncts[scope] = [*simple, *[self._complex(each, scope) for each in scope.complex]]
        return self._holds(self.scopes.root)

    def _name_variables(self) -> None:
        """A referent keeps its name, if that looks like a variable and no other scope has taken it."""
        fresh = (name for number in count(1) if (name := f"x{number}") not in self.homes)
        taken: set[str] = set()
        for scope in self.scopes.tree.parents:
            self.variables[scope] = {
                name: Variable(name if name not in taken and _VARIABLE_NAME.fullmatch(name) else next(fresh))
                for name in scope.referents
            }
            taken.update(scope.referents)

    def _name_worlds(self) -> None:
        numbers = count(1)
        for scope in self.scopes.tree.parents:
            for condition in scope.complex:
                is_elsewhere = condition.effect in _IN_OTHER_WORLDS
                for inner in condition.scopes:
                    self.worlds[inner] = Variable(f"w{next(numbers)}") if is_elsewhere else self.worlds[scope]

    def _term(self, term: str, scope: Scope, role: str = "") -> Term:
        if variable := self.variables[scope].get(term):
            return variable
        if term in self.homes:
            return self.variables[self.scopes.binder(term, scope)][term]
        return _constant(term, role)

    def _simple(self, condition: Condition, scope: Scope) -> Formula:
        if len(condition.terms) == 1:
            return Atom(condition.name, (self._term(condition.terms[0], scope),), self.worlds[scope])
        name, is_turned = _plain_role(condition.name)
        first, second = condition.terms[::-1] if is_turned else condition.terms
        terms = self._term(first, scope), self._term(second, scope, name)
        if name == "EQU":
            return Equals(*terms)
        return Not(Equals(*terms)) if name == "NEQ" else Atom(name, terms, self.worlds[scope])

    def _complex(self, condition: Complex, outer: Scope) -> Formula:
        effect, scope = condition.effect, condition.scopes[0]
        if effect is Effect.NEGATION:
            return Not(self._holds(scope))
        if effect is Effect.DISJUNCTION:
            alternatives = tuple(map(self._holds, condition.scopes))
            return Or(alternatives) if len(alternatives) > 1 else alternatives[0]
        if effect is Effect.IMPLICATION:
            implication = Implies(_all_of(self.conjuncts[scope]), self._holds(condition.scopes[1]))
            variables = tuple(self.variables[scope].values())
            return ForAll(variables, implication) if variables else implication
        here, there = self.worlds[outer], self.worlds[scope]
        assert isinstance(there, Variable)
        if condition.referent is not None:
            reaches = Atom(CONTENT, (self._term(condition.referent, outer), there), here)
        else:
            reaches = Atom(ATTRIBUTED if effect is Effect.ATTRIBUTION else POSSIBLE, (there,), here)
        if effect is Effect.POSSIBILITY:
            return Exists((there,), And((reaches, self._holds(scope))))
        return ForAll((there,), Implies(reaches, self._holds(scope)))

    def _holds(self, scope: Scope) -> Formula:
        """There are the referents of the scope, such that its conditions hold."""
        variables, body = tuple(self.variables[scope].values()), _all_of(self.conjuncts[scope])
        return Exists(variables, body) if variables else body


def _all_of(conjuncts: list[Formula]) -> Formula:
    return conjuncts[0] if len(conjuncts) == 1 else And(tuple(conjuncts))


@lru_cache(maxsize=1 << 10)
def _plain_role(name: str) -> tuple[str, bool]:
    """The role or comparison that stands for this one, and whether it takes the terms the other way round."""
    name = RENAMED.get(name, name)
    if name in CONVERSES:
        return CONVERSES[name], True
    is_turned = False
    while name.endswith("Of") and name[:-2] in operators_of("4.0"):
        name, is_turned = name[:-2], not is_turned
    return name, is_turned


@lru_cache(maxsize=1 << 12)
def _constant(term: str, role: str) -> Constant:
    """Spelled as in the PMB's clauses, so that ``"New York"`` and ``"new~york"`` are one name."""
    if not term.startswith('"'):
        raise no_formula(f"{excerpt(term)} is never introduced")
    return Constant(clausal_constant(role, term[1:-1], quoted=False)[1:-1])
