"""What the page shows of each document, in the form that ``page/documents.js`` reads."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from drskit.analysis.breakdown import reason_of
from drskit.analysis.differences import Differences, WordedFact, find_differences
from drskit.boxes.model import BoxModel
from drskit.core.tables import percent
from drskit.metrics.metric import Facts
from drskit.reporting.diagrams import DiagramData, aligned
from drskit.scoring.counting import MatchedPair
from drskit.scoring.results import DocumentScore, Score

_LONGEST_REJECTED_TEXT = 20_000
_MOST_SHOWN = 5_000  # More facts would freeze the page.

Side = dict[str, Any]
"""How one document is shown, in one of three ways.

- It is drawn: `boxes`.
- It is a list of facts: a `note` that says why.
- It has no facts: the `reason`, and for a rejected one its `text` and the index of the line at `fault`.
"""


class Exhibit(Struct, frozen=True, kw_only=True):
    """All that the page shows of one pair of documents."""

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


def exhibit(pair: MatchedPair) -> Exhibit:
    """Put a pair in words, and draw both documents with their boxes in the same order."""
    differences = find_differences(pair, keeps_sources=True)
    gold_boxes, system_boxes = _boxes(pair.gold), _boxes(pair.system)
    return Exhibit(
        differences=differences,
        sentence=pair.gold.document.sentence or (pair.system.document.sentence if pair.system else None),
        pmb_id=pair.gold.document.pmb_id,
        gold=_side(pair.gold, gold_boxes, {}, like=gold_boxes),
        system=_side(pair.system, system_boxes, differences.renaming, like=gold_boxes),
    )


def _boxes(facts: Facts | None) -> BoxModel | None:
    """The boxes that the facts come from, if there are any and they are few enough to draw."""
    if facts is None or facts.glossary is None or facts.glossary.source is None:
        return None
    return facts.glossary.source.boxes() if len(facts.set) <= _MOST_SHOWN else None


def _side(
    facts: Facts | None, boxes: BoxModel | None, renaming: dict[str, str], like: BoxModel | None
) -> Side:
    if boxes is not None:
        return {"boxes": DiagramData(renaming).of(aligned(boxes, renaming, like or boxes))}
    if facts is None:
        return {"reason": "Missing: the system has no graph with this id."}
    finding = facts.rejection
    if finding is None:
        return {
            "note": f"Shown as a list of at most {_MOST_SHOWN:,} facts of each kind, since {_why(facts)}."
        }
    origin = facts.document.origin
    text = origin.passage.text if origin else str(facts.document.content or "")
    if len(text) > _LONGEST_REJECTED_TEXT:
        text = text[:_LONGEST_REJECTED_TEXT] + " ..."
    place = f" at line {finding.line}" if finding.line else ""
    return {
        "fault": finding.line - origin.passage.line if origin and finding.line else None,
        "reason": f"Rejected{place}: {finding.message} [{finding.code}]",
        "text": text,
    }


def _why(facts: Facts) -> str:
    """Why a document that has facts is not drawn."""
    if len(facts.set) > _MOST_SHOWN:
        return "it is too large"
    if facts.glossary is None or facts.graph is None:
        return "the metric does not say where its facts come from"
    return "the graph stands for no DRS"


def document_data(scores: list[Score], exhibits: list[list[Exhibit]], tags: Tags) -> list[dict[str, Any]]:
    """Each gold document, with a result for each system. `exhibits` has a list for each score."""
    documents = []
    for index, (first, shown) in enumerate(zip(scores[0].per_document, exhibits[0], strict=True)):
        results = [
            _result(score.per_document[index], of_system[index], tags)
            for score, of_system in zip(scores, exhibits, strict=True)
        ]
        documents.append(
            {
                "number": first.document,
                "id": shown.pmb_id or first.id,
                "sentence": shown.sentence,
                "gold": shown.gold,
                "results": results,
            }
        )
    return documents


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


def _texts(facts: list[WordedFact]) -> list[str]:
    return [fact.text for fact in facts[:_MOST_SHOWN]]


def _items(facts: list[WordedFact]) -> list[int]:
    return sorted({item for fact in facts for item in fact.items})


def _subjects(pair: DocumentScore, found: Differences) -> list[Hashable]:
    """The filters that a pair passes. The template names them in the same way."""
    reason = reason_of(pair)
    subjects: list[Hashable] = ["wrong" if reason or found.missing or found.extra else "right"]
    if reason:
        subjects += ["rejected", ("reason", reason.code)]
    for fact in found.missing + found.extra:
        subjects += [("category", fact.category), ("label", fact.category, fact.label)]
    for mistake in found.confusions:
        subjects += [mistake, ("kind", mistake.kind)]
    return subjects
