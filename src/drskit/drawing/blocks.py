"""Rectangles of known size that are set in rows and columns, as a typesetter would."""

from collections.abc import Iterable

from msgspec import Struct, structs

from drskit.drawing.scene import Label, Scene, Shape


class Block(Struct):
    """Its marks and its `inner` blocks are placed relative to its top left corner."""

    width: int = 0
    height: int = 0
    inner: "list[tuple[int, int, Block]]" = []
    marks: list[Shape | Label] = []

    def put(self, block: "Block", x: int, y: int) -> None:
        self.inner.append((x, y, block))
        self.width = max(self.width, x + block.width)
        self.height = max(self.height, y + block.height)


def row(blocks: list[Block], gap: int, centred: bool = False) -> Block:
    height = max((block.height for block in blocks), default=0)
    whole = Block()
    for block in blocks:
        whole.put(block, whole.width + gap * bool(whole.inner), (height - block.height) // 2 * centred)
    return whole


def column(blocks: Iterable[Block], gap: int = 0) -> Block:
    """Empty blocks take no room."""
    whole = Block()
    for block in blocks:
        if block.height:
            whole.put(block, 0, whole.height + gap * bool(whole.inner))
    return whole


def runs(blocks: list[Block], gap: int, room: int, extent: str = "width") -> list[list[Block]]:
    """The blocks in order, in runs that each fit in the room, or have just one block."""
    found: list[list[Block]] = []
    used = 0
    for block in blocks:
        used += gap + (size := getattr(block, extent))
        if not found or used > room:
            found.append([])
            used = size
        found[-1].append(block)
    return found


def wrapped(blocks: list[Block], gap: int, leading: int, room: int) -> Block:
    return column((row(run, gap) for run in runs(blocks, gap, room)), leading)


def as_scene(whole: Block) -> Scene:
    scene = Scene(whole.width, whole.height, [], [])
    pending = [(0, 0, whole)]
    while pending:
        x, y, block = pending.pop()
        for mark in block.marks:
            if isinstance(mark, Label):
                scene.labels.append(structs.replace(mark, x=x + mark.x, y=y + mark.y))
            else:
                scene.shapes.append(
                    structs.replace(mark, points=tuple((x + a, y + b) for a, b in mark.points))
                )
        pending += [(x + dx, y + dy, inner) for dx, dy, inner in reversed(block.inner)]
    return scene
