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


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds real data and the results expected on it."""
    folder = CHECKOUT.parent / "shared"
    if not (folder / "data").is_dir() or not (folder / "expected").is_dir():
        pytest.skip("../shared has no data")
    return folder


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


def _forbid_skip(report):
    """In CI a skipped test fails, so that missing data cannot pass for success."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
