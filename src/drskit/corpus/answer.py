"""Taking the answer out of what a chat model writes around it. What goes leaves its line breaks behind."""

import re

from drskit.corpus.debris import verbatim

_THOUGHT_END = r"</(?:think|thinking|thought|reasoning|scratchpad)>"
_ANSWER_TAG = r"</?(?:answer|final_answer|output|result|sbn|drs|amr)>"
_FENCE = r"```+(?:[ \t]*[\w-]+[ \t]*$|(?:sbn|clf|drs|penman|amr|json|text)(?=\s))?"

_STARTS = {
    "sbn": r"""(?<!\S)(?:[\w'.][^\s"]*\.[nvarx]\.[0-9]+(?!\S)|[A-Z]{4,}\s+[<-][0-9])""",
    "clf": r"(?<!\S)(?:[a-z]{1,3}[0-9]+[ \t]+\S|\S+[ \t]+REF\s)",
    "penman": r"\(\s*[^\s()/]+\s*/",
    "mrp": r'\{(?=\s*")',
}
"""How a document starts."""

_NOTATION = {
    "sbn": r"\.[nvarx]\.[0-9]|(?<!\S)[-+<>][0-9]",
    "clf": r'"[nvar]\.[0-9]|\sREF\s',
    "penman": r"(?<!\S):\w|\(\s*[^\s()/]+\s*/|\A\s*[()]",
    "mrp": r'"\s*:|\A\s*[,\]}]',
}
"""What shows that text is a broken part of the document, and not prose."""


def unwrapped(text: str, format: str) -> str:
    """The text without a model's reasoning, and without answer tags or a fence and all outside them."""
    if thoughts := _marks(_THOUGHT_END, text, format):
        text = _only(text, thoughts[-1].end(), len(text))
    for pattern in (_ANSWER_TAG, _FENCE):
        marks = _marks(pattern, text, format)
        ends = [mark.start() for mark in marks[1::2]] + [len(text)]
        spans = [(opening.end(), end) for opening, end in zip(marks[::2], ends, strict=False)]
        answers = [span for span in spans if re.search(_STARTS[format], text[span[0] : span[1]])]
        if answers:
            text = _only(text, *answers[-1])  # A model that corrects itself means the last.
    leftovers = rf"({verbatim(format)})|(?i:{_FENCE})|`+|(?<!\S)\*\*(?=[\w(])|(?<=[\w)])\*\*(?!\S)"
    return re.sub(leftovers, lambda found: found[1] or "", text, flags=re.MULTILINE)


def without_leading_prose(text: str, format: str) -> str:
    starts = _marks(_STARTS[format], text, format, 0)
    start = starts[0].start() if starts else 0
    return _only(text, start, len(text)) if _is_prose(text[:start], format) else text


def without_trailing_prose(text: str, format: str) -> str:
    """In SBN nothing marks the end of a document, so there the items must show where prose starts."""
    if format == "sbn":
        return text
    end = _end_of_clauses(text) if format == "clf" else _end_of_brackets(text, format)
    return text[:end] if _is_prose(text[end:], format) else text


def _end_of_clauses(text: str) -> int:
    clauses = list(re.finditer(rf"^[ \t]*+(?:{_STARTS['clf']}|[a-z][0-9]*[ \t]*$).*", text, re.MULTILINE))
    return clauses[-1].end() if clauses else len(text)


def _end_of_brackets(text: str, format: str) -> int:
    depth = 0
    for bracket in _marks("[()]" if format == "penman" else "[{}]", text, format):
        depth += 1 if bracket[0] in "({" else -1
        if not depth:
            return bracket.end()
    return len(text)


def _is_prose(text: str, format: str) -> bool:
    said = re.sub(r"(?m)^[ \t]*[%#].*", "", text)
    return any(map(str.isalpha, said)) and not re.search(_NOTATION[format], said)


def _marks(pattern: str, text: str, format: str, flags: int = re.IGNORECASE) -> list[re.Match[str]]:
    """Where a pattern occurs outside quotes and comments."""
    found = re.finditer(f"{verbatim(format)}|(?P<mark>{pattern})", text, flags | re.MULTILINE)
    return [match for match in found if match.lastgroup]


def _only(text: str, start: int, end: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]
