"""A document: one DRS, SBN or graph, with its ids, its sentence and the place where it was read."""

import re

from msgspec import Struct, structs

from drskit.core.display import Displayable
from drskit.core.errors import Finding

PMB_ID = re.compile(r"p\d\d/d\d{4}")


class Content(Struct, Displayable, frozen=True):
    """What a document says: a `DRS`, an `SBN` or a `Graph`."""


class OwnVocabulary(Struct, frozen=True):
    """The roles and operators of one of Counter's signature files, used in place of those of a release.

    A declaration has some names, their argument types and whether they nest: see `drs.operators.ClauseType`.
    """

    declarations: tuple[tuple[str, str, bool], ...]

    def __str__(self) -> str:
        return "own"


Release = str | OwnVocabulary
"""The operators that clauses may use: those of a PMB release such as "4.0", or the user's own."""


Span = tuple[int, int]
"""Where a piece of a sentence starts and ends, in characters."""


class Passage(Struct, frozen=True, gc=False):
    """The text of one document, cut from its file but not yet parsed: cheap to make and to send.

    Attributes:
        number: Its number in its file, from 1.
        path, line, column: Where the text starts.
        pmb_id, sentence, id: Set where the file gives them apart from the text, as a table does.
        padding: It is a blank line at the end of a file, which may be an empty prediction or nothing at all.
        missing: It only holds the place of a number that no graph of the file has as its id.
        parsed: The document, if it need not be parsed: a caller passed it, or it was parsed for a sample.
    """

    text: str
    number: int = 1
    line: int = 1
    path: str | None = None
    pmb_id: str | None = None
    sentence: str | None = None
    id: str | None = None
    column: int = 1
    padding: bool = False
    missing: bool = False
    parsed: "Document | None" = None


class Identity(Struct, frozen=True, gc=False):
    """The ids and the sentence of a document, by which its counterpart in another file is found.

    Only MRP graphs have a `framework` here. If ids number the documents, `ids_from` is the first id.
    """

    id: str | None = None
    pmb_id: str | None = None
    sentence: str | None = None
    framework: str | None = None
    language: str | None = None
    ids_from: int = 1


class Origin(Struct, frozen=True):
    """Where a document was read, and how it was presented there.

    `lines` and `comments` run parallel to its clauses or items. `remarks` are the comment lines,
    each with the number of items before it.
    """

    passage: Passage
    format: str
    lines: tuple[int, ...] = ()
    comments: tuple[str, ...] = ()
    remarks: tuple[tuple[int, str], ...] = ()


class Document(Struct, Displayable, frozen=True):
    """A DRS, SBN or graph, with its number, ids and sentence. Only the content affects equality.

    Attributes:
        content: The `DRS`, `SBN` or `Graph`, or None if nothing could be read.
        number: Its number in its file, from 1.
        id: The id of a graph, or of a row of a table.
        pmb_id: Its id in the Parallel Meaning Bank (PMB), such as ``p00/d0004``.
        sentence: The text that it represents, which may be several sentences.
        release: The PMB release by whose rules its clauses are read, if that is known.
        origin: Where it was read, with its comments.
        faults: A finding for each part that could not be read.
        extras: Further keys and values for its line of MRP.
        encoding: The name of the encoding, if it is the graph of a DRS and names one.
        anchors: For a DRS that was decoded from a graph, the places of each clause's tokens in the sentence.

    Example:
        >>> import drskit
        >>> document = next(drskit.read("examples/gold.clf"))
        >>> document.number, type(document.content).__name__
        (1, 'DRS')
    """

    content: Content | None
    number: int = 1
    id: str | None = None
    pmb_id: str | None = None
    sentence: str | None = None
    release: Release | None = None
    origin: Origin | None = None
    faults: tuple[Finding, ...] = ()
    extras: tuple[tuple[str, str | int], ...] = ()
    encoding: str | None = None
    anchors: tuple[tuple[Span, ...], ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.content == other.content

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.content)

    def __repr__(self) -> str:
        return f"Document({self.content!r}, number={self.number}, sentence={self.sentence!r})"


def locate(finding: Finding, document: Document) -> Finding:
    """The finding with its document's number, file and line filled in."""
    origin = document.origin
    if origin is None:
        return structs.replace(finding, document=document.number)
    line = finding.line or origin.passage.line
    if finding.line is None and origin.lines:
        line = origin.lines[finding.item or 0]
    return structs.replace(finding, path=origin.passage.path, document=document.number, line=line)
