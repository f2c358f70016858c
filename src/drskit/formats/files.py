"""Opening files: UTF-8, gzip by suffix, ``-`` for the standard streams, and no half-written output."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, TextIO, cast

from drskit.errors import FileError
from drskit.limits import MAX_CHARACTERS

PathLike = str | os.PathLike[str]
Output = PathLike | TextIO

_CHUNK = 1 << 16


def read_lines(path: PathLike) -> Iterator[str]:
    """The lines of a file, without their ends."""
    return chain.from_iterable(_read_chunks(os.fspath(path)))


def stream_lines(stream: IO[str], name: str) -> Iterator[str]:
    """The lines of an open text file, without their ends."""
    return chain.from_iterable(_stream_chunks(stream, name))


def display_name(path: PathLike) -> str:
    return "<stdin>" if path == "-" else os.fspath(path)


def _read_chunks(path: str) -> Iterator[list[str]]:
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
            yield from _split_chunks(text, display_name(path))
    except errors as error:
        raise FileError(f"cannot read {display_name(path)}: {_cause(error)}") from None


def _stream_chunks(stream: IO[str], name: str) -> Iterator[list[str]]:
    try:
        if not isinstance(stream.read(0), str):
            raise FileError(f"cannot read {name}: open it in text mode")
        yield from _split_chunks(stream, name)
    except (OSError, UnicodeError) as error:
        raise FileError(f"cannot read {name}: {_cause(error)}") from None


def _split_chunks(stream: IO[str], name: str) -> Iterator[list[str]]:
    line = 1
    while chunk := stream.read(_CHUNK):
        if not chunk.endswith("\n"):
            chunk += (tail := stream.readline(MAX_CHARACTERS + 1))
            # Only enough of an endless line is kept for its document to be rejected.
            while len(tail) > MAX_CHARACTERS and not tail.endswith("\n"):
                tail = stream.readline(MAX_CHARACTERS + 1)
        _require_utf8(chunk, name, line)
        # Files that were joined keep their byte-order marks.
        lines = chunk.removeprefix("\ufeff").replace("\n\ufeff", "\n").removesuffix("\n").split("\n")
        line += len(lines)
        yield lines


def _require_utf8(chunk: str, name: str, line: int) -> None:
    try:
        chunk.encode()
        at, cause = chunk.find("\0"), "it has a zero byte, as UTF-16 and binary files do"
    except UnicodeEncodeError as error:
        at, cause = error.start, f"the byte {ord(chunk[error.start]) & 0xFF:#x} is not valid there"
    if at >= 0:
        line += chunk.count("\n", 0, at)
        advice = "it is gzip, so its name must end in .gz" if chunk.startswith("\x1f") else "save it as UTF-8"
        raise FileError(f"{name}:{line}: the file is not UTF-8 text: {cause}; {advice}")


@contextmanager
def writing(output: Output, inputs: Iterable[object] = ()) -> Iterator[Callable[[str], object]]:
    """A function that writes text to `output`.

    A file is replaced only once the new one is whole, and never if it is one of the `inputs`.
    """
    if isinstance(output, str | os.PathLike):
        with writing_bytes(output, inputs) as file:
            yield lambda text: file.write(text.encode(errors="backslashreplace"))
    else:
        yield output.write


@contextmanager
def writing_bytes(output: PathLike, inputs: Iterable[object] = ()) -> Iterator[IO[bytes]]:
    """As `writing`, for bytes."""
    name = os.fspath(output)
    try:
        with ExitStack() as stack:
            _refuse_inputs(name, inputs)
            if name in ("-", "/dev/stdout"):
                binary: IO[bytes] = sys.stdout.buffer
                stack.callback(binary.flush)
            else:
                binary = stack.enter_context(_replacing(Path(name)))
            if name.endswith(".gz"):
                import gzip

                binary = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", 6, binary, mtime=0)))
            yield binary
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write {'<stdout>' if name == '-' else name}: {_cause(error)}") from None


def _refuse_inputs(output: str, inputs: Iterable[object]) -> None:
    for source in inputs:
        if isinstance(source, str | os.PathLike):
            with suppress(OSError, ValueError):  # The output is new, or the source is text.
                target = os.fstat(sys.stdout.fileno()) if output == "-" else Path(output).stat()
                status = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
                of_release = ".drs." in output or output.endswith(".raw")
                inside = of_release and Path(output).resolve().is_relative_to(Path(source).resolve())
                if stat.S_ISREG(target.st_mode) and (inside or os.path.samestat(status, target)):
                    raise FileError(f"cannot write {output}: it is also an input; choose another name")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    if path.exists() and (
        not path.is_file() or path.is_relative_to("/dev/fd") or path == Path("/dev/stderr")
    ):
        with path.open("ab") as file:  # A pipe or a device cannot be replaced.
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # A file that may not be written is not replaced either.
                draft.chmod(path.stat().st_mode)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
