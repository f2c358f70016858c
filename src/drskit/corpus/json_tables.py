"""Tables that are saved as JSON or as JSON lines, in the shapes that pandas and model servers give them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from drskit.core.errors import FileError
from drskit.corpus.columns import ROWS_TO_JUDGE, Row, Table, has_digit, holds_document
from drskit.corpus.registry import format_of_line, starts_document
from drskit.drs.clauses import DRS
from drskit.drs.codec import SEPARATOR

Record = tuple[int, dict[str, str] | str]
"""The line on which a JSON value starts, and its cells by name; or its text, if it is broken."""

INDEX = ""
"""The name of the column in which pandas saves its index."""

_GRAPH_KEYS = frozenset({"nodes", "tops", "edges", "framework"})
_UNREADABLE = (msgspec.DecodeError, RecursionError)
_BROKEN = object()

_JSON_START = r'\s*(?:\{\s*(?:"|$)|\[\s*(?:[\[\]{"]|null|NaN|$))'  # an object or an array
_KEY_AND_VALUE = r'"([^"]+)"\s*:\s*(?:"([^"\\]*)"|([\d.]+)\s*,)'  # a key with a whole string or number
_STRING = r'("(?:[^"\\]|\\.)*+"?)'
_NOT_A_NUMBER = r"NaN|-?Infinity"
_TRAILING_COMMA = r",\s*+(?=[\]}]|$)"


def json_table(filled: list[str], lines: Iterator[str], name: str) -> Table | None:
    """The table that the lines are, if they are JSON. `filled` holds the first of them that are not blank."""
    kind = _json_kind([line for line in _without_remarks(filled) if line] or filled)
    if kind is None:
        return None
    records = _line_records(lines) if kind == "jsonl" else _whole_records(lines, name)
    head = list(islice(records, ROWS_TO_JUDGE))
    keys = (key for _, cells in head if isinstance(cells, dict) for key in cells)
    header = list(dict.fromkeys(keys)) or ["1"]
    return Table(kind, header, (_row(record, header) for record in chain(head, records)))


def _json_kind(lines: list[str]) -> str | None:
    """Which kind of JSON the lines are: "jsonl" or "json". Lines of MRP graphs are a format, and no table."""
    first = lines[0]
    if first.startswith('"'):
        are_strings = all(isinstance(_decoded(line), str | None) for line in lines)
        return "jsonl" if are_strings and not first.endswith('""') else None
    if not any(re.match(_JSON_START, line) for line in lines[:2]):
        return None
    # The lines of one long array end in commas too, but there the first line is no whole value.
    decode = _decoded if _decoded_record(first) is _BROKEN else _decoded_record
    records = 0
    for line in lines:
        value = decode(line) if line.startswith(("{", "[")) else None
        if _is_graph(value) and not first.startswith("["):
            return None
        if isinstance(value, dict | list):
            records += 1
    has_stray_comma = _decoded(first) is _BROKEN and decode is _decoded_record
    if (len(lines) > 1 or has_stray_comma) and 2 * records >= len(lines) and first.strip() != "[":
        return "jsonl"
    is_cut_graph = first.startswith('{"') and not records
    return "json" if re.match(_JSON_START, first) and not is_cut_graph else None


def _row(record: Record, header: list[str]) -> Row:
    line, cells = record
    if isinstance(cells, str):
        # A broken line keeps its id, so that it is an empty prediction in its place.
        found = {key: text or number for key, text, number in re.findall(_KEY_AND_VALUE, cells)}
        cells = {key: cell for key, cell in found.items() if not holds_document(cell)}
    return line, [cells.get(key, "") for key in header]


def _without_remarks(lines: Iterable[str]) -> Iterator[str]:
    """Lines of JSON, with blank ones for the comments and Markdown fences that people put around it."""
    return ("" if line.startswith(("#", "//", "```")) else line for line in lines)


def _without_nan(text: str) -> str:
    """JSON with null for the NaN that Python writes."""
    has_nan = "NaN" in text or "Infinity" in text
    return _replace_outside_strings(_NOT_A_NUMBER, "null", text) if has_nan else text


def _replace_outside_strings(pattern: str, replacement: str, text: str) -> str:
    return re.sub(f"{_STRING}|{pattern}", lambda found: found[1] or replacement, text)


def _decoded(line: str) -> Any:
    """The value of a line of JSON. Where it is broken, the value is of no JSON type."""
    try:
        return msgspec.json.decode(_without_nan(line))
    except _UNREADABLE:
        return _BROKEN


def _decoded_record(line: str) -> Any:
    """The same for a record, in which a comma after the last value, or after the whole, does no harm."""
    value = _decoded(line)
    if value is _BROKEN:
        return _decoded(_replace_outside_strings(_TRAILING_COMMA, "", line))
    return value


def _is_graph(value: object) -> bool:
    return isinstance(value, dict) and not _GRAPH_KEYS.isdisjoint(value)


def _line_records(lines: Iterator[str]) -> Iterator[Record]:
    for number, line in enumerate(_without_remarks(lines), 1):
        if line.strip():
            value = _decoded_record(line)
            yield number, line if value is _BROKEN else _cells(value)


def _whole_records(lines: Iterator[str], name: str) -> Iterator[Record]:
    """The records of a file that is one JSON value, which has to be read at once."""
    text = _without_nan("\n".join(_without_remarks(lines)))
    try:
        value = msgspec.json.decode(text)
    except _UNREADABLE as error:
        at = re.search(r"byte (\d+)", str(error))  # msgspec gives the place only in its message.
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
        line += data.count(b"\n", at, start)
        yield line
        line += item.count(b"\n")
        at = start + len(item)


def _rows_of(value: Any) -> list[Any]:
    """The rows of an array, or of an object in any of the shapes ("orients") that pandas writes."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or _is_graph(value):
        return [value]
    if isinstance(value.get("data"), list):  # {"columns": [name, ...], "data": [row, ...]}
        names = value["columns"] if isinstance(value.get("columns"), list) else []
        return [
            dict(zip(map(str, names), row, strict=False)) if names and isinstance(row, list) else row
            for row in value["data"]
        ]
    members = list(value.values())
    has_row_keys = all(map(has_digit, value))
    if all(isinstance(member, dict) for member in members):
        keys = dict.fromkeys(key for member in members for key in member)
        if all(map(has_digit, keys)) or not (has_row_keys or any(map(_is_graph, members))):
            # {column: {row: cell, ...}, ...}
            return [{INDEX: key} | {name: cells.get(key) for name, cells in value.items()} for key in keys]
    elif not has_row_keys:
        return _rows_of_lists(value)
    return [{INDEX: key} | _cells(member) for key, member in value.items()]  # {row: record, ...}


def _rows_of_lists(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of ``{column: [cell, ...], ...}``. Any other object is a single row."""
    lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
    has_own_document = any(isinstance(cell, str) and format_of_line(cell) for cell in value.values())
    if has_own_document or len({len(cells) for cells in lists.values()}) != 1:
        return [value]
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _cells(value: Any, name: str = "") -> dict[str, str]:
    """A value as cells. Nested ones get names such as ``choices.1.text``."""
    if isinstance(value, list) and value and all(map(_is_clause, value)):
        value = "\n".join(value)
    if isinstance(value, list):
        value = {str(number): item for number, item in enumerate(value, 1)}
    if isinstance(value, dict) and not _is_graph(value):
        parts = (_cells(item, f"{name}.{key}" if name else key or " ") for key, item in value.items())
        return {key.strip(): cell for part in parts for key, cell in part.items()}
    if value is not None and not isinstance(value, str):
        value = msgspec.json.encode(value).decode()
    return {name or "1": value or ""}


def _is_clause(item: object) -> bool:
    return (
        isinstance(item, str) and starts_document(item) is DRS and "\n" not in item and SEPARATOR not in item
    )
