"""Detecting from the first lines of a file its format, its layout, and whether it is a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from drskit.core.errors import FileError, excerpt, option
from drskit.corpus.registry import (
    FORMATS,
    commonest_format,
    format_of_line,
    format_of_name,
    format_of_text,
)
from drskit.formats.contract import Dialect, Format, ReadOptions, lines_in
from drskit.formats.document import Passage

LINES_TO_TELL = 200

# Formats that drskit does not read, and names when it refuses them. One such heading is enough.
_FOREIGN_HEADINGS = {
    "XML": r"<\?xml|<xdrs|<!DOCTYPE",
    "CoNLL": r"# (?:newdoc|raw sent|global\.columns)\b",
    "UMR": r"# ?(?:sentence|document) level (?:graph|annotation)",
}
_RELATIVE_BOX = r'\$(?:NEW|-?\d+)(?: +[\w"]\S* .*[$@*]| REF\b)'  # $NEW REF, or $0 Agent @0 @-1
_RELATIVE_REFERENT = r"b\d+ \S+ (?:\S+ )?@(?:NEW|-?\d+)\b"  # b1 Agent e1 @-1
_CONLL_TOKEN = r"\d+\t[^\t]+\t[^\t]+\t(?:[A-Z]+|_)\t[^\t]+\t[^\t]+\t[\d_]+\t"  # number, word, lemma, tag, ...
_XML_ELEMENT = r'/?[a-z]+(?: \w+(?::\w+)?=".*)?/?>(?:[^<]*</\w+>)?$'
_NO_MODEL_TAG = r"<(?!think|answer|pad|s>|unk|extra_id)"
# Of these, most lines must have the pattern.
_FOREIGN_LINES = {
    "clauses with relative variables, such as $NEW and @0": f"{_RELATIVE_BOX}|{_RELATIVE_REFERENT}",
    "CoNLL": _CONLL_TOKEN,
    "XML": _NO_MODEL_TAG + _XML_ELEMENT,
}

NumberedLine = tuple[int, str]


def read_file(
    chunks: Iterator[str], name: str, asked: ReadOptions, like: Dialect | None
) -> tuple[Dialect, Iterator[Passage]]:
    """The dialect of a file and its passages. Raises FileError if it is in no format that is read.

    Whatever the user has not `asked` for is detected. If the lines show no format, that of `like` is used.
    """
    head, chunks = _first_lines(chunks)
    numbered = list(enumerate(head, 1))
    if not asked.format:
        _refuse_foreign(numbered, name)
    if asked.layout in (None, "tsv", "lines") and _may_be_table(head):
        from drskit.corpus.tables import find_table, read_table

        found = find_table(head, lines_in(chunks), name, asked)
        if not isinstance(found, Iterator):
            return _with_format(read_table(found, asked.field, name), name, found.kind, asked, like)
        chunks = found  # Each has one line.
    require_no_field(asked, name)
    votes = [format_of_line(line.strip(" \t`")) for line in head]
    format = asked.format or _elect(votes, numbered, name, like)
    dialect = asked.dialect(format, _layout(head, FORMATS[format], asked.layout, name))
    return dialect, dialect.split(chunks, name)


def _first_lines(chunks: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """The lines that tell how to read a file, and an iterator over all of its chunks."""
    head: list[str] = []
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        head += chunk.split("\n", LINES_TO_TELL)
        if len(head) >= LINES_TO_TELL:
            break
    return head[:LINES_TO_TELL], chain(taken, chunks)


def _with_format(
    passages: Iterator[Passage], name: str, table: str, asked: ReadOptions, like: Dialect | None
) -> tuple[Dialect, Iterator[Passage]]:
    """The passages of a table with their dialect. Its layout is one that keeps their ids and sentences."""
    head = list(islice(passages, LINES_TO_TELL))
    format = asked.format or format_of_passages(head, name, like, refuses_foreign=True)
    has_fields = any(passage.id or passage.sentence for passage in head)
    layout = "tsv" if has_fields and "tsv" in FORMATS[format].layouts else None
    return asked.dialect(format, layout, table), chain(head, passages)


def format_of_passages(
    passages: list[Passage], name: str, like: Dialect | None, refuses_foreign: bool
) -> str:
    """The format of documents that are already apart, as in a table or a list."""
    starts = [(passage.line, passage.text.lstrip().partition("\n")[0]) for passage in passages]
    if refuses_foreign:
        _refuse_foreign(starts, name)
    return _elect([format_of_text(passage.text) for passage in passages], starts, name, like)


def require_no_field(asked: ReadOptions, name: str) -> None:
    if asked.field is not None:
        raise FileError(f"{name} has no column {asked.field!r}, as it is no table")


def _refuse_foreign(lines: list[NumberedLine], name: str) -> None:
    """Only lines with a telling character are tried, so that usual files compile none of the patterns."""
    headings = [(number, line) for number, line in lines if line.startswith(("<", "#"))]
    _refuse_matches(_FOREIGN_HEADINGS, headings, 0, name)
    content = _content(lines)
    odd = [(number, line) for number, line in content if line[0] in "$<" or "@" in line or "\t_" in line]
    _refuse_matches(_FOREIGN_LINES, odd, len(content) // 2, name)


def _refuse_matches(patterns: dict[str, str], lines: list[NumberedLine], allowed: int, name: str) -> None:
    if len(lines) > allowed:
        for kind, pattern in patterns.items():
            found = [(number, line) for number, line in lines if re.match(pattern, line)]
            if len(found) > allowed:
                raise _no_format(name, found[0], f"it looks like {kind}")


def _elect(votes: list[str | None], lines: list[NumberedLine], name: str, like: Dialect | None) -> str:
    """The format that at least a fifth of the lines show, or else that of `like` or of the suffix."""
    content = _content(lines)
    format = commonest_format(votes)
    if format and 5 * votes.count(format) >= len(content):
        return format
    fallback = like.format if like and like.format else format_of_name(name)
    if fallback:
        return fallback
    if not content:  # A file of only comments or placeholders, whose mark is all there is to go by.
        mark = "#" if any(line.startswith("#") for _, line in lines) else "%"
        return next(format.name for format in FORMATS.values() if format.syntax.comment_mark == mark)
    fault = next((line for line in content if not format_of_line(line[1])), content[0])
    raise _no_format(
        name, fault, f"cannot tell the format, so name it with {option('format')}: {', '.join(FORMATS)}"
    )


def _content(lines: list[NumberedLine]) -> list[NumberedLine]:
    """The lines that are neither blank, nor comments, nor Markdown fences."""
    stripped = ((number, line.strip()) for number, line in lines)
    return [(number, line) for number, line in stripped if line and not line.startswith(("%", "#", "```"))]


def _no_format(name: str, fault: NumberedLine, hint: str) -> FileError:
    return FileError(f"{name}:{fault[0]}: this is no format that drskit reads: {excerpt(fault[1])!r}; {hint}")


def _may_be_table(head: list[str]) -> bool:
    """False for the usual files, which then open without the cost of looking for a table."""
    filled = [line for line in head if line.strip()]
    if not filled or filled[0].startswith(("%%%", "# ::")):
        return False
    first = filled[0]
    is_json = first.startswith(("[", "{"))
    has_delimiter = any(delimiter in first for delimiter in "\t,;")
    if is_json or has_delimiter or format_of_line(first) is None:
        return True
    return any(line.startswith('"') or "\t" in line.strip() for line in filled)


def _layout(head: list[str], format: Format, asked: str | None, name: str) -> str | None:
    """The name of the layout, or None for the format's usual one."""
    fitting = (key for key, layout in format.layouts.items() if layout.fits and layout.fits(head))
    try:
        found = asked if asked in format.layouts else next(fitting, None)
    except FileError as error:
        raise FileError(f"{name}: {error}") from None
    return None if found == format.usual_layout else found
