"""The same results from one process, from many, from any executor and from a Dask cluster."""

import json
import os
import pty
import resource
import select
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from generators import random_drs
from sbn_generators import random_sbn

import drskit
from drskit.core.execution import Execution

COMMAND = [sys.executable, "-m", "drskit"]
PATIENCE = 60


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Gold and system files that are large enough for a pool to start."""
    folder = tmp_path_factory.mktemp("corpus")
    documents = [f"{random_drs(seed)}\n" for seed in range(500)]
    (folder / "gold.txt").write_text("".join(documents) * 30)
    (folder / "system.txt").write_text("".join(["b1 REF\n\n", *documents[1:300], *documents[:200]]) * 30)
    return folder / "gold.txt", folder / "system.txt"


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    """Arguments for scoring large unrelated graphs with no limit, which does not end in any test's time."""
    folder = tmp_path_factory.mktemp("endless")
    for name, start in (("gold", 0), ("system", 10_000)):
        lines = [" ".join(random_sbn(start + 200 * n + part) for part in range(150)) for n in range(4)]
        (folder / name).write_text("\n".join(lines))
    return ["score", folder / "gold", folder / "system", "--limit", "none"]


@pytest.mark.parametrize("command", ["check", "convert", "score"])
def test_the_output_does_not_depend_on_the_jobs(run, corpus, command):
    arguments = [*corpus, "--per-document", "-", "--json"] if command == "score" else [corpus[1]]
    alone, together = (run(command, *arguments, "--jobs", jobs, process=True) for jobs in (1, 2))
    assert alone == together
    assert "document 14501" in alone.stdout + alone.stderr


def test_any_executor_does_the_work(corpus):
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *arguments):
            self.submitted += 1
            return super().submit(*arguments)

    with Counting(3) as executor:
        assert drskit.score(*corpus, executor=executor) == drskit.score(*corpus)
    assert executor.submitted > 3


def test_progress_counts_up_to_the_total(corpus):
    reports = []
    drskit.check(corpus[0], progress=lambda *report: reports.append(report))
    assert [done for done, _ in reports] == list(range(1, 15_001))
    assert reports[7_000][1] == pytest.approx(15_000, rel=0.05)


def test_an_unproven_score_is_an_interval(run, endless):
    arguments = *endless[:3], "--limit", "1000"
    score = json.loads(run(*arguments, "--json").stdout)
    assert score["proven"] == 0
    assert score["f1"] < score["f1_upper"]
    done = run(*arguments)
    assert f"[{100 * score['macro_f1']:.2f}, {100 * score['macro_f1_upper']:.2f}]" in done.stdout
    assert "4 pairs unproven" in done.stderr


def chains(folder, nodes):
    """Two graphs of unlabelled chains, which differ in their lengths."""
    for name, length in ("gold.mrp", 1000), ("system.mrp", 700):
        edges = [{"source": at, "target": at + 1} for at in range(nodes - 1) if at % length]
        graph = {"id": "1", "framework": "ucca", "nodes": [{"id": at} for at in range(nodes)], "edges": edges}
        (folder / name).write_text(json.dumps(graph))
    return folder / "gold.mrp", folder / "system.mrp"


def test_a_pair_past_the_memory_ceiling_is_not_advised_a_higher_limit(run, tmp_path):
    done = run("score", *chains(tmp_path, 36_000))
    assert "1 pair too large to prove" in done.stderr
    assert "searches longer" not in done.stderr


def group_members(group):
    listing = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True).stdout
    return sum(
        int(pgid) == group and not state.startswith("Z")
        for pgid, state in map(str.split, listing.splitlines())
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_terminal_gets_a_bar_and_ctrl_c_leaves_nothing_behind(endless, tmp_path, jobs):
    kept = tmp_path / "pairs.jsonl"
    kept.write_text("as it was")
    screen, terminal = pty.openpty()
    arguments = [*COMMAND, *endless, "--jobs", str(jobs), "--per-document", kept]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(arguments, stderr=terminal, start_new_session=True, env=environment) as process:
        try:
            shown = b""
            while b"documents" not in shown or b"searching:" not in shown:
                assert select.select([screen], [], [], PATIENCE)[0]
                shown += os.read(screen, 4096)
            assert group_members(process.pid) >= (3 if jobs == 2 else 1)
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()
    wait_until(lambda: group_members(process.pid) == 0)
    assert b"Traceback" not in os.read(screen, 1 << 16)
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(kept, "as it was")]
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_command(endless, tmp_path, ending):
    arguments = [*COMMAND, *endless, "--jobs", "2", "--per-document", tmp_path / "pairs.jsonl"]
    with subprocess.Popen(arguments, start_new_session=True, preexec_fn=heed_hangup) as process:
        wait_until(lambda: group_members(process.pid) >= 3)
        process.send_signal(ending)
    wait_until(lambda: group_members(process.pid) == 0)
    if ending != signal.SIGKILL:
        assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


def heed_hangup():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def test_nohup_keeps_the_command_alive(corpus, tmp_path):
    arguments = ["nohup", *COMMAND, "convert", "-", "-o", tmp_path / "out.mrp", "--jobs", "2"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as process:
        process.stdin.write(corpus[0].read_bytes())  # More than a pipe holds, so the command is reading.
        os.killpg(process.pid, signal.SIGHUP)
    assert (process.returncode, (tmp_path / "out.mrp").read_text().count("\n")) == (0, 15_000)


POOL_PROGRAM = """
import multiprocessing, os, signal, struct, sys
from multiprocessing.connection import Connection
from drskit import DrskitError
from drskit.core.execution import Execution

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

def die_halfway(pipe, message):
    os.write(pipe.fileno(), struct.pack("!i", len(message)) + bytes(message)[:100])
    die()

def work(item):
    number, event, load = item
    if number == 9 and event == "working":
        die()
    if number == 9 and event == "sending":
        Connection._send_bytes = die_halfway
    if number == 9 and event == "raising":
        raise ValueError
    return number, load

def items(event):
    for number in range(30):
        if number == 9 and event == "reading":
            raise ValueError
        if number == 9 and event == "waiting":
            for worker in multiprocessing.active_children():
                worker.kill()
                worker.join()
        yield number, event, bytes(1_000_000)  # More than a pipe holds, in both directions.

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    for event in sys.argv[2:]:
        try:
            print([n for n, _ in Execution(2).map(work, items(event), lambda _: 1e6)] == list(range(30)))
        except (DrskitError, ValueError) as error:
            print(type(error).__name__)
        assert not multiprocessing.active_children()
"""


@pytest.mark.parametrize("start", ["fork", "spawn", "forkserver"])
def test_a_pool_ends_whenever_a_worker_dies_or_fails(write, start):
    outcomes = {"nothing": "True", "raising": "ValueError", "reading": "ValueError"}
    outcomes |= dict.fromkeys(["working", "sending", "waiting"], "DrskitError")
    command = [sys.executable, write("program.py", POOL_PROGRAM), start, *outcomes]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout.split(), done.stderr) == (list(outcomes.values()), "")


def worker_of(item):
    time.sleep(0.001)
    return item, os.getpid()


def test_the_caller_shares_cheap_items_with_its_workers_and_leaves_them_the_costly_ones():
    results = Execution(jobs=2).map(worker_of, range(400), lambda item: 4_000 if item < 300 else 10**6)
    items, workers = zip(*results, strict=True)
    assert items == tuple(range(400))
    assert len(set(workers[:300])) == 2
    assert os.getpid() in workers[:300]
    assert os.getpid() not in workers[300:]


def fail_after_the_first(item):
    time.sleep(0.2 if item == 0 else 0)
    return 1 // 0 if item == 1 else {0: 0}[item]


def test_the_first_error_is_raised_wherever_later_ones_occur():
    results = Execution(jobs=2).map(fail_after_the_first, range(200), lambda _: 8_000)
    assert next(results) == 0
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_slow_item_does_not_let_the_input_run_ahead():
    delays = iter([0.3, *[0] * 1000])
    with closing(Execution(jobs=2).map(time.sleep, delays, lambda _: 1e6)) as results:
        next(results)
    assert len(list(delays)) > 950


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_result(run, corpus, tmp_path):
    distributed = pytest.importorskip("distributed")
    dask = [Path(sys.executable).with_name("dask")]
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    on_loopback += ["--scheduler-file", tmp_path / "scheduler.json"]
    worker = [*dask, "worker", *on_loopback, "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
    commands = [[*dask, "scheduler", *on_loopback, "--port", "0"], worker, worker]
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
    arguments = ["score", *corpus, "--encoding", "bb", "--json", "--per-document", "-"]
    try:
        with distributed.Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=PATIENCE) as client:
            client.wait_for_workers(2, timeout=PATIENCE)
            victim = next(name for name, pid in client.run(os.getpid).items() if pid == processes[1].pid)
            with (tmp_path / "out").open("w") as out:
                command = [*COMMAND, *arguments, "--scheduler", client.scheduler.address]
                processes.append(subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL))
            wait_until(lambda: client.processing()[victim])
            processes[1].kill()
            assert processes[-1].wait(PATIENCE) == 0
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert (tmp_path / "out").read_text() == run(*arguments, "--jobs", "1").stdout


def test_a_scheduler_address_that_is_no_address_is_one_message(run, corpus):
    pytest.importorskip("distributed")
    done = run("check", corpus[0], "--scheduler", "nonsense://127.0.0.1:1", process=True)
    assert (done.status, done.stderr.count("\n")) == (2, 1), done.stderr


def test_a_failure_among_workers_is_one_message(run, corpus, write):
    broken = write("broken.txt", corpus[0].read_bytes() + b"\xff")
    for _ in range(3):
        done = run("convert", broken, "-o", broken.with_suffix(".sbn"), "--jobs", "2", process=True)
        assert (done.status, done.stderr.count("\n")) == (2, 1), done.stderr


def test_a_pair_that_the_machine_has_no_memory_for_gets_an_interval(tmp_path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    files = chains(tmp_path, 20_000)
    done = subprocess.run(
        [*COMMAND, "score", *files], capture_output=True, text=True, preexec_fn=limit_memory
    )
    assert done.returncode == 0
    assert "1 pair too large to prove" in done.stderr


@pytest.mark.parametrize("megabytes", [2, 8, 16])
def test_memory_that_is_refused_at_any_stage_loses_no_mapping(megabytes):
    script = f"""if True:
        import resource
        from matching.problems import document
        from drskit.matching import FactSet, match

        gold, system = FactSet(document(0, 150)), FactSet(document(1, 150))
        first = match(gold, system, 0)
        in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + {megabytes} * 2**20,) * 2)
        found = match(gold, system)
        print(found.too_large, first.matched <= found.matched < found.upper_bound <= first.upper_bound)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=Path(__file__).parent)
    assert done.stdout.split() == [b"True", b"True"], done.stderr
