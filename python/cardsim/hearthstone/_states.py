"""Hearthstone's states, for `check_engine`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from cardsim._contest.built_in.states import States
from cardsim._core import Commands
from cardsim._views.replay import Replay
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import Position, Rules, Side


@dataclass
class HearthstoneStates(States):
    """A state is the two sides."""

    rules: Rules

    shape = "two sides, each a hero's health and the minions as (attack, health) pairs"

    def steps(self, game: Commands) -> tuple[tuple[list[Command]], Iterator[object]]:
        ours = Game(self.rules)
        script = Script._of(game)
        states = (self.state(ours.position) for _ in ours.steps(script))
        return (list(script),), chain(states, [None])

    def state(self, yielded: Any) -> tuple[Side, Side]:
        sides = (yielded.first, yielded.second) if isinstance(yielded, Position) else yielded
        first, second = (side if isinstance(side, Side) else Side(*side) for side in sides)
        return first, second

    def text(self, state: tuple[Side, Side]) -> str:
        return f"first:  {state[0]}\nsecond: {state[1]}"

    def replay(self, game: Commands) -> Replay:
        return Game(self.rules).replay(Script._of(game))
