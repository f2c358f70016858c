"""Runs a command and measures its whole process, on Linux.

A child's peak memory starts at its parent's, so this process never loads drskit or any data.
"""

import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

MOST_RUNS = 7
ENOUGH_SECONDS = 12


class CommandError(Exception):
    """A command did not end with status 0."""


@dataclass(frozen=True)
class Measurement:
    """The cost of one run, or the medians of several, and what the command printed."""

    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    output: str
    runs: int = 1


def measure(command: str, folder: Path, cores: int = 1) -> Measurement:
    """Repeats a command until it has had MOST_RUNS runs or ENOUGH_SECONDS, and takes the medians."""
    runs: list[Measurement] = []
    while len(runs) < MOST_RUNS and sum(run.wall_seconds for run in runs) < ENOUGH_SECONDS:
        runs.append(run_once(command, folder, cores))
    return Measurement(
        cpu_seconds=median(run.cpu_seconds for run in runs),
        wall_seconds=median(run.wall_seconds for run in runs),
        megabytes=median(run.megabytes for run in runs),
        output=runs[0].output,
        runs=len(runs),
    )


def run_once(command: str, folder: Path, cores: int = 1) -> Measurement:
    """Runs a command in a folder, on so many cores. drskit starts a worker for each core that it may use."""
    arguments = [sys.executable if word == "python" else word for word in shlex.split(command)]
    allowed_cores = sorted(os.sched_getaffinity(0))[-cores:]
    output, errors = folder / "stdout", folder / "stderr"
    with output.open("wb") as stdout, errors.open("wb") as stderr:
        start = perf_counter()
        process = subprocess.Popen(
            arguments,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed_cores),
        )
        # Unlike Popen.wait, wait4 tells what this one child has used.
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise CommandError(f"{command} failed:\n{errors.read_text(encoding='utf-8')}")
    return Measurement(
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        wall_seconds=wall_seconds,
        megabytes=usage.ru_maxrss * 1024 / 1e6,
        output=output.read_text(encoding="utf-8"),
    )
