"""Putting each document of a corpus in its place, for work that takes them one after the other.

MRP graphs may come in any order and with gaps, since their ids give their numbers. In the other formats,
and in a file of raw text, only the position tells which document is which.
"""

from collections.abc import Iterator
from contextlib import closing

from msgspec import structs

from drskit.core.errors import Finding, PairingError, excerpt, option
from drskit.corpus.counterparts import Identities, is_number
from drskit.corpus.passages import PassageStore, identify
from drskit.corpus.sources import Corpus, Source, lines_of
from drskit.formats.document import Passage

_MOST_MISSING = 100_000


class InPosition:
    """Iterating gives the passages of a padded corpus in order, each with its line of the raw `text`.

    With `by_number`, or with a text, graphs go where their ids say, and a `missing` passage fills each gap.
    Afterwards, `strays` has a finding for each graph that has no place, and `notes` has remarks for the user.
    """

    def __init__(self, corpus: Corpus, text: Source | None, *, by_number: bool) -> None:
        self._corpus = corpus
        self._passages = corpus.passages
        self._text = text
        self._by_number = by_number
        self.strays: list[Finding] = []
        self.notes: list[str] = []

    def __iter__(self) -> Iterator[Passage]:
        passages = self._passages
        has_numbers_as_ids = self._corpus.dialect.traits.numbered_by_id
        if self._text is None:
            if has_numbers_as_ids and self._by_number:
                passages = self._in_number_order(at_least=0)
            return self._without_padding(passages)
        sentences = lines_of(self._text)
        if has_numbers_as_ids:
            lines = list(sentences)
            sentences = iter(lines)
            passages = self._in_number_order(at_least=_last_filled(iter(lines)))
        return with_sentences(passages, sentences, self._corpus.name)

    def _without_padding(self, passages: Iterator[Passage]) -> Iterator[Passage]:
        blanks = 0
        for passage in passages:
            if passage.padding:
                blanks += 1
            else:
                yield passage
        if blanks:
            self.notes.append(
                f"{blanks} blank lines at the end are left out; "
                f"{option('text')} shows if they are empty predictions"
            )

    def _in_number_order(self, at_least: int) -> Iterator[Passage]:
        """The graphs from 1 to the highest number, or to `at_least` if that is higher."""
        graphs = Identities(self._corpus.name)
        with closing(PassageStore()) as store:
            for passage in self._passages:
                store.extend([passage])
                graphs.add(passage, identify(passage, self._corpus.dialect.format))
            positions = self._positions(graphs)
            numbers = range(1, max(*positions, at_least, 0) + 1)
            if missing := [str(number) for number in numbers if number not in positions]:
                listed = excerpt(", ".join(missing))
                self.notes.append(f"placeholders stand for {len(missing)} missing graphs: {listed}")
            for number in numbers:
                if number in positions:
                    yield structs.replace(store[positions[number]], number=number)
                else:
                    yield Passage("", number, missing=True)
            placed = set(positions.values())
            self.strays = [_stray(store[at], at + 1) for at in range(len(graphs)) if at not in placed]

    def _positions(self, graphs: Identities) -> dict[int, int]:
        """For each document number, the place of its graph in the file, counted from 0."""
        numbers = _numbers_in_ids(graphs)
        if positions := _positions_by_id(graphs, numbers):
            return positions
        if any(numbers):
            message = "the ids are no document numbers, so the graphs are written in the file's order"
            self.notes.append(message)
        return {at + 1: at for at in range(len(graphs))}


def with_sentences(passages: Iterator[Passage], sentences: Iterator[str], name: str) -> Iterator[Passage]:
    """Give each passage its line of raw text. Raises PairingError at the end if their numbers differ."""
    documents = lines = 0
    for passage in passages:
        sentence = next(sentences, None)
        if passage.padding and not sentence:
            continue
        documents += 1
        if sentence is not None:
            lines += 1
            yield structs.replace(passage, sentence=sentence)
    lines += _last_filled(sentences)
    if documents != lines:
        raise PairingError(f"{name} has {documents} documents, but the text has {lines} lines")


def _last_filled(lines: Iterator[str]) -> int:
    """The number of the last line that is not blank, or 0."""
    return max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)


def _stray(passage: Passage, number: int) -> Finding:
    message = "the line's id is repeated or is no document number, so it has no position"
    line = passage.line if passage.text else None  # A graph that was passed as an object is on no line.
    return Finding("stray-graph", message, path=passage.path, document=number, line=line)


def _numbers_in_ids(graphs: Identities) -> list[int | None]:
    """The document number, counted from 1, that each graph of a DRS has as its id."""
    drs_framework = next((name for name in graphs.frameworks if name and name.startswith("drg")), None)
    shift = 1 - graphs.first_id
    return [
        int(name) + shift if name and is_number(name) and framework == drs_framework else None
        for name, framework in zip(graphs.ids, graphs.frameworks, strict=True)
    ]


def _positions_by_id(graphs: Identities, numbers: list[int | None]) -> dict[int, int]:
    """The place in the file of each number. It is empty unless two thirds of the ids are distinct numbers."""
    has_id = [bool(name or pmb_id) for name, pmb_id in zip(graphs.ids, graphs.pmb_ids, strict=True)]
    positions: dict[int, int] = {}
    for at, number in enumerate(numbers):
        if number is not None and number <= len(graphs) + _MOST_MISSING:
            positions.setdefault(number, at)
    if not positions or 3 * len(positions) < 2 * sum(has_id):
        return {}
    expected = 1
    for at, number in enumerate(numbers):
        if number is not None:
            expected = number + 1
        elif not has_id[at] and expected not in positions:
            # A line that shows no id most likely holds the graph after the last one.
            positions[expected] = at
            expected += 1
    return positions
