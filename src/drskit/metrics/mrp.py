"""The metric of the MRP shared tasks."""

from typing import ClassVar

from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_graph
from drskit.drs.clauses import CheckedDRS
from drskit.formats.contract import FORMATS
from drskit.matching import FactSet
from drskit.metrics.graph_facts import mrp_facts
from drskit.metrics.metric import Facts, Metric
from drskit.metrics.published import reject_as_drs2graph


class MRPMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "mrp"
    kinds: ClassVar[tuple[str, ...]] = ("tops", "labels", "properties", "anchors", "edges", "attributes")

    @property
    def _counts_anchors(self) -> bool:
        """The graphs that are made here have none, so beside them anchors could only be errors."""
        return all(FORMATS[name].holds_anchors for name in self.formats)

    def facts(self, meaning: CheckedContent, text: str | None) -> Facts:
        if self.profile == "published" and isinstance(meaning, CheckedDRS):
            reject_as_drs2graph(meaning)
        meaning = self.like_gold(meaning)
        graph = as_graph(meaning, self.encoding)
        facts, sizes = mrp_facts(graph, text, self._counts_anchors)
        return Facts(FactSet(facts), meaning, sizes, graph)

    def conventions(self) -> dict[str, str]:
        return {"anchors": "counted" if self._counts_anchors else "none", "rejected": "empty"}
