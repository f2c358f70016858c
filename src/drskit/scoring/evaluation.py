"""How files become scores.

1. `open_inputs` opens gold and the systems, and settles how each is read.
2. `evaluate` chooses the metric, and `Pairing` finds the counterparts of each gold document.
3. A gold document and its counterparts make a row. `_RowScorer` parses and checks them, and matches their
   facts, in a worker process if there are any.
4. A `Tally` adds up each system's counts, and `_GoldCheck` refuses gold that was probably misread.

It is one pass: a document is read and checked once, however many systems and metrics there are.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from typing import Any, Generic, TypeVar, Unpack

from msgspec import Struct, json, structs

from drskit.core.errors import DrskitError, FileError, Finding, SettingsError, option
from drskit.core.execution import Execution
from drskit.corpus.checking import read_and_check
from drskit.corpus.inputs import open_together, other_release
from drskit.corpus.output import JSON_LINES, Output, require_suffix, writing
from drskit.corpus.pairing import PairedPassages, Pairing
from drskit.corpus.positions import with_sentences
from drskit.corpus.selection import Selection
from drskit.corpus.sources import (
    Corpus,
    ProgressMeter,
    Source,
    fact_count,
    lines_of,
    require_one_stdin,
)
from drskit.drs.clauses import DRS, CheckedDRS
from drskit.formats.contract import Dialect
from drskit.metrics.metric import Metric
from drskit.scoring.counting import MatchedPair, Tally, facts_of, match_pair
from drskit.scoring.results import DocumentScore, Score
from drskit.scoring.settings import ScoringOptions, Settings, choose_metric, signature, split_options

T = TypeVar("T")


def score(
    gold: Source,
    system: Source,
    *,
    per_document: Output | None = None,
    keep_documents: bool = True,
    **options: Unpack[ScoringOptions],
) -> Score:
    """Score a system's documents against the gold ones.

    Args:
        gold: The correct documents: a path, an open file, text or objects, as for `read`.
        system: The parser's output, in any of the same forms.
        per_document: A file that gets a JSON line for each document.
        keep_documents: Whether to fill the result's `per_document` list. Without it memory stays flat.
        **options: The fields of `Settings`, such as `metric`, `encoding` and `profile`. Also `jobs`, a
            number of processes (0 for one per core); `executor`, any `concurrent.futures.Executor`
            to use in their place; and `progress`, which is called with the documents done and their total.

    Returns:
        The counts and scores of the corpus. An ill-formed document matches nothing, but stays in them.

    Raises:
        FileError: A file cannot be read or written, or the gold file seems to be misread.
        PairingError: The documents of the two inputs do not belong together.
        SettingsError: An option is unknown, or does not fit the input.

    Example:
        >>> import drskit
        >>> drskit.score("examples/gold.clf", "examples/system.clf", encoding="mrp2020")
        <Score F 0.8252, 12 of 12 documents proven>
    """
    settings, execution = split_options(options)
    inputs = open_inputs(gold, [system], settings)
    [[result]] = evaluate(inputs, execution, per_document=per_document, keep_documents=keep_documents)
    return result


class OpenInputs(Struct, frozen=True, kw_only=True):
    """Gold and the systems, open and ready to be scored once."""

    gold: Corpus
    systems: list[Corpus]
    settings: Settings

    selection: Selection
    """Which gold documents count."""

    by_position: bool
    """Whether documents pair in order, whatever their ids and sentences say."""

    sources: list[object]
    """Everything that is read, which no output may overwrite."""

    @property
    def corpora(self) -> list[Corpus]:
        return [self.gold, *self.systems]


def open_inputs(
    gold: Source, systems: Sequence[Source], settings: Settings, *, by_position: bool = False
) -> OpenInputs:
    """Open gold and the systems together, since each helps to tell how the others are read."""
    sources: list[object] = [gold, *systems, settings.text, settings.only]
    require_one_stdin(*sources)
    selection = Selection(settings.only, settings.frameworks)
    corpus, *others = open_together(gold, systems, settings.gold_options, settings.system_options)
    if settings.frameworks and not corpus.dialect.traits.names_framework:
        raise SettingsError(
            f"{option('framework')} picks among MRP graphs, but {corpus.name} is {corpus.dialect.format}"
        )
    if settings.text is not None:
        corpus.passages = with_sentences(corpus.passages, lines_of(settings.text), corpus.name)
    return OpenInputs(
        gold=corpus,
        systems=others,
        settings=settings,
        selection=selection,
        by_position=by_position,
        sources=sources,
    )


class Inspection(Struct, Generic[T], frozen=True, kw_only=True):
    """Extra work on each matched pair, such as listing its differences. `T` is the type of the result."""

    examine: Callable[[MatchedPair], T]
    """Runs in the worker, so it must be picklable: no lambda or nested function."""

    collect: Callable[[int, int, DocumentScore, T], None]
    """Runs in the caller. It gets the indices of the metric and the system, the score, and what was found."""

    to_dict: Callable[[T], dict[str, Any]] | None = None
    """What to add to the pair's JSON line."""

    needs_glossaries: bool = False
    """Whether `examine` reads the glossaries of the facts, which metrics make only on request."""


def all_of(inspections: list[Inspection[Any]]) -> Inspection[list[Any]] | None:
    """One inspection that makes all of these, if there are any."""

    def collect(metric: int, system: int, pair: DocumentScore, found: list[Any]) -> None:
        for inspection, part in zip(inspections, found, strict=True):
            inspection.collect(metric, system, pair, part)

    def to_dict(found: list[Any]) -> dict[str, Any]:
        parts = [one.to_dict(part) for one, part in zip(inspections, found, strict=True) if one.to_dict]
        return {key: value for part in parts for key, value in part.items()}

    if not inspections:
        return None
    return Inspection(
        examine=partial(_examine_all, [inspection.examine for inspection in inspections]),
        collect=collect,
        to_dict=to_dict,
        needs_glossaries=any(inspection.needs_glossaries for inspection in inspections),
    )


def one_for_each_system(inspections: list[Inspection[T]]) -> Inspection[T]:
    """Of inspections that examine alike, the first collects for the first system, and so on."""

    def collect(metric: int, system: int, pair: DocumentScore, found: T) -> None:
        inspections[system].collect(metric, system, pair, found)

    return structs.replace(inspections[0], collect=collect)


def _examine_all(examiners: list[Callable[[MatchedPair], object]], pair: MatchedPair) -> list[object]:
    return [examine(pair) for examine in examiners]


def evaluate(
    inputs: OpenInputs,
    execution: Execution,
    *,
    metrics: Sequence[Metric] = (),
    inspection: Inspection[Any] | None = None,
    per_document: Output | None = None,
    keep_documents: bool = True,
) -> list[list[Score]]:
    """Score every system under every metric, and return for each metric a list of the systems' scores.

    Args:
        inputs: What `open_inputs` returned.
        execution: Where the work runs.
        metrics: By default, the one that follows from the settings and the inputs.
        inspection: What else to find out about each pair.
        per_document: A file that gets a JSON line for each score.
        keep_documents: Whether the results keep the score of each document.
    """
    settings = inputs.settings
    metrics = metrics or [choose_metric(settings, inputs.corpora)]
    if inspection is not None and inspection.needs_glossaries:
        metrics = [structs.replace(metric, explains=True) for metric in metrics]
    scorer = _RowScorer(
        dialects=[corpus.dialect for corpus in inputs.corpora],
        metrics=metrics,
        limit=settings.limit,
        examine=None if inspection is None else inspection.examine,
        checks_release=settings.release is None,
    )
    tallies = [
        [Tally(metric.kinds, keep_documents, settings.skip_rejected_gold) for _ in inputs.systems]
        for metric in metrics
    ]
    places = list(product(range(len(metrics)), range(len(inputs.systems))))
    gold_check = _GoldCheck(inputs.gold, settings)
    meter = ProgressMeter(inputs.gold, execution.progress)

    with (
        closing(Pairing(inputs.gold, inputs.systems, inputs.selection, inputs.by_position)) as pairing,
        _writing_lines(per_document, inputs, inspection) as write_line,
        closing(execution.map(scorer.score, pairing, scorer.cost)) as rows,
    ):
        for row in rows:
            gold_check.add(row)
            for (metric_index, system_index), pair, found in zip(places, row.scores, row.found, strict=True):
                is_counted = tallies[metric_index][system_index].add(pair)
                if is_counted and inspection is not None:
                    inspection.collect(metric_index, system_index, pair, found)
                if is_counted and write_line is not None:
                    write_line(inputs.systems[system_index], pair, found)
            meter.advance()
        gold_check.finish(tallies[0][0])  # Before the file is closed, so that a refusal writes nothing.

    return [_totals(metric, row, inputs, pairing) for metric, row in zip(metrics, tallies, strict=True)]


def _totals(metric: Metric, tallies: list[Tally], inputs: OpenInputs, pairing: Pairing) -> list[Score]:
    """The final score of each system under one metric."""
    return [
        tally.total(
            name=inputs.systems[index].name,
            signature=signature(metric, inputs.settings, inputs.selection),
            macro_headline=metric.macro_headline,
            unpaired=pairing.unpaired[index],
            notes=pairing.notes[index],
        )
        for index, tally in enumerate(tallies)
    ]


@contextmanager
def _writing_lines(
    output: Output | None, inputs: OpenInputs, inspection: Inspection[T] | None
) -> Iterator[Callable[[Corpus, DocumentScore, T], None] | None]:
    """A function that writes a system's score as a JSON line, or None if there is no output."""
    if output is None:
        yield None
        return
    require_suffix(output, "JSON lines", JSON_LINES)
    with writing(output, inputs.sources) as write:

        def write_line(system: Corpus, pair: DocumentScore, found: T) -> None:
            name = {"name": system.name} if len(inputs.systems) > 1 else {}
            more = inspection.to_dict(found) if inspection and inspection.to_dict else {}
            write(json.encode(name | pair.to_dict() | more).decode() + "\n")

        yield write_line


class _ScoredRow(Struct, frozen=True, gc=False):
    """What a worker sends back for one gold document."""

    scores: list[DocumentScore]
    """The score of every system under the first metric, then under the second, and so on."""

    found: list[object]
    """For each score, what the inspection found, if there is one."""

    gold_error: Finding | None
    """Why the gold document is ill-formed, if it is."""

    other_release: str | None
    """The PMB release of the gold document, if it is not that of its corpus."""


class _RowScorer(Struct, frozen=True, kw_only=True):
    """What a worker needs to score a row: a gold document and its counterpart in each system."""

    dialects: list[Dialect]
    """How each input is read, the gold one first."""

    metrics: Sequence[Metric]
    limit: int | None
    examine: Callable[[MatchedPair], object] | None

    checks_release: bool
    """Whether to look for gold documents of another PMB release, as the user has named none."""

    def score(self, row: PairedPassages) -> _ScoredRow:
        gold = read_and_check(row.gold, self.dialects[0])
        systems = [
            None if passage is None else read_and_check(passage, self.dialects[index])
            for index, passage in enumerate(row.systems, 1)
        ]
        scores, found = [], []
        for metric in self.metrics:
            gold_facts = facts_of(gold, metric)
            for system in systems:
                system_facts = None if system is None else facts_of(system, metric, gold_facts)
                pair = match_pair(metric, gold_facts, system_facts, self.limit)
                scores.append(pair.score(row.framework))
                found.append(None if self.examine is None else self.examine(pair))
        tops = gold.content.tops if isinstance(gold.content, CheckedDRS) else None
        return _ScoredRow(
            scores,
            found,
            gold.errors[0] if gold.content is None else None,
            other_release(gold.document, tops) if self.checks_release else None,
        )

    def cost(self, row: PairedPassages) -> float:
        """A guess at the time for a row, in microseconds. The cubic term is the search."""
        facts = fact_count(row.gold, self.dialects[0])
        return (4 * facts + facts**3 / 400) * len(row.systems) * len(self.metrics)


class _GoldCheck:
    """Refuses a gold corpus that was probably misread: its score would be plausible, and wrong."""

    def __init__(self, gold: Corpus, settings: Settings) -> None:
        self._gold = gold
        self._settings = settings
        self._documents = self._ill_formed = self._of_other_release = 0
        self._first_error: Finding | None = None
        self._first_of_other_release: tuple[int, str] | None = None

    def add(self, row: _ScoredRow) -> None:
        self._documents += 1
        if row.gold_error is not None and row.gold_error.code != "placeholder":
            self._ill_formed += 1
            self._first_error = self._first_error or row.gold_error
        if row.other_release is not None:
            self._of_other_release += 1
            if self._first_of_other_release is None:
                self._first_of_other_release = row.scores[0].document, row.other_release

    def finish(self, tally: Tally) -> None:
        """Raise an error if the gold documents, which `tally` has added up, cannot give a true score."""
        is_published = self._settings.profile == "published"
        self._require_one_release()
        if not is_published and not self._settings.skip_rejected_gold:
            self._require_mostly_well_formed()
        # Earlier tools give a score even if they reject all of the gold.
        if not tally.has_accepted_gold and not (is_published and tally.documents):
            cause = f"; the first rejection is {tally.gold_rejections[0]}" if tally.gold_rejections else ""
            raise DrskitError(f"{self._gold.name} has no document that can be scored{cause}")

    def _require_one_release(self) -> None:
        count = self._of_other_release
        if self._first_of_other_release and (count > 2 or 10 * count > self._documents):
            number, release = self._first_of_other_release
            raise FileError(
                f"{self._gold.name} mixes PMB releases: it was read as {self._gold.dialect.release}, but "
                f"{count:,} of its documents, from document {number} on, are of {release}; "
                f"score each release apart, or name one with {option('release')}"
            )

    def _require_mostly_well_formed(self) -> None:
        if self._ill_formed > 2 and 10 * self._ill_formed > self._documents:
            raise FileError(
                f"{self._ill_formed:,} of the {self._documents:,} gold documents are ill-formed when "
                f"{self._gold.name} is read as {self._reading()}; the first is {self._first_error}. "
                f"Gold comes first, and the system second; {option('format')}, {option('layout')} and "
                f"{option('release')} say how to read a file, and {option('skip_rejected_gold')} "
                "scores the rest"
            )

    def _reading(self) -> str:
        dialect = self._gold.dialect
        parts = [dialect.format]
        if dialect.layout:
            parts.append(f"layout {dialect.layout}")
        if dialect.carries is DRS:
            parts.append(f"release {dialect.release}")
        return ", ".join(parts)
