"""The formats that drskit knows, and how to tell them apart. A new format is a module and a row here."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import cast

from msgspec import Struct

from drskit.document import Content
from drskit.drs.clauses import DRS
from drskit.formats.codec import Codec
from drskit.graph import Graph


class Format(Struct, frozen=True):
    """`telltale` is a pattern that a line of the format has. `fact_mark` occurs about once in each fact."""

    module: str
    carries: type[Content]
    metric: str
    suffixes: tuple[str, ...]
    telltale: str
    fact_mark: str


# A line counts for the first format whose pattern it has.
FORMATS = {
    "mrp": Format("mrp", Graph, "mrp", (".mrp", ".jsonl", ".json"), r'^\{\s*"', "{"),
    "clf": Format(
        "clausal", DRS, "clause", (".clf",), r'^(b\d\w*\s|\S+\s+(REF\s|\S+\s+"[nvar]\.\d\d"))', "\n"
    ),
}


@cache
def codec(name: str) -> Codec:
    return cast(Codec, import_module(f"drskit.formats.{FORMATS[name].module}"))


def format_of_lines(lines: Iterable[str]) -> str | None:
    """The format that most of these lines look like."""
    votes: Counter[str] = Counter()
    for line in map(str.strip, lines):
        if line and not line.startswith(("%", "#")):
            name = next((name for name, known in FORMATS.items() if re.search(known.telltale, line)), None)
            if name is not None:
                votes[name] += 1
    return max(votes, key=votes.__getitem__, default=None)


def format_of_name(path: str) -> str | None:
    """The format that the suffix of a file's name stands for."""
    stem = path.lower().removesuffix(".gz")
    return next((name for name, known in FORMATS.items() if stem.endswith(known.suffixes)), None)


def format_of_content(content: Content | None) -> str:
    return next((name for name, known in FORMATS.items() if isinstance(content, known.carries)), "clf")
