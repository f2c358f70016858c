"""Parts of a file that workers read for themselves, which costs less than sending them the text."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from msgspec import Struct, structs

from drskit.core.errors import FileError
from drskit.corpus.files import Bookmark, PathLike, read_chunks
from drskit.formats.contract import Dialect
from drskit.formats.document import Passage


class PlainFile(Struct, frozen=True):
    """A file that another process can open by its `path`, to jump to a place in its text.

    `size` and `modified` are as they were when it was opened. Its reader adds `bookmarks` as it goes.
    """

    path: str
    size: int
    modified: int
    bookmarks: list[Bookmark]

    def part(self, passages: list[Passage], dialect: Dialect) -> "Part":
        """What stands for consecutive passages that have been read from this file."""
        after = bisect_right(self.bookmarks, passages[0].line, key=lambda bookmark: bookmark.line)
        from_bookmark = structs.replace(self, bookmarks=[self.bookmarks[after - 1]])
        return Part(from_bookmark, dialect, passages[0], len(passages))

    def has_changed(self) -> bool:
        now = plain_file(self.path)
        return now is None or (now.size, now.modified) != (self.size, self.modified)


def plain_file(path: PathLike) -> PlainFile | None:
    """None for a stream or a packed file."""
    if path == "-" or os.fspath(path).endswith(".gz") or not os.path.isfile(path):
        return None
    real_path = os.path.realpath(path)
    if real_path.startswith("/dev/fd/") or real_path.endswith(".gz") or not os.path.isfile(real_path):
        return None
    status = os.stat(real_path)
    return PlainFile(real_path, status.st_size, status.st_mtime_ns, [Bookmark()])


class Part(Struct, frozen=True):
    """Iterating gives `count` passages from `first` on. Reading starts at the file's only bookmark."""

    file: PlainFile
    dialect: Dialect
    first: Passage
    count: int

    def __iter__(self) -> Iterator[Passage]:
        first, [bookmark] = self.first, self.file.bookmarks
        with closing(read_chunks(self.file.path, [bookmark])) as chunks:
            *_earlier_lines, from_first = next(chunks, "").split("\n", first.line - bookmark.line)
            found = self.dialect.split(chain([from_first], chunks), first.path)
            # The splitter counts lines and documents from 1, as if the file started here.
            passages = [
                structs.replace(one, number=one.number + first.number - 1, line=one.line + first.line - 1)
                for one in islice(found, self.count)
            ]
        if len(passages) < self.count or self.file.has_changed():
            raise FileError(f"{first.path} changed while it was being read")
        return iter(passages)
