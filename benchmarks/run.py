"""Times the jobs in jobs.py on the data in $DRSKIT_DATA, and prints a Markdown table."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jobs import JOBS, InstalledRival, Job, StatedRival
from measure import CommandError, measure, run_once

BENCHMARKS = Path(__file__).resolve().parent
PAGE = BENCHMARKS.parent / "docs" / "performance.md"
TABLE_START, TABLE_END = "<!-- benchmark table -->", "<!-- end of benchmark table -->"
HEADER = """\
| Job | Pairs proven | F | CPU seconds | Wall seconds | MB | Runs | Times as fast |
|---|--:|--:|--:|--:|--:|--:|---|"""


def time_yardstick(data: Path) -> float | None:
    """The seconds that a yardstick takes here, if the data folder has its script."""
    script = data / "yardstick.py"
    return float(subprocess.check_output([sys.executable, script])) if script.exists() else None


def time_job(job: Job, folder: Path, yardstick: float | None) -> str:
    """Measures a job and its rival, and returns their row of the table."""
    if job.inputs:
        run_once(f"python benchmarks/inputs.py {job.inputs}", folder)
    cost = measure(job.command, folder, job.cores)
    result = json.loads(cost.output) if '"proven"' in cost.output else {}

    speedup = ""
    if isinstance(job.rival, InstalledRival):
        rival_seconds = measure(job.rival.command, folder).cpu_seconds
        speedup = f"{rounded(rival_seconds / cost.cpu_seconds)}× {job.rival.name}, side by side"
    elif isinstance(job.rival, StatedRival) and yardstick:
        rival_seconds = job.rival.yardsticks * yardstick
        speedup = f"about {rounded(rival_seconds / cost.cpu_seconds)}× {job.rival.name}"

    cells = [
        job.name,
        f"{result['proven']:,} of {result['documents']:,}" if result else "",
        f_score(result) if "f1" in result else "",
        f"{cost.cpu_seconds:.2f}",
        f"{cost.wall_seconds:.2f}",
        f"{cost.megabytes:.0f}",
        str(cost.runs),
        speedup,
    ]
    return f"| {' | '.join(cells)} |"


def f_score(result: dict) -> str:
    """The micro F, or the interval that holds it if some pairs are unproven."""
    if result["proven"] == result["documents"]:
        return f"{100 * result['f1']:.2f}"
    return f"{100 * result['f1']:.2f} to {100 * result['f1_upper']:.2f}"


def rounded(ratio: float) -> str:
    """A ratio to two significant digits, which is all that timings can support."""
    return f"{float(f'{ratio:.2g}'):,g}"


def describe_machine(yardstick: float | None) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else platform.machine()
    sentence = f"Measured under Linux and Python {platform.python_version()}, on this processor: {processor}."
    return f"{sentence} A yardstick took {yardstick:.2f} s." if yardstick else sentence


def write_to_page(table: str) -> None:
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(TABLE_START)
    _, _, after = rest.partition(TABLE_END)
    PAGE.write_text(f"{before}{TABLE_START}\n{table}\n{TABLE_END}{after}", encoding="utf-8")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--rows", default="", metavar="TEXT", help="run only the rows with this in their name"
    )
    choice.add_argument("--write", action="store_true", help="also put the table into docs/performance.md")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if not os.environ.get("DRSKIT_DATA"):
        sys.exit("The benchmark needs real data: set DRSKIT_DATA as CONTRIBUTING.md describes.")
    data = Path(os.environ["DRSKIT_DATA"]).resolve()
    jobs = [job for job in JOBS if arguments.rows in job.name]
    if not jobs:
        sys.exit("No row has that in its name. The rows are:\n" + "\n".join(job.name for job in JOBS))

    yardstick = time_yardstick(data)
    lines = [describe_machine(yardstick), "", HEADER]
    print(*lines, sep="\n")
    failures = []
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "data").symlink_to(data / "data")
        (folder / "benchmarks").symlink_to(BENCHMARKS)
        for job in jobs:
            try:
                lines.append(time_job(job, folder, yardstick))
                print(lines[-1], flush=True)
            except CommandError as error:
                failures.append(str(error))
    if failures:
        sys.exit("\n".join(failures))
    if arguments.write:
        write_to_page("\n".join(lines))


if __name__ == "__main__":
    main()
