"""Running one function over many documents: here, on all cores, or on any executor. The order is kept."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from itertools import chain, count
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypedDict, TypeVar

from msgspec import Struct

from drskit.core.errors import ON_COMMAND_LINE, DrskitError, SettingsError, option, require_choice

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from multiprocessing import Process
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress = Callable[[int, int | None], None]
"""Called with the number of documents done, and a guess at their total if there is one."""

Pack = Callable[[list[Item]], Iterable[Item]]
"""Gives what to send to a worker in the place of a batch, if that can get the items more cheaply."""

SEARCH_WATCHER: ContextVar[Callable[[int, int, int], None] | None] = ContextVar("watcher", default=None)
"""Hears the count, the upper bound and the steps of a long search, here or in one of our own processes."""

_NEWS = b"!"  # Starts a worker's message for the watcher. No pickle starts so.

# The cost of an item is a guess at its time, in microseconds.
_BATCH_COST = 8_000
_EXECUTOR_BATCH_COST = 50_000
_HIGH_COST = 16_000
_COST_WORTH_A_POOL = 130_000
_MAX_DEFAULT_JOBS = 16
_BATCHES_AHEAD_PER_JOB = 8
_BATCHES_AT_A_WORKER = 3  # so that it need not wait while the parent does a batch
_COSTLY_BATCHES_AT_A_WORKER = 2  # With more, one worker might be left with several at the end.

# Workers start one at a time. One that another thread forked meanwhile would inherit the new pipe,
# and hold it open after its own worker had died.
_STARTING = threading.Lock()


class ExecutionOptions(TypedDict, total=False):
    """The fields of `Execution`, as the keywords of a public function."""

    jobs: int
    executor: "Executor | None"
    progress: Progress | None


class Execution(Struct, frozen=True):
    """Where the work on many documents runs, and who hears how far it has come.

    Attributes:
        jobs: The number of processes, or 0 for one per core. A small input starts none.
        executor: Any `concurrent.futures.Executor`, to use in place of those processes.
        progress: Called with the number of documents done, and their likely total or None.
    """

    jobs: int = 1
    executor: "Executor | None" = None
    progress: Progress | None = None

    @classmethod
    def from_keywords(cls, keywords: ExecutionOptions) -> "Execution":
        """Raises SettingsError for a keyword that is none of the fields."""
        for name in keywords:
            require_choice("option", name, cls.__struct_fields__)
        return cls(**keywords)

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        cost: Callable[[Item], float],
        pack: Pack[Item] = list,
    ) -> Generator[Result, None, None]:
        """Apply a function to each item, and yield the results in order.

        `cost` guesses an item's time in microseconds, so that items can be sent in batches. Only a few
        batches are under way at once, so memory stays flat. Close the generator to stop the workers.
        `pack` is not used with an executor, whose workers may be on other machines.
        """
        if self.jobs < 0:
            raise SettingsError("jobs must be a number of processes, or 0 for one per core")
        processes = self.jobs or min(_cores(), _MAX_DEFAULT_JOBS)
        if self.executor is not None:
            workers = max(self.jobs, _MAX_DEFAULT_JOBS)  # An executor does not say how many it has.
            batches = _batches(items, cost, _EXECUTOR_BATCH_COST)
            yield from _on_executor(self.executor, function, batches, workers)
        elif processes == 1:
            yield from map(function, items)
        else:
            yield from _on_processes_if_worth_it(
                function, _batches(items, cost, _BATCH_COST), processes, pack
            )


class _Batch(Struct, Generic[Item]):
    """Items that go to a worker together, and their total cost."""

    items: list[Item]
    cost: float


def _batches(items: Iterable[Item], cost: Callable[[Item], float], full: float) -> Iterator[_Batch[Item]]:
    batch: list[Item] = []
    total = 0.0
    for item in items:
        batch.append(item)
        total += cost(item)
        if total >= full:
            yield _Batch(batch, total)
            batch, total = [], 0.0
    if batch:
        yield _Batch(batch, total)


def _apply(function: Callable[[Item], Result], batch: Iterable[Item], on_command_line: bool) -> list[Result]:
    """Do one batch in a worker, whose messages must name options as the caller's do."""
    ON_COMMAND_LINE.set(on_command_line)
    return [function(item) for item in batch]


def _on_executor(
    executor: "Executor",
    function: Callable[[Item], Result],
    batches: Iterable[_Batch[Item]],
    jobs: int,
) -> Iterator[Result]:
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(_apply, function, batch.items, ON_COMMAND_LINE.get()))
            while pending and (len(pending) > jobs * _BATCHES_AHEAD_PER_JOB or pending[0].done()):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_processes_if_worth_it(
    function: Callable[[Item], Result], batches: Iterator[_Batch[Item]], jobs: int, pack: Pack[Item]
) -> Iterator[Result]:
    """Starting processes takes time, so a small amount of work is done here instead."""
    first: list[_Batch[Item]] = []
    cost = 0.0
    for batch in batches:
        first.append(batch)
        cost += batch.cost
        if len(first) > 1 and cost > _COST_WORTH_A_POOL:
            yield from _on_processes(function, chain(first, batches), jobs, pack)
            return
    for batch in first:
        yield from map(function, batch.items)


def _on_processes(
    function: Callable[[Item], Result], batches: Iterable[_Batch[Item]], jobs: int, pack: Pack[Item]
) -> Iterator[Result]:
    """This process is one of the jobs, since the items that it does itself need not be sent anywhere.

    The workers would run dry while it did a costly item. So from the first of those on, it only feeds them.
    """
    with closing(_Pool()) as pool:
        only_feeds = False
        for batch in batches:
            only_feeds = only_feeds or batch.cost >= _HIGH_COST
            while len(pool.processes) < (jobs if only_feeds else jobs - 1):
                pool.start_worker()
            yield from pool.results(wait=False)
            while pool.is_far_ahead() or (only_feeds and pool.all_have(_COSTLY_BATCHES_AT_A_WORKER)):
                yield from pool.results(wait=True)
            if pool.all_have(_BATCHES_AT_A_WORKER):
                pool.do_here(function, batch.items)
            else:
                pool.send(function, pack(batch.items))
        while pool.pending:
            yield from pool.results(wait=True)


class _Pool:
    """Worker processes, each with a pipe of its own.

    Only the worker holds the far end of its pipe. So if it dies, reading fails at once and never hangs.
    """

    def __init__(self) -> None:
        self.processes: list[Process] = []
        # Batches are numbered as they are sent.
        self.numbers = count()
        self.pending: deque[int] = deque()  # those whose results are not yet given out, in order
        self.assigned: dict[Connection, deque[int]] = {}  # those that each worker has yet to answer
        self.replies: dict[int, list[Any] | _Failure] = {}  # the answers that wait for their turn

    def start_worker(self) -> None:
        from multiprocessing import Pipe, Process

        with _STARTING:
            ours, theirs = Pipe()
            self.assigned[ours] = deque()
            with theirs:
                process = Process(target=_work, args=(theirs, ours), daemon=True)
                process.start()
                self.processes.append(process)

    def all_have(self, batches: int) -> bool:
        """Whether every worker has at least this many batches to answer."""
        return min(map(len, self.assigned.values())) >= batches

    def is_far_ahead(self) -> bool:
        """Whether so many results would wait for their turn that no more work should start."""
        return len(self.pending) >= (len(self.processes) + 1) * _BATCHES_AHEAD_PER_JOB

    def do_here(self, function: Callable[[Item], Result], batch: list[Item]) -> None:
        """Do a batch in this process. Its results, or its error, wait for their turn as a worker's do."""
        self.pending.append(next(self.numbers))
        try:
            self.replies[self.pending[-1]] = [function(item) for item in batch]
        except Exception as error:
            self.replies[self.pending[-1]] = _failure(error)

    def send(self, function: Callable[[Item], Result], batch: Iterable[Item]) -> None:
        import pickle

        task = pickle.dumps((function, batch, ON_COMMAND_LINE.get()))
        pipe = min(self.assigned, key=lambda pipe: len(self.assigned[pipe]))
        with _noticing_death():
            pipe.send_bytes(task)
        self.pending.append(next(self.numbers))
        self.assigned[pipe].append(self.pending[-1])

    def results(self, wait: bool) -> Iterator[Any]:
        """Take in the replies that have come, and give out the results whose turn it is."""
        import pickle
        from multiprocessing import connection

        ready = connection.wait(list(self.assigned), None if wait else 0)
        for pipe, numbers in self.assigned.items():
            if pipe in ready:
                with _noticing_death():
                    reply = pipe.recv_bytes()
                if not reply.startswith(_NEWS):
                    self.replies[numbers.popleft()] = pickle.loads(reply)
                elif watcher := SEARCH_WATCHER.get():
                    watcher(*pickle.loads(reply.removeprefix(_NEWS)))
        while self.pending and self.pending[0] in self.replies:
            results = self.replies.pop(self.pending.popleft())
            if isinstance(results, _Failure):
                raise results.error from RuntimeError(f"in a worker:\n{results.traceback}")
            yield from results

    def close(self) -> None:
        # A worker may be deep in a search, so asking it to stop would keep Ctrl-C waiting.
        for process in self.processes:
            process.kill()
        for process in self.processes:
            process.join()
        for pipe in self.assigned:
            pipe.close()


class _Failure(NamedTuple):
    """The reply to a batch on which the function raised."""

    error: Exception
    traceback: str


def _failure(error: Exception) -> _Failure:
    from traceback import format_exception

    return _Failure(error, "".join(format_exception(error)))


@contextmanager
def _noticing_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        advice = f"try {option('jobs', 1)}"
        raise DrskitError(f"a worker process died, perhaps for lack of memory; {advice}") from None


def _work(pipe: "Connection", parents_end: "Connection") -> None:
    """A worker's life: answer each batch, until the parent kills it or is gone."""
    import pickle
    import signal
    from queue import SimpleQueue

    parents_end.close()  # With a copy open here, reading would not fail when the parent dies.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which ends us.
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    tasks: SimpleQueue[bytes] = SimpleQueue()
    replies: SimpleQueue[bytes] = SimpleQueue()

    def carry(take: Callable[[], bytes], give: Callable[[bytes], None]) -> None:
        """A thread for each direction keeps the work going while the parent is busy with its own."""
        try:
            while True:
                give(take())
        finally:  # The parent is gone.
            os._exit(1)

    # The threads need the interpreter after each piece that they carry, and meanwhile the parent waits.
    sys.setswitchinterval(0.0005)
    SEARCH_WATCHER.set(lambda *news: replies.put(_NEWS + pickle.dumps(news)))
    threading.Thread(target=carry, args=(pipe.recv_bytes, tasks.put), daemon=True).start()
    threading.Thread(target=carry, args=(replies.get, pipe.send_bytes), daemon=True).start()
    while True:
        try:
            replies.put(pickle.dumps(_apply(*pickle.loads(tasks.get()))))
        except Exception as error:
            replies.put(pickle.dumps(_failure(error)))
