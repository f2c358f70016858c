from typing import Any

import click

from drskit.cli import options, printing, scoring_options
from drskit.cli.summary import print_remarks, summary
from drskit.cli.workers import running
from drskit.scoring.score import score


@click.command("score")
@click.argument("gold", type=options.PATH)
@click.argument("system", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the score as one JSON object.")
@click.option(
    "--per-document", type=options.PATH, metavar="FILE", help="Write a JSON line for each document."
)
@scoring_options.scoring
def command(gold: str, system: str, as_json: bool, **given: Any) -> None:
    """Score a parser's output against gold, with a proof that no mapping does better.

    \b
    Examples:
      drskit score gold.txt parser.txt
      drskit score gold.txt parser.txt --encoding mrp2020
    """
    with running(given) as keywords:
        result = score(gold, system, keep_documents=False, **keywords)
    print_remarks([result])
    if as_json:
        printing.json(result.to_dict())
    else:
        printing.result(summary(result))
