"""What differs in one pair of documents: the matched, missing and extra facts, and the confusions.

The facts are known here only by their glosses, so this works for every metric.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from importlib import import_module
from typing import Any

from msgspec import Struct, structs

from drskit.drs.clauses import CheckedDRS
from drskit.metrics.glosses import Gloss, Glossary, Term, is_constant, plain_glossary
from drskit.metrics.metric import Facts, Metric
from drskit.sbn.items import CheckedSBN
from drskit.scoring.counting import MatchedPair
from drskit.scoring.results import Counts

_DUMMY = Gloss("rejected", "dummy", None, "the dummy of a rejected document", (), "{name}")

_MISTAKES_OF_ONE_NAME = {
    "box": "{gold} in the wrong box",
    "direction": "{gold} turned round",
    "argument": "{gold} with a wrong argument",
    "depth": "{gold} at another depth",
}


class WordedFact(Struct, frozen=True, gc=False):
    """A fact in words.

    Attributes:
        text: Such as ``Agent(e1, x1) in b1``.
        category: The category of the breakdown that it counts in, such as ``roles``.
        label: Its label in that category, such as ``Agent``.
        items: The indices of the clauses or SBN items that it comes from.
        concept: Its concept, if it is one.
    """

    text: str
    category: str
    label: str
    items: tuple[int, ...] = ()
    concept: str | None = None

    def __str__(self) -> str:
        return self.text


class Mistake(Struct, frozen=True, order=True, gc=False):
    """What the system wrote in the place of what gold has. `kind` says what differs."""

    kind: str
    gold: str
    system: str

    def __str__(self) -> str:
        wording = _MISTAKES_OF_ONE_NAME.get(self.kind, "{system} for {gold}")
        return wording.format(gold=self.gold, system=self.system)


class Differences(Struct, frozen=True, kw_only=True):
    """One pair of documents, fact by fact, with gold's names for the variables. Jupyter shows it as boxes.

    Attributes:
        matched: The facts that both have.
        missing: The facts that only gold has.
        extra: The facts that only the system has.
        confusions: A mistake for each missing fact that an extra one nearly matches.
        confused: For each of the `confusions`, the indices of its facts in `missing` and in `extra`.
        senses: The concepts with the right lemma. Those with the right sense too count as matched.
        boxes: The right conditions. Those in the right box count as matched.
        renaming: The name that each system variable is shown by: that of its gold counterpart, or else
            its own with a prime.
        words: The length of the sentence, if there is one.
        sources: The gold document and the system's, if they were kept and have boxes.
    """

    matched: list[WordedFact]
    missing: list[WordedFact]
    extra: list[WordedFact]
    confusions: list[Mistake]
    senses: Counts
    boxes: Counts
    renaming: dict[str, str]
    words: int | None
    sources: tuple[CheckedDRS | CheckedSBN | None, CheckedDRS | CheckedSBN | None] = (None, None)
    confused: list[tuple[int, int]] = []

    def _repr_html_(self) -> str:
        # By name, since the layer that draws stands above this one.
        return str(import_module("drskit.reporting.marked_boxes").marked_boxes(self))

    def to_dict(self) -> dict[str, Any]:
        """Return what a breakdown adds to the JSON line of a document."""
        facts = {
            name: [{"text": fact.text, "category": fact.category, "label": fact.label} for fact in listed]
            for name, listed in [("matched", self.matched), ("missing", self.missing), ("extra", self.extra)]
        }
        return {"facts": facts, "confusions": [structs.asdict(mistake) for mistake in self.confusions]}


def find_differences(pair: MatchedPair, keeps_sources: bool = False) -> Differences:
    """Put a matched pair in words."""
    gold, system = _glossary(pair.gold, pair.metric), _glossary(pair.system, pair.metric)
    partners = [-1] * len(gold.glosses) if pair.match is None else pair.match.partners
    matched, missing = [], []
    for gloss, partner in zip(gold.glosses, partners, strict=True):
        if partner >= 0:
            matched.append((gloss, system.glosses[partner]))
        else:
            missing.append(gloss)
    used = set(partners)
    extra = [gloss for index, gloss in enumerate(system.glosses) if index not in used]

    near = _NearMisses([], [], {}) if pair.match is None else _NearMisses(missing, extra, pair.match.mapping)
    renaming = _renaming(gold, system, near.mapping)
    counterparts = matched + [(miss.gold, miss.system) for miss in near.found]
    in_right_box = sum(gloss.box is not None for gloss, _ in matched)
    in_any_box = in_right_box + sum(miss.kind == "box" for miss in near.found)
    sentence = pair.gold.document.sentence
    return Differences(
        matched=_worded([gloss for gloss, _ in matched], gold, {}),
        missing=_worded(missing, gold, {}),
        extra=_worded(extra, system, renaming),
        confusions=[_mistake(miss) for miss in near.found],
        confused=[miss.indices for miss in near.found],
        senses=_count_senses(counterparts if gold.has_senses else []),
        boxes=Counts(in_any_box, in_any_box, in_right_box),
        renaming=renaming,
        words=_count_words(sentence) if sentence else None,
        sources=(gold.source, system.source) if keeps_sources else (None, None),
    )


def _glossary(facts: Facts | None, metric: Metric) -> Glossary:
    """The metric's own glossary, or a plain one if it gives none."""
    if facts is None:
        return Glossary([])
    if facts.rejection is not None:
        return Glossary([_DUMMY] * metric.rejected_size)
    if facts.glossary is not None:
        return facts.glossary
    sizes = zip(metric.kinds, facts.sizes, strict=True)
    categories = [kind for kind, size in sizes for _ in range(size)] or ["facts"] * len(facts.set)
    return plain_glossary(facts.set.facts, categories)


def _worded(glosses: list[Gloss], glossary: Glossary, renaming: dict[str, str]) -> list[WordedFact]:
    return [
        WordedFact(
            glossary.words(gloss, renaming),
            gloss.category,
            gloss.label,
            gloss.items,
            gloss.name if gloss.family == "concept" else None,
        )
        for gloss in glosses
    ]


def _count_words(sentence: str) -> int:
    """Tokenised sentences of the PMB also hold punctuation, and ø for a silent determiner."""
    return sum(token != "ø" and any(map(str.isalnum, token)) for token in sentence.split())


def _count_senses(counterparts: list[tuple[Gloss, Gloss]]) -> Counts:
    is_right = [
        gold.key == system.key
        for gold, system in counterparts
        if gold.lemma and system.lemma and gold.lemma.lower() == system.lemma.lower()
    ]
    return Counts(len(is_right), len(is_right), sum(is_right))


def _renaming(gold: Glossary, system: Glossary, mapping: dict[Term, Term]) -> dict[str, str]:
    gold_names = {image: gold.variables.get(variable) for variable, image in mapping.items()}
    taken = set(gold.variables.values())
    renaming = {}
    for variable, name in system.variables.items():
        if is_constant(name):
            continue
        shown = gold_names.get(variable)
        if shown is None or is_constant(shown):
            shown = name + "'"
            while shown in taken:
                shown += "'"
            taken.add(shown)
        renaming[name] = shown
    return renaming


# Confusions: a missing and an extra fact that nearly match


class _NearMiss(Struct, frozen=True):
    kind: str
    gold: Gloss
    system: Gloss
    indices: tuple[int, int]


def _mistake(miss: _NearMiss) -> Mistake:
    kind, gold, system = miss.kind, miss.gold, miss.system
    if kind == "constant" and gold.family != "constant":
        return Mistake(kind, _name_and_constants(gold), _name_and_constants(system))
    if kind in _MISTAKES_OF_ONE_NAME:
        return Mistake(kind, gold.name, gold.name)
    if kind == "role" and gold.category == "comparisons":
        kind = "comparison"
    return Mistake(kind, gold.name, system.name)


def _name_and_constants(gloss: Gloss) -> str:
    return " ".join([gloss.name, *(str(term) for term in gloss.arguments if is_constant(term))])


_Shared = tuple[Hashable, tuple[Term, ...]] | None
"""What two facts must have in common: an equal value, and terms that the mapping joins. None if a rule does
not apply to a fact."""


def _all_terms(gloss: Gloss) -> _Shared:
    return gloss.key, gloss.arguments if gloss.box is None else (*gloss.arguments, gloss.box)


def _all_but_the_box(gloss: Gloss) -> _Shared:
    return None if gloss.box is None else (gloss.key, gloss.arguments)


def _concept_but_not_box(gloss: Gloss) -> _Shared:
    return None if gloss.lemma is None else _all_but_the_box(gloss)


def _lemma(gloss: Gloss) -> _Shared:
    return None if gloss.lemma is None else (gloss.lemma.lower(), gloss.arguments)


def _all_but_the_constants(gloss: Gloss) -> _Shared:
    variables = tuple(term for term in gloss.arguments if not is_constant(term))
    return (gloss.name, variables) if 0 < len(variables) < len(gloss.arguments) else None


def _both_arguments(gloss: Gloss) -> _Shared:
    return (gloss.key, gloss.arguments) if _joins_two(gloss) else None


def _first_argument(gloss: Gloss) -> _Shared:
    return (gloss.name, gloss.arguments[:1]) if _joins_two(gloss) or gloss.category == "arguments" else None


def _second_argument(gloss: Gloss) -> _Shared:
    return (gloss.name, gloss.arguments[1:]) if _joins_two(gloss) else None


def _joins_two(gloss: Gloss) -> bool:
    return len(gloss.arguments) == 2 and gloss.family in ("role", "relation", "label")


class _Rule(Struct, frozen=True):
    """One kind of near miss."""

    kind: str
    shared: Callable[[Gloss], _Shared]

    is_strong: bool = False
    """Whether it may pair facts of which no shared term is a constant or is mapped already."""

    reverses: bool = False
    """Whether the system's terms are taken in reverse."""


def _same_family(family: str) -> _Rule:
    return _Rule(family, lambda gloss: (family, gloss.arguments) if gloss.family == family else None)


# The nearest misses come first, since each fact is paired once.
_RULES = (
    _Rule("same", _all_terms, is_strong=True),
    _Rule("box", _concept_but_not_box, is_strong=True),
    _Rule("sense", _lemma, is_strong=True),
    _Rule("box", _all_but_the_box),
    _Rule("direction", _both_arguments, reverses=True),
    *(_same_family(family) for family in ("role", "relation", "concept", "constant", "label")),
    _Rule("constant", _all_but_the_constants),
    _Rule("argument", _first_argument),
    _Rule("argument", _second_argument),
)

_UNMAPPED = object()


class _NearMisses:
    """Pairs the facts that the mapping left over, and extends the mapping to the variables that they join."""

    def __init__(self, missing: list[Gloss], extra: list[Gloss], mapping: dict[Term, Term]) -> None:
        self.mapping = dict(mapping)
        self.found: list[_NearMiss] = []
        self._taken = set(mapping.values())
        self._missing, self._extra = dict(enumerate(missing)), dict(enumerate(extra))
        for rule in _RULES:
            if self._missing and self._extra:
                self._apply(rule)

    def _apply(self, rule: _Rule) -> None:
        waiting = self._extra_by_pattern(rule)
        if not waiting:
            return
        # The patterns of the missing facts too are made before the mapping grows.
        wanted = []
        for index, gloss in self._missing.items():
            if shared := rule.shared(gloss):
                value, terms = shared
                wanted.append((index, terms, (value, tuple(map(self._image, terms)))))
        for index, terms, pattern in wanted:
            candidates = waiting.get(pattern)
            if candidates and self._join(terms, candidates[0][1]):
                other, _ = candidates.popleft()
                self._record(rule.kind, index, other)

    def _extra_by_pattern(self, rule: _Rule) -> dict[Hashable, deque[tuple[int, tuple[Term, ...]]]]:
        """The index and the terms of each extra fact, by what a missing fact must share with it."""
        waiting: dict[Hashable, deque[tuple[int, tuple[Term, ...]]]] = defaultdict(deque)
        for index, gloss in self._extra.items():
            if shared := rule.shared(gloss):
                value, terms = shared
                terms = terms[::-1] if rule.reverses else terms
                known = tuple(
                    term if term in self._taken or is_constant(term) else _UNMAPPED for term in terms
                )
                if rule.is_strong or any(term is not _UNMAPPED for term in known):
                    waiting[value, known].append((index, terms))
        return waiting

    def _image(self, term: Term) -> Term:
        return term if is_constant(term) else self.mapping.get(term, _UNMAPPED)

    def _join(self, gold: tuple[Term, ...], system: tuple[Term, ...]) -> bool:
        """Map the terms to each other, if the mapping stays one to one. Returns whether it does."""
        new = {(term, image) for term, image in zip(gold, system, strict=True) if self._image(term) != image}
        terms, images = {term for term, _ in new}, {image for _, image in new}
        if not len(terms) == len(images) == len(new):
            return False
        if any(term in self.mapping or image in self._taken for term, image in new):
            return False
        self.mapping.update(new)
        self._taken.update(images)
        return True

    def _record(self, kind: str, index: int, other: int) -> None:
        gold, system = self._missing.pop(index), self._extra.pop(other)
        if kind != "same":
            self.found.append(_NearMiss(kind, gold, system, (index, other)))
        elif gold.wording != system.wording:  # Only the PMB 5 scorer tells such facts apart.
            self.found.append(_NearMiss("depth", gold, system, (index, other)))
