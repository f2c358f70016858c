"""``drskit entails``."""

from collections import Counter
from typing import Unpack

import click
import msgspec

from drskit.analysis.entailment import entails
from drskit.cli import options, printing
from drskit.cli.workers import running
from drskit.corpus.output import writing
from drskit.logic.prover import DEFAULT_LIMIT


@click.command("entails", short_help="Decide whether hypotheses follow from premises.")
@click.argument("premises", type=options.PATH)
@click.argument("hypotheses", type=options.PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each pair.")
@click.option("--premise-field", metavar="NAME", help="The premises' column; --field is the hypotheses'.")
@options.limit(DEFAULT_LIMIT)
@options.reading
@options.running
def command(
    *,
    premises: str,
    hypotheses: str,
    as_json: bool,
    premise_field: str | None,
    limit: int | None,
    jobs: int,
    scheduler: str | None,
    **reading: Unpack[options.ReadingOptions],
) -> None:
    """Print the number of each pair, and the prover's verdict on it.

    A verdict is entailment, contradiction, neutral, inconsistent (the premise is), unknown (the prover
    reached its limit) or rejected. This needs z3, the prover extra.

    \b
    Example:
      drskit entails premises.sbn hypotheses.sbn
    """
    with running(jobs, scheduler) as execution:
        inferences = entails(
            premises, hypotheses, premise_field=premise_field, limit=limit, **execution, **reading
        )
    with writing("-") as write:
        for one in inferences:
            as_object = msgspec.json.encode({"document": one.document, "verdict": one.verdict}).decode()
            write(f"{as_object}\n" if as_json else f"{one.document}\t{one.verdict}\n")
    verdicts = Counter[str](one.verdict for one in inferences)
    printing.remarks(finding for one in inferences for finding in one.rejections)
    printing.remarks([printing.tallied(dict(verdicts.most_common()))])
