"""Checking any document, and the ways between the kinds of meaning."""

from drskit.document import Document, locate
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.encodings.choices import Encoding
from drskit.encodings.encoder import Spans, encode_drs
from drskit.errors import Finding, RejectedError
from drskit.graph import Graph
from drskit.wellformedness.drs import check_drs
from drskit.wellformedness.graph import check_graph

Meaning = CheckedDRS | Graph
"""The content of a document that is known to be well-formed."""


def examine(document: Document) -> tuple[Meaning | None, list[Finding]]:
    """The meaning of a document, or None if it is ill-formed, and all that is wrong with it."""
    meaning: Meaning | None = None
    findings: list[Finding] = []
    if isinstance(document.content, DRS):
        meaning, findings = check_drs(document.content, document.release)
    elif isinstance(document.content, Graph):
        meaning, findings = check_graph(document.content)
    if findings:
        findings = [locate(finding, document) for finding in findings]
    if not document.faults:
        return meaning, findings
    # What follows from a line that could not be read is not worth a second message.
    faults = [locate(fault, document) for fault in document.faults]
    unread = {fault.line for fault in faults}
    return None, faults + [finding for finding in findings if finding.line not in unread]


def meaning_of(document: Document) -> Meaning:
    """The meaning of a document. Raises RejectedError if it is ill-formed."""
    meaning, findings = examine(document)
    if meaning is None:
        raise RejectedError(*(finding for finding in findings if finding.severity == "error"))
    return meaning


def as_graph(meaning: Meaning, encoding: Encoding, spans: Spans | None = None) -> Graph:
    return meaning if isinstance(meaning, Graph) else encode_drs(meaning, encoding, spans)


def as_drs(meaning: Meaning, encoding: Encoding) -> CheckedDRS:
    if isinstance(meaning, Graph):
        from drskit.encodings.decoder import decode_graph

        return decode_graph(meaning, encoding).drs
    return meaning
