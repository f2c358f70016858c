"""One page that holds the scores, the breakdown and every document."""

import io
from base64 import b64encode
from hashlib import sha256
from importlib import resources
from typing import Unpack

from drskit.analysis.breakdown import Breakdown, Totals
from drskit.analysis.compare import Comparison, compare_scores, require_resampling
from drskit.core.errors import SettingsError
from drskit.core.tables import percent
from drskit.corpus.output import JSON_LINES, Output, require_suffix, writing
from drskit.corpus.sources import Source
from drskit.reporting.documents import Exhibit, Tags, document_data, exhibit
from drskit.reporting.figures import Figures
from drskit.scoring.evaluation import Inspection, evaluate, open_inputs
from drskit.scoring.results import Score
from drskit.scoring.settings import ScoringOptions, split_options


def report(
    gold: Source,
    *systems: Source,
    output: Output,
    resamples: int = 10_000,
    seed: int = 0,
    per_document: Output | None = None,
    **options: Unpack[ScoringOptions],
) -> list[Breakdown]:
    """Write one HTML page with the scores, the errors and every document. It works offline.

    Args:
        gold: The correct documents, as for `score`.
        *systems: The output of each system.
        output: The path or the open file that gets the page.
        resamples: How many times to resample the documents, as for `compare`.
        seed: The same seed gives the same figures.
        per_document: A file that gets a JSON line for each document of each system.
        **options: The fields of `Settings`, and `jobs`, `executor` and `progress`, as for `score`.

    Returns:
        The breakdown of each system.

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
    inputs = open_inputs(gold, systems, settings)
    exhibits: list[list[Exhibit]] = [[] for _ in systems]
    inspection = Inspection(
        examine=exhibit,
        collect=lambda metric, system, pair, shown: exhibits[system].append(shown),
        to_dict=Exhibit.to_dict,
        needs_glossaries=True,
    )
    lines = None if per_document is None else io.StringIO()
    # The lines are kept back until the page is written, so that a failure changes neither file.
    with (
        writing(per_document or io.StringIO(), inputs.sources) as write_lines,
        writing(output, inputs.sources) as write,
    ):
        [scores] = evaluate(inputs, execution, inspection=inspection, per_document=lines)
        breakdowns = [_break_down(score, shown) for score, shown in zip(scores, exhibits, strict=True)]
        write(_render(compare_scores(scores, resamples, seed), breakdowns, exhibits))
        write_lines(lines.getvalue() if lines else "")
    return breakdowns


def _break_down(score: Score, exhibits: list[Exhibit]) -> Breakdown:
    totals = Totals(keep_documents=True)
    for pair, shown in zip(score.per_document, exhibits, strict=True):
        totals.add(pair, shown.differences)
    return totals.result(score)


def _render(comparison: Comparison, breakdowns: list[Breakdown], exhibits: list[list[Exhibit]]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    tags = Tags()
    documents = document_data([system.score for system in comparison.systems], exhibits, tags)
    style, script = _asset("report.css"), "".join(map(_asset, ("tables.js", "boxes.js", "documents.js")))
    return environment.from_string(_asset("report.html")).render(
        comparison=comparison,
        figures=Figures(breakdowns),
        documents=documents,
        tag=tags.number,
        percent=percent,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


def _asset(name: str) -> str:
    return (resources.files("drskit.reporting") / "page" / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    """The hash by which the page's security policy allows this style or script, and no other."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
