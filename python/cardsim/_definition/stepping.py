"""What a game tells the check of a user's engine, which compares states step by step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

Input = TypeVar("Input")

# Stands for the state after a step that the rules leave open.
UNDEFINED = object()


class Stepping(Protocol[Input]):
    """A game's states, as plain values that are compared with ``==``.

    Attributes:
        shape: What an engine has to yield, in words.
    """

    shape: str

    def games(self, value: Input) -> Iterable[Input]:
        """An input's games, each as an input of its own."""

    def arguments(self, game: Input) -> tuple[Any, ...]:
        """What an engine is called with, as new objects that it may change."""

    def states(self, game: Input) -> Iterator[Any]:
        """Our state after each step, and then None if the game is one that stops."""

    def state_of(self, yielded: Any) -> Any:
        """Copy what an engine has yielded into a state, or raise if it is not one."""

    def text(self, state: Any) -> str:
        """A state, for a person to read."""
