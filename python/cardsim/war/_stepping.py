"""War for `Problem.check_engine`: a step is a round, and a state is both hands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cardsim import _core
from cardsim._core import Deals
from cardsim._definition.stepping import UNDEFINED, Stepping
from cardsim.war._game import Game
from cardsim.war._rules import Rules
from cardsim.war._values import Deal


class Rounds(Stepping[Deals]):
    """The states of one deal."""

    shape = "A's hand and B's, each with its top card first"

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def games(self, value: Deals) -> list[Deals]:
        return [Deals([deal]) for deal in value]

    def arguments(self, game: Deals) -> tuple[list[int], ...]:
        return tuple(map(list, game[0]))

    def states(self, game: Deals) -> Iterator[object]:
        ours = Game(*game[0], self._rules)
        for played in ours:
            # No rule says where the cards of a round that nobody can finish are left.
            yield ours.hands if played.winner else UNDEFINED
        if not (ours.outcome and ours.outcome.cycle):
            yield None

    def state_of(self, yielded: Any) -> Deal:
        a, b = yielded
        return _core.hand(a), _core.hand(b)

    def text(self, state: Deal) -> str:
        return f"A: {list(state[0])}\nB: {list(state[1])}"
