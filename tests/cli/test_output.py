"""Output that cannot be written ends cleanly, and harms no file."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from drskit.cli import COMMANDS

DRSKIT = [sys.executable, "-m", "drskit"]


@pytest.fixture
def gold(examples, write):
    return write("gold.clf", (examples / "gold.clf").read_bytes())


def commands(gold):
    pair = [gold, gold]
    return [
        ["convert", gold],
        ["score", *pair],
        ["score", *pair, "--json"],
        ["study", *pair],
        ["show", gold],
        ["--help"],
    ]


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk_is_one_message(gold):
    for arguments in commands(gold):
        with open("/dev/full", "w") as full:  # noqa: PTH123
            done = subprocess.run([*DRSKIT, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
        assert done.returncode == 2
        assert "No space left" in done.stderr.splitlines()[-1]
        assert "Traceback" not in done.stderr


def test_a_closed_pipe_is_silent(gold):
    for arguments in commands(gold)[:4]:
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([*DRSKIT, *arguments], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert (done.returncode, done.stderr) == (141, b"")


def test_a_write_that_fails_halfway_leaves_the_old_file(gold, write):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    old = write("old.mrp", "as it was")
    done = subprocess.run(
        [*DRSKIT, "convert", gold, "-o", old], preexec_fn=limit_file_size, capture_output=True
    )
    assert (done.returncode, old.read_text()) == (2, "as it was")
    assert sorted(path.name for path in old.parent.iterdir()) == ["gold.clf", "old.mrp"]


def test_an_input_is_never_written(run, gold, tmp_path):
    before = gold.read_bytes()
    (link := tmp_path / "link.txt").symlink_to(gold)
    for arguments in (["convert", gold, "-o"], ["show", gold, "-o"], ["score", gold, gold, "--per-document"]):
        assert run(*arguments, link).status == 2
    with gold.open("a") as appended:
        assert (
            subprocess.run([*DRSKIT, "convert", gold], stdout=appended, stderr=subprocess.DEVNULL).returncode
            == 2
        )
    assert gold.read_bytes() == before


def test_standard_output_by_name_is_appended_to(gold, write):
    log = write("log", "first\n")
    with log.open("a") as appended:
        subprocess.run([*DRSKIT, "convert", gold, "-o", "/dev/stdout"], stdout=appended, check=True)
    assert log.read_text().startswith('first\n{"id":"1"')


def test_an_ascii_terminal_gets_ascii(write):
    source = write("cat.clf", 'b1 REF x\nb1 Name x "猫"\n\nb1 猫 x\n')
    for command, status in (("check", 1), ("show", 0)):
        done = subprocess.run(
            [*DRSKIT, command, source], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
        )
        assert (done.returncode, (done.stdout + done.stderr).isascii()) == (status, True)
        assert b"\\u732b" in done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_has_help(run, command):
    done = run(command, "--help")
    assert done.status == 0
    assert f"  {command} " in run("--help").stdout
    assert not [
        line for line in done.stdout.splitlines() if line.startswith("  --") and len(line.split()) == 1
    ]


def test_shell_completion():
    asked = {
        "_DRSKIT_COMPLETE": "bash_complete",
        "COMP_WORDS": "drskit score --encoding l",
        "COMP_CWORD": "3",
    }
    done = subprocess.run(DRSKIT, env=os.environ | asked, capture_output=True, text=True)
    assert done.stdout.split() == ["plain,l18", "plain,l18-star"]
