"""Glosses for the facts of the MRP metric and of Smatch."""

import re
from collections.abc import Hashable
from typing import Any

from msgspec import structs

from drskit.analysis.breakdown import origins
from drskit.analysis.breakdown.glosses import (
    PARTS_OF_SPEECH,
    Gloss,
    Glossary,
    gloss_link,
    predicate_category,
    split_concept,
)
from drskit.analysis.breakdown.origins import edge_key
from drskit.corpus.routes import as_drs
from drskit.encodings.choices import MRP2020
from drskit.encodings.labels import LabelKind, label_kind
from drskit.graphs.graph import Graph
from drskit.matching import Fact
from drskit.metrics.metric import Facts, Metric
from drskit.sbn.graph import sbn_graph
from drskit.sbn.items import CheckedSBN

_AMR_FRAME = re.compile(r"(.+)-\d\d")
_EDS_PREDICATE = re.compile(r"_([^_]+)_([a-z])(?:_.*)?")
_SPLIT_PARTS = {"synset": "synset", "lemma": "lemma", "pos": "part of speech", "sense": "sense"}


def gloss_graph(facts: Facts, metric: Metric) -> Glossary:
    source, graph, listed = facts.source, facts.graph, facts.set.facts
    if isinstance(source, CheckedSBN) and graph is None:
        return _gloss_published_sbn(source, listed)
    graph = graph or Graph((), (), ())
    if isinstance(source, Graph):
        found = origins.of_graph(graph)
    elif isinstance(source, CheckedSBN) and metric.encoding is None:
        found = origins.of_sbn(source)
    else:
        found = origins.of_encoded(as_drs(source, metric.encoding), metric.encoding or MRP2020)
    glosser = _Glosser(graph, found)
    gloss = glosser.mrp_tuple if metric.name == "mrp" else glosser.triple
    return Glossary([gloss(fact) for fact in listed], found.variables, found.reified, found.source)


def _gloss_published_sbn(sbn: CheckedSBN, facts: list[Fact]) -> Glossary:
    """The PMB 5 scorer's triples name a node by its item, and some labels hold the node's depth."""
    items = [-1, *(connector.item for connector in sbn.connectors), *(c.item for c in sbn.concepts)]
    nodes = {item: node for node, item in enumerate(items)}
    found = origins.of_sbn(sbn)
    glosser = _Glosser(sbn_graph(sbn), found)
    glosses = []
    for key, *ends in facts:
        depth = None
        if isinstance(key, tuple) and len(key) == 3:
            _, key, depth = key
        gloss = glosser.triple((key, *(nodes[end] for end in ends)))
        glosses.append(
            structs.replace(
                gloss,
                arguments=tuple(items[term] if isinstance(term, int) else term for term in gloss.arguments),
                box=items[gloss.box] if isinstance(gloss.box, int) else None,
                wording=gloss.wording if depth is None else f"{gloss.wording} at depth {depth}",
            )
        )
    return Glossary(glosses, {item: found.variables[node] for item, node in nodes.items()}, {}, sbn)


class _Glosser:
    """Reads the facts of one graph, with the spelling that the metric took from them."""

    def __init__(self, graph: Graph, found: origins.Origins) -> None:
        self._framework, self._origins = graph.framework, found
        self._labels = {node.id: node.label or "" for node in graph.nodes}
        self._edges = {edge_key(e.source, e.target, e.label or ""): e.label or "" for e in graph.edges}
        self._edges |= {edge_key(e.source, e.target, e.normal): e.normal for e in graph.edges if e.normal}
        self._properties = {
            (node.id, name.lower(), spelled): (name, str(value))
            for node in graph.nodes
            for name, value in zip(node.properties or (), node.values or (), strict=True)
            for spelled in (str(value).lower().partition(" ")[0], str(value).lower())
        }
        self._names = {terms[-1] for name, terms in found.reified.values() if name == "Name"}

    def mrp_tuple(self, fact: Fact) -> Gloss:
        key, *nodes = fact
        if isinstance(key, str) or key[0] == "top":
            return self._plain(key, nodes)
        if key[0] == "property":
            return self._property(nodes[0], *key[1:])
        if key[0] == "anchor":
            spans = " ".join(f"{start}:{end}" for start, end in key[1])
            return Gloss("anchors", "anchor", key, spans, (*nodes,), "{0} at characters {name}")
        name = f"{self._spelling(key[1], *nodes)} with {key[2]} = {key[3]}"
        return Gloss("properties", f"{key[2]} (of an edge)", key, name, (*nodes,), "{0} to {1}: {name}")

    def triple(self, fact: Fact) -> Gloss:
        key, *nodes = fact
        if isinstance(leaf := nodes[-1], tuple):
            return self._leaf(key, leaf, is_edge=len(nodes) == 2)
        if len(nodes) == 2 or key == ("top",):
            return self._plain(key, nodes)
        if isinstance(key, str):
            is_split = key == "synset" != self._labels[nodes[0]].lower()
            return self._split(key, key, nodes[0]) if is_split else self._plain(key, nodes)
        if (nodes[0], *key) in self._properties:
            return self._property(nodes[0], *key)
        return self._split(key[0], key, nodes[0])

    def _plain(self, key: Any, nodes: list[int]) -> Gloss:
        if not isinstance(key, str):
            return Gloss("tops", "top", key, "top", (*nodes,), "{0} is the top")
        return self._node(key, nodes[0]) if len(nodes) == 1 else self._edge(key, nodes[0], nodes[1])

    def _node(self, key: str, node: int) -> Gloss:
        name, items = self._labels[node], self._origins.behind(node)
        wording = "{0}" if node in self._origins.reified else "{name}({0})"
        kind = label_kind(name) if self._framework == "drg" else None
        if self._framework == "sbn" and name == "box":
            return Gloss("scope", "box", key, name, (node,), items=items)
        if kind is LabelKind.CONSTANT:
            category = "names" if name in self._names else "constants"
            wording = "the constant {name}"
            return Gloss(category, "constant", key, name, (node,), wording, None, "constant", None, items)
        if kind is LabelKind.PREDICATE:
            category = predicate_category(name)
            return Gloss(category, name, key, name, (node,), wording, None, "role", None, items)
        lemma, part = self._concept(name)
        return Gloss("concepts", part, key, name, (node,), wording, None, "concept", lemma, items)

    def _concept(self, name: str) -> tuple[str | None, str]:
        if self._framework in ("drg", "sbn"):
            return split_concept(name)
        if found := _EDS_PREDICATE.fullmatch(name):
            return found[1], PARTS_OF_SPEECH.get(found[2], "other")
        return (found[1], "frame") if (found := _AMR_FRAME.fullmatch(name)) else (None, "other")

    def _edge(self, key: str, source: int, target: int) -> Gloss:
        name = self._spelling(key, source, target)
        items = self._origins.behind(edge_key(source, target, key))
        if self._framework == "drg":
            return self._encoded_edge(key, name, source, target, items)
        category = "roles"
        if self._framework == "sbn":
            if key == "member":
                return self._member(key, source, target)
            if self._labels[source] == "box" and name.isupper():
                return gloss_link(name, key, (source, target), items)
            category = predicate_category(name)
        return Gloss(category, name or "unlabelled", key, name, (source, target), family="role", items=items)

    def _encoded_edge(self, key: str, name: str, source: int, target: int, items: tuple[int, ...]) -> Gloss:
        kind = label_kind(name)
        if kind is LabelKind.ARGUMENT:
            return self._argument(key, name, source, target)
        if kind is LabelKind.MEMBER:
            return self._member(key, source, target)
        if kind is LabelKind.CONNECTOR or kind is LabelKind.PROPOSITION:
            return gloss_link(name, key, (source, target), items)
        wording = "{name}({0}) in {box}"
        if target in self._origins.reified:
            wording, items = "{0} in {box}", self._origins.behind(target)
        if kind is LabelKind.CONCEPT:
            lemma, part = split_concept(name)
            return Gloss("concepts", part, key, name, (target,), wording, source, "concept", lemma, items)
        return Gloss(
            predicate_category(name), name, key, name, (target,), wording, source, "role", None, items
        )

    def _argument(self, key: str, name: str, source: int, target: int) -> Gloss:
        reified = self._origins.reified
        condition, term = (source, target) if source in reified else (target, source)
        if condition not in reified:
            wording = "{name}({0}, {1})" if name else "edge({0}, {1})"
            return Gloss("arguments", "argument", key, name, (source, target), wording)
        place = 1 if key == "a1" or condition == target else 2
        wording = f"{{1}} as argument {place} of {{0}}"
        name, items = reified[condition][0], self._origins.behind(condition)
        return Gloss("arguments", "argument", (key, place), name, (condition, term), wording, items=items)

    def _member(self, key: str, box: int, member: int) -> Gloss:
        if (condition := self._origins.reified.get(member)) is not None:
            name, items = condition[0], self._origins.behind(member)
        else:
            name, items = self._labels[member] or "REF", self._origins.behind(edge_key(box, member, "in"))
        return Gloss("scope", "membership", key, name, (member,), "{0} in {box}", box, items=items)

    def _property(self, node: int, role: str, constant: str) -> Gloss:
        name, value = self._properties[node, role, constant]
        category = predicate_category(name) if self._framework == "sbn" else "properties"
        items = self._origins.behind((node, role, constant))
        # The metrics ignore case, so the constant is compared in lower case and shown as it was written.
        term = f'"{constant}"'
        wording = '{name}({0}, "' + value.replace("{", "{{").replace("}", "}}") + '")'
        return Gloss(category, name, (role, constant), name, (node, term), wording, None, "role", None, items)

    def _leaf(self, key: str, leaf: tuple[int, str, str], is_edge: bool) -> Gloss:
        """The split inventory gives a constant a node of its own."""
        whole = self._property(*leaf)
        constant = self._origins.variables[leaf] = f'"{self._properties[leaf][1]}"'
        if is_edge:
            return structs.replace(whole, key=key, arguments=(leaf[0], leaf), wording="{name}({0}, {1})")
        category = "names" if whole.category == "names" else "constants"
        wording, items = "the constant {name}", whole.items
        return Gloss(category, "constant", key, constant, (leaf,), wording, None, "constant", None, items)

    def _split(self, part: str, key: Hashable, node: int) -> Gloss:
        """One of the four triples of a concept in the split inventory."""
        whole = self._node("", node)
        return structs.replace(
            whole,
            key=key,
            wording=f"the {_SPLIT_PARTS[part]} of {whole.wording}",
            family=whole.family if part == "lemma" else None,
            lemma=whole.lemma if part == "sense" else None,
        )

    def _spelling(self, key: str, source: int, target: int) -> str:
        written = self._edges.get(edge_key(source, target, key), key)
        return written[: len(key)] if written.lower().endswith("-of") else written
