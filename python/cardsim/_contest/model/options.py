"""The options of a run, and the budget of a search."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cardsim._arguments import duration, whole


@dataclass(frozen=True)
class Options:
    """How solutions are built, run and compared. `Problem.judge` documents each option."""

    compare: str | None = None
    time_limit: float | None = None
    memory_limit: int | None = None
    flags: Sequence[str] = ()
    files: Sequence[str] | None = None
    subtask: str | None = None
    threads: int | None = None
    progress: bool | None = None


@dataclass(frozen=True)
class Budget:
    """Where a search starts, and after how many inputs or seconds it ends."""

    seed: int
    cases: int | None
    seconds: float

    @staticmethod
    def of(seed: int, cases: int | None, seconds: float | None, usual_seconds: float) -> Budget:
        """Check a user's arguments. With no limit given, the search has `usual_seconds`."""
        seed = whole("seed", seed)
        if cases is not None:
            cases = whole("cases", cases, 1, 10**9)
        if seconds is None:
            return Budget(seed, cases, math.inf if cases else usual_seconds)
        return Budget(seed, cases, duration("seconds", seconds))
