"""What a file is: its format, its layout and its table are decided here, once, from its first lines."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from msgspec import structs

from drskit.core.errors import FileError, excerpt
from drskit.corpus.registry import (
    FORMATS,
    commonest_format,
    format_of_line,
    format_of_name,
    format_of_text,
)
from drskit.formats.contract import Dialect
from drskit.formats.document import Passage

LINES_TO_TELL = 200

_RELATIVE = "clauses with relative variables, such as $NEW and @0"

# One such line shows a format that is not read.
_FOREIGN_HEADINGS = {
    "XML": r"<\?xml|<xdrs|<!DOCTYPE",
    "CoNLL": r"# (?:newdoc|raw sent|global\.columns)\b",
    "UMR": r"# ?(?:sentence|document) level (?:graph|annotation)",
}
# These show one where most lines have them.
_FOREIGN_LINES = {
    _RELATIVE: r"\$(?:NEW|-?\d+) +[\w\"]\S* .*[$@*]|\$(?:NEW|-?\d+) REF\b|b\d+ \S+ (?:\S+ )?@(?:NEW|-?\d+)\b",
    "CoNLL": r"\d+\t[^\t]+\t[^\t]+\t(?:[A-Z]+|_)\t[^\t]+\t[^\t]+\t[\d_]+\t",
    "XML": r"<(?!think|answer|pad|s>|unk|extra_id)/?[a-z]+(?: \w+(?::\w+)?=\".*)?/?>(?:[^<]*</\w+>)?$",
}


def read_file(
    lines: Iterator[str], name: str, asked: Dialect, like: Dialect | None
) -> tuple[Dialect, Iterator[Passage]]:
    """The dialect of a file and its passages. Raises FileError if it is in no format that is read."""
    head = list(islice(lines, LINES_TO_TELL))
    lines = chain(head, lines)
    numbered = list(enumerate(head, 1))
    if not asked.format:
        refuse_foreign(numbered, name)
    if asked.layout in (None, "tsv", "lines") and _may_be_table(head):
        from drskit.corpus.tables import Table, find_table, read_table

        found = find_table(head, lines, name, asked)
        if isinstance(found, Table):
            passages = read_table(found, asked.field, name)
            first = list(islice(passages, LINES_TO_TELL))
            format = asked.format or format_of_passages(first, name, like, refuses_foreign=True)
            has_fields = any(passage.id or passage.sentence for passage in first)
            layout = "tsv" if has_fields and "tsv" in FORMATS[format].layouts else None
            return structs.replace(asked, format=format, layout=layout, table=found.kind), chain(
                first, passages
            )
        lines = found
    require_no_field(asked, name)
    votes = [format_of_line(line.strip(" \t`")) for line in head]
    format = asked.format or _elect(votes, numbered, name, like)
    dialect = structs.replace(asked, format=format, layout=_layout(head, format, asked.layout, name))
    return dialect, dialect.split(lines, name)


def format_of_passages(
    passages: list[Passage], name: str, like: Dialect | None, refuses_foreign: bool
) -> str:
    """The format of documents that are already apart, as in a table or a list."""
    starts = [(passage.line, passage.text.lstrip().partition("\n")[0]) for passage in passages]
    if refuses_foreign:
        refuse_foreign(starts, name)
    return _elect([format_of_text(passage.text) for passage in passages], starts, name, like)


def require_no_field(asked: Dialect, name: str) -> None:
    if asked.field is not None:
        raise FileError(f"{name} has no column {asked.field!r}, as it is no table")


def refuse_foreign(lines: list[tuple[int, str]], name: str) -> None:
    content = _content(lines)
    marked = [(number, line) for number, line in lines if line.startswith(("<", "#"))]
    odd = [(number, line) for number, line in content if line[0] in "$<" or "@" in line or "\t_" in line]
    for patterns, suspects, enough in (
        (_FOREIGN_HEADINGS, marked, 0),
        (_FOREIGN_LINES, odd, len(content) // 2),
    ):
        for kind, pattern in patterns.items():
            found = [(number, line) for number, line in suspects if re.match(pattern, line)]
            if len(found) > enough:
                raise _no_format(name, found[0], f"it looks like {kind}")


def _elect(votes: list[str | None], lines: list[tuple[int, str]], name: str, like: Dialect | None) -> str:
    """The format that a fair share of the lines show. Failing that, the one of `like` or of the suffix."""
    content = _content(lines)
    format = commonest_format(votes)
    if format and 5 * votes.count(format) >= len(content):
        return format
    if fallback := (like and like.format) or format_of_name(name):
        return fallback
    if not content:
        return "penman" if any(line.startswith("#") for _, line in lines) else "clf"
    fault = next((line for line in content if not format_of_line(line[1])), content[0])
    raise _no_format(name, fault, f"cannot tell the format, so name it with --from: {', '.join(FORMATS)}")


def _content(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    stripped = ((number, line.strip()) for number, line in lines)
    return [(number, line) for number, line in stripped if line and not line.startswith(("%", "#", "```"))]


def _no_format(name: str, fault: tuple[int, str], hint: str) -> FileError:
    return FileError(f"{name}:{fault[0]}: this is no format that drskit reads: {excerpt(fault[1])!r}; {hint}")


def _may_be_table(head: list[str]) -> bool:
    """False for the usual files, which then open without the cost of looking for a table."""
    filled = [line for line in head if line.strip()]
    if not filled or filled[0].startswith(("%%%", "# ::")):
        return False
    first = filled[0]
    is_plain = format_of_line(first) in ("clf", "sbn", "penman") and not re.search("[\t,;]|^[\\[{]", first)
    return not is_plain or any(line.startswith('"') or "\t" in line.strip() for line in filled)


def _layout(head: list[str], format: str, asked: str | None, name: str) -> str | None:
    """The name of the layout, or None for the format's usual one, which is listed last."""
    layouts = FORMATS[format].layouts
    try:
        found = (
            asked
            if asked in layouts
            else next((key for key, one in layouts.items() if one.fits and one.fits(head)), None)
        )
    except FileError as error:
        raise FileError(f"{name}: {error}") from None
    return None if found == FORMATS[format].usual_layout else found
