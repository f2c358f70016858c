# cython: language_level=3
"""The PMB's clausal form: a clause on each line, a blank line after each DRS; or a DRS on each line."""

from itertools import groupby
from typing import cast

from drskit.core.errors import Finding
from drskit.core.limits import MAX_ITEMS, too_large
from drskit.drs.alignments import alignment_comments
from drskit.drs.clauses import DRS
from drskit.formats.contract import Dialect, Format, Layout, Syntax, was_read_by
from drskit.formats.document import Document, Origin, Passage
from drskit.formats.lines import (
    PMB_VERBATIM,
    identify_by_headers,
    no_content,
    read_headers,
    split_blocks,
    split_lines,
    write_placeholder,
    write_with_comments,
)
from drskit.formats.tokens import Rows, split_rows

SEPARATOR = "***"
"""What sequence models put between the clauses of a DRS on one line."""


def parse(passage: Passage, dialect: Dialect) -> Document:
    """Read the clauses of one DRS, and keep their lines and comments beside them."""
    rows = split_rows(passage, "clauses")
    if "*" in passage.text and SEPARATOR in passage.text:  # the quick test first
        rows = _cut_at_separators(rows)
    if len(rows.tokens) > MAX_ITEMS:
        raise too_large("clauses", MAX_ITEMS)
    if not rows.tokens:
        raise no_content(passage, "%%%")
    pmb_id, sentence = read_headers(rows.remarks)
    return Document(
        DRS(rows.tokens),
        passage.number,
        passage.id,
        passage.pmb_id or pmb_id,
        passage.sentence or sentence,
        dialect.release,
        Origin(passage, dialect.format, rows.lines, rows.comments, rows.remarks),
        _faults(rows) if rows.gaps else rows.faults,
    )


def _faults(rows: Rows) -> tuple[Finding, ...]:
    """A blank line between clauses is a fault too, unless the text has gone wrong before it."""
    line = min([rows.lines[gap] for gap in rows.gaps if 0 < gap < len(rows.lines)], default=None)
    if line is None or any((fault.line or 0) <= line for fault in rows.faults):
        return rows.faults
    message = "a blank line ends a DRS, but this text must hold just one"
    return Finding("several-documents", message, line=line), *rows.faults


def _cut_at_separators(rows: Rows) -> Rows:
    """A row for each clause, with the comment of its line."""
    clauses, lines, comments = [], [], []
    clauses_before = [0]  # for each row, how many clauses the earlier rows have
    for tokens, line, comment in zip(rows.tokens, rows.lines, rows.comments, strict=True):
        for is_separator, run in groupby(tokens, SEPARATOR.__eq__):
            if not is_separator:
                clauses.append(tuple(run))
                lines.append(line)
                comments.append(comment)
        clauses_before.append(len(clauses))
    remarks = tuple([(clauses_before[row], remark) for row, remark in rows.remarks])
    gaps = {clauses_before[row] for row in rows.gaps}
    return Rows(tuple(clauses), tuple(lines), tuple(comments), remarks, gaps, rows.faults)


def _are_whole_drss(head: list[str]) -> bool:
    """Whether separators are common: at least one for every two lines."""
    lines = [line.partition(" %")[0] for line in head if line.strip() and not line.startswith("%")]
    separators = sum(line.count(f" {SEPARATOR} ") for line in lines)
    return separators > 0 and 2 * separators >= len(lines)


def _clauses(document: Document) -> list[str]:
    return [" ".join(clause) for clause in cast(DRS, document.content).clauses]


def _write_multiline(document: Document) -> str:
    clauses = _clauses(document)
    comments = alignment_comments(document) if any(document.anchors) else None
    starts_line = [True] * len(clauses)
    return write_with_comments(document, clauses, starts_line, was_read_by(parse, document), comments)


LAYOUTS = {
    "lines": Layout(
        fits=_are_whole_drss,
        split=split_lines,
        write=lambda document: f" {SEPARATOR} ".join(_clauses(document)) + "\n",
    ),
    "multiline": Layout(
        split=lambda chunks, path: split_blocks(chunks, path, "%%%"),
        takes_chunks=True,
        write=_write_multiline,
        placeholder=lambda reason, document: write_placeholder("%%%", reason),
    ),
}

_CLAUSE_START = r"(?<!\S)(?:[a-z]{1,3}[0-9]+[ \t]+\S|\S+[ \t]+REF\s)"  # b1 Agent, or box REF

CLAUSES = Format(
    name="clf",
    carries=DRS,
    metric="clause",
    parse=parse,
    identify=identify_by_headers,
    layouts=LAYOUTS,
    usual_layout="multiline",
    suffixes=(".clf",),
    release_suffix=".drs.clf",
    is_whole_document=lambda line: SEPARATOR in line,
    holds_alignments=True,
    syntax=Syntax(
        telltale=r'b\d\w*\s|\S+\s+(?:REF\s|\S+\s+"[nvar]\.\d\d")',  # a box such as b1, REF, or a sense
        comment_mark="%",
        verbatim=PMB_VERBATIM,
        start=_CLAUSE_START,
        fragment=r'"[nvar]\.[0-9]|\sREF\s',
        line=rf"^[ \t]*+(?:{_CLAUSE_START}|[a-z][0-9]*[ \t]*$).*",  # The last clause may be cut off.
        bare_name=r"(?<=\s)(?:Name|Title)[ \t]+\S+[ \t]+"
        r'([^\s"%*]++(?:[ \t]+[^\s"%*]++){1,20})(?=[ \t]*$|\s+[%*])',
    ),
)
