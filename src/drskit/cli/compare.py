"""``drskit compare``."""

from typing import Unpack

import click

from drskit.analysis.compare import compare
from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.scoring.settings import SettingsOptions


@click.command("compare", short_help="Test whether one system beats another.")
@click.argument("gold", type=options.PATH)
@click.argument("first", metavar="SYSTEM", type=options.PATH)
@click.argument("others", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@options.table_style
@options.resampling
@options.scoring()
def command(
    *,
    gold: str,
    first: str,
    others: tuple[str, ...],
    style: str,
    resamples: int,
    seed: int,
    per_document: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Test whether one system really beats another.

    Gives bootstrap intervals, and a paired permutation test for each pair, with Holm's correction.

    \b
    Example:
      drskit compare gold.txt old.txt new.txt
    """
    with running(jobs, scheduler) as execution:
        result = compare(
            gold,
            first,
            *others,
            resamples=resamples,
            seed=seed,
            per_document=per_document,
            **execution,
            **settings,
        )
    printing.score_remarks([system.score for system in result.systems])
    printing.tables(result, style)
