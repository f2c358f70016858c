"""The clause metric of Counter (van Noord et al., 2018)."""

from typing import ClassVar

from drskit.core.errors import require_choice
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_drs
from drskit.matching import FactSet
from drskit.metrics.clause_facts import SYMMETRIC, clause_facts
from drskit.metrics.metric import Facts, Metric

IGNORABLE = ("senses", "roles", "concepts")


class ClauseMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "clause"
    rejected_size: ClassVar[int] = 1

    ignore: tuple[str, ...] = ()
    keep_refs: bool = False

    def __post_init__(self) -> None:
        for part in self.ignore:
            require_choice("part to ignore", part, IGNORABLE)

    def facts(self, meaning: CheckedContent, text: str | None) -> Facts:
        drs = as_drs(meaning, self.encoding, self.release)
        return Facts(FactSet(list(clause_facts(drs, self.ignore, self.keep_refs)), SYMMETRIC), drs)

    def conventions(self) -> dict[str, str]:
        return {
            "ignore": "+".join(part for part in IGNORABLE if part in self.ignore) or "none",
            "refs": "all" if self.keep_refs else "needed",
            "rejected": "dummy",
        }
