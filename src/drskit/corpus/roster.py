# cython: language_level=3
"""What the documents of a corpus say of themselves: their ids, their sentences and their frameworks."""

from array import array
from sys import intern

import cython

from drskit.corpus.passages import Entry, is_padding
from drskit.corpus.registry import FORMATS, format_of_document
from drskit.formats.document import Document, Identity, Passage
from drskit.graphs.graph import Graph


def identify(entry: Entry, format: str) -> Identity:
    """The identity of an entry. What its file gives beside the text, as in a table, comes first."""
    passage = entry if isinstance(entry, Passage) else entry.origin and entry.origin.passage
    if isinstance(entry, Document):
        format = format_of_document(entry) or format
    own = FORMATS[format].identify(passage) if passage else Identity()
    framework = own.framework
    if passage is None and isinstance(entry, Document) and isinstance(entry.content, Graph):
        framework = entry.content.framework
    elif not (entry.id or entry.pmb_id or entry.sentence):
        return own
    name, pmb_id, sentence = entry.id or own.id, entry.pmb_id or own.pmb_id, entry.sentence or own.sentence
    return Identity(name, pmb_id, sentence, framework, own.language, own.ids_from)


def is_number(name: str) -> bool:
    return name.isascii() and name.isdecimal() and len(name) < 10


class Roster:
    """The identities of the documents that have been read so far, as lists that run in parallel.

    `ids` has those that are no PMB ids. `sentences` has a hash of each sentence, or 0 for none.
    `frameworks` has that of each MRP graph, with its language unless that is English.
    `documents` is the length of the lists, less the blank lines at the end of the file.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.numbers = array("q")
        self.pmb_ids: list[str | None] = []
        self.ids: list[str | None] = []
        self.sentences = array("q")
        self.frameworks: list[str | None] = []
        self.documents = 0
        self.has_ids = False
        self.counts_from_zero = False
        self.repeats_pmb_ids = False
        self._known_pmb_ids: set[str] = set()
        self._framework: str | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def holds_mrp(self) -> bool:
        return self._framework is not None

    def add(self, entry: Entry, identity: Identity) -> None:
        name: str | None = identity.id
        pmb_id: str | None = identity.pmb_id
        sentence: str | None = identity.sentence
        if pmb_id:
            pmb_id = intern(pmb_id)  # Equal ids then share their memory.
            self.repeats_pmb_ids |= pmb_id in self._known_pmb_ids
            self._known_pmb_ids.add(pmb_id)
        if not name or name == pmb_id:
            name = None
        else:
            name = intern(name)
            self.has_ids = True
            self.counts_from_zero |= name == "0" or identity.ids_from == 0
        # A line that is too broken to show its framework keeps that of the graph before it.
        if identity.framework:
            language: str = identity.language or "eng"
            self._framework = intern(identity.framework + ("" if language == "eng" else f"/{language}"))
        self.numbers.append(entry.number)
        self.pmb_ids.append(pmb_id)
        self.ids.append(name)
        self.sentences.append(hash(_without_tokenisation(sentence)) if sentence else 0)
        self.frameworks.append(self._framework)
        self.documents += not is_padding(entry)


@cython.cfunc
def _without_tokenisation(sentence: str) -> str:
    """The PMB's tokens have ø for a silent determiner, and ~ for a space inside a name."""
    return "".join(sentence.replace("ø", "").replace("~", "").split()).casefold()
