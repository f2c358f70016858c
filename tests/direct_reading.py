"""What an SBN means, read straight off its tokens into z3. It shares no code with drskit's translation."""

import re
from dataclasses import dataclass, field
from itertools import count

import z3

from drskit.logic import formulas

THING = z3.DeclareSort("Thing")
ACTUAL = z3.Const("actual", THING)

WITHIN = ("NEGATION", "POSSIBILITY", "NECESSITY")
OPENS_SCOPE = (*WITHIN, "ALTERNATION", "ATTRIBUTION", "CONDITION", "CONSEQUENCE", "PRECONDITION", "content")
CONVERSES = {"TSU": "TPR", "MOR": "LES", "BOT": "LEQ", "TCT": "TIN", "ESU": "TAB", "SZN": "SZP"}
RESPELLED = {"TOP": "LEQ", "EPR": "TAB", "ANA": "EQU", "Affectee": "Patient", "FeatureOf": "AttributeOf"}
SAYS_NOTHING = ("entity.n.01", "terra_incognita.n.01")

_fresh = count()


class NoReadingError(Exception):
    """The SBN has no plain reading: it uses a referent outside its scope, or its boxes form no tree."""


def variable():
    return z3.Const(f"v{next(_fresh)}", THING)


def atom(name, terms, world):
    if name in SAYS_NOTHING:
        return z3.BoolVal(True)
    return z3.Function(f"{name}/{len(terms)}", *[THING] * (len(terms) + 1), z3.BoolSort())(*terms, world)


def constant(text):
    return z3.Const(f'"{text}"', THING)


def exists(variables, conditions):
    return z3.Exists(variables, z3.And(conditions)) if variables else z3.And(conditions)


def every(variables, conditions, consequent):
    body = z3.Implies(z3.And(conditions), consequent)
    return z3.ForAll(variables, body) if variables else body


def of_formula(formula, bound=None):
    """drskit's own formula, in the same symbols."""
    bound = {} if bound is None else bound

    def term(one):
        if isinstance(one, formulas.Variable):
            return bound[one]
        return constant(one.text) if isinstance(one, formulas.Constant) else ACTUAL

    if isinstance(formula, formulas.Atom):
        return atom(formula.predicate, [term(one) for one in formula.terms], term(formula.world))
    if isinstance(formula, formulas.Equals):
        return term(formula.left) == term(formula.right)
    if isinstance(formula, formulas.Quantified):
        bound.update({one: variable() for one in formula.variables})
        quantifier = z3.Exists if isinstance(formula, formulas.Exists) else z3.ForAll
        return quantifier([bound[one] for one in formula.variables], of_formula(formula.body, bound))
    connective = getattr(z3, type(formula).__name__)
    return connective(*[of_formula(part, bound) for part in formula.parts])


@dataclass(eq=False)
class Box:
    connector: str = ""
    parent: "Box | None" = None
    holder: int | None = None  # the concept whose content it is
    concepts: list = field(default_factory=list)

    def statement(self):
        return self.parent.statement() if self.parent and self.connector in WITHIN else self

    def root(self):
        return self.parent.root() if self.parent else self


class Reading:
    def __init__(self, items):
        self.boxes, self.names, self.roles = [Box()], [], []
        to_boxes = []
        for name, *argument in items:
            if not argument:
                self.boxes[-1].concepts.append(len(self.names))
                self.names.append(name)
                self.roles.append([])
            elif len(name) > 3 and name.isupper():
                self.open_box(name, argument[0])
            elif name == "Proposition":
                distance = int(argument[0].replace("<", "-").replace(">", "+"))
                to_boxes.append((len(self.names) - 1, len(self.boxes) - 1, distance))
            elif re.fullmatch(r"[<>]\d+", argument[0]):
                raise NoReadingError
            else:
                is_index = re.fullmatch(r"[+-]\d+", argument[0])
                self.roles[-1].append(
                    (name, len(self.names) - 1 + int(argument[0]) if is_index else argument[0])
                )
        for concept, box, distance in to_boxes:
            self.report(concept, self.boxes[box], self.boxes[box + distance])
        self.boxes = list(dict.fromkeys(self.boxes))
        for box in self.boxes:  # PMB 3 has no role that leads to a box: a proposition stands beside it.
            holders = [one for one in box.concepts if self.names[one] == "proposition.n.01"]
            reports = self.children(box, "ATTRIBUTION")
            if len(holders) == len(reports) == 1:
                reports[0].holder = holders[0]
        self.roots = [box for box in self.boxes if box.parent is None]
        if any(box.connector in OPENS_SCOPE for box in self.roots):
            raise NoReadingError
        self.referents = [variable() for _ in self.names]

    def open_box(self, connector, index):
        back = int(index[1:])
        parent = self.boxes[max(len(self.boxes) - back, 0)] if back else None
        if parent and index == "-1" and connector not in (*WITHIN, "ATTRIBUTION", "CONJUNCTION"):
            parent = parent.statement()
        self.boxes.append(parent if parent and connector == "CONJUNCTION" else Box(connector, parent))

    def report(self, concept, own, content):
        if own.root() is not content.root() and content.parent and own.root() is not self.boxes[0]:
            # The quote came first, and its report takes its place.
            root = own.root()
            root.connector, root.parent = content.connector, content.parent
        above = own
        while above and above is not content:
            above = above.parent
        if above or content.holder is not None or content.connector in OPENS_SCOPE[:4] + OPENS_SCOPE[5:]:
            raise NoReadingError
        content.connector, content.parent, content.holder = "content", own, concept

    def projects(self, concept):
        name, roles = self.names[concept], self.roles[concept]
        equated = any(role in ("EQU", "ANA") for role, _ in roles)
        equated |= any(("EQU", concept) in earlier for earlier in self.roles[:concept])
        named = any(
            role == "Name" and isinstance(value, str) and value.strip('"') != "?" for role, value in roles
        )
        is_now = name == "time.n.08" and ("EQU", "now") in roles
        return named or is_now or (name in ("male.n.02", "female.n.02") and not equated)

    def role(self, concept, name, value, world):
        first = self.referents[concept]
        if isinstance(value, int):
            second = self.referents[value]
        else:
            text = value.strip('"').lower() if value.startswith('"') or name == "Name" else value
            second = constant(
                re.sub(
                    r"\s",
                    "~",
                    text.zfill(2) if name in ("MonthOfYear", "DayOfMonth") and text.isdigit() else text,
                )
            )
        name = RESPELLED.get(name, name)
        if name in CONVERSES:
            name, first, second = CONVERSES[name], second, first
        elif name.endswith("Of") and name not in ("Of", "MadeOf"):
            name, first, second = name[:-2], second, first
        if name in ("EQU", "NEQ"):
            return first == second if name == "EQU" else first != second
        return atom(name, [first, second], world)

    def description(self, concept, world):
        """A concept, with its roles that lead to constants."""
        constants = [role for role in self.roles[concept] if isinstance(role[1], str)]
        return [atom(self.names[concept], [self.referents[concept]], world)] + [
            self.role(concept, *role, world) for role in constants
        ]

    def children(self, box, *connectors):
        return [child for child in self.boxes if child.parent is box and child.connector in connectors]

    def halves(self, box, connector):
        """The boxes with this connector that hang off the box or off its negations and modals."""
        return [one for one in self.boxes if one.connector == connector and one.parent.statement() is box]

    def own(self, box, world):
        """The referents and conditions of a box, without what makes it half of a conditional."""
        variables, conditions = [], []
        for concept in box.concepts:
            if not self.projects(concept):
                variables.append(self.referents[concept])
                conditions += self.description(concept, world)
            conditions += [
                self.role(concept, *role, world) for role in self.roles[concept] if isinstance(role[1], int)
            ]
        conditions += [z3.Not(self.holds(child, world)) for child in self.children(box, "NEGATION")]
        if alternatives := self.children(box, "ALTERNATION"):
            conditions.append(z3.Or([self.holds(child, world) for child in alternatives]))
        for child in self.children(box, "POSSIBILITY", "NECESSITY", "ATTRIBUTION", "content"):
            other = variable()
            if child.holder is not None:
                reach = atom("content", [self.referents[child.holder], other], world)
            else:
                reach = atom("attributed" if child.connector == "ATTRIBUTION" else "possible", [other], world)
            if child.connector == "POSSIBILITY":
                conditions.append(exists([other], [reach, self.holds(child, other)]))
            else:
                conditions.append(every([other], [reach], self.holds(child, other)))
        conditions += [
            self.holds(child, world)
            for child in self.children(box, "CONDITION")
            if self.halves(child, "CONSEQUENCE")
        ]
        return variables, conditions

    def statement(self, box, world):
        """The referents and conditions of a box and of the discourse that goes on from it."""
        variables, conditions = self.own(box, world)
        following = [one for one in self.boxes if one.parent is box and one.connector not in OPENS_SCOPE]
        consequents = self.halves(box, "CONSEQUENCE")
        if box.connector == "CONDITION" and consequents:  # "If A and B, then C"
            for child in following:
                more_variables, more = self.statement(child, world)
                variables, conditions = variables + more_variables, conditions + more
            following = []
        if consequents:
            variables, conditions = [], [every(variables, conditions, self.all_hold(consequents, world))]
        lone = [one for one in self.halves(box, "CONDITION") if not self.halves(one, "CONSEQUENCE")]
        if preconditions := self.halves(box, "PRECONDITION") + lone:
            variables, conditions = (
                [],
                [every(*self.together(preconditions, world), exists(variables, conditions))],
            )
        more_variables, more = self.together(following, world)
        return variables + more_variables, conditions + more

    def together(self, boxes, world):
        parts = [self.statement(box, world) for box in boxes]
        return [one for variables, _ in parts for one in variables], [
            one for _, more in parts for one in more
        ]

    def all_hold(self, boxes, world):
        return exists(*self.together(boxes, world))

    def holds(self, box, world):
        return self.all_hold([box], world)

    def formula(self):
        variables, conditions = self.together(self.roots, ACTUAL)
        for concept in filter(self.projects, range(len(self.names))):
            variables.append(self.referents[concept])
            conditions += self.description(concept, ACTUAL)
        formula = exists(variables, conditions)
        marker = variable()
        if not z3.eq(z3.substitute(formula, *[(one, marker) for one in self.referents]), formula):
            raise NoReadingError
        return formula


def now_is_a_time():
    """All that SBN adds by letting the present project, where clauses keep it in an inner box."""
    world = variable()
    return z3.ForAll([world], atom("time.n.08", [constant("now")], world))


def compare(sbn, formula, *granted):
    """``proven``, ``different`` or ``unknown``: whether an SBN and a formula of drskit mean the same."""
    try:
        direct = Reading(sbn.items).formula()
    except NoReadingError:
        return "no plain reading"
    translated = of_formula(formula)
    results = set()
    for one, other in (direct, translated), (translated, direct):
        solver = z3.SimpleSolver()
        solver.set(rlimit=500_000)
        solver.add(one, z3.Not(other), *granted)
        results.add(str(solver.check()))
    return "different" if "sat" in results else "unknown" if "unknown" in results else "proven"
