"""A metric's facts as a linguist reads them, and the categories that they fall in."""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct

from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import COMPARISONS
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import OPERATORS

CATEGORIES = (
    "concepts",
    "roles",
    "comparisons",
    "names",
    "operators",
    "discourse relations",
    "scope",
    "arguments",
    "constants",
    "properties",
    "anchors",
    "tops",
    "rejected",
)

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_OPERATORS = frozenset(
    "NEGATION POSSIBILITY NECESSITY CONDITION CONSEQUENCE NOT POS NEC IMP DUP DIS PRP Proposition".split()
)

Term = Hashable
"""A variable as the metric names it, or a constant: a string in double quotes."""


def is_constant(term: Term) -> bool:
    return isinstance(term, str) and term.startswith('"')


class Gloss(Struct, frozen=True, gc=False):
    """What one fact says.

    It counts under `category` and `label`. Two facts say the same of their `arguments` if their `key` is
    equal, and one may be mistaken for another of its `family`. `wording` is a format that takes the
    arguments by position, and `name`, `arguments` and `box`. `items` are the clauses or SBN items behind it.
    """

    category: str
    label: str
    key: Hashable
    name: str
    arguments: tuple[Term, ...]
    wording: str = "{name}({arguments})"
    box: Term = None
    family: str | None = None
    lemma: str | None = None
    items: tuple[int, ...] = ()


class Glossary(Struct, frozen=True):
    """The glosses of a document, in the order of its facts.

    `variables` has the name of each variable. `reified` has the name and the terms of the condition that
    a node stands for. `source` is what the items of the glosses refer to, unless the graph is no DRS.
    """

    glosses: list[Gloss]
    variables: dict[Term, str]
    reified: dict[Term, tuple[str, tuple[str, ...]]]
    source: CheckedDRS | CheckedSBN | None

    def words(self, gloss: Gloss, renaming: dict[str, str]) -> str:
        terms = [self._spell(term, renaming) for term in gloss.arguments]
        box = self._spell(gloss.box, renaming)
        return gloss.wording.format(*terms, name=gloss.name, arguments=", ".join(terms), box=box)

    def _spell(self, term: Term, renaming: dict[str, str]) -> str:
        if (name := self.variables.get(term)) is not None:
            return renaming.get(name, name)
        if (condition := self.reified.get(term)) is not None:
            return f"{condition[0]}({', '.join(renaming.get(name, name) for name in condition[1])})"
        return term if isinstance(term, str) else f"n{term}"


@lru_cache(maxsize=1 << 14)
def split_concept(name: str) -> tuple[str, str]:
    """The lemma and the part of speech of a concept such as ``dog.n.01``."""
    lemma, *rest = name.rsplit(".", 2)
    return lemma, PARTS_OF_SPEECH.get(rest[0], "other") if rest else "other"


def predicate_category(name: str) -> str:
    """Of a role or a comparison."""
    if name in _OPERATORS:
        return "operators"
    return (
        "names" if name == "Name" else "comparisons" if name in COMPARISONS or name in OPERATORS else "roles"
    )


def gloss_link(name: str, key: Hashable, terms: tuple[Term, ...], items: tuple[int, ...]) -> Gloss:
    """An operator or a relation, which leads from its first term to boxes."""
    structural = name in ("PRESUPPOSITION", "DRS")
    category = "operators" if name in _OPERATORS else "scope" if structural else "discourse relations"
    wording = "{name}({1}, {2}) in {0}" if len(terms) == 3 else "{name}({arguments})"
    return Gloss(category, name, key, name, terms, wording, family="link", items=items)
