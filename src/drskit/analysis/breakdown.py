"""Where a system wins and loses its facts: the differences of its documents, added up."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import partial
from typing import Any, Unpack

from msgspec import Struct, structs

from drskit.analysis.differences import Differences, Mistake, find_differences
from drskit.core.tables import Table, Tabular, percent
from drskit.corpus.output import Output
from drskit.corpus.sources import Source
from drskit.metrics.glosses import in_usual_order
from drskit.scoring.evaluation import Inspection, evaluate, open_inputs
from drskit.scoring.results import COLUMNS, BoundedCounts, Counts, DocumentScore, Score, cells_of
from drskit.scoring.settings import ScoringOptions, split_options

_CONFUSIONS_SHOWN = 20
_DOCUMENTS_SHOWN = 5
_CONCEPTS_SHOWN = 20
_OFTEN = 10

_MATCHED, _MISSING, _EXTRA = Counts(1, 1, 1), Counts(1, 0, 0), Counts(0, 1, 0)

_BAND_ENDS = [-1, 0, 4, 6, 8, 10, 15, 20, 30, 50] + [
    n * 10**power for power in range(2, 8) for n in (1, 2, 5)
]
"""The greatest length in each band of lengths."""


def breakdown(
    gold: Source,
    system: Source,
    *,
    per_document: Output | None = None,
    keep_documents: bool = True,
    **options: Unpack[ScoringOptions],
) -> "Breakdown":
    """Score a system, and say what it gets right and wrong.

    Args:
        gold: The correct documents, as for `score`.
        system: The parser's output.
        per_document: A file that gets a JSON line for each document, with its facts and confusions.
        keep_documents: Whether to fill the result's `documents`, and the `per_document` of its score.
        **options: Those of `score`.

    Returns:
        The score, with its facts by category, its confusions, its lengths and its rejections.

    Raises:
        DrskitError: As for `score`.

    Example:
        >>> import drskit
        >>> result = drskit.breakdown(["cat.n.01 sleep.v.01 Agent -1"], ["cat.n.01 sleep.v.01 Theme -1"])
        >>> print(result.confusions[0].mistake)
        Theme for Agent
    """
    settings, execution = split_options(options)
    totals = Totals(keep_documents)
    [[score]] = evaluate(
        open_inputs(gold, [system], settings),
        execution,
        inspection=totals.inspection(),
        per_document=per_document,
        keep_documents=keep_documents,
    )
    return totals.result(score)


class Category(Counts, frozen=True):
    """The facts of one category, and those of each label in it, the commonest first."""

    labels: dict[str, Counts]

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"labels": {name: part.to_dict() for name, part in self.labels.items()}}


class Confusion(Struct, frozen=True):
    """How often a mistake is made, and the numbers of the documents that have it."""

    mistake: Mistake
    count: int
    documents: list[int]

    def to_dict(self) -> dict[str, Any]:
        return structs.asdict(self.mistake) | {"count": self.count, "documents": self.documents}


class LengthBand(BoundedCounts, frozen=True):
    """The counts of the documents whose length is from `shortest` to `longest`."""

    documents: int
    shortest: int
    longest: int

    @property
    def name(self) -> str:
        return f"{self.shortest}-{self.longest}"

    def to_dict(self) -> dict[str, Any]:
        return structs.asdict(self) | super().to_dict() | {"f1_upper": self.f1_upper}


class Reason(Struct, frozen=True):
    """The documents that are rejected with one code, and the message of the first."""

    code: str
    example: str
    documents: list[int]


class Breakdown(Struct, Tabular, frozen=True, kw_only=True):
    """A score, and where its facts are won and lost.

    Attributes:
        score: The score that is broken down.
        categories: The counts of each category, such as ``roles``. They add up to the score's.
        concepts: The counts of each concept that occurs at least ten times on one side, the commonest first.
        senses: The concepts with the right lemma. Those with the right sense too count as matched.
        boxes: The right conditions. Those in the right box count as matched.
        confusions: The mistakes, the commonest first.
        length_unit: ``words``, or ``gold facts`` where words cannot be counted.
        lengths: The counts for each band of lengths. They too add up to the score's.
        rejections: The reasons why documents were not matched, the commonest first.
        documents: The matched, missing and extra facts of each document, by its number.

    Example:
        >>> import drskit
        >>> result = drskit.breakdown("examples/gold.clf", "examples/system.clf")
        >>> result.categories["roles"].labels["Agent"]
        Counts(gold=10, system=12, matched=10)
        >>> print(*result.documents[3].missing)
        Theme(e1, x1) in b1
    """

    score: Score
    categories: dict[str, Category]
    concepts: dict[str, Counts]
    senses: Counts
    boxes: Counts
    confusions: list[Confusion]
    length_unit: str
    lengths: list[LengthBand]
    rejections: list[Reason]
    documents: dict[int, Differences]

    @property
    def conditional(self) -> dict[str, Counts]:
        """`senses` and `boxes`, by what they measure."""
        return {"sense, given the right lemma": self.senses, "box, given the right condition": self.boxes}

    def to_dict(self) -> dict[str, Any]:
        """Return the score's JSON object, with all but the `documents` under the key ``breakdown``."""
        parts = {
            "categories": {name: category.to_dict() for name, category in self.categories.items()},
            "concepts": {name: counts.to_dict() for name, counts in self.concepts.items()},
            "senses": self.senses.to_dict(),
            "boxes": self.boxes.to_dict(),
            "confusions": [confusion.to_dict() for confusion in self.confusions],
            "length_unit": self.length_unit,
            "lengths": [band.to_dict() for band in self.lengths],
            "rejections": [structs.asdict(reason) for reason in self.rejections],
        }
        return self.score.to_dict() | {"breakdown": parts}

    def tables(self) -> list[Table]:
        """Return the tables that have rows: facts, concepts, senses and scope, confusions, and so on."""
        tables = (
            self._facts(),
            self._concepts(),
            self._conditional(),
            self._confusions(),
            self._lengths(),
            self._rejections(),
        )
        return [table for table in tables if table.rows]

    @property
    def signature(self) -> str:
        """That of the score."""
        return self.score.signature

    def __repr__(self) -> str:
        return f"<Breakdown of {self.score!r}>"

    def _title(self, title: str) -> str:
        return title if self.score.proven == self.score.documents else f"{title} (in the best mappings found)"

    def _facts(self) -> Table:
        rows = []
        for name, category in self.categories.items():
            labels = category.labels
            rows.append([name, "all" if len(labels) > 1 else next(iter(labels)), *cells_of(category)])
            rows += [["", label, *cells_of(part)] for label, part in labels.items() if len(labels) > 1]
        rows.append(["total", "", *cells_of(self.score)])
        header = ["category", "label", *COLUMNS]
        return Table(header, rows, labels=2, title=self._title("Facts"))

    def _concepts(self) -> Table:
        rows = [[name, *cells_of(counts)] for name, counts in self.concepts.items()][:_CONCEPTS_SHOWN]
        header = ["concept", *COLUMNS]
        return Table(header, rows, title=self._title("Commonest concepts"))

    def _conditional(self) -> Table:
        rows = [
            [name, f"{counts.gold:,}", f"{counts.matched:,}", percent(counts.f1)]
            for name, counts in self.conditional.items()
            if counts.gold
        ]
        return Table(["choice", "cases", "right", "P = R = F"], rows, title=self._title("Senses and scope"))

    def _confusions(self) -> Table:
        rows = [
            [str(confusion.mistake), _numbers(confusion.documents), f"{confusion.count:,}"]
            for confusion in self.confusions[:_CONFUSIONS_SHOWN]
        ]
        return Table(
            ["confusion", "documents", "times"], rows, labels=2, title=self._title("Commonest confusions")
        )

    def _lengths(self) -> Table:
        rows = [[band.name, f"{band.documents:,}", *cells_of(band)] for band in self.lengths]
        header = [self.length_unit, "documents", "gold", "system", "matched", "P", "R", "micro F"]
        return Table(header, rows, title="Length")

    def _rejections(self) -> Table:
        rows = [
            [reason.code, _numbers(reason.documents), f"{len(reason.documents):,}"]
            for reason in self.rejections
        ]
        return Table(["reason", "documents", "times"], rows, labels=2, title="Rejections")


def _numbers(documents: list[int]) -> str:
    shown = " ".join(map(str, documents[:_DOCUMENTS_SHOWN]))
    return f"{shown} ..." if len(documents) > _DOCUMENTS_SHOWN else shown


# Adding up


class Totals:
    """The running totals of one system's differences."""

    def __init__(self, keep_documents: bool) -> None:
        self._keep_documents = keep_documents
        self._documents: dict[int, Differences] = {}
        # The facts, by category and label.
        self._matched: Counter[tuple[str, str]] = Counter()
        self._missing: Counter[tuple[str, str]] = Counter()
        self._extra: Counter[tuple[str, str]] = Counter()
        self._concepts: defaultdict[str, Counts] = defaultdict(lambda: Counts(0, 0, 0))
        self._senses = self._boxes = Counts(0, 0, 0)
        self._confusions: defaultdict[Mistake, list[int]] = defaultdict(list)
        self._reasons: dict[str, Reason] = {}
        self._by_words: dict[int, LengthBand] = {}
        self._by_facts: dict[int, LengthBand] = {}
        self._with_sentence = self._with_several_words = 0

    def inspection(self) -> Inspection[Differences]:
        return Inspection(
            examine=partial(find_differences, keeps_sources=self._keep_documents),
            collect=lambda metric, system, pair, differences: self.add(pair, differences),
            to_dict=Differences.to_dict,
            needs_glossaries=True,
        )

    def add(self, pair: DocumentScore, differences: Differences) -> None:
        if self._keep_documents:
            self._documents[pair.document] = differences
        self._matched.update((fact.category, fact.label) for fact in differences.matched)
        self._missing.update((fact.category, fact.label) for fact in differences.missing)
        self._extra.update((fact.category, fact.label) for fact in differences.extra)
        sides = (differences.matched, _MATCHED), (differences.missing, _MISSING), (differences.extra, _EXTRA)
        for facts, counts in sides:
            for fact in facts:
                if fact.concept is not None:
                    self._concepts[fact.concept] += counts
        self._senses += differences.senses
        self._boxes += differences.boxes
        for mistake in differences.confusions:
            self._confusions[mistake].append(pair.document)
        if reason := reason_of(pair):
            self._reasons.setdefault(reason.code, reason).documents.append(pair.document)
        _add_to_band(self._by_facts, pair.gold, pair)
        if differences.words is not None:
            _add_to_band(self._by_words, differences.words, pair)
            self._with_sentence += 1
            if differences.words > 1:
                self._with_several_words += 1

    def result(self, score: Score) -> Breakdown:
        confusions = [
            Confusion(mistake, len(documents), list(dict.fromkeys(documents)))
            for mistake, documents in self._confusions.items()
        ]
        # Spaces do not count the words of Chinese or Japanese, where most sentences have none.
        has_words = self._with_sentence == score.documents and 2 * self._with_several_words > score.documents
        bands = self._by_words if has_words else self._by_facts
        return Breakdown(
            score=score,
            categories=self._categories(),
            concepts={
                name: counts
                for name, counts in sorted(self._concepts.items(), key=lambda item: (-item[1].gold, item[0]))
                if max(counts.gold, counts.system) >= _OFTEN
            },
            senses=self._senses,
            boxes=self._boxes,
            confusions=sorted(confusions, key=lambda confusion: (-confusion.count, confusion.mistake)),
            length_unit="words" if has_words else "gold facts",
            lengths=[bands[index] for index in sorted(bands)],
            rejections=sorted(
                self._reasons.values(), key=lambda reason: (-len(reason.documents), reason.code)
            ),
            documents=self._documents,
        )

    def _categories(self) -> dict[str, Category]:
        gold, system = self._matched + self._missing, self._matched + self._extra
        labels: defaultdict[str, dict[str, Counts]] = defaultdict(dict)
        for row in sorted(gold | system, key=lambda row: (-gold[row], -system[row], row)):
            category, label = row
            labels[category][label] = Counts(gold[row], system[row], self._matched[row])
        categories = {}
        for category in in_usual_order(labels):
            total = sum(labels[category].values(), Counts(0, 0, 0))
            categories[category] = Category(total.gold, total.system, total.matched, labels[category])
        return categories


def reason_of(pair: DocumentScore) -> Reason | None:
    """Why a pair was not matched, if it was not. The reason lists no documents yet."""
    if pair.gold_rejection is not None:
        return Reason(f"gold: {pair.gold_rejection.code}", pair.gold_rejection.message, [])
    if pair.rejection is not None:
        return Reason(pair.rejection.code, pair.rejection.message, [])
    if pair.missing:
        return Reason("missing", "the system has no document with this id", [])
    return None


def _add_to_band(bands: dict[int, LengthBand], length: int, pair: DocumentScore) -> None:
    index = bisect_left(_BAND_ENDS, length)
    band = bands.get(index)
    if band is None:
        shortest, longest = _BAND_ENDS[index - 1] + 1, _BAND_ENDS[index]
        band = LengthBand(0, 0, 0, upper_bound=0, documents=0, shortest=shortest, longest=longest)
    bands[index] = structs.replace(
        band,
        gold=band.gold + pair.gold,
        system=band.system + pair.system,
        matched=band.matched + pair.matched,
        upper_bound=band.upper_bound + pair.upper_bound,
        documents=band.documents + 1,
    )
