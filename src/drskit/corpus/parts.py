"""Parts of a file that workers read for themselves, which costs less than sending them the text."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from msgspec import Struct, structs

from drskit.core.errors import FileError
from drskit.corpus.files import Bookmark, read_chunks
from drskit.formats.contract import Dialect
from drskit.formats.document import Passage


class Part(Struct, frozen=True):
    """Iterating gives the passages of a file from `first` to `last`, by reading on from the `bookmark`."""

    path: str
    dialect: Dialect
    bookmark: Bookmark
    first: Passage
    last: Passage

    def __iter__(self) -> Iterator[Passage]:
        first, last = self.first, self.last
        with closing(read_chunks(self.path, [self.bookmark])) as chunks:
            *_earlier_lines, from_first = next(chunks, "").split("\n", first.line - self.bookmark.line)
            found = self.dialect.split(chain([from_first], chunks), first.path)
            # The splitter counts lines and documents from 1, as if the file started here.
            passages = [
                structs.replace(one, number=one.number + first.number - 1, line=one.line + first.line - 1)
                for one in islice(found, last.number - first.number + 1)
            ]
        if not passages or (passages[-1].line, passages[-1].text) != (last.line, last.text):
            raise FileError(f"{first.path} changed while it was being read")
        return iter(passages)


def part_of(path: str, dialect: Dialect, bookmarks: list[Bookmark], passages: list[Passage]) -> Part:
    """What stands for consecutive passages of a file, whose reader has left these bookmarks."""
    bookmark = bookmarks[bisect_right(bookmarks, passages[0].line, key=lambda bookmark: bookmark.line) - 1]
    return Part(path, dialect, bookmark, passages[0], passages[-1])
