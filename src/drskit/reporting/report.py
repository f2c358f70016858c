"""One page that holds the scores, the breakdown and every document."""

import io
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any, TextIO, Unpack

from msgspec import structs

from drskit.analysis.aspects import AspectTotals
from drskit.analysis.breakdown import Breakdown, Totals
from drskit.analysis.compare import Entrants, require_resampling
from drskit.analysis.groups import Grouping
from drskit.core.errors import SettingsError
from drskit.corpus.output import JSON_LINES, Output, require_suffix, writing
from drskit.corpus.sources import Source
from drskit.reporting.documents import DocumentWriter, Exhibit, exhibit
from drskit.reporting.figures import Figures
from drskit.reporting.rendering import render
from drskit.scoring.evaluation import Inspection, OpenInputs, all_of, evaluate, open_inputs
from drskit.scoring.results import DocumentScore
from drskit.scoring.settings import ScoringOptions, split_options


def report(
    gold: Source,
    *systems: Source,
    output: Output,
    aspects: bool = False,
    by: Source | None = None,
    resamples: int = 10_000,
    seed: int = 0,
    per_document: Output | None = None,
    keep_documents: bool = True,
    **options: Unpack[ScoringOptions],
) -> list[Breakdown]:
    """Write one HTML page with the scores, the errors and every document. It works offline.

    Args:
        gold: The correct documents, as for `score`.
        *systems: The output of each system. A path with a ``*`` stands for the files of its training runs.
        output: The path or the open file that gets the page.
        aspects: Also show the graph, node and edge tables of SBN, as `aspects` gives them.
        by: Also compare the systems on each group of documents, as for `score_by`.
        resamples: How many times to resample the documents, as for `compare`.
        seed: The same seed gives the same figures.
        per_document: A file that gets a JSON line for each document of each system.
        keep_documents: Whether to fill the `documents` of each result, which takes most of the memory.
        **options: The fields of `Settings`, and `jobs`, `executor` and `progress`, as for `score`.

    Returns:
        The breakdown of each system, or of each of its runs.

    Raises:
        DrskitError: As `score` does. No file is changed then.

    Example:
        >>> import io, drskit
        >>> page = io.StringIO()
        >>> [result] = drskit.report("examples/gold.clf", "examples/system.clf", output=page)
        >>> result.score.documents, "</html>" in page.getvalue()
        (12, True)
    """
    require_resampling(systems, resamples, seed)
    require_suffix(output, "a web page", (".html", ".htm"))
    require_suffix(per_document, "JSON lines", JSON_LINES)
    settings, execution = split_options(options)
    if per_document is not None and str(per_document) == str(output):
        raise SettingsError("the page and the per-document lines need a file each")
    entrants = Entrants(systems)
    inputs = open_inputs(gold, entrants.sources, settings)
    grouping = None if by is None else Grouping(by, inputs)
    # The page starts with the totals, so its documents wait in a file. So do the lines, until the page is
    # written: then a failure changes neither.
    with (
        writing(per_document or io.StringIO(), inputs.sources) as write_lines,
        writing(output, inputs.sources) as write,
        _scratch_file() as documents,
        _scratch_file() as lines,
    ):
        collector = _Collector(inputs, documents, aspects, keep_documents)
        inspection = all_of(collector.inspections() + ([grouping.inspection()] if grouping else []))
        [scores] = evaluate(inputs, execution, inspection=inspection, per_document=per_document and lines)
        collector.writer.finish()
        comparison = entrants.compare(scores, grouping, resamples, seed)
        breakdowns = list(map(Totals.result, collector.totals, scores))
        figures = Figures(comparison, breakdowns, list(map(AspectTotals.result, collector.aspects, scores)))
        for piece in render(comparison, figures, list(collector.writer.tags), _content(documents)):
            write(piece)
        for piece in _content(lines):
            write_lines(piece)
    return breakdowns


class _Collector:
    """Adds each pair to its system's totals, and writes what the page shows of it."""

    def __init__(self, inputs: OpenInputs, file: TextIO, aspects: bool, keep_documents: bool) -> None:
        self.totals = [Totals(keep_documents) for _ in inputs.systems]
        self.aspects = [AspectTotals(inputs) for _ in inputs.systems if aspects]
        self.writer = DocumentWriter(file, len(inputs.systems))

    def inspections(self) -> list[Inspection[Any]]:
        shown = Inspection(examine=exhibit, collect=self._add, to_dict=Exhibit.to_dict, needs_glossaries=True)
        if not self.aspects:
            return [shown]
        return [shown, structs.replace(self.aspects[0].inspection(), collect=self._add_aspects)]

    def _add(self, metric: int, system: int, pair: DocumentScore, shown: Exhibit) -> None:
        self.totals[system].add(pair, shown.differences)
        self.writer.add(pair, shown)

    def _add_aspects(self, metric: int, system: int, pair: DocumentScore, rows: Any) -> None:
        self.aspects[system].add(metric, system, pair, rows)


def _scratch_file() -> TextIO:
    return TemporaryFile("w+", encoding="utf-8", errors="surrogatepass", newline="")


def _content(file: TextIO) -> Iterator[str]:
    file.seek(0)
    while piece := file.read(1 << 16):
        yield piece
