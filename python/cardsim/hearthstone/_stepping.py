"""Hearthstone for `Problem.check_engine`: a step is a command, and a state is both sides."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardsim import _core
from cardsim._definition.stepping import Stepping
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import Position, Rules, Side


class Commands(Stepping[_core.Commands]):
    """The states of one script."""

    shape = "two sides, each a hero's health and the minions as (attack, health) pairs"

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def games(self, value: _core.Commands) -> list[_core.Commands]:
        return [value]

    def arguments(self, game: _core.Commands) -> tuple[list[Command]]:
        return (list(Script._of(game)),)

    def states(self, game: _core.Commands) -> Iterator[tuple[Side, Side] | None]:
        ours = Game(self._rules)
        for _ in ours.steps(Script._of(game)):
            yield self.state_of(ours.position)
        yield None

    def state_of(self, yielded: Any) -> tuple[Side, Side]:
        sides = (yielded.first, yielded.second) if isinstance(yielded, Position) else yielded
        first, second = (side if isinstance(side, Side) else Side(*side) for side in sides)
        return first, second

    def text(self, state: tuple[Side, Side]) -> str:
        return f"first:  {state[0]}\nsecond: {state[1]}"
