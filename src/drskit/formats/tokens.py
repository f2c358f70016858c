# cython: language_level=3, infer_types=True, boundscheck=False, wraparound=False
"""Cutting clauses or SBN into tokens and ``%`` comments. A quoted string is one token."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_FindChar, PyUnicode_Tailmatch
from msgspec import Struct

from drskit.core.errors import Finding, excerpt
from drskit.core.limits import MAX_ITEMS, too_large
from drskit.formats.document import Passage

# A clause or an item takes at most two rows: with its separator, or with its argument.
_MOST_ROWS = cython.declare(cython.Py_ssize_t, 2 * MAX_ITEMS + 1)


class Rows(Struct, frozen=True, gc=False):
    """The lines of a passage that have tokens.

    Attributes:
        tokens: The tokens of each row.
        lines: The line of each row in its file.
        comments: The comment of each row, or an empty string.
        remarks: The lines with only a comment, each with the number of rows before it.
        gaps: For each place where lines are blank, the number of rows before it.
        faults: A finding for each quote that is never closed.
    """

    tokens: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    comments: tuple[str, ...]
    remarks: tuple[tuple[int, str], ...]
    gaps: set[int]
    faults: tuple[Finding, ...]


def split_rows(passage: Passage, items: str = "items") -> Rows:
    """Raises RejectedError as soon as the rows show that there are too many `items`."""
    splitter = _Splitter(passage)
    splitter.read()
    if len(splitter.lines) > _MOST_ROWS:
        raise too_large(items, MAX_ITEMS)
    return splitter.rows()


@cython.final
@cython.cclass
class _Splitter:
    """Reads a passage token by token, and gathers the fields of `Rows`."""

    passage: Passage
    text: str
    line: cython.Py_ssize_t
    line_start: cython.Py_ssize_t
    comment: str  # of the previous line
    tokens: list[str]  # of all rows
    row_start: cython.Py_ssize_t  # among the tokens
    row_ends: list[int]
    lines: list[int]
    comments: list[str]
    remarks: list[tuple[int, str]]
    gaps: set[int]
    faults: list[Finding]

    def __init__(self, passage: Passage) -> None:
        self.passage, self.text, self.line = passage, passage.text + "\n", passage.line
        self.comment, self.tokens, self.row_ends, self.lines = "", [], [], []
        self.comments, self.remarks, self.gaps, self.faults = [], [], set(), []

    @cython.cfunc
    def read(self) -> None:
        character: cython.Py_UCS4
        at: cython.Py_ssize_t = 0
        text = self.text
        while at < len(text) and len(self.lines) <= _MOST_ROWS:
            while _is_space(character := text[at]) and character != "\n":
                at += 1
            at = self._end_line(at) if character in "\n%" else self._read_token(at)

    @cython.cfunc
    def _read_token(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Returns where the token ends."""
        character: cython.Py_UCS4 = self.text[start]
        is_quoted: cython.bint = character == '"'
        packed: cython.ulonglong = _pack(1, character)
        end = start + 1
        while (character := self.text[end]) != "\n" and (is_quoted or not _is_space(character)):
            is_quoted &= character != '"'
            packed = _pack(packed, character)
            end += 1
        self.tokens.append(_token(self.text, start, end, packed))
        if is_quoted:
            self._report_open_quote(self.text[start:end], start)
        return end

    @cython.cfunc
    def _end_line(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """What is left of the line from `start` on is its comment. Returns where the next line starts."""
        end = PyUnicode_FindChar(self.text, "\n", start, len(self.text), 1)  # a quicker `find`; 1 is forward
        # The clauses of one word have the same comment, and share one string for it.
        is_as_long = end - start == len(self.comment)
        if not (is_as_long and PyUnicode_Tailmatch(self.text, self.comment, start, end, 1)):  # `endswith`
            self.comment = self.text[start:end]
        if len(self.tokens) > self.row_start:
            self.row_start = len(self.tokens)
            self.row_ends.append(self.row_start)
            self.lines.append(self.line)
            self.comments.append(self.comment)
        elif self.comment:
            self.remarks.append((len(self.lines), self.comment.rstrip()))
        else:
            self.gaps.add(len(self.lines))
        self.line, self.line_start = self.line + 1, end + 1
        return end + 1

    def _report_open_quote(self, token: str, start: int) -> None:
        message = f"the quote in {excerpt(token.split(' %')[0].rstrip())} is never closed"
        column = self.passage.column + start - self.line_start
        self.faults.append(Finding("unclosed-quote", message, line=self.line, column=column))

    @cython.cfunc
    def rows(self) -> Rows:
        end: cython.Py_ssize_t
        start: cython.Py_ssize_t = 0
        tokens, rows = tuple(self.tokens), []
        for end in self.row_ends:
            rows.append(tokens[start:end])
            start = end
        lines, comments = tuple(self.lines), tuple(self.comments)
        return Rows(tuple(rows), lines, comments, tuple(self.remarks), self.gaps, tuple(self.faults))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_space(character: cython.Py_UCS4) -> cython.bint:
    return character == " " or (not "!" <= character <= "~" and character.isspace())  # the slow test last


# Most tokens are short and common, as b1 and Agent are. Making a string for each, and hashing it for its
# first lookup, would be much of the work on a document. So a table keeps recent tokens. Its keys are
# *packed* tokens: numbers whose bits are a 1, and then seven for each character.

_SLOTS = cython.declare(cython.int, 4093)  # A prime number of slots fills evenly.
_recent_tokens = cython.declare(list[str], [""] * _SLOTS)
_recent_keys = cython.declare(cython.ulonglong[4093])  # type: ignore[misc, valid-type]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _pack(packed: cython.ulonglong, character: cython.Py_UCS4) -> cython.ulonglong:
    """Add a character to a packed token. 64 bits hold nine characters of ASCII; any other token gives 0."""
    code: cython.ulonglong = ord(character)
    is_full: cython.bint = packed >> (64 - 7) != 0
    return packed << 7 | code if packed and not is_full and code < 128 else 0


@cython.cfunc
def _token(text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, packed: cython.ulonglong) -> str:
    """``text[start:end]``, from the table if it is there."""
    if not packed:
        return text[start:end]
    slot: cython.Py_ssize_t = packed % _SLOTS
    if _recent_keys[slot] != packed:
        _recent_tokens[slot], _recent_keys[slot] = text[start:end], packed
    return _recent_tokens[slot]
