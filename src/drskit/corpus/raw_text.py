"""The raw text that goes with a corpus: a line for each document."""

from collections.abc import Iterator

from msgspec import structs

from drskit.core.errors import PairingError
from drskit.corpus.entries import STRAY, Entry, is_padding
from drskit.formats.document import Document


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
