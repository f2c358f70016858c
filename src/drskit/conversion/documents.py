"""The public functions on documents: read them, check them, and encode or decode one."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from drskit.conversion.routes import as_drs, as_graph, examine, meaning_of
from drskit.document import Document, locate
from drskit.drs.clauses import DRS
from drskit.drs.signature import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.errors import FileError, Finding, RejectedError
from drskit.execution import map_in_order
from drskit.formats.alignments import anchors_of
from drskit.formats.codec import Dialect
from drskit.formats.corpus import Entry, Item, Source, load, open_corpus
from drskit.formats.workload import Meter, Progress, fact_count
from drskit.graph import Graph

if TYPE_CHECKING:
    from concurrent.futures import Executor

READING_COST = 1.5
"""Rough microseconds to read and check one fact."""


def read(
    source: Source, format: str | None = None, *, release: Release | None = None, text: Source | None = None
) -> Iterator[Document]:
    """Stream the documents of a source, without checking them.

    `source` is a path (``-`` for standard input, gzip by suffix, or a folder of a PMB release), an
    open file, text (a string with a line break in it), a DRS, graph or Document, or an iterable
    with one string or object for each document. `format` and the PMB `release` are told from the
    content unless they are given. `text` holds each document's raw text, one to a line.
    """
    corpus = open_corpus(source, format, release=release, text=text)
    return (load(entry, corpus.dialect) for entry in corpus.entries)


def parse(item: Item, format: str | None = None, *, release: Release | None = None) -> Document:
    """Read one document from its text, without checking it."""
    if isinstance(item, Document) and release is None:
        return item
    return next(read([item], format, release=release))


def check(
    source: Source,
    format: str | None = None,
    *,
    release: Release | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> list[Finding]:
    """All errors and warnings in a source (as for `read`), in the order of its documents."""
    corpus = open_corpus(source, format, release=release)
    meter = Meter(corpus, progress)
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
    return examine(load(entry, dialect))[1]


def encode(drs: Item, encoding: str | Encoding = "mrp2020", *, anchors: bool = False) -> Graph:
    """The graph of one DRS, given as text, as a DRS or as a Document.

    `anchors` carries the token alignments over. Raises RejectedError if the DRS is ill-formed, or
    if the encoding cannot express it.
    """
    document = parse(drs)
    try:
        return graph_of(document, find_encoding(encoding), anchors)
    except RejectedError as error:
        raise RejectedError(*located(error, document)) from None


def decode(graph: Item, encoding: str | Encoding = "mrp2020") -> DRS:
    """The DRS of one graph, given as a Graph, as a Document, or as text.

    Raises RejectedError, naming the node or edge at fault, if the graph is no DRS in this encoding.
    """
    document = parse(graph)
    try:
        return DRS(as_drs(meaning_of(document), find_encoding(encoding)).clauses)
    except RejectedError as error:
        raise RejectedError(*located(error, document)) from None


def graph_of(document: Document, encoding: Encoding, anchors: bool) -> Graph:
    return as_graph(meaning_of(document), encoding, anchors_of(document) if anchors else None)


def located(error: RejectedError, document: Document) -> tuple[Finding, ...]:
    return tuple(locate(finding, document) for finding in error.findings)
