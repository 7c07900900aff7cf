"""What a game of War reports."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from cardsim import _core
from cardsim._arguments import counted
from cardsim._stored import Named, Value, record

Cards: TypeAlias = tuple[int, ...]
Deal: TypeAlias = tuple[Cards, Cards]
"""A's hand and B's, top card first."""
Hand: TypeAlias = str | Iterable[int]

_LETTERS = dict(enumerate("23456789TJQKA", 2))


class Player(Named):
    """One of the two players."""

    A = 1
    B = 2

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.B if self is Player.A else Player.A


class Verdict(Named, IntEnum):
    """Who won. The members are ints, so they compare with the arrays of `simulate_each`."""

    A_WINS = 1
    B_WINS = 2
    DRAW = 3
    ENDLESS = 4


class Ending(Named, IntEnum):
    """Why a game stopped."""

    # Numbered after the verdicts, so that no ending equals one.
    ALL_CARDS = 5
    """The winner took every card."""
    RAN_OUT = 6
    """A player ran out of cards in a tie."""
    CYCLE = 7
    """A position came back."""


@dataclass(frozen=True, repr=False)
class Cycle(Value):
    """The position after `start` rounds is the first that comes back, `period` rounds later."""

    start: int
    period: int


@dataclass(frozen=True, repr=False)
class Outcome(Value):
    """How a game came out. An endless game is counted up to its first repeated position.

    Attributes:
        rounds: A last round that nobody could finish counts too.
        flips: The pairs of cards shown; face-down cards are not shown.
        deepest_tie: The most ties in one round.
    """

    verdict: Verdict
    ending: Ending
    rounds: int
    flips: int
    deepest_tie: int
    cycle: Cycle | None = None

    @property
    def winner(self) -> Player | None:
        """The winner, if there is one."""
        return {Verdict.A_WINS: Player.A, Verdict.B_WINS: Player.B}.get(self.verdict)

    def __str__(self) -> str:
        if self.cycle:
            start, period = (counted(n, "round") for n in (self.cycle.start, self.cycle.period))
            return f"endless: after {start}, the position comes back every {period}"
        if self.verdict is Verdict.ENDLESS:
            return f"stopped after {counted(self.rounds, 'round')}, and called endless"
        if not self.winner:
            who = "a draw, by running out in a tie"
        elif self.ending is Ending.ALL_CARDS:
            who = f"{self.verdict}, taking every card"
        else:
            who = f"{self.verdict}, as the other runs out in a tie"
        return f"{who}: {counted(self.rounds, 'round')}, {counted(self.flips, 'flip')}"


@record
class Round(NamedTuple):
    """One round.

    Attributes:
        number: Counted from 1.
        laid: What A and B laid, in order, face-down cards included.
        ties: The flips that showed equal cards.
        winner: Who took the table; None if a player ran out.
        taken: The table, in the order that it went under the winner's hand.
    """

    number: int
    laid: Deal
    ties: int
    winner: Player | None
    taken: Cards

    def __str__(self) -> str:
        a, b, taken = spelled(*self.laid, self.taken)
        end = f"{self.winner} takes {taken}" if self.winner else "out of cards in a tie"
        return f"round {self.number}: A lays {a}, B lays {b}; {end}"


def letters(hand: Hand) -> str:
    """Return a hand of playing cards, 2 to 14, as a word such as ``"JJ7T"``."""
    cards = _core.hand(hand)
    for card in cards:
        if card not in _LETTERS:
            raise ValueError(f"card {card} has no letter; only 2 to 14 have")
    return "".join(_LETTERS[card] for card in cards)


def are_playing_cards(*hands: Cards) -> bool:
    """Whether letters can stand for all these cards."""
    return all(card in _LETTERS for hand in hands for card in hand)


def spelled(*hands: Cards) -> list[str]:
    """The hands with spaces between the cards: letters if they all have one, or else numbers."""
    name = _LETTERS.__getitem__ if are_playing_cards(*hands) else str
    return [" ".join(map(name, hand)) for hand in hands]


def with_pile(hand: str, pile: str) -> str:
    """A hand, and after a bar its won pile, if it has one."""
    return f"{hand} | {pile}".lstrip() if pile else hand


def flip_places(played: Round, face_down: int) -> list[set[int]]:
    """The places of the face-up cards among those that A laid, and B. A short hand's come early."""
    flips = range(played.ties + bool(played.winner))
    return [{min(flip * (face_down + 1), len(laid) - 1) for flip in flips} for laid in played.laid]


_core.register_war(tuple(Player), Round, Verdict, Ending, Cycle, Outcome)
