"""The token alignments in the comments of clauses: ``% Tom [0...3] was [4...7]``."""

import re

from drskit.document import Document
from drskit.graph import Anchor
from drskit.limits import MAX_CHARACTERS

_ALIGNMENT = re.compile(r"(?<!\S)(\S+)\s+\[(\d{1,9})\.\.\.(\d{1,9})\]")


def _read(comment: str) -> list[tuple[str, Anchor]]:
    return [(token, Anchor(int(start), int(end))) for token, start, end in _ALIGNMENT.findall(comment[1:])]


def alignments(document: Document) -> list[list[tuple[str, Anchor]]]:
    """For each clause of a document that was read from clausal form, its tokens and their places."""
    return [_read(comment) for comment in document.origin.comments] if document.origin else []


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
