"""Taking a document in: parsing it, checking it and, on request, repairing it."""

from msgspec import Struct, structs

from drskit.core.errors import Finding, RejectedError
from drskit.corpus.composition import composed, is_composed
from drskit.corpus.debris import find_debris
from drskit.corpus.passages import Entry, load
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.rules import check_drs
from drskit.formats.contract import Dialect
from drskit.formats.document import Document, locate
from drskit.graphs.graph import Graph
from drskit.graphs.rules import check_graph
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn

CheckedContent = CheckedDRS | CheckedSBN | Graph
"""The content of a document that is known to be well-formed."""

_MOST_REPAIRS = 10


class CheckedDocument(Struct, frozen=True):
    """A document with its meaning, or None if it is ill-formed, all its findings, and the repairs made.

    `meaning` is for comparing, so its letters are composed (NFC). `as_written` is set if that changed it.
    """

    document: Document
    content: CheckedContent | None
    findings: list[Finding]
    repairs: tuple[str, ...] = ()
    as_written: CheckedContent | None = None

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def require(self) -> CheckedContent:
        """The meaning as it was written, to convert or draw."""
        if self.content is None:
            raise RejectedError(*self.errors)
        return self.as_written or self.content


def read_and_check(entry: Entry, dialect: Dialect) -> CheckedDocument:
    """The dialect says whether an ill-formed document is repaired, or gets a hint that it could be."""
    checked = check_document(load(entry, dialect))
    if checked.content is not None or not (dialect.repair or dialect.offers_repair):
        return checked
    if (repaired := _repaired(checked, dialect)) is None:
        return checked
    if dialect.repair:
        return repaired
    if repaired.content is None:
        return checked
    first = checked.errors[0]
    hinted = structs.replace(first, message=f"{first.message}; --repair mends this")
    return structs.replace(checked, findings=[hinted if f is first else f for f in checked.findings])


def check_document(document: Document) -> CheckedDocument:
    """Check a document. Debris is reported alone, because any other finding may only follow from it."""
    origin = document.origin
    is_plain = _has_plain_clauses(document)
    if origin is not None and not is_plain and (debris := find_debris(origin.passage, origin.format)):
        return CheckedDocument(document, None, [locate(finding, document) for finding in debris])
    meaning: CheckedContent | None = None
    findings: list[Finding] = []
    content = document.content
    if isinstance(content, DRS):
        meaning, findings = check_drs(content, document.release)
    elif isinstance(content, SBN):
        meaning, findings = check_sbn(content)
    elif isinstance(content, Graph):
        meaning, findings = check_graph(content)
    elif not document.faults:
        findings = [Finding("empty", "the document is empty")]
    if findings:
        findings = [locate(finding, document) for finding in findings]
    if not document.faults:
        if meaning is None or is_plain or is_composed(document):
            return CheckedDocument(document, meaning, findings)
        return CheckedDocument(document, composed(meaning), findings, as_written=meaning)
    # What follows from a line that could not be read is not worth a second message.
    faults = [locate(fault, document) for fault in document.faults]
    unread = {fault.line for fault in faults}
    return CheckedDocument(
        document, None, faults + [finding for finding in findings if finding.line not in unread]
    )


def _has_plain_clauses(document: Document) -> bool:
    """Most of a clausal file is comments, so its clauses alone show sooner that it has nothing odd."""
    if not isinstance(document.content, DRS):
        return False
    fields = "".join(map("".join, document.content.clauses))
    return fields.isascii() and "<" not in fields and "[" not in fields


def _repaired(checked: CheckedDocument, dialect: Dialect) -> CheckedDocument | None:
    """The document after all repairs that apply, with what is still wrong with it; None if none applies."""
    from drskit.corpus.repair import repair_step

    repairs: list[str] = []
    document = checked.document
    for _ in range(_MOST_REPAIRS):
        # The faults of the reader would hide the findings that say which items to remove.
        content = check_document(structs.replace(document, faults=())) if document.faults else checked
        if (step := repair_step(document, content.errors, dialect)) is None:
            break
        document, made = step
        repairs += made
        if (checked := check_document(document)).content is not None:
            return structs.replace(checked, repairs=tuple(repairs))
    return checked if repairs else None
