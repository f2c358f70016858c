"""A formula as a DRT expression of NLTK. Only this module imports NLTK."""

from functools import reduce

from nltk.sem import drt, logic

from drskit.logic.formulas import (
    And,
    Atom,
    Equals,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Quantified,
    Term,
    subformulas,
)
from drskit.logic.syntax import predicate_symbol, term_symbol


def drt_of(formula: Formula) -> drt.DRS:
    """The box of a formula that `reading` made, in which `ForAll` only stands before `Implies`."""
    boxes: list[drt.DRS] = []  # a stack, with the first part of the next formula on top
    for each in reversed(list(subformulas(formula))):
        boxes.append(_box(each, [boxes.pop() for _ in each.parts]))
    return boxes[0]


def _box(formula: Formula, parts: list[drt.DRS]) -> drt.DRS:
    if isinstance(formula, Quantified):
        [body] = parts
        referents = [logic.Variable(variable.name) for variable in formula.variables]
        if isinstance(formula, Exists):
            return drt.DRS(referents + body.refs, body.conds)
        assert isinstance(formula, ForAll)
        [implication] = body.conds
        implication.refs = referents + implication.refs
        return body
    if not isinstance(formula, And):
        return drt.DRS([], [_condition(formula, parts)])
    if not parts:  # NLTK has no "true", and no formula for an empty box.
        anything = drt.DrtVariableExpression(logic.Variable("x"))
        return drt.DRS([anything.variable], [drt.DrtEqualityExpression(anything, anything)])
    # No two quantifiers bind the same variable, so boxes merge without a clash.
    return drt.DRS(
        [referent for part in parts for referent in part.refs],
        [condition for part in parts for condition in part.conds],
    )


def _condition(formula: Formula, parts: list[drt.DRS]) -> drt.DrtExpression:
    if isinstance(formula, Atom):
        name = predicate_symbol(formula.predicate, formula.world is not None)
        predicate = drt.DrtConstantExpression(logic.Variable(name))
        return reduce(drt.DrtApplicationExpression, map(_term, formula.arguments), predicate)
    if isinstance(formula, Equals):
        return drt.DrtEqualityExpression(_term(formula.left), _term(formula.right))
    if isinstance(formula, Not):
        return drt.DrtNegatedExpression(parts[0])
    if isinstance(formula, Or):
        return reduce(drt.DrtOrExpression, parts)
    assert isinstance(formula, Implies)
    antecedent, consequent = parts
    return drt.DRS(antecedent.refs, antecedent.conds, consequent)


def _term(term: Term) -> drt.DrtExpression:
    return drt.DrtVariableExpression(logic.Variable(term_symbol(term)))
