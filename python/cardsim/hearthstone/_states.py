"""Hearthstone's states, for `check_engine`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardsim._contest.built_in.states import OurSide, States
from cardsim._core import Commands
from cardsim._views.replay import Replay
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import Player, Position, Rules, Side


@dataclass
class HearthstoneStates(States):
    """A state is the two sides."""

    rules: Rules

    shape = "two sides, each a hero's health and the minions as (attack, health) pairs"
    returns = "a hearthstone.Player"

    def arguments(self, game: Commands) -> tuple[list[Command]]:
        return (list(Script._of(game)),)

    def our_side(self, game: Commands, any_order: bool) -> OurSide:
        return _Scripted(game, self.rules)

    def result(self, returned: object) -> Player | None:
        return returned if isinstance(returned, Player) else None

    def state(self, yielded: Any) -> tuple[Side, Side]:
        sides = (yielded.first, yielded.second) if isinstance(yielded, Position) else yielded
        first, second = (side if isinstance(side, Side) else Side(*side) for side in sides)
        return first, second

    def text(self, state: tuple[Side, Side]) -> str:
        return f"first:  {state[0]}\nsecond: {state[1]}"

    def replay(self, game: Commands) -> Replay:
        return Game(self.rules).replay(Script._of(game))


class _Scripted(OurSide):
    def __init__(self, game: Commands, rules: Rules) -> None:
        self.latest = game
        self._game = Game(rules)
        self._events = self._game.steps(Script._of(game))

    def step(self, theirs: object) -> tuple[Side, Side] | None:
        if next(self._events, None) is None:
            self.results = [self._game.winner]
            return None
        position = self._game.position
        return position.first, position.second
