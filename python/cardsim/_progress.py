"""A progress bar for people who are watching, and silence for scripts."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any

from cardsim._work import callers_context, join, started

_DELAY_SECONDS = 0.5


class _CellOutput:
    """A file for tqdm that redraws one output of a notebook's cell.

    A notebook paints standard error red, and keeps the red line after the bar has gone.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        shown = {"text/plain": text.strip()}
        if self._handle:
            # Empty HTML takes no room, as empty text would.
            self._handle.update(shown if text.strip() else {**shown, "text/html": ""}, raw=True)
        elif text.strip():
            display = import_module("IPython.display").display
            self._handle = display(shown, raw=True, display_id=True)


@contextmanager
def bar(
    label: str, total: int | None, unit: str, progress: bool | None
) -> Iterator[Callable[[int], object]]:
    """Yield a way to advance a bar that vanishes. By default, only in a terminal or a notebook.

    With no `unit`, it shows only the time.
    """
    # A fresh process that loads a setter's code listens for this, and skips the long job.
    sys.audit("cardsim.job")
    in_notebook = _in_notebook()
    if progress is None:
        progress = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
    if not progress:
        yield lambda done: None
        return
    file: Any = _CellOutput() if in_notebook else sys.stderr
    steps: SimpleQueue[int | None] = SimpleQueue()
    ready: SimpleQueue[None] = SimpleQueue()

    def step() -> int | None:
        with suppress(Empty):
            return steps.get(timeout=_DELAY_SECONDS)
        return 0  # The clock moves on while nothing is done.

    # tqdm has locks and a finalizer that Ctrl-C would break, so it gets a thread of its own.
    def show() -> None:
        try:
            # The plain bar: tqdm.auto warns in a notebook that has no ipywidgets.
            from tqdm.std import tqdm

            shown = tqdm(
                desc=label,
                total=total,
                unit=f" {unit}",
                unit_scale=(total or 0) >= 10_000,
                file=file,
                bar_format=None if unit else "{desc}: {elapsed}",
                # In a notebook each bar has an output of its own.
                position=0 if in_notebook else None,
                miniters=0,
                leave=False,
                delay=_DELAY_SECONDS,
            )
        finally:
            ready.put(None)
        with shown:
            for done in iter(step, None):
                shown.update(done)

    thread = None
    try:
        thread = started(partial(callers_context().run, show))
        ready.get()  # The caller may fork, and the child must not inherit half an import.
        yield steps.put
    finally:
        steps.put(None)
        if thread:
            join(thread)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
