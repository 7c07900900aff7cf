"""Run a Python function on one input, within a time limit, and keep what it prints."""

from __future__ import annotations

import io
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cardsim._contest.run import supervisor
from cardsim._contest.run.runner import KEPT_BYTES, MIB, Limits, Run, Status
from cardsim._contest.run.watchdog import Hang, charge, watched

_LARGEST_STACK_MIB = 255  # Windows refuses more.
# A thread that uses less CPU time than this between two looks has done no more than wake up.
_LEAST_WORK_SECONDS = 0.001
_LOCK = threading.Lock()
_PRINTED = threading.local()


def run_function(function: Callable[[str], object], text: str, limits: Limits) -> Run:
    """Call a function with room for deep recursion, which would otherwise crash the process."""
    meter = _Meter()
    kept = _Kept()

    def work() -> Run:
        _PRINTED.stream = io.TextIOWrapper(kept, "utf-8", "replace", "\n", write_through=True)
        meter.attach()
        return _call(function, text)

    stack = min(max(limits.memory, 16), _LARGEST_STACK_MIB) * MIB
    run = None
    with _STDOUT.in_place(), _STDERR.in_place(), suppress(Hang):
        run = watched(work, partial(meter.is_late, limits.seconds), stack)
    if run is None or run.seconds > limits.seconds:
        seconds = run.seconds if run else meter.seconds
        charge(0.0 if run else seconds)
        run = Run(Status.TLE, seconds, message=limits.excess(Status.TLE))
    charge(meter.asleep)
    errors = kept.data.decode(errors="replace") + run.errors
    return replace(run, errors=errors, asleep=meter.asleep, clock=meter.clock())


def _call(function: Callable[[str], object], text: str) -> Run:
    started = time.thread_time()
    try:
        answer = function(text)
    except BaseException as error:
        seconds = time.thread_time() - started
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        errors = "".join(traceback.format_exception(type(error), error, own_frames))
        status = Status.MLE if isinstance(error, MemoryError) else Status.RE
        return Run(status, seconds, errors=errors, message=f"raised {type(error).__name__}")
    seconds = time.thread_time() - started
    if isinstance(answer, str):
        return Run(Status.AC, seconds, output=answer.encode(errors="backslashreplace"))
    message = f"returned {type(answer).__name__}, not the output as a str"
    return Run(Status.RE, seconds, message=message)


class _Meter:
    """Follows from outside how long one thread has worked, and how long it has slept."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.asleep = 0.0
        self._looked = 0.0
        self._started = time.perf_counter()
        self._process_started = time.process_time()
        self._family_seconds = float("inf")
        self._thread: tuple[int, int, float] | None = None

    def attach(self) -> None:
        """Follow the thread that calls this."""
        if sys.platform == "linux":
            timer = time.pthread_getcpuclockid(threading.get_ident())
            self._thread = threading.get_native_id(), timer, time.thread_time()

    def clock(self) -> float:
        return time.perf_counter() - self._started

    def is_late(self, limit: float) -> bool:
        before = self._looked
        self._looked = self.clock()
        tick = min(self._looked - before, supervisor.LONGEST_TICK_SECONDS)
        worked = self.seconds
        if sys.platform != "linux":
            self.seconds = time.process_time() - self._process_started
            self.asleep += tick if self.seconds - worked < _LEAST_WORK_SECONDS else 0
        elif self._thread:
            thread, timer, started = self._thread
            with suppress(OSError):  # The thread has just ended.
                self.seconds = time.clock_gettime(timer) - started
            if self.seconds - worked < _LEAST_WORK_SECONDS:
                self.asleep += self._slept(thread, tick)
        return supervisor.is_late(limit, self.seconds, self.asleep, self._looked)

    if sys.platform == "linux":

        def _slept(self, thread: int, tick: float) -> float:
            """How much of a tick without progress is the function's own doing."""
            family = supervisor.Family([os.getpid()])
            before = self._family_seconds
            self._family_seconds = family.seconds()
            family.states.pop(threading.get_native_id(), None)
            if not supervisor.are_asleep([family.states.get(thread, b"S")]):
                return 0.0
            if b"R" not in family.states.values():
                return tick
            # It may wait for a thread or a program that a busy machine holds up: count their work.
            return min(tick, max(0.0, self._family_seconds - before))


class _Kept(io.RawIOBase):
    """A file that keeps the start of what is written to it."""

    name = "<printed>"

    def __init__(self) -> None:
        self.data = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.data += data[: KEPT_BYTES - len(self.data)]
        return len(data)


class _ByThread:
    """Stands in for a standard stream, and diverts only what a solution's thread writes."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._runs: set[object] = set()
        self._usual: Any = getattr(sys, name)

    def __getattr__(self, name: str) -> Any:
        # A program that the function starts needs a real file.
        is_diverted = name != "fileno" and hasattr(_PRINTED, "stream")
        return getattr(_PRINTED.stream if is_diverted else self._usual, name)

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Stand in for as long as any function runs."""
        run = object()
        try:
            with _LOCK:
                self._runs.add(run)
                if len(self._runs) == 1 and getattr(sys, self._name) is not self:
                    self._usual = getattr(sys, self._name)
                    setattr(sys, self._name, self._usual and self)
            yield
        finally:
            with _LOCK:
                self._runs.discard(run)
                if not self._runs:
                    setattr(sys, self._name, self._usual)


_STDOUT = _ByThread("stdout")
_STDERR = _ByThread("stderr")
