"""The matched, missing and extra facts of one pair of documents."""

from typing import Any

from msgspec import Struct, structs

from drskit.analysis.breakdown.clauses import gloss_clauses
from drskit.analysis.breakdown.confusions import NearMisses
from drskit.analysis.breakdown.glosses import Gloss, Glossary, Term, is_constant
from drskit.analysis.breakdown.graphs import gloss_graph
from drskit.drs.clauses import CheckedDRS
from drskit.matching import Match
from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Metric
from drskit.scoring.pair import Prepared
from drskit.scoring.results import Counts


class Fact(Struct, frozen=True, gc=False):
    """A fact in words, the part of the breakdown that it counts under, and its clauses or SBN items."""

    text: str
    category: str
    label: str
    items: tuple[int, ...] = ()

    def __str__(self) -> str:
        return self.text


class Mistake(Struct, frozen=True, order=True, gc=False):
    """What the system wrote in the place of what gold has. `kind` says what differs."""

    kind: str
    gold: str
    system: str

    def __str__(self) -> str:
        return _WORDINGS.get(self.kind, "{system} for {gold}").format(gold=self.gold, system=self.system)


_WORDINGS = {
    "box": "{gold} in the wrong box",
    "direction": "{gold} turned round",
    "argument": "{gold} with a wrong argument",
    "depth": "{gold} at another depth",
}


class Differences(Struct, frozen=True):
    """One pair of documents, with gold's names for the variables.

    `renaming` has the name that each system variable is shown by: that of its gold counterpart, or else
    its own with a prime. `senses` counts the concepts with the right lemma and, as matched, those of them
    with the right sense; `boxes` does so for right conditions and their boxes. `words` is the length of
    the sentence, if there is one.
    """

    matched: list[Fact]
    missing: list[Fact]
    extra: list[Fact]
    confusions: list[Mistake]
    senses: Counts
    boxes: Counts
    renaming: dict[str, str]
    words: int | None

    def to_dict(self) -> dict[str, Any]:
        """What ``--breakdown`` adds to a line of ``--per-document``."""
        facts = {
            name: [{"text": f.text, "category": f.category, "label": f.label} for f in getattr(self, name)]
            for name in ("matched", "missing", "extra")
        }
        return {"facts": facts, "confusions": [structs.asdict(mistake) for mistake in self.confusions]}


def find_differences(
    metric: Metric, gold: Prepared, system: Prepared | None, found: Match | None
) -> Differences:
    """An `Inspect` for `evaluate`."""
    return compare_glossaries(metric, gold, glossary(metric, gold), glossary(metric, system), found)


def glossary(metric: Metric, side: Prepared | None) -> Glossary:
    if side is None or side.facts is None:
        dummy = Gloss("rejected", "dummy", None, "the dummy of a rejected document", (), "{name}")
        return Glossary([] if side is None else [dummy] * metric.rejected_size, {}, {}, None)
    if isinstance(metric, ClauseMetric) and isinstance(side.facts.source, CheckedDRS):
        return gloss_clauses(side.facts.source, metric)
    return gloss_graph(side.facts, metric)


def compare_glossaries(
    metric: Metric, gold: Prepared, wanted: Glossary, given: Glossary, found: Match | None
) -> Differences:
    partners = [-1] * len(wanted.glosses) if found is None else found.partners
    used = set(partners)
    matched = [(wanted.glosses[at], given.glosses[other]) for at, other in enumerate(partners) if other >= 0]
    missing = [gloss for gloss, other in zip(wanted.glosses, partners, strict=True) if other < 0]
    extra = [gloss for at, gloss in enumerate(given.glosses) if at not in used]
    near = NearMisses(missing, extra, found.mapping) if found else NearMisses([], [], {})
    renaming = _renaming(wanted, given, near.mapping)
    pairs = matched + [(ours, theirs) for _, ours, theirs in near.pairs]
    in_right_box = sum(ours.box is not None for ours, _ in matched)
    placed = in_right_box + sum(kind == "box" for kind, _, _ in near.pairs)
    sentence = gold.document.sentence
    return Differences(
        _facts([ours for ours, _ in matched], wanted, {}),
        _facts(missing, wanted, {}),
        _facts(extra, given, renaming),
        [_mistake(*pair) for pair in near.pairs],
        _senses([] if {"senses", "concepts"} & set(getattr(metric, "ignore", ())) else pairs),
        Counts(placed, placed, in_right_box),
        renaming,
        _length(sentence) if sentence else None,
    )


def _facts(glosses: list[Gloss], side: Glossary, renaming: dict[str, str]) -> list[Fact]:
    return [Fact(side.words(gloss, renaming), gloss.category, gloss.label, gloss.items) for gloss in glosses]


def _length(sentence: str) -> int:
    """Tokenised sentences of the PMB also hold punctuation, and ø for a silent determiner."""
    return sum(token != "ø" and any(map(str.isalnum, token)) for token in sentence.split())


def _senses(pairs: list[tuple[Gloss, Gloss]]) -> Counts:
    right = [a.key == b.key for a, b in pairs if a.lemma and b.lemma and a.lemma.lower() == b.lemma.lower()]
    return Counts(len(right), len(right), sum(right))


def _mistake(kind: str, gold: Gloss, system: Gloss) -> Mistake:
    if kind == "constant" and gold.family != "constant":
        ours, theirs = (
            " ".join([g.name, *map(str, filter(is_constant, g.arguments))]) for g in (gold, system)
        )
        return Mistake(kind, ours, theirs)
    if kind in _WORDINGS:
        return Mistake(kind, gold.name, gold.name)
    if kind == "role" and gold.category == "comparisons":
        kind = "comparison"
    return Mistake("relation" if kind == "link" else kind, gold.name, system.name)


def _renaming(wanted: Glossary, given: Glossary, mapping: dict[Term, Term]) -> dict[str, str]:
    counterparts = {theirs: wanted.variables.get(ours) for ours, theirs in mapping.items()}
    taken = set(wanted.variables.values())
    renaming = {}
    for variable, name in given.variables.items():
        if is_constant(name):
            continue
        if (shown := counterparts.get(variable)) is None or is_constant(shown):
            shown = name + "'"
            while shown in taken:
                shown += "'"
            taken.add(shown)
        renaming[name] = shown
    return renaming
