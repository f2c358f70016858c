"""Where the clauses or SBN items of a document stand in its raw text, by the offsets in its comments."""

import re

from drskit.core.errors import excerpt, rejection
from drskit.core.limits import MAX_CHARACTERS
from drskit.drs.alignments import Alignment, alignments, read_comment
from drskit.formats.document import Document, Origin
from drskit.graphs.graph import Anchor
from drskit.sbn.items import SBN

_SBN_OFFSETS = re.compile(r"\[(\d{1,9})-(\d{1,9})\]\s*$")  # as in: % will be [5-12]


def anchors_of(document: Document) -> list[tuple[Anchor, ...]] | None:
    """For each clause or item, the places of its tokens; None if the document has no comments."""
    return [tuple([anchor for _, anchor in of_clause]) for of_clause in _alignments(document)] or None


def require_fitting_text(document: Document, text: str) -> None:
    """Raises RejectedError, at the first token that the raw text does not have in its place."""
    found = [
        (anchor, token, item) for item, some in enumerate(_alignments(document)) for token, anchor in some
    ]
    for anchor, token, item in sorted(found):
        there = text[anchor.start : anchor.end]
        if anchor.end > len(text) or _outline(token.replace("~", " ")) != _outline(there):
            message = (
                f"the comment has '{excerpt(token)}' at characters {anchor.start} to {anchor.end}, "
                f"where the text has '{excerpt(there)}'; it must be raw text, a line for each document"
            )
            raise rejection("text-mismatch", message, item)


def _outline(words: str) -> tuple[str, str, str]:
    """What two spellings of a token share. The PMB leaves out some of the marks within a token."""
    return words[:1], "".join(filter(str.isalnum, words)), words[-1:]


def aligned_text(document: Document) -> str:
    """The raw text as far as the alignments show it, so that their offsets fit it."""
    found = [alignment for of_clause in _alignments(document) for alignment in of_clause]
    for _, remark in document.origin.remarks if document.origin else ():
        if not remark.startswith("%%%"):  # A token with no clause has a comment line of its own.
            found += read_comment(remark)
    characters: list[str] = []
    for token, anchor in found:
        if len(token) <= anchor.end - anchor.start and anchor.end <= MAX_CHARACTERS:
            characters += " " * (anchor.end - len(characters))
            characters[anchor.start : anchor.end] = token.replace("~", " ").ljust(anchor.end - anchor.start)
    return "".join(characters)


def _alignments(document: Document) -> list[list[Alignment]]:
    if document.origin and isinstance(document.content, SBN):
        return _read_sbn_comments(document.origin)
    return alignments(document)


def _read_sbn_comments(origin: Origin) -> list[list[Alignment]]:
    """A comment is for its whole line: a concept with its roles, or a connector."""
    by_line = {}
    for line, comment in zip(origin.lines, origin.comments, strict=True):
        if offsets := _SBN_OFFSETS.search(comment):
            words = comment[1 : offsets.start()].strip().replace(" ", "~")
            by_line[line] = [(words, Anchor(int(offsets[1]), int(offsets[2])))]
    return [by_line.get(line, []) for line in origin.lines]
