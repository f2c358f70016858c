"""``drskit score``."""

from typing import TYPE_CHECKING, Unpack

import click

from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.core.execution import Execution
from drskit.core.tables import render_all
from drskit.scoring.evaluation import OpenInputs, all_of, evaluate, open_inputs
from drskit.scoring.settings import Settings, SettingsOptions

if TYPE_CHECKING:
    from drskit.analysis.aspects import AspectTotals
    from drskit.analysis.breakdown import Totals
    from drskit.analysis.groups import Grouping


@click.command("score", short_help="Score a parser, with a proof.")
@click.argument("gold", type=options.PATH)
@click.argument("system", type=options.PATH)
@options.table_style
@options.breakdown
@options.aspects
@options.by
@options.scoring()
def command(
    *,
    gold: str,
    system: str,
    style: str,
    breakdown: bool,
    aspects: bool,
    by: str | None,
    per_document: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Score a parser's output against gold, with a proof that no mapping does better.

    \b
    Examples:
      drskit score gold.txt parser.txt
      drskit score gold.txt parser.txt --encoding mrp2020
    """
    with running(jobs, scheduler) as where:
        inputs = open_inputs(gold, [system], Settings.from_keywords(settings))
        analyses = _analyses(inputs, breakdown, aspects, by)
        [[score]] = evaluate(
            inputs,
            Execution(**where),
            inspection=all_of([analysis.inspection() for analysis in analyses]),
            per_document=per_document,
            keep_documents=by is not None,
        )
    results = [analysis.result(score) for analysis in analyses]
    printing.score_remarks([score])
    tables = [table for result in results for table in result.tables()]
    if style == "json":
        printing.json({key: value for result in (score, *results) for key, value in result.to_dict().items()})
    elif style == "text":
        printing.result("\n\n".join([printing.summary(score), *(table.render() for table in tables)]))
    else:
        printing.result(render_all(score.tables() + tables, style, score.signature))


def _analyses(
    inputs: OpenInputs, breakdown: bool, aspects: bool, by: str | None
) -> "list[Totals | AspectTotals | Grouping]":
    """Those that are asked for. The others are not even imported, so that a plain score starts quickly."""
    analyses: list[Totals | AspectTotals | Grouping] = []
    if breakdown:
        from drskit.analysis import breakdown as errors

        analyses.append(errors.Totals(keep_documents=False))
    if aspects:
        from drskit.analysis import aspects as levels

        analyses.append(levels.AspectTotals(inputs))
    if by is not None:
        from drskit.analysis import groups

        analyses.append(groups.Grouping(by, inputs))
    return analyses
