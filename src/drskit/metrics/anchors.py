"""Anchors in the form in which the MRP metric compares them."""

from drskit.graphs.graph import Anchor

_TRIMMED = " \t\n\r\f\v.?!;,:\"'()[]{}“”‘’"


def all_empty(anchors: tuple[Anchor, ...]) -> bool:
    return all(anchor.end <= anchor.start for anchor in anchors)


def covered_text(anchors: tuple[Anchor, ...], text: str | None) -> tuple[tuple[int, int], ...]:
    """The runs of characters that anchors cover, less white space and the punctuation at their ends.

    Spans are joined where they touch or overlap, but not across white space.
    """
    spans: list[tuple[int, int]] = []
    for anchor in sorted(anchors):
        start = max(anchor.start, 0)
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], anchor.end)
        elif start < anchor.end:
            spans.append((start, anchor.end))
    if not text:
        return tuple(spans)
    runs = []
    for start, end in spans:
        covered = text[start:end].rstrip(_TRIMMED)
        at = start + len(covered) - len(covered.lstrip(_TRIMMED))
        for word in covered.lstrip(_TRIMMED).split():
            at = text.index(word, at) + len(word)
            runs.append((at - len(word), at))
    return tuple(runs)
