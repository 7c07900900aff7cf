"""The one scheduler: tasks on threads or on the user's executor, which Ctrl-C can stop.

Ctrl-C raises between any two steps of the main thread. So the caller's thread takes no lock that
is written in Python, which could stay locked, and frees nothing whose finalizer is, which would
drop the exception. It talks to other threads only through `SimpleQueue`, which is written in C.
"""

from __future__ import annotations

import sys
import threading
from _thread import start_new_thread
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from contextvars import Context, ContextVar, copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from cardsim._arguments import shown
from cardsim._core import Stop

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
# Receives what one call returned and what it raised.
Reply: TypeAlias = "SimpleQueue[tuple[Any, BaseException | None]]"
# Tasks with their replies, and then None.
Jobs: TypeAlias = "SimpleQueue[Any]"

# An executor's workers are unknown in number, and each should have work waiting.
_IN_FLIGHT_ON_EXECUTOR = 512
_IN_FLIGHT_A_THREAD = 4
# Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.05
# For each call of `results` that this thread works for, whether it has ended with an error.
_FAILURES: ContextVar[tuple[Stop, ...]] = ContextVar("failures", default=())


def results(
    tasks: Iterable[Callable[[Stop | None], T]],
    threads: int,
    executor: Executor | None = None,
    on_error: Iterable[Callable[[], None]] = (),
) -> Generator[T, None, None]:
    """Yield each task's result, in order. Closing the iterator ends the work that is left.

    The threads live for one call, so that a forked child never waits for those of its parent.
    `on_error` breaks off the running tasks that `Stop` cannot reach, before they are waited for.
    """
    if executor is None and threads == 1:
        for task in tasks:
            yield task(None)
        return
    jobs: Jobs = SimpleQueue()
    stop = Stop()
    failure = Stop()
    if executor is None:
        serve = partial(_run_each, jobs, stop)
        in_flight = _IN_FLIGHT_A_THREAD * threads
    elif hasattr(executor, "submit"):
        serve = partial(_submit_each, jobs, stop, executor)
        in_flight = _IN_FLIGHT_ON_EXECUTOR
        threads = 1
    else:
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
    workers: list[threading.Thread] = []
    pending: deque[Reply] = deque()
    earlier_error = sys.exc_info()[1]
    try:
        try:
            for task in tasks:
                if len(workers) < threads:
                    workers.append(started(serve))
                context = callers_context()
                context.run(_FAILURES.set, (*_FAILURES.get(), failure))
                pending.append(SimpleQueue())
                jobs.put((task, context, pending[-1]))
                if len(pending) >= in_flight:
                    yield _awaited(pending.popleft())
            while pending:
                yield _awaited(pending.popleft())
        finally:
            stop.set()
    except BaseException as error:
        # A caller that closes the iterator with no error of its own may go on to use the programs.
        if not isinstance(error, GeneratorExit) or error.__context__ is not earlier_error:
            failure.set()
            for callback in on_error:
                callback()
        raise
    finally:
        jobs.put(None)
        for worker in workers:
            join(worker)


def is_abandoned() -> bool:
    """Whether this thread runs a task of a call that an error or Ctrl-C has ended."""
    return any(map(Stop.is_set, _FAILURES.get()))


def callers_context() -> Context:
    """A copy of this thread's settings for another, which can then change none of ours."""
    context = copy_context()
    decimal = sys.modules.get("decimal")
    if decimal:  # Its settings are one object, changed in place.
        context.run(decimal.setcontext, decimal.getcontext().copy())
    return context


def started(work: Callable[[], object]) -> threading.Thread:
    """Start a daemon thread in a way that Ctrl-C cannot break, and return it."""
    thread = threading.Thread(target=work, daemon=True)
    # This weak set would run a finalizer on whichever thread is the last to let go of it.
    getattr(threading, "_dangling", set()).discard(thread)
    # `start` waits on a lock that is written in Python, so a bare thread calls it.
    reply: Reply = SimpleQueue()
    start_new_thread(_call, (thread.start, reply))
    _awaited(reply)
    return thread


def join(thread: threading.Thread) -> None:
    """Wait until a thread has ended, unless Python is exiting and runs it no more."""
    while thread.is_alive() and not sys.is_finalizing():
        thread.join(_WAIT_SECONDS)


def _run_each(jobs: Jobs, stop: Stop) -> None:
    for task, context, reply in iter(jobs.get, None):
        if not stop.is_set():
            _call(partial(context.run, task, stop), reply)
    jobs.put(None)  # For the next thread.


def _submit_each(jobs: Jobs, stop: Stop, executor: Executor) -> None:
    def pass_on(reply: Reply, future: Future[Any]) -> None:
        _call(future.result, reply)

    futures: deque[Future[Any]] = deque(maxlen=_IN_FLIGHT_ON_EXECUTOR)
    for task, context, reply in iter(jobs.get, None):
        if stop.is_set():
            break
        try:
            futures.append(context.run(executor.submit, task, None))
            futures[-1].add_done_callback(partial(pass_on, reply))
        except BaseException as error:
            reply.put((None, error))
    for future in futures:
        future.cancel()


def _call(work: Callable[[], object], reply: Reply) -> None:
    try:
        reply.put((work(), None))
    except BaseException as error:
        reply.put((None, error))


def _awaited(reply: Reply) -> Any:
    """Wait for a call on another thread, and return or raise what it did."""
    while True:
        with suppress(Empty):
            result, error = reply.get(timeout=_WAIT_SECONDS)
            break
    if error is not None:
        raise error
    return result
