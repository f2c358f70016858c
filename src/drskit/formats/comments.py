# cython: language_level=3
"""The ``%`` comments of the PMB's notations: headers with the id and the sentence, and notes on lines."""

import re
from operator import itemgetter

import cython

from drskit.formats.blocks import one_line
from drskit.formats.document import PMB_ID, Document, Identity, Passage

_LAST_PMB_ID = re.compile(rf".*({PMB_ID.pattern})")
_NO_SENTENCE = ("This output was generated", "bin/boxer ")
_WIDEST_COLUMN = 60


def read_headers(remarks: list[tuple[int, str]]) -> tuple[str | None, str | None]:
    """The PMB id and the sentence that the ``%%%`` lines of a document give."""
    remark: str
    pmb_id = sentence = None
    is_last: cython.bint = True
    for _, remark in reversed(remarks):
        if not remark.startswith("%%%"):
            continue
        header: str = remark[3:].strip()
        if "/d" in header and (found := _LAST_PMB_ID.match(header)):
            pmb_id = found[1]
        if is_last and header and header != pmb_id and not header.startswith(_NO_SENTENCE):
            sentence = header
        is_last = False
        if pmb_id is not None:
            break
    return pmb_id, sentence


def identify_by_headers(passage: Passage) -> Identity:
    text: str = passage.text
    last: cython.Py_ssize_t = text.rfind("%%%")
    if last < 0:
        return Identity()
    end: cython.Py_ssize_t = text.find("\n", last)
    lines = (text if end < 0 else text[:end]).split("\n")
    pmb_id, sentence = read_headers([(0, line.strip()) for line in lines])
    return Identity(None, pmb_id, sentence)


def _with_headers(document: Document, remarks: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The remarks, with headers added for what they do not yet say of the id and the sentence."""
    pmb_id, sentence = read_headers(remarks)
    added = []
    if document.pmb_id and document.pmb_id != pmb_id:
        added.append(document.pmb_id)
    if document.sentence and (added or document.sentence != sentence):
        added.append(document.sentence)
    return [*remarks, *[(0, f"%%% {one_line(header)}") for header in added]]


def write_with_comments(document: Document, format: str, items: list[str], starts_line: list[bool]) -> str:
    """A block of items under its headers, with their comments if they were read in this format."""
    origin = document.origin
    remarks: list[tuple[int, str]] = []
    comments = [""] * len(items)
    if origin is not None and origin.format == format and len(origin.comments) == len(items):
        remarks, comments = list(origin.remarks), list(origin.comments)
    rows: list[tuple[int, list[str], list[str]]] = []
    for index, item in enumerate(items):
        if starts_line[index] or not rows:
            rows.append((index, [], []))
        rows[-1][1].append(item)
        if comments[index]:
            rows[-1][2].append(comments[index].rstrip())
    width = min(max([len(" ".join(row[1])) for row in rows], default=0), _WIDEST_COLUMN)
    lines = [(row[0], " ".join([" ".join(row[1]).ljust(width), *row[2]]).rstrip()) for row in rows]
    # The sort is stable, so remarks stay in order, each before the item that followed it.
    placed = sorted([*_with_headers(document, remarks), *lines], key=itemgetter(0))
    return "".join([line[1] + "\n" for line in placed]) + "\n"
