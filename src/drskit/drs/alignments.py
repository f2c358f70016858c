"""Which tokens of the text each clause stands for. Clausal form has them in comments: ``% Tom [0...3]``."""

import re

from drskit.formats.contract import FORMATS
from drskit.formats.document import Document, Span
from drskit.graphs.graph import Anchor

Alignment = tuple[str, Anchor]
"""A token, with ~ for each space in it, and its place in the raw text."""

_ALIGNMENT = re.compile(r"(?<!\S)(\S+)\s+\[(\d{1,9})\.\.\.(\d{1,9})\]")


def alignments(document: Document) -> list[list[Alignment]]:
    """The alignments of each clause: from the anchors of a decoded graph, or else from the comments."""
    if document.anchors:
        text = document.sentence or ""
        return [[_alignment_at(span, text) for span in spans] for spans in document.anchors]
    if document.origin and FORMATS[document.origin.format].holds_alignments:
        comments = document.origin.comments  # The clauses of one word have the same.
        found = {comment: read_comment(comment) for comment in set(comments)}
        return [found[comment] for comment in comments]
    return []


def alignment_comments(document: Document) -> list[str]:
    """For each clause, the comment that states its alignments, or an empty string."""
    comments = []
    for of_clause in alignments(document):
        tokens = " ".join(f"{token} [{anchor.start}...{anchor.end}]" for token, anchor in of_clause)
        comments.append(f"% {tokens}" if tokens else "")
    return comments


def read_comment(comment: str) -> list[Alignment]:
    return [(token, Anchor(int(start), int(end))) for token, start, end in _ALIGNMENT.findall(comment[1:])]


def _alignment_at(span: Span, text: str) -> Alignment:
    start, end = span
    return "~".join(text[start:end].split()) or "_", Anchor(start, end)
