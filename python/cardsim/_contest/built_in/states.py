"""What `check_engine` needs to know of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from cardsim._views.replay import Replay

# Stands for the state after a step that the rules leave open.
UNDEFINED = object()


class OurSide(ABC):
    """Our side of one game, which is played beside an engine's.

    Attributes:
        latest: The last position that can start a game, as an input.
        is_endless: Whether the game has gone on for long enough to stop comparing.
        otherwise: After an `UNDEFINED` step that a shuffle could have avoided, our state then.
        results: Once the game is over, those that an engine may return.
    """

    latest: Any
    is_endless = False
    otherwise: Any = None
    results: Sequence[object] = ()

    @abstractmethod
    def step(self, theirs: Any) -> Any:
        """Our next state, or None if the game is over. It is `theirs` if the rules allow that."""


class States(ABC):
    """A game's states, as plain values that are compared with ``==``.

    Attributes:
        shape: What an engine has to yield, in words.
        returns: What an engine may return, in words.
        has_pick_up: Whether players pick up cards, which an engine may do in another order.
    """

    shape: str
    returns: str
    has_pick_up = False

    @abstractmethod
    def arguments(self, game: Any) -> tuple[Any, ...]:
        """What an engine is called with."""

    @abstractmethod
    def our_side(self, game: Any, any_order: bool) -> OurSide:
        """Our side of the game."""

    @abstractmethod
    def result(self, returned: object) -> object:
        """What an engine has returned, as one of our side's `results`; None if it is not one."""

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

    def learn(self, game: Any, ours: Any, theirs: Any) -> bool:
        """Whether two such states show a way of shuffling. It is allowed from then on."""
        return False

    def controls(self, game: Any) -> Sequence[Any]:
        """If a game can be thinned: the plainest first step with its cards, and with fewer."""
        return ()

    def thinned(self, game: Any) -> Iterable[Any]:
        """The game with parts taken out, even where the statement would not allow that."""
        return ()
