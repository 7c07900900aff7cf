"""Ctrl-C raises KeyboardInterrupt at whichever step it is pressed, and leaves cardsim usable."""

import gc
import inspect
import itertools
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

import pytest

import cardsim
from cardsim import Random, _core, war
from cardsim._contest.run import watchdog
from cardsim._progress import bar
from cardsim._work import results
from cardsim.war import _ranges

# Only a test that fails waits this long.
PATIENCE = 60


def is_interrupted(call, step):
    """Press Ctrl-C at one step of a call. False if the call has fewer steps."""
    steps = itertools.count()
    pressed_in = []

    def press(frame, event, _):
        # Python looks for signals as a function starts, and when a built-in one has returned.
        is_start = event == "call" and not frame.f_code.co_flags & inspect.CO_GENERATOR
        if (is_start or event == "c_return") and next(steps) == step:
            pressed_in.append(frame.f_code)
            signal.raise_signal(signal.SIGINT)

    try:
        sys.setprofile(press)
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    assert not pressed_in, "the press was lost"
    return False


def press_at_every_step(call):
    """Check that a call gives the same after each press, and that all of its threads end."""
    expected = call()
    gc.collect()  # The garbage of other tests may have finalizers.
    before = set(threading.enumerate())
    step = 0
    while is_interrupted(call, step):
        assert call() == expected
        step += 1
    assert step > 10
    for thread in set(threading.enumerate()) - before:
        with suppress(RuntimeError):  # It is only just starting.
            thread.join(PATIENCE)
            assert not thread.is_alive()


def square(number, _stop):
    return number * number


def squares(threads, executor=None):
    return list(results((partial(square, number) for number in range(10)), threads, executor))


def test_on_threads():
    press_at_every_step(lambda: squares(2))


def test_on_an_executor():
    with ThreadPoolExecutor(1) as executor:
        press_at_every_step(lambda: squares(1, executor))


def test_when_a_task_fails():
    def call():
        with suppress(ZeroDivisionError):
            list(results([lambda _: 1 / 0] * 3, 2))
        gc.collect(0)  # The traceback holds what the threads held.

    press_at_every_step(call)


def test_in_bulk_play(monkeypatch):
    monkeypatch.setattr(_ranges, "_MAX_GAMES_A_TASK", 10)
    press_at_every_step(lambda: war.simulate(20, threads=2))


def test_with_a_progress_bar():
    def call():
        with bar("trying", 3, "cases", progress=True) as advance:
            advance(3)

    press_at_every_step(call)


@pytest.mark.parametrize("needs_a_thread", [False, True])
def test_under_the_watchdog(needs_a_thread):
    def call():
        if needs_a_thread:
            watchdog._IDLE.clear()
        return watchdog.watched(lambda: 7, lambda: False)

    usual = threading.stack_size(2**21)
    try:
        press_at_every_step(call)
    finally:
        assert threading.stack_size(usual) == 2**21


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["judge", "stress"])
def test_while_a_function_is_judged(tool):
    problem = cardsim.problem("hearthstone")
    suite = cardsim.Suite(problem).add("1\nend\n")
    tools = {
        "judge": lambda: problem.judge(problem.solve, data=suite, time_limit=PATIENCE).passed,
        "stress": lambda: (
            problem.stress(problem.solve, seed=1, cases=1, time_limit=PATIENCE).passed
        ),
    }
    press_at_every_step(tools[tool])


@pytest.mark.parametrize("call", [Random, _core.hand, _core.deal])
def test_while_an_argument_is_read(call):
    class Pressed:
        def __iter__(self):
            raise KeyboardInterrupt

        __index__ = __iter__

    with pytest.raises(KeyboardInterrupt):
        call(Pressed())


def test_an_executor_is_left_with_no_work():
    submitted = SimpleQueue()

    class Idle:
        def submit(self, *_):
            future = Future()
            submitted.put(future)
            return future

    futures = []

    def tasks():
        yield from [square] * 3
        futures.extend(submitted.get(timeout=PATIENCE) for _ in range(3))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(results(tasks(), 1, Idle()))
    assert [future.cancelled() for future in futures] == [True] * 3


def test_watched_code_on_another_thread_is_not_waited_for():
    has_begun = threading.Event()
    released = threading.Event()
    finished = []

    def block():
        has_begun.set()
        released.wait(PATIENCE)
        finished.append(True)

    def tasks():
        yield lambda _: list(results([lambda _: watchdog.watched(block, lambda: False)], 2))
        has_begun.wait(PATIENCE)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(results(tasks(), 2))
    assert not finished
    released.set()


def test_only_a_new_error_of_the_caller_breaks_off_the_programs():
    broken_off = []

    def two_results():
        return closing(results([id, id], 2, on_error=[lambda: broken_off.append(True)]))

    try:
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        with two_results() as found:
            next(found)
    assert not broken_off
    with suppress(KeyboardInterrupt), two_results() as found:
        next(found)
        raise KeyboardInterrupt
    assert broken_off


def test_python_exits_with_an_iterator_left_open():
    code = "from cardsim._work import results; left = results([id] * 99, 2); next(left)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
