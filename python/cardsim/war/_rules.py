"""Rules and decks. The engine knows the enums' members by their names."""

from __future__ import annotations

import math
from dataclasses import dataclass

from cardsim._arguments import expect, expect_fields, shown, whole
from cardsim._stored import Named, Value

_MAX_FACE_DOWN = 1000
_MAX_DECK = 10_000
_ACE = 14


class PickUp(Named):
    """The order in which the table goes under the winner's hand."""

    NATURAL = 1
    """The winning card, the losing card, and so on down both players' stacks."""
    LOSER_FIRST = 2
    """The same, but the loser's card of each pair first."""
    A_FIRST = 3
    """All of A's cards in the order played, then all of B's."""
    SORTED = 4
    """Highest first."""
    AS_PLAYED = 5
    """A's first card, B's first, A's second, and so on, whoever wins."""
    RANDOM = 6
    """Shuffled, as the `seed` of the game says. No such game is ever proven endless."""
    WON_PILE = 7
    """On a second pile. A player who must lay a card from an empty hand first shuffles that pile,
    as the `seed` of the game says, and takes it as their hand."""

    @property
    def _shuffles(self) -> bool:
        return self in (PickUp.RANDOM, PickUp.WON_PILE)


class RunOut(Named):
    """What happens to a player who has no card to lay during a tie."""

    LOSES = 1
    """That player loses. If both run out at the same moment, it is a draw."""
    DRAW = 2
    """The game is a draw, whoever runs out."""
    SHORTENS = 3
    """Both lay only as many face-down cards as leave that player one to flip. A player with no
    card at all loses; both at once is a draw."""
    LAST_CARD = 4
    """The same, but only the player who is short lays fewer."""


class Dealing(Named):
    """How the hands relate to the deck."""

    HALVES = 1
    """The whole deck, half to each player."""
    ANY_SPLIT = 2
    """The lowest two or more ranks of the deck, split in any way."""
    ANY_CARDS = 3
    """Any of the deck's ranks, any number of times."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Value):
    """One version of War. The defaults are UVa 1145's.

    Attributes:
        face_down: The cards that each player lays unseen after a tie.
        upset: A low card and the one high card that it beats, such as ``(0, 9)``.
    """

    face_down: int = 0
    pick_up: PickUp = PickUp.NATURAL
    run_out: RunOut = RunOut.LOSES
    upset: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "face_down", whole("face_down", self.face_down, 0, _MAX_FACE_DOWN))
        expect_fields(self, pick_up=PickUp, run_out=RunOut)
        if self.upset is not None:
            if not isinstance(self.upset, tuple | list) or len(self.upset) != 2:
                raise TypeError(f"upset must be a (low, high) pair, not {shown(self.upset)}")
            low = whole("the low card of upset", self.upset[0], 0, 254)
            high = whole("the high card of upset", self.upset[1], low + 1, 255)
            object.__setattr__(self, "upset", (low, high))

    def __repr__(self) -> str:
        preset = _PRESETS.get(self)
        return f"war.{preset}" if preset else super().__repr__()


UVA1145 = Rules()
CF546C = Rules(pick_up=PickUp.LOSER_FIRST)
DRUNKARD = Rules(pick_up=PickUp.A_FIRST, upset=(0, 9))
CODINGAME = Rules(face_down=3, pick_up=PickUp.A_FIRST, run_out=RunOut.DRAW)
HS08WAR = Rules(face_down=1)
SORTED = Rules(pick_up=PickUp.SORTED)
_PRESETS = {value: name for name, value in list(globals().items()) if isinstance(value, Rules)}


def refuse_random(rules: Rules, what: str) -> None:
    """Check rules for something that needs a deal to have one outcome."""
    expect("rules", rules, Rules)
    if rules.pick_up._shuffles:
        raise ValueError(
            f"{what} cannot use PickUp.{rules.pick_up.name}, since the hands alone then do not "
            "decide how a game goes on; Game, play, simulate, simulate_each and play_each can. To "
            "check an engine that shuffles, leave pick_up out and give check_engine any_order=True"
        )


@dataclass(frozen=True, init=False, repr=False)
class Deck(Value):
    """`suits` cards of each of `ranks` ranks. A is dealt the first half, rounded up.

    Attributes:
        lowest: The lowest rank. By default a deck of several suits is of playing cards that end
            at the ace, 14; a deck of one suit, or of over 13 ranks, is numbered from 0.
    """

    ranks: int
    suits: int
    lowest: int

    def __init__(self, ranks: int = 8, suits: int = 4, lowest: int | None = None) -> None:
        ranks = whole("ranks", ranks, 1, 256)
        suits = whole("suits", suits, 1, _MAX_DECK // ranks)
        if lowest is None:
            lowest = _ACE + 1 - ranks if suits > 1 and ranks < _ACE else 0
        vars(self).update(ranks=ranks, suits=suits, lowest=whole("lowest", lowest, 0, 256 - ranks))

    @property
    def size(self) -> int:
        """The number of cards."""
        return self.ranks * self.suits

    @property
    def deals(self) -> int:
        """The number of distinct deals; suits do not count."""
        orders_of_suits: int = math.factorial(self.suits) ** self.ranks
        return math.factorial(self.size) // orders_of_suits


PIQUET = Deck()
