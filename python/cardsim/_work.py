"""The one scheduler: tasks on threads or on the user's executor, which Ctrl-C can stop."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from contextvars import Context, copy_context
from typing import TYPE_CHECKING, Any, TypeVar

from cardsim._arguments import shown
from cardsim._core import Stop

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")

# An executor's workers are unknown in number, and each should have work waiting.
_IN_FLIGHT_ON_EXECUTOR = 512
_IN_FLIGHT_A_THREAD = 4
# Windows delivers Ctrl-C only between waits.
WAIT_SECONDS = 0.05


def results(
    tasks: Iterable[Callable[[Stop | None], T]],
    threads: int,
    executor: Executor | None = None,
    on_error: Iterable[Callable[[], None]] = (),
) -> Generator[T, None, None]:
    """Yield each task's result, in order. Closing the iterator ends the work that is left.

    The pool lives for one call, so that a forked child never inherits one without its threads.
    `on_error` breaks off the running tasks that `Stop` cannot reach, before they are waited for.
    """
    if executor is None and threads == 1:
        yield from (task(None) for task in tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
    pending: deque[Future[T]] = deque()
    with ExitStack() as cleanup:
        stop, in_flight = None, _IN_FLIGHT_ON_EXECUTOR
        if executor is None:
            executor = cleanup.enter_context(ThreadPoolExecutor(threads))
            stop, in_flight = Stop(), _IN_FLIGHT_A_THREAD * threads
            cleanup.callback(stop.set)
        try:
            for task in tasks:
                call: Any = (callers_context().run, task) if stop else (task,)
                pending.append(executor.submit(*call, stop))
                if len(pending) >= in_flight:
                    yield _take_first(pending)
            while pending:
                yield _take_first(pending)
        except (Exception, KeyboardInterrupt, SystemExit):
            for callback in on_error:
                cleanup.callback(callback)
            raise
        finally:
            for future in pending:
                future.cancel()


def callers_context() -> Context:
    """A copy of this thread's settings for another, which can then change none of ours."""
    context = copy_context()
    if decimal := sys.modules.get("decimal"):  # Its settings are one object, changed in place.
        context.run(decimal.setcontext, decimal.getcontext().copy())
    return context


def _take_first(pending: deque[Future[T]]) -> T:
    from concurrent.futures import wait

    while not pending[0].done():
        wait([pending[0]], WAIT_SECONDS)
    return pending.popleft().result()
