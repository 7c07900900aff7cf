"""A solution that is a Python function: its verdicts, its limits and what it prints."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardsim._contest.run.function import run_function
from cardsim._contest.run.runner import Limits, Status
from support import linux, wait_until

ROOMY = Limits(seconds=60, memory=256)


def exhaust(text):
    raise MemoryError


@pytest.mark.parametrize(
    ("function", "status", "message"),
    [
        (lambda text: 1 / 0, Status.RE, "raised ZeroDivisionError"),
        (lambda text: sys.exit(0), Status.RE, "raised SystemExit"),
        (lambda text: None, Status.RE, "returned NoneType, not the output as a str"),
        (exhaust, Status.MLE, "raised MemoryError"),
        (lambda text: "\udcff", Status.AC, ""),
    ],
)
def test_a_function_gets_a_verdict(function, status, message):
    done = run_function(function, "", ROOMY)
    assert (done.status, done.message) == (status, message)
    assert "function.py" not in done.errors


def test_a_function_that_loops_is_stopped():
    stopped = threading.Event()

    def spin(text):
        try:
            while True:
                pass
        finally:
            stopped.set()

    assert run_function(spin, "", Limits(0.2, 256)).status is Status.TLE
    assert stopped.wait(30)


def test_a_function_that_blocks_is_left_behind():
    release = threading.Event()
    done = run_function(lambda text: release.wait(), "", Limits(0.05, 256))
    release.set()
    assert done.status is Status.TLE


def work_for(seconds):
    started = time.thread_time()
    while time.thread_time() < started + seconds:
        pass
    return "done"


def work_on_another_thread(seconds):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work_for, seconds).result()


@linux
@pytest.mark.slow
@pytest.mark.parametrize("work", [work_for, work_on_another_thread])
def test_waiting_for_a_core_is_not_held_against_a_function(work):
    core = [min(os.sched_getaffinity(0))]

    def crowded(text):
        os.sched_setaffinity(0, core)
        return work(0.1)

    # The shell leaves at once, so that the rivals are strangers and not this process's children.
    rivals = "for n in 1 2 3 4 5 6 7 8; do while kill -0 $PPID; do :; done & done"
    with subprocess.Popen(
        ["taskset", "-c", str(core[0]), "sh", "-c", rivals], preexec_fn=os.setpgrp
    ) as shell:
        shell.wait()
        try:
            done = run_function(crowded, "", Limits(0.15, 256))
        finally:
            os.killpg(shell.pid, signal.SIGKILL)
    assert (done.status, done.clock > 0.45) == (Status.AC, True)


def test_a_function_may_recurse_deeply_through_native_code():
    code = """
import functools, sys, cardsim
sys.setrecursionlimit(10**6)
depth = functools.cache(lambda n: n and depth(n - 1) + 1)
war = cardsim.problem("war")
assert war.stress(lambda text: depth(50_000) and war.solve(text), cases=1, time_limit=60)
"""
    if sys.version_info >= (3, 12):
        pytest.skip("newer Pythons limit such recursion themselves")
    subprocess.run([sys.executable, "-c", code], check=True)


def test_what_a_function_prints_is_kept_and_other_threads_still_print(capsys):
    def chatty(text):
        print("mine")
        sys.stderr.buffer.write(b"also mine\n")
        other = threading.Thread(target=print, args=["theirs"])
        other.start()
        other.join()
        print("x" * 10**6)
        return ""

    streams = sys.stdout, sys.stderr
    errors = run_function(chatty, "", ROOMY).errors
    assert errors.startswith("mine\nalso mine\nxx")
    assert len(errors) < 10**5
    assert (sys.stdout, sys.stderr) == streams
    assert capsys.readouterr() == ("theirs\n", "")


def test_calls_share_a_thread_that_then_ends():
    threads = set()
    for _ in range(50):
        run_function(lambda text: threads.add(threading.current_thread()) or "", "", ROOMY)
    assert len(threads) < 10
    wait_until(lambda: not any(each.is_alive() for each in threads))
