"""The versions of War's generator."""

from __future__ import annotations

from collections.abc import Iterator

from cardsim import _core
from cardsim.war._values import Deal

# The deals in one batch of candidates for a case.
_DEALS_A_BATCH = 50


class Generator1:
    """Frozen: released seeds depend on all of it."""

    def __init__(self, native: _core.WarProblem) -> None:
        self._native = native

    def aims(self) -> list[str]:
        return self._native.situations()

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterator[list[Deal]]:
        attempt, dealt = batch * _DEALS_A_BATCH, 0
        while dealt < max(1, _DEALS_A_BATCH * 20 // max(20, slots)):
            yield (deals := self._native.candidate(seed, slot, slots, attempt))
            attempt, dealt = attempt + 1, dealt + len(deals)

    def stress_input(self, seed: int, index: int) -> list[Deal]:
        return self._native.draw(seed, index)
