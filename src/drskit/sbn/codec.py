# cython: language_level=3
"""Sequence Box Notation. How a file lays its documents out is in `sbn_layouts`."""

from collections.abc import Iterator

import cython

from drskit.core.errors import Finding
from drskit.core.limits import MAX_ITEMS, too_large
from drskit.formats.blocks import no_content
from drskit.formats.codec import Dialect
from drskit.formats.comments import identify_by_headers, read_headers
from drskit.formats.document import Document, Identity, Origin, Passage
from drskit.formats.layouts import chosen
from drskit.formats.tokens import split_tokens
from drskit.sbn.items import SBN
from drskit.sbn.layouts import LAYOUTS
from drskit.sbn.shapes import CONCEPT, CONNECTOR, ROLE, shape_of


def split(lines: Iterator[str], path: str | None, dialect: Dialect) -> Iterator[Passage]:
    return chosen(LAYOUTS, dialect.layout).split(lines, path)


def identify(passage: Passage) -> Identity:
    return identify_by_headers(passage)


def parse(passage: Passage, dialect: Dialect) -> Document:
    line: str
    items: list[tuple[str, ...]] = []
    lines: list[int] = []
    comments: list[str] = []
    remarks: list[tuple[int, str]] = []
    faults: list[Finding] = []
    line_number: cython.Py_ssize_t = passage.line
    wants_argument: cython.bint = False
    for line in passage.text.split("\n"):
        tokens: list[str] = []
        comment: str = split_tokens(line, line_number, passage.column, tokens, faults)
        if comment and not tokens:
            remarks.append((len(items), comment.rstrip()))
        for token in tokens:
            shape = shape_of(token)
            if wants_argument and shape is not CONCEPT:
                items[-1] = items[-1][0], token
                wants_argument = False
            elif len(items) < MAX_ITEMS:
                items.append((token,))
                lines.append(line_number)
                comments.append("")
                wants_argument = shape is ROLE or shape is CONNECTOR
            else:
                raise too_large("concepts, roles and connectors", MAX_ITEMS)
        if comment and tokens:
            comments[-1] = comment
        line_number += 1
    if not items:
        raise no_content(passage, "%%%")
    pmb_id, sentence = read_headers(remarks)
    return Document(
        SBN(tuple(items)),
        passage.number,
        passage.id,
        passage.pmb_id or pmb_id,
        passage.sentence or sentence,
        None,
        Origin(passage, "sbn", tuple(lines), tuple(comments), tuple(remarks)),
        tuple(faults),
    )


def write(document: Document, dialect: Dialect) -> str:
    return chosen(LAYOUTS, dialect.layout).write(document)


def placeholder(reason: str, document: Document, dialect: Dialect) -> str:
    return chosen(LAYOUTS, dialect.layout).placeholder(reason, document)
