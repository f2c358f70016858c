"""Running one function over many documents: here, on all cores, or on any executor. The order is kept."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from drskit.errors import DrskitError, SettingsError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# Costs are rough microseconds.
_BATCH_COST = 50_000
_WORTH_A_POOL = 5 * _BATCH_COST
_MAX_DEFAULT_JOBS = 16
_BATCHES_AHEAD_PER_JOB = 6
_SECONDS_TO_CLOSE = 0.3


def map_in_order(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    cost: Callable[[Item], float],
    jobs: int = 1,
    executor: "Executor | None" = None,
) -> Generator[Result, None, None]:
    """As `map`. `jobs` is the number of processes, 0 for one per core; small inputs start none.

    Only a bounded window of items is in flight, so memory stays flat.
    """
    if jobs < 0:
        raise SettingsError("jobs must be a number of processes, or 0 for one per core")
    if executor is not None:
        yield from _submit(
            executor, function, _batches(items, cost), max(jobs, _MAX_DEFAULT_JOBS), cancels=True
        )
        return
    jobs = jobs or min(_cores(), _MAX_DEFAULT_JOBS)
    if jobs == 1:
        yield from map(function, items)
        return
    batches = _batches(items, cost)
    head: list[_Batch[Item]] = []
    for batch in batches:
        head.append(batch)
        if len(head) > 1 and sum(batch.cost for batch in head) > _WORTH_A_POOL:
            with _process_pool(jobs) as pool:
                # On failure the workers are killed, and a pool that breaks trips over cancelled work.
                yield from _submit(pool, function, chain(head, batches), jobs, cancels=False)
            return
    yield from map(function, chain.from_iterable(head))


class _Batch(list[Item]):
    cost = 0.0


def _batches(items: Iterable[Item], cost: Callable[[Item], float]) -> Iterator[_Batch[Item]]:
    batch: _Batch[Item] = _Batch()
    for item in items:
        batch.append(item)
        batch.cost += cost(item)
        if batch.cost >= _BATCH_COST:
            yield batch
            batch = _Batch()
    if batch:
        yield batch


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]


def _submit(
    executor: "Executor",
    function: Callable[[Item], Result],
    batches: Iterable[list[Item]],
    jobs: int,
    cancels: bool,
) -> Iterator[Result]:
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(_apply, function, list(batch)))
            while pending and (len(pending) > jobs * _BATCHES_AHEAD_PER_JOB or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending if cancels else ():
            future.cancel()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _process_pool(jobs: int) -> Iterator["Executor"]:
    import multiprocessing
    import threading
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    except BaseException as error:
        # A worker may be deep in a search, so waiting for it would keep Ctrl-C waiting.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        # The pool's own thread must end before Python does, but half a result may keep it waiting.
        closer = threading.Thread(target=pool.shutdown, daemon=True)
        closer.start()
        closer.join(_SECONDS_TO_CLOSE)
        if isinstance(error, BrokenExecutor):
            raise DrskitError("a worker process died, perhaps for lack of memory; try --jobs 1") from None
        raise
    pool.shutdown()


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()
