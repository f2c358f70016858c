"""The options of the commands that score: the fields of `Settings`."""

import click

from drskit.cli import options
from drskit.matching import DEFAULT_LIMIT
from drskit.metrics.clause import IGNORABLE
from drskit.metrics.registry import METRICS, PROFILES
from drskit.metrics.smatch import INVENTORIES


def _read_limit(ctx: click.Context, param: click.Parameter, text: str) -> int | None:
    try:
        if text.endswith("x"):
            return round(float(text[:-1]) * DEFAULT_LIMIT)
        return None if text == "none" else round(float(text))
    except (ValueError, OverflowError):
        raise click.BadParameter(
            "give a number of steps, a multiple of the default such as 10x, or none"
        ) from None


search = options.combined(
    click.option(
        "--profile",
        type=click.Choice(PROFILES),
        default="default",
        help="published repeats the defects of earlier tools, to give the figures that papers report.",
    ),
    click.option(
        "--limit",
        default="1x",
        metavar="STEPS",
        callback=_read_limit,
        help="Search steps for one pair: a number, a multiple of the default such as 10x, or none.",
    ),
    click.option(
        "--only",
        type=options.PATH,
        metavar="FILE",
        help="Score just the documents that this file names: by id or number, or as a corpus with ids.",
    ),
    click.option("--skip-rejected-gold", is_flag=True, help="Leave rejected gold out of the score."),
    click.option("--gold-field", metavar="NAME", help="The column of a table that holds the gold documents."),
    options.repair,
    options.reading,
    options.running,
)

scoring = options.combined(
    click.option("--metric", type=click.Choice(list(METRICS)), help="[default: by the gold file's format]"),
    options.encoding("Score DRSs as graphs in this encoding."),
    click.option(
        "--ignore",
        type=click.Choice(IGNORABLE),
        multiple=True,
        help="Clause metric: take all of these as equal.",
    ),
    click.option("--keep-refs", is_flag=True, help="Clause metric: count every REF clause."),
    click.option(
        "--inventory",
        type=click.Choice(INVENTORIES),
        help="Smatch: the triples. [default: compact for SBN, else compact-top]",
    ),
    click.option("--amr", is_flag=True, help="Read Penman as AMR, even where it looks like a DRS."),
    click.option(
        "--framework", metavar="NAME", multiple=True, help="Score just the MRP graphs of this framework."
    ),
    click.option(
        "--per-document", type=options.PATH, metavar="FILE", help="Write a JSON line for each document."
    ),
    options.text,
    search,
)

resampling = options.combined(
    click.option(
        "--resamples", type=int, default=10_000, show_default=True, help="For the intervals and the tests."
    ),
    click.option(
        "--seed", type=int, default=0, show_default=True, help="The same seed gives the same figures."
    ),
)
