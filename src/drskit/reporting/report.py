"""One page that holds the scores, the breakdown and every document."""

import io
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any, TextIO, Unpack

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
from drskit.scoring.evaluation import (
    Inspection,
    all_of,
    evaluate,
    one_for_each_system,
    open_inputs,
)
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
    totals = [Totals(keep_documents) for _ in inputs.systems]
    aspect_totals = [AspectTotals(inputs) for _ in inputs.systems if aspects]
    # The page starts with the totals, so its documents wait in a file. So do the lines, until the page is
    # written: then a failure changes neither.
    with (
        writing(per_document or io.StringIO(), inputs.sources) as write_lines,
        writing(output, inputs.sources) as write,
        _scratch_file() as documents,
        _scratch_file() as lines,
    ):
        writer = DocumentWriter(documents, len(inputs.systems))

        def collect(metric: int, system: int, pair: DocumentScore, shown: Exhibit) -> None:
            totals[system].add(pair, shown.differences)
            writer.add(pair, shown)

        inspections: list[Inspection[Any]] = [
            Inspection(examine=exhibit, collect=collect, to_dict=Exhibit.to_dict, needs_glossaries=True)
        ]
        if aspects:
            inspections.append(one_for_each_system([one.inspection() for one in aspect_totals]))
        if grouping:
            inspections.append(grouping.inspection())
        [scores] = evaluate(
            inputs, execution, inspection=all_of(inspections), per_document=per_document and lines
        )
        writer.finish()
        comparison = entrants.compare(scores, grouping, resamples, seed)
        breakdowns = list(map(Totals.result, totals, scores))
        figures = Figures(comparison, breakdowns, list(map(AspectTotals.result, aspect_totals, scores)))
        for piece in render(comparison, figures, list(writer.tags), _content(documents)):
            write(piece)
        for piece in _content(lines):
            write_lines(piece)
    return breakdowns


def _scratch_file() -> TextIO:
    return TemporaryFile("w+", encoding="utf-8", errors="surrogatepass", newline="")


def _content(file: TextIO) -> Iterator[str]:
    file.seek(0)
    while piece := file.read(1 << 16):
        yield piece
