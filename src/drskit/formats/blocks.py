# cython: language_level=3
"""Files in which blank lines separate documents, and the placeholders that hold a position in them.

`mark` starts a placeholder, and its first character starts a comment.
"""

from collections.abc import Iterator
from itertools import chain

import cython

from drskit.core.errors import RejectedError, rejection
from drskit.core.limits import MAX_CHARACTERS
from drskit.core.markup import printable
from drskit.formats.document import Passage

_EARLIER = "rejected earlier: "


def split_blocks(
    lines: Iterator[str], path: str | None, mark: str, one_line_each: bool = False
) -> Iterator[Passage]:
    """The blocks of a file. One of only comments or fences is no document, unless it is a placeholder.

    With `one_line_each`, a block also ends after its first line that is no comment.
    """
    line: str
    block: list[str] = []
    size: cython.Py_ssize_t = 0
    line_number: cython.Py_ssize_t
    start: cython.Py_ssize_t = 0
    number: cython.Py_ssize_t = 0
    has_content: cython.bint = False
    for line_number, line in enumerate(chain(lines, [""]), 1):
        is_blank: cython.bint = not line or line.isspace()
        if block and (is_blank or (has_content and one_line_each and not line.startswith("```"))):
            if has_content:
                number += 1
                yield Passage("\n".join(block), number, start, path)
            block, size, has_content = [], 0, False
        if not is_blank:
            if not block:
                start = line_number
            if size <= MAX_CHARACTERS + 1:  # Enough is kept for the document to be rejected.
                block.append(line)
                size += len(line) + 1
            # A lone fence wraps its neighbours, but two make an empty prediction.
            has_content = has_content or _is_content(line.strip(), mark) or _closes_fence(block)


@cython.cfunc
def _closes_fence(block: list[str]) -> cython.bint:
    return len(block) == 2 and block[0].startswith("```") and block[1].startswith("```")


@cython.cfunc
def _is_content(line: str, mark: str) -> cython.bint:
    if line[0] == mark[0]:
        return _reason(line, mark) is not None
    return not (line.startswith("```") and " " not in line)


@cython.cfunc
def _reason(line: str, mark: str) -> str | None:
    if "rejected:" not in line:
        return None
    before, _, reason = line.partition("rejected:")
    return reason.strip() if before.strip() == mark else None


def write_placeholder(mark: str, reason: str) -> str:
    return f"{mark} rejected: {one_line(reason).removeprefix(_EARLIER)}\n\n"


def no_content(passage: Passage, mark: str) -> RejectedError:
    """Why a passage of only comments is rejected."""
    for line in passage.text.split("\n"):
        if (reason := _reason(line, mark)) is not None:
            return rejection("placeholder", _EARLIER + printable(reason[:500]))
    return rejection("empty", "the document is empty")


def one_line(text: str) -> str:
    return " ".join(text.splitlines())
