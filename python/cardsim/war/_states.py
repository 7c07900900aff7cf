"""War's states, for `check_engine`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardsim import _core
from cardsim._contest.built_in.states import UNDEFINED, States
from cardsim._core import Deals
from cardsim._views.replay import Replay
from cardsim.war._game import Game
from cardsim.war._rules import Deck, Rules
from cardsim.war._values import Deal


@dataclass
class WarStates(States):
    """A state is the two hands. A game is an input of one deal."""

    rules: Rules
    deck: Deck

    shape = "A's hand and B's, each with its top card first"
    has_pick_up = True

    def steps(self, game: Deals) -> tuple[tuple[list[int], ...], Iterator[object]]:
        return tuple(map(list, game[0])), _states(Game(*game[0], self.rules))

    def state(self, yielded: Any) -> Deal:
        a, b = yielded
        return _core.hand(a), _core.hand(b)

    def text(self, state: Deal) -> str:
        return f"A: {list(state[0])}\nB: {list(state[1])}"

    def replay(self, game: Deals) -> Replay:
        return Game(*game[0], self.rules).replay()

    def games(self, value: Deals) -> list[Deals]:
        return [Deals([deal]) for deal in value]

    def is_reordered(self, game: Deals, ours: Deal, theirs: Deal) -> bool:
        laid = max(len(before) - len(after) for before, after in zip(game[0], ours, strict=True))
        return all(
            one[: len(before) - laid] == other[: len(before) - laid]
            and sorted(one) == sorted(other)
            for before, one, other in zip(game[0], ours, theirs, strict=True)
        )

    def resumed(self, state: Deal) -> Deals | None:
        return Deals([state]) if all(state) else None

    def controls(self, game: Deals) -> list[Deals]:
        a, b = game[0]
        low = self.deck.lowest
        high = low + self.deck.ranks - 1
        return [Deals([((high, *a[cut:]), (low, *b[cut:]))]) for cut in (1, 2)]

    def thinned(self, game: Deals) -> Iterator[Deals]:
        a, b = game[0]
        most = max(len(a), len(b))
        for run in (2**power for power in reversed(range(most.bit_length()))):
            for at in range(0, most, max(1, run // 8)):
                less_a, less_b = (hand[:at] + hand[at + run :] for hand in (a, b))
                gone = a[at : at + run] + b[at : at + run]
                moved = (less_a + gone, less_b), (less_a, less_b + gone)
                for deal in ((less_a, less_b), (less_a, b), (a, less_b), *moved):
                    if all(deal) and deal != (a, b):
                        yield Deals([deal])


def _states(game: Game) -> Iterator[object]:
    for played in game:
        # No rule says where the cards of a round that nobody can finish are left.
        yield game.hands if played.winner else UNDEFINED
    if not (game.outcome and game.outcome.cycle):
        yield None
