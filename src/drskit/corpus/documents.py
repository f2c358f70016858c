"""The public functions on documents: read them, check them, and encode or decode one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from drskit.core.errors import FileError, Finding, RejectedError
from drskit.core.execution import map_in_order
from drskit.corpus.checking import check_document, read_and_check
from drskit.corpus.inputs import open_corpus
from drskit.corpus.passages import DocumentLike, Entry, load
from drskit.corpus.positions import with_sentences
from drskit.corpus.routes import as_drs, as_graph
from drskit.corpus.sources import Progress, ProgressMeter, Source, fact_count, lines_of, require_one_stdin
from drskit.drs.alignments import anchors_of
from drskit.drs.clauses import DRS
from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import Dialect
from drskit.formats.document import Document, locate
from drskit.graphs.graph import Graph

if TYPE_CHECKING:
    from concurrent.futures import Executor

READING_COST = 1.0
"""Rough microseconds to read and check one fact."""


def read(
    source: Source,
    format: str | None = None,
    *,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    text: Source | None = None,
) -> Iterator[Document]:
    """Stream the documents of a source, without checking them.

    `source` is a path (``-`` for standard input, gzip by suffix, or a folder of a PMB release), an
    open file, text (a string with a line break in it), a DRS, SBN, Graph or Document, or an iterable
    with one string or object for each document. `format`, the PMB `release` of clauses and the
    `layout` of SBN are told from the content unless they are given. `field` names the column of a table
    that holds the documents, if several could. `text` holds each document's raw
    text, one to a line.
    """
    require_one_stdin(source, text)
    corpus = open_corpus(source, Dialect(format or "", release, layout, field=field), padded=text is not None)
    entries = corpus.entries if text is None else with_sentences(corpus.entries, lines_of(text), corpus.name)
    return (load(entry, corpus.dialect) for entry in entries)


def parse(item: DocumentLike, format: str | None = None, *, release: Release | None = None) -> Document:
    """Read one document from its text, without checking it."""
    if isinstance(item, Document) and release is None:
        return item
    return next(read([item], format, release=release))


def check(
    source: Source,
    format: str | None = None,
    *,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> list[Finding]:
    """All errors and warnings in a source (as for `read`), in the order of its documents."""
    corpus = open_corpus(source, Dialect(format or "", release, layout, field=field))
    meter = ProgressMeter(corpus, progress)
    findings: list[Finding] = []
    documents = 0
    results = map_in_order(
        partial(_findings, corpus.dialect),
        corpus.entries,
        lambda entry: READING_COST * fact_count(entry, corpus.dialect),
        jobs,
        executor,
    )
    with closing(results):
        for found in results:
            findings += found
            documents += 1
            meter.advance()
    if not documents:
        raise FileError(f"{corpus.name} holds no documents")
    return findings


def _findings(dialect: Dialect, entry: Entry) -> list[Finding]:
    return read_and_check(entry, dialect).findings


def encode(drs: DocumentLike, encoding: str | Encoding | None = None, *, anchors: bool = False) -> Graph:
    """The graph of one DRS or SBN, given as text or as an object.

    With no encoding, an SBN gives its own graph, and a DRS that of ``mrp2020``. `anchors` carries
    the token alignments of clauses over. Raises RejectedError if the document is ill-formed, or if
    the encoding cannot express it.
    """
    with locating(document := parse(drs)):
        spans = anchors_of(document) if anchors else None
        return as_graph(
            check_document(document).require(), find_encoding(encoding) if encoding else None, spans
        )


def decode(
    graph: DocumentLike, encoding: str | Encoding = "mrp2020", *, release: Release | None = None
) -> DRS:
    """The DRS of one graph, given as text or as an object.

    Raises RejectedError, naming the node or edge at fault, if the graph is no DRS in this encoding.
    A graph of PMB 2 may need its `release`, as its top follows other rules.
    """
    with locating(document := parse(graph, release=release)):
        return DRS(
            as_drs(check_document(document).require(), find_encoding(encoding), document.release).clauses
        )


@contextmanager
def locating(document: Document) -> Iterator[None]:
    """Give a rejection that is raised inside the file and line of this document."""
    try:
        yield
    except RejectedError as error:
        raise RejectedError(*(locate(finding, document) for finding in error.findings)) from None
