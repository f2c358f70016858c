"""From the graph of an SBN back to the SBN."""

from heapq import heappop, heappush

from drskit.core.errors import excerpt
from drskit.graphs.graph import Edge, Graph, Node, spelled
from drskit.sbn.items import CheckedSBN
from drskit.sbn.vocabulary import CONCEPT, CONNECTOR, INVERSE_ROLES, ROLE
from drskit.translation.draft import DraftBox, DraftConcept, no_sbn, require_shape, write_draft
from drskit.translation.spelling import sbn_constant


def graph_to_sbn(graph: Graph) -> CheckedSBN:
    """The SBN with these nodes and edges. It starts with the top, if that is a box with none above it.

    Raises RejectedError, with the node or edge at fault, if the graph is none of an SBN.
    """
    return graph_to_sbn_with_ids(graph)[0]


def graph_to_sbn_with_ids(graph: Graph) -> tuple[CheckedSBN, list[int]]:
    """As `graph_to_sbn`, with the id of the node of each of the SBN's boxes, and then of each concept."""
    return _Reader(graph).read()


class _Reader:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.labels = {node.id: node.label for node in graph.nodes}
        self.boxes: dict[int, DraftBox] = {}
        self.concepts: dict[int, DraftConcept] = {}
        self.members: set[int] = set()  # the concepts that have a box so far

    def read(self) -> tuple[CheckedSBN, list[int]]:
        for node in self.graph.nodes:
            self._add_node(node)
        for edge in self.graph.edges:
            self._add_edge(edge)
        for node_id in self.concepts:
            if node_id not in self.members:
                raise no_sbn(
                    self._name(node_id), "SBN puts each concept in a box, and this is a member of none"
                )
        boxes = self._parents_first()
        ids = {part: node_id for parts in (self.boxes, self.concepts) for node_id, part in parts.items()}
        concepts = [concept for box in boxes for concept in box.concepts]
        return write_draft(boxes), [ids[box] for box in boxes] + [ids[concept] for concept in concepts]

    def _name(self, node_id: int) -> str:
        """A node as a message shows it."""
        return f"node {node_id} ({excerpt(self.labels[node_id] or 'no label')})"

    def _add_node(self, node: Node) -> None:
        place = self._name(node.id)
        if node.label == "box":
            if node.properties:
                raise no_sbn(place, "in SBN only a concept has roles, not a box")
            self.boxes[node.id] = DraftBox()
            return
        concept = self.concepts[node.id] = DraftConcept(require_shape(node.label, CONCEPT, place))
        for name, value in zip(node.properties or (), node.values or (), strict=True):
            text = spelled(value)
            if value is None or any(character in text for character in '"\n\r'):
                raise no_sbn(place, f"the value of {excerpt(name)} is null, or holds a quote or a line break")
            concept.roles.append((require_shape(name, ROLE, place), sbn_constant(name, text)))

    def _add_edge(self, edge: Edge) -> None:
        place = (
            f"edge {excerpt(edge.label or '')} from {self._name(edge.source)} to {self._name(edge.target)}"
        )
        source, label, target = edge.source, edge.label, edge.target
        if edge.normal is not None:
            source, label, target = target, edge.normal, source
        if edge.attributes:
            raise no_sbn(place, "SBN has no attributes of edges")
        if label == "member":
            if source not in self.boxes or target not in self.concepts:
                raise no_sbn(place, "in SBN only a box has members, and they are concepts")
            if target in self.members:
                raise no_sbn(place, "in SBN a concept is a member of one box only")
            self.members.add(target)
            self.boxes[source].concepts.append(self.concepts[target])
        elif source in self.boxes and target in self.boxes:
            box = self.boxes[target]
            if box.parent is not None:
                raise no_sbn(place, "in SBN only one connector leads to a box")
            box.connector = require_shape(label, CONNECTOR, place)
            box.parent = self.boxes[source]
        else:
            role = require_shape(label, ROLE, place)
            self._add_role(source, role, target, inverted=edge.normal is not None, place=place)

    def _add_role(self, source: int, role: str, target: int, *, inverted: bool, place: str) -> None:
        if role in INVERSE_ROLES:
            raise no_sbn(place, f"SBN reads {role} as {role[:-2]} turned round; write {role[:-2]}-of")
        if role + "Of" in INVERSE_ROLES and target in self.concepts and (inverted or source in self.boxes):
            source, role, target = target, role + "Of", source
        if source in self.boxes:
            raise no_sbn(place, "in SBN only a concept has roles, not a box")
        argument = self.boxes[target] if target in self.boxes else self.concepts[target]
        self.concepts[source].roles.append((role, argument))

    def _parents_first(self) -> list[DraftBox]:
        """The boxes in the order of their nodes, tops first, as far as each can follow its parent."""
        tops = set(self.graph.tops)
        node_ids = sorted(self.boxes, key=lambda node_id: node_id not in tops)
        children: dict[DraftBox | None, list[int]] = {}  # as indices into node_ids
        for index, node_id in enumerate(node_ids):
            children.setdefault(self.boxes[node_id].parent, []).append(index)
        ready = children.get(None, [])  # a heap of the boxes whose parent is written
        ordered: dict[int, DraftBox] = {}
        while ready:
            node_id = node_ids[heappop(ready)]
            box = ordered[node_id] = self.boxes[node_id]
            for child in children.get(box, ()):
                heappush(ready, child)
        for node_id in self.boxes:
            if node_id not in ordered:
                reason = "the connectors that lead here form a loop, which SBN cannot write"
                raise no_sbn(self._name(node_id), reason)
        return list(ordered.values())
