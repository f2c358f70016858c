# cython: language_level=3
"""The PMB's clausal form: a clause on each line, a blank line after each DRS; or a DRS on each line."""

from collections.abc import Iterator
from itertools import groupby

import cython

from drskit.core.errors import Finding
from drskit.core.limits import MAX_ITEMS, too_large
from drskit.drs.clauses import DRS
from drskit.drs.layouts import LAYOUTS, SEPARATOR
from drskit.formats.blocks import no_content
from drskit.formats.codec import Dialect
from drskit.formats.comments import identify_by_headers, read_headers
from drskit.formats.document import Document, Identity, Origin, Passage
from drskit.formats.layouts import chosen
from drskit.formats.tokens import split_tokens


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    return chosen(LAYOUTS, dialect.layout).split(lines, path)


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
    has_separators: cython.bint = SEPARATOR in passage.text
    for line_number, line in enumerate(passage.text.split("\n"), passage.line):
        fields: list[str] = []
        comment = split_tokens(line, line_number, passage.column, fields, faults)
        if fields:
            if has_ended and not faults:
                message = "a blank line ends a DRS, but this text must hold just one"
                faults.append(Finding("several-documents", message, line=line_number))
            if has_separators:
                parted = [tuple(run) for parts, run in groupby(fields, SEPARATOR.__eq__) if not parts]
                clauses += parted
                lines += [line_number] * len(parted)
                comments += [comment] * len(parted)
            else:
                clauses.append(tuple(fields))
                lines.append(line_number)
                comments.append(comment)
            if len(clauses) > MAX_ITEMS:
                raise too_large("clauses", MAX_ITEMS)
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
        passage.id,
        passage.pmb_id or pmb_id,
        passage.sentence or sentence,
        dialect.release,
        Origin(passage, "clf", tuple(lines), tuple(comments), tuple(remarks)),
        tuple(faults),
    )


def write(document: Document, dialect: Dialect) -> str:
    return chosen(LAYOUTS, dialect.layout).write(document)


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return chosen(LAYOUTS, dialect.layout).placeholder(reason, document)
