"""Where in the text of a rejected document its fault is."""

import re
from itertools import accumulate

from drskit.core.errors import Finding
from drskit.drs.clauses import DRS
from drskit.formats.document import Document, Origin
from drskit.sbn.items import SBN

_LONGEST_PART = 10_000


def text_around_fault(document: Document, finding: Finding) -> tuple[str, str, str]:
    """The text before the fault, at it and after it. A long part is cut short."""
    origin = document.origin
    text = origin.passage.text if origin else str(document.content or "")
    start, end = _span(document, origin, finding) if origin else (0, 0)
    before = text[:start] if start <= _LONGEST_PART else "... " + text[start - _LONGEST_PART : start]
    return before, _cut(text[start:end]), _cut(text[end:])


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else text[:_LONGEST_PART] + " ..."


def _span(document: Document, origin: Origin, finding: Finding) -> tuple[int, int]:
    """The word at the finding's column, or else its clause or SBN item, or else its line."""
    passage = origin.passage
    lines = passage.text.split("\n")
    index = -1 if finding.line is None else finding.line - passage.line
    if not 0 <= index < len(lines):
        return 0, 0
    start = [0, *accumulate(len(line) + 1 for line in lines)][index]
    if finding.column is not None:
        column = start + finding.column - (1 if index else passage.column)
        if word := re.compile(r"\S+").search(passage.text, column):
            return word.span()
    elif finding.item is not None and (span := _span_of_item(document, origin, finding.item, start)):
        return span
    return start, start + len(lines[index])


def _span_of_item(document: Document, origin: Origin, item: int, line_start: int) -> tuple[int, int] | None:
    """Goes through the tokens of its line, since an equal item may stand before it."""
    content, text = document.content, origin.passage.text
    if not isinstance(content, DRS | SBN) or item >= len(origin.lines):
        return None
    items = content.clauses if isinstance(content, DRS) else content.items
    start = end = line_start
    for tokens in items[origin.lines.index(origin.lines[item]) : item + 1]:
        start = text.find(tokens[0], end)
        for token in tokens:
            end = text.find(token, end)
            if end < 0:
                return None
            end += len(token)
    return start, end
