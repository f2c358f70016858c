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
@options.breakdown
@options.aspects
@options.by
@options.resampling
@options.scoring()
def command(
    *,
    gold: str,
    first: str,
    others: tuple[str, ...],
    style: str,
    breakdown: bool,
    aspects: bool,
    by: str | None,
    resamples: int,
    seed: int,
    per_document: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Test whether one system really beats another.

    Gives bootstrap intervals, and a paired permutation test for each pair, with Holm's correction.
    A quoted SYSTEM with a * stands for the files of one system's training runs.

    \b
    Examples:
      drskit compare gold.txt old.txt new.txt
      drskit compare gold.txt 'bert/run*.txt' 'char/run*.txt'
    """
    with running(jobs, scheduler) as execution:
        result = compare(
            gold,
            first,
            *others,
            by=by,
            breakdown=breakdown,
            aspects=aspects,
            resamples=resamples,
            seed=seed,
            per_document=per_document,
            **execution,
            **settings,
        )
    printing.score_remarks([run for system in result.systems for run in system.runs or [system.score]])
    printing.tables(result, style)
