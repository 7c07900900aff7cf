"""The methods that a setter writes for a game of their own."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from cardsim._contest.api.problem import Problem
from cardsim._core import Random, Scanner


class Methods(Problem):
    """The base of `CustomProblem`, which adds what cardsim makes of these methods."""

    patience: ClassVar[float] = 10.0

    @abstractmethod
    def read(self, scanner: Scanner) -> Any:
        """Return the value of an input."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """Return the input that holds a value."""

    def answer(self, value: Any) -> str:
        """Return the output, or raise `RuleError` if the input is illegal.

        Leave it out to have the program in the field `solution` answer.
        """
        return self.solve(self.write(value))

    @abstractmethod
    def generate(self, random: Random, size: float) -> Any:
        """Return the value of one valid input. `size` runs from 0.0, tiny, to 1.0, the limits."""

    def situations(self, value: Any) -> Mapping[str, object] | Iterable[str]:
        """Optional: map the name of each situation to whether this input reaches it."""
        return {}

    def steps(self, value: Any) -> Iterable[str]:
        """Optional: yield each step of the game in words, for replays and stress reports."""
        return ()

    def check(self, value: Any, output: str, answer: str) -> bool:
        """Optional: whether an output is right, where it need not equal the answer."""
        return output.split() == answer.split()
