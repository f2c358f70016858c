"""Where a command's work runs, and how far it has come."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from drskit.core.errors import DrskitError
from drskit.core.execution import SEARCH_WATCHER, ExecutionOptions, Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_SECONDS_BEFORE_A_BAR = 1.0
_SECONDS_TO_CONNECT = 10


@contextmanager
def running(jobs: int, scheduler: str | None, prints_as_it_goes: bool = False) -> Iterator[ExecutionOptions]:
    """Connect to the cluster and show a progress bar, where they are wanted, and give their keywords.

    A command that `prints_as_it_goes` gets no bar if its output would go through it.
    """
    execution = ExecutionOptions(jobs=jobs)
    with ExitStack() as stack:
        if scheduler:
            execution["executor"], cores = stack.enter_context(_cluster(scheduler))
            execution["jobs"] = jobs or cores
        if sys.stderr.isatty() and not (prints_as_it_goes and sys.stdout.isatty()):
            execution["progress"] = stack.enter_context(_progress_bar())
        yield execution


@contextmanager
def _cluster(address: str) -> Iterator[tuple["Executor", int]]:
    """An executor on the Dask cluster at this address, and its number of cores."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise DrskitError(
            "--scheduler needs Dask, here and on the workers: pip install distributed"
        ) from None
    connect: Any = Client  # Dask gives it no types.
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise DrskitError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    import logging
    from concurrent.futures import CancelledError

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # One message says what went wrong.

    with client:
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (KilledWorker, CancelledError, ImportError) as error:
            raise DrskitError(f"the cluster failed; is drskit installed on every worker? {error}") from None


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """A bar that a thread draws once the work has taken a while, so that a quick job pays nothing for it."""
    latest: tuple[int, int | None] = (0, None)
    search = ""
    finished = threading.Event()

    def update(done: int, total: int | None) -> None:
        nonlocal latest, search
        latest, search = (done, total), ""

    def watch(matched: int, upper_bound: int, steps: int) -> None:
        nonlocal search
        search = f"searching: {matched:,} to {upper_bound:,} facts match, {steps // 10**6:,} million steps"

    def draw() -> None:
        if finished.wait(_SECONDS_BEFORE_A_BAR):
            return
        from rich import console, progress

        columns = (
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            "documents",
            progress.TimeElapsedColumn(),
            "{task.description}",
        )
        terminal = console.Console(stderr=True)
        with progress.Progress(
            *columns, console=terminal, auto_refresh=False, transient=True, redirect_stdout=False
        ) as bar:
            task = bar.add_task("", total=None)
            while True:
                done, total = latest
                bar.update(task, completed=done, total=total, description=search, refresh=True)
                if finished.wait(0.1):
                    return

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    watching = SEARCH_WATCHER.set(watch)
    try:
        yield update
    finally:
        SEARCH_WATCHER.reset(watching)
        finished.set()
        thread.join()
