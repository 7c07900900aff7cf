"""The base of `war.Problem` and `hearthstone.Problem`."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from cardsim._contest.built_in.native import Native
from cardsim._contest.model.generator import Generator
from cardsim._core import Random

if TYPE_CHECKING:
    from cardsim._contest.built_in.states import States

_AIMED_SLOTS = 20


class BuiltIn(Native):
    """A problem about a game whose engine is cardsim's."""

    def aimed(self, random: Random, size: float) -> Any:
        """Return one input such as a suite has, as `parse` would, for a `CustomProblem.generate`.

        `size` runs from 0.0, tiny, to 1.0, the limits.
        """
        if not 0 <= size <= 1:
            raise ValueError(f"size must be from 0.0 to 1.0, not {size!r}")
        seed = int(random.random() * 2**53)
        slot = round(math.sqrt(size) * (_AIMED_SLOTS - 1))
        [value] = self._candidates_().candidates(seed, slot, _AIMED_SLOTS, 0, 1)
        return self.parse(self._write_(value))

    def check_engine(
        self,
        engine: Callable[..., Iterable[Any]],
        *,
        seed: int = 0,
        games: int = 500,
        any_order: bool = False,
    ) -> None:
        """Compare your own engine with ours after every step of many games.

        `engine` is a generator function that plays one game, and yields its state after each step.
        The manual's page on test harnesses gives each game's arguments and state. If it returns a
        winner, that is checked too. With `any_order`, an engine for War may pick up the table in
        any order, keep a won pile, or shuffle the winner's hand.

        Raises:
            EngineMismatch: With a shrunk game, its first wrong step, and both states.
        """
        __tracebackhide__ = True
        from cardsim._contest.built_in.engine import EngineCheck

        EngineCheck(self, self._states_(), engine, any_order).run(seed, games)

    @abstractmethod
    def _states_(self) -> States:
        """The game's states, for `check_engine`."""

    def _own_(self, method: str) -> Callable[..., Any] | None:
        """A method of the layout, if a setter's subclass has its own version of it."""
        return getattr(self, method) if self._has_(method) else None

    def _original_(self, built_ins: Iterable[BuiltIn]) -> str:
        """The name of the built-in problem with the same class, rules and ranges; empty if none."""
        kin = (each for each in built_ins if type(each) is type(self))
        return next((each.name for each in kin if each._game_() == self._game_()), "")

    def _generator_(self) -> Generator:
        from cardsim._contest.built_in.generator import AimedGenerator

        return AimedGenerator(self)
