"""Power's (1999) scoped graph: referents as nodes, roles as edges, and boxes as frames around them."""

from drskit.drawing.contents import Atom, Contents
from drskit.drawing.diagram import DrawnBox, Phrase
from drskit.drawing.nesting import nested
from drskit.drawing.network import Arc, Frame, Network, Vertex
from drskit.drawing.notation import COMPARISONS, Words, formula, joined, plain, sign, term, variable
from drskit.encodings.labels import NodeKind


def scoped_network(contents: Contents) -> Network:
    """The frames nest as the boxes of the nested view do."""
    return _Scoping(contents).network


class _Scoping:
    def __init__(self, contents: Contents) -> None:
        diagram = nested(contents)
        self.network = Network(caption=[line.words for line in diagram.relations])
        self.frames: dict[str, int] = {}
        self.referents: dict[tuple[str, str], int] = {}  # by box and name
        self.homes: dict[str, str] = {}
        self.linked = {item for link in contents.links for item in link.items}
        for segment in diagram.segments:
            for box, caption in segment.background:
                self._frame(box, joined([variable(box.name), caption.words], " "), None)
            title = variable(segment.box.name)
            if segment.source is not None and segment.relation is not None:
                relation = formula(segment.relation.text, segment.source, segment.box.name)
                title = joined([title, relation], " in ")
            self._frame(segment.box, title, None)
        for name, referents in contents.referents.items():
            for referent in dict(referents):
                self.homes.setdefault(referent, name)
                vertex = Vertex(NodeKind.REFERENT, [variable(referent)], frame=self.frames[name])
                self.referents[name, referent] = self.network.add(vertex)
            if not referents:  # Graphviz leaves an empty frame out.
                self.network.add(Vertex(None, [], frame=self.frames[name]))
        for name, atoms in contents.atoms.items():
            for atom in atoms:
                self._state(atom, name)

    def _frame(self, box: DrawnBox, title: Words, parent: int | None) -> None:
        index = self.frames[box.name] = len(self.network.frames)
        about_boxes = [line.words for line in box.conditions if line.items[0] in self.linked]
        self.network.frames.append(Frame([title, *about_boxes], parent, box.presupposed))
        for parts in box.complexes:
            spelled = [part.words if isinstance(part, Phrase) else variable(part.name) for part in parts]
            whole = joined(spelled, " ")
            for part in parts:
                if isinstance(part, DrawnBox):
                    named = (*variable(part.name), *plain(" in ")) if len(parts) == 3 else ()
                    self._frame(part, named + whole, index)

    def _state(self, atom: Atom, box: str) -> None:
        """A condition counts as in the frame of its first argument, unless its label names another."""
        ends = [self._vertex(field, box) for field in atom.terms]
        subject = self.network.vertices[ends[0]]
        words = sign(COMPARISONS[atom.name]) if atom.name in COMPARISONS else plain(atom.name)
        if subject.frame != self.frames[box]:
            words = (*words, *plain(" in "), *variable(box))
        if len(ends) == 1:
            subject.lines.append(words)
        else:
            self.network.arcs.append(Arc(ends[0], ends[1], words))

    def _vertex(self, field: str, box: str) -> int:
        if field[0] == '"':
            return self.network.add(Vertex(NodeKind.CONSTANT, [term(field)], frame=self.frames[box]))
        return self.referents.get((box, field), self.referents[self.homes[field], field])
