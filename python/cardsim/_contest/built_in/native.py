"""A problem whose inputs the engine holds as values of its own."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from cardsim._contest.api.problem import Problem
from cardsim._source import Source


class Candidates(Protocol):
    """The engine's generator of valid, aimed inputs."""

    def aims(self) -> Sequence[str]:
        """The situations that a suite tries to reach, in a fixed order."""

    def candidates(
        self, seed: int, slot: int, slots: int, batch: int, most: int | None = None
    ) -> Sequence[Any]:
        """One batch of the inputs that could be case `slot` of `slots`; later slots are larger."""

    def stress_input(self, seed: int, index: int) -> Any:
        """Input `index` of a stress run, in which sizes vary."""

    def sample(self) -> Any:
        """An input that a person can follow by hand."""

    def slowest(self, seed: int) -> Any:
        """An input that takes a solution as long as the limits allow."""


class Native(Problem):
    """Implements the hooks that take text, by way of hooks that take the engine's values."""

    @property
    @abstractmethod
    def _native(self) -> Any:
        """The engine's own form of the problem."""

    @abstractmethod
    def _value_(self, text: Source) -> Any:
        """Read an input, forgiving its form."""

    @abstractmethod
    def _write_(self, value: Any) -> str:
        """The reverse of `_value_`."""

    @abstractmethod
    def _candidates_(self) -> Candidates:
        """The engine's generator."""

    @abstractmethod
    def _reached_(self, value: Any | None) -> Iterable[str]:
        """The situations that an input reaches; for None, all that there are."""

    @abstractmethod
    def _simplify_(self, value: Any, fails: Callable[[Any], bool]) -> None:
        """As `_shrink_`."""

    def _rewritten_(self, text: Source) -> str:
        return self._write_(self._value_(text))

    def _situations_(self, text: Source | None = None) -> Iterable[str]:
        return self._reached_(None if text is None else self._value_(text))

    def _shrink_(self, text: str, fails: Callable[[str], bool], poll: object) -> None:
        self._simplify_(self._value_(text), lambda value: fails(self._write_(value)))
