"""Glosses for the nodes and edges of a graph, which the MRP metric and Smatch share."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import final

from msgspec import structs

from drskit.core.errors import RejectedError
from drskit.corpus.checking import CheckedContent
from drskit.corpus.routes import as_drs
from drskit.drs.clauses import CONCEPT, CheckedDRS, concept_name
from drskit.encodings.choices import MRP2020, Encoding
from drskit.encodings.encoder import encode_with_origins
from drskit.encodings.labels import LabelKind, label_kind
from drskit.encodings.origins import GraphOrigins
from drskit.graphs.graph import Graph
from drskit.matching import Fact
from drskit.metrics.glosses import PARTS_OF_SPEECH, Gloss, Glossary, Term, concept, connector, predicate
from drskit.sbn.graph import sbn_graph
from drskit.sbn.items import CheckedSBN, referent_names

_AMR_FRAME = re.compile(r"(.+)-\d\d")
_EDS_PREDICATE = re.compile(r"_([^_]+)_([a-z])(?:_.*)?")


@final
class GraphGlosser:
    """Makes a document's `graph`, and a gloss for each part of it that a metric counts.

    A metric calls the method for the kind of part. It passes the `key` that it compares, and gets a gloss
    that is spelled as the document is. A plain score has no glosser.
    """

    def __init__(self, content: CheckedContent, encoding: Encoding | None) -> None:
        self.graph, self._sources = _graph_and_sources(content, encoding)
        self._glosses: dict[int, Gloss] = {}
        self._framework = self.graph.framework
        self._labels = {node.id: node.label or "" for node in self.graph.nodes}
        self._conditions = self._sources.conditions
        self._names = {terms[-1] for name, terms in self._conditions.values() if name == "Name"}

    def keep(self, fact: int, gloss: Gloss) -> None:
        """Give the fact with this index its gloss. Of several parts that make one fact, the last counts."""
        self._glosses[fact] = gloss

    def glossary(self) -> Glossary:
        sources = self._sources
        return Glossary(list(self._glosses.values()), sources.variables, self._conditions, sources.content)

    def top(self, key: Hashable, node: int) -> Gloss:
        return Gloss("tops", "top", key, "top", (node,), "{0} is the top")

    def label(self, key: str, node: int) -> Gloss:
        """The label of a node."""
        name = self._labels[node]
        kind = label_kind(name) if self._framework == "drg" else None
        if kind is LabelKind.CONSTANT:
            gloss = _constant(name, key, node, is_name=name in self._names)
        elif kind is LabelKind.PREDICATE:
            gloss = predicate(name, key, (node,))
        elif self._framework == "sbn" and name == "box":
            gloss = Gloss("scope", "box", key, name, (node,))
        elif self._framework in ("drg", "sbn"):
            gloss = concept(name, key, node)
        else:
            gloss = _foreign_concept(name, key, node)
        # The node of a whole condition is spelled as that condition, name and all.
        wording = "{0}" if node in self._conditions else gloss.wording
        return structs.replace(gloss, wording=wording, items=self._sources.behind(node))

    def property(self, node: int, name: str, value: str, compared: str | None = None) -> Gloss:
        """A role with a constant. The metric compares the value in lower case, unless `compared` is given."""
        compared = value.lower() if compared is None else compared
        gloss = predicate(name, (name.lower(), compared), (node, f'"{compared}"'))
        escaped = value.replace("{", "{{").replace("}", "}}")
        return structs.replace(
            gloss,
            category=gloss.category if self._framework == "sbn" else "properties",
            wording='{name}({0}, "' + escaped + '")',
            items=self._sources.behind(_property_key(node, name, value)),
        )

    def leaf(self, key: str, leaf: Term, value: str, of_property: Gloss) -> Gloss:
        """The node that a metric makes for the value of a property."""
        name = self._sources.variables[leaf] = f'"{value}"'
        return _constant(name, key, leaf, of_property.category == "names").coming_from(of_property.items)

    def anchor(self, node: int, spans: tuple[tuple[int, int], ...]) -> Gloss:
        name = " ".join(f"{start}:{end}" for start, end in spans)
        return Gloss("anchors", "anchor", ("anchor", spans), name, (node,), "{0} at characters {name}")

    def edge(self, fact: Fact, written: str | None) -> Gloss:
        """An edge, given as the metric's key, source and target, and with its label as it is `written`."""
        key, source, target = fact
        name = _spelling(key, written)
        if self._framework == "drg":
            gloss = self._encoded_edge(key, name, source, target)
        elif self._framework != "sbn":
            gloss = Gloss("roles", name or "unlabelled", key, name, (source, target), family="role")
        elif key == "member":
            gloss = self._membership(key, source, target)
        elif self._labels[source] == "box" and name.isupper():
            gloss = connector(name, key, (source, target))
        else:
            gloss = structs.replace(predicate(name, key, (source, target)), label=name or "unlabelled")
        return gloss.coming_from(self._sources.behind(_edge_key(source, target, key)))

    def attribute(self, edge: Fact, written: str | None, name: str, value: str) -> Gloss:
        """An attribute of an edge, which is given as for `edge`."""
        key, source, target = edge
        return Gloss(
            category="properties",
            label=f"{name} (of an edge)",
            key=("attribute", key, name, value),
            name=f"{_spelling(key, written)} with {name} = {value}",
            arguments=(source, target),
            wording="{0} to {1}: {name}",
        )

    def _encoded_edge(self, key: str, name: str, source: int, target: int) -> Gloss:
        kind = label_kind(name)
        if kind is LabelKind.ARGUMENT:
            return self._argument(key, name, source, target)
        if kind is LabelKind.MEMBER:
            return self._membership(key, source, target)
        if kind is LabelKind.CONNECTOR or kind is LabelKind.PROPOSITION:
            return connector(name, key, (source, target))
        # What is left leads from a box, and has the name of a concept, a role or a comparison.
        gloss = concept(name, key, target) if kind is LabelKind.CONCEPT else predicate(name, key, (target,))
        if target in self._conditions:
            gloss = structs.replace(gloss, wording="{0}")
        return gloss.in_box(source)

    def _argument(self, key: str, name: str, source: int, target: int) -> Gloss:
        """An edge between the node of a condition and one of its arguments."""
        if source in self._conditions:
            condition, term, place = source, target, 1 if key == "a1" else 2
        elif target in self._conditions:
            condition, term, place = target, source, 1
        else:
            wording = "{name}({0}, {1})" if name else "edge({0}, {1})"
            return Gloss("arguments", "argument", key, name, (source, target), wording)
        name = self._conditions[condition][0]
        wording = f"{{1}} as argument {place} of {{0}}"
        return Gloss("arguments", "argument", (key, place), name, (condition, term), wording)

    def _membership(self, key: str, box: int, member: int) -> Gloss:
        name = self._conditions[member][0] if member in self._conditions else self._labels[member] or "REF"
        return Gloss("scope", "membership", key, name, (member,), "{0}").in_box(box)


def _constant(name: str, key: str, node: Term, is_name: bool) -> Gloss:
    category = "names" if is_name else "constants"
    return Gloss(category, "constant", key, name, (node,), "the constant {name}", family="constant")


def _foreign_concept(name: str, key: str, node: int) -> Gloss:
    """A node label of another framework, such as AMR's ``want-01`` or EDS's ``_want_v_1``."""
    lemma, label = None, "other"
    if found := _EDS_PREDICATE.fullmatch(name):
        lemma, label = found[1], PARTS_OF_SPEECH.get(found[2], "other")
    elif found := _AMR_FRAME.fullmatch(name):
        lemma, label = found[1], "frame"
    return Gloss("concepts", label, key, name, (node,), family="concept", lemma=lemma)


def _spelling(key: str, written: str | None) -> str:
    """The label of an edge in the document's own case, without an ``-of`` that the metric has undone."""
    start = (written or "")[: len(key)]
    return start if start.lower() == key else key


# Where the parts of a graph come from


class _Sources:
    """Names for the nodes of a graph, and the clauses or items of `content` behind each part of it."""

    def __init__(self, content: CheckedDRS | CheckedSBN | None) -> None:
        self.content = content
        self.variables: dict[Term, str] = {}
        self.conditions: dict[Term, tuple[str, tuple[str, ...]]] = {}
        self.items: defaultdict[Hashable, list[int]] = defaultdict(list)
        """By the id of a node, by `_edge_key` or by `_property_key`."""

    def behind(self, part: Hashable) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.items.get(part, ())))


def _edge_key(source: int, target: int, label: str) -> Hashable:
    """What stays the same when a metric puts an edge in lower case, or turns it round."""
    return frozenset((source, target)), label.lower().removesuffix("-of")


def _property_key(node: int, name: str, value: str) -> Hashable:
    return node, name.lower(), value.lower()


def _graph_and_sources(content: CheckedContent, encoding: Encoding | None) -> tuple[Graph, _Sources]:
    """The graph that `as_graph` gives, with its sources."""
    if isinstance(content, Graph) and (content.framework != "sbn" or encoding is None):
        return content, _sources_of_graph(content)
    if isinstance(content, CheckedSBN) and encoding is None:
        graph = sbn_graph(content)
        return graph, _sources_of_sbn(content, [node.id for node in graph.nodes])
    graph, origins = encode_with_origins(as_drs(content, encoding), encoding or MRP2020)
    return graph, _sources_of_drs(origins)


def _sources_of_graph(graph: Graph) -> _Sources:
    """A graph that was read as such has clauses or items behind it only if it stands for a DRS or an SBN."""
    with suppress(RejectedError):
        if graph.framework == "drg":
            from drskit.encodings.decoder import decode_graph

            return _sources_of_drs(decode_graph(graph, None, None).origins())
        if graph.framework == "sbn":
            from drskit.translation.from_graph import graph_to_sbn_with_ids

            return _sources_of_sbn(*graph_to_sbn_with_ids(graph))
    sources = _Sources(None)
    for node in graph.nodes:
        letter = "n"
        if graph.framework == "sbn":
            letter = "b" if node.label == "box" else "x"
        sources.variables[node.id] = f"{letter}{node.id}"
    return sources


def _sources_of_drs(origins: GraphOrigins) -> _Sources:
    drs = origins.drs
    sources = _Sources(drs)
    sources.variables.update(origins.names.items())
    for node, item in origins.reified.items():
        clause = drs.clauses[item]
        is_concept = drs.kinds[item] is CONCEPT
        sources.conditions[node] = (
            (concept_name(clause), clause[3:]) if is_concept else (clause[1], clause[2:])
        )
    sources.items.update(origins.nodes.items())
    for (source, target, label), items in origins.edges.items():
        sources.items[_edge_key(source, target, label or "")] += items
    return sources


def _sources_of_sbn(sbn: CheckedSBN, ids: Sequence[int]) -> _Sources:
    """`ids` has the node of each box, and then that of each concept."""
    box_count = len(sbn.connectors) + 1
    boxes, concepts = ids[:box_count], ids[box_count:]
    sources = _Sources(sbn)
    sources.variables.update((node, f"b{box}") for box, node in enumerate(boxes))
    sources.variables.update(zip(concepts, referent_names(sbn), strict=True))
    items = sources.items
    for node, opener in zip(boxes[1:], sbn.connectors, strict=True):
        items[node].append(opener.item)
        if opener.parent is not None:
            items[_edge_key(boxes[opener.parent], node, opener.name)].append(opener.item)
    for node, member in zip(concepts, sbn.concepts, strict=True):
        items[node].append(member.item)
        items[_edge_key(boxes[member.box], node, "member")].append(member.item)
    for role in sbn.roles:
        source = concepts[role.source]
        if role.constant is not None:
            items[_property_key(source, role.name, role.constant)].append(role.item)
            continue
        target = boxes[role.box or 0] if role.concept is None else concepts[role.concept]
        # A metric may or may not turn an inverse role round.
        for name in (role.name, role.name.removesuffix("Of")):
            items[_edge_key(source, target, name)].append(role.item)
    return sources
