"""Counts, and the scores that follow from them."""

from typing import Any

from msgspec import Struct

from drskit.core.errors import Finding
from drskit.core.tables import Table, Tabular, percent


def f_score(matched: int, gold: int, system: int) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * matched / (gold + system) if matched else 0.0


class Counts(Struct, frozen=True, gc=False):
    """The facts on each side, and how many of them match. Counts add up, with ``+`` or `sum`.

    Attributes:
        gold: The number of facts in gold.
        system: The number of facts in the system's output.
        matched: The number of facts that both have, under the best mapping of variables.

    Example:
        >>> import drskit
        >>> counts = drskit.Counts(gold=6, system=4, matched=3)
        >>> counts.precision, counts.recall, counts.f1
        (0.75, 0.5, 0.6)
    """

    gold: int
    system: int
    matched: int

    @property
    def precision(self) -> float:
        """The share of the system's facts that match."""
        return self.matched / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        """The share of the gold facts that match."""
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, or 0 if nothing matches."""
        return f_score(self.matched, self.gold, self.system)

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        return Counts(self.gold + other.gold, self.system + other.system, self.matched + other.matched)

    def __radd__(self, zero: int) -> "Counts":
        """`sum` starts from 0."""
        return Counts(self.gold, self.system, self.matched) if zero == 0 else NotImplemented

    def to_dict(self) -> dict[str, Any]:
        """Return the counts, precision, recall and F by name."""
        names = "gold", "system", "matched", "precision", "recall", "f1"
        return {name: getattr(self, name) for name in names}


class BoundedCounts(Counts, frozen=True, gc=False):
    """Counts from a search that may have been cut short: no mapping matches more than `upper_bound` facts."""

    upper_bound: int

    @property
    def at_best(self) -> Counts:
        """The counts if a mapping reaches the upper bound."""
        return Counts(self.gold, self.system, self.upper_bound)

    @property
    def f1_upper(self) -> float:
        """The highest that the true F can be. It is `f1` if the counts are proven."""
        return self.f1 if self.matched == self.upper_bound else self.at_best.f1


class DocumentScore(BoundedCounts, frozen=True, gc=False):
    """The counts of one pair of documents.

    Attributes:
        upper_bound: No mapping matches more facts than this.
        document: The number of the gold document, from 1.
        id: Its id, if it has one.
        rejection: Why the system's document has no facts, if it was rejected.
        missing: Whether the system had no such document.
        steps: The work that the search did, in the unit of the `limit` setting.
        kinds: The counts for each of the metric's kinds of fact, in the order of `Score.kinds`.
        gold_rejection: Why the gold document has no facts, if it was rejected.
        repairs: The repairs that were made to the system's document.
        stand_in: Whether that is the DRS that Counter's users put in the place of failed output.
        framework: The framework of an MRP graph.
        sentence: The text that the gold document represents, if it is known.
        too_large: Whether the pair is unproven for want of memory, so that no higher `limit` would help.

    Example:
        >>> import drskit
        >>> pair = drskit.Scorer()("cat.n.01", "dog.n.01")
        >>> pair.matched, pair.gold, pair.proven, pair.rejected
        (2, 3, True, None)
    """

    document: int = 1
    id: str | None = None
    rejection: Finding | None = None
    missing: bool = False
    steps: int = 0
    kinds: tuple[Counts, ...] = ()
    gold_rejection: Finding | None = None
    repairs: tuple[str, ...] = ()
    stand_in: bool = False
    framework: str | None = None
    sentence: str | None = None
    too_large: bool = False

    @property
    def rejected(self) -> str | None:
        """The message of the `rejection`, if there is one."""
        return None if self.rejection is None else self.rejection.message

    @property
    def proven(self) -> bool:
        """Whether no mapping can match more facts."""
        return self.matched == self.upper_bound

    @property
    def f1(self) -> float:
        """The F of the pair. Two well-formed graphs with no facts at all agree in full."""
        if self.gold or self.system:
            return f_score(self.matched, self.gold, self.system)
        return 0.0 if self.rejection or self.gold_rejection or self.missing else 1.0

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON line that `per_document` files have for this pair."""
        names = "document", "id", "gold", "system", "matched", "upper_bound", "rejected", "missing", "repairs"
        fields = {name: getattr(self, name) for name in (*names, "f1", "f1_upper", "sentence")}
        if self.gold_rejection is not None:
            fields["gold_rejected"] = self.gold_rejection.message
        return fields


class Score(BoundedCounts, Tabular, frozen=True, kw_only=True):
    """The counts of a corpus. Its `precision`, `recall` and `f1` are micro averages.

    If some pair is unproven, each true F lies between the value given and the one ending in ``_upper``.

    Attributes:
        upper_bound: No mappings match more facts than this.
        signature: All the settings that the score depends on.
        name: The name of the system's file.
        documents: The number of gold documents that were scored.
        proven: The number of those whose mapping is known to be a best one.
        too_large: The number of those that are unproven for want of memory, and not of steps.
        missing: The number of those that the system has no document for.
        unpaired: The number of system documents that have no gold document.
        stand_ins: The number of DRSs that Counter's users put in the place of failed output.
        steps: The work that the search did.
        macro_f1: The mean of the documents' F.
        macro_f1_upper: The highest that this mean can be.
        macro_headline: Whether papers report the mean, and not the micro average.
        repairs: How often each repair was made.
        kinds: The counts for each of the metric's kinds of fact, such as ``edges``.
        frameworks: The counts for each framework of MRP graphs.
        rejections: Why each rejected system document was rejected.
        gold_rejections: The same for gold.
        notes: Remarks, such as on how the documents were paired.
        per_document: The score of each pair, if they were kept.

    Example:
        >>> import drskit
        >>> score = drskit.score("examples/gold.clf", "examples/system.clf")
        >>> score.matched, score.gold, score.system, score.rejected
        (110, 141, 128, 1)
    """

    signature: str
    name: str
    documents: int
    proven: int
    too_large: int = 0
    missing: int
    unpaired: int
    stand_ins: int
    steps: int
    macro_f1: float
    macro_f1_upper: float
    macro_headline: bool
    repairs: dict[str, int]
    kinds: dict[str, Counts]
    frameworks: dict[str, Counts]
    rejections: list[Finding]
    gold_rejections: list[Finding]
    notes: list[str]
    per_document: list[DocumentScore]

    @property
    def rejected(self) -> int:
        """The number of rejected system documents."""
        return len(self.rejections)

    @property
    def ill_formed(self) -> int:
        """The number of rejected system documents, without those that the encoding merely cannot express."""
        return sum(finding.code != "untranslatable" for finding in self.rejections)

    @property
    def ill_formed_rate(self) -> float:
        """The share of the documents that are `ill_formed`."""
        return self.ill_formed / self.documents

    @property
    def gold_rejected(self) -> int:
        """The number of rejected gold documents."""
        return len(self.gold_rejections)

    @property
    def headline(self) -> float:
        """The F that papers report: the macro mean for SBN, and else the micro average."""
        return self.macro_f1 if self.macro_headline else self.f1

    @property
    def headline_upper(self) -> float:
        """The highest that the true `headline` can be."""
        return self.macro_f1_upper if self.macro_headline else self.f1_upper

    def to_dict(self) -> dict[str, Any]:
        """Return the score as the JSON object that ``drskit score`` prints."""
        names = """signature documents rejected gold_rejected missing unpaired gold system matched upper_bound
            proven precision recall f1 f1_upper macro_f1 macro_f1_upper ill_formed_rate stand_ins steps
            repairs"""
        fields = {name: getattr(self, name) for name in names.split()}
        for name, parts in ("kinds", self.kinds), ("frameworks", self.frameworks):
            if parts:
                fields[name] = {part: counts.to_dict() for part, counts in parts.items()}
        return fields

    def records(self) -> list[dict[str, Any]]:
        """Return a flat row for each document, with its sentence, for ``pandas.DataFrame``."""
        return [
            pair.to_dict()
            | {"precision": pair.precision, "recall": pair.recall, "repairs": " ".join(pair.repairs)}
            for pair in self.per_document
        ]

    def tables(self) -> list[Table]:
        """Return the table of the score, and any of its kinds of fact and of its frameworks."""
        kinds = {kind: counts for kind, counts in self.kinds.items() if counts.gold or counts.system}
        parts = {"kind": kinds, "framework": self.frameworks if len(self.frameworks) > 1 else {}}
        return [table_of_scores("system", {self.name: self})] + [
            Table([what, *COLUMNS], [[name, *cells_of(counts)] for name, counts in rows.items()])
            for what, rows in parts.items()
            if rows
        ]

    def __str__(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        interval = "" if self.proven == self.documents else f" to {self.headline_upper:.4f}"
        return f"<Score F {self.headline:.4f}{interval}, {self.proven} of {self.documents} documents proven>"


COLUMNS = ("gold", "system", "matched", "P", "R", "F")
"""The header above `cells_of`."""


def cells_of(counts: Counts) -> list[str]:
    """The cells of one row. Those of unproven counts are intervals."""
    best = counts.at_best if isinstance(counts, BoundedCounts) else counts
    return [
        f"{counts.gold:,}",
        f"{counts.system:,}",
        f"{counts.matched:,}" + (f" to {best.matched:,}" if best.matched > counts.matched else ""),
        percent(counts.precision, best.precision),
        percent(counts.recall, best.recall),
        percent(counts.f1, best.f1),
    ]


def table_of_scores(what: str, scores: dict[str, Score], title: str = "") -> Table:
    """A row for each score, under its name."""
    rows = [
        [
            name,
            f"{one.documents:,}",
            f"{one.proven:,}",
            f"{one.rejected:,}",
            *cells_of(one),
            percent(one.macro_f1, one.macro_f1_upper),
        ]
        for name, one in scores.items()
    ]
    header = [
        what,
        "documents",
        "proven",
        "rejected",
        "gold facts",
        "system facts",
        "matched",
        "P",
        "R",
        "micro F",
        "macro F",
    ]
    return Table(header, rows, title=title)
