"""A metric's facts as a linguist reads them, and the categories that they fall in.

A *gloss* says what one fact means and where it comes from. The breakdown knows facts only by their glosses.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from msgspec import Struct, structs

from drskit.boxes.scope import LOGICAL, SCAFFOLDING
from drskit.drs.clauses import CheckedDRS
from drskit.drs.operators import COMPARISONS
from drskit.matching import Fact
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import COMPARISONS as SBN_COMPARISONS

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_CATEGORIES = (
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

Term = Hashable
"""A variable as the metric names it, or a constant: a string in double quotes."""


def is_constant(term: Term) -> bool:
    return isinstance(term, str) and term.startswith('"')


class Gloss(Struct, frozen=True, gc=False):
    """What one fact says, and where it comes from."""

    category: str
    label: str
    """The row of the breakdown that the fact counts in, such as ``roles`` and ``Agent``."""

    key: Hashable
    """Two facts say the same of their arguments if their keys are equal."""

    name: str
    arguments: tuple[Term, ...]

    wording: str = "{name}({arguments})"
    """A format string. It takes the arguments by position, and `name`, `arguments` and `box`."""

    box: Term = None
    """The box that the fact puts its condition in, if it does."""

    family: str | None = None
    """A fact can be confused with one of its family: concept, role, relation, constant or label."""

    lemma: str | None = None
    """The lemma of a concept that has senses."""

    items: tuple[int, ...] = ()
    """The indices of the clauses or SBN items that the fact comes from."""

    def in_box(self, box: Term) -> "Gloss":
        return structs.replace(self, box=box, wording=self.wording + " in {box}")

    def coming_from(self, items: tuple[int, ...]) -> "Gloss":
        return structs.replace(self, items=items)


class Glossary(Struct, frozen=True):
    """The glosses of one document, in the order of its facts."""

    glosses: list[Gloss]

    variables: dict[Term, str] = {}
    """The name that each variable is shown by."""

    conditions: dict[Term, tuple[str, tuple[str, ...]]] = {}
    """For a node that stands for a whole condition, the name and the arguments of that condition."""

    source: CheckedDRS | CheckedSBN | None = None
    """The DRS or SBN that the `items` of the glosses refer to, if there is one."""

    has_senses: bool = True
    """False if the metric was told to ignore senses."""

    def words(self, gloss: Gloss, renaming: dict[str, str]) -> str:
        """A fact as text. A variable whose name is in `renaming` is shown by its new name."""
        terms = [self._spell(term, renaming) for term in gloss.arguments]
        box = self._spell(gloss.box, renaming)
        return gloss.wording.format(*terms, name=gloss.name, arguments=", ".join(terms), box=box)

    def _spell(self, term: Term, renaming: dict[str, str]) -> str:
        if term in self.variables:
            name = self.variables[term]
            return renaming.get(name, name)
        if term in self.conditions:
            name, arguments = self.conditions[term]
            return f"{name}({', '.join(renaming.get(argument, argument) for argument in arguments)})"
        return _plain_name(term)


def plain_glossary(facts: list[Fact], categories: list[str]) -> Glossary:
    """For a metric that gives no glossary: a fact reads as its key, with its variables in brackets."""
    glosses = []
    for (key, *variables), category in zip(facts, categories, strict=True):
        parts = [str(part) for part in key] if isinstance(key, tuple) and key else [str(key)]
        wording = "{name}({arguments})" if variables else "{name}"
        glosses.append(
            Gloss(category, parts[0], key, " ".join(parts), tuple(variables), wording, family="label")
        )
    return Glossary(glosses, {variable: _plain_name(variable) for fact in facts for variable in fact[1:]})


def _plain_name(term: Term) -> str:
    return term if isinstance(term, str) else f"n{term}"


def in_usual_order(categories: Iterable[str]) -> list[str]:
    """The distinct categories as tables list them. Those that a metric makes up come first."""
    present = set(categories)
    return sorted(present.difference(_CATEGORIES)) + [name for name in _CATEGORIES if name in present]


# The conditions of a DRS, whichever metric counts them


def concept(name: str, key: Hashable, term: Term) -> Gloss:
    """A concept such as ``dog.n.01``."""
    lemma, part_of_speech = _split_concept(name)
    return Gloss("concepts", part_of_speech, key, name, (term,), family="concept", lemma=lemma)


def predicate(name: str, key: Hashable, terms: tuple[Term, ...]) -> Gloss:
    """A role or a comparison."""
    if name in LOGICAL:
        category = "operators"
    elif name == "Name":
        category = "names"
    elif name in COMPARISONS or name in SBN_COMPARISONS:
        category = "comparisons"
    else:
        category = "roles"
    return Gloss(category, name, key, name, terms, family="role")


def connector(name: str, key: Hashable, terms: tuple[Term, ...]) -> Gloss:
    """An operator or a discourse relation, which leads from its first term to one or two boxes."""
    if name in LOGICAL:
        category = "operators"
    elif name in SCAFFOLDING:
        category = "scope"
    else:
        category = "discourse relations"
    wording = "{name}({1}, {2}) in {0}" if len(terms) == 3 else "{name}({arguments})"
    return Gloss(category, name, key, name, terms, wording, family="relation")


@lru_cache(maxsize=1 << 14)
def _split_concept(name: str) -> tuple[str, str]:
    lemma, *rest = name.rsplit(".", 2)
    return lemma, PARTS_OF_SPEECH.get(rest[0], "other") if rest else "other"
