"""Reading a PMB release as it is downloaded, with a folder for each document, such as ``p00/d0004``."""

import os
from collections.abc import Iterator
from pathlib import Path

from drskit.core.errors import FileError
from drskit.corpus.detection import require_no_field
from drskit.corpus.files import PathLike, display_name, read_lines
from drskit.corpus.registry import FORMATS
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import PMB_ID, Passage


def read_folder(
    folder: PathLike, asked: ReadOptions, like: Dialect | None
) -> tuple[Dialect, Iterator[Passage]]:
    """How the documents of a release are to be read, and their passages."""
    require_no_field(asked, display_name(folder))
    format = asked.format or _format_of_folder(Path(folder), like.format if like else None)
    dialect = asked.dialect(format, layout="multiline")
    return dialect, _passages_in(Path(folder), format)


def _release_suffix(format: str) -> str:
    return FORMATS[format].release_suffix or f".drs.{format}"


def _files_in(folder: Path, format: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FileError(f"cannot read {error.filename}: {error.strerror}")

    for parent, children, names in os.walk(folder, onerror=refuse):
        children.sort()
        for name in sorted(names):
            if name.endswith(_release_suffix(format)) and not name.startswith("."):
                yield Path(parent, name)


def _format_of_folder(folder: Path, preferred: str | None) -> str:
    """The notation to read a folder in, as a release may hold each document in two."""
    released = [format.name for format in FORMATS.values() if format.release_suffix]
    for format in sorted(released, key=lambda format: format != preferred):
        if any(_files_in(folder, format)):
            return format
    raise FileError(f"{folder} is no folder of a PMB release: it holds no *.drs.clf or *.drs.sbn file")


def _passages_in(folder: Path, format: str) -> Iterator[Passage]:
    """The documents of a folder in the order of their paths, each with its id and its raw text."""
    number = 0
    for number, path in enumerate(_files_in(folder, format), 1):
        place = "/".join(path.absolute().parts[-3:-1])
        raw = path.with_name(path.name.removesuffix(_release_suffix(format)) + ".raw")
        sentence = "\n".join(read_lines(raw)).rstrip() if raw.is_file() else None
        pmb_id = place if PMB_ID.fullmatch(place) else None
        text = "\n".join(read_lines(path))
        yield Passage(text, number, path=display_name(path), pmb_id=pmb_id, sentence=sentence)
    if not number:
        raise FileError(f"{folder} holds no *{_release_suffix(format)} file")
