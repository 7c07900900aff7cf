"""A progress bar for people who are watching, and silence for scripts."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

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
def bar(total: int | None, unit: str, progress: bool | None) -> Iterator[Callable[[int], object]]:
    """Yield a way to advance a bar that vanishes. By default, only in a terminal or a notebook."""
    in_notebook = _in_notebook()
    if progress is None:
        progress = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
    if not progress:
        yield lambda done: None
        return
    # The plain bar: tqdm.auto warns in a notebook that has no ipywidgets.
    from tqdm.std import tqdm

    file: Any = _CellOutput() if in_notebook else sys.stderr
    with tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total >= 10_000,
        file=file,
        leave=False,
        delay=_DELAY_SECONDS,
    ) as shown:
        yield shown.update


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
