"""A progress bar for people who are watching, and silence for scripts."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

_DELAY_SECONDS = 0.5


class Bar(Protocol):
    def update(self, n: int, /) -> object:
        """Count `n` more units as done."""


class _Hidden:
    def update(self, n: int, /) -> None:
        pass


@contextmanager
def bar(total: int | None, unit: str, progress: bool | None) -> Iterator[Bar]:
    """Yield a bar on standard error. With `progress` None, only in a terminal or a notebook."""
    if not (_watched() if progress is None else progress):
        yield _Hidden()
        return
    # The plain bar: tqdm.auto warns in a notebook that has no ipywidgets.
    from tqdm.std import tqdm

    with tqdm(
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total >= 10_000,
        file=sys.stderr,
        leave=False,
        delay=_DELAY_SECONDS,
    ) as shown:
        yield shown


def _watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())
