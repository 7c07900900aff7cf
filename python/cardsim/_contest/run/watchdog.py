"""The one watchdog for Python code that may hang, and the clock of a thread's work."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from cardsim._work import callers_context

T = TypeVar("T")

TICK_SECONDS = 0.02
# A worker that has no call for this long ends, so that none outlives its use.
_IDLE_SECONDS = 0.2
_START = threading.Lock()
_CHARGED = threading.local()
# By process, since a forked child has none of its parent's threads, and by the size of the stack.
_IDLE = defaultdict[tuple[int, int], list["_Worker"]](list)


class Hang(Exception):
    """A call was given up."""


def spent() -> float:
    """This thread's CPU seconds, with those of the calls and the programs that it waited for."""
    return time.thread_time() + getattr(_CHARGED, "seconds", 0.0)


def charge(seconds: float) -> None:
    _CHARGED.seconds = getattr(_CHARGED, "seconds", 0.0) + seconds


def watched(work: Callable[[], T], is_late: Callable[[], bool], stack: int = 0) -> T:
    """Call `work` on another thread, and leave that behind if `is_late` holds at any tick."""
    with _START:
        threading.stack_size(usual := threading.stack_size())  # To ask for it is to reset it.
    stack = stack or usual
    idle, reply = _IDLE[os.getpid(), stack], None
    try:
        worker = idle.pop()
    except IndexError:
        worker = _Worker(idle, stack)
    try:
        worker.calls.put(partial(callers_context().run, _reply, work))
        while reply is None:
            try:
                reply = worker.replies.get(timeout=TICK_SECONDS)
            except Empty:
                if is_late():
                    raise Hang from None
    finally:
        if reply is None:
            worker.break_off()
    idle.append(worker)
    result, error, seconds = reply
    charge(seconds)
    if error is not None:
        raise error
    return cast("T", result)


def _reply(work: Callable[[], Any]) -> tuple[Any, BaseException | None, float]:
    started = spent()
    try:
        return work(), None, spent() - started
    except BaseException as error:
        return None, error, spent() - started


class _Worker(threading.Thread):
    """Makes one call after another: a new thread for each would cost more than most calls do."""

    def __init__(self, idle: list[_Worker], stack: int) -> None:
        super().__init__(daemon=True)
        self._idle, self.calls, self.replies = idle, SimpleQueue[Any](), SimpleQueue[Any]()
        with _START:
            usual = threading.stack_size(stack)
            try:
                self.start()
            except RuntimeError as error:
                raise OSError(f"a run has no verdict, because Python {error}") from None
            finally:
                threading.stack_size(usual)

    def run(self) -> None:
        with suppress(SystemExit):
            while True:
                try:
                    self.replies.put(self.calls.get(timeout=_IDLE_SECONDS)())
                except Empty:
                    with suppress(ValueError):  # A caller has just taken it.
                        return self._idle.remove(self)

    def break_off(self) -> None:
        """End the Python code that it runs. If that is blocked, it ends when it wakes."""
        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
        stop(ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit))
        self.calls.put(sys.exit)
        self.join(TICK_SECONDS)
