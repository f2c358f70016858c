"""Reading files as lines: UTF-8, gzip by suffix, and ``-`` for standard input."""

import io
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import IO, cast

from msgspec import Struct

from drskit.core.errors import FileError
from drskit.core.limits import MAX_CHARACTERS
from drskit.core.markup import printable
from drskit.formats.contract import lines_in
from drskit.formats.lines import occurrences

PathLike = str | os.PathLike[str]

_CHUNK = 1 << 16

# How such files start, once the bytes that are no UTF-8 are escaped.
_ARCHIVES = {
    "BZh": "bzip2",
    "\udcfd7zXZ": "xz",
    "PK\x03\x04": "zip or an Excel workbook",
    "(\udcb5/": "zstd",
    "PAR1": "Parquet",
}


class Bookmark(Struct, frozen=True):
    """Where a chunk starts: its line, and the position to seek in its file."""

    line: int = 1
    position: int = 0


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a file, without their ends."""
    return lines_in(read_chunks(path))


def display_name(path: PathLike) -> str:
    """What a file is called in messages."""
    return "<stdin>" if path == "-" else printable(os.fspath(path))


def read_chunks(source: PathLike, bookmarks: list[Bookmark] | None = None) -> Generator[str, None, None]:
    """The lines of a file, many at a time: see `lines_in`.

    Given a list of `bookmarks`, it starts at the last, and appends one to the list after each chunk.
    """
    path = os.fspath(source)
    errors: tuple[type[Exception], ...] = (OSError, EOFError)
    try:
        with ExitStack() as stack:
            binary: IO[bytes] = stack.enter_context(
                open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-")
            )
            if path.endswith(".gz"):
                import gzip
                import zlib

                errors += (zlib.error,)
                binary = cast(IO[bytes], gzip.GzipFile(fileobj=binary))
            text = stack.enter_context(io.TextIOWrapper(binary, "utf-8", "surrogateescape"))
            yield from _split_chunks(text, display_name(path), bookmarks)
    except errors as error:
        raise FileError(f"cannot read {display_name(path)}: {cause(error)}") from None


def stream_chunks(stream: IO[str], name: str) -> Iterator[str]:
    """As `read_chunks`, for an open text file."""
    try:
        if not isinstance(stream.read(0), str):
            raise FileError(f"cannot read {name}: open it in text mode")
        yield from _split_chunks(stream, name)
    except (OSError, UnicodeError) as error:
        raise FileError(f"cannot read {name}: {cause(error)}") from None


def _split_chunks(stream: IO[str], name: str, bookmarks: list[Bookmark] | None = None) -> Iterator[str]:
    line = 1
    if bookmarks:
        line = bookmarks[-1].line
        stream.seek(bookmarks[-1].position)
    while chunk := stream.read(_CHUNK):
        if not chunk.endswith("\n"):
            tail = stream.readline(MAX_CHARACTERS + 1)
            chunk += tail
            # Only enough of an endless line is kept for its document to be rejected.
            while len(tail) > MAX_CHARACTERS and not tail.endswith("\n"):
                tail = stream.readline(MAX_CHARACTERS + 1)
        _require_utf8(chunk, name, line)
        # Files that were joined keep their byte-order marks.
        chunk = chunk.removeprefix("\ufeff").replace("\n\ufeff", "\n").removesuffix("\n")
        yield chunk
        line += occurrences("\n", chunk) + 1
        if bookmarks:
            bookmarks.append(Bookmark(line, stream.tell()))


def _require_utf8(chunk: str, name: str, line: int) -> None:
    """Raise FileError unless the chunk, which starts on this line of its file, is UTF-8 text."""
    try:
        chunk.encode("utf-16")  # It fails on an escaped byte as UTF-8 does, and is far quicker on accents.
        at, reason = chunk.find("\0"), "it has a zero byte, as UTF-16 and binary files do"
    except UnicodeEncodeError as error:
        at, reason = error.start, f"the byte {ord(chunk[error.start]) & 0xFF:#x} is not valid there"
    if at < 0:
        return
    for start, kind in _ARCHIVES.items():
        if line == 1 and chunk.startswith(start):
            raise FileError(
                f"{name}:1: this is no format that drskit reads: it looks like {kind}; "
                "unpack it, or save it as text"
            )
    line += chunk.count("\n", 0, at)
    advice = "it is gzip, so its name must end in .gz" if chunk.startswith("\x1f") else "save it as UTF-8"
    raise FileError(f"{name}:{line}: the file is not UTF-8 text: {reason}; {advice}")


def cause(error: Exception) -> str:
    """The text of an error, without the number and the file name that an OSError adds."""
    return getattr(error, "strerror", None) or str(error)
