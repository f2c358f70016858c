"""The graph, node and edge tables that SBN papers print beside Smatch. Each row is a score of its own."""

from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import Any, Unpack

from msgspec import Struct

from drskit.core.errors import SettingsError, option
from drskit.core.execution import SEARCH_WATCHER
from drskit.core.tables import Table, Tabular, percent
from drskit.corpus.sources import Source
from drskit.matching import Fact, FactSet, match
from drskit.metrics.aspects import EDGE_ASPECTS, NODE_ASPECTS, Triples
from drskit.metrics.smatch import IGNORABLE, SmatchMetric
from drskit.scoring.counting import MatchedPair
from drskit.scoring.evaluation import Inspection, OpenInputs, evaluate, open_inputs
from drskit.scoring.results import BoundedCounts, DocumentScore, Score, f_score
from drskit.scoring.settings import ScoringOptions, choose_metric, split_options

_ROWS = (
    *(("graph", f"no-{part}") for part in IGNORABLE),
    *(("node", aspect) for aspect in NODE_ASPECTS),
    *(("edge", aspect) for aspect in EDGE_ASPECTS),
)

_Row = tuple[int, int, int, int]
"""The gold, system and matched facts of one aspect in one pair, and the bound on the matched ones."""


class AspectScore(BoundedCounts, frozen=True):
    """The counts of one aspect. At graph level, `means` has the mean of the documents' F, and its bound."""

    means: tuple[float, float] | None = None

    @property
    def f1(self) -> float:
        return self.means[0] if self.means else super().f1

    @property
    def f1_upper(self) -> float:
        return self.means[1] if self.means else super().f1_upper

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"upper_bound": self.upper_bound, "f1_upper": self.f1_upper}


class Aspects(Struct, Tabular, frozen=True):
    """What `aspects` finds.

    Attributes:
        score: The plain Smatch score.
        levels: For ``graph``, ``node`` and ``edge``, the counts and the `f1` of each aspect.

    Example:
        >>> aspects(["cat.n.01"], ["cat.n.02"]).levels["graph"]["no-senses"].f1
        1.0
    """

    score: Score
    levels: dict[str, dict[str, AspectScore]]

    @property
    def signature(self) -> str:
        """That of the score."""
        return self.score.signature

    def to_dict(self) -> dict[str, Any]:
        """Return the score's JSON object, with the rows under the key ``aspects``."""
        levels = {
            level: {name: row.to_dict() for name, row in rows.items()} for level, rows in self.levels.items()
        }
        return self.score.to_dict() | {"aspects": levels}

    def tables(self) -> list[Table]:
        """Return a table for each level."""
        return [
            Table(
                ["aspect", "gold", "system", "matched", "macro F" if level == "graph" else "micro F"],
                [
                    [
                        name,
                        f"{row.gold:,}",
                        f"{row.system:,}",
                        f"{row.matched:,}",
                        percent(row.f1, row.f1_upper),
                    ]
                    for name, row in rows.items()
                ],
                title=f"Aspects at {level} level",
            )
            for level, rows in self.levels.items()
        ]


def aspects(gold: Source, system: Source, **options: Unpack[ScoringOptions]) -> Aspects:
    """Score a system's SBN on each aspect at graph, node and edge level.

    Args:
        gold: The correct SBN, as for `score`.
        system: The parser's output.
        **options: Those of `score`.

    Returns:
        The `Aspects`, with the plain score.

    Raises:
        DrskitError: As for `score`. Also, the score is not Smatch on the compact triples of SBN.

    Example:
        >>> result = aspects(["cat.n.01 purr.v.01 Agent -1"], ["cat.n.01 purr.v.01 Theme -1"])
        >>> result.levels["node"]["roles"].f1, result.levels["node"]["verbs"].f1
        (0.0, 1.0)
    """
    settings, execution = split_options(options)
    inputs = open_inputs(gold, [system], settings)
    totals = AspectTotals(inputs)
    [[score]] = evaluate(inputs, execution, inspection=totals.inspection())
    return totals.result(score)


class AspectTotals:
    """The running totals of one system's aspects."""

    def __init__(self, inputs: OpenInputs) -> None:
        metric = choose_metric(inputs.settings, inputs.corpora)
        if not isinstance(metric, SmatchMetric) or not metric.has_compact_sbn_triples or metric.ignore:
            raise SettingsError(
                f"aspects are for SBN gold, scored by Smatch with no {option('encoding')}, "
                f"{option('ignore')} or split inventory"
            )
        self._limit = inputs.settings.limit
        self._is_published = metric.profile == "published"
        self._sums = [[0, 0, 0, 0] for _ in _ROWS]
        self._f_sums = [[0.0, 0.0] for _ in IGNORABLE]

    def inspection(self) -> Inspection[list[_Row]]:
        return Inspection(examine=partial(_rows_of, self._limit), collect=self._add)

    def _add(self, metric: int, system: int, pair: DocumentScore, rows: list[_Row]) -> None:
        for sums, (gold, given, matched, bound) in zip(self._f_sums, rows, strict=False):
            sums[0] += f_score(matched, gold, given)
            sums[1] += f_score(bound, gold, given)
        if self._is_published and (pair.rejection or pair.gold_rejection or pair.missing):
            rows = rows[: len(IGNORABLE)]  # The authors' script leaves it out of the other levels.
        for totals, (gold, given, matched, bound) in zip(self._sums, rows, strict=False):
            totals[0] += gold
            totals[1] += given
            totals[2] += matched
            totals[3] += bound

    def result(self, score: Score) -> Aspects:
        """Each aspect has a search of its own. The score gets a note if any of them is unproven."""
        if any(matched < bound for _, _, matched, bound in self._sums):
            score.notes.append(
                "some aspects are unproven: their true scores lie in the intervals shown, "
                f"which a higher {option('limit')} may narrow"
            )
        levels: dict[str, dict[str, AspectScore]] = {}
        means = iter([(low / score.documents, high / score.documents) for low, high in self._f_sums])
        for (level, aspect), (gold, system, matched, bound) in zip(_ROWS, self._sums, strict=True):
            levels.setdefault(level, {})[aspect] = AspectScore(
                gold, system, matched, bound, next(means, None)
            )
        return Aspects(score, levels)


def _rows_of(limit: int | None, pair: MatchedPair) -> list[_Row]:
    """The counts of each aspect, in the order of `_ROWS`."""
    gold = _Facts(pair.gold.set.facts)
    system_facts = [] if pair.system is None else pair.system.set.facts
    is_perfect = pair.match is not None and pair.match.matched == len(system_facts) == len(pair.gold.set)
    system = gold if is_perfect else _Facts(system_facts)
    return [
        *map(partial(_matched, limit), gold.graphs, system.graphs),
        *map(_shared, gold.nodes, system.nodes),
        *map(partial(_matched, limit), gold.edges, system.edges),
    ]


class _Facts:
    """The facts of one document at each level."""

    def __init__(self, facts: list[Fact]) -> None:
        triples = Triples([fact for fact in facts if fact[0] != ("top",)])
        self.graphs = [list(dict.fromkeys(triples.ignoring([part]))) for part in IGNORABLE]
        self.nodes = list(triples.node_items().values())
        self.edges = list(triples.edge_facts().values())


def _shared(gold: list[Hashable], system: list[Hashable]) -> _Row:
    common = len(gold) if gold == system else (Counter(gold) & Counter(system)).total()
    return len(gold), len(system), common, common


def _matched(limit: int | None, gold: list[Fact], system: list[Fact]) -> _Row:
    if not gold or not system or gold == system:
        common = min(len(gold), len(system))
        return len(gold), len(system), common, common
    found = match(FactSet(gold), FactSet(system), limit, SEARCH_WATCHER.get())
    return len(gold), len(system), found.matched, found.upper_bound
