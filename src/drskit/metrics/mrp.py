# cython: language_level=3
"""The metric of the shared tasks on Meaning Representation Parsing (MRP), normalised as mtool does it.

A graph has a fact for each top, node label, node property, anchored node, edge and edge attribute.
"""

from typing import TYPE_CHECKING, ClassVar

import cython
from cython.cimports.drskit.matching.facts import FactTable

from drskit.core.memo import memoised
from drskit.corpus.checking import CheckedContent
from drskit.drs.clauses import CheckedDRS
from drskit.formats.contract import FORMATS
from drskit.formats.document import Document
from drskit.graphs.graph import Anchor, Edge, Graph
from drskit.matching import Fact
from drskit.metrics.metric import Facts, Metric

if TYPE_CHECKING:
    from drskit.metrics.graph_glosses import GraphGlosser

_TOP = ("top",)  # No label can equal it.
_FALSE_BY_DEFAULT = frozenset({"remote", "effective", "member"})
_TRIMMED_FROM_ANCHORS = " \t\n\r\f\v.?!;,:\"'()[]{}“”‘’"


class MRPMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "mrp"
    needs_only_content: ClassVar[bool] = True
    kinds: ClassVar[tuple[str, ...]] = ("tops", "labels", "properties", "anchors", "edges", "attributes")

    @property
    def _counts_anchors(self) -> bool:
        """The graphs that drskit makes have no anchors, so beside them anchors could only be errors."""
        return all(FORMATS[name].holds_anchors for name in self.formats)

    def facts(self, document: Document, content: CheckedContent) -> Facts:
        if self.profile == "published" and isinstance(content, CheckedDRS):
            from drskit.metrics.published import reject_as_drs2graph

            reject_as_drs2graph(content)
        graph, glosser = self.graph_of(content)
        has_anchors = isinstance(content, Graph) and self._counts_anchors
        table = FactTable()
        sizes = (
            _add_tops(table, graph, glosser),
            _add_labels(table, graph, glosser),
            _add_properties(table, graph, glosser),
            _add_anchors(table, graph, glosser, document.sentence) if has_anchors else 0,
            _add_edges(table, graph, glosser),
            _add_attributes(table, graph, glosser),
        )
        return Facts(document, table.finish(), sizes, graph, glosser and glosser.glossary())

    def conventions(self) -> dict[str, str]:
        anchors = "counted" if self._counts_anchors else "none"
        return super().conventions() | {"anchors": anchors, "rejected": "empty"}


# Each of these adds the distinct facts of one kind to the table, and returns their number.


@cython.cfunc
def _add_tops(table: FactTable, graph: Graph, glosser: "GraphGlosser | None") -> int:
    before = table.size
    for top in graph.tops:
        index = table.add(_TOP, top)
        if glosser:
            glosser.keep(index, glosser.top(_TOP, top))
    return table.size - before


@cython.cfunc
def _add_labels(table: FactTable, graph: Graph, glosser: "GraphGlosser | None") -> int:
    before = table.size
    for node in graph.nodes:
        label: str | None = node.label
        if label is not None:
            index = table.add(label.lower(), node.id)
            if glosser:
                glosser.keep(index, glosser.label(label.lower(), node.id))
    return table.size - before


@cython.cfunc
def _add_properties(table: FactTable, graph: Graph, glosser: "GraphGlosser | None") -> int:
    before = table.size
    for node in graph.nodes:
        if node.properties:
            for name, value in zip(node.properties, node.values or (), strict=True):
                index = table.add(("property", name.lower(), str(value).lower()), node.id)
                if glosser:
                    glosser.keep(index, glosser.property(node.id, name, str(value)))
    return table.size - before


def _add_anchors(table: FactTable, graph: Graph, glosser: "GraphGlosser | None", text: str | None) -> int:
    """One fact for each node with an anchor that is not empty."""
    before = table.size
    for node in graph.nodes:
        if node.anchors and any(anchor.start < anchor.end for anchor in node.anchors):
            spans = _joined(node.anchors)
            covered = tuple(_words_in(spans, text) if text else spans)
            index = table.add(("anchor", covered), node.id)
            if glosser:
                glosser.keep(index, glosser.anchor(node.id, covered))
    return table.size - before


@cython.cfunc
def _add_edges(table: FactTable, graph: Graph, glosser: "GraphGlosser | None") -> int:
    before = table.size
    for edge in graph.edges:
        label, source, target = fact = _normal_edge(edge)
        index = table.add(label, source, target)
        if glosser:
            glosser.keep(index, glosser.edge(fact, edge.normal or edge.label))
    return table.size - before


@cython.cfunc
def _add_attributes(table: FactTable, graph: Graph, glosser: "GraphGlosser | None") -> int:
    before = table.size
    for edge in graph.edges:
        if edge.attributes:
            label, source, target = fact = _normal_edge(edge)
            for name, value in zip(edge.attributes, edge.values or (), strict=True):
                name, value = name.lower(), str(value).lower()
                if value != "false" or name not in _FALSE_BY_DEFAULT:
                    index = table.add(("attribute", label, name, value), source, target)
                    if glosser:
                        glosser.keep(index, glosser.attribute(fact, edge.normal or edge.label, name, value))
    return table.size - before


@cython.cfunc
def _normal_edge(edge: Edge) -> Fact:
    """The label in lower case, the source and the target, with an inverted edge turned back."""
    normal: str | None = edge.normal
    if normal:
        if normal == "mod":
            return "domain", edge.source, edge.target
        return normal.lower(), edge.target, edge.source
    label, is_inverted = _normal_label(edge.label or "")
    return (label, edge.target, edge.source) if is_inverted else (label, edge.source, edge.target)


@memoised
def _normal_label(written: str) -> tuple[str, bool]:
    """The label of an edge in lower case, as it is when turned back, and whether it is inverted."""
    label = written.lower()
    if label == "mod":
        return "domain", True
    if label.endswith("-of") and not label.startswith("prep-"):
        return label[:-3], True
    return label, False


def _joined(anchors: tuple[Anchor, ...]) -> list[tuple[int, int]]:
    """The spans of the anchors, joined where they touch or overlap."""
    spans: list[tuple[int, int]] = []
    for anchor in sorted(anchors):
        start = max(anchor.start, 0)
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], anchor.end)
        elif start < anchor.end:
            spans.append((start, anchor.end))
    return spans


def _words_in(spans: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """The span of each word that is covered, once the punctuation at the ends of `spans` is dropped."""
    words = []
    for start, end in spans:
        covered = text[start:end].rstrip(_TRIMMED_FROM_ANCHORS)
        trimmed = covered.lstrip(_TRIMMED_FROM_ANCHORS)
        position = start + len(covered) - len(trimmed)
        for word in trimmed.split():
            position = text.index(word, position) + len(word)
            words.append((position - len(word), position))
    return words
