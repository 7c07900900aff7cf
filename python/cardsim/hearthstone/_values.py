"""Rules, positions, and what commands report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cardsim import _core
from cardsim._arguments import expect, shown, whole
from cardsim._stored import Named, Value, record


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Value):
    """One version of the game. The defaults are the statement's.

    Attributes:
        row_size: The most minions in a row.
        shielded: Whether a hero can be attacked only when it has no minions.
        lenient: Whether a summon past the right end appends, a minion with no attack may fight,
            and play goes on after a hero's death. The first hero to die has lost.
    """

    hero_health: int = 30
    row_size: int = 7
    shielded: bool = False
    lenient: bool = False

    def __post_init__(self) -> None:
        for name, most in [("hero_health", _core.MAX_STAT), ("row_size", _core.MAX_ROW)]:
            object.__setattr__(self, name, whole(name, getattr(self, name), 1, most))
        expect("shielded", self.shielded, bool)
        expect("lenient", self.lenient, bool)

    def __repr__(self) -> str:
        preset = next((name for name, rules in _PRESETS.items() if rules == self), None)
        return f"hearthstone.{preset}" if preset else super().__repr__()


OFFICIAL = Rules()
SHIELDED = Rules(shielded=True)
LENIENT = Rules(lenient=True)
_PRESETS = {name: value for name, value in list(globals().items()) if isinstance(value, Rules)}


class Player(Named):
    """One of the two players."""

    FIRST = 1
    SECOND = 2

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.SECOND if self is Player.FIRST else Player.FIRST


PLAYERS = tuple(Player)


@record
class Minion(NamedTuple):
    """A minion's numbers."""

    attack: int
    health: int

    def __str__(self) -> str:
        return f"{self.attack}/{self.health}"


def _number(name: str, value: int) -> int:
    """A number that the engine can take. The rules decide whether it is legal."""
    return whole(name, value, -(2**63), 2**63 - 1)


def _minion(pair: tuple[int, int]) -> Minion:
    try:
        attack, health = pair
    except (TypeError, ValueError):
        raise TypeError(f"minions must be (attack, health) pairs, not {shown(pair)}") from None
    return Minion(_number("attack", attack), _number("health", health))


@dataclass(frozen=True, init=False, repr=False)
class Side(Value):
    """A hero's health, and the minions from the left, which may be given as (attack, health)."""

    hero: int
    minions: tuple[Minion, ...]

    def __init__(self, hero: int, minions: Sequence[tuple[int, int]] = ()) -> None:
        vars(self).update(hero=_number("hero", hero), minions=tuple(map(_minion, minions)))

    @classmethod
    def _of(cls, hero: int, minions: Sequence[tuple[int, int]]) -> Side:
        """A side from the engine, which needs no checks."""
        side = cls.__new__(cls)
        vars(side).update(hero=hero, minions=tuple(map(Minion._make, minions)))
        return side

    def __str__(self) -> str:
        return f"hero {self.hero}, minions {' '.join(map(str, self.minions)) or 'none'}"


@dataclass(frozen=True, repr=False)
class Position(Value):
    """A hashable snapshot of a game; ``position[player]`` is that player's side."""

    first: Side
    second: Side
    turn: Player = Player.FIRST
    winner: Player | None = None

    def __post_init__(self) -> None:
        for name, kind in [("first", Side), ("second", Side), ("turn", Player)]:
            expect(name, getattr(self, name), kind)
        if self.winner is not None:
            expect("winner", self.winner, Player)

    def __getitem__(self, player: Player) -> Side:
        expect("player", player, Player)
        return self.first if player is Player.FIRST else self.second

    def __str__(self) -> str:
        state = f"{self.winner} player has won" if self.winner else f"{self.turn} player is to move"
        return f"first:  {self.first}\nsecond: {self.second}\nthe {state}"


@record
class Summoned(NamedTuple):
    """A minion has entered at `position`."""

    player: Player
    position: int
    attack: int
    health: int

    def __str__(self) -> str:
        return f"the {self.player} player summons {self.attack}/{self.health} at {self.position}"


@record
class Fought(NamedTuple):
    """An attack has been made. The positions are those before it; defender 0 is the hero.

    Attributes:
        winner: Not None once the game is over.
    """

    player: Player
    attacker: int
    defender: int
    damage_dealt: int
    damage_taken: int
    attacker_died: bool
    defender_died: bool
    winner: Player | None

    def __str__(self) -> str:
        target = f"minion {self.defender}" if self.defender else "the hero"
        blow = f"minion {self.attacker} deals {self.damage_dealt} to {target}"
        parts = [f"the {self.player} player's {blow}"]
        parts += [f" and takes {self.damage_taken}"] if self.defender else []
        parts += ["; the attacker dies"] if self.attacker_died else []
        parts += (
            [f"; the {'defender' if self.defender else 'hero'} dies"] if self.defender_died else []
        )
        return "".join(parts)


@record
class TurnEnded(NamedTuple):
    """`player` has passed the turn."""

    player: Player

    def __str__(self) -> str:
        return f"the {self.player} player ends the turn"


_core.register_hearthstone(PLAYERS, tuple(map(TurnEnded, Player)), Summoned, Fought)

Event: TypeAlias = Summoned | Fought | TurnEnded
"""What a command reports."""
