"""``drskit report``."""

from typing import Unpack

import click

from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.reporting.report import report
from drskit.scoring.settings import SettingsOptions


@click.command("report", short_help="Write an HTML page of scores and errors.")
@click.argument("gold", type=options.PATH)
@click.argument("systems", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@click.option("-o", "--output", type=options.PATH, required=True, metavar="FILE", help="The page to write.")
@click.option("--breakdown", is_flag=True, expose_value=False, hidden=True)  # The page always has it.
@options.aspects
@options.by
@options.resampling
@click.option(
    "--json", "as_json", is_flag=True, help="Also print each system's score and breakdown, as JSON."
)
@options.scoring()
def command(
    *,
    gold: str,
    systems: tuple[str, ...],
    output: str,
    aspects: bool,
    by: str | None,
    as_json: bool,
    resamples: int,
    seed: int,
    per_document: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Write one HTML page with the scores, the errors and every document. It works offline.

    A quoted SYSTEM with a * stands for the files of one system's training runs.

    \b
    Example:
      drskit report gold.txt old.txt new.txt -o report.html
    """
    with running(jobs, scheduler) as execution:
        breakdowns = report(
            gold,
            *systems,
            output=output,
            aspects=aspects,
            by=by,
            resamples=resamples,
            seed=seed,
            per_document=per_document,
            keep_documents=False,
            **execution,
            **settings,
        )
    printing.score_remarks([one.score for one in breakdowns])
    if as_json:
        printing.json({"systems": [{"name": one.score.name} | one.to_dict() for one in breakdowns]})
