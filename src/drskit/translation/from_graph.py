"""From the graph of an SBN back to the SBN."""

from heapq import heappop, heappush

from drskit.core.errors import RejectedError, excerpt, rejection
from drskit.graphs.graph import Edge, Graph, Node, spelled
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import CONCEPT, CONNECTOR, INVERSE_ROLES, ROLE
from drskit.translation.assembly import Box, Entity, assemble, require_shape
from drskit.translation.spelling import sbn_constant


def graph_to_sbn(graph: Graph) -> CheckedSBN:
    """The SBN with these nodes and edges. It starts with the top, if that is a box with none above it."""
    return _Reader(graph).read()


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.labels = {node.id: node.label for node in graph.nodes}
        self.boxes: dict[int, Box] = {}
        self.entities: dict[int, Entity] = {}
        self.members: set[int] = set()

    def read(self) -> CheckedSBN:
        for node in self.graph.nodes:
            self._add_node(node)
        for edge in self.graph.edges:
            self._add_edge(edge)
        for node_id in self.entities:
            if node_id not in self.members:
                raise _fault(
                    self._name(node_id), "SBN puts each concept in a box, and this is a member of none"
                )
        return assemble(self._parents_first())

    def _name(self, node_id: int) -> str:
        return f"node {node_id} ({excerpt(self.labels[node_id] or 'no label')})"

    def _add_node(self, node: Node) -> None:
        place = self._name(node.id)
        if node.label == "box":
            if node.properties:
                raise _fault(place, "in SBN only a concept has roles, not a box")
            self.boxes[node.id] = Box()
            return
        entity = self.entities[node.id] = Entity(require_shape(node.label, CONCEPT, place))
        for name, value in zip(node.properties or (), node.values or (), strict=True):
            text = spelled(value)
            if value is None or any(character in text for character in '"\n\r'):
                raise _fault(place, f"the value of {excerpt(name)} is null, or holds a quote or a line break")
            entity.roles.append((require_shape(name, ROLE, place), sbn_constant(name, text)))

    def _add_edge(self, edge: Edge) -> None:
        place = (
            f"edge {excerpt(edge.label or '')} from {self._name(edge.source)} to {self._name(edge.target)}"
        )
        source, label, target = edge.source, edge.label, edge.target
        if edge.normal is not None:
            source, label, target = target, edge.normal, source
        if edge.attributes:
            raise _fault(place, "SBN has no attributes of edges")
        if label == "member":
            if source not in self.boxes or target not in self.entities:
                raise _fault(place, "in SBN only a box has members, and they are concepts")
            if target in self.members:
                raise _fault(place, "in SBN a concept is a member of one box only")
            self.members.add(target)
            self.boxes[source].entities.append(self.entities[target])
        elif source in self.boxes and target in self.boxes:
            box = self.boxes[target]
            if box.parent is not None:
                raise _fault(place, "in SBN only one connector leads to a box")
            box.connector, box.parent = require_shape(label, CONNECTOR, place), source
        else:
            self._add_role(source, require_shape(label, ROLE, place), target, edge.normal is not None, place)

    def _add_role(self, source: int, role: str, target: int, inverted: bool, place: str) -> None:
        if role in INVERSE_ROLES:
            raise _fault(place, f"SBN reads {role} as {role[:-2]} turned round; write {role[:-2]}-of")
        if role + "Of" in INVERSE_ROLES and target in self.entities and (inverted or source in self.boxes):
            source, role, target = target, role + "Of", source
        if source in self.boxes:
            raise _fault(place, "in SBN only a concept has roles, not a box")
        self.entities[source].roles.append((role, self.entities.get(target, target)))

    def _parents_first(self) -> dict[int, Box]:
        """The boxes in the order of their nodes, as far as each can follow the box that it hangs off."""
        tops = set(self.graph.tops)
        children: dict[int | None, list[tuple[bool, int, int]]] = {}
        for rank, (key, box) in enumerate(self.boxes.items()):
            children.setdefault(box.parent, []).append((key not in tops, rank, key))
        ready = sorted(children.get(None, ()))
        ordered: dict[int, Box] = {}
        while ready:
            key = heappop(ready)[2]
            ordered[key] = self.boxes[key]
            for child in children.get(key, ()):
                heappush(ready, child)
        for key in self.boxes:
            if key not in ordered:
                raise _fault(
                    self._name(key), "the connectors that lead here form a loop, which SBN cannot write"
                )
        return ordered


def _fault(place: str, reason: str) -> RejectedError:
    return rejection("no-sbn", f"{place}: {reason}")
