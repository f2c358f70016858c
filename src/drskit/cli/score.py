from typing import Any

import click

from drskit.cli import options, printing, scoring_options
from drskit.cli.summary import print_remarks, summary
from drskit.cli.workers import running
from drskit.scoring.score import score


@click.command("score", short_help="Score a parser, with a proof.")
@click.argument("gold", type=options.PATH)
@click.argument("system", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the score as one JSON object.")
@click.option(
    "--breakdown", is_flag=True, help="Also say what is wrong: by category, confusion, length and rejection."
)
@scoring_options.scoring
def command(gold: str, system: str, as_json: bool, breakdown: bool, **given: Any) -> None:
    """Score a parser's output against gold, with a proof that no mapping does better.

    \b
    Examples:
      drskit score gold.txt parser.txt
      drskit score gold.txt parser.txt --encoding mrp2020
    """
    parts = None
    with running(given) as keywords:
        if breakdown:
            from drskit.analysis.breakdown import breakdown as break_down

            parts = break_down(gold, system, keep_documents=False, **keywords)
        result = parts.score if parts else score(gold, system, keep_documents=False, **keywords)
    print_remarks([result])
    if as_json:
        printing.json((parts or result).to_dict())
    else:
        tables = [table.render() for table in parts.tables()] if parts else []
        printing.result("\n\n".join([summary(result), *tables]))
