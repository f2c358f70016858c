# cython: language_level=3
"""Reading and writing Sequence Box Notation (SBN), and the layouts that its files have."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import cast

import cython

from drskit.core.errors import FileError, option
from drskit.core.limits import MAX_CHARACTERS, MAX_ITEMS, too_large
from drskit.formats.contract import Dialect, Format, Layout, Syntax, was_read_by
from drskit.formats.document import PMB_ID, Document, Origin, Passage
from drskit.formats.lines import (
    PMB_VERBATIM,
    identify_by_headers,
    no_content,
    one_line,
    read_headers,
    split_blocks,
    split_lines,
    write_placeholder,
    write_with_comments,
)
from drskit.formats.tokens import split_rows
from drskit.sbn.items import ITEMS, SBN
from drskit.sbn.vocabulary import CONCEPT, CONNECTOR, LABELS, ROLE, shape_of

_SBN_START = r'[\s`"]*(?:[^\s,]+\.[nvarx]\.\d|[A-Z]{4,}\s+[<-]\d)'  # a concept, or a connector and its index
_SENSE = r"\.[nvarx]\.\d"  # the end of a concept such as cat.n.01
_CONCEPT_INDEX = r"\s[-+][1-9]\d*(?!\S)"
_ANY_INDEX = r"[-+<>]\d+"
_LINES_IN_A_BLOCK = 3
_ANOTHER_BLOCK = ("", "", "id")  # Added after a file's last line, to end its last block.


def parse(passage: Passage, dialect: Dialect) -> Document:
    """Group the tokens into items. A role or connector takes the next token, unless that is a concept."""
    tokens: tuple[str, ...]
    rows = split_rows(passage, ITEMS)
    items: list[tuple[str, ...]] = []
    lines: list[int] = []
    comments: list[str] = []
    items_before = [0]  # for each row, how many items the earlier rows have
    wants_argument: cython.bint = False
    for row, tokens in enumerate(rows.tokens):
        line = rows.lines[row]
        for token in tokens:
            shape = shape_of(token)
            if wants_argument and shape is not CONCEPT:
                items[-1] = items[-1][0], token
                wants_argument = False
            elif len(items) < MAX_ITEMS:
                items.append((token,))
                lines.append(line)
                comments.append("")
                wants_argument = shape is ROLE or shape is CONNECTOR
            else:
                raise too_large(ITEMS, MAX_ITEMS)
        comments[-1] = rows.comments[row] or comments[-1]
        items_before.append(len(items))
    if not items:
        raise no_content(passage, "%%%")
    remarks = tuple([(items_before[row], remark) for row, remark in rows.remarks])
    pmb_id, sentence = read_headers(remarks)
    return Document(
        SBN(tuple(items)),
        passage.number,
        passage.id,
        passage.pmb_id or pmb_id,
        passage.sentence or sentence,
        None,
        Origin(passage, dialect.format, tuple(lines), tuple(comments), remarks),
        rows.faults,
    )


def continues_sbn(text: str) -> bool:
    """Whether text starts with a role, a connector or an index, as no sentence does."""
    words = text.split(None, 2)[:2]
    if not words or text.rstrip().endswith((".", "!", "?")):
        return False
    return words[0] in LABELS or any(re.fullmatch(_ANY_INDEX, word) for word in words)


def _starts_sbn(line: str) -> bool:
    return re.match(_SBN_START, line) is not None


def _starts_with_header(head: list[str]) -> bool:
    filled = [line for line in head if line.strip()]
    return any(line.startswith("%%%") for line in filled[:2])


def _is_multiline(head: list[str]) -> bool:
    """Whether a document takes several lines. One odd line never decides it."""
    if _starts_with_header(head):
        return True
    filled = [line for line in head if line.strip()]
    lines = [line.partition(" %")[0] for line in filled if not line.lstrip().startswith("%")]
    rows = split_rows(Passage("\n".join([line for line in filled if "%" in line])))
    commented = len(rows.remarks) + sum(map(bool, rows.comments))
    runs = groupby(head, lambda line: bool(line.strip()))
    block_sizes = sorted(len(list(run)) for is_filled, run in runs if is_filled)
    # A line with several concepts is usually a whole document, unless comments and blank lines deny it.
    whole = sum(len(re.findall(_SENSE, line)) > 1 for line in lines)
    if whole:
        has_many_blocks = len(block_sizes) > 1 and 4 * len(block_sizes) > len(filled)
        return 2 * commented > len(filled) and (has_many_blocks or 4 * whole < len(lines))
    if commented:
        return True
    # A line of one concept that points at another is part of a document.
    if lines and block_sizes[-1] > 1 and 3 * sum(map(_points_outside, lines)) >= len(lines):
        return True
    has_long_blocks = len(block_sizes) > 1 and block_sizes[len(block_sizes) // 2] > 1
    if has_long_blocks and all(map(_starts_sbn, lines)):
        raise FileError(
            "a blank line may part documents here, or be an empty prediction; "
            f"say which with {option('layout', 'multiline')} or {option('layout', 'lines')}"
        )
    return False


def _points_outside(line: str) -> bool:
    return re.search(_CONCEPT_INDEX, line) is not None or continues_sbn(line)


def _are_id_blocks(head: list[str]) -> bool:
    """Whether most lines stand in blocks of an id, a sentence and SBN."""
    if _starts_with_header(head):
        return False
    ids = []
    for before, line, sentence, sbn in zip(["", *head], head, head[1:], head[2:], strict=False):
        if not before.strip() and _is_id(line) and not _starts_sbn(sentence) and _starts_sbn(sbn):
            ids.append(line)
    if len(ids) == 1 and ("." in ids[0] or not any(map(str.isdigit, ids[0]))):
        return False  # A single word may as well be a model's prose.
    return 2 * _LINES_IN_A_BLOCK * len(ids) > sum(bool(line.strip()) for line in head)


def _is_id(line: str) -> bool:
    return len(line.split(None, 1)) == 1 and not _starts_sbn(line) and "`" not in line


def _split_id_blocks(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Id, text, SBN, blank line. Only an id starts a block, so an empty field shifts nothing."""
    block: list[str] = []
    number = start = size = 0
    after_blank = False
    for line_number, line in enumerate(chain(lines, _ANOTHER_BLOCK), 1):
        is_due = after_blank and (len(block) > 2 or size > MAX_CHARACTERS)
        if block and (is_due or PMB_ID.fullmatch(line.strip())) and _is_id(line):
            number += 1
            yield _id_block_passage(block, number, start, path)
            block = []
        if not block:
            start, size = line_number, 0
        if (block or line.strip()) and size <= 2 * MAX_CHARACTERS:  # Enough is kept to be rejected.
            block.append(line)
            size += len(line) + 1
        after_blank = not line.strip()


def _id_block_passage(block: list[str], number: int, line: int, path: str | None) -> Passage:
    name, sentence, *sbn = block + [""] * (_LINES_IN_A_BLOCK - len(block))
    line += 2
    if _starts_sbn(sentence) and not "".join(sbn).strip():  # The sentence is missing.
        sentence, sbn, line = "", [sentence, *sbn], line - 1
    pmb_id = PMB_ID.search(name)
    return Passage(
        "\n".join(sbn).rstrip(),
        number,
        line,
        path,
        pmb_id=pmb_id[0] if pmb_id else None,
        sentence=sentence.strip() or None,
        id=name.strip() or None,
    )


def _write_multiline(document: Document) -> str:
    items = cast(SBN, document.content).items
    starts = [shape_of(item[0]) is not ROLE for item in items]
    block = write_with_comments(
        document, [" ".join(item) for item in items], starts, was_read_by(parse, document)
    )
    return block if block.startswith("%%%") else f"%%%\n{block}"  # A header shows the layout.


def _id_block(document: Document, sbn: str) -> str:
    name = document.pmb_id or document.id or str(document.number)
    return f"{'_'.join(name.split())}\n{_sentence(document)}\n{sbn}\n\n"


def _row(document: Document, sbn: str) -> str:
    name = document.pmb_id or document.id
    return f"{name}\t{_sentence(document)}\t{sbn}\n" if name else f"{_sentence(document)}\t{sbn}\n"


def _sentence(document: Document) -> str:
    return one_line(document.sentence or "").replace("\t", " ")


# A file has the first layout that fits it, and otherwise a document on each line.
LAYOUTS = {
    # `corpus.tables` reads these files. This `split` is used only if the rows hold nothing but SBN.
    "tsv": Layout(
        suffixes=(".tsv",),
        split=split_lines,
        write=lambda document: _row(document, str(document.content)),
        placeholder=lambda reason, document: _row(document, ""),
    ),
    "blocks": Layout(
        fits=_are_id_blocks,
        split=_split_id_blocks,
        write=lambda document: _id_block(document, str(document.content)),
        placeholder=lambda reason, document: _id_block(document, ""),
    ),
    "multiline": Layout(
        fits=_is_multiline,
        split=lambda chunks, path: split_blocks(chunks, path, "%%%"),
        takes_chunks=True,
        write=_write_multiline,
        placeholder=lambda reason, document: write_placeholder("%%%", reason),
    ),
    "lines": Layout(
        split=split_lines,
        write=lambda document: f"{document.content}\n",
    ),
}

SEQUENCE_BOX_NOTATION = Format(
    name="sbn",
    carries=SBN,
    metric="smatch",
    parse=parse,
    identify=identify_by_headers,
    layouts=LAYOUTS,
    usual_layout="lines",
    suffixes=(".sbn",),
    release_suffix=".drs.sbn",
    fact_mark=".",
    syntax=Syntax(
        telltale=r".*?\.[nvarx]\.\d",  # a concept such as cat.n.01, anywhere in the line
        first_token=r'[^\s,;"]+\.[nvarx]\.\d|[A-Z]{4,}\s+[<-]\d',  # a concept, or a connector with its index
        comment_mark="%",
        verbatim=PMB_VERBATIM,
        start=r"""(?<!\S)(?:[\w'.][^\s"]*\.[nvarx]\.[0-9]+(?!\S)|[A-Z]{4,}\s+[<-][0-9])""",
        fragment=r"\.[nvarx]\.[0-9]|(?<!\S)[-+<>][0-9]",  # a sense or an index
    ),
)
