# cython: language_level=3, infer_types=True
"""What the text formats share: ``%`` comments, and files that are cut into blocks or into lines."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter

import cython
from cython.cimports.cpython.unicode import PyUnicode_FindChar
from msgspec import structs

from drskit.core.errors import RejectedError, rejection
from drskit.core.limits import MAX_CHARACTERS
from drskit.core.markup import printable
from drskit.formats.document import PMB_ID, Document, Identity, Passage

PMB_VERBATIM = r'"[^"\n]*"|(?<!\S)%.*'
"""A quoted string or a comment in clauses or SBN."""


# Comments: headers with the id and the sentence, and notes on lines

_NO_SENTENCE = ("This output was generated", "bin/boxer ")  # how the PMB's other headers start
_WIDEST_COLUMN = 60


def read_headers(remarks: Iterable[tuple[int, str]]) -> tuple[str | None, str | None]:
    """The PMB id and the sentence that the ``%%%`` lines of a document give."""
    return _id_and_sentence([remark for _, remark in remarks])


def identify_by_headers(passage: Passage) -> Identity:
    text: str = passage.text
    last: cython.Py_ssize_t = text.rfind("%%%")
    if last < 0:
        return Identity()
    end: cython.Py_ssize_t = text.find("\n", last)
    pmb_id, sentence = _id_and_sentence((text if end < 0 else text[:end]).split("\n"))
    return Identity(None, pmb_id, sentence)


@cython.cfunc
def _id_and_sentence(lines: list[str]) -> tuple[str | None, str | None]:
    """The last id in the headers among these lines, and the last header if it is a sentence."""
    line: str
    pmb_id = sentence = None
    is_last: cython.bint = True
    for line in reversed(lines):
        line = line.lstrip()
        if not line.startswith("%%%"):
            continue
        pmb_id = _last_pmb_id(line)
        if is_last:
            header: str = line[3:].strip()
            if header and header != pmb_id and not header.startswith(_NO_SENTENCE):
                sentence = header
        is_last = False
        if pmb_id is not None:
            break
    return pmb_id, sentence


@cython.cfunc
def _last_pmb_id(line: str) -> str | None:
    """Boxer's header is a long command, so this looks only where an id has its slash."""
    slash: cython.Py_ssize_t = len(line)
    while (slash := line.rfind("/d", 0, slash)) >= 3:
        if found := PMB_ID.match(line, slash - 3):
            return found[0]
    return None


def _with_headers(document: Document, remarks: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The remarks, with headers added for what they do not yet say of the id and the sentence."""
    pmb_id, sentence = read_headers(remarks)
    added = []
    if document.pmb_id and document.pmb_id != pmb_id:
        added.append(document.pmb_id)
    if document.sentence and (added or document.sentence != sentence):
        added.append(document.sentence)
    return [*remarks, *[(0, f"%%% {one_line(header)}") for header in added]]


def write_with_comments(
    document: Document,
    items: list[str],
    starts_line: list[bool],
    keep_comments: bool,
    comments: list[str] | None = None,
) -> str:
    """A block of clauses or SBN items under its headers. An item that starts no line joins the one before.

    The items get the comments that they were read with if these are to be kept, and else the given ones.
    """
    origin = document.origin
    remarks: list[tuple[int, str]] = []
    comments = comments or [""] * len(items)
    if keep_comments and origin is not None and len(origin.comments) == len(items):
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


# Files in which blank lines separate the documents

_EARLIER = "rejected earlier: "
_MOST_KEPT = cython.declare(cython.Py_ssize_t, MAX_CHARACTERS + 1)  # of a block: enough for it to be rejected


def split_blocks(chunks: Iterator[str], path: str | None, mark: str) -> Iterator[Passage]:
    """The blocks of a file. One of only comments or fences is no document, unless it is a placeholder.

    `mark` starts a placeholder, and its first character starts a comment.
    """
    splitter = _BlockSplitter(path, mark)
    return chain.from_iterable(map(splitter.read, chain(chunks, [""])))  # A blank line ends the last block.


@cython.final
@cython.cclass
class _BlockSplitter:
    """Finds the blank lines. It makes no string for a line, which would take most of the time."""

    path: str | None
    mark: str
    line: cython.Py_ssize_t  # the lines so far
    number: cython.Py_ssize_t  # the documents so far
    # The block at hand:
    first_line: cython.Py_ssize_t  # 0 between blocks
    pieces: list[str]  # one from each chunk that it is in
    size: cython.Py_ssize_t
    has_content: cython.bint

    def __init__(self, path: str | None, mark: str) -> None:
        self.path, self.mark, self.pieces = path, mark, []

    def read(self, chunk: str) -> list[Passage]:
        """The documents that end in this chunk."""
        passages: list[Passage] = []
        block_start: cython.Py_ssize_t = 0
        start: cython.Py_ssize_t = 0
        while start <= len(chunk):
            self.line += 1
            first = _first_character(chunk, start)
            end = PyUnicode_FindChar(chunk, "\n", start, len(chunk), 1)  # a quicker `find`; 1 is forward
            end = len(chunk) if end < 0 else end
            if first == "\n":
                self._keep(chunk, block_start, start - 1)
                self._end_block(passages)
                block_start = end + 1
            else:
                self.first_line = self.first_line or self.line
                self.has_content |= first != self.mark[0] and first != "`"
            start = end + 1
        self._keep(chunk, block_start, len(chunk))
        return passages

    @cython.cfunc
    def _keep(self, chunk: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
        if start < end and self.size <= _MOST_KEPT:
            self.pieces.append(chunk[start:end])
            self.size += end - start + 1

    @cython.cfunc
    def _end_block(self, passages: list[Passage]) -> None:
        if self.pieces:
            text = "\n".join(self.pieces)[:_MOST_KEPT]  # wherever the chunks happened to end
            if self.has_content or _stands_for_document(text.split("\n"), self.mark):
                self.number += 1
                passages.append(Passage(text, self.number, self.first_line, self.path))
            self.first_line, self.pieces, self.size, self.has_content = 0, [], 0, False


@cython.cfunc
def _first_character(chunk: str, start: cython.Py_ssize_t) -> cython.Py_UCS4:
    """The first one of a line that is no space. A blank line gives a line break."""
    for at in range(start, len(chunk)):
        character: cython.Py_UCS4 = chunk[at]
        if character == "\n" or not character.isspace():
            return character
    return "\n"


def _stands_for_document(lines: list[str], mark: str) -> bool:
    """Whether a block counts, although each of its lines starts as a comment or a fence does."""
    # A lone fence wraps its neighbours, but two make an empty prediction.
    if len(lines) > 1 and lines[0].startswith("```") and lines[1].startswith("```"):
        return True
    return any(_is_content(line.strip(), mark) for line in lines if line.strip())


def _is_content(line: str, mark: str) -> bool:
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


def occurrences(character: cython.Py_UCS4, text: str) -> int:
    """As `str.count`, which is several times slower than the compiled loop."""
    count: cython.Py_ssize_t = 0
    for other in text:
        count += other == character
    return count


# Files with a document on each line

_OPENING_FENCE = r"\s*``` ?[\w-]*\s*"
_LONGEST_FENCED = 200


class Lines:
    """The lines of a file with their numbers, for readers that must look ahead."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._rest = enumerate(lines, 1)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while True:
            line = self._ahead.popleft() if self._ahead else next(self._rest, None)
            if line is None:
                return
            yield line

    def put_back(self, lines: list[tuple[int, str]]) -> None:
        self._ahead.extendleft(reversed(lines))

    def with_fenced(self, line: str) -> str:
        """The line and, if it opens a Markdown fence, its content. An unclosed fence takes one line."""
        if "```" not in line or not re.fullmatch(_OPENING_FENCE, line.rpartition("\t")[2]):
            return line
        ahead = list(islice(self, _LONGEST_FENCED))
        length = _fenced_length([text for _, text in ahead])
        self.put_back(ahead[length:])
        return "\n".join([line, *(text for _, text in ahead[:length])])


def _fenced_length(lines: list[str]) -> int:
    for at, line in enumerate(lines):
        if "```" in line:
            closes = line.rstrip().endswith("```") and line.count("```") == 1
            return at + 1 if closes else min(at, 1)
    return 1


def split_lines(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """A document on each line. An empty line is an empty prediction."""
    source = Lines(lines)
    return padded_at_the_end(
        Passage(source.with_fenced(text), number, line, path)
        if text and not text.isspace()
        else Passage("", number, line, path, padding=True)
        for number, (line, text) in enumerate(source, 1)
    )


def padded_at_the_end(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Keep the mark of padding only on the last blank lines. The others are empty predictions."""
    first, blanks = Passage(""), 0
    for passage in passages:
        if passage.padding:
            if not blanks:
                first = passage
            blanks += 1
            continue
        if blanks:
            yield from _repeated(structs.replace(first, padding=False), blanks)
            blanks = 0
        yield passage
    yield from _repeated(first, blanks)


def _repeated(blank: Passage, count: int) -> Iterator[Passage]:
    return (structs.replace(blank, number=blank.number + n, line=blank.line + n) for n in range(count))
