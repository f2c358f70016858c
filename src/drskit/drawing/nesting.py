"""Which box goes inside which, and which stand side by side."""

from collections import defaultdict

from drskit.drawing.contents import Contents, Link
from drskit.drawing.diagram import Diagram, DrawnBox, Phrase, Segment, bare_boxes, operator, state
from drskit.drawing.notation import CONNECTIVES, PREFIXES, joined, plain, sign, variable

MAX_DEPTH = 12
"""A box that lies deeper is drawn outside, like a new segment. So a walk over inner boxes may recurse."""

_MOST_TRIGGERS = 4
"""Boxes that the caption of a presupposed box names. Any others are listed with the relations."""

_EMBEDDING = frozenset([*PREFIXES, *CONNECTIVES, "DRS", "ATTRIBUTION", "CONDITION", "CONSEQUENCE"])


def nested(contents: Contents) -> Diagram:
    """Operators hold their boxes, discourse relations join segments, and presuppositions project."""
    return _Nesting(contents).diagram()


def _embeds(link: Link) -> bool:
    return link.name in _EMBEDDING or link.referent is not None


def _with_implications(links: list[Link]) -> list[Link]:
    """``b CONDITION p`` and ``p CONSEQUENCE q`` as the one link ``b IMP p q``."""
    conditions = {link.targets[0]: at for at, link in enumerate(links) if link.name == "CONDITION"}
    merged = dict(enumerate(links))
    for at, link in enumerate(links):
        if link.name == "CONSEQUENCE" and (start := conditions.pop(link.source, None)) is not None:
            first = links[start]
            if len(first.targets + link.targets) == 2:
                merged[start] = Link(
                    first.source, "IMP", first.targets + link.targets, first.items + link.items
                )
                del merged[at]
    return list(merged.values())


class _Nesting:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.boxes = bare_boxes(contents)
        self.result = Diagram()
        self.depths: dict[str, int] = {}  # of the boxes that have a place
        self.homes = {name: box for box, referents in contents.referents.items() for name, _ in referents}
        links = _with_implications(contents.links)
        self.embedded = {box for link in links if _embeds(link) for box in link.targets}
        self.reached = {box for link in links if link.name != "PRESUPPOSITION" for box in link.targets}
        self.outgoing: defaultdict[str, list[Link]] = defaultdict(list)
        self.presuppositions: defaultdict[str, list[Link]] = defaultdict(list)  # by the presupposing box
        self.triggers: defaultdict[str, list[Link]] = defaultdict(list)  # by the presupposed box
        self.captioned: set[Link] = set()
        for link in links + self._unmarked_presuppositions():
            if link.name == "PRESUPPOSITION" and len(link.targets) == 1:
                self.presuppositions[link.targets[0]].append(link)
                self.triggers[link.source].append(link)
            else:
                self.outgoing[link.source].append(link)

    def _unmarked_presuppositions(self) -> list[Link]:
        """PMB 2 has no clause for them: they are the free boxes whose referents other boxes use."""
        free = self.boxes.keys() - self.reached - set(self.contents.tops)
        free -= {link.source for link in self.contents.links if link.name == "PRESUPPOSITION"}
        links = []
        for box in self.boxes if free else ():
            for home in self._suppliers(box):
                if home in free and home != box:
                    free.remove(home)
                    links.append(Link(home, "PRESUPPOSITION", (box,), ()))
        return links

    def _suppliers(self, box: str) -> list[str]:
        """The boxes that introduce the referents which this one uses."""
        terms = (term for atom in self.contents.atoms[box] for term in atom.terms)
        return [self.homes[term] for term in terms if term in self.homes]

    def diagram(self) -> Diagram:
        # The boxes that nothing leads to come first. Any others that are left lie on a cycle, or too deep.
        for name in sorted(self.boxes, key=lambda name: name in self.reached or name in self.triggers):
            if name not in self.depths:
                self.depths[name] = 0
                segments = [Segment(self.boxes[name])]
                while segments:
                    self.result.segments.append(segment := segments.pop())
                    segments += reversed(self._fill(segment))
        return self.result

    def _fill(self, segment: Segment) -> list[Segment]:
        """Place all that belongs in a segment, and return the segments that it leads to."""
        following = []
        boxes = [segment.box]
        for box in boxes:  # The list grows as boxes find their place.
            depth = self.depths[box.name]
            for link in self.outgoing.get(box.name, ()):
                inner = [self.boxes[name] for name in link.targets]
                if not self._may_place(link) or (len(inner) == 2 and depth == MAX_DEPTH):
                    state(link, box, self.result)
                elif depth < MAX_DEPTH and (depth or _embeds(link)):
                    boxes += self._nest(box, operator(link), inner)
                else:
                    self.depths[inner[0].name] = 0
                    name = operator(link) if link.referent else Phrase(plain(link.name), link.items)
                    following.append(Segment(inner[0], box.name, name))
            for link in self.presuppositions.get(box.name, ()):
                boxes += self._presuppose(link, box, segment)
        return following

    def _may_place(self, link: Link) -> bool:
        if any(name in self.depths for name in link.targets) or len(set(link.targets)) < len(link.targets):
            return False
        return _embeds(link) or (len(link.targets) == 1 and link.targets[0] not in self.embedded)

    def _nest(self, outer: DrawnBox, operator: Phrase, inner: list[DrawnBox]) -> list[DrawnBox]:
        outer.complexes.append((operator, inner[0]) if len(inner) == 1 else (inner[0], operator, inner[1]))
        for box in inner:
            self.depths[box.name] = self.depths[outer.name] + 1
        return inner

    def _presuppose(self, link: Link, trigger: DrawnBox, segment: Segment) -> list[DrawnBox]:
        box = self.boxes[link.source]
        if box.name in self.depths or box.name in self.reached:
            if link.items and link not in self.captioned:
                state(link, box, self.result)
            return []
        box.presupposed = True
        # "Everyone loves his mother": outside, the box would leave a referent unbound.
        trapped = any(self.depths.get(home) for home in self._suppliers(box.name))
        if trapped and self.depths[trigger.name] < MAX_DEPTH:
            return self._nest(trigger, Phrase(sign("∂"), link.items), [box])
        self.depths[box.name] = 0
        others = [other for other in self.triggers[box.name] if other is not link]
        links = [link, *others[: _MOST_TRIGGERS - 1]]
        self.captioned.update(links)
        names = joined([variable(each.targets[0]) for each in links], ", ")
        items = tuple(item for each in links for item in each.items)
        segment.background.append((box, Phrase((*plain("presupposed by "), *names), items)))
        return [box]
