"""Which clauses or SBN items the nodes and edges of a graph come from."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress

from drskit.analysis.breakdown.glosses import Term, is_constant
from drskit.core.errors import RejectedError
from drskit.drs.clauses import CONCEPT, PREDICATE, PROPOSITION, REFERENT, CheckedDRS, concept_name
from drskit.encodings.choices import Encoding
from drskit.encodings.encoder import encode_with_origins
from drskit.encodings.origins import GraphOrigins
from drskit.graphs.graph import Graph
from drskit.matching import FactSet, match
from drskit.metrics.smatch_facts import smatch_facts
from drskit.sbn.graph import sbn_graph
from drskit.sbn.items import CheckedSBN, referent_names


def edge_key(source: Hashable, target: Hashable, label: str) -> Hashable:
    """What stays the same when a metric lower-cases an edge, or turns it round."""
    return frozenset((source, target)), label.lower().removesuffix("-of")


class Origins:
    """Names for the nodes of a graph, and the items of its `source` behind each part of it."""

    def __init__(self, source: CheckedDRS | CheckedSBN | None) -> None:
        self.source = source
        self.variables: dict[Term, str] = {}
        self.reified: dict[Term, tuple[str, tuple[str, ...]]] = {}
        self.items: defaultdict[Hashable, list[int]] = defaultdict(list)
        """By node, by `edge_key`, or by a node with the lower-cased name and value of a property."""

    def behind(self, place: Hashable) -> tuple[int, ...]:
        return tuple(dict.fromkeys(self.items.get(place, ())))


def of_encoded(drs: CheckedDRS, encoding: Encoding) -> Origins:
    return _of_clauses(encode_with_origins(drs, encoding)[1])


def of_graph(graph: Graph) -> Origins:
    """A graph that was read as such has clauses or items behind it if it can be read back."""
    with suppress(RejectedError):
        if graph.framework == "drg":
            return _of_decoded(graph)
        if graph.framework == "sbn" and (origins := _of_sbn_graph(graph)):
            return origins
    origins = Origins(None)
    for node in graph.nodes:
        sort = "n" if graph.framework != "sbn" else "b" if node.label == "box" else "x"
        origins.variables[node.id] = f"{sort}{node.id}"
    return origins


def _of_sbn_graph(graph: Graph) -> Origins | None:
    from drskit.translation.from_graph import graph_to_sbn

    sbn = graph_to_sbn(graph)
    # Writing the SBN puts the nodes in another order, which the match of the two graphs undoes.
    copy = sbn_graph(sbn)
    ours, theirs = (FactSet(smatch_facts(one, "compact")) for one in (copy, graph))
    ids = match(ours, theirs).mapping
    return of_sbn(sbn, [ids[node.id] for node in copy.nodes]) if len(ids) == len(copy.nodes) else None


def _of_decoded(graph: Graph) -> Origins:
    from drskit.encodings.decoder import decode_graph

    return _of_clauses(decode_graph(graph, None, None).origins())


def _of_clauses(traced: GraphOrigins) -> Origins:
    drs = traced.drs
    nodes: dict[int, str | int] = {**traced.names, **traced.reified}
    origins = Origins(drs)
    items, node_of = origins.items, {origin: node for node, origin in nodes.items()}
    origins.variables = {node: origin for node, origin in nodes.items() if isinstance(origin, str)}
    clauses = set(drs.clauses)
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        name, terms = clause[1], clause[2:]
        if kind is CONCEPT:
            name, terms = concept_name(clause), terms[1:]
        box, ends = node_of.get(clause[0]), [node_of.get(term) for term in terms]
        places: list[Hashable] = [end for end, term in zip(ends, terms, strict=True) if is_constant(term)]
        if item in node_of:
            origins.reified[node_of[item]] = name, terms
            places.append(node_of[item])
        elif kind is CONCEPT:
            places += [ends[0], edge_key(box, ends[0], name)]
            if (clause[0], "REF", terms[0]) not in clauses:
                places.append(edge_key(box, ends[0], "in"))
        elif kind is REFERENT:
            places.append(edge_key(box, ends[0], "in"))
        elif kind is not PREDICATE:
            places.append(edge_key(box, ends[0], "in" if kind is PROPOSITION else name))
            places += [edge_key(ends[0], end, name) for end in ends[1:]]
        for place in places:
            items[place].append(item)
    return origins


def of_sbn(sbn: CheckedSBN, ids: Sequence[int] | None = None) -> Origins:
    """`ids` has the node of each box and then of each concept; by default, that of `sbn_graph`."""
    ids = ids or range(len(sbn.connectors) + 1 + len(sbn.concepts))
    boxes, concepts = ids[: len(sbn.connectors) + 1], ids[len(sbn.connectors) + 1 :]
    origins = Origins(sbn)
    items = origins.items
    origins.variables = {node: f"b{box}" for box, node in enumerate(boxes)}
    origins.variables.update(zip(concepts, referent_names(sbn), strict=True))
    for node, connector in zip(boxes[1:], sbn.connectors, strict=True):
        items[node].append(connector.item)
        if connector.parent is not None:
            items[edge_key(boxes[connector.parent], node, connector.name)].append(connector.item)
    for node, concept in zip(concepts, sbn.concepts, strict=True):
        items[node].append(concept.item)
        items[edge_key(boxes[concept.box], node, "in")].append(concept.item)
    for role in sbn.roles:
        source = concepts[role.source]
        if role.constant is not None:
            # The PMB 5 scorer sees only the first word.
            for constant in (role.constant, role.constant.partition(" ")[0]):
                items[source, role.name.lower(), constant.lower()].append(role.item)
        else:
            target = boxes[role.box or 0] if role.concept is None else concepts[role.concept]
            for name in (role.name, role.name.removesuffix("Of")):
                items[edge_key(source, target, name)].append(role.item)
    return origins
