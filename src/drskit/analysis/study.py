"""The paper's experiment: every system under the clause metric and in all 13 encodings."""

from typing import Any, Unpack

from msgspec import Struct

from drskit.core.errors import SettingsError
from drskit.core.tables import Table, Tabular, percent
from drskit.corpus.sources import Source
from drskit.encodings.choices import ENCODINGS
from drskit.graphs.graph import Graph
from drskit.metrics.clause import ClauseMetric
from drskit.metrics.metric import Metric
from drskit.metrics.mrp import MRPMetric
from drskit.scoring.counting import MatchedPair
from drskit.scoring.evaluation import Inspection, evaluate, open_inputs
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import ScoringOptions, split_options


class StudyRow(Struct, frozen=True):
    """One system in one encoding, or under the clause metric (`encoding` None).

    `nodes` and `edges` are those of the gold graphs. `edges_saved` is the share of edges saved
    against the largest encoding, and `edges_saved_by_step` against the next larger one.
    """

    score: Score
    encoding: str | None = None
    nodes: int | None = None
    edges: int | None = None
    edges_saved: float | None = None
    edges_saved_by_step: float | None = None

    @property
    def untranslatable(self) -> int:
        """The well-formed system documents that this encoding cannot express."""
        return self.score.rejected - self.score.ill_formed

    @property
    def ill_formed(self) -> int:
        """The system documents that every encoding rejects."""
        return self.score.ill_formed

    def to_dict(self) -> dict[str, Any]:
        """Return one of the rows that ``drskit study --json`` prints."""
        return {
            "name": self.score.name,
            "encoding": self.encoding,
            "nodes": self.nodes,
            "edges": self.edges,
            "edges_saved": self.edges_saved,
            "edges_saved_by_step": self.edges_saved_by_step,
            "ill_formed": self.ill_formed,
            "untranslatable": self.untranslatable,
            **self.score.to_dict(),
        }


class Study(Struct, Tabular, frozen=True):
    """What `study` finds. Printing it gives the tables of ``drskit study``.

    Attributes:
        rows: For each system, a row for the clause metric and then one for each encoding. A row has
            the `score`, the `encoding`, and the `nodes` and `edges` of the gold graphs.

    Example:
        >>> import drskit
        >>> rows = drskit.study("examples/gold.clf", "examples/system.clf").rows
        >>> {row.encoding: row.edges for row in rows if row.encoding in ("bb", "mrp2020")}
        {'bb': 378, 'mrp2020': 209}
    """

    rows: list[StudyRow]

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``drskit study --json`` prints."""
        return {"rows": [row.to_dict() for row in self.rows]}

    @property
    def signature(self) -> str:
        """That of the scores, whatever their encoding."""
        encoded = self.rows[1]
        return encoded.score.signature.replace(f"encoding:{encoded.encoding}", "encoding:each")

    def tables(self) -> list[Table]:
        """Return a table for each system."""
        header = ["encoding", "nodes", "edges", "saved %", "step %", "ill-formed", "untranslatable"]
        header += ["F", "F - clause F", "proven", "steps"]
        size = len(ENCODINGS) + 1
        systems = [self.rows[start : start + size] for start in range(0, len(self.rows), size)]
        return [
            Table(header, [_cells(row, rows[0].score) for row in rows], title=rows[0].score.name)
            for rows in systems
        ]


def _cells(row: StudyRow, clause: Score) -> list[str]:
    """A row as text. `clause` is the same system's score under the clause metric."""
    score = row.score
    low, high = score.f1 - clause.f1_upper, score.f1_upper - clause.f1
    return [
        row.encoding or "(clauses)",
        *(f"{size:,}" if size is not None else "" for size in (row.nodes, row.edges)),
        *(f"{100 * share:.1f}" if share else "" for share in (row.edges_saved, row.edges_saved_by_step)),
        str(row.ill_formed),
        str(row.untranslatable),
        percent(score.f1, score.f1_upper),
        percent(low, high) if row.encoding else "",
        f"{score.proven}/{score.documents}",
        f"{score.steps:,}",
    ]


def study(
    gold: Source,
    *systems: Source,
    **options: Unpack[ScoringOptions],
) -> Study:
    """Score systems under the clause metric and in all 13 graph encodings.

    Args:
        gold: The correct DRSs, as for `score`.
        *systems: The DRSs of each system.
        **options: As for `score`, but none that chooses or changes the metric or the encoding.

    Returns:
        The scores, and the size of the gold graphs in each encoding.

    Raises:
        SettingsError: There is no system, an input holds graphs, or an option does not fit.
        DrskitError: As `score` does.

    Example:
        >>> import drskit
        >>> rows = drskit.study("examples/gold.clf", "examples/system.clf").rows
        >>> [(row.encoding, round(row.score.f1, 2)) for row in rows[:3]]
        [(None, 0.82), ('bb-typed', 0.89), ('bb', 0.89)]
    """
    settings, execution = split_options(options)
    if settings.metric or settings.encoding or settings.given_to_metric or not systems:
        raise SettingsError("a study takes one or more systems, and chooses its own metrics and encodings")
    inputs = open_inputs(gold, systems, settings)
    if any(corpus.dialect.carries is Graph for corpus in inputs.corpora):
        raise SettingsError("a study encodes DRSs; convert the graphs to clauses first")
    shared: dict[str, Any] = {
        "profile": settings.profile,
        "release": inputs.gold.dialect.release,
        "raises_tenses": settings.raise_tenses,
    }
    metrics: list[Metric] = [ClauseMetric(**shared)]
    metrics += [MRPMetric(encoding=one, **shared) for one in ENCODINGS.values()]

    # The size of all gold graphs, for each system and then for each metric.
    nodes = [[0] * len(metrics) for _ in systems]
    edges = [[0] * len(metrics) for _ in systems]

    def add_size(metric: int, system: int, pair: DocumentScore, size: _GraphSize) -> None:
        nodes[system][metric] += size.nodes
        edges[system][metric] += size.edges

    inspection = Inspection(examine=_gold_size, collect=add_size)
    scores = evaluate(inputs, execution, metrics=metrics, inspection=inspection, keep_documents=False)
    rows = []
    for system in range(len(systems)):
        rows += _rows_of_system([of_metric[system] for of_metric in scores], nodes[system], edges[system])
    return Study(rows)


def _rows_of_system(scores: list[Score], nodes: list[int], edges: list[int]) -> list[StudyRow]:
    """Each list has a value for the clause metric, and then one for each encoding."""
    rows = [StudyRow(scores[0])]
    for index, name in enumerate(ENCODINGS, 1):
        size = edges[index]
        next_larger = min((other for other in edges if other > size), default=size)
        rows.append(
            StudyRow(
                score=scores[index],
                encoding=name,
                nodes=nodes[index],
                edges=size,
                edges_saved=1 - size / max(edges),
                edges_saved_by_step=1 - size / next_larger,
            )
        )
    return rows


class _GraphSize(Struct, frozen=True, gc=False):
    nodes: int
    edges: int


def _gold_size(pair: MatchedPair) -> _GraphSize:
    graph = pair.gold.graph
    return _GraphSize(0, 0) if graph is None else _GraphSize(len(graph.nodes), len(graph.edges))
