"""Power's (1999) scoped graph: referents as nodes, roles as edges, and boxes as frames around them."""

from drskit.boxes.model import Box, BoxModel, Condition, conjoined_boxes
from drskit.drawing.diagram import DrawnBox, Phrase, Segment
from drskit.drawing.nesting import nested
from drskit.drawing.network import Arc, Frame, Network, Vertex
from drskit.drawing.notation import COMPARISONS, Words, formula, joined, plain, sign, term, variable
from drskit.encodings.labels import NodeKind


def scoped_network(model: BoxModel) -> Network:
    """The frames nest as the boxes of the nested view do."""
    return _Scoping(model).network


class _Scoping:
    def __init__(self, model: BoxModel) -> None:
        diagram = nested(model)
        model = model.renamed(conjoined_boxes(model))
        self.network = Network(caption=[line.words for line in diagram.relations])
        self.frames: dict[str, int] = {}  # box -> the index of its frame
        self.referents: dict[tuple[str, str], int] = {}  # box and referent -> the index of its vertex
        self.first_vertices: dict[str, int] = {}  # referent -> its vertex in the first box that has it
        self.relation_items = {item for relation in model.relations for item in relation.items}
        for segment in diagram.segments:
            self._add_segment(segment)
        for name, box in model.boxes.items():
            self._add_referents(name, box)
        for box in model.boxes.values():
            for condition in box.conditions:
                self._add_condition(condition)

    def _add_segment(self, segment: Segment) -> None:
        for box, caption in segment.background:
            self._add_frame(box, joined([variable(box.name), caption.words], " "), None)
        title = variable(segment.box.name)
        if segment.source is not None and segment.relation is not None:
            relation = formula(segment.relation.text, segment.source, segment.box.name)
            title = joined([title, relation], " in ")
        self._add_frame(segment.box, title, None)

    def _add_referents(self, name: str, box: Box) -> None:
        for referent in dict.fromkeys(referent.name for referent in box.referents):
            vertex = self.network.add(
                Vertex(NodeKind.REFERENT, [variable(referent)], frame=self.frames[name])
            )
            self.referents[name, referent] = vertex
            self.first_vertices.setdefault(referent, vertex)
        if not box.referents:  # Graphviz leaves an empty frame out.
            self.network.add(Vertex(None, [], frame=self.frames[name]))

    def _add_frame(self, box: DrawnBox, title: Words, parent: int | None) -> None:
        """Add the frame of a box, and those of the boxes inside it."""
        index = self.frames[box.name] = len(self.network.frames)
        about_boxes = [line.words for line in box.conditions if line.items[0] in self.relation_items]
        self.network.frames.append(Frame([title, *about_boxes], parent, box.presupposed))
        for parts in box.complexes:
            spelled = [part.words if isinstance(part, Phrase) else variable(part.name) for part in parts]
            whole = joined(spelled, " ")
            for part in parts:
                if isinstance(part, DrawnBox):
                    named = (*variable(part.name), *plain(" in ")) if len(parts) == 3 else ()
                    self._add_frame(part, named + whole, index)

    def _add_condition(self, condition: Condition) -> None:
        """A condition counts as in the frame of its first argument, unless its label names another."""
        box, name = condition.box, condition.name
        ends = [self._vertex(field, box) for field in condition.terms]
        subject = self.network.vertices[ends[0]]
        words = sign(COMPARISONS[name]) if name in COMPARISONS else plain(name)
        if subject.frame != self.frames[box]:
            words = (*words, *plain(" in "), *variable(box))
        if condition.is_concept:
            subject.lines.append(words)
        else:
            self.network.arcs.append(Arc(ends[0], ends[1], words))

    def _vertex(self, field: str, box: str) -> int:
        if field[0] == '"':
            return self.network.add(Vertex(NodeKind.CONSTANT, [term(field)], frame=self.frames[box]))
        return self.referents.get((box, field), self.first_vertices[field])
