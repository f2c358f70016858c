"""Anchors in the form in which the MRP metric compares them."""

from drskit.graph import Anchor

_TRIMMED = " \t\n\r\f\v.?!;,:\"'()[]{}“”‘’"


def covered_text(anchors: tuple[Anchor, ...], text: str | None) -> tuple[tuple[int, int], ...]:
    """The runs of characters that anchors cover, less white space and the punctuation at their ends."""
    spans: list[tuple[int, int]] = []
    for anchor in sorted(anchors):
        start = max(anchor.start, 0)
        if spans and (start <= spans[-1][1] or (text and text[spans[-1][1] : start].isspace())):
            spans[-1] = spans[-1][0], max(spans[-1][1], anchor.end)
        else:
            spans.append((start, anchor.end))
    if not text:
        return tuple(spans)
    runs = []
    for start, end in spans:
        covered = text[start : max(end, 0)].rstrip(_TRIMMED)
        at = start + len(covered) - len(covered.lstrip(_TRIMMED))
        for word in covered.lstrip(_TRIMMED).split():
            at = text.index(word, at) + len(word)
            runs.append((at - len(word), at))
    return tuple(runs)
