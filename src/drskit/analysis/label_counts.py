"""The clause metric's counts for each operator, role and concept, in the classes that Counter prints."""

from collections import Counter

from drskit.matching import DEFAULT_LIMIT, FactSet, match
from drskit.metrics.metric import Facts
from drskit.scoring.counting import MatchedPair
from drskit.scoring.evaluation import Inspection
from drskit.scoring.results import Counts, DocumentScore

_Label = tuple[str, str]
"""A label and its class: ``operator``, ``role``, or a concept's part of speech."""

_Tallies = tuple[Counter[_Label], Counter[_Label], Counter[_Label]]
"""How often each label is in gold, in the system's output, and matched."""

_CLASSES = {
    "operators": ("operator",),
    "roles": ("role",),
    "concepts": ("noun", "verb", "adjective", "adverb"),
    "nouns": ("noun",),
    "verbs": ("verb",),
    "adjectives": ("adjective",),
    "adverbs": ("adverb",),
    "events": ("verb", "adjective"),
}

_COPIES = 3
"""With so many copies of each fact, one more of each concept seldom does more than break ties."""

_DUMMY = ("alwayswrongconcept.n.01", "noun")
"""The one clause that Counter puts in the place of an ill-formed DRS."""


class LabelCounts:
    """Pass its `inspection` to `evaluate`, and then ask for the counts."""

    def __init__(self) -> None:
        self._tallies: _Tallies = Counter(), Counter(), Counter()

    def inspection(self) -> Inspection[_Tallies]:
        return Inspection(examine=_tally, collect=self._add, needs_glossaries=True)

    def _add(self, metric: int, system: int, pair: DocumentScore, found: _Tallies) -> None:
        for total, tally in zip(self._tallies, found, strict=True):
            total.update(tally)

    def by_class(self) -> dict[str, Counts]:
        return {
            name: Counts(
                *(sum(n for (_, kind), n in tally.items() if kind in kinds) for tally in self._tallies)
            )
            for name, kinds in _CLASSES.items()
        }

    def by_label(self, least: int) -> dict[str, Counts]:
        """The labels that occur at least so often on either side, the commonest first."""
        gold, system, matched = self._tallies
        common = [label for label, count in (gold | system).most_common() if count >= least]
        return {label[0]: Counts(gold[label], system[label], matched[label]) for label in common}


def _tally(pair: MatchedPair) -> _Tallies:
    gold = _labels(pair.gold)
    system = [] if pair.system is None else _labels(pair.system)
    matched = [(gold[fact], partner) for fact, partner in _partners(pair, gold, system).items()]
    for label, partner in matched:  # A synonym counts under the label that it matches.
        system[partner] = label
    return Counter(gold), Counter(system), Counter(label for label, _ in matched)


def _partners(pair: MatchedPair, gold: list[_Label], system: list[_Label]) -> dict[int, int]:
    """The partner of each matched gold fact. Of the best mappings, Counter finds one rich in concepts."""
    if pair.match is None or pair.system is None:
        return {}
    partners = {fact: partner for fact, partner in enumerate(pair.match.partners) if partner >= 0}
    if len(partners) == min(len(gold), len(system)) or not pair.match.proven:
        return partners
    gold_set, gold_facts = _weighted(pair.gold.set, gold)
    system_set, system_facts = _weighted(pair.system.set, system)
    found = match(gold_set, system_set, DEFAULT_LIMIT // 250).partners
    richer = {gold_facts[copy]: system_facts[partner] for copy, partner in enumerate(found) if partner >= 0}
    return richer if len(richer) == len(set(richer.values())) == len(partners) else partners


def _weighted(facts: FactSet, labels: list[_Label]) -> tuple[FactSet, list[int]]:
    """Copies of the facts, with one more of each concept, and the index of the fact behind each copy."""
    weights = [_COPIES + (kind in _CLASSES["concepts"]) for _, kind in labels]
    indices = [index for index, weight in enumerate(weights) for _ in range(weight)]
    return FactSet([facts.facts[index] for index in indices], facts.symmetric), indices


def _labels(facts: Facts) -> list[_Label]:
    """The label of each fact."""
    if facts.glossary is None:
        return [_DUMMY]
    labels = []
    for gloss in facts.glossary.glosses:
        if gloss.category == "concepts":
            labels.append((gloss.name, gloss.label))
        else:
            labels.append((gloss.name, "operator" if gloss.name.isupper() else "role"))
    return labels
