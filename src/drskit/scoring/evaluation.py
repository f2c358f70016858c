"""One pass over a gold corpus and any systems, under any metrics. Each document is read and checked once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct, json

from drskit.corpus.entries import Entry
from drskit.corpus.intake import take
from drskit.corpus.output import JSON_LINES, Output, require_suffix, writing
from drskit.corpus.pairing import Absent, ByPosition, Pairing, pairing
from drskit.corpus.sources import Corpus, Source
from drskit.corpus.workload import Meter, Progress, fact_count
from drskit.errors import DrskitError, Finding
from drskit.execution import map_in_order
from drskit.formats.codec import Dialect
from drskit.metrics.metric import Metric
from drskit.scoring.inputs import open_inputs, reopen
from drskit.scoring.pair import Inspect, prepare, score_pair
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import Settings, choose_metric, signature
from drskit.scoring.tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Row = tuple[Entry, list[Entry | Absent]]
"""A gold entry, and its counterpart in each system."""

_Outcome = DocumentScore | Finding | None
"""A score, the reason why the gold document is rejected, or None if it is left out."""


def evaluate(
    gold: Source,
    systems: Sequence[Source],
    settings: Settings,
    *,
    choose: Callable[[Sequence[Dialect]], Sequence[Metric]] | None = None,
    inspect: Inspect | None = None,
    on_document: Callable[[int, int, DocumentScore], object] | None = None,
    per_document: Output | None = None,
    keep_documents: bool = True,
    by_position: bool = False,
    jobs: int = 1,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> list[list[Score]]:
    """The score of each system (the inner lists) under each metric; by default, the one of `settings`.

    `choose` picks other metrics, given the dialects of the inputs.
    `on_document` gets the index of the metric, the index of the system, and each score as it comes.
    `per_document` gets a JSON line for each, with the system's name if there are several.
    """
    require_suffix(per_document, "JSON lines", JSON_LINES)
    corpora = open_inputs(gold, systems, settings)
    dialects = tuple(corpus.dialect for corpus in corpora)
    metrics = tuple(choose(dialects)) if choose else (choose_metric(settings, dialects),)
    job = _Job(dialects, metrics, settings.limit, inspect)
    tallies = [[Tally(metric.kinds, keep_documents) for _ in systems] for metric in metrics]
    meter = Meter(corpora[0], progress)
    with ExitStack() as stack:
        pairings = [
            stack.enter_context(
                closing(pairing(corpora[0], corpus, partial(reopen, gold, source, settings), by_position))
            )
            for corpus, source in zip(corpora[1:], systems, strict=True)
        ]
        write = (
            None
            if per_document is None
            else stack.enter_context(writing(per_document, [gold, *systems, settings.text]))
        )
        notes: list[list[str]] = []
        results = map_in_order(job.score, _rows(corpora[0], pairings, notes), job.cost, jobs, executor)
        for outcomes in stack.enter_context(closing(results)):
            for position, outcome in enumerate(outcomes):
                metric_index, system_index = divmod(position, len(systems))
                if isinstance(outcome, DocumentScore):
                    tallies[metric_index][system_index].add(outcome)
                    if on_document is not None:
                        on_document(metric_index, system_index, outcome)
                    if write is not None:
                        name = {"name": corpora[1 + system_index].name} if len(systems) > 1 else {}
                        write(json.encode(name | outcome.to_dict()).decode() + "\n")
                elif outcome is not None:
                    tallies[metric_index][system_index].gold_rejections.append(outcome)
            meter.advance()
        _require_gold(corpora[0], tallies[0])
    return [
        [
            tally.total(
                corpus.name,
                signature(metric, settings),
                metric.macro_headline,
                noted,
                isinstance(paired, ByPosition) and not by_position,
            )
            for tally, corpus, noted, paired in zip(row, corpora[1:], notes, pairings, strict=True)
        ]
        for metric, row in zip(metrics, tallies, strict=True)
    ]


def _rows(gold: Corpus, pairings: list[Pairing], notes: list[list[str]]) -> Iterator[_Row]:
    for entry in gold.entries:
        yield entry, [system.counterpart(entry) for system in pairings]
    notes += [system.finish() for system in pairings]


def _require_gold(gold: Corpus, tallies: list[Tally]) -> None:
    for tally in tallies:
        if not tally.documents:
            cause = f"; the first rejection is {tally.gold_rejections[0]}" if tally.gold_rejections else ""
            raise DrskitError(f"{gold.name} has no document that can be scored{cause}")


class _Job(Struct, frozen=True):
    """What a worker needs to score a row. The first dialect is the gold one."""

    dialects: tuple[Dialect, ...]
    metrics: tuple[Metric, ...]
    limit: int | None
    inspect: Inspect | None

    def score(self, row: _Row) -> list[_Outcome]:
        """An outcome for each metric, and within it for each system."""
        gold = take(row[0], self.dialects[0])
        systems = [
            entry if isinstance(entry, Absent) else take(entry, self.dialects[index])
            for index, entry in enumerate(row[1], 1)
        ]
        outcomes: list[_Outcome] = []
        for metric in self.metrics:
            wanted = prepare(gold, metric)
            for system in systems:
                if system is Absent.LEFT_OUT:
                    outcomes.append(None)
                elif wanted.rejection is not None and not metric.keeps_rejected_gold:
                    outcomes.append(wanted.rejection)
                else:
                    given = (
                        None
                        if isinstance(system, Absent)
                        else prepare(system, metric, gold.document.sentence)
                    )
                    outcomes.append(score_pair(wanted, given, metric, self.limit, self.inspect))
        return outcomes

    def cost(self, row: _Row) -> float:
        """Rough microseconds. The search is negligible on sentences, and all that counts on long texts."""
        facts = fact_count(row[0], self.dialects[0])
        return (4 * facts + facts**3 / 400) * len(row[1]) * len(self.metrics)
