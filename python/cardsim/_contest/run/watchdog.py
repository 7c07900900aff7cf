"""The one watchdog for Python code that may hang, and the clock of a thread's work."""

from __future__ import annotations

import ctypes
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from cardsim._core import stack_size
from cardsim._work import callers_context, is_abandoned, started

T = TypeVar("T")

TICK_SECONDS = 0.02
# A worker that has no call for this long ends, so that none outlives its use.
_IDLE_SECONDS = 0.2
# Guards the size of new stacks, and keeps a worker from ending as it is given a call.
_LOCK = threading.Lock()
_CHARGED = threading.local()
# By process, since a forked child has none of its parent's threads, and by the size of the stack.
_IDLE = defaultdict[tuple[int, int], list["_Worker"]](list)


class Hang(Exception):
    """A call was given up."""


def spent() -> float:
    """This thread's CPU seconds, with those of the calls and the programs that it waited for."""
    return time.thread_time() + getattr(_CHARGED, "seconds", 0.0)


def charge(seconds: float) -> None:
    """Add work that was done elsewhere to what this thread has `spent`."""
    _CHARGED.seconds = getattr(_CHARGED, "seconds", 0.0) + seconds


def watched(work: Callable[[], T], is_late: Callable[[], bool], stack: int = 0) -> T:
    """Call `work` on another thread, and leave that behind if `is_late` holds at any tick."""
    worker = None
    reply: Any = None
    try:
        with _LOCK:
            stack = stack or stack_size()
            idle = _IDLE[os.getpid(), stack]
            worker = _worker_from(idle, stack)
            worker.calls.put(partial(callers_context().run, _reply, work))
        while reply is None:
            try:
                reply = worker.replies.get(timeout=TICK_SECONDS)
            except Empty:
                if is_abandoned():
                    raise KeyboardInterrupt from None
                if is_late():
                    raise Hang from None
    finally:
        if worker and reply is None:
            worker.break_off()
    idle.append(worker)
    result, error, seconds = reply
    charge(seconds)
    if error is not None:
        raise error
    return cast("T", result)


def _reply(work: Callable[[], Any]) -> tuple[Any, BaseException | None, float]:
    """Return what `work` returns, what it raises, and the seconds that it takes."""
    before = spent()
    try:
        return work(), None, spent() - before
    except BaseException as error:
        return None, error, spent() - before


def _worker_from(idle: list[_Worker], stack: int) -> _Worker:
    """Take an idle worker that has not ended, or else start one."""
    while idle:
        worker = idle.pop()
        if not worker.has_ended:
            return worker
    return _Worker(stack)


class _Worker:
    """Makes one call after another: a new thread for each would cost more than most calls do."""

    def __init__(self, stack: int) -> None:
        self.calls: SimpleQueue[Any] = SimpleQueue()
        self.replies: SimpleQueue[Any] = SimpleQueue()
        self.has_ended = False
        usual = stack_size()
        try:
            threading.stack_size(stack)
            self._thread = started(self._serve)
        except RuntimeError as error:
            raise OSError(f"a run has no verdict, because Python {error}") from None
        finally:
            threading.stack_size(usual)

    def _serve(self) -> None:
        with suppress(SystemExit):
            while not self.has_ended:
                try:
                    self.replies.put(self.calls.get(timeout=_IDLE_SECONDS)())
                except Empty:
                    with _LOCK:
                        self.has_ended = self.calls.empty()

    def break_off(self) -> None:
        """End the Python code that it runs. If that is blocked, it ends when it wakes."""
        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
        with _LOCK:
            if not self.has_ended:  # Or another thread may have its number by now.
                stop(ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit))
            self.has_ended = True
        self._thread.join(TICK_SECONDS)
