"""What the page shows of each document, in the form that ``page/documents.js`` reads."""

from json import JSONEncoder
from typing import IO, Any

from msgspec import Struct

from drskit.analysis.breakdown import reason_of
from drskit.analysis.differences import Differences, WordedFact, find_differences
from drskit.boxes.model import BoxModel
from drskit.core.tables import percent
from drskit.metrics.metric import Facts
from drskit.reporting.diagrams import DiagramData, aligned
from drskit.reporting.faults import text_around_fault
from drskit.scoring.counting import MatchedPair
from drskit.scoring.results import DocumentScore

_MOST_SHOWN = 5_000  # More facts would freeze the page.
_DOCUMENTS_IN_A_SCRIPT = 1_000  # A browser's strings have a greatest length.
_START_OF_SCRIPT, _END_OF_SCRIPT = '<script class="documents" type="application/json">[', "]</script>\n"

_to_json = JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

Side = dict[str, Any]
"""How one document is shown, in one of three ways.

- It is drawn: `boxes`.
- It is a list of facts: a `note` that says why.
- It has no facts: the `reason`, and for a rejected one its `text`: before, at and after the fault.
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
        return {"reason": "Missing: the system has no document with this id."}
    finding = facts.rejection
    if finding is None:
        return {
            "note": f"Shown as a list of at most {_MOST_SHOWN:,} facts of each kind, since {_why(facts)}."
        }
    place = f" at line {finding.line}" if finding.line else ""
    return {
        "reason": f"Rejected{place}: {finding.message} [{finding.code}]",
        "text": text_around_fault(facts.document, finding),
    }


def _why(facts: Facts) -> str:
    """Why a document that has facts is not drawn."""
    if len(facts.set) > _MOST_SHOWN:
        return "it is too large"
    if facts.glossary is None or facts.graph is None:
        return "the metric does not say where its facts come from"
    return "the graph stands for no DRS"


class DocumentWriter:
    """Writes each gold document with its results as soon as all systems have theirs, so that none is kept.

    The output is a series of ``script`` elements, each with a JSON array of documents.
    """

    def __init__(self, file: IO[str], systems: int) -> None:
        self._file = file
        self._systems = systems
        self._results: list[dict[str, Any]] = []
        self._written = 0
        self.tags: dict[str, int] = {}  # the things that documents can be filtered by, with their numbers

    def add(self, pair: DocumentScore, shown: Exhibit) -> None:
        """Take the next system's result."""
        self._results.append(self._result(pair, shown))
        if len(self._results) < self._systems:
            return
        document = {
            "number": pair.document,
            "id": shown.pmb_id or pair.id,
            "sentence": next(filter(None, [result.pop("sentence") for result in self._results]), None),
            "gold": shown.gold,
            "results": self._results,
        }
        if self._written % _DOCUMENTS_IN_A_SCRIPT:
            self._file.write(",")
        else:
            self._file.write(_END_OF_SCRIPT + _START_OF_SCRIPT if self._written else _START_OF_SCRIPT)
        self._file.write(_to_json(document).replace("<", "\\u003c"))  # so that no text can end the script
        self._written += 1
        self._results = []

    def finish(self) -> None:
        if self._written:
            self._file.write(_END_OF_SCRIPT)

    def _result(self, pair: DocumentScore, shown: Exhibit) -> dict[str, Any]:
        found = shown.differences
        bound = "" if pair.proven else f" to {pair.upper_bound}"
        return {
            "sentence": shown.sentence,
            "f": round(pair.f1, 4),
            "score": _failure(pair) or percent(pair.f1, pair.f1_upper),
            "counts": f"{pair.matched}{bound} matched of {pair.gold} gold and {pair.system} system facts",
            "repairs": list(dict.fromkeys(pair.repairs)),
            "tags": sorted(set(map(self._number, _tags(pair, found)))),
            "side": shown.system,
            # Boxes show what matches by themselves.
            "matched": _phrases(found.matched) if "note" in shown.gold | shown.system else [],
            # For the search, since boxes draw these as signs.
            "operators": sorted({fact.label for fact in found.matched if fact.label.isupper()}),
            "missing": _phrases(found.missing),
            "extra": _phrases(found.extra),
            "confusions": [
                (str(mistake), mistake.kind, *indices)
                for mistake, indices in zip(found.confusions, found.confused, strict=True)
            ],
        }

    def _number(self, tag: str) -> int:
        return self.tags.setdefault(tag, len(self.tags))


def _failure(pair: DocumentScore) -> str | None:
    """What stands in the place of the score of a pair that could not be matched."""
    if pair.gold_rejection:
        return "gold rejected"
    if pair.rejection:
        return "rejected"
    if pair.missing:
        return "missing"
    return "stand-in" if pair.stand_in and not pair.matched else None


def _phrases(facts: list[WordedFact]) -> list[list[str | int]]:
    """Each fact as a line of a box is written: its text, and then its items."""
    return [[fact.text, *fact.items] for fact in facts[:_MOST_SHOWN]]


def _tags(pair: DocumentScore, found: Differences) -> list[str]:
    """The filters that a pair passes. The templates and the page's address name them in the same way."""
    reason = reason_of(pair)
    tags = ["wrong" if reason or found.missing or found.extra else "right"]
    if _failure(pair):
        tags.append("unmatched")
    if reason:
        tags.append(f"reason:{reason.code}")
    if pair.gold_rejection:
        tags.append("gold-rejected")
    if pair.rejection or pair.missing:
        tags.append("rejected")
    for repair in pair.repairs:
        tags += ["repaired", f"repair:{repair}"]
    for fact in found.missing + found.extra:
        tags += [f"category:{fact.category}", f"label:{fact.category}:{fact.label}"]
    for mistake in found.confusions:
        tags += [f"kind:{mistake.kind}", f"confusion:{mistake.kind}:{mistake}"]
    return tags
