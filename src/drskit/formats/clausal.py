# cython: language_level=3
"""The PMB's clausal form: a clause on each line, a blank line after each DRS."""

from collections.abc import Iterator
from typing import cast

import cython

from drskit.document import Document, Identity, Origin, Passage
from drskit.drs.clauses import DRS
from drskit.errors import Finding
from drskit.formats.blocks import no_content, split_blocks, write_placeholder
from drskit.formats.codec import Dialect
from drskit.formats.comments import identify_by_headers, read_headers, write_with_comments
from drskit.formats.tokens import split_tokens
from drskit.limits import MAX_ITEMS, too_large


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    return split_blocks(lines, path, "%%%")


def identify(passage: Passage) -> Identity:
    return identify_by_headers(passage)


def parse(passage: Passage, dialect: Dialect) -> Document:
    line: str
    clauses: list[tuple[str, ...]] = []
    lines: list[int] = []
    comments: list[str] = []
    remarks: list[tuple[int, str]] = []
    faults: list[Finding] = []
    has_ended: cython.bint = False
    for line_number, line in enumerate(passage.text.split("\n"), passage.line):
        fields: list[str] = []
        comment = split_tokens(line, line_number, 1, fields, faults)
        if fields:
            if len(clauses) == MAX_ITEMS:
                raise too_large("clauses", MAX_ITEMS)
            if has_ended and not faults:
                message = "a blank line ends a DRS, but this text must hold just one"
                faults.append(Finding("several-documents", message, line=line_number))
            clauses.append(tuple(fields))
            lines.append(line_number)
            comments.append(comment)
        elif comment:
            remarks.append((len(clauses), comment.rstrip()))
        elif clauses:
            has_ended = True
    if not clauses:
        raise no_content(passage, "%%%")
    pmb_id, sentence = read_headers(remarks)
    return Document(
        DRS(tuple(clauses)),
        passage.number,
        None,
        passage.pmb_id or pmb_id,
        passage.sentence or sentence,
        dialect.release,
        Origin(passage, "clf", tuple(lines), tuple(comments), tuple(remarks)),
        tuple(faults),
    )


def write(document: Document, dialect: Dialect) -> str:
    clauses = [" ".join(clause) for clause in cast(DRS, document.content).clauses]
    return write_with_comments(document, "clf", clauses, [True] * len(clauses))


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return write_placeholder("%%%", reason)
