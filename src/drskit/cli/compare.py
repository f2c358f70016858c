from typing import Any

import click

from drskit.analysis.compare import compare
from drskit.cli import options, printing, scoring_options
from drskit.cli.summary import print_remarks
from drskit.cli.workers import running


@click.command("compare", short_help="Test whether one system beats another.")
@click.argument("gold", type=options.PATH)
@click.argument("first", metavar="SYSTEM", type=options.PATH)
@click.argument("others", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@options.table_style
@scoring_options.resampling
@scoring_options.scoring
def command(gold: str, first: str, others: tuple[str, ...], style: str, **given: Any) -> None:
    """Test whether one system really beats another.

    Gives bootstrap intervals, and a paired permutation test for each pair, with Holm's correction.

    \b
    Example:
      drskit compare gold.txt old.txt new.txt
    """
    with running(given) as keywords:
        result = compare(gold, first, *others, **keywords)
    print_remarks([system.score for system in result.systems])
    if style == "json":
        printing.json(result.to_dict())
    else:
        printing.result(result.table(style))
