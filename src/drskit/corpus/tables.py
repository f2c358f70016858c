"""Documents in a table: finding the table, cutting CSV and TSV into rows, and rows into passages."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, tee

from drskit.core.limits import MAX_CHARACTERS
from drskit.corpus.columns import (
    ROWS_TO_JUDGE,
    Cells,
    Columns,
    Row,
    Table,
    choose_columns,
    header_of_one_column,
    header_of_several_columns,
    holds_document,
)
from drskit.corpus.registry import format_of_line, starts_document
from drskit.formats.contract import ReadOptions
from drskit.formats.document import PMB_ID, Passage
from drskit.formats.lines import Lines, padded_at_the_end

_DELIMITERS = {"tsv": "\t", "semicolons": ";", "csv": ","}
_ROWS_TO_FIND_HEADER = 50
_FENCE = r"```\w*\s*"  # a line that opens or closes a block of code in Markdown


def find_table(head: list[str], lines: Iterator[str], name: str, asked: ReadOptions) -> Table | Iterator[str]:
    """The table that the lines are, or else the lines again. `head` holds the first of them."""
    filled = [line for line in head if line.strip()]
    if any(line.lstrip().startswith(("{", "[")) for line in filled) or _starts_with_string(filled):
        from drskit.corpus.json_tables import json_table

        if table := json_table(filled, lines, name):
            return table
        if 2 * sum(line.startswith("{") for line in filled) > len(filled):  # MRP graphs
            return lines
    for kind, delimiter in _DELIMITERS.items():
        if any(delimiter in line for line in filled):
            keeps_quotes = kind == "tsv" and holds_document(filled[0])
            lines, copy = tee(lines)
            header = header_of_several_columns(_first_rows(copy, delimiter, keeps_quotes), delimiter, asked)
            if header is not None:
                rows = _rows(lines, delimiter, keeps_quotes)
                return Table(kind, header.names, islice(rows, header.rows_before, None))
    # A single column comes last, as it shows no delimiter.
    lines, copy = tee(lines)
    header = header_of_one_column(_first_rows(copy, ","), filled)
    if header is None:
        return lines
    return Table("csv", header.names, islice(_rows(lines, ","), header.rows_before, None))


def _starts_with_string(lines: list[str]) -> bool:
    return next((line for line in lines if not line.startswith(("#", "//", "```"))), "").startswith('"')


def _first_rows(lines: Iterator[str], delimiter: str, keeps_quotes: bool = False) -> list[Cells]:
    return [cells for _, cells in islice(_rows(lines, delimiter, keeps_quotes), _ROWS_TO_FIND_HEADER)]


def _rows(lines: Iterator[str], delimiter: str, keeps_quotes: bool = False) -> Iterator[Row]:
    """The rows of CSV or TSV. A line whose quotes are not those of CSV is cut as it stands.

    `keeps_quotes` says that the file may be the PMB's own, in which a sentence keeps the quotes around it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    source, opening_quote = Lines(lines), delimiter + '"'
    for number, line in source:
        cells = None
        if line.startswith('"') or opening_quote in line:
            ends_here = _has_document_after_quote(line, delimiter)
            if not (keeps_quotes and ends_here and '""' not in line):
                cells = _quoted_cells(line, source, delimiter, may_go_on=not ends_here)
        if delimiter in line or not re.fullmatch(_FENCE, line):
            yield number, cells or source.with_fenced(line).split(delimiter)


def _has_document_after_quote(line: str, delimiter: str) -> bool:
    """A document in a later cell shows that a quote is text, and opens no cell of several lines."""
    later_cells = (delimiter + line).partition(delimiter + '"')[2].split(delimiter)[1:]
    shows_document = format_of_line if delimiter == "\t" else starts_document
    return any(shows_document(cell) for cell in later_cells if not cell.startswith('"'))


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


def read_table(table: Table, field: str | None, name: str) -> Iterator[Passage]:
    """The documents of a table, with the ids and sentences beside them."""
    head = list(islice(table.rows, ROWS_TO_JUDGE))
    width = len(table.header)
    whole = [cells[:width] for _, cells in head if len(cells) >= width and cells != table.header]
    columns = choose_columns(table.header, whole, field, name)
    return padded_at_the_end(_passages(chain(head, table.rows), table, columns, name))


def _passages(rows: Iterator[Row], table: Table, columns: Columns, path: str) -> Iterator[Passage]:
    header, delimiter = table.header, _DELIMITERS.get(table.kind, "")
    width, is_named, at = len(header), any(header), columns.document
    number = 0
    for line, cells in rows:
        if is_named and cells == header:  # Files that were joined repeat it.
            continue
        is_blank = bool(delimiter) and not "".join(cells).strip()
        if is_blank and columns.has_keys and not 1 < len(cells) < width:  # A real row would have its key.
            continue
        number += 1
        if is_blank and len(cells) == 1 and not (is_named and width == 1):
            yield Passage("", number, line, path, padding=True)
            continue
        leading = delimiter.join([*cells[:at], ""]) if delimiter and len(cells) >= at else ""
        if len(cells) != width:
            cells = _fitted(cells, header, at, delimiter)
        name = None if columns.id is None else _id(cells[columns.id])
        sentence = None if columns.sentence is None else cells[columns.sentence].strip()
        pmb_id = PMB_ID.search(name) if name else None
        yield Passage(
            cells[at].rstrip(),
            number,
            line + leading.count("\n"),
            path,
            pmb_id=pmb_id[0] if pmb_id else None,
            sentence=sentence or None,
            id=name,
            column=1 if "\n" in cells[at] else len(leading) - leading.rfind("\n"),
        )


def _fitted(cells: Cells, header: list[str], document: int, delimiter: str) -> Cells:
    """A row of the wrong length, made to fit. `document` is the place of the column of documents."""
    missing = [""] * (len(header) - len(cells))
    if document != len(header) - 1:
        return cells + missing
    if not missing:  # The document holds delimiters without quotes.
        return [*cells[:document], delimiter.join(cells[document:]).rstrip(delimiter)]
    # Without a header, a row that ends in its only document lacks what precedes it, unless it has its id.
    ends_in_document = holds_document(cells[-1]) and not any(map(holds_document, cells[:-1]))
    has_id = len(cells) > 1 and PMB_ID.search(cells[0]) is not None
    return missing + cells if ends_in_document and not has_id and not any(header) else cells + missing


def _id(cell: str) -> str | None:
    """A column of whole numbers with a gap is saved as 1.0, 2.0 and so on."""
    name = cell.strip()
    return (name[:-2] if name.endswith(".0") and name[:-2].isdecimal() else name) or None
