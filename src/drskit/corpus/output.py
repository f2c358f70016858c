"""Writing files: gzip by suffix, ``-`` for standard output, and nothing half-written."""

import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, TextIO, cast

from drskit.core.errors import FileError, SettingsError
from drskit.corpus.files import PathLike, cause

Output = PathLike | TextIO

JSON_LINES = (".jsonl", ".ndjson", ".json")

_STDOUT = ("-", "/dev/stdout")
_SUFFIXES_OF_ARCHIVES = (
    ".7z .br .bz .bz2 .gz .gzip .lz .lz4 .lzma .rar .tar .tbz .tbz2 .tgz .txz .xz .z .zip .zst .zstd"
)
# Suffixes that name a format. Any other, such as .txt or .dev, promises nothing.
_SUFFIXES_OF_FORMATS = (
    ".amr .clf .fol .mrp .penman .sbn .tptp .json .jsonl .ndjson .xml .yaml .yml .conll .conllu "
    ".csv .tsv .xls .xlsx .ods .parquet .arrow .feather .pkl .pickle .npy .npz .h5 .db .sqlite "
    ".htm .html .pdf .doc .docx .odt .rtf .pptx .tex .tikz .dot .gv "
    ".svg .png .jpg .jpeg .gif .webp .bmp .tif .tiff .eps .ps"
)


def require_suffix(output: Output | None, what: str, fitting: Collection[str]) -> None:
    """Refuse a file name that promises something other than `what`, whose own suffixes are `fitting`."""
    if isinstance(output, str | os.PathLike):
        name = os.fspath(output)
        _refuse_packing(name)
        suffix = _suffix(name)
        if suffix in _SUFFIXES_OF_FORMATS.split() and suffix not in fitting:
            raise SettingsError(
                f"cannot write {name}: the output is {what}, not {suffix}; use {' or '.join(fitting)}"
            )


def would_replace(output: Output | None) -> bool:
    """Whether writing to `output` takes the place of a file that holds something."""
    if not isinstance(output, str | os.PathLike) or os.fspath(output) in _STDOUT:
        return False
    path = os.fspath(output)
    return not _is_stream(path) and os.path.exists(path) and os.path.getsize(path) > 0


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
    _refuse_packing(name)
    try:
        with ExitStack() as stack:
            _refuse_inputs(name, inputs)
            if name in _STDOUT:
                binary: IO[bytes] = sys.stdout.buffer
                stack.callback(binary.flush)
            else:
                binary = stack.enter_context(_replacing(name))
            if name.endswith(".gz"):
                import gzip

                binary = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", 6, binary, mtime=0)))
            yield binary
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"cannot write {'<stdout>' if name == '-' else name}: {cause(error)}") from None


def _suffix(name: str) -> str:
    return os.path.splitext(name.removesuffix(".gz"))[1].lower()


def _refuse_packing(name: str) -> None:
    if _suffix(name) in _SUFFIXES_OF_ARCHIVES.split():
        raise SettingsError(f"cannot write {name}: the only packing written is gzip, as .gz in lower case")


def _is_stream(path: str) -> bool:
    """Whether the path is a pipe or a device, and no ordinary file."""
    is_descriptor = path.startswith("/dev/fd/") or path == "/dev/stderr"
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _refuse_inputs(output: str, inputs: Iterable[object]) -> None:
    for source in inputs:
        if isinstance(source, str | os.PathLike) and _would_overwrite(output, source):
            raise FileError(f"cannot write {output}: it is also an input; choose another name")


def _would_overwrite(output: str, source: PathLike) -> bool:
    """Whether the output is this input, or one of the files that are read from a release's folder."""
    try:
        written = os.fstat(sys.stdout.fileno()) if output == "-" else os.stat(output)
        read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
    except (OSError, ValueError):  # The output is new, or the source is text.
        return False
    if not stat.S_ISREG(written.st_mode):
        return False
    if os.path.samestat(read, written):
        return True
    is_file_of_release = ".drs." in output or output.endswith(".raw")
    folder = os.path.join(os.path.realpath(source), "")
    return is_file_of_release and os.path.realpath(output).startswith(folder)


@contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    """A draft beside the file, which takes its place if the block ends without an error."""
    if _is_stream(path):
        with open(path, "ab") as file:  # A pipe or a device cannot be replaced.
            yield file
        return
    path = os.path.realpath(path)
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb", buffering=1 << 17) as file:
            if os.path.lexists(path):
                open(path, "ab").close()  # A file that may not be written is not replaced either.
                os.chmod(draft, os.stat(path).st_mode)
            yield file
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
