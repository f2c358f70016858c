"""What the page shows of each document, in the form that ``page/documents.js`` reads."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from drskit.analysis.breakdown.differences import Differences, Fact, compare_glossaries, glossary
from drskit.analysis.breakdown.totals import reason_of
from drskit.core.tables import percent
from drskit.matching import Match
from drskit.metrics.metric import Metric
from drskit.reporting.diagrams import DiagramData, aligned
from drskit.scoring.pair import Prepared
from drskit.scoring.results import DocumentScore, Score

_LONGEST_REJECTED_TEXT = 20_000
_MOST_SHOWN = 5_000  # More facts would freeze the page.

Side = dict[str, Any]
"""A document's `boxes`; or the `reason` why it has no facts, its `text` and the index of the line at `fault`.

A `note` says why a document is only a list of facts.
"""


class Exhibit(Struct, frozen=True):
    differences: Differences
    sentence: str | None
    pmb_id: str | None
    gold: Side
    system: Side

    def to_dict(self) -> dict[str, Any]:
        return self.differences.to_dict()


class Tags:
    """Numbers for the things that documents can be filtered by."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, subject: Hashable) -> int:
        return self._numbers.setdefault(subject, len(self._numbers))


def exhibit(metric: Metric, gold: Prepared, system: Prepared | None, found: Match | None) -> Exhibit:
    """An `Inspect` for `evaluate`."""
    wanted, given = glossary(metric, gold), glossary(metric, system)
    differences = compare_glossaries(metric, gold, wanted, given, found)
    ours, theirs = (
        side.source.boxes() if side.source and _size(prepared) <= _MOST_SHOWN else None
        for side, prepared in ((wanted, gold), (given, system))
    )
    renaming = differences.renaming
    return Exhibit(
        differences,
        gold.document.sentence or (system.document.sentence if system else None),
        gold.document.pmb_id,
        {"boxes": DiagramData({}).of(aligned(ours, {}, ours))} if ours else _undrawn(gold),
        {"boxes": DiagramData(renaming).of(aligned(theirs, renaming, ours or theirs))}
        if theirs
        else _undrawn(system),
    )


def _size(side: Prepared | None) -> int:
    return len(side.facts.set) if side and side.facts else 0


def _undrawn(side: Prepared | None) -> Side:
    if side is None:
        return {"reason": "Missing: the system has no graph with this id."}
    if (finding := side.rejection) is None:
        why = "it is too large" if _size(side) > _MOST_SHOWN else "the graph stands for no DRS"
        return {"note": f"Shown as a list of at most {_MOST_SHOWN:,} facts of each kind, since {why}."}
    origin = side.document.origin
    text = origin.passage.text if origin else str(side.document.content or "")
    place = f" at line {finding.line}" if finding.line else ""
    return {
        "fault": finding.line - origin.passage.line if origin and finding.line else None,
        "reason": f"Rejected{place}: {finding.message} [{finding.code}]",
        "text": text[:_LONGEST_REJECTED_TEXT] + " ..." * (len(text) > _LONGEST_REJECTED_TEXT),
    }


def document_data(scores: list[Score], tags: Tags) -> list[dict[str, Any]]:
    """Each gold document, with a result for each system. The scores' details are exhibits."""
    return [
        {
            "number": pairs[0].document,
            "id": pairs[0].detail.pmb_id or pairs[0].id,
            "sentence": pairs[0].detail.sentence,
            "gold": pairs[0].detail.gold,
            "results": [_result(pair, pair.detail, tags) for pair in pairs],
        }
        for pairs in zip(*(score.per_document for score in scores), strict=True)
    ]


def _result(pair: DocumentScore, shown: Exhibit, tags: Tags) -> dict[str, Any]:
    found = shown.differences
    bound = "" if pair.proven else f" to {pair.upper_bound}"
    return {
        "f": round(pair.f1, 4),
        "score": percent(pair.f1, pair.f1_upper),
        "counts": f"{pair.matched}{bound} matched of {pair.gold} gold and {pair.system} system facts",
        "tags": sorted({tags.number(subject) for subject in _subjects(pair, found)}),
        "side": shown.system,
        # Boxes show what matches by themselves.
        "matched": _texts(found.matched) if "note" in shown.gold | shown.system else [],
        "missing": _texts(found.missing),
        "extra": _texts(found.extra),
        "marks": {"missing": _items(found.missing), "extra": _items(found.extra)},
        "confusions": list(dict.fromkeys(map(str, found.confusions))),
    }


def _texts(facts: list[Fact]) -> list[str]:
    return [fact.text for fact in facts[:_MOST_SHOWN]]


def _items(facts: list[Fact]) -> list[int]:
    return sorted({item for fact in facts for item in fact.items})


def _subjects(pair: DocumentScore, found: Differences) -> list[Hashable]:
    """The filters that a pair passes. The template names them in the same way."""
    reason = reason_of(pair)
    subjects: list[Hashable] = ["wrong" if reason or found.missing or found.extra else "right"]
    if reason:
        subjects += ["rejected", ("reason", reason[0])]
    for fact in found.missing + found.extra:
        subjects += [("category", fact.category), ("label", fact.category, fact.label)]
    for mistake in found.confusions:
        subjects += [mistake, ("kind", mistake.kind)]
    return subjects
