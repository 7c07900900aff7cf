"""The versions of Hearthstone's generator."""

from __future__ import annotations

from cardsim import _core

# The games in one batch of candidates for a case, at up to 20 cases of up to 1000 commands.
_GAMES_A_BATCH = 40


class Generator1:
    """Frozen: released seeds depend on all of it."""

    def __init__(self, native: _core.HearthstoneProblem, most_commands: int) -> None:
        self._native, self._most_commands = native, most_commands

    def aims(self) -> list[str]:
        return self._native.situations()

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> list[_core.Commands]:
        work = max(20, slots) * max(1000, self._most_commands)
        size = max(1, _GAMES_A_BATCH * 20 * 1000 // work)
        return [self._native.candidate(seed, slot, slots, batch * size + n) for n in range(size)]

    def stress_input(self, seed: int, index: int) -> _core.Commands:
        return self._native.draw(seed, index)
