"""One pass over a gold corpus and any systems, under any metrics. Each document is read and checked once."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from msgspec import Struct, json

from drskit.core.errors import DrskitError, Finding, SettingsError
from drskit.core.execution import map_in_order
from drskit.corpus.checking import read_and_check
from drskit.corpus.inputs import open_together, other_release
from drskit.corpus.output import JSON_LINES, Output, require_suffix, writing
from drskit.corpus.pairing import PairedPassages, Pairing
from drskit.corpus.positions import with_sentences
from drskit.corpus.selection import Selection
from drskit.corpus.sources import (
    Corpus,
    Progress,
    ProgressMeter,
    Source,
    fact_count,
    lines_of,
    require_one_stdin,
)
from drskit.drs.clauses import CheckedDRS
from drskit.formats.codec import Dialect
from drskit.metrics.metric import Metric
from drskit.scoring.gold_check import GoldCheck
from drskit.scoring.pair import Inspect, prepare, score_pair
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import Settings, choose_metric, signature
from drskit.scoring.tally import Tally

if TYPE_CHECKING:
    from concurrent.futures import Executor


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
    inputs = [gold, *systems, settings.text, settings.only]
    require_one_stdin(*inputs)
    selection = Selection(settings.only, settings.frameworks)
    corpora = _open(gold, systems, settings)
    dialects = tuple(corpus.dialect for corpus in corpora)
    metrics = tuple(choose(dialects)) if choose else (choose_metric(settings, corpora),)
    job = _Job(dialects, metrics, settings.limit, inspect, watches_release=settings.release is None)
    tallies = [
        [Tally(metric.kinds, keep_documents, settings.skip_rejected_gold) for _ in systems]
        for metric in metrics
    ]
    meter, check = ProgressMeter(corpora[0], progress), GoldCheck(corpora[0])
    with ExitStack() as stack:
        pairing = stack.enter_context(closing(Pairing(corpora[0], corpora[1:], selection, by_position)))
        write = None if per_document is None else stack.enter_context(writing(per_document, inputs))
        results = map_in_order(job.score, pairing, job.cost, jobs, executor)
        for row in stack.enter_context(closing(results)):
            check.add(row.scores[0].document, row.gold_fault, row.other_release)
            for position, score in enumerate(row.scores):
                metric_index, system_index = divmod(position, len(systems))
                if not tallies[metric_index][system_index].add(score):
                    continue
                if on_document is not None:
                    on_document(metric_index, system_index, score)
                if write is not None:
                    name = {"name": corpora[1 + system_index].name} if len(systems) > 1 else {}
                    write(json.encode(name | score.to_dict()).decode() + "\n")
            meter.advance()
        check.require_one_release()
        if not settings.skip_rejected_gold and settings.profile != "published":
            check.require_mostly_sound()
        if settings.profile != "published" or not tallies[0][0].documents:
            _require_gold(corpora[0], tallies[0][0])
    return [
        [
            tally.total(
                corpus.name, signature(metric, settings, selection), metric.macro_headline, unpaired, notes
            )
            for tally, corpus, unpaired, notes in zip(
                row, corpora[1:], pairing.unpaired, pairing.notes, strict=True
            )
        ]
        for metric, row in zip(metrics, tallies, strict=True)
    ]


def _open(gold: Source, systems: Sequence[Source], settings: Settings) -> list[Corpus]:
    corpora = open_together(gold, systems, settings.gold_dialect, settings.system_dialect)
    wanted = corpora[0]
    if settings.frameworks and wanted.dialect.format != "mrp":
        raise SettingsError(
            f"--framework picks among MRP graphs, but {wanted.name} is {wanted.dialect.format}"
        )
    if settings.text is not None:
        wanted.entries = with_sentences(wanted.entries, lines_of(settings.text), wanted.name)
    return corpora


def _require_gold(gold: Corpus, tally: Tally) -> None:
    if not tally.has_sound_gold:
        cause = f"; the first rejection is {tally.gold_rejections[0]}" if tally.gold_rejections else ""
        raise DrskitError(f"{gold.name} has no document that can be scored{cause}")


class _ScoredRow(Struct, frozen=True, gc=False):
    """A score for each metric, and within it for each system; and what is amiss with the gold document."""

    scores: list[DocumentScore]
    gold_fault: Finding | None
    other_release: str | None


class _Job(Struct, frozen=True):
    """What a worker needs to score a row. The first dialect is the gold one."""

    dialects: tuple[Dialect, ...]
    metrics: tuple[Metric, ...]
    limit: int | None
    inspect: Inspect | None
    watches_release: bool

    def score(self, row: PairedPassages) -> _ScoredRow:
        gold = read_and_check(row.gold, self.dialects[0])
        systems = [
            None if entry is None else read_and_check(entry, self.dialects[index])
            for index, entry in enumerate(row.systems, 1)
        ]
        scores = []
        for metric in self.metrics:
            wanted = prepare(gold, metric)
            for system in systems:
                given = None if system is None else prepare(system, metric, gold.document.sentence)
                scores.append(score_pair(wanted, given, metric, self.limit, self.inspect, row.framework))
        tops = gold.content.tops if isinstance(gold.content, CheckedDRS) else None
        return _ScoredRow(
            scores,
            gold.errors[0] if gold.content is None else None,
            other_release(gold.document, tops) if self.watches_release else None,
        )

    def cost(self, row: PairedPassages) -> float:
        """Rough microseconds. The search is negligible on sentences, and all that counts on long texts."""
        facts = fact_count(row.gold, self.dialects[0])
        return (4 * facts + facts**3 / 400) * len(row.systems) * len(self.metrics)
