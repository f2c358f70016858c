"""DRSs for tests: written on one line, or generated from a seed."""

import random

from drskit import DRS

# No two of these are synonyms or hypernyms, so no encoding drops one.
CONCEPTS = [
    ("cat", '"n.01"'),
    ("kettle", '"n.01"'),
    ("sleep", '"v.01"'),
    ("red", '"a.01"'),
    ("zorp", '"n.07"'),
]
PREDICATES = ["Agent", "Theme", "Time", "PartOf", "Co-Agent", "EQU", "NEQ", "TPR"]
CONSTANTS = ['"now"', '"speaker"', '"3"', '"new york"']


def clf(*documents):
    """Clausal text of documents whose lines are separated by `` | ``."""
    return "".join(document.replace(" | ", "\n") + "\n\n" for document in documents)


def random_drs(seed, *, release="4.0", size=4, concepts_at_home=False, chains=True):
    """A well-formed DRS with one top, which every encoding can express.

    `size` bounds the steps that add boxes. With `concepts_at_home` a concept stands in the box
    of its referent. Without `chains` no box takes part in two three-box clauses of one name.
    """
    builder = _Builder(random.Random(seed), chains)
    for _ in range(builder.random.randint(0, size)):
        if release.startswith("2"):
            builder.add_nested_boxes()
        else:
            builder.add_linked_boxes()
    builder.add_conditions(concepts_at_home)
    builder.random.shuffle(builder.clauses)
    return DRS(tuple(dict.fromkeys(builder.clauses)))


def rename(drs, seed):
    """The same DRS with other names for its variables, which tell nothing of their kinds."""
    variables = sorted({field for clause in drs.clauses for field in (clause[0], *clause[2:])})
    variables = [field for field in variables if not field.startswith('"')]
    numbers = random.Random(seed).sample(range(len(variables)), len(variables))
    names = {variable: f"v{number}" for variable, number in zip(variables, numbers, strict=True)}
    renamed = [(names[box], name, *(names.get(a, a) for a in rest)) for box, name, *rest in drs.clauses]
    return DRS(tuple(renamed))


def shuffle(drs, seed):
    """The same DRS with its clauses in another order."""
    return DRS(tuple(random.Random(seed).sample(drs.clauses, len(drs.clauses))))


class _Builder:
    def __init__(self, generator, chains):
        self.random = generator
        self.chains = chains
        self.clauses = []
        self.visible = {"b0": ["b0"]}  # box -> the boxes whose referents it may use
        self.referents = {}  # referent -> its box
        self.in_three_box = set()  # (box, operator)
        self.presupposed = set()
        self.new_referent("b0")

    def new_box(self, above=None):
        box = f"b{len(self.visible)}"
        self.visible[box] = [*self.visible.get(above, ()), box]
        return box

    def new_referent(self, box):
        referent = f"x{len(self.referents)}"
        self.referents[referent] = box
        self.clauses.append((box, "REF", referent))
        return referent

    def some_box(self):
        return self.random.choice([box for box in self.visible if box not in self.presupposed])

    def add_linked_boxes(self):
        box = self.some_box()
        name = self.random.choice(
            ["NEGATION", "CONTINUATION", "CONTRAST", "PRESUPPOSITION", "DIS", "Proposition"]
        )
        if name == "PRESUPPOSITION":
            background = self.new_box()
            self.presupposed.add(background)
            self.visible[box].append(background)
            self.new_referent(background)
            self.clauses.append((background, name, box))
        else:
            self.add_operator(box, name)

    def add_nested_boxes(self):
        name = self.random.choice(["NOT", "POS", "NEC", "IMP", "DUP", "DIS", "PRP", "NARRATION"])
        self.add_operator(self.some_box(), name)

    def add_operator(self, box, name):
        if name in ("PRP", "Proposition"):
            self.clauses.append((box, name, self.new_referent(box), self.new_box(box)))
        elif name not in ("IMP", "DUP", "DIS", "NARRATION"):
            self.clauses.append((box, name, self.new_box(box)))
        elif self.chains or (box, name) not in self.in_three_box:
            first = self.new_box(box)
            second = self.new_box(first if name in ("IMP", "DUP") else box)
            self.in_three_box |= {(box, name), (first, name), (second, name)}
            self.clauses.append((box, name, first, second))
            if name == "NARRATION":
                self.clauses += [(box, "DRS", first), (box, "DRS", second)]

    def add_conditions(self, concepts_at_home):
        choose = self.random.choice
        for box in self.visible:
            for _ in range(self.random.randint(0, 2)):
                self.new_referent(box)
        for referent, home in self.referents.items():
            if self.random.random() < 0.85:
                below = [box for box, visible in self.visible.items() if home in visible]
                self.clauses.append(
                    (home if concepts_at_home else choose(below), *choose(CONCEPTS), referent)
                )
        for box, visible in self.visible.items():
            usable = [referent for referent, home in self.referents.items() if home in visible]
            for _ in range(self.random.randint(0, 3)):
                first, second = (choose(CONSTANTS if self.random.random() < 0.2 else usable) for _ in "12")
                self.clauses.append((box, choose(PREDICATES), first, second))
