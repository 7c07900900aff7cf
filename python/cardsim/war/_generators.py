"""The versions of War's generator."""

from __future__ import annotations

from collections.abc import Iterator

from cardsim._core import Deals, WarTestData

# The deals in one batch of candidates for a case.
_DEALS_A_BATCH = 50


class Generator1:
    """Frozen: released seeds depend on all of it."""

    def __init__(self, native: WarTestData) -> None:
        self._native = native

    def aims(self) -> list[str]:
        return self._native.aims_1()

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterator[Deals]:
        attempt, dealt = batch * _DEALS_A_BATCH, 0
        while dealt < max(1, _DEALS_A_BATCH * 20 // max(20, slots)):
            yield (deals := self._native.candidate_1(seed, slot, slots, attempt))
            attempt, dealt = attempt + 1, dealt + len(deals)

    def stress_input(self, seed: int, index: int) -> Deals:
        return self._native.stress_input_1(seed, index)
