"""The public functions on documents: read them, check them, and encode, decode or take apart one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from drskit.boxes.model import BoxModel
from drskit.core.errors import DrskitError, FileError, Finding, RejectedError, excerpt, rejection
from drskit.core.execution import Execution, Progress
from drskit.corpus.anchors import anchors_of
from drskit.corpus.checking import check_document, read_and_check
from drskit.corpus.inputs import open_corpus
from drskit.corpus.passages import DocumentLike, as_passage, parse_passage
from drskit.corpus.positions import with_sentences
from drskit.corpus.read_back import read_back
from drskit.corpus.routes import as_drs, as_formula, as_graph, with_boxes
from drskit.corpus.sources import ProgressMeter, Source, lines_of, reading_cost, require_one_stdin
from drskit.drs.clauses import DRS
from drskit.drs.operators import Release
from drskit.encodings.choices import Encoding, find_encoding
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Document, Passage, locate
from drskit.graphs.graph import Graph

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from nltk.sem import drt

    from drskit.logic.formulas import Formula


def read(
    source: Source,
    format: str | None = None,
    *,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    text: Source | None = None,
) -> Iterator[Document]:
    """Read the documents of a source one by one, without checking them.

    Args:
        source: A path, an open file, text (a string with a line break in it), one `DRS`, `SBN`, `Graph` or
            `Document`, or an iterable with a string or such an object for each document. A path may be
            ``-`` for standard input, a ``.gz`` file, or the folder of a PMB release.
        format: ``clf``, ``sbn``, ``mrp`` or ``penman``. By default the content tells it.
        release: The PMB release whose rules the clauses follow, such as ``"4.0"``. By default they tell it.
        layout: How the file parts its documents, such as ``lines``. By default the content tells it.
        field: The column of a table that holds the documents, if several could.
        text: The raw text, with a line for each document.

    Returns:
        An iterator of `Document`. One that cannot be read has `faults`, and may have no `content`.

    Raises:
        FileError: The source cannot be read, or is in no known format.
        PairingError: The `text` has more or fewer lines than there are documents.
        SettingsError: An option has an unknown value.

    Example:
        >>> [document.content.items for document in read(["cat.n.01", "dog.n.01"])]
        [(('cat.n.01',),), (('dog.n.01',),)]
    """
    require_one_stdin(source, text)
    asked = ReadOptions(format=format, release=release, layout=layout, field=field)
    corpus = open_corpus(source, asked, padded=text is not None)
    passages = corpus.passages
    if text is not None:
        passages = with_sentences(passages, lines_of(text), corpus.name)
    return (parse_passage(passage, corpus.dialect) for passage in passages)


def parse(item: DocumentLike, format: str | None = None, *, release: Release | None = None) -> Document:
    """Read one document from its text, without checking it.

    Args:
        item: The text of the document. A `DRS`, `SBN`, `Graph` or `Document` is taken as it is.
        format: Its format, as for `read`.
        release: Its PMB release, as for `read`.

    Returns:
        The `Document`.

    Raises:
        FileError: The text is in no known format.

    Example:
        >>> parse("sleep.v.01 Agent +1 cat.n.01").content.items
        (('sleep.v.01',), ('Agent', '+1'), ('cat.n.01',))
    """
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
    """Find all errors and warnings in the documents of a source.

    Args:
        source: The documents, as for `read`.
        format: Their format, as for `read`.
        release: Their PMB release, as for `read`.
        layout: Their layout, as for `read`.
        field: The column that holds them, as for `read`.
        jobs: The number of processes, or 0 for one per core.
        executor: A `concurrent.futures.Executor` to use in place of those processes.
        progress: Called with the number of documents done, and their likely total or None.

    Returns:
        A `Finding` for each error and warning, in the order of the documents.

    Raises:
        FileError: The source cannot be read, is in no known format, or holds no documents.
        SettingsError: An option has an unknown value.

    Example:
        >>> [(finding.document, finding.code) for finding in check(["cat.n.01", "sleep.v.01 Agent +1"])]
        [(2, 'dangling-index')]
    """
    asked = ReadOptions(format=format, release=release, layout=layout, field=field)
    corpus = open_corpus(source, asked)
    meter = ProgressMeter(corpus, progress)
    results = Execution(jobs, executor).map(
        partial(_findings_of, corpus.dialect), corpus.passages, reading_cost, corpus.pack
    )
    findings: list[Finding] = []
    documents = 0
    with closing(results):
        for found in results:
            findings += found
            documents += 1
            meter.advance()
    if not documents:
        raise FileError(f"{corpus.name} holds no documents")
    return findings


def _findings_of(dialect: Dialect, passage: Passage) -> list[Finding]:
    return read_and_check(passage, dialect).findings


def encode(drs: DocumentLike, encoding: str | Encoding | None = None, *, anchors: bool = False) -> Graph:
    """Turn one DRS or SBN into a graph.

    Args:
        drs: The DRS or SBN, as text or as an object.
        encoding: An `Encoding` or its name. Without one, a DRS is encoded in ``mrp2020``,
            and an SBN gives its own graph.
        anchors: Carry the token alignments of the clauses or SBN over to the nodes.

    Returns:
        The `Graph`.

    Raises:
        RejectedError: The document is ill-formed, or the encoding cannot express it.
        SettingsError: The encoding is unknown.

    Example:
        >>> graph = encode('b1 REF x1 *** b1 cat "n.01" x1')
        >>> [edge.label for edge in graph.edges]
        ['in']
    """
    document = parse(drs)
    with locating(document):
        content = check_document(document).require()
        chosen = find_encoding(encoding) if encoding else None
        return as_graph(content, chosen, anchors_of(document) if anchors else None)


def decode(
    graph: DocumentLike,
    encoding: str | Encoding = "mrp2020",
    *,
    release: Release | None = None,
    repair: bool = False,
) -> DRS:
    """Turn one graph back into a DRS.

    Args:
        graph: The graph, as text or as an object.
        encoding: The `Encoding` that the graph is in, or its name.
        release: The PMB release of the DRS. A graph of PMB 2 may need it, as its top follows other rules.
        repair: Give the nearest well-formed DRS if the graph is damaged.

    Returns:
        The `DRS`.

    Raises:
        RejectedError: The graph is no DRS in this encoding. The finding names the node or edge at fault.
        SettingsError: The encoding is unknown.

    Example:
        >>> decode(encode('b1 REF x1 *** b1 cat "n.01" x1', "bb"), "bb").clauses
        (('b0', 'REF', 'x1'), ('b0', 'cat', '"n.01"', 'x1'))
    """
    document = parse(graph, release=release)
    with locating(document):
        checked = read_and_check(as_passage(document), Dialect("mrp", repair=repair))
        content = read_back(checked, find_encoding(encoding), document.release).require()
        return DRS(as_drs(content, None).clauses)


def boxes_of(item: DocumentLike, format: str | None = None, *, release: Release | None = None) -> BoxModel:
    """Take one document apart into its boxes, referents, conditions and relations.

    Args:
        item: A DRS, an SBN or the graph of either, as text or as an object.
        format: Its format, as for `read`.
        release: Its PMB release, as for `read`.

    Returns:
        The `BoxModel`. An SBN gives its own boxes, with no translation.

    Raises:
        RejectedError: The document is ill-formed, or is a graph that has no boxes.
        FileError: The text is in no known format.

    Example:
        >>> boxes_of("cat.n.01 sleep.v.01 Agent -1") == boxes_of("sleep.v.01 Agent +1 cat.n.01")
        True
    """
    document = parse(item, format, release=release)
    checked = check_document(document)
    content = checked.content or checked.require()  # with its accents composed, for comparing
    with locating(document):
        if isinstance(content, Graph) and content.framework not in ("drg", "sbn"):
            raise rejection("no-boxes", f"a graph of the framework {excerpt(content.framework)} has no boxes")
        encoding = find_encoding(document.encoding) if document.encoding else None
        return with_boxes(content, encoding, document.release).boxes()


def to_formula(drs: DocumentLike, *, worlds: bool = False) -> "Formula":
    """Give what one DRS or SBN means, in first-order logic.

    Args:
        drs: The DRS or SBN, as text or as an object.
        worlds: Give every predicate a world. By default only those inside a modal or a report have one.

    Returns:
        A closed `Formula`, which prints in the syntax of NLTK or of TPTP.

    Raises:
        RejectedError: The document is ill-formed, or has no reading.

    Example:
        >>> print(to_formula("cat.n.01 NEGATION <1 sleep.v.01 Agent -1"))
        exists x1.(cat_n_01(x1) & -exists e1.(sleep_v_01(e1) & Agent(e1,x1)))
    """
    document = parse(drs)
    checked = check_document(document)
    with locating(document):
        content = checked.content or checked.require()  # with its accents composed, so that names agree
        encoding = find_encoding(document.encoding) if document.encoding else None
        return as_formula(content, encoding, document.release, worlds=worlds)


def to_drt(drs: DocumentLike, *, worlds: bool = False) -> "drt.DRS":
    """Give one DRS or SBN as a DRT expression of NLTK, which must be installed.

    Args:
        drs: The DRS or SBN, as text or as an object.
        worlds: As for `to_formula`. NLTK has no modals, so worlds are referents here.

    Returns:
        An ``nltk.sem.drt.DRS`` with the meaning and the symbols that `to_formula` gives.

    Raises:
        RejectedError: The document is ill-formed, or has no reading.
        DrskitError: NLTK is not installed.

    Example:
        >>> print(to_drt("cat.n.01 NEGATION <1 sleep.v.01 Agent -1"))
        ([x1],[cat_n_01(x1), -([e1],[sleep_v_01(e1), Agent(e1,x1)])])
    """
    try:
        from drskit.logic.drt import drt_of
    except ModuleNotFoundError as error:
        raise DrskitError("a DRT expression needs NLTK: pip install nltk") from error
    return drt_of(to_formula(drs, worlds=worlds))


@contextmanager
def locating(document: Document) -> Iterator[None]:
    """Add the file and line of this document to any RejectedError that is raised in the block."""
    try:
        yield
    except RejectedError as error:
        raise RejectedError(*(locate(finding, document) for finding in error.findings)) from None
