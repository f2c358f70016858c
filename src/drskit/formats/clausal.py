# cython: language_level=3
"""The PMB's clausal form: a clause on each line, a blank line after each DRS."""

from collections.abc import Iterator
from typing import cast

import cython

from drskit.document import Document, Origin, Passage
from drskit.drs.clauses import DRS
from drskit.errors import Finding, excerpt
from drskit.formats.blocks import no_content, read_headers, split_blocks, write_headers, write_placeholder
from drskit.formats.codec import Dialect
from drskit.limits import MAX_ITEMS, too_large


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    return split_blocks(lines, path, "%")


def parse(passage: Passage, dialect: Dialect) -> Document:
    line: str
    clauses: list[tuple[str, ...]] = []
    lines: list[int] = []
    comments: list[str] = []
    remarks: list[tuple[int, str]] = []
    faults: list[Finding] = []
    line_number: cython.Py_ssize_t = passage.line
    for line in passage.text.split("\n"):
        fields: list[str] = []
        comment_start: cython.Py_ssize_t = _read_fields(line, line_number, fields, faults)
        if fields:
            if len(clauses) == MAX_ITEMS:
                raise too_large("clauses", MAX_ITEMS)
            clauses.append(tuple(fields))
            lines.append(line_number)
            comments.append(line[comment_start:])
        elif comment_start < len(line):
            remarks.append((len(clauses), line.strip()))
        line_number += 1
    if not clauses:
        raise no_content(passage, "%")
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


@cython.cfunc
def _read_fields(
    line: str, line_number: cython.Py_ssize_t, fields: list[str], faults: list[Finding]
) -> cython.Py_ssize_t:
    """Add the fields of a line to `fields`, and return where its comment starts. Quotes bind first."""
    end: cython.Py_ssize_t = len(line)
    at: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t
    character: cython.Py_UCS4
    while at < end:
        character = line[at]
        if character.isspace():
            at += 1
            continue
        if character == "%":
            break
        start = at
        if character == '"':
            at = line.find('"', start + 1)
            if at < 0:
                message = f"the quote in {excerpt(line[start:].split(' %')[0].rstrip())} is never closed"
                faults.append(Finding("unclosed-quote", message, line=line_number, column=start + 1))
                at = end
        while at < end and not line[at].isspace():
            at += 1
        fields.append(line[start:at])
    return at


def write(document: Document) -> str:
    clauses = [" ".join(clause) for clause in cast(DRS, document.content).clauses]
    origin = document.origin
    remarks: list[tuple[int, str]] = []
    if origin is not None and origin.format == "clf" and len(origin.comments) == len(clauses):
        remarks = list(origin.remarks)
        width = min(max(map(len, clauses), default=0), 60)
        clauses = [
            f"{clause:{width}} {comment.rstrip()}" if comment else clause
            for clause, comment in zip(clauses, origin.comments, strict=True)
        ]
    # The sort is stable, so remarks stay in order, each before the clause that followed it.
    placed = sorted([*write_headers(document, remarks), *enumerate(clauses)], key=lambda line: line[0])
    return "".join([line + "\n" for _, line in placed]) + "\n"


def placeholder(reason: str) -> str:
    return write_placeholder("%%%", reason)
