"""Fixtures and settings for all tests."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from drskit.cli import drskit

CHECKOUT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "drskit", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("drskit")


class Outcome(NamedTuple):
    status: int
    stdout: str
    stderr: str


class DataFolder:
    """A folder of real data. `folder / name` is a path in it, and skips the test if nothing is there."""

    def __init__(self, path):
        self.path = path

    def __truediv__(self, name):
        path = self.path / name
        if not path.exists():
            pytest.skip(f"needs {path}")
        return DataFolder(path) if path.is_dir() else path

    def __fspath__(self):
        return str(self.path)

    def glob(self, pattern):
        return sorted(self.path.glob(pattern)) or pytest.skip(f"needs {self.path / pattern}")


@pytest.fixture(scope="session")
def shared():
    """The folder with real data in `data/`, and the results expected on it in `expected/`."""
    if not os.environ.get("DRSKIT_DATA"):
        pytest.skip("needs real data: set DRSKIT_DATA as CONTRIBUTING.md describes")
    return DataFolder(CHECKOUT / os.environ["DRSKIT_DATA"])


@pytest.fixture(scope="session")
def examples():
    return CHECKOUT / "examples"


@pytest.fixture(scope="session")
def run():
    """Runs the command: in this process for speed, or in its own if `process` or `stdin` is given."""

    def run(*arguments, stdin=None, process=False):
        arguments = [str(argument) for argument in arguments]
        if process or stdin is not None:
            given = stdin.encode() if isinstance(stdin, str) else stdin or b""
            done = subprocess.run(
                [sys.executable, "-m", "drskit", *arguments], input=given, capture_output=True
            )
            return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())
        result = CliRunner().invoke(drskit, arguments, prog_name="drskit", catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a new file, exactly as given, and returns its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def pytest_addoption(parser):
    parser.addoption(
        "--forbid-skips",
        action="store_true",
        help="fail a test that skips, so that missing data or programs cannot pass for success",
    )


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--forbid-skips"):
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)
