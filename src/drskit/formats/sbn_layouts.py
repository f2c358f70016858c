"""The ways in which files lay out SBN documents, and how to tell them apart."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from drskit.document import PMB_ID, Passage
from drskit.formats.blocks import split_blocks
from drskit.formats.tokens import split_tokens
from drskit.limits import MAX_CHARACTERS

_SBN_START = re.compile(r'[\s`"]*(?:[^\s,]+\.[nvarx]\.\d|[A-Z]{4,}\s+[<-]\d)')
_SENSE = re.compile(r"\.[nvarx]\.\d")
_ID_AND_COMMA = re.compile(r"([^\s,]{1,200}),")
_OPENING_FENCE = re.compile(r"\s*``` ?[\w-]*\s*")
_LONGEST_FENCED = 200
_LINES_IN_A_BLOCK = 3
_ANOTHER_BLOCK = ("", "", "id")  # Put after a file, it ends the last real one.


def tell_layout(head: list[str], asked: str | None) -> str:
    """The layout of a file that starts with these lines. One odd line never decides it."""
    filled = [line for line in head if line.strip()]
    with_fields = 2 * sum(_fields(line)[2] != line for line in filled) > len(filled)
    if asked is not None:
        return "tsv" if asked == "lines" and with_fields else asked
    if with_fields and not filled[0].startswith("%%%"):
        return "tsv"
    if any(line.startswith("%%%") for line in filled[:2]) or _has_comments(filled):
        return "multiline"
    starts = [at for at, line in enumerate(head[:-2]) if _is_id(line) and not (at and head[at - 1].strip())]
    ids = [head[at] for at in starts if not _SBN_START.match(head[at + 1]) and _SBN_START.match(head[at + 2])]
    repeats = len(ids) > 1 or any(
        character.isdigit() and "." not in name for name in ids for character in name
    )
    return "blocks" if repeats and 2 * _LINES_IN_A_BLOCK * len(ids) > len(filled) else "lines"


def _has_comments(lines: list[str]) -> bool:
    """Whether most lines have a comment, or some have and none holds more than one concept."""
    commented = sum(bool(split_tokens(line, 1, 1, [], [])) for line in lines if "%" in line)
    if not commented or 2 * commented > len(lines):
        return bool(commented)
    return all(len(_SENSE.findall(line.partition(" %")[0])) < 2 for line in lines)


def split_layout(lines: Iterator[str], path: str | None, layout: str | None) -> Iterator[Passage]:
    if layout == "multiline":
        return split_blocks(lines, path, "%%%")
    return _split_id_blocks(lines, path) if layout == "blocks" else _split_lines(lines, path, layout == "tsv")


def _is_id(line: str) -> bool:
    return len(line.split(None, 1)) == 1 and not _SBN_START.match(line) and "`" not in line


def _passage(
    sbn: str, number: int, line: int, path: str | None, name: str | None, text: str | None, column: int = 1
) -> Passage:
    found = PMB_ID.search(name) if name else None
    return Passage(sbn, number, line, path, found and found[0], text or None, name or None, column)


def _split_id_blocks(lines: Iterator[str], path: str | None) -> Iterator[Passage]:
    """Id, text, SBN, blank line. Only an id starts a block, so an empty field shifts nothing."""
    block: list[str] = []
    number = start = size = 0
    after_blank = False
    for line_number, line in enumerate(chain(lines, _ANOTHER_BLOCK), 1):
        is_due = after_blank and (len(block) > 2 or size > MAX_CHARACTERS)
        if block and (is_due or PMB_ID.fullmatch(line.strip())) and _is_id(line):
            number += 1
            block += [""] * (3 - len(block))
            sbn_first = not "".join(block[2:]).strip() and _SBN_START.match(block[1])
            text, at = (None, 1) if sbn_first else (block[1].strip(), 2)
            yield _passage("\n".join(block[at:]).rstrip(), number, start + at, path, block[0].strip(), text)
            block = []
        if not block:
            start, size = line_number, 0
        if (block or line.strip()) and size <= 2 * MAX_CHARACTERS:  # Enough is kept to be rejected.
            block.append(line)
            size += len(line) + 1
        after_blank = not line.strip()


def _split_lines(lines: Iterator[str], path: str | None, with_fields: bool) -> Iterator[Passage]:
    blanks = number = 0
    for number, (line_number, line) in enumerate(_join_fences(enumerate(lines, 1)), 1):
        if not line or line.isspace():
            blanks += 1
            continue
        for back in range(blanks, 0, -1):
            yield Passage("", number - back, line_number - back, path)
        blanks = 0
        if with_fields:
            name, text, sbn = _fields(line)
            yield _passage(_unquoted(sbn), number, line_number, path, name, text, len(line) - len(sbn) + 1)
        else:
            yield Passage(line, number, line_number, path)
    for back in reversed(range(blanks)):
        yield Passage("", number - back, line_number - back, path, padding=True)


def _fields(line: str) -> tuple[str | None, str | None, str]:
    """The id, the text and the SBN of a line. A leading field is not SBN itself."""
    leading: list[str] = []
    while len(leading) < 2 and "\t" in line and (line[0] == "\t" or not _SBN_START.match(line)):
        field, line = line.split("\t", 1)
        leading.append(field.strip())
    if not leading and not _SBN_START.match(line) and (found := _ID_AND_COMMA.match(line)):
        return found[1], None, line[found.end() :]
    if len(leading) == 1 and PMB_ID.fullmatch(leading[0]):
        return leading[0], None, line
    name, text = ["", "", *leading][-2:]
    return name, _unquoted(text) if '""' in text else text, line


def _unquoted(field: str) -> str:
    """A field without the quoting of spreadsheets. No SBN starts with a quote."""
    quoted = len(field) > 1 and field.startswith('"') and field.rstrip().endswith('"')
    return field.rstrip()[1:-1].replace('""', '"') if quoted else field


def _join_fences(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A Markdown fence with its content counts as one line. One that is never closed takes a single line."""
    ahead: list[tuple[int, str]] = []
    while (current := ahead.pop(0) if ahead else next(lines, None)) is not None:
        opening = current[1].rpartition("\t")[2] if "```" in current[1] else ""
        if not opening or not _OPENING_FENCE.fullmatch(opening):
            yield current
            continue
        ahead += islice(lines, _LONGEST_FENCED - len(ahead))
        length = _fenced_length([line for _, line in ahead])
        content, ahead = ahead[:length], ahead[length:]
        yield current[0], "\n".join([current[1], *(line for _, line in content)])


def _fenced_length(lines: list[str]) -> int:
    """How many of the lines after an opening fence belong to it."""
    for at, line in enumerate(lines):
        if "```" in line:
            closes = line.rstrip().endswith("```") and line.count("```") == 1
            return at + 1 if closes else min(at, 1)
    return 1
