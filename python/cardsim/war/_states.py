"""War's states, for `check_engine`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardsim import _core
from cardsim._contest.built_in.states import OurSide, States
from cardsim._core import Deals
from cardsim._views.replay import Replay
from cardsim.war._game import Game
from cardsim.war._our_side import InAnyOrder, InOrder
from cardsim.war._rules import Deck, Rules
from cardsim.war._values import Cards, Deal, Player, Verdict


@dataclass
class WarStates(States):
    """A state is the two hands. A game is an input of one deal."""

    rules: Rules
    deck: Deck
    shuffles_hand: bool = False

    shape = "A's hand and B's, each with its top card first and any won pile last"
    returns = "a war.Player or a war.Verdict"
    has_pick_up = True

    def arguments(self, game: Deals) -> tuple[list[int], ...]:
        return tuple(map(list, game[0]))

    def our_side(self, game: Deals, any_order: bool) -> OurSide:
        if any_order:
            return InAnyOrder(game, self.rules, self.shuffles_hand)
        return InOrder(game, self.rules)

    def result(self, returned: object) -> Verdict | None:
        if isinstance(returned, Player):
            return Verdict[f"{returned.name}_WINS"]
        return returned if isinstance(returned, Verdict) else None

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

    def learn(self, game: Deals, ours: Deal, theirs: Deal) -> bool:
        played = Game(*game[0], self.rules).step()
        winner = int(played.winner is Player.B)
        if sorted(ours[winner]) != sorted(theirs[winner]):
            return False
        is_shuffled = _is_shuffled(ours[winner][: -len(played.taken)], theirs[winner])
        self.shuffles_hand |= is_shuffled
        return is_shuffled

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


def _is_shuffled(old: Cards, hand: Cards) -> bool:
    """Whether no plain slip explains the new order of a hand's `old` cards."""
    cards = iter(hand)
    is_in_order = all(card in cards for card in old)
    is_turned = any(bytes(run) in bytes(hand * 2) for run in (old, old[::-1]))
    is_sorted = tuple(sorted(hand)) in (hand, hand[::-1])
    return not (is_in_order or is_turned or is_sorted)
