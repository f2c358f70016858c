"""What the stand-ins share."""

from collections.abc import Callable
from typing import Any

import click

from drskit.cli import options


def stand_in(name: str, native: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command that answers an unknown flag by naming the `native` way."""

    class StandIn(click.Command):
        def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
            known = {flag for param in self.get_params(ctx) for flag in param.opts}
            for word in args:
                # Click would take -runs for -r with the value "uns".
                if word.startswith("-") and word != "-" and word.partition("=")[0] not in known:
                    raise click.UsageError(f"{name} {word} is not translated; see: {native} --help", ctx)
            try:
                return super().parse_args(ctx, args)
            except click.UsageError as error:
                raise click.UsageError(f"{error.format_message()} See also: {native} --help", ctx) from None

    return click.command(name, cls=StandIn)


def ignored(*flags: str) -> options.Decorator[Any]:
    """Flags that tuned a search which could give up."""
    return options.combined(
        *(click.option(flag, expose_value=False, metavar="X", help="Accepted and ignored.") for flag in flags)
    )
