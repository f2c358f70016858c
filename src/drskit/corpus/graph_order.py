"""MRP graphs put in the positions that their ids give, for formats that pair by position."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import structs

from drskit.core.errors import excerpt
from drskit.corpus.entries import MISSING, STRAY, Entry
from drskit.corpus.roster import Roster, identify, is_number
from drskit.corpus.spool import Spool
from drskit.formats.document import Document, Origin

_MOST_MISSING = 100_000


def in_number_order(entries: Iterator[Entry], notes: list[str], at_least: int = 0) -> Iterator[Entry]:
    """The graphs by number, up to `at_least`, if their ids are document numbers; else as they come."""
    roster = Roster("")
    with closing(Spool()) as spool:
        for entry in entries:
            spool.extend([entry])
            roster.add(entry, identify(entry, "mrp"))
        own_numbers = _own_numbers(roster)
        positions = _positions(roster, own_numbers)
        if positions is None:
            positions = dict(enumerate(range(len(roster)), 1))
            if any(own_numbers):
                notes.append("the ids are no document numbers, so the graphs are written in the file's order")
        numbers = range(1, max(*positions, at_least, 0) + 1)
        if missing := [str(number) for number in numbers if number not in positions]:
            notes.append(
                f"placeholders stand for {len(missing)} missing graphs: {excerpt(', '.join(missing))}"
            )
        for number in numbers:
            if number in positions:
                yield structs.replace(spool[positions[number]], number=number)
            else:
                yield Document(None, number, faults=(MISSING,))
        for position in sorted(set(range(len(roster))) - set(positions.values())):
            stray = spool[position]
            origin = stray.origin if isinstance(stray, Document) else Origin(stray, "mrp")
            yield Document(None, position + 1, origin=origin, faults=(STRAY,))


def _own_numbers(roster: Roster) -> list[int | None]:
    """The document number that each graph of a DRS has for its id, counted from 1."""
    of_drss = next((name for name in roster.frameworks if name and name.startswith("drg")), None)
    return [
        int(name) + roster.counts_from_zero if name and is_number(name) and framework == of_drss else None
        for name, framework in zip(roster.ids, roster.frameworks, strict=True)
    ]


def _positions(roster: Roster, numbers: list[int | None]) -> dict[int, int] | None:
    """The place in the file of each document number, if most graphs have one of their own."""
    has_id = [bool(name or pmb_id) for name, pmb_id in zip(roster.ids, roster.pmb_ids, strict=True)]
    positions: dict[int, int] = {}
    for position, number in enumerate(numbers):
        if number is not None and number <= len(roster) + _MOST_MISSING:
            positions.setdefault(number, position)
    if 3 * len(positions) < 2 * sum(has_id) or not positions:
        return None
    following = 1
    for position, number in enumerate(numbers):
        # A line that shows no id most likely holds the graph after the last one, if that is missing.
        if not has_id[position] and positions.setdefault(following, position) == position:
            number = following
        following = following if number is None else number + 1
    return positions
