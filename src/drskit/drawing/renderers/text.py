"""A scene of boxes on the grid of a terminal."""

from drskit.core.markup import cells
from drskit.drawing.scene import Medium, Scene, Shape

# Across, down, the four corners, the two ends of a rule, and the head of an arrow.
_PENS = {
    (False, False): "─│┌┐└┘├┤>",
    (False, True): "╌╎┌┐└┘├┤>",
    (True, False): "-|++++++>",
    (True, True): ".:++++++>",
}


def as_text(scene: Scene, medium: Medium) -> str:
    rows: list[list[str]] = [[] for _ in range(int(scene.height))]

    def put(x: int, y: int, marks: list[str]) -> None:
        rows[y] += " " * (x - len(rows[y]))
        rows[y][x : x + len(marks)] = marks

    for shape in scene.shapes:
        for x, y, stroke in _strokes(shape, medium.ascii):
            put(x, y, list(stroke))
    for label in scene.labels:
        text = medium.spell(label.words)
        put(int(label.x), int(label.y), [text] + [""] * (cells(text) - 1))
    return "".join("".join(row).rstrip() + "\n" for row in rows)


def _strokes(shape: Shape, ascii: bool) -> list[tuple[int, int, str]]:
    across, down, *corners, start, end, head = list(_PENS[ascii, shape.dashed])
    (left, top), (right, bottom) = ((int(x), int(y)) for x, y in shape.points)
    bar = across * (right - left - 1)
    if shape.kind != "rectangle":
        return [(left, top, across + bar + head if shape.kind == "arrow" else start + bar + end)]
    sides = [(x, y, down) for y in range(top + 1, bottom) for x in (left, right)]
    return [(left, top, bar.join(corners[:2])), *sides, (left, bottom, bar.join(corners[2:]))]
