"""The formats that drskit knows, and how to tell them apart. A new format is a module and a row here."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import cast

from msgspec import Struct

from drskit.core.errors import require_choice
from drskit.drs import layouts as clausal_layouts
from drskit.drs.clauses import DRS
from drskit.drs.operators import RELEASES, OwnSignature
from drskit.formats.codec import Codec, Dialect
from drskit.formats.document import Content, Document
from drskit.formats.layouts import Layout
from drskit.graphs.graph import Graph
from drskit.sbn import layouts as sbn_layouts
from drskit.sbn.items import SBN


class Format(Struct, frozen=True):
    """`telltale` is a pattern that its lines start with. `fact_mark` occurs about once in each fact."""

    module: str
    carries: type[Content]
    metric: str
    suffixes: tuple[str, ...]
    telltale: str
    fact_mark: str
    layouts: dict[str, Layout] = {}


# A line counts for the first format whose pattern it has.
FORMATS = {
    "mrp": Format("graphs.mrp", Graph, "mrp", (".mrp", ".jsonl", ".json"), r'\[?\{\s*"|"nodes"\s*:', "{"),
    "penman": Format(
        "graphs.penman", Graph, "smatch", (".penman", ".amr"), r"\(\s*[^\s/()]+\s*/|:[\w-]+\s", ":"
    ),
    "clf": Format(
        "drs.codec",
        DRS,
        "clause",
        (".clf",),
        r'b\d\w*\s|\S+\s+(?:REF\s|\S+\s+"[nvar]\.\d\d")',
        "\n",
        clausal_layouts.LAYOUTS,
    ),
    "sbn": Format("sbn.codec", SBN, "smatch", (".sbn",), r".*?\.[nvarx]\.\d", ".", sbn_layouts.LAYOUTS),
}

LAYOUTS = tuple(dict.fromkeys(name for known in FORMATS.values() for name in known.layouts))

_TELLTALES = re.compile("|".join(f"(?P<{name}>{known.telltale})" for name, known in FORMATS.items()))
_CONCEPT_OR_CONNECTOR = re.compile(r'[^\s,;"]+\.[nvarx]\.\d|[A-Z]{4,}\s+[<-]\d')


def validate(dialect: Dialect) -> None:
    """Raises SettingsError for a name that a user got wrong."""
    for name, choices in (("format", tuple(FORMATS)), ("release", RELEASES), ("layout", LAYOUTS)):
        if (value := getattr(dialect, name)) and not isinstance(value, OwnSignature):
            require_choice(name, value, choices)


def layout_to_write(format: str, asked: str | None, read: Dialect) -> str | None:
    """The layout that is asked for, or else the one that was read if the format stays the same."""
    if asked and FORMATS[format].layouts:
        require_choice(f"layout of {format}", asked, tuple(FORMATS[format].layouts))
    return asked or (read.layout if read.format == format else None)


@cache
def codec(name: str) -> Codec:
    return cast(Codec, import_module(f"drskit.{FORMATS[name].module}"))


def format_of_line(line: str) -> str | None:
    found = None if line.startswith(("%", "#")) else _TELLTALES.match(line)
    return found and found.lastgroup


def format_of_lines(lines: Iterable[str]) -> str | None:
    """The format that most of these lines look like."""
    return commonest_format(format_of_line(line.strip(" \t`")) for line in lines)


def format_of_text(text: str) -> str | None:
    """The format that the first lines of one document look like."""
    return format_of_lines(text.split("\n", 50)[:50]) if "\n" in text else format_of_line(text.strip(" \t`"))


def starts_document(text: str) -> str | None:
    """The format of the document that text starts with, with nothing before it."""
    format = format_of_line(text)
    return None if format == "sbn" and not _CONCEPT_OR_CONNECTOR.match(text) else format


def commonest_format(votes: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, votes))
    return max(counts, key=counts.__getitem__, default=None)


def format_of_name(path: str) -> str | None:
    """The format that the suffix of a file's name stands for."""
    stem = path.lower().removesuffix(".gz")
    return next((name for name, known in FORMATS.items() if stem.endswith(known.suffixes)), None)


def format_of_document(document: Document) -> str | None:
    """The format that a document was read in, or else the first that carries its content."""
    names = [*([document.origin.format] if document.origin else []), *FORMATS]
    if document.content is None:
        return names[0] if document.origin else None
    return next(name for name in names if isinstance(document.content, FORMATS[name].carries))
