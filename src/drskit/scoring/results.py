"""Counts, and the scores that follow from them."""

from typing import Any

from msgspec import Struct

from drskit.core.errors import Finding
from drskit.core.tables import Table, percent, render_all


def f_score(matched: int, gold: int, system: int) -> float:
    return 2 * matched / (gold + system) if matched else 0.0


class Counts(Struct, frozen=True, gc=False):
    """The facts on each side, and how many of them match."""

    gold: int
    system: int
    matched: int

    @property
    def precision(self) -> float:
        return self.matched / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return f_score(self.matched, self.gold, self.system)

    def to_dict(self) -> dict[str, Any]:
        names = "gold", "system", "matched", "precision", "recall", "f1"
        return {name: getattr(self, name) for name in names}


class DocumentScore(Counts, frozen=True, gc=False):
    """The counts of one pair. No mapping matches more than `upper_bound` facts.

    `rejection` says why the system document has no facts, and `missing` that there was none.
    `gold_rejection` says the same of gold. `stand_in` marks the DRS that Counter's users put for output
    that failed. `framework` is that of an MRP graph.
    `kinds` has the counts for each of the metric's kinds of fact, and `steps` the search effort.
    """

    upper_bound: int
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
    detail: Any = None

    @property
    def rejected(self) -> str | None:
        return None if self.rejection is None else self.rejection.message

    @property
    def proven(self) -> bool:
        return self.matched == self.upper_bound

    @property
    def f1(self) -> float:
        """Two graphs with no facts at all agree in full."""
        if self.gold or self.system:
            return f_score(self.matched, self.gold, self.system)
        return float(not (self.rejection or self.gold_rejection or self.missing))

    @property
    def f1_upper(self) -> float:
        return self.f1 if self.proven else f_score(self.upper_bound, self.gold, self.system)

    def to_dict(self) -> dict[str, Any]:
        """The line of ``--per-document``, with what the `detail` has to add."""
        names = "document", "id", "gold", "system", "matched", "upper_bound", "rejected", "missing", "repairs"
        fields = {name: getattr(self, name) for name in (*names, "f1", "f1_upper")}
        if self.gold_rejection is not None:
            fields["gold_rejected"] = self.gold_rejection.message
        return fields | self.detail.to_dict() if hasattr(self.detail, "to_dict") else fields


class Score(Counts, frozen=True, kw_only=True):
    """The counts of a corpus. Where a pair is unproven, each true F is between it and its `_upper`."""

    signature: str
    name: str
    documents: int
    upper_bound: int
    proven: int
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
        return len(self.rejections)

    @property
    def ill_formed(self) -> int:
        """The rejected system documents, less those that are sound but that the encoding cannot express."""
        return sum(finding.code != "untranslatable" for finding in self.rejections)

    @property
    def ill_formed_rate(self) -> float:
        return self.ill_formed / self.documents

    @property
    def gold_rejected(self) -> int:
        return len(self.gold_rejections)

    @property
    def f1_upper(self) -> float:
        return f_score(self.upper_bound, self.gold, self.system)

    @property
    def headline(self) -> float:
        """The F that papers report: the macro mean for SBN, and else the micro average."""
        return self.macro_f1 if self.macro_headline else self.f1

    @property
    def headline_upper(self) -> float:
        return self.macro_f1_upper if self.macro_headline else self.f1_upper

    def to_dict(self) -> dict[str, Any]:
        """The object of ``score --json``."""
        names = """signature documents rejected gold_rejected missing unpaired gold system matched upper_bound
            proven precision recall f1 f1_upper macro_f1 macro_f1_upper ill_formed_rate stand_ins steps
            repairs"""
        fields = {name: getattr(self, name) for name in names.split()}
        for name, parts in ("kinds", self.kinds), ("frameworks", self.frameworks):
            if parts:
                fields[name] = {part: counts.to_dict() for part, counts in parts.items()}
        return fields

    def _repr_html_(self) -> str:
        best = Counts(self.gold, self.system, self.upper_bound)
        cells = {
            "macro F" if self.macro_headline else "F": percent(self.headline, self.headline_upper),
            "precision": percent(self.precision, best.precision),
            "recall": percent(self.recall, best.recall),
            "proven": f"{self.proven}/{self.documents}",
            "rejected": str(self.rejected),
        }
        return render_all([Table(list(cells), [list(cells.values())], 0, self.name)], "html", self.signature)

    def __repr__(self) -> str:
        interval = "" if self.proven == self.documents else f" to {self.headline_upper:.4f}"
        return f"<Score F {self.headline:.4f}{interval}, {self.proven} of {self.documents} documents proven>"
