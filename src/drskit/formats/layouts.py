"""A layout is the way in which a file parts its documents. Here is what the formats' layouts share."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msgspec import Struct, structs

from drskit.formats.document import Document, Passage

_OPENING_FENCE = re.compile(r"\s*``` ?[\w-]*\s*")
_LONGEST_FENCED = 200


class Layout(Struct, frozen=True):
    """How to tell a layout from the first lines of a file, to cut the file up, and to write a document.

    `placeholder` writes what stands for a rejected document, given the reason.
    """

    fits: Callable[[list[str]], bool]
    split: Callable[[Iterator[str], str | None], Iterator[Passage]]
    write: Callable[[Document], str]
    placeholder: Callable[[str, Document], str]


def chosen(layouts: dict[str, Layout], name: str | None) -> Layout:
    """The layout of this name, or else the format's usual one, which is listed last."""
    return layouts.get(name or "") or next(reversed(layouts.values()))


class Lines:
    """The lines of a file with their numbers, for readers that must look ahead."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._rest = enumerate(lines, 1)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while line := self._ahead.popleft() if self._ahead else next(self._rest, None):
            yield line

    def put_back(self, lines: list[tuple[int, str]]) -> None:
        self._ahead.extendleft(reversed(lines))

    def with_fenced(self, line: str) -> str:
        """The line and, if it opens a Markdown fence, its content. An unclosed fence takes one line."""
        if "```" not in line or not _OPENING_FENCE.fullmatch(line.rpartition("\t")[2]):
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
    """Blank lines come marked as padding. Those that a document follows are none."""
    first, blanks = Passage(""), 0
    for passage in passages:
        if passage.padding:
            first, blanks = first if blanks else passage, blanks + 1
            continue
        if blanks:
            yield from _repeated(structs.replace(first, padding=False), blanks)
            blanks = 0
        yield passage
    yield from _repeated(first, blanks)


def _repeated(blank: Passage, count: int) -> Iterator[Passage]:
    return (structs.replace(blank, number=blank.number + n, line=blank.line + n) for n in range(count))
