"""The options that several commands share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

import click

from drskit.corpus.registry import FORMATS, layout_names
from drskit.drs.operators import RELEASES, Release
from drskit.encodings.choices import ENCODINGS

if TYPE_CHECKING:
    from drskit.metrics.metric import Option

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

PATH = click.Path(allow_dash=True, readable=False)


def combined(*decorators: Decorator[Any]) -> Decorator[Any]:
    """Several options as one decorator. The help lists them in this order."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _complete_encoding(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in ENCODINGS if name.startswith(start)]


def encoding(purpose: str) -> Decorator[Any]:
    """``--encoding``, whose help starts with what it is for in this command."""
    return click.option(
        "--encoding",
        metavar="NAME",
        shell_complete=_complete_encoding,
        help=f"{purpose} One of {', '.join(ENCODINGS)}; changes may follow, as in bb,membership=implicit.",
    )


class ReadingOptions(TypedDict):
    """What the `reading` options pass to a command."""

    format: str | None
    release: Release | None
    layout: str | None
    field: str | None


reading = combined(
    click.option(
        "--from", "format", type=click.Choice(list(FORMATS)), help="Input format. [default: by content]"
    ),
    click.option(
        "--release", type=click.Choice(RELEASES), help="PMB release of clauses. [default: by content]"
    ),
    click.option(
        "--layout", type=click.Choice(layout_names()), help="Layout of SBN or clauses. [default: by content]"
    ),
    click.option(
        "--field",
        metavar="NAME",
        help="The column of a table that holds the (system's) documents, by name or number from 1.",
    ),
)

repair = click.option(
    "--repair",
    is_flag=True,
    help="Mend model output: take the answer out of prose and special tokens, and remove what is broken.",
)

raise_tenses = click.option(
    "--raise-tenses", is_flag=True, help="Between SBN and clauses, put tenses where the PMB does."
)

text = click.option("--text", type=PATH, metavar="FILE", help="The raw text, a line for each document.")

running = combined(
    click.option(
        "-j",
        "--jobs",
        type=int,
        default=0,
        metavar="N",
        help="Processes to use; a small input starts none. [default: one per core]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
)


def limit(default: int) -> Decorator[Any]:
    """The option for the steps of a search, whose usual number is `default`."""

    def read(ctx: click.Context, param: click.Parameter, text: str) -> int | None:
        try:
            if text.endswith("x"):
                return round(float(text[:-1]) * default)
            return None if text == "none" else round(float(text))
        except (ValueError, OverflowError):
            raise click.BadParameter(
                "give a number of steps, a multiple of the default such as 10x, or none"
            ) from None

    return click.option(
        "--limit",
        default="1x",
        metavar="STEPS",
        callback=read,
        help="Search steps for one document: a number, a multiple of the default such as 10x, or none.",
    )


table_style = combined(
    click.option("--plain", "style", flag_value="text", default=True, hidden=True),
    click.option("--json", "style", flag_value="json", help="Print one JSON object."),
    click.option("--markdown", "style", flag_value="markdown", help="Print Markdown tables."),
    click.option("--latex", "style", flag_value="latex", help="Print LaTeX tables."),
    click.option("--csv", "style", flag_value="csv", help="Print the tables as CSV."),
)

breakdown = click.option(
    "--breakdown", is_flag=True, help="Also say what is wrong: by category, confusion, length and rejection."
)

aspects = click.option(
    "--aspects", is_flag=True, help="Also give the graph, node and edge tables of SBN papers."
)

by = click.option(
    "--by", metavar="FILE|boxes", help="Also score each group: by the tags in a file, or by gold's boxes."
)

resampling = combined(
    click.option(
        "--resamples", type=int, default=10_000, show_default=True, help="For the intervals and the tests."
    ),
    click.option(
        "--seed", type=int, default=0, show_default=True, help="The same seed gives the same figures."
    ),
)


# The options of the commands that score. They are made by functions, so that only those commands
# import the metrics and the matcher.


def _metric_flag(name: str, declared: "list[Option[Any]]") -> Decorator[Any]:
    """The flag for an option that one or more metrics declare. It becomes a keyword only if it is given."""

    def pass_on(ctx: click.Context, param: click.Parameter, value: object) -> None:
        if ctx.get_parameter_source(name) is not click.core.ParameterSource.DEFAULT:
            ctx.params[name] = value

    kind, flag = declared[0].kind, name.replace("_", "-")
    choices = list(dict.fromkeys(choice for one in declared for choice in one.choices))
    value_type = str if kind is tuple else kind
    can_be_turned_off = kind is bool and any(one.default for one in declared)
    return click.option(
        f"--{flag}/--no-{flag}" if can_be_turned_off else f"--{flag}",
        type=click.Choice(choices) if choices else value_type,
        is_flag=kind is bool,
        multiple=kind is tuple,
        help=" ".join(dict.fromkeys(one.help for one in declared)),
        expose_value=False,
        callback=pass_on,
    )


def scoring() -> Decorator[Any]:
    """The fields of `Settings`, and ``--per-document``."""
    from drskit.metrics.registry import METRICS, metric_options

    return combined(
        click.option(
            "--metric", type=click.Choice(list(METRICS)), help="[default: by the gold file's format]"
        ),
        encoding("Score DRSs as graphs in this encoding."),
        *(_metric_flag(name, declared) for name, declared in metric_options().items()),
        click.option("--amr", is_flag=True, help="Read Penman as AMR, even where it looks like a DRS."),
        click.option(
            "--framework", metavar="NAME", multiple=True, help="Score just the MRP graphs of this framework."
        ),
        click.option(
            "--per-document", type=PATH, metavar="FILE", help="Write a JSON line for each document."
        ),
        text,
        search(),
    )


def search() -> Decorator[Any]:
    """Those of the scoring options that choose no metric."""
    from drskit.matching import DEFAULT_LIMIT
    from drskit.metrics.registry import PROFILES

    return combined(
        click.option(
            "--profile",
            type=click.Choice(PROFILES),
            default="default",
            help="published repeats the defects of earlier tools, to give the figures that papers report.",
        ),
        limit(DEFAULT_LIMIT),
        click.option(
            "--only",
            type=PATH,
            metavar="FILE",
            help="Score just the documents that this file names: by id or number, or as a corpus with ids.",
        ),
        raise_tenses,
        click.option("--skip-rejected-gold", is_flag=True, help="Leave rejected gold out of the score."),
        click.option(
            "--gold-field", metavar="NAME", help="The column of a table that holds the gold documents."
        ),
        repair,
        reading,
        running,
    )
