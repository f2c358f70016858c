"""Times drskit against the tools in use today, and prints a Markdown table.

    python benchmarks/run.py [PATTERN]

PATTERN is a regular expression that picks rows of jobs.py by name. The data, the other tools' times
and the yardstick come from the folder `shared` beside the checkout. The exit status is 1 if a
command fails; a missed target is only marked.
"""

import re
import subprocess
import sys
from functools import cache

from jobs import JOBS, SHARED, Job
from measure import FailedError, Measurement, measure

COLUMNS = "Job, Seconds, Yardsticks, MB, Pairs a yardstick, Speed-up, Proven, Worst gap, Target, Result"


def time_yardstick() -> float:
    return float(subprocess.check_output([sys.executable, SHARED / "yardstick.py"]))


def stated_baseline(fragment: str) -> tuple[str, float]:
    """The tool and its yardsticks, from the one row of baselines.md that holds the fragment."""
    [row] = [line for line in (SHARED / "baselines.md").read_text().splitlines() if fragment in line]
    _job, _data, tool, _seconds, yardsticks, _result = (cell.strip(" *") for cell in row.split("|")[1:-1])
    return tool, float(yardsticks)


@cache
def measured(job: Job) -> Measurement:
    return measure(job.command, job.cores)


def speedup(job: Job, yardstick: float) -> tuple[float, str]:
    """How many times as fast the job is as its baseline, and the baseline's name."""
    if isinstance(job.against, str):
        tool, yardsticks = stated_baseline(job.against)
        return yardsticks * yardstick / measured(job).cpu, tool
    if job.cores > 1:
        return measured(job.against).wall / measured(job).wall, "one core, by wall time"
    return measured(job.against).cpu / measured(job).cpu, job.against.name


def targets(job: Job, run: Measurement, yardsticks: float, ratio: float) -> dict[str, bool]:
    """Each of the job's targets in words, and whether the run meets it."""
    met = {}
    if job.speedup:
        met[f"{job.speedup:,}×"] = ratio >= job.speedup
    if job.yardsticks:
        met[f"{job.yardsticks} yardsticks"] = yardsticks <= job.yardsticks
    if job.rate:
        met[f"{job.rate:,} pairs a yardstick"] = run.pairs / yardsticks >= job.rate
    if job.megabytes:
        met[f"{job.megabytes} MB"] = run.megabytes < job.megabytes
    if job.gap is not None:
        met[f"gap {job.gap:.0%}" if job.gap else "all proven"] = run.pairs > 0 and run.gap <= job.gap
    return met


def cells(job: Job, yardstick: float) -> list[str]:
    run = measured(job)
    yardsticks = run.cpu / yardstick
    ratio, baseline = speedup(job, yardstick) if job.against else (0, "")
    met = targets(job, run, yardsticks, ratio)
    missed = [target for target in met if not met[target]]
    return [
        job.name,
        f"{run.cpu:.2f}" + (f" ({run.wall:.2f} wall)" if job.cores > 1 else ""),
        f"{yardsticks:.2f}",
        f"{run.megabytes:.0f}",
        figure(run.pairs / yardsticks) if run.pairs else "",
        f"{figure(ratio)}× {baseline}" if baseline else "",
        f"{run.proven:,} of {run.pairs:,}" if run.proven or run.gap else "",
        f"{run.gap:.2%}" if run.gap else "",
        ", ".join(met),
        f"**missed** {', '.join(missed)}" if missed else "met" if met else "",
    ]


def figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2f}"


def print_row(row: list[str]) -> None:
    print("|", " | ".join(row), "|", flush=True)


def main(pattern: str = "") -> int:
    if not SHARED.is_dir():
        sys.exit(f"The benchmark needs its data in {SHARED}.")
    chosen = [job for job in JOBS if re.search(pattern, job.name)]
    if not chosen:
        sys.exit("No row has such a name. The rows are:\n" + "\n".join(job.name for job in JOBS))
    yardstick = time_yardstick()
    header = COLUMNS.split(", ")
    print_row(header)
    print_row(["---"] * len(header))
    status = 0
    for job in chosen:
        try:
            print_row(cells(job, yardstick))
        except FailedError as failure:
            print_row([job.name, *[""] * (len(header) - 2), f"**failed**: {failure}".replace("|", r"\|")])
            status = 1
    print(f"\nA yardstick took {yardstick:.3f} s before the run, and {time_yardstick():.3f} s after.")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
