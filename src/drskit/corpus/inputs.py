"""Opening an input: the one place that decides how it is read."""

from msgspec import structs

from drskit.corpus.entries import load
from drskit.corpus.sources import Corpus, Source, open_source, peek
from drskit.drs.clauses import DRS
from drskit.drs.signature import tell_release, tell_release_of_graphs
from drskit.formats.codec import Dialect
from drskit.graph import Graph

_DOCUMENTS_TO_TELL_RELEASE = 200


def open_corpus(source: Source, asked: Dialect, like: Dialect | None = None, padded: bool = False) -> Corpus:
    corpus = open_source(source, asked, like, padded)
    if corpus.dialect.format != "sbn" and asked.release is None:
        _settle_release(corpus, like)
    return corpus


def _settle_release(corpus: Corpus, like: Dialect | None) -> None:
    if like is not None and like.format == "clf":
        release = like.release
    else:
        head, corpus.entries = peek(corpus.entries, _DOCUMENTS_TO_TELL_RELEASE)
        documents = [load(entry, corpus.dialect) for entry in head]
        contents = [document.content for document in documents]
        graphs = (graph for graph in contents if isinstance(graph, Graph) and graph.framework == "drg")
        release = (
            next((document.release for document in documents if document.release), None)
            or tell_release(drs for drs in contents if isinstance(drs, DRS))
            or tell_release_of_graphs({edge.normal or edge.label for edge in graph.edges} for graph in graphs)
        )
    corpus.dialect = structs.replace(corpus.dialect, release=release)
