"""The columns of a table: whether there are any, what they are called, and which of them holds what."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from msgspec import Struct

from drskit.core.errors import FileError, option
from drskit.corpus.registry import format_of_text, starts_document
from drskit.drs.clauses import DRS
from drskit.formats.contract import ReadOptions
from drskit.formats.document import PMB_ID
from drskit.sbn.codec import continues_sbn
from drskit.sbn.items import SBN

Cells = list[str]

Row = tuple[int, Cells]
"""The line on which a row starts, and its cells."""

ROWS_TO_JUDGE = 200


class Table(Struct):
    """`header` has a name for each column, or an empty one. `rows` are those below it."""

    kind: str
    header: list[str]
    rows: Iterator[Row]


def _names(prefixes: str, stems: str) -> set[str]:
    """Each stem, in the singular and the plural, by itself and after each prefix."""
    return {
        f"{prefix}{space}{stem}{plural}".strip()
        for prefix in ["", *prefixes.split()]
        for space in ("", " ")
        for stem in stems.split()
        for plural in ("", "s")
    }


# What people call their columns, as `_plain` spells it.
_DOCUMENT_WORDS = _names(
    "",
    """sbn drs drg clf clause amr penman mrp graph parse pred prediction predicted
    output completion response generation hyp hypothesis""",
)
_ID_NAMES = _names("pmb doc document sent sentence example sample item", "id") | {
    "uid",
    "key",
    "doc",
    "document",
}
_SENTENCE_NAMES = _names("raw input source", "text sentence sent snt utterance input source src raw")
_OTHER_NAMES = {
    "gold",
    "reference",
    "target",
    "label",
    "answer",
    "system",
    "model",
    "index",
    "prompt",
    "score",
}
_INDEX_NAMES = {"", "index", "level 0"}

_CLAUSE_OR_NODE = r"\bb\d+ REF \w|\(\w+ / \S"  # It shows a document even after a model's prose.
_NUMBER = r"[-+]?[\d.,]+(?:[eE]-?\d+)?"
_WORD = r"[^\W\d][\w-]*"
_THOUSANDS = r"\d{3}\b"  # what follows the comma in 1,000


def holds_document(cell: str) -> bool:
    if format_of_text(cell):
        return True
    return (" REF " in cell or " / " in cell) and re.search(_CLAUSE_OR_NODE, cell) is not None


def _has_document(row: Cells) -> bool:
    return any(map(holds_document, reversed(row)))  # It usually stands last.


# Finding the header


class Header(Struct, frozen=True):
    """A name for each column, which may be empty, and the number of rows before the first record."""

    names: list[str]
    rows_before: int = 0


def header_of_one_column(rows: list[Cells], lines: list[str]) -> Header | None:
    """The header of a table with a single column, or None if the lines are plain documents."""
    above = _above_documents(rows)
    for at in reversed(range(len(above))):
        name = above[at][0].strip()
        is_pandas_default = name == "0" and at == 0
        if len(above[at]) == 1 and (_is_usual_name(name) or is_pandas_default):
            return Header([name], at + 1)
    # With no heading, only the quotes show CSV: they stand around a cell, and are doubled inside it.
    quoted = sum(line.startswith('"') and holds_document(line[1:]) for line in lines)
    unquoted = sum('"' in line.replace('""', "").strip('"') for line in lines)
    return Header([""]) if quoted > unquoted else None


def header_of_several_columns(rows: list[Cells], delimiter: str, asked: ReadOptions) -> Header | None:
    """The header of a table, or None if the delimiter separates no columns."""
    above = _above_documents(rows)
    body = [row for row in rows[len(above) :] if any(row) and not row[0].startswith(("% ", "%%", "# "))]
    width = Counter(map(len, body or rows or [[]])).most_common(1)[0][0]
    signs = [_signs_of_heading(row, body, asked.field) for row in above]
    signs_needed = 1 if body else 2
    if max(signs, default=0) >= signs_needed and (width > 1 or not body):
        at = signs.index(max(signs))
        return Header([name.strip() for name in above[at]], at + 1)
    return _unnamed_header(body, delimiter, width, asked.layout)


def _above_documents(rows: list[Cells]) -> list[Cells]:
    return list(takewhile(lambda row: not _has_document(row), rows))


def _signs_of_heading(row: Cells, body: list[Cells], field: str | None) -> int:
    """How many signs there are that a row above the first document names the columns."""
    names = [name.strip() for name in row]
    is_record = any(map(PMB_ID.search, names)) or names[0].endswith((".", "!", "?"))
    if is_record or not any(names[1:]):
        return 0
    usual = sum(_is_usual_name(name) or (name == field and not name.isdecimal()) for name in names)
    if not body or len(body[0]) < len(names):
        return usual if any(map(_names_documents, names)) or field in names else 0
    numbers = [str(number) for number in range(len(names))]
    if names in (numbers, ["", *numbers[:-1]]):  # pandas numbers the columns that have no name.
        return usual + 1
    if names[0].isdecimal():
        return 0
    # Plain words above a first column of ids or sentences are names too.
    are_words = all(re.fullmatch(_WORD, name) for name in (names if names[0] else names[1:]))
    stands_out = not has_digit(names[0]) and all(re.search(r"[\d .]", record[0]) for record in body)
    return usual + 1 if are_words and stands_out else usual


def _unnamed_header(body: list[Cells], delimiter: str, width: int, layout: str | None) -> Header | None:
    """Empty names for the columns, if most rows have columns."""
    records = [row for row in body if _has_columns(row, delimiter, width, layout)]
    if not records:
        return None
    is_tsv = delimiter == "\t"
    # A row whose prediction failed shows no document, but is as wide as the others. So may be a
    # sentence with a comma, and therefore such rows count only with tabs or after ids.
    failed = 0
    if width > 1 and (is_tsv or " " not in records[0][0]):
        failed = sum(len(row) == width and not _has_document(row) for row in body)
    is_asked_for = is_tsv and layout == "tsv"
    if not is_asked_for and 2 * (len(records) + failed) <= len(body):
        return None
    # A document that holds the delimiter makes its row wider, so take the least width that is common.
    widths = Counter(map(len, records))
    common = [width for width, count in widths.items() if 4 * count >= len(records)]
    return Header([""] * min(common or widths))


def _has_columns(row: Cells, delimiter: str, width: int, layout: str | None) -> bool:
    """Whether a row has columns, and is not just a document with the delimiter in it."""
    if len(row) < 2 or not _has_document(row):
        return False
    first, second = row[:2]
    if delimiter == ";" and "\x1b[" in first:  # The semicolon belongs to a terminal's colour code.
        return False
    if delimiter == "\t" and not first.strip():  # An indented line, unless SBN follows an empty sentence.
        return starts_document(second) is SBN
    if starts_document(first.strip() + " "):
        return layout != "lines" and len(row) == width and not _cuts_document(first, delimiter, second)
    if delimiter == "\t":
        return starts_document(second) is not None or not continues_sbn(first)
    # In prose a space follows the comma.
    is_id = re.fullmatch(r"\S*\d", first) is not None
    return not holds_document(first) and (is_id or not second.startswith(" "))


def _cuts_document(before: str, delimiter: str, after: str) -> bool:
    """Whether a delimiter stands inside the document that starts before it."""
    is_quoted = before.count('"') % 2 == 1
    is_bracketed = before.count("(") != before.count(")")
    is_comment = " %" in before.rpartition("\n")[2]
    is_mid_clause = starts_document(before.strip() + " ") is DRS and len(before.split()) < 3
    is_mid_number = delimiter == "," and before[-1].isdigit() and re.match(_THOUSANDS, after) is not None
    goes_on = not after.strip() or after.startswith((" ", "%", "#")) or continues_sbn(after)
    return is_quoted or is_bracketed or is_comment or is_mid_clause or is_mid_number or goes_on


# Choosing the columns


class Columns(Struct, frozen=True):
    """Places in a row, from 0. `has_keys` says that every real row has an id, an index or a sentence."""

    document: int
    id: int | None
    sentence: int | None
    has_keys: bool


def choose_columns(header: list[str], rows: list[Cells], field: str | None, path: str) -> Columns:
    """Judge by the names, which may be empty, and by the first rows, which are as wide as the header."""
    columns = [[row[at].strip() for row in rows if row[at].strip()] for at in range(len(header))]
    names = [_plain(name) for name in header]
    candidates = [at for at, cells in enumerate(columns) if _is_document_column(header[at], cells)]
    document = _document_column(header, candidates, field, path)
    others = [at for at, cells in enumerate(columns) if cells and at != document and at not in candidates]
    is_named = any(map(_is_usual_name, header))
    has_index = any(header) and 0 in others and _names_index(names[0])
    if has_index and _mostly(_is_number, columns[0]):
        others.remove(0)
    ids = [at for at in others if _mostly(_is_pmb_id, columns[at])]
    ids += [at for at in others if names[at] in _ID_NAMES]
    if 0 in others and (has_index or not is_named) and _are_ids(columns[0], precede_text=1 in others):
        ids.append(0)
    texts = [at for at in others if at not in ids and not _mostly(_is_number, columns[at])]
    sentences = [at for at in texts if not is_named or names[at] in _SENTENCE_NAMES]
    has_keys = bool(ids or has_index or (sentences and any(header)))
    return Columns(document, next(iter(ids), None), next(iter(sentences), None), has_keys)


def _is_document_column(name: str, cells: Cells) -> bool:
    # A column of predictions counts even if all failed, or the gold beside it would be taken for it.
    if _names_documents(name) and not _mostly(_is_number, cells):
        return True
    return _more_than(len(cells) // 10, filter(holds_document, cells))


def _document_column(header: list[str], candidates: list[int], field: str | None, path: str) -> int:
    def listed(places: list[int] | range) -> str:
        return ", ".join(repr(header[at]) if header[at] else str(at + 1) for at in places)

    everything = range(len(header))
    if field is None:
        if len(candidates) == 1 or len(header) == 1:
            return next(iter(candidates), 0)
        found = "several columns hold documents" if candidates else "no column holds documents"
        how = f"{option('field')} (for gold, {option('gold_field')})"
        choices = listed(candidates or everything)
        raise FileError(f"{path}: {found}; name one with {how}: {choices}")
    if header.count(field) > 1:
        raise FileError(f"{path}: several columns are called {field!r}; give the number of one")
    if field in header:
        return header.index(field)
    if field.isdecimal() and int(field) - 1 in everything:
        return int(field) - 1
    raise FileError(f"{path} has no column {field!r}; it has {listed(everything)}")


def _are_ids(cells: list[str], precede_text: bool) -> bool:
    """Whether a first column without a name holds ids, as in ``id,SBN`` and ``id⇥text⇥SBN``."""
    are_words = _mostly(lambda cell: " " not in cell and cell[-1] not in ".!?。", cells)
    return are_words and (precede_text or _mostly(has_digit, cells))


def _is_usual_name(name: str) -> bool:
    plain = _plain(name)
    return _names_documents(name) or plain in _ID_NAMES or plain in _SENTENCE_NAMES or plain in _OTHER_NAMES


def _names_documents(name: str) -> bool:
    """Whether a name ends in a word for documents, as ``gold_sbn`` does."""
    plain = _plain(name)
    last_word = plain.rpartition(" ")[2]
    is_generated = plain.removesuffix("s").endswith("generated text")
    return len(name.split()) <= 2 and (last_word in _DOCUMENT_WORDS or is_generated)


def _names_index(plain: str) -> bool:
    """Whether pandas may have given this name to its index."""
    return plain in _INDEX_NAMES or plain.startswith("unnamed: ")


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def _is_pmb_id(cell: str) -> bool:
    return " " not in cell and PMB_ID.search(cell) is not None


def _is_number(cell: str) -> bool:
    if cell[0].isalpha():
        return cell.lower() in ("true", "false")
    return re.fullmatch(_NUMBER, cell) is not None


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _mostly(test: Callable[[str], bool], cells: Cells) -> bool:
    return _more_than(len(cells) // 2, filter(test, cells))


def _more_than(count: int, cells: Iterable[str]) -> bool:
    """Whether there are more cells than this. The rest are not looked at."""
    return len(list(islice(cells, count + 1))) > count
