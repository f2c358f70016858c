from typing import Any

import click

from drskit.analysis.study import study
from drskit.cli import options, printing, scoring_options
from drskit.cli.summary import print_remarks
from drskit.cli.workers import running


@click.command("study", short_help="Compare the 13 encodings.")
@click.argument("gold", type=options.PATH)
@click.argument("systems", metavar="SYSTEM...", type=options.PATH, nargs=-1, required=True)
@options.table_style
@scoring_options.search
def command(gold: str, systems: tuple[str, ...], style: str, **given: Any) -> None:
    """Compare the 13 graph encodings and the clause metric, as the paper does.

    "saved" is the share of edges saved against the largest encoding, and "step" against the next
    larger one; "steps" is the effort of the search.

    \b
    Example:
      drskit study gold.txt boxer.txt opennmt.txt --profile published
    """
    with running(given) as keywords:
        result = study(gold, *systems, **keywords)
    print_remarks([row.score for row in result.rows])
    if style == "json":
        printing.json(result.to_dict())
    else:
        printing.result(result.table(style))
