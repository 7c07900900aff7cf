"""The versions of War's generator. They are frozen: released seeds depend on all of this."""

from __future__ import annotations

from collections.abc import Iterator

from cardsim._core import Deals, WarTestData

# The deals in one batch of candidates for a case.
_DEALS_A_BATCH = 50


class Generator1:
    def __init__(self, native: WarTestData) -> None:
        self.aims, self.stress_input = native.aims_1, native.stress_input_1
        self._candidate = native.candidate_1

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterator[Deals]:
        attempt, dealt = batch * _DEALS_A_BATCH, 0
        while dealt < max(1, _DEALS_A_BATCH * 20 // max(20, slots)):
            yield (deals := self._candidate(seed, slot, slots, attempt))
            attempt, dealt = attempt + 1, dealt + len(deals)


class Generator2(Generator1):
    def __init__(self, native: WarTestData) -> None:
        self.aims, self.stress_input = native.aims_2, native.stress_input_2
        self._candidate = native.candidate_2
        self.sample, self.slowest = native.sample_2, native.slowest_2
