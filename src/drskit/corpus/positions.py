"""Each document of a corpus in its place, for output that has one after the other."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import structs

from drskit.core.errors import PairingError, excerpt
from drskit.corpus.passages import MISSING, STRAY, Entry, Spool, is_padding
from drskit.corpus.roster import Roster, identify, is_number
from drskit.corpus.sources import Corpus, Source, lines_of
from drskit.formats.document import Document, Origin


def in_position(corpus: Corpus, text: Source | None, notes: list[str], by_number: bool) -> Iterator[Entry]:
    """The entries of a padded corpus with their raw text. `by_number` puts graphs where their ids say."""
    entries, sentences = corpus.entries, None if text is None else lines_of(text)
    if corpus.dialect.traits.numbered_by_id and (by_number or sentences):
        lines = list(sentences or ())
        known = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        entries, sentences = (
            in_number_order(entries, corpus.dialect.format, notes, known),
            sentences and iter(lines),
        )
    return (
        _without_padding(entries, notes)
        if sentences is None
        else with_sentences(entries, sentences, corpus.name)
    )


def _without_padding(entries: Iterator[Entry], notes: list[str]) -> Iterator[Entry]:
    blanks = 0
    for entry in entries:
        if is_padding(entry):
            blanks += 1
        else:
            yield entry
    if blanks:
        notes.append(
            f"{blanks} blank lines at the end are left out; --text shows if they are empty predictions"
        )


def with_sentences(entries: Iterator[Entry], sentences: Iterator[str], name: str) -> Iterator[Entry]:
    documents = lines = 0
    for entry in entries:
        if isinstance(entry, Document) and STRAY in entry.faults:
            yield entry
            continue
        sentence = next(sentences, None)
        if is_padding(entry) and not sentence:
            continue
        documents += 1
        if sentence is not None:
            lines += 1
            yield structs.replace(entry, sentence=sentence)
    lines += max((extra for extra, line in enumerate(sentences, 1) if line.strip()), default=0)
    if documents != lines:
        raise PairingError(f"{name} has {documents} documents, but the text has {lines} lines")


_MOST_MISSING = 100_000


def in_number_order(
    entries: Iterator[Entry], format: str, notes: list[str], at_least: int = 0
) -> Iterator[Entry]:
    """The graphs by number, up to `at_least`, if their ids are document numbers; else as they come."""
    roster = Roster("")
    with closing(Spool()) as spool:
        for entry in entries:
            spool.extend([entry])
            roster.add(entry, identify(entry, format))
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
            origin = stray.origin if isinstance(stray, Document) else Origin(stray, format)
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
