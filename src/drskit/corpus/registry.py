"""The formats that drskit knows, and how to tell from some text which one it is in."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from drskit.core.errors import require_choice
from drskit.drs.codec import CLAUSES
from drskit.drs.operators import RELEASES
from drskit.formats.contract import FORMATS as FORMATS
from drskit.formats.contract import Dialect, ReadOptions, register
from drskit.formats.document import Content, Document, OwnVocabulary
from drskit.graphs.mrp import MRP
from drskit.penman.codec import PENMAN
from drskit.sbn.codec import SEQUENCE_BOX_NOTATION

# SBN comes last, because a line of any other format may hold a concept such as cat.n.01 too.
register(MRP, PENMAN, CLAUSES, SEQUENCE_BOX_NOTATION)

_LINES_TO_TELL_A_DOCUMENT = 50
_compiled = cache(re.compile)  # This finds a pattern again far sooner than `re.match` does.


def layout_names() -> tuple[str, ...]:
    """The names of the layouts of all formats."""
    return tuple(dict.fromkeys(name for format in FORMATS.values() for name in format.layouts))


def validate(asked: ReadOptions) -> None:
    """Raises SettingsError for a name that a user got wrong."""
    if asked.format:
        require_choice("format", asked.format, tuple(FORMATS))
    if asked.release and not isinstance(asked.release, OwnVocabulary):
        require_choice("release", asked.release, RELEASES)
    if asked.layout:
        require_choice("layout", asked.layout, layout_names())


def layout_to_write(format: str, asked: str | None, read: Dialect) -> str | None:
    """The layout that is asked for, or else the one that was read if the format stays the same."""
    layouts = FORMATS[format].layouts
    if asked and len(layouts) > 1:
        require_choice(f"layout of {format}", asked, tuple(layouts))
    return asked or (read.layout if read.format == format else None)


def format_of_line(line: str) -> str | None:
    """The first format whose `telltale` pattern matches the line. None for a comment."""
    if line and not line.startswith(("%", "#")):
        for format in FORMATS.values():
            if _compiled(format.syntax.telltale).match(line):
                return format.name
    return None


def format_of_lines(lines: Iterable[str]) -> str | None:
    """The format that most of these lines look like."""
    return commonest_format(format_of_line(line.strip(" \t`")) for line in lines)


def format_of_text(text: str) -> str | None:
    """The format that the first lines of one document look like."""
    if "\n" not in text:
        return format_of_line(text.strip(" \t`"))
    return format_of_lines(text.split("\n", _LINES_TO_TELL_A_DOCUMENT)[:_LINES_TO_TELL_A_DOCUMENT])


def starts_document(text: str) -> type[Content] | None:
    """The type of the document that the text starts with, if nothing stands before it."""
    name = format_of_line(text)
    if name is None or not re.match(FORMATS[name].syntax.first_token, text):
        return None
    return FORMATS[name].carries


def commonest_format(votes: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, votes))
    return max(counts, key=counts.__getitem__, default=None)


def format_of_name(path: str) -> str | None:
    """The format that the suffix of a file's name stands for."""
    stem = path.lower().removesuffix(".gz")
    return next((format.name for format in FORMATS.values() if stem.endswith(format.suffixes)), None)


def format_of_document(document: Document) -> str | None:
    """The format that a document was read in, or else the first that carries its content."""
    content, origin = document.content, document.origin
    if origin is not None and (content is None or isinstance(content, FORMATS[origin.format].carries)):
        return origin.format
    return next((format.name for format in FORMATS.values() if isinstance(content, format.carries)), None)
