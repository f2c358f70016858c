"""The ``drskit`` command: a module for each subcommand, and the only code that prints or exits."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from drskit.core.errors import ON_COMMAND_LINE, DrskitError, RejectedError
from drskit.core.version import VERSION

COMMANDS = (
    "check",
    "convert",
    "score",
    "compare",
    "study",
    "report",
    "show",
    "stats",
    "find",
    "entails",
    "compat",
)

# Exit statuses. The last two are those that a shell gives for the signals.
FAILED = 2
INTERRUPTED = 128 + signal.SIGINT
PIPE_CLOSED = 141


class _Commands(click.Group):
    """Imports only the subcommand that runs, and turns its errors into an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"drskit.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        token = ON_COMMAND_LINE.set(True)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            ctx.exit(PIPE_CLOSED)
        except KeyboardInterrupt:
            ctx.exit(_complain("interrupted", INTERRUPTED))
        except RejectedError as error:
            ctx.exit(_complain(str(error), FAILED))
        except (DrskitError, OSError, MemoryError) as error:
            ctx.exit(_complain(f"error: {str(error) or 'out of memory'}", FAILED))
        finally:
            ON_COMMAND_LINE.reset(token)


def _complain(message: str, status: int) -> int:
    with suppress(OSError):
        print(f"drskit: {message}", file=sys.stderr, flush=True)
    return status


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(VERSION, prog_name="drskit")
def drskit() -> None:
    """Check, convert, score and draw Discourse Representation Structures.

    An input is a file, a folder of a PMB release, or - for standard input; .gz means gzip.
    """


def main() -> None:
    """Run the command as a process of its own."""
    # A run makes many short-lived objects and almost no cycles, so garbage is collected rarely.
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    _treat_signals_as_interrupts()
    _prepare_streams()
    try:
        drskit(prog_name="drskit")
    except OSError as error:  # while printing the help
        _leave(_complain(f"error: {error}", FAILED))
    except SystemExit as end:
        if end.code in (FAILED, INTERRUPTED, PIPE_CLOSED):
            _leave(end.code)
        gc.freeze()  # Python would look through all objects once more as it exits.
        raise


def _treat_signals_as_interrupts() -> None:
    """Being killed or losing the terminal cleans up as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        signal.signal(signal.SIGHUP, _hang_up)


def _prepare_streams() -> None:
    """Survive a stream that the shell closed, and characters that the terminal lacks."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif name != "stdin" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _hang_up(number: int, _frame: object) -> NoReturn:
    # A terminal that closes may send the signal twice, and the second must not stop the clean-up.
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _leave(status: int) -> NoReturn:
    """Exit after a failure. What is left for standard output is dropped: it may be full or closed."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
