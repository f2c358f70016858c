"""Each document of a corpus in its place, for output that has one after the other."""

from collections.abc import Iterator

from drskit.corpus.entries import Entry, is_padding
from drskit.corpus.raw_text import with_sentences
from drskit.corpus.sources import Corpus, Source, lines_of


def in_position(corpus: Corpus, text: Source | None, notes: list[str], by_number: bool) -> Iterator[Entry]:
    """The entries of a padded corpus with their raw text. `by_number` puts graphs where their ids say."""
    entries, sentences = corpus.entries, None if text is None else lines_of(text)
    if corpus.dialect.format == "mrp" and (by_number or sentences):
        from drskit.corpus.graph_order import in_number_order

        lines = list(sentences or ())
        known = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
        entries, sentences = in_number_order(entries, notes, known), sentences and iter(lines)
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
