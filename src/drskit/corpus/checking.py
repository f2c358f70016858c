# cython: language_level=3
"""From a passage to a checked document: parsing it, checking it and, on request, repairing it."""

from msgspec import Struct, structs

from drskit.core.errors import Finding, RejectedError, option
from drskit.corpus.debris import composed, find_debris, is_composed, is_plain_text
from drskit.corpus.passages import parse_passage
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.rules import check_drs
from drskit.formats.contract import Dialect
from drskit.formats.document import Document, Passage, locate
from drskit.graphs.graph import Graph
from drskit.graphs.rules import check_graph
from drskit.sbn.items import SBN, CheckedSBN
from drskit.sbn.rules import check_sbn

CheckedContent = CheckedDRS | CheckedSBN | Graph
"""The content of a document that is known to be well-formed."""

_MOST_REPAIRS = 30


class CheckedDocument(Struct, frozen=True):
    """A document with the result of checking it.

    Attributes:
        document: The document, after any repairs.
        content: Its checked content, or None if it is ill-formed. This is for comparing,
            so accented letters are in Unicode's composed form (NFC).
        findings: All its errors and warnings. The first error is given as the reason for a rejection.
        repairs: The kind of each repair that was made.
        as_written: The checked content with the letters of the file, if those are not composed.
        dialect: For a graph, how it was read. That says whether to repair it when it is read back.
    """

    document: Document
    content: CheckedContent | None
    findings: list[Finding]
    repairs: tuple[str, ...] = ()
    as_written: CheckedContent | None = None
    dialect: Dialect | None = None

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]

    def require(self) -> CheckedContent:
        """The content as it was written, to convert or draw. Raises RejectedError if it is ill-formed."""
        if self.content is None:
            raise RejectedError(*self.errors)
        return self.as_written or self.content

    def with_content(
        self, document: Document, content: CheckedContent, repairs: list[str]
    ) -> "CheckedDocument":
        """This document in another notation. The `content` has its letters as they were written."""
        all_repairs = (*self.repairs, *repairs)
        if self.as_written is None:
            return CheckedDocument(document, content, self.findings, all_repairs)
        return CheckedDocument(document, composed(content), self.findings, all_repairs, as_written=content)


def read_and_check(passage: Passage, dialect: Dialect) -> CheckedDocument:
    """Parse and check a passage. The dialect says whether to repair it, or only to say that it could be."""
    checked = check_document(parse_passage(passage, dialect))
    if not (dialect.repair or dialect.offers_repair):
        return checked
    if checked.content is None:
        repaired = _repaired(checked, dialect)
        if dialect.repair:
            checked = repaired
        elif repaired.content is not None:
            first = checked.errors[0]
            findings = [offering_repair(one) if one is first else one for one in checked.findings]
            return structs.replace(checked, findings=findings)
    return structs.replace(checked, dialect=dialect) if isinstance(checked.content, Graph) else checked


def offering_repair(error: Finding) -> Finding:
    return structs.replace(error, message=f"{error.message}; {option('repair')} mends this")


def check_document(document: Document) -> CheckedDocument:
    """Check a document. Debris is reported alone, because any other finding may only follow from it."""
    origin = document.origin
    is_plain = origin is not None and is_plain_text(origin.passage.text)
    if origin is not None and not is_plain and (debris := find_debris(origin.passage, origin.format)):
        return CheckedDocument(document, None, [locate(finding, document) for finding in debris])
    content, findings = _check_content(document)
    if findings:
        findings = [locate(finding, document) for finding in findings]
    if document.faults:
        # What follows from a line that could not be read is not worth a second message.
        faults = [locate(fault, document) for fault in document.faults]
        unread = {fault.line for fault in faults}
        others = [finding for finding in findings if finding.line not in unread]
        return CheckedDocument(document, None, faults + others)
    if content is None or is_plain or is_composed(document):
        return CheckedDocument(document, content, findings)
    return CheckedDocument(document, composed(content), findings, as_written=content)


def _check_content(document: Document) -> tuple[CheckedContent | None, list[Finding]]:
    """Apply the rules of the document's notation."""
    content = document.content
    if isinstance(content, DRS):
        return check_drs(content, document.release)
    if isinstance(content, SBN):
        return check_sbn(content)
    if isinstance(content, Graph):
        return check_graph(content)
    return None, [] if document.faults else [Finding("empty", "the document is empty")]


def _repaired(checked: CheckedDocument, dialect: Dialect) -> CheckedDocument:
    """The document after all repairs that apply, with what is still wrong with it."""
    from drskit.corpus.repair import repair_step

    repairs: list[str] = []
    document = checked.document
    for _ in range(_MOST_REPAIRS):
        # Parsing faults hide the other findings on their lines, which say what items to remove.
        unhidden = check_document(structs.replace(document, faults=())) if document.faults else checked
        step = repair_step(document, unhidden.errors, dialect)
        if step is None:
            break
        document, made = step
        repairs += made
        checked = check_document(document)
        if checked.content is not None:
            return structs.replace(checked, repairs=tuple(repairs))
    return checked
