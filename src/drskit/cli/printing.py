"""What the commands print. Results go to stdout, and all else to stderr."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from drskit.core.errors import excerpt
from drskit.core.tables import percent
from drskit.corpus.output import writing_bytes

if TYPE_CHECKING:
    from drskit.scoring.results import Counts, Score


class _Tabular(Protocol):
    def table(self, style: str) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...


def result(text: str) -> None:
    print(text, flush=True)


def json(value: object) -> None:
    with writing_bytes("-") as file:
        file.write(msgspec.json.encode(value) + b"\n")


def tables(value: _Tabular, style: str) -> None:
    """Print a comparison or a study as ``json``, or as tables in any other style."""
    if style == "json":
        json(value.to_dict())
    else:
        result(value.table(style))


def remarks(lines: Iterable[object], prefix: str = "") -> None:
    """Print lines to stderr."""
    text = "".join(f"{prefix}{line}\n" for line in lines)
    if text:
        sys.stderr.write(text)


def score_remarks(scores: Sequence["Score"]) -> None:
    """Name each rejected document once, and say what else a reader of these scores should know."""
    remarks(dict.fromkeys(finding for score in scores for finding in score.gold_rejections), "gold: ")
    remarks(dict.fromkeys(finding for score in scores for finding in score.rejections))
    remarks(dict.fromkeys(note for score in scores for note in score.notes), "warning: ")
    too_large = sum(score.too_large for score in scores)
    unproven = sum(score.documents - score.proven for score in scores) - too_large
    if unproven:
        advice = (
            "the true score lies in the interval shown; "
            "a higher --limit searches longer, and from 1x up it grows with the pair"
        )
        remarks([f"{count(unproven, 'pair')} unproven at the step limit: {advice}"], "warning: ")
    if too_large:
        pairs = count(too_large, "pair")
        reason = "the true score lies in the interval shown, and no higher --limit would narrow it"
        remarks([f"{pairs} too large to prove in the memory that the search can get: {reason}"], "warning: ")


def count(number: int, noun: str) -> str:
    """As in "1 pair" and "2 pairs"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tallied(counts: dict[str, int]) -> str:
    """As in "12 scored, 1 rejected"."""
    return ", ".join(f"{number:,} {name}" for name, number in counts.items())


def summary(score: "Score") -> str:
    """A score as people read it."""
    lines = [f"{name:<10} {value}" for name, value in _summary_rows(score).items()]
    is_proven = score.proven == score.documents
    kinds = {kind: counts for kind, counts in score.kinds.items() if counts.gold or counts.system}
    if kinds:
        lines += ["", *_counts_table(kinds, is_proven)]
    if len(score.frameworks) > 1:
        lines += ["", *_counts_table(score.frameworks, is_proven)]
    return "\n".join(lines)


def _summary_rows(score: "Score") -> dict[str, str]:
    at_best = msgspec.structs.replace(score, matched=score.upper_bound)
    micro = percent(score.f1, at_best.f1)
    macro = percent(score.macro_f1, score.macro_f1_upper)
    matched = f"{score.matched:,}"
    if at_best.matched > score.matched:
        matched += f" to {at_best.matched:,}"

    rows = {"F": f"{macro} (macro)" if score.macro_headline else f"{micro} (micro)"}
    rows["Precision"] = percent(score.precision, at_best.precision)
    rows["Recall"] = percent(score.recall, at_best.recall)
    if score.macro_headline:
        rows["Micro F"] = micro
    else:
        rows["Macro F"] = macro
    rows["Facts"] = f"{matched} matched, {score.gold:,} gold, {score.system:,} system"
    rows["Documents"] = tallied(_document_counts(score))
    rows["Ill-formed"] = f"{percent(score.ill_formed_rate)}% ({score.ill_formed:,} of {score.documents:,})"
    if score.repairs:
        rows["Repairs"] = tallied(score.repairs)
    rows["Signature"] = score.signature
    return rows


def _document_counts(score: "Score") -> dict[str, int]:
    always = {"scored": score.documents, "proven": score.proven, "rejected": score.rejected}
    if_any = {
        "missing": score.missing,
        "gold rejected": score.gold_rejected,
        "unpaired": score.unpaired,
        "stand-ins for failed output": score.stand_ins,
    }
    return always | {name: number for name, number in if_any.items() if number}


def _counts_table(parts: dict[str, "Counts"], is_proven: bool) -> list[str]:
    caveat = "" if is_proven else "  (in the best mappings found)"
    lines = [f"{'':<10} {'gold':>9} {'system':>9} {'matched':>9} {'P':>7} {'R':>7} {'F':>7}{caveat}"]
    for name, counts in parts.items():
        lines.append(
            f"{excerpt(name):<10} {counts.gold:>9,} {counts.system:>9,} {counts.matched:>9,} "
            f"{percent(counts.precision):>7} {percent(counts.recall):>7} {percent(counts.f1):>7}"
        )
    return lines
