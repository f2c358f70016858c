"""Documents that stand in a table: CSV, TSV, JSON lines or JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile, tee

from msgspec import Struct

from drskit.corpus.columns import Columns, choose_columns, holds_document, is_usual_name, names_documents
from drskit.corpus.registry import format_of_line, starts_document
from drskit.corpus.rows import (
    Record,
    Row,
    decoded_line,
    delimited_rows,
    is_graph,
    line_records,
    whole_records,
    without_remarks,
)
from drskit.formats.contract import Dialect
from drskit.formats.document import PMB_ID, Passage
from drskit.formats.lines import padded_at_the_end
from drskit.sbn.codec import continues_sbn
from drskit.sbn.items import SBN

_DELIMITERS = {"tsv": "\t", "semicolons": ";", "csv": ","}
_ROWS_TO_JUDGE = 200
_ROWS_TO_TELL_SHAPE = 50
_JSON_START = re.compile(r'\s*(?:\{\s*(?:"|$)|\[\s*(?:[\[\]{"]|null|NaN|$))')
_KEY_AND_VALUE = re.compile(r'"([^"]+)"\s*:\s*(?:"([^"\\]*)"|([\d.]+)\s*,)')


class Table(Struct):
    """`header` has a name for each column, or an empty one. `rows` are those below it."""

    kind: str
    header: list[str]
    rows: Iterator[Row]


def find_table(head: list[str], lines: Iterator[str], name: str, asked: Dialect) -> Table | Iterator[str]:
    """The table that the lines are, or else the lines again. `head` holds the first of them."""
    filled = [line for line in head if line.strip()]
    if kind := _json_kind([line for line in without_remarks(filled) if line] or filled):
        return _json_table(kind, line_records(lines) if kind == "jsonl" else whole_records(lines, name))
    if sum(line.startswith("{") for line in filled) * 2 > len(filled):
        return lines
    # Rows of a single cell come last, as they show no delimiter.
    kinds = [kind for kind, delimiter in _DELIMITERS.items() if any(delimiter in line for line in filled)]
    for kind, is_single in [*((kind, False) for kind in kinds), ("csv", True)]:
        delimiter = _DELIMITERS[kind]
        is_bare = kind == "tsv" and holds_document(filled[0])
        lines, copy = tee(lines)
        rows = [cells for _, cells in islice(delimited_rows(copy, delimiter, is_bare), _ROWS_TO_TELL_SHAPE)]
        shape = _single_column(rows, filled) if is_single else _several_columns(rows, delimiter, asked)
        if shape is not None:
            header, skipped = shape
            return Table(kind, header, islice(delimited_rows(lines, delimiter, is_bare), skipped, None))
    return lines


def read_table(table: Table, field: str | None, name: str) -> Iterator[Passage]:
    """The documents of a table, with the ids and sentences beside them."""
    head = list(islice(table.rows, _ROWS_TO_JUDGE))
    width = len(table.header)
    whole = [cells[:width] for _, cells in head if len(cells) >= width and cells != table.header]
    columns = choose_columns(table.header, whole, field, name)
    return padded_at_the_end(_passages(chain(head, table.rows), table, columns, name))


def _passages(rows: Iterator[Row], table: Table, columns: Columns, path: str) -> Iterator[Passage]:
    header, delimiter = table.header, _DELIMITERS.get(table.kind)
    width, is_named, at = len(header), any(header), columns.document
    number = 0
    for line, cells in rows:
        is_blank = bool(delimiter) and not "".join(cells).strip()
        if (is_blank and columns.has_keys and not 1 < len(cells) < width) or (is_named and cells == header):
            continue
        number += 1
        if is_blank and len(cells) == 1 and not (is_named and width == 1):
            yield Passage("", number, line, path, padding=True)
            continue
        before = cells[:at]
        if len(cells) != width:
            cells = _fitted(cells, width, at, delimiter or "", is_named)
        name = None if columns.id is None else _id(cells[columns.id])
        sentence = None if columns.sentence is None else cells[columns.sentence].strip() or None
        pmb_id = PMB_ID.search(name) if name else None
        text, column = cells[at], 1
        if delimiter:
            leading = delimiter.join([*before, ""]) if len(before) == at else ""
            line += leading.count("\n")
            column = 1 if "\n" in text else len(leading) - leading.rfind("\n")
        yield Passage(text.rstrip(), number, line, path, pmb_id and pmb_id[0], sentence, name, column)


def _fitted(cells: list[str], width: int, document: int, delimiter: str, is_named: bool) -> list[str]:
    """A row of the wrong length. A last document may hold unquoted delimiters, or lack what precedes it."""
    is_last = document == width - 1
    if len(cells) > width:
        return [*cells[:document], delimiter.join(cells[document:]).rstrip(delimiter)] if is_last else cells
    missing = [""] * (width - len(cells))
    stands_alone = len(cells) == 1 or not any(map(holds_document, cells[:-1]))
    is_shifted = is_last and not is_named and stands_alone and holds_document(cells[-1])
    return (
        missing + cells
        if is_shifted and (len(cells) == 1 or not PMB_ID.search(cells[0]))
        else cells + missing
    )


def _id(cell: str) -> str | None:
    """A column of whole numbers with a gap is saved as 1.0, 2.0 and so on."""
    name = cell.strip()
    return (name[:-2] if name.endswith(".0") and name[:-2].isdecimal() else name) or None


def _json_kind(lines: list[str]) -> str | None:
    """Lines of MRP graphs are a format of their own, and no table."""
    if lines[0].startswith('"'):
        are_strings = all(isinstance(decoded_line(line), str | None) for line in lines)
        return "jsonl" if are_strings and not lines[0].endswith('""') else None
    if not any(map(_JSON_START.match, lines[:2])):
        return None
    records = 0
    for line in lines:
        value = decoded_line(line) if line.startswith(("{", "[")) else None
        if is_graph(value) and not lines[0].startswith("["):
            return None
        records += isinstance(value, dict | list)
    if len(lines) > 1 and 2 * records >= len(lines) and lines[0].strip() != "[":
        return "jsonl"
    is_cut_graph = lines[0].startswith('{"') and not records
    return "json" if _JSON_START.match(lines[0]) and not is_cut_graph else None


def _json_table(kind: str, records: Iterator[Record]) -> Table:
    head = list(islice(records, _ROWS_TO_JUDGE))
    header = list(dict.fromkeys(key for _, cells in head if isinstance(cells, dict) for key in cells)) or [
        "1"
    ]

    def row(cells: dict[str, str] | str) -> list[str]:
        if isinstance(cells, dict):
            return [cells.get(key, "") for key in header]
        # A broken line keeps its id, so that it is an empty prediction in its place.
        found = {key: text or number for key, text, number in _KEY_AND_VALUE.findall(cells)}
        return [found[key] if key in found and not holds_document(found[key]) else "" for key in header]

    return Table(kind, header, ((line, row(cells)) for line, cells in chain(head, records)))


def _single_column(rows: list[list[str]], lines: list[str]) -> tuple[list[str], int] | None:
    """The header of a table of one column, and the number of rows up to it; None for plain documents."""
    above = list(takewhile(lambda cells: not any(map(holds_document, cells)), rows))
    for at, cells in reversed(list(enumerate(above))):
        name = cells[0].strip()
        is_heading = is_usual_name(name) or (name == "0" and at == 0)
        if len(cells) == 1 and is_heading:
            return [name], at + 1
    quoted = sum(line.startswith('"') and holds_document(line[1:]) for line in lines)
    bare = sum('"' in line.replace('""', "").strip('"') for line in lines)
    return ([""], 0) if quoted > bare else None


def _several_columns(rows: list[list[str]], delimiter: str, asked: Dialect) -> tuple[list[str], int] | None:
    """The header of a table, and the number of rows up to it; None if the delimiter parts no columns."""
    above = list(takewhile(lambda cells: not any(map(holds_document, cells)), rows))
    body = [
        cells for cells in rows[len(above) :] if any(cells) and not cells[0].startswith(("% ", "%%", "# "))
    ]
    width = Counter(map(len, body or rows or [[]])).most_common(1)[0][0]
    headings = [(_heading_evidence(cells, body, asked.field), -at) for at, cells in enumerate(above)]
    evidence, place = max(headings, default=(0, 0))
    if evidence > (0 if body else 1) and (not body or width > 1):
        return [name.strip() for name in above[-place]], 1 - place
    parted = [cells for cells in body if _is_parted(cells, delimiter, width, asked.layout)]
    if asked.layout == "tsv" and delimiter == "\t" and parted:
        body = parted
    # Rows whose prediction failed show no document, but are as wide as the others.
    failed = [cells for cells in body if len(cells) == width > 1 and not any(map(holds_document, cells))]
    if not parted or 2 * (len(parted) + len(failed) * (delimiter == "\t" or " " not in parted[0][0])) <= len(
        body
    ):
        return None
    # Documents that hold the delimiter make their rows wider.
    widths = Counter(map(len, parted))
    return [""] * min(widths, key=lambda width: (4 * widths[width] < len(parted), width)), 0


def _heading_evidence(cells: list[str], body: list[list[str]], field: str | None) -> int:
    """How many signs there are that a row above the first document names the columns."""
    names = [name.strip() for name in cells]
    if (
        len(names) < 2
        or not any(names[1:])
        or any(map(PMB_ID.search, names))
        or re.search(r"[.!?]$", names[0])
    ):
        return 0
    usual = sum(is_usual_name(name) or (name == field and not name.isdecimal()) for name in names)
    if not body or len(body[0]) < len(names):
        return usual if any(map(names_documents, names)) or field in names else 0
    numbers = [str(number) for number in range(len(names))]
    are_numbers = names in (numbers, ["", *numbers[:-1]])
    are_words = all(re.fullmatch(r"[^\W\d][\w-]*", name) for name in names[not names[0] :])
    stand_out = not re.search(r"\d", names[0]) and all(re.search(r"[\d .]", row[0]) for row in body)
    return 0 if names[0].isdecimal() and not are_numbers else usual + are_numbers + (are_words and stand_out)


def _is_parted(cells: list[str], delimiter: str, width: int, layout: str | None) -> bool:
    """Whether a row without a header has columns, rather than a document with the delimiter in it."""
    if len(cells) < 2 or not any(map(holds_document, cells)):
        return False
    first, second = cells[:2]
    if delimiter == "\t" and not first.strip():  # An indented line, unless SBN follows an empty sentence.
        return starts_document(second) is SBN
    if not (starts_document(first.strip()) or format_of_line(first.strip() + " ") in ("clf", "penman")):
        if delimiter == "\t":
            return bool(starts_document(second)) or not continues_sbn(first)
        return not holds_document(first) and (
            not second.startswith(" ") or bool(re.fullmatch(r"\S*\d", first))
        )
    is_open = (
        first.count('"') % 2 or first.count("(") != first.count(")") or " %" in first.rpartition("\n")[2]
    )
    is_fragment = format_of_line(first.strip() + " ") == "clf" and len(first.split()) < 3
    goes_on = not second.strip() or second.startswith((" ", "%", "#")) or continues_sbn(second)
    splits_number = delimiter == "," and first[-1].isdigit() and re.match(r"\d{3}\b", second)
    return not (
        is_open or is_fragment or goes_on or splits_number or layout == "lines" or len(cells) != width
    )
