"""``drskit stats``."""

from typing import Unpack

import click

from drskit.analysis.stats import stats
from drskit.cli import options, printing
from drskit.cli.workers import running


@click.command("stats", short_help="Describe corpora side by side.")
@click.argument("sources", metavar="INPUT...", type=options.PATH, nargs=-1, required=True)
@options.encoding("Measure DRSs as graphs in this encoding too.")
@options.table_style
@options.reading
@options.running
def command(
    *,
    sources: tuple[str, ...],
    encoding: str | None,
    style: str,
    jobs: int,
    scheduler: str | None,
    **reading: Unpack[options.ReadingOptions],
) -> None:
    """Give the sizes, commonest labels, graph shapes and duplicates of each INPUT.

    "duplicates" equal an earlier document of their input, up to renaming and order, and "shared"
    documents equal one of the first input.

    \b
    Example:
      drskit stats train.txt dev.txt --encoding mrp2020
    """
    with running(jobs, scheduler) as execution:
        result = stats(*sources, encoding=encoding, **execution, **reading)
    printing.remarks(finding for corpus in result.inputs for finding in corpus.rejections)
    printing.tables(result, style)
