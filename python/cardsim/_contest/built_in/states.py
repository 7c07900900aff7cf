"""What `check_engine` needs to know of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from cardsim._views.replay import Replay

# Stands for the state after a step that the rules leave open.
UNDEFINED = object()


class States(ABC):
    """A game's states, as plain values that are compared with ``==``.

    Attributes:
        shape: What an engine has to yield, in words.
        has_pick_up: Whether players pick up cards, which an engine may do in another order.
    """

    shape: str
    has_pick_up = False

    @abstractmethod
    def steps(self, game: Any) -> tuple[tuple[Any, ...], Iterable[Any]]:
        """An engine's arguments, and our state after each step, then None if the game stops."""

    @abstractmethod
    def state(self, yielded: Any) -> Any:
        """Copy what an engine has yielded into a state, or raise if it is not one."""

    @abstractmethod
    def text(self, state: Any) -> str:
        """A state, for a person to read."""

    @abstractmethod
    def replay(self, game: Any) -> Replay:
        """The game, step by step."""

    def games(self, value: Any) -> Iterable[Any]:
        """An input's games, each as an input of its own."""
        return [value]

    def is_reordered(self, game: Any, ours: Any, theirs: Any) -> bool:
        """Whether two states after a game's first step differ only in the order of picking up."""
        return False

    def resumed(self, state: Any) -> Any:
        """The game that starts in a state, if one can."""
        return None

    def controls(self, game: Any) -> Sequence[Any]:
        """If a game can be thinned: the plainest first step with its cards, and with fewer."""
        return ()

    def thinned(self, game: Any) -> Iterable[Any]:
        """The game with parts taken out, even where the statement would not allow that."""
        return ()
