# cython: language_level=3
"""Files in which blank lines separate documents, and the header comments of the PMB."""

import re
from collections.abc import Iterator
from itertools import chain

import cython

from drskit.document import Document, Passage
from drskit.errors import RejectedError, rejection
from drskit.limits import MAX_CHARACTERS

PMB_ID = re.compile(r"p\d\d/d\d{4}")
_LAST_PMB_ID = re.compile(rf".*({PMB_ID.pattern})")
_NO_SENTENCE = ("This output was generated", "bin/boxer ")
_REJECTED = "rejected:"


def split_blocks(lines: Iterator[str], path: str | None, comment: str) -> Iterator[Passage]:
    """The blocks of a file. One of only comments is no document, unless it is a placeholder."""
    line: str
    block: list[str] = []
    size: cython.Py_ssize_t = 0
    line_number: cython.Py_ssize_t
    start: cython.Py_ssize_t = 0
    number: cython.Py_ssize_t = 0
    has_content: cython.bint = False
    for line_number, line in enumerate(chain(lines, [""]), 1):
        if line and not line.isspace():
            if not block:
                start = line_number
            if size <= MAX_CHARACTERS:  # Enough is kept for the document to be rejected.
                block.append(line)
                size += len(line) + 1
            if not has_content:
                has_content = not line.lstrip().startswith(comment) or _reason(line, comment) is not None
        elif block:
            if has_content:
                number += 1
                yield Passage("\n".join(block), number, start, path)
            block, size, has_content = [], 0, False


@cython.cfunc
def _reason(line: str, comment: str) -> str | None:
    if _REJECTED not in line:
        return None
    text = line.strip().lstrip(comment).lstrip()
    return text[len(_REJECTED) :].strip() if text.startswith(_REJECTED) else None


def write_placeholder(mark: str, reason: str) -> str:
    return f"{mark} {_REJECTED} {one_line(reason)}\n\n"


def no_content(passage: Passage, comment: str) -> RejectedError:
    """Why a passage of only comments is rejected."""
    for line in passage.text.split("\n"):
        if (reason := _reason(line, comment)) is not None:
            return rejection("placeholder", f"rejected earlier: {reason}")
    return rejection("empty", "the document is empty")


def one_line(text: str) -> str:
    return " ".join(text.splitlines())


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


def write_headers(document: Document, remarks: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The remarks, with headers added for what they do not yet say of the id and the sentence."""
    pmb_id, sentence = read_headers(remarks)
    added = []
    if document.pmb_id and document.pmb_id != pmb_id:
        added.append(document.pmb_id)
    if document.sentence and (added or document.sentence != sentence):
        added.append(document.sentence)
    return [*remarks, *[(0, f"%%% {one_line(header)}") for header in added]]
