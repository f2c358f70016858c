"""The process of the ``drskit`` command. A program of your own calls `drskit.cli.main` instead."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def run() -> None:
    """Run the command, with as little as possible before and after it."""
    statuses: list[int] = []
    atexit.register(_skip_teardown, statuses)  # Registered first, it runs last.
    gc.disable()  # Imports make no garbage. `main` turns it on again.
    from drskit.cli import main

    try:
        main()
    except SystemExit as end:
        if isinstance(end.code, int):
            statuses.append(end.code)
        raise


def _skip_teardown(statuses: list[int]) -> None:
    """End a finished run at once. Python would first free every object, which takes long for a quick job."""
    if statuses:
        with suppress(OSError):  # Python itself then reports it.
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(statuses[0])


if __name__ == "__main__":
    run()
