"""``drskit score``."""

from typing import Unpack

import click

from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.scoring.evaluation import score
from drskit.scoring.settings import SettingsOptions


@click.command("score", short_help="Score a parser, with a proof.")
@click.argument("gold", type=options.PATH)
@click.argument("system", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the score as one JSON object.")
@click.option(
    "--breakdown", is_flag=True, help="Also say what is wrong: by category, confusion, length and rejection."
)
@options.scoring()
def command(
    *,
    gold: str,
    system: str,
    as_json: bool,
    breakdown: bool,
    per_document: str | None,
    jobs: int,
    scheduler: str | None,
    **settings: Unpack[SettingsOptions],
) -> None:
    """Score a parser's output against gold, with a proof that no mapping does better.

    \b
    Examples:
      drskit score gold.txt parser.txt
      drskit score gold.txt parser.txt --encoding mrp2020
    """
    with running(jobs, scheduler) as execution:
        if breakdown:
            from drskit.analysis.breakdown import breakdown as break_down

            details = break_down(
                gold, system, per_document=per_document, keep_documents=False, **execution, **settings
            )
            result = details.score
        else:
            details = None
            result = score(
                gold, system, per_document=per_document, keep_documents=False, **execution, **settings
            )
    printing.score_remarks([result])
    if as_json:
        printing.json((details or result).to_dict())
    else:
        tables = [table.render() for table in details.tables()] if details else []
        printing.result("\n\n".join([printing.summary(result), *tables]))
