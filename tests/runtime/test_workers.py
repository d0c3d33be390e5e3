import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from kbuild.errors import InputError
from kbuild.runtime.processes import ProcessId
from kbuild.runtime.workers import WorkerError, run_tasks
from tests.processes import wait_until

UNGUARDED_SCRIPT = """
import os, sys, time
from kbuild.runtime.workers import run_tasks

def work(number):
    time.sleep(600 * (number > 1))
    return number

print("begun", flush=True)
for result in run_tasks(work, range(int(sys.argv[1])), workers=2):
    print(result, flush=True)
"""


def test_workers_are_other_single_threaded_processes_and_keep_the_order():
    def work(number):
        time.sleep(0.2 * (number == 0))
        return number, os.getpid(), os.environ["OMP_NUM_THREADS"] + os.environ["POLARS_MAX_THREADS"]

    numbers, pids, threads = zip(*run_tasks(work, range(20), workers=2), strict=True)
    assert list(numbers) == list(range(20))
    assert os.getpid() not in pids
    assert set(threads) == {"11"}
    assert not any(map(ProcessId.of, pids))


@pytest.mark.parametrize(("tasks", "workers"), [(0, None), (1, 4), (5, 1)])
def test_no_process_is_started_where_it_cannot_help(tasks, workers):
    assert list(run_tasks(lambda _: os.getpid(), range(tasks), workers)) == [os.getpid()] * tasks


def test_only_a_few_tasks_are_read_ahead():
    tasks = itertools.count()
    with closing(run_tasks(abs, tasks, workers=2)) as results:
        assert list(itertools.islice(results, 10)) == list(range(10))
    assert next(tasks) <= 16


def test_faults_reach_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(run_tasks(lambda number: 1 / number, [1, 0, 2], workers=2))
    with pytest.raises(WorkerError, match="worker process died"):
        list(run_tasks(os._exit, [1, 1, 1], workers=2))
    with pytest.raises(InputError, match="1 or more"):
        list(run_tasks(abs, [1], workers=0))


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "script.py"
    path.write_text(UNGUARDED_SCRIPT)
    return path


def test_a_script_needs_no_main_guard(script):
    run = subprocess.run([sys.executable, script, "2"], capture_output=True, text=True, check=True)
    assert (run.stdout.split(), run.stderr) == (["begun", "0", "1"], "")


@pytest.mark.parametrize("ending", ["killed"] if sys.platform == "win32" else ["killed", "ctrl-c"])
def test_no_worker_outlives_its_parent(script, ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, script, "8"], start_new_session=True, **pipes) as parent:
        for _ in range(3):
            parent.stdout.readline()
        children = [ProcessId.of(child.pid) for child in psutil.Process(parent.pid).children(recursive=True)]
        parent.kill() if ending == "killed" else os.killpg(parent.pid, signal.SIGINT)
    assert len(children) >= 2
    wait_until(lambda: not any(child.is_alive() for child in children))


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cluster):
    address, (_, *workers) = cluster

    def work(task):
        time.sleep(0.02)
        return task, os.getpid()

    # Tuples that start with a function are calls, to Dask.
    tasks = [(len, f"text {number}") for number in range(40)]
    results = []
    for result in run_tasks(work, tasks, scheduler=address):
        results.append(result)
        if len(results) == 10:
            workers[0].kill()
    assert [task for task, _ in results] == tasks
    assert len({pid for _, pid in results} - {os.getpid()}) == 2
    with pytest.raises(ZeroDivisionError):
        list(run_tasks(lambda number: 1 / number, [0], scheduler=address))


def test_a_missing_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("kbuild.runtime.workers.SCHEDULER_TIMEOUT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(WorkerError, match=f"No Dask scheduler answers at {address}"):
            list(run_tasks(abs, [1], scheduler=address))
