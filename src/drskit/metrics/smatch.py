# cython: language_level=3
"""Smatch (Cai and Knight, 2013), on Penman graphs and on SBN.

A graph has a fact, or *triple*, for its top and for each instance, attribute and relation. The *inventory*
says which: ``compact`` leaves out the top, ``compact-top`` counts it, and ``split`` also makes four triples
of a concept and gives each constant a node, as the PMB 4 scorer does.
"""

from typing import TYPE_CHECKING, ClassVar

import cython
from cython.cimports.drskit.matching.facts import FactTable
from msgspec import structs

from drskit.core.errors import SettingsError, option
from drskit.core.memo import memoised
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_sbn
from drskit.formats.contract import FORMATS
from drskit.formats.document import Document
from drskit.graphs.graph import NOT_INVERTED, Edge, Graph
from drskit.matching import Fact, FactSet
from drskit.metrics.metric import Facts, Metric, Option
from drskit.sbn.items import SBN

if TYPE_CHECKING:
    from drskit.metrics.graph_glosses import GraphGlosser

IGNORABLE = ("roles", "discourse", "operators", "senses")

_TOP = ("top",)  # No label can equal it.
_LONGEST_NOT_INVERTED = max(map(len, NOT_INVERTED))


class SmatchMetric(Metric, frozen=True, kw_only=True):
    name: ClassVar[str] = "smatch"
    needs_only_content: ClassVar[bool] = True

    inventory = Option[str | None](
        str,
        default=None,
        choices=("compact", "compact-top", "split"),
        help="Smatch: the triples. [default: compact for SBN, else compact-top]",
    )

    ignore = Option[tuple[str, ...]](
        tuple,
        default=(),
        choices=IGNORABLE,
        help="Smatch on SBN: likewise, but not concepts.",
    )

    def __post_init__(self) -> None:
        if self.ignore and not self.has_compact_sbn_triples:
            raise SettingsError(f"under Smatch, {option('ignore')} is for SBN with a compact inventory")
        if self._as_published and self._inventory == "compact-top":
            raise SettingsError(
                "the published inventories are compact, of the PMB 5 scorer, and split, of that of PMB 4"
            )

    @property
    def has_compact_sbn_triples(self) -> bool:
        return self.of_sbn and self.encoding is None and self._inventory != "split"

    @property
    def _gold_is_sbn(self) -> bool:
        return FORMATS[self.formats[0]].carries is SBN

    @property
    def _inventory(self) -> str:
        return self.inventory or ("compact" if self._gold_is_sbn else "compact-top")

    @property
    def _as_published(self) -> bool:
        return self.profile == "published" and self._gold_is_sbn

    @property
    def macro_headline(self) -> bool:
        return self._gold_is_sbn

    def facts(self, document: Document, content: CheckedContent) -> Facts:
        facts, ignore = self._plain_facts(document, content), self.ignore
        return _ignoring(facts, ignore) if ignore else facts

    def _plain_facts(self, document: Document, content: CheckedContent) -> Facts:
        as_published, inventory = self._as_published, self._inventory
        if as_published:
            from drskit.metrics import published

            content = as_sbn(content, self.read_back)
            if inventory == "compact":
                return published.facts_as_pmb5_scorer(document, content, self.explains)
            published.reject_as_pmb4_scorer(content)
        graph, glosser = self.graph_of(content)
        if as_published:
            graph = published.without_parallel_edges(graph)
        return Facts(document, _triples(graph, inventory, glosser), (), graph, glosser and glosser.glossary())

    def salvage(self, document: Document) -> CheckedContent | None:
        as_pmb5_scorer = self._as_published and self._inventory == "compact"
        if not (as_pmb5_scorer and isinstance(document.content, SBN) and document.content.items):
            return None
        from drskit.metrics.published import without_cut_off_end

        return without_cut_off_end(document.content)

    def conventions(self) -> dict[str, str]:
        given = super().conventions()
        if not self.ignore:
            del given["ignore"]
        return given | {
            "inventory": self._inventory,
            "top": "none" if self._inventory == "compact" else "roots",
            "inverses": "amr",
            "rejected": "empty",
        }


def _ignoring(facts: Facts, parts: tuple[str, ...]) -> Facts:
    """The facts with all labels of those parts alike. Any that then are equal count once."""
    from drskit.metrics.aspects import Triples

    sources = {triple: index for index, triple in enumerate(Triples(facts.set.facts).ignoring(parts))}
    glossary = facts.glossary
    if glossary is not None:
        glosses = [
            structs.replace(glossary.glosses[index], key=triple[0]) for triple, index in sources.items()
        ]
        glossary = structs.replace(glossary, glosses=glosses, has_senses="senses" not in parts)
    return structs.replace(facts, set=FactSet(list(sources)), glossary=glossary)


@cython.cfunc
def _triples(graph: Graph, inventory: str, glosser: "GraphGlosser | None") -> FactSet:
    is_split: cython.bint = inventory == "split"
    has_quoted_labels: cython.bint = graph.framework == "drg"
    table = FactTable()
    if inventory != "compact" and graph.tops:
        index = table.add(_TOP, graph.tops[0])
        if glosser:
            glosser.keep(index, glosser.top(_TOP, graph.tops[0]))
    for node in graph.nodes:
        label: str | None = node.label
        if label is not None:
            label = label.lower()
            if is_split and label.count(".") > 1:
                _add_split_concept(table, node.id, label, glosser)
            else:
                label = label.strip('"') if has_quoted_labels else label
                index = table.add(label, node.id)
                if glosser:
                    glosser.keep(index, glosser.label(label, node.id))
        if node.properties:
            for name, value in zip(node.properties, node.values or (), strict=True):
                if is_split:
                    _add_split_attribute(table, node.id, name, str(value), glosser)
                else:
                    index = table.add((name.lower(), str(value).lower()), node.id)
                    if glosser:
                        glosser.keep(index, glosser.property(node.id, name, str(value)))
    for edge in graph.edges:
        role, source, target = triple = _relation(edge)
        index = table.add(role, source, target)
        if glosser:
            glosser.keep(index, glosser.edge(triple, edge.normal or edge.label))
    return table.finish()


@cython.cfunc
def _relation(edge: Edge) -> Fact:
    role, is_inverted = _normal_role(edge.label or "")
    return (role, edge.target, edge.source) if is_inverted else (role, edge.source, edge.target)


@memoised
def _normal_role(label: str) -> tuple[str, bool]:
    """The role with its inversions undone, and whether that turns its edge. No DRS has AMR's exceptions."""
    role = label.lower()
    end, is_inverted = len(role), False
    while role.endswith("-of", 0, end):
        # Testing the length first keeps a long chain of "-of" from taking quadratic time.
        if end <= _LONGEST_NOT_INVERTED and role[:end] in NOT_INVERTED:
            break
        end, is_inverted = end - 3, not is_inverted
    return ("domain", not is_inverted) if role[:end] == "mod" else (role[:end], is_inverted)


def _add_split_concept(table: FactTable, node: int, label: str, glosser: "GraphGlosser | None") -> None:
    """The four triples of a concept such as ``dog.n.01``."""
    lemma, part_of_speech, sense = label.rsplit(".", 2)
    keys = {
        "synset": "synset",
        "lemma": ("lemma", lemma),
        "part of speech": ("pos", part_of_speech),
        "sense": ("sense", sense),
    }
    indices = [table.add(key, node) for key in keys.values()]
    if glosser is None:
        return
    whole = glosser.label(label, node)
    # One wrong concept is one confusion: of concepts if the lemma differs, and else of senses.
    for index, (part, key) in zip(indices, keys.items(), strict=True):
        gloss = structs.replace(
            whole,
            key=key,
            wording=f"the {part} of {whole.wording}",
            family=whole.family if part == "lemma" else None,
            lemma=whole.lemma if part == "sense" else None,
        )
        glosser.keep(index, gloss)


def _add_split_attribute(
    table: FactTable, node: int, name: str, value: str, glosser: "GraphGlosser | None"
) -> None:
    """A node for the constant, and an edge to it."""
    role, constant = name.lower(), value.lower()
    leaf = node, role, constant
    edge_index, leaf_index = table.add(role, node, leaf), table.add(constant, leaf)
    if glosser:
        whole = glosser.property(node, name, value)
        edge = structs.replace(whole, key=role, arguments=(node, leaf), wording="{name}({0}, {1})")
        glosser.keep(edge_index, edge)
        glosser.keep(leaf_index, glosser.leaf(constant, leaf, value, whole))
