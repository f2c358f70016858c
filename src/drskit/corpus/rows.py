"""The rows of a table, as cells of text: from CSV, TSV and the forms of JSON."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from drskit.core.errors import FileError
from drskit.core.limits import MAX_CHARACTERS
from drskit.corpus.registry import format_of_line, starts_document
from drskit.formats.lines import Lines

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

Record = tuple[int, dict[str, str] | str]
"""The line on which a JSON value starts, and its cells by name; or its text, if it is broken."""

INDEX = ""
"""The name of the column in which pandas saves its index."""

_GRAPH_KEYS = frozenset({"nodes", "tops", "edges", "framework"})
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*+")|NaN|-?Infinity')
_FENCE = re.compile(r"```\w*\s*")
_UNREADABLE = (msgspec.DecodeError, RecursionError)
_BROKEN = object()


def delimited_rows(lines: Iterator[str], delimiter: str, is_bare: bool) -> Iterator[Row]:
    """The rows of CSV or TSV. A line whose quotes are not those of CSV is cut as it stands.

    `is_bare` says that the file may be the PMB's own, in which a sentence keeps the quotes around it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    source, opening = Lines(lines), delimiter + '"'
    for number, line in source:
        cells = None
        if line.startswith('"') or opening in line:
            after_quote = (delimiter + line).partition(opening)[2].split(delimiter)[1:]
            # A document in a later cell shows that the quote is text, and that the row ends here.
            shows_document = format_of_line if delimiter == "\t" else starts_document
            is_whole = any(shows_document(cell) for cell in after_quote if not cell.startswith('"'))
            if not (is_bare and is_whole and '""' not in line):
                cells = _quoted_cells(line, source, delimiter, may_go_on=not is_whole)
        if delimiter in line or not _FENCE.fullmatch(line):
            yield number, cells or source.with_fenced(line).split(delimiter)


def _quoted_cells(line: str, source: Lines, delimiter: str, may_go_on: bool) -> list[str] | None:
    """The cells of the CSV row that starts with this line. If it is broken, no other line is used up."""
    taken: list[tuple[int, str]] = []

    def row_lines() -> Iterator[str]:
        yield line + "\n"
        for following in source if may_go_on else ():
            taken.append(following)
            yield following[1] + "\n"

    try:
        return next(csv.reader(row_lines(), delimiter=delimiter, strict=True))
    except csv.Error:
        source.put_back(taken)
        return None


def without_remarks(lines: Iterable[str]) -> Iterator[str]:
    """Lines of JSON, with blank ones for the comments and Markdown fences that people put around it."""
    return ("" if line.startswith(("#", "//", "```")) else line for line in lines)


def _without_nan(text: str) -> str:
    """JSON with null for the NaN that Python writes."""
    has_nan = "NaN" in text or "Infinity" in text
    return _STRING_OR_NAN.sub(lambda found: found[1] or "null", text) if has_nan else text


def decoded_line(line: str) -> Any:
    """The value of a line of JSON. Where it is broken, the value is of no JSON type."""
    try:
        return msgspec.json.decode(_without_nan(line))
    except _UNREADABLE:
        return _BROKEN


def is_graph(value: object) -> bool:
    return isinstance(value, dict) and not _GRAPH_KEYS.isdisjoint(value)


def line_records(lines: Iterator[str]) -> Iterator[Record]:
    for number, line in enumerate(without_remarks(lines), 1):
        if line.strip():
            value = decoded_line(line)
            yield number, line if value is _BROKEN else _cells(value)


def whole_records(lines: Iterator[str], name: str) -> Iterator[Record]:
    """The records of a file that is one JSON value, which has to be read at once."""
    text = _without_nan("\n".join(without_remarks(lines)))
    try:
        value = msgspec.json.decode(text)
    except _UNREADABLE as error:
        at = re.search(r"byte (\d+)", str(error))
        line = text.encode().count(b"\n", 0, int(at[1]) if at else None) + 1
        raise FileError(f"{name}:{line}: the file is neither JSON nor JSON lines: {error}") from None
    starts = _starts_of_items(text) if isinstance(value, list) else iter(())
    return ((next(starts, 1), _cells(row)) for row in _rows_of(value))


def _starts_of_items(text: str) -> Iterator[int]:
    """The line on which each item of an array starts."""
    data = text.encode()
    at = data.index(b"[") + 1
    line = data.count(b"\n", 0, at) + 1
    for item in map(bytes, msgspec.json.decode(data, type=list[msgspec.Raw])):
        start = data.index(item, at)
        yield (line := line + data.count(b"\n", at, start))
        line, at = line + item.count(b"\n"), start + len(item)


def _rows_of(value: Any) -> list[Any]:
    """The rows of an array, or of an object in any of the orients of pandas."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or is_graph(value):
        return [value]
    if isinstance(value.get("data"), list):
        names = value["columns"] if isinstance(value.get("columns"), list) else []
        return [
            dict(zip(map(str, names), row, strict=False)) if names and isinstance(row, list) else row
            for row in value["data"]
        ]
    members = list(value.values())
    has_row_keys = all(map(_has_digit, value))
    if all(isinstance(member, dict) for member in members):
        keys = dict.fromkeys(key for member in members for key in member)
        if all(map(_has_digit, keys)) or not (has_row_keys or any(map(is_graph, members))):
            return [{INDEX: key} | {name: cells.get(key) for name, cells in value.items()} for key in keys]
    elif not has_row_keys:
        lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
        if len({len(cells) for cells in lists.values()}) != 1 or _holds_document(value):
            return [value]
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    return [{INDEX: key} | _cells(member) for key, member in value.items()]


def _holds_document(row: dict[str, Any]) -> bool:
    return any(isinstance(cell, str) and format_of_line(cell) for cell in row.values())


def _has_digit(key: str) -> bool:
    return any(map(str.isdigit, key))


def _cells(value: Any, name: str = "") -> dict[str, str]:
    """A value as cells. Nested ones get names such as ``choices.1.text``."""
    if isinstance(value, list) and value and all(map(_is_clause, value)):
        value = "\n".join(value)
    if isinstance(value, list):
        value = {str(number): item for number, item in enumerate(value, 1)}
    if isinstance(value, dict) and not is_graph(value):
        parts = (_cells(item, f"{name}.{key}" if name else key or " ") for key, item in value.items())
        return {key.strip(): cell for part in parts for key, cell in part.items()}
    text = value if isinstance(value, str) else "" if value is None else msgspec.json.encode(value).decode()
    return {name or "1": text}


def _is_clause(item: object) -> bool:
    return isinstance(item, str) and format_of_line(item) == "clf" and "\n" not in item and "***" not in item
