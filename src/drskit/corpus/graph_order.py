"""MRP graphs put in the positions that their ids give, for formats that pair by position."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import structs

from drskit.corpus.entries import MISSING, STRAY, Entry
from drskit.corpus.graph_index import Key, Numbering, Shelf, graph_key
from drskit.corpus.sources import peek
from drskit.document import Document, Origin, Passage
from drskit.errors import excerpt

_MOST_MISSING = 100_000


def in_number_order(entries: Iterator[Entry], notes: list[str], at_least: int = 0) -> Iterator[Entry]:
    """The graphs by number, up to `at_least`, if their ids are document numbers; else as they come."""
    with closing(Shelf()) as shelf:
        first, entries = peek(entries, 1)
        keys: list[Key | None] = []
        for entry in entries:
            shelf.add(("", str(len(keys))), entry)
            keys.append(graph_key(entry))
        positions = _positions(keys, Numbering(filter(None, keys), first))
        if positions is None:
            positions = dict(enumerate(range(len(keys)), 1))
            if any(key is not None and key[0] == "drg" and _is_number(key[1]) for key in keys):
                notes.append("the ids are no document numbers, so the graphs are written in the file's order")
        numbers = range(1, max(*positions, at_least, 0) + 1)
        if missing := [str(number) for number in numbers if number not in positions]:
            notes.append(
                f"placeholders stand for {len(missing)} missing graphs: {excerpt(', '.join(missing))}"
            )
        for number in numbers:
            found = shelf.get(("", str(positions.get(number))))
            yield (
                Document(None, number, faults=(MISSING,))
                if found is None
                else structs.replace(found, number=number)
            )
        for position in sorted(set(range(len(keys))) - set(positions.values())):
            stray = shelf.get(("", str(position)))
            origin = stray.origin if isinstance(stray, Document) else Origin(stray or Passage(""), "mrp")
            yield Document(None, position + 1, origin=origin, faults=(STRAY,))


def _positions(keys: list[Key | None], numbering: Numbering) -> dict[int, int] | None:
    """The place in the file of each document number, if most graphs have one of their own."""
    numbers = [
        int(key[1]) + numbering.from_zero
        if key and key[0] == numbering.framework and _is_number(key[1])
        else None
        for key in keys
    ]
    positions: dict[int, int] = {}
    for position, number in enumerate(numbers):
        if number is not None and number <= len(keys) + _MOST_MISSING:
            positions.setdefault(number, position)
    if 3 * len(positions) < 2 * len(list(filter(None, keys))) or not positions:
        return None
    following = 1
    for position, number in enumerate(numbers):
        # A line that shows no id most likely holds the graph after the last one, if that is missing.
        if keys[position] is None and positions.setdefault(following, position) == position:
            number = following
        following = following if number is None else number + 1
    return positions


def _is_number(name: str) -> bool:
    return name.isascii() and name.isdecimal() and len(name) < 10
