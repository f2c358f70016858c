"""Where the boxes of a diagram go, on paper or on the grid of a terminal.

Text and boxes become blocks, which are set in rows and columns to make larger blocks. Throughout, `room`
is the width that is left for something.
"""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct, structs

from drskit.drawing.diagram import Diagram, DrawnBox, Phrase, Segment
from drskit.drawing.notation import Words, variable
from drskit.drawing.scene import Medium, PlacedText, Scene, Shape, paragraph

_COLUMN_LINES = 28
"""A box with more conditions sets them in several columns, if there is room."""


def lay_out_boxes(diagram: Diagram, medium: Medium, width: int, title: str | None) -> Scene:
    """The diagram as a scene. Boxes move to a new row where they would pass `width` characters."""
    layout = _Layout(medium, width * medium.cell)
    return _as_scene(layout.page(diagram, paragraph(title or "", width)))


# Blocks


class Block(Struct):
    """A rectangle of known size. Its `marks` and `inner` blocks are placed from its top left corner."""

    width: int = 0
    height: int = 0
    inner: "list[tuple[int, int, Block]]" = []
    marks: list[Shape | PlacedText] = []

    def put(self, block: "Block", x: int, y: int) -> None:
        """Place a block inside this one, which grows to hold it."""
        self.inner.append((x, y, block))
        self.width = max(self.width, x + block.width)
        self.height = max(self.height, y + block.height)


def row(blocks: list[Block], gap: int, centred: bool = False) -> Block:
    """The blocks side by side, level at the top or else `centred`."""
    height = max((block.height for block in blocks), default=0)
    whole = Block()
    for block in blocks:
        x = whole.width + gap if whole.inner else 0
        y = (height - block.height) // 2 if centred else 0
        whole.put(block, x, y)
    return whole


def column(blocks: Iterable[Block], gap: int = 0) -> Block:
    """The blocks one below the other. Empty blocks take no room."""
    whole = Block()
    for block in blocks:
        if block.height:
            whole.put(block, 0, whole.height + gap if whole.inner else 0)
    return whole


def runs(blocks: list[Block], gap: int, room: int, upright: bool = False) -> list[list[Block]]:
    """Split the blocks into runs that fit in the room, side by side or else `upright`."""
    found: list[list[Block]] = []
    used = 0
    for block in blocks:
        size = block.height if upright else block.width
        used += gap + size
        if not found or used > room:
            found.append([])
            used = size
        found[-1].append(block)
    return found


def wrapped(blocks: list[Block], gap: int, leading: int, room: int) -> Block:
    """The blocks in as many rows as they need, with `leading` between the rows."""
    return column((row(run, gap) for run in runs(blocks, gap, room)), leading)


def _as_scene(whole: Block) -> Scene:
    """The marks of a block and of all blocks in it, at their places on the page."""
    scene = Scene(whole.width, whole.height, [], [])
    pending = [(0, 0, whole)]
    while pending:
        x, y, block = pending.pop()
        for mark in block.marks:
            if isinstance(mark, PlacedText):
                scene.labels.append(structs.replace(mark, x=x + mark.x, y=y + mark.y))
            else:
                scene.shapes.append(
                    structs.replace(mark, points=tuple((x + a, y + b) for a, b in mark.points))
                )
        pending += [(x + dx, y + dy, inner) for dx, dy, inner in reversed(block.inner)]
    return scene


# Setting a diagram


class _SetSegment(Struct):
    """A segment in its row: the arrow that leads to it, its background, and its box below that."""

    arrow: Block
    background: Block
    box: Block

    @property
    def width(self) -> int:
        return self.arrow.width + max(self.background.width, self.box.width)


class _Layout:
    def __init__(self, medium: Medium, room: int) -> None:
        self.medium = medium
        self.room = room
        self.gap = 2 * medium.cell  # between boxes, and between columns
        self.inset = medium.strip + ceil(medium.cell * 2 / 3)  # from the edge of a box to its text

    def page(self, diagram: Diagram, title: list[Words]) -> Block:
        """The title, the rows of boxes, and the list of relations."""
        segments = diagram.segments
        rows = [self._single_segment(segments[0])] if len(segments) == 1 else self._discourse(segments)
        relations = self._conditions(diagram.relations, self.room)
        return column([column(map(self._text, title)), *rows, relations], self.medium.line)

    def _single_segment(self, segment: Segment) -> Block:
        """The only segment of a diagram. Its background is stacked to the left of its box."""
        box = self._box(segment.box, self.room)
        stacks = runs(
            self._background(segment), self.medium.line // 2, box.height + self.medium.line, upright=True
        )
        columns = [column(stack, self.medium.line // 2) for stack in stacks]
        return wrapped([*columns, box], self.gap, self.medium.line, self.room)

    def _discourse(self, segments: list[Segment]) -> list[Block]:
        """Several segments in rows, with arrows between them and each background above its box."""
        rows: list[list[_SetSegment]] = []
        used, previous = 0, None
        for segment in segments:
            named_arrow = self._arrow(segment, None)
            room = self.room - named_arrow.width
            background = wrapped(self._background(segment), self.gap, self.medium.line // 2, room)
            placed = _SetSegment(named_arrow, background, self._box(segment.box, room))
            if rows and segment.source == previous:
                placed.arrow = self._arrow(segment, rows[-1][-1])
            elif rows:
                placed.arrow = row([Block(), named_arrow], self.gap)
            if not rows or used + placed.width > self.room:
                rows.append([])
                used, placed.arrow = 0, named_arrow
            rows[-1].append(placed)
            used, previous = used + placed.width, segment.box.name
        return [self._segment_row(segments) for segments in rows]

    def _segment_row(self, segments: list[_SetSegment]) -> Block:
        """A row of segments whose boxes start at the same height."""
        tallest = max(segment.background.height for segment in segments)
        top = tallest + self.medium.line // 2 if tallest else 0
        whole = Block()
        for segment in segments:
            whole.put(segment.arrow, whole.width, top)
            left = whole.width
            whole.put(segment.background, left, tallest - segment.background.height)
            whole.put(segment.box, left, top)
        return whole

    def _arrow(self, segment: Segment, neighbour: _SetSegment | None) -> Block:
        """The arrow to a segment. It starts at the neighbouring box, or else at the name of its source."""
        if segment.relation is None or segment.source is None:
            return Block()
        line, cell = self.medium.line, self.medium.cell
        arrow = Block()
        if neighbour is None:
            arrow.put(self._text(variable(segment.source)), 0, line)
            start = arrow.width + (cell + 1) // 2
        else:
            start = min(0, neighbour.box.width - neighbour.background.width)
        name = self._text(segment.relation.words)
        end = max(start + name.width + 3 * cell, cell)
        arrow.put(name, (start + end - cell - name.width) // 2, line // 3)
        arrow.width, arrow.height = end, 2 * line
        arrow.marks.append(Shape("arrow", ((start, 1.5 * line), (arrow.width - 0.5, 1.5 * line))))
        return arrow

    def _background(self, segment: Segment) -> list[Block]:
        return [
            column([self._box(box, self.room), self._text(caption.words, note=True)])
            for box, caption in segment.background
        ]

    def _box(self, box: DrawnBox, room: int) -> Block:
        """A frame, with the referents and the name above a rule, and the conditions below it."""
        strip, room = self.medium.strip, room - 2 * self.inset
        complexes = [self._complex(parts, room) for parts in box.complexes]
        body = column([self._conditions(box.conditions, room), *complexes], strip // 2)
        name = self._text(variable(box.name), note=True)
        referents = [self._text(referent.words) for referent in box.referents]
        beside_name = max(body.width, 24 * self.medium.cell) - name.width - self.gap
        head = wrapped(referents, self.medium.cell, 0, beside_name)
        width = max(body.width, head.width + self.gap + name.width) + 2 * self.inset
        rule = strip + max(head.height, name.height)
        whole = Block(width, rule + body.height + 2 * strip + strip // 2)
        whole.put(head, self.inset, strip)
        whole.put(name, width - self.inset - name.width, strip)
        whole.put(body, self.inset, rule + strip)
        left, right, level = strip / 2, width - strip / 2, rule + strip / 2
        whole.marks = [
            Shape("rectangle", ((left, left), (right, whole.height - left)), dashed=box.presupposed),
            Shape("line", ((left, level), (right, level)), dashed=box.presupposed),
        ]
        return whole

    def _conditions(self, phrases: list[Phrase], room: int) -> Block:
        """The conditions in one column, or in several if they are many."""
        texts = [self._text(phrase.words) for phrase in phrases]
        if len(texts) <= _COLUMN_LINES:
            return column(texts)
        fitting = max(1, (room + self.gap) // (max(text.width for text in texts) + self.gap))
        length = ceil(len(texts) / min(fitting, ceil(len(texts) / _COLUMN_LINES)))
        return row([column(texts[at : at + length]) for at in range(0, len(texts), length)], self.gap)

    def _complex(self, parts: tuple[Phrase | DrawnBox, ...], room: int) -> Block:
        """A complex condition. A sign stands beside its box, but a word above it, which saves width."""
        gap = (self.medium.cell + 1) // 2
        operator = self._text(next(part.words for part in parts if isinstance(part, Phrase)))
        between_boxes = len(parts) == 3
        above = not between_boxes and operator.width > 4 * self.medium.cell
        inner = room if above or between_boxes else room - operator.width - gap
        blocks = [self._box(part, inner) if isinstance(part, DrawnBox) else operator for part in parts]
        beside = row(blocks, gap, centred=True)
        return column(blocks) if above or (between_boxes and beside.width > room) else beside

    def _text(self, words: Words, note: bool = False) -> Block:
        line = self.medium.line
        return Block(self.medium.measure(words, note), line, marks=[PlacedText(words, 0, line / 2, note)])
