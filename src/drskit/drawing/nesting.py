"""Which box is drawn inside which, and which stand side by side."""

from collections import defaultdict

from drskit.boxes.model import BoxModel, Relation, boxes_used, conjoined_boxes, unmarked_presuppositions
from drskit.boxes.scope import LOGICAL, Effect, names_with
from drskit.drawing.diagram import (
    Diagram,
    DrawnBox,
    Phrase,
    Segment,
    add_as_text,
    bare_boxes,
    operator_phrase,
)
from drskit.drawing.implications import with_all_implications
from drskit.drawing.notation import SPACE, plain, sign, variable

MAX_DEPTH = 12
"""A box that lies deeper is drawn outside, like a new segment. So a walk over inner boxes may recurse."""

_MAX_TRIGGERS = 4
"""Boxes that the caption of a presupposed box names. Any others are listed with the relations."""

_DRAWN_INSIDE = LOGICAL | names_with(Effect.SEGMENT, Effect.ATTRIBUTION)


def nested(model: BoxModel) -> Diagram:
    """Operators hold their boxes, discourse relations join segments, and presupposed boxes stand apart."""
    return _Nesting(model).draw()


def _is_drawn_inside(relation: Relation) -> bool:
    return relation.nests or relation.name in _DRAWN_INSIDE


def _merged_boxes(model: BoxModel, wholes: dict[str, str]) -> dict[str, DrawnBox]:
    """The boxes to draw. What CONJUNCTION opens goes on in the box that it names, after a line "∧ b₃:"."""
    boxes = bare_boxes(model)
    for relation in model.relations:
        if relation.effect is Effect.CONJUNCTION:
            rest = boxes.pop(relation.targets[0])
            whole = boxes[wholes[rest.name]]
            heading = Phrase((*sign("∧"), SPACE, *variable(rest.name), *plain(":")), relation.items)
            whole.referents += rest.referents
            whole.conditions += [heading, *rest.conditions]
    return boxes


class _Nesting:
    """A box that presupposes another is called its trigger."""

    def __init__(self, model: BoxModel) -> None:
        wholes = conjoined_boxes(model)
        drawn = _merged_boxes(model, wholes)
        model = model.renamed(wholes) if wholes else model
        relations = [relation for relation in model.relations if relation.effect is not Effect.CONJUNCTION]
        names, relations = with_all_implications(model, relations + unmarked_presuppositions(model))
        self.boxes = {name: drawn.get(name) or DrawnBox(name, [], []) for name in names}
        self.boxes_used = boxes_used(model)
        self.diagram = Diagram()
        self.depths: dict[str, int] = {}  # of the boxes that have a place so far
        self.targets: set[str] = set()  # the boxes that a relation other than presupposition leads to
        self.inner_boxes: set[str] = set()  # those of them that belong inside another box
        self.outgoing: defaultdict[str, list[Relation]] = defaultdict(list)
        self.by_trigger: defaultdict[str, list[Relation]] = defaultdict(list)
        self.by_presupposed: defaultdict[str, list[Relation]] = defaultdict(list)
        self.captioned: set[Relation] = set()  # the presuppositions that a caption shows
        for relation in relations:
            if relation.effect is Effect.PRESUPPOSITION:
                self.by_trigger[relation.targets[0]].append(relation)
                self.by_presupposed[relation.box].append(relation)
            else:
                self.outgoing[relation.box].append(relation)
                self.targets.update(relation.targets)
                if _is_drawn_inside(relation):
                    self.inner_boxes.update(relation.targets)

    def draw(self) -> Diagram:
        # The boxes that nothing leads to come first. Any others that are left lie on a cycle, or too deep.
        for name in sorted(self.boxes, key=lambda name: name in self.targets or name in self.by_presupposed):
            if name in self.depths:
                continue
            self.depths[name] = 0
            pending = [Segment(self.boxes[name])]
            while pending:
                segment = pending.pop()
                self.diagram.segments.append(segment)
                pending += reversed(self._fill(segment))
        return self.diagram

    def _fill(self, segment: Segment) -> list[Segment]:
        """Place all that belongs in a segment, and return the segments that it leads to."""
        following = []
        boxes = [segment.box]
        for box in boxes:  # The list grows as boxes find their place.
            depth = self.depths[box.name]
            sequels = self._take_sequels(box.name) if 0 < depth < MAX_DEPTH else []
            for relation in self.outgoing.get(box.name, ()):
                targets = [self.boxes[name] for name in relation.targets]
                if not self._may_place(relation) or (len(targets) == 2 and depth == MAX_DEPTH):
                    add_as_text(relation, box, self.diagram)
                elif depth < MAX_DEPTH and (depth > 0 or _is_drawn_inside(relation)):
                    self._nest(box, operator_phrase(relation), targets)
                    boxes += targets
                else:
                    following.append(self._next_segment(relation))
            boxes += self._stack(box, sequels)
            for presupposition in self.by_trigger.get(box.name, ()):
                boxes += self._presuppose(presupposition, segment)
        return following

    def _take_sequels(self, name: str) -> list[Relation]:
        """Remove the discourse relations that lead from a box, and return them, the last one first."""
        relations = self.outgoing[name]
        self.outgoing[name] = [relation for relation in relations if relation.effect is not Effect.DISCOURSE]
        return [relation for relation in reversed(relations) if relation.effect is Effect.DISCOURSE]

    def _stack(self, first: DrawnBox, sequels: list[Relation]) -> list[DrawnBox]:
        """Place the discourse that goes on from an inner box in that box, one below the other."""
        placed = []
        while sequels:
            relation = sequels.pop()
            if self._may_place(relation):
                box = self.boxes[relation.targets[0]]
                label = (*variable(relation.box), SPACE, *plain(relation.name))
                self._nest(first, Phrase(label, relation.items), [box])
                placed.append(box)
                sequels += self._take_sequels(box.name)
            else:
                add_as_text(relation, self.boxes[relation.box], self.diagram)
        return placed

    def _may_place(self, relation: Relation) -> bool:
        """Whether this is the relation that gives its targets their place. A box is drawn only once."""
        targets = relation.targets
        if any(name in self.depths for name in targets) or len(set(targets)) < len(targets):
            return False
        return _is_drawn_inside(relation) or (len(targets) == 1 and targets[0] not in self.inner_boxes)

    def _next_segment(self, relation: Relation) -> Segment:
        target = relation.targets[0]
        self.depths[target] = 0
        label = (
            operator_phrase(relation) if relation.referent else Phrase(plain(relation.name), relation.items)
        )
        return Segment(self.boxes[target], relation.box, label)

    def _nest(self, outer: DrawnBox, symbol: Phrase, inner: list[DrawnBox]) -> None:
        outer.complexes.append((symbol, inner[0]) if len(inner) == 1 else (inner[0], symbol, inner[1]))
        for box in inner:
            self.depths[box.name] = self.depths[outer.name] + 1

    def _presuppose(self, presupposition: Relation, segment: Segment) -> list[DrawnBox]:
        """Place a presupposed box and return it, unless its place is elsewhere."""
        box, trigger = self.boxes[presupposition.box], self.boxes[presupposition.targets[0]]
        if box.name in self.depths or box.name in self.targets:
            if presupposition.items and presupposition not in self.captioned:
                add_as_text(presupposition, box, self.diagram)
            return []
        box.presupposed = True
        uses_inner_box = any(self.depths.get(used, 0) > 0 for used in self.boxes_used.get(box.name, ()))
        if uses_inner_box and self.depths[trigger.name] < MAX_DEPTH:
            # "Everyone loves his mother": outside, the box would leave a referent unbound.
            self._nest(trigger, Phrase(sign("∂"), presupposition.items), [box])
        else:
            self.depths[box.name] = 0
            segment.background.append((box, self._caption(presupposition)))
        return [box]

    def _caption(self, first: Relation) -> Phrase:
        others = [other for other in self.by_presupposed[first.box] if other is not first]
        shown = [first, *others][:_MAX_TRIGGERS]
        self.captioned.update(shown)
        parts = []
        for relation in shown:
            parts.append(Phrase(plain("presupposed by " if relation is first else ", ")))
            parts.append(Phrase(variable(relation.targets[0]), relation.items))
        words = tuple(run for part in parts for run in part.words)
        items = tuple(item for relation in shown for item in relation.items)
        return Phrase(words, items, tuple(parts) if len(shown) > 1 else ())
