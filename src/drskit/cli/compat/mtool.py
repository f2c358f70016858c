from typing import Any

import click
import msgspec

from drskit.cli import options
from drskit.cli.compat.stand_in import ignored, stand_in
from drskit.cli.summary import print_remarks
from drskit.corpus.output import writing
from drskit.scoring.results import Counts
from drskit.scoring.score import score as score_system


@stand_in("mtool", "drskit score")
@click.option("--read", type=click.Choice(["mrp"]), expose_value=False)
@click.option("--score", type=click.Choice(["mrp"]), expose_value=False)
@click.option("--gold", type=options.PATH, required=True, help="The gold graphs.")
@click.option("--framework", "frameworks", multiple=True, help="Score only the graphs of this framework.")
@click.option("--trace", count=True, help="Add the counts of each graph.")
@ignored("--limit", "--cores")
@click.argument("system", type=options.PATH, default="-")
@click.argument("output", type=options.PATH, default="-")
def command(gold: str, frameworks: tuple[str, ...], trace: int, system: str, output: str) -> None:
    """mtool's MRP scorer."""
    score = score_system(gold, system, format="mrp", framework=frameworks, jobs=0)
    print_remarks([score])
    result: dict[str, Any] = {"n": score.documents, "null": score.missing, "exact": score.proven}
    for kind, counts in (score.kinds | {"all": score}).items():
        result[kind] = _counts(counts) | {"p": counts.precision, "r": counts.recall, "f": counts.f1}
    if trace:
        result["scores"] = {}
        for pair in score.per_document:
            by_kind = dict(zip(score.kinds, map(_counts, pair.kinds), strict=False))
            framework = (pair.framework or "").partition("/")[0]
            result["scores"].setdefault(framework, {})[pair.id] = by_kind | {"exact": pair.proven}
    with writing(output, [gold, system]) as write:
        write(msgspec.json.format(msgspec.json.encode(result)).decode() + "\n")


def _counts(counts: Counts) -> dict[str, float]:
    return {"g": counts.gold, "s": counts.system, "c": counts.matched}
