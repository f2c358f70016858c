"""The ways in which files lay out DRSs in clausal form."""

from typing import cast

from drskit.drs.clauses import DRS
from drskit.formats.blocks import split_blocks, write_placeholder
from drskit.formats.comments import write_with_comments
from drskit.formats.document import Document
from drskit.formats.layouts import Layout, split_lines

SEPARATOR = "***"
"""What sequence models put between the clauses of a DRS on one line."""


def _are_whole_drss(head: list[str]) -> bool:
    """Whether more clauses follow a separator than start a line."""
    lines = [line.partition(" %")[0] for line in head if line.strip() and not line.startswith("%")]
    return 2 * sum(line.count(f" {SEPARATOR} ") for line in lines) >= len(lines) > 0


def _clauses(document: Document) -> list[str]:
    return [" ".join(clause) for clause in cast(DRS, document.content).clauses]


def _write_multiline(document: Document) -> str:
    clauses = _clauses(document)
    return write_with_comments(document, "clf", clauses, [True] * len(clauses))


LAYOUTS = {
    "lines": Layout(
        fits=_are_whole_drss,
        split=split_lines,
        write=lambda document: f" {SEPARATOR} ".join(_clauses(document)) + "\n",
        placeholder=lambda reason, document: "\n",
    ),
    "multiline": Layout(
        fits=lambda head: True,
        split=lambda lines, path: split_blocks(lines, path, "%%%"),
        write=_write_multiline,
        placeholder=lambda reason, document: write_placeholder("%%%", reason),
    ),
}
