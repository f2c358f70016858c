"""A PMB release as it is downloaded: a folder for each document, such as ``p00/d0004/en.drs.clf``."""

import os
from collections.abc import Iterator
from pathlib import Path

from drskit.core.errors import FileError
from drskit.corpus.files import display_name, read_lines
from drskit.formats.document import PMB_ID, Passage

_FORMATS = ("clf", "sbn")


def _files(folder: Path, format: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise FileError(f"cannot read {error.filename}: {error.strerror}")

    for parent, children, names in os.walk(folder, onerror=refuse):
        children.sort()
        for name in sorted(names):
            if name.endswith(f".drs.{format}") and not name.startswith("."):
                yield Path(parent, name)


def folder_format(folder: Path, preferred: str | None) -> str:
    """The notation to read a folder in, as a release may hold each document in two."""
    for format in sorted(_FORMATS, key=lambda format: format != preferred):
        if any(_files(folder, format)):
            return format
    raise FileError(f"{folder} is no folder of a PMB release: it holds no *.drs.clf or *.drs.sbn file")


def split_folder(folder: Path, format: str) -> Iterator[Passage]:
    """The documents of a folder in the order of their paths, each with its id and its raw text."""
    number = 0
    for number, path in enumerate(_files(folder, format), 1):
        place = "/".join(path.absolute().parts[-3:-1])
        raw = path.with_name(path.name.removesuffix(f"drs.{format}") + "raw")
        sentence = "\n".join(read_lines(raw)).rstrip() if raw.is_file() else None
        pmb_id = place if PMB_ID.fullmatch(place) else None
        yield Passage("\n".join(read_lines(path)), number, 1, display_name(path), pmb_id, sentence)
    if not number:
        raise FileError(f"{folder} holds no *.drs.{format} file")
