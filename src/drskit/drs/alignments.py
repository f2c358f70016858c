"""The token alignments in the comments of clauses: ``% Tom [0...3] was [4...7]``."""

import re

from drskit.core.limits import MAX_CHARACTERS
from drskit.formats.contract import FORMATS
from drskit.formats.document import Document
from drskit.graphs.graph import Anchor

_ALIGNMENT = re.compile(r"(?<!\S)(\S+)\s+\[(\d{1,9})\.\.\.(\d{1,9})\]")


def _read(comment: str) -> list[tuple[str, Anchor]]:
    return [(token, Anchor(int(start), int(end))) for token, start, end in _ALIGNMENT.findall(comment[1:])]


def alignments(document: Document) -> list[list[tuple[str, Anchor]]]:
    """For each clause of a document that was read from clausal form, its tokens and their places."""
    return (
        [_read(comment) for comment in document.origin.comments]
        if document.origin and FORMATS[document.origin.format].holds_alignments
        else []
    )


def anchors_of(document: Document) -> list[tuple[Anchor, ...]] | None:
    """For each clause, the places of its tokens; None if the document was not read from clauses."""
    return [tuple(span for _, span in line) for line in alignments(document)] or None


def aligned_text(document: Document) -> str:
    """The raw text as far as the alignments show it, so that their offsets fit it."""
    remarks = document.origin.remarks if document.origin else ()
    lines = alignments(document) + [_read(text) for _, text in remarks if not text.startswith("%%%")]
    characters: list[str] = []
    for token, span in (alignment for line in lines for alignment in line):
        if span.end - span.start == len(token) and span.end <= MAX_CHARACTERS:
            characters += " " * (span.end - len(characters))
            characters[span.start : span.end] = token.replace("~", " ")
    return "".join(characters)


def alignment_comment(spans: tuple[Anchor, ...], text: str | None) -> str:
    """The comment that aligns a clause with these pieces of the text."""
    tokens = ["~".join((text or "")[span.start : span.end].split()) or "_" for span in spans]
    aligned = (f"{token} [{span.start}...{span.end}]" for token, span in zip(tokens, spans, strict=True))
    return " ".join(["%", *aligned]) if spans else ""
