"""Smatch (Cai and Knight, 2013), on Penman graphs and on SBN."""

from typing import ClassVar

from drskit.core.errors import SettingsError, require_choice
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_graph, as_sbn
from drskit.formats.contract import FORMATS
from drskit.formats.document import Document
from drskit.matching import FactSet
from drskit.metrics.metric import Facts, Metric
from drskit.metrics.published_sbn import facts_as_pmb5_scorer, without_cut_off_end
from drskit.metrics.smatch_facts import smatch_facts
from drskit.sbn.items import SBN

INVENTORIES = ("compact", "compact-top", "split")


class SmatchMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "smatch"

    inventory: str | None = None

    def __post_init__(self) -> None:
        require_choice("inventory", self._inventory, INVENTORIES)
        if self._as_published and self._inventory != "compact":
            raise SettingsError(
                "the published profile is that of the PMB 5 scorer, whose inventory is compact"
            )

    @property
    def _inventory(self) -> str:
        return self.inventory or ("compact" if FORMATS[self.formats[0]].carries is SBN else "compact-top")

    @property
    def _as_published(self) -> bool:
        return self.profile == "published" and FORMATS[self.formats[0]].carries is SBN

    @property
    def macro_headline(self) -> bool:
        return FORMATS[self.formats[0]].carries is SBN

    def salvage(self, document: Document) -> CheckedContent | None:
        sbn = document.content
        return without_cut_off_end(sbn) if self._as_published and isinstance(sbn, SBN) and sbn.items else None

    def facts(self, meaning: CheckedContent, text: str | None) -> Facts:
        if self._as_published:
            sbn = as_sbn(meaning, self.read_back)
            return Facts(FactSet(facts_as_pmb5_scorer(sbn)), sbn)
        meaning = self.like_gold(meaning)
        graph = as_graph(meaning, self.encoding)
        return Facts(FactSet(smatch_facts(graph, self._inventory)), meaning, (), graph)

    def conventions(self) -> dict[str, str]:
        return {
            "inventory": self._inventory,
            "top": "none" if self._inventory == "compact" else "roots",
            "inverses": "amr",
            "rejected": "empty",
        }
