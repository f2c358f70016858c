"""Runs a command and measures its whole process.

A child's peak memory starts at its parent's, so the runner never loads drskit or any data itself.
"""

import json
import os
import resource
import subprocess
import sys
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

RUNS = 5
ENOUGH_SECONDS = 10
"""A command is repeated, and its best run kept, until it has had RUNS runs or this much time."""

MOST_SECONDS = 120
"""CPU time after which a command is stopped, and counts as failed."""

MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024

_scratch = TemporaryDirectory(prefix="drskit-benchmark-")
SCRATCH = Path(_scratch.name)


class FailedError(Exception):
    pass


@dataclass(frozen=True)
class Made:
    """An input file: the output of a command, which runs when the path is first needed."""

    name: str
    command: tuple

    def __fspath__(self) -> str:
        return _make(self)


@cache
def _make(made: Made) -> str:
    path = SCRATCH / made.name
    _execute(made.command, path, cores=1)
    return str(path)


@dataclass(frozen=True)
class Measurement:
    """`gap` is the most by which a printed bound exceeds its match, as a share of the match."""

    cpu: float
    wall: float
    megabytes: float
    pairs: int
    proven: int
    gap: float


def measure(command: tuple, cores: int) -> Measurement:
    runs: list[Measurement] = []
    while len(runs) < RUNS and sum(run.wall for run in runs) < ENOUGH_SECONDS:
        runs.append(_measure_once(command, cores))
    return min(runs, key=lambda run: run.cpu if cores == 1 else run.wall)


def _measure_once(command: tuple, cores: int) -> Measurement:
    output = SCRATCH / "stdout"
    usage, wall = _execute(command, output, cores)
    with output.open(encoding="utf-8") as lines:
        printed = [json.loads(line) for line in lines if line.startswith('{"')]
    counts = [part for whole in printed for part in whole.get("rows") or whole.get("systems") or [whole]]
    bounded = [part for part in counts if "upper_bound" in part]
    return Measurement(
        cpu=sum(whole.get("seconds", 0) for whole in printed) or usage.ru_utime + usage.ru_stime,
        wall=wall,
        megabytes=usage.ru_maxrss * MAXRSS_BYTES / 1e6,
        pairs=sum(part.get("documents", 0) for part in counts),
        proven=sum(part.get("proven", 0) for part in counts if "documents" in part),
        gap=max(
            ((part["upper_bound"] - part["matched"]) / max(part["matched"], 1) for part in bounded), default=0
        ),
    )


def _execute(command: tuple, output: Path, cores: int) -> tuple[resource.struct_rusage, float]:
    arguments = [os.fspath(argument) for argument in command]
    errors = SCRATCH / "stderr"
    with output.open("wb") as stdout, errors.open("wb") as stderr:
        start = perf_counter()
        process = subprocess.Popen(
            arguments, stdout=stdout, stderr=stderr, cwd=SCRATCH, preexec_fn=partial(_confine, cores)
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        last_words = errors.read_text(errors="replace").strip().rpartition("\n")[2]
        raise FailedError(f"status {process.returncode} after {wall:.0f} s. {last_words}")
    return usage, wall


def _confine(cores: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-cores:])
