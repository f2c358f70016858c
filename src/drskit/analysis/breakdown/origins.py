"""Which clauses or SBN items the nodes and edges of a graph come from."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import suppress

from drskit.analysis.breakdown.glosses import Term, is_constant
from drskit.drs.clauses import CONCEPT, PREDICATE, PROPOSITION, REFERENT, CheckedDRS
from drskit.encodings.choices import Encoding
from drskit.encodings.encoder import Encoder
from drskit.errors import RejectedError
from drskit.graph import Graph, Node
from drskit.sbn.items import CheckedSBN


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
    encoder = Encoder(encoding)
    encoder.encode(drs)
    return _of_clauses(drs, dict(enumerate(encoder.origins())))


def of_graph(graph: Graph) -> Origins:
    """A graph that was read as such has clauses behind it if it can be read back."""
    if graph.framework == "drg":
        with suppress(RejectedError):
            return _of_decoded(graph)
    origins = Origins(None)
    for node in graph.nodes:
        sort = "n" if graph.framework != "sbn" else "b" if node.label == "box" else "x"
        origins.variables[node.id] = f"{sort}{node.id}"
    return origins


def _of_decoded(graph: Graph) -> Origins:
    from drskit.encodings.decoder import decode_graph
    from drskit.encodings.readings import Readings

    drs, readings = decode_graph(graph, None).drs, Readings(graph)
    items = {clause: item for item, clause in enumerate(drs.clauses)}
    nodes: dict[int, str | int] = dict(readings.names)
    for statement in next(iter(readings)):
        place = statement.place
        if isinstance(place, Node) and readings.names[place.id] not in statement.clause[2:]:
            nodes[place.id] = items[statement.clause]
    return _of_clauses(drs, nodes)


def _of_clauses(drs: CheckedDRS, nodes: dict[int, str | int]) -> Origins:
    """`nodes` has the variable or constant that each node stands for, or the index of its clause."""
    origins = Origins(drs)
    items, node_of = origins.items, {origin: node for node, origin in nodes.items()}
    origins.variables = {node: origin for node, origin in nodes.items() if isinstance(origin, str)}
    clauses = set(drs.clauses)
    for item, (clause, kind) in enumerate(zip(drs.clauses, drs.kinds, strict=True)):
        name, terms = clause[1], clause[2:]
        if kind is CONCEPT:
            name, terms = f"{name}.{terms[0][1:-1]}", terms[1:]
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


def of_sbn(sbn: CheckedSBN) -> Origins:
    """For the nodes of `sbn_graph`: boxes are numbered first, then concepts."""
    origins = Origins(sbn)
    items, boxes = origins.items, len(sbn.connectors) + 1
    origins.variables = {box: f"b{box}" for box in range(boxes)}
    for box, connector in enumerate(sbn.connectors, 1):
        items[box].append(connector.item)
        items[edge_key(connector.parent, box, connector.name)].append(connector.item)
    for node, concept in enumerate(sbn.concepts, boxes):
        origins.variables[node] = f"x{node - boxes + 1}"
        items[node].append(concept.item)
        items[edge_key(concept.box, node, "in")].append(concept.item)
    for role in sbn.roles:
        source = boxes + role.source
        if role.constant is not None:
            items[source, role.name.lower(), role.constant.lower()].append(role.item)
            # The PMB 5 scorer sees only the first word.
            items[source, role.name.lower(), role.constant.lower().partition(" ")[0]].append(role.item)
        else:
            target = role.box if role.concept is None else boxes + role.concept
            for name in (role.name, role.name.removesuffix("Of")):
                items[edge_key(source, target, name)].append(role.item)
    return origins
