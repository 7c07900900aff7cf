"""The inputs from which a planner chooses a suite."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from cardsim._definition.base import ProblemBase
from cardsim._definition.subtask import Subtask


class Candidate:
    """A parsed input, and the indices of the aims that it reaches."""

    def __init__(self, value: Any, reached: list[int], write: Callable[[Any], str]) -> None:
        self.value, self.reached, self._write = value, reached, write
        self.bits = sum(1 << aim for aim in reached)

    @cached_property
    def text(self) -> str:
        return self._write(self.value)


class Supply:
    """The candidates that one version of a problem's generator offers."""

    def __init__(self, problem: ProblemBase, version: int) -> None:
        self.problem, self._version = problem, version
        self.aims = problem._definition.generator(version).aims()
        self._indices = {name: index for index, name in enumerate(self.aims)}

    def batch(
        self, subtask: Subtask, seed: int, slot: int, slots: int, batch: int
    ) -> list[Candidate]:
        """One batch of the inputs that could be case `slot` of `slots`."""
        generator = self.problem._within(subtask)._definition.generator(self._version)
        return list(map(self.candidate, generator.candidates(seed, slot, slots, batch)))

    def candidate(self, value: Any) -> Candidate:
        # Situations that were named after this version came out must not sway it.
        definition, indices = self.problem._definition, self._indices
        reached = [indices[name] for name in definition.reached(value) if name in indices]
        return Candidate(value, reached, definition.write)
