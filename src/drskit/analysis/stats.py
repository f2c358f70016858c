"""What corpora hold: their sizes, labels, graph shapes and duplicates."""

from collections import Counter
from contextlib import closing
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from drskit.boxes.model import Condition, Referent
from drskit.core.errors import FileError, Finding, RejectedError, SettingsError
from drskit.core.execution import Execution, Progress
from drskit.core.tables import Table, Tabular, percent
from drskit.corpus.checking import CheckedContent, read_and_check
from drskit.corpus.inputs import common_encoding, open_corpus
from drskit.corpus.routes import as_graph, reencoded
from drskit.corpus.sources import Corpus, ProgressMeter, Source, reading_cost, require_one_stdin
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.drs.operators import Release
from drskit.encodings.choices import MRP2020, Encoding, find_encoding
from drskit.formats.contract import Dialect, ReadOptions
from drskit.formats.document import Passage, locate
from drskit.graphs.graph import Graph, spelled, with_normal_edges
from drskit.graphs.shape import Shape, shape_of_graph
from drskit.matching import Fact
from drskit.matching.renaming import UpToRenaming
from drskit.sbn.items import CheckedSBN

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LABELS_SHOWN = 10


class CorpusStatistics(Struct, frozen=True, kw_only=True):
    """The figures of one input. Only `documents` counts those that are ill-formed.

    Attributes:
        name: The name of the input.
        documents: The number of its documents.
        rejections: The decisive finding of each one that is ill-formed, or that the encoding cannot express.
        duplicates: The documents that equal an earlier one, up to renaming and order.
        shared: The documents that equal one of the first input; None for the first.
        sizes: The numbers of ``boxes``, ``referents`` and ``conditions``, and of ``nodes`` and ``edges``.
        shares: For graphs, the shares that are ``trees``, ``cyclic`` and ``multi_rooted``, and the share of
            ``reentrant`` nodes.
        labels: How often each label occurs, the commonest first: ``concepts``, ``roles`` and ``operators``
            or, in a file of graphs, ``node labels`` and ``edge labels``.

    Example:
        >>> stats(["cat.n.01 cat.n.01"]).inputs[0].labels["concepts"]
        {'cat.n.01': 2}
    """

    name: str
    documents: int
    rejections: list[Finding]
    duplicates: int
    shared: int | None
    sizes: dict[str, int]
    shares: dict[str, float]
    labels: dict[str, dict[str, int]]

    def to_dict(self) -> dict[str, Any]:
        """Return its object in the output of ``stats --json``."""
        return {"name": self.name, **self._counts(), **self.shares, "labels": self.labels}

    def _counts(self) -> dict[str, int]:
        counts = {
            "documents": self.documents,
            "rejected": len(self.rejections),
            "duplicates": self.duplicates,
        }
        return counts | ({} if self.shared is None else {"shared": self.shared}) | self.sizes


class Statistics(Struct, Tabular, frozen=True):
    """What `stats` found.

    Attributes:
        inputs: The `CorpusStatistics` of each input.

    Example:
        >>> stats(["cat.n.01"]).to_dict()["inputs"][0]["documents"]
        1
    """

    inputs: list[CorpusStatistics]

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``stats --json`` prints."""
        return {"inputs": [corpus.to_dict() for corpus in self.inputs]}

    def tables(self) -> list[Table]:
        """Return the table of figures, and one for the commonest labels of each kind."""
        figures = [
            {name: f"{count:,}" for name, count in corpus._counts().items()}
            | {f"{name.replace('_', '-')} %": percent(share) for name, share in corpus.shares.items()}
            for corpus in self.inputs
        ]
        tables = [
            self._table("", list(dict.fromkeys(name for one in reversed(figures) for name in one)), figures)
        ]
        for kind in dict.fromkeys(kind for corpus in self.inputs for kind in corpus.labels):
            counts = [Counter(corpus.labels.get(kind)) for corpus in self.inputs]
            commonest = [label for label, _ in sum(counts, Counter[str]()).most_common(_LABELS_SHOWN)]
            columns = [{label: f"{one[label]:,}" for label in commonest} if one else {} for one in counts]
            tables.append(self._table(kind, commonest, columns))
        return tables

    def _table(self, corner: str, rows: list[str], columns: list[dict[str, str]]) -> Table:
        header = [corner, *(corpus.name for corpus in self.inputs)]
        return Table(header, [[row, *(column.get(row, "-") for column in columns)] for row in rows])


def stats(
    *sources: Source,
    encoding: str | Encoding | None = None,
    format: str | None = None,
    release: Release | None = None,
    layout: str | None = None,
    field: str | None = None,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Statistics:
    """Describe one or more corpora, side by side.

    Args:
        *sources: The corpora, as for `read`. If their notations differ, documents are compared as graphs.
        encoding: Measure DRSs as graphs in this encoding too.
        format: The format of the sources, as for `read`.
        release: Their PMB release, as for `read`.
        layout: Their layout, as for `read`.
        field: The column that holds the documents, as for `read`.
        jobs: The number of processes, or 0 for one per core.
        executor: A `concurrent.futures.Executor` to use in place of those processes.
        progress: Called with the number of documents done, and their likely total or None.

    Returns:
        The `Statistics`.

    Raises:
        FileError: A source cannot be read or is empty.
        SettingsError: There is no source, or an option has an unknown value.

    Example:
        >>> train, test = stats(["cat.n.01", "dog.n.01", "cat.n.01"], ["dog.n.01"]).inputs
        >>> train.duplicates, test.shared
        (1, 1)
    """
    if not sources:
        raise SettingsError("stats needs at least one input")
    require_one_stdin(*sources)
    asked = ReadOptions(format=format, release=release, layout=layout, field=field)
    corpora = [open_corpus(source, asked) for source in sources]
    chosen = find_encoding(encoding) if encoding else None
    kinds = {(corpus.dialect.carries, corpus.dialect.encodings[:1]) for corpus in corpora}
    compared_in = chosen
    if chosen is None and any(carries is DRS or encodings for carries, encodings in kinds):
        graphs = [corpus for corpus in corpora if corpus.dialect.encodings]
        compared_in = common_encoding(graphs[:1], None) or MRP2020
    execution = Execution(jobs, executor, progress)
    inputs = []
    first: set[UpToRenaming] | None = None
    for corpus in corpora:
        measurer = _Measurer(corpus.dialect, chosen, compares_graphs=len(kinds) > 1, compared_in=compared_in)
        described, distinct = _describe(corpus, measurer, execution, first)
        inputs.append(described)
        first = distinct if first is None else first
    return Statistics(inputs)


class _Measures(Struct):
    """Of one document. `key` is equal for equal documents, and `labels` are pairs of a kind and a label."""

    rejection: Finding | None = None
    key: UpToRenaming | None = None
    sizes: dict[str, int] = {}
    labels: list[tuple[str, str]] = []
    shape: Shape | None = None


class _Measurer(Struct, frozen=True):
    """What a worker needs. With `compares_graphs`, documents are compared in the encoding `compared_in`."""

    dialect: Dialect
    encoding: Encoding | None
    compares_graphs: bool
    compared_in: Encoding | None

    def measure(self, passage: Passage) -> _Measures:
        checked = read_and_check(passage, self.dialect)
        content = checked.content
        if content is None:
            return _Measures(checked.errors[0])
        measures = _of_graph(content) if isinstance(content, Graph) else _of_boxes(content)
        try:
            if self.compares_graphs:
                measures.key = _graph_key(self._graph(content, self.compared_in))
            if self.encoding is not None or isinstance(content, Graph):
                graph = self._graph(content, self.encoding)
                measures.sizes |= {"nodes": len(graph.nodes), "edges": len(graph.edges)}
                measures.shape = shape_of_graph(graph)
        except RejectedError as error:
            measures.rejection = locate(error.findings[0], checked.document)
        return measures

    def _graph(self, content: CheckedContent, encoding: Encoding | None) -> Graph:
        if isinstance(content, Graph) and encoding is not None and self.dialect.encodings:
            fits = str(encoding) in self.dialect.encodings
            return content if fits else reencoded(content, encoding, self.dialect) or content
        return as_graph(content, encoding)


def _of_boxes(content: CheckedDRS | CheckedSBN) -> _Measures:
    model = content.boxes()
    labels = [
        (
            ("concepts" if part.is_concept else "roles") if isinstance(part, Condition) else "operators",
            part.name,
        )
        for part in model.parts
        if not isinstance(part, Referent)
    ]
    sizes = {"boxes": len(model.boxes), "referents": len(model.homes), "conditions": len(model.conditions)}
    return _Measures(None, model.facts, sizes, labels)


def _of_graph(graph: Graph) -> _Measures:
    labels = [("node labels", node.label) for node in graph.nodes if node.label]
    labels += [("edge labels", edge.normal or edge.label) for edge in graph.edges if edge.label]
    return _Measures(None, _graph_key(graph), {}, labels)


def _graph_key(graph: Graph) -> UpToRenaming:
    """Anchors play no part, just as the alignments of clauses do not."""
    facts: list[Fact] = [("top", top) for top in graph.tops]
    for node in graph.nodes:
        facts.append((("node", node.label or ""), node.id))
        if node.properties:
            pairs = zip(node.properties, map(spelled, node.values or ()), strict=True)
            facts += [(("property", *pair), node.id) for pair in pairs]
    for edge in with_normal_edges(graph).edges:
        attributes = (
            sorted(zip(edge.attributes, map(spelled, edge.values or ()), strict=True))
            if edge.attributes
            else ()
        )
        facts.append((("edge", edge.label or "", *attributes), edge.source, edge.target))
    return UpToRenaming(facts)


def _describe(
    corpus: Corpus, measurer: _Measurer, execution: Execution, first: set[UpToRenaming] | None
) -> tuple[CorpusStatistics, set[UpToRenaming]]:
    """The figures of a corpus, and its distinct documents. `first` are those of the first input."""
    meter = ProgressMeter(corpus, execution.progress)
    documents = compared = shared = 0
    distinct: set[UpToRenaming] = set()
    rejections, shapes = [], []
    sizes: Counter[str] = Counter()
    labels: Counter[tuple[str, str]] = Counter()
    with closing(execution.map(measurer.measure, corpus.passages, reading_cost)) as results:
        for measures in results:
            meter.advance()
            documents += 1
            sizes.update(measures.sizes)
            labels.update(measures.labels)
            if measures.rejection is not None:
                rejections.append(measures.rejection)
            if measures.shape is not None:
                shapes.append(measures.shape)
            if measures.key is not None:
                compared += 1
                distinct.add(measures.key)
                shared += first is not None and measures.key in first
    if not documents:
        raise FileError(f"{corpus.name} holds no documents")
    by_kind: dict[str, dict[str, int]] = {kind: {} for kind in sorted({kind for kind, _ in labels})}
    for (kind, label), count in labels.most_common():
        by_kind[kind][label] = count
    described = CorpusStatistics(
        name=corpus.name,
        documents=documents,
        rejections=rejections,
        duplicates=compared - len(distinct),
        shared=None if first is None else shared,
        sizes=dict(sizes),
        shares=_shares(shapes) if shapes else {},
        labels=by_kind,
    )
    return described, distinct


def _shares(shapes: list[Shape]) -> dict[str, float]:
    connected = sum(shape.connected_nodes for shape in shapes)
    return {
        "trees": sum(shape.is_tree for shape in shapes) / len(shapes),
        "cyclic": sum(shape.is_cyclic for shape in shapes) / len(shapes),
        "multi_rooted": sum(shape.is_multi_rooted for shape in shapes) / len(shapes),
        "reentrant": sum(shape.reentrant_nodes for shape in shapes) / (connected or 1),
    }
