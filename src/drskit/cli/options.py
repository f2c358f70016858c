"""The options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from drskit.corpus.registry import FORMATS, LAYOUTS
from drskit.drs.operators import RELEASES
from drskit.encodings.choices import ENCODINGS

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

PATH = click.Path(allow_dash=True, readable=False)


def combined(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _complete_encoding(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in ENCODINGS if name.startswith(start)]


def encoding(purpose: str) -> Decorator[Any]:
    return click.option(
        "--encoding",
        metavar="NAME",
        shell_complete=_complete_encoding,
        help=f"{purpose} One of {', '.join(ENCODINGS)}; changes may follow, as in bb,membership=implicit.",
    )


reading = combined(
    click.option(
        "--from", "format", type=click.Choice(list(FORMATS)), help="Input format. [default: by content]"
    ),
    click.option(
        "--release", type=click.Choice(RELEASES), help="PMB release of clauses. [default: by content]"
    ),
    click.option(
        "--layout", type=click.Choice(LAYOUTS), help="Layout of SBN or clauses. [default: by content]"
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

table_style = combined(
    click.option("--plain", "style", flag_value="text", default=True, hidden=True),
    click.option("--json", "style", flag_value="json", help="Print one JSON object."),
    click.option("--markdown", "style", flag_value="markdown", help="Print Markdown tables."),
    click.option("--latex", "style", flag_value="latex", help="Print LaTeX tables."),
)
