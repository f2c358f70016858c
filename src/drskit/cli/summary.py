"""A score as people read it."""

from collections.abc import Sequence

from drskit.cli import printing
from drskit.core.errors import excerpt
from drskit.core.tables import percent
from drskit.scoring.results import Counts, Score


def summary(score: Score) -> str:
    best = Counts(score.gold, score.system, score.upper_bound)
    micro, macro = percent(score.f1, best.f1), percent(score.macro_f1, score.macro_f1_upper)
    matched = f"{score.matched:,}" + (f" to {best.matched:,}" if best.matched > score.matched else "")
    documents = [f"{score.documents:,} scored", f"{score.proven:,} proven", f"{score.rejected:,} rejected"]
    others = {"missing": score.missing, "gold rejected": score.gold_rejected, "unpaired": score.unpaired}
    others["stand-ins for failed output"] = score.stand_ins
    documents += [f"{count:,} {what}" for what, count in others.items() if count]
    headline, other = f"{micro} (micro)", ("Macro F", macro)
    if score.macro_headline:
        headline, other = f"{macro} (macro)", ("Micro F", micro)
    rows = [
        ("F", headline),
        ("Precision", percent(score.precision, best.precision)),
        ("Recall", percent(score.recall, best.recall)),
        other,
        ("Facts", f"{matched} matched, {score.gold:,} gold, {score.system:,} system"),
        ("Documents", ", ".join(documents)),
        ("Ill-formed", f"{percent(score.ill_formed_rate)}% ({score.ill_formed:,} of {score.documents:,})"),
        *([("Repairs", printing.tallied(score.repairs))] if score.repairs else []),
        ("Signature", score.signature),
    ]
    lines = [f"{name:<10} {value}" for name, value in rows]
    kinds = {kind: counts for kind, counts in score.kinds.items() if counts.gold or counts.system}
    for parts in kinds, score.frameworks if len(score.frameworks) > 1 else {}:
        if parts:
            lines += ["", *_table(parts, score.proven == score.documents)]
    return "\n".join(lines)


def _table(parts: dict[str, Counts], proven: bool) -> list[str]:
    found = "" if proven else "  (in the best mappings found)"
    return [f"{'':<10} {'gold':>9} {'system':>9} {'matched':>9} {'P':>7} {'R':>7} {'F':>7}{found}"] + [
        f"{excerpt(name):<10} {c.gold:>9,} {c.system:>9,} {c.matched:>9,} "
        f"{percent(c.precision):>7} {percent(c.recall):>7} {percent(c.f1):>7}"
        for name, c in parts.items()
    ]


def print_remarks(scores: Sequence[Score]) -> None:
    """Name each rejected document once, and say what else a reader of these scores should know."""
    printing.remarks(dict.fromkeys(found for score in scores for found in score.gold_rejections), "gold: ")
    printing.remarks(dict.fromkeys(found for score in scores for found in score.rejections))
    printing.remarks(dict.fromkeys(note for score in scores for note in score.notes), "warning: ")
    if unproven := sum(score.documents - score.proven for score in scores):
        advice = "the true score lies in the interval shown; --limit 10x searches longer"
        printing.remarks(
            [f"{printing.count(unproven, 'pair')} unproven at the step limit: {advice}"], "warning: "
        )
