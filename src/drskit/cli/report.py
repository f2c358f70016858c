from typing import Any

import click

from drskit.cli import options, printing, scoring_options
from drskit.cli.summary import print_remarks
from drskit.cli.workers import running
from drskit.reporting.report import report


@click.command("report", short_help="Write an HTML page of scores and errors.")
@click.argument("gold", type=options.PATH)
@click.argument("systems", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@click.option("-o", "--output", type=options.PATH, required=True, metavar="FILE", help="The page to write.")
@scoring_options.resampling
@click.option(
    "--json", "as_json", is_flag=True, help="Also print each system's score and breakdown, as JSON."
)
@scoring_options.scoring
def command(gold: str, systems: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Write one HTML page with the scores, the errors and every document. It works offline.

    \b
    Example:
      drskit report gold.txt old.txt new.txt -o report.html
    """
    with running(given) as keywords:
        breakdowns = report(gold, *systems, **keywords)
    print_remarks([one.score for one in breakdowns])
    if as_json:
        printing.json({"systems": [{"name": one.score.name} | one.to_dict() for one in breakdowns]})
