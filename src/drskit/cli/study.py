"""``drskit study``."""

from typing import Unpack

import click

from drskit.analysis.study import study
from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.scoring.settings import SettingsOptions


@click.command("study", short_help="Compare the 13 encodings.")
@click.argument("gold", type=options.PATH)
@click.argument("systems", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@options.table_style
@options.search()
def command(
    *,
    gold: str,
    systems: tuple[str, ...],
    style: str,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Compare the 13 graph encodings and the clause metric, as the paper does.

    "saved" is the share of edges saved against the largest encoding, and "step" against the next
    larger one; "steps" is the effort of the search.

    \b
    Example:
      drskit study gold.txt boxer.txt opennmt.txt --profile published
    """
    with running(jobs, scheduler) as execution:
        result = study(gold, *systems, **execution, **settings)
    printing.score_remarks([row.score for row in result.rows])
    printing.tables(result, style)
