"""Rules, positions, and what commands report."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from cardsim import _core
from cardsim._arguments import expect, expect_fields, shown, whole
from cardsim._stored import Named, Value, record


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Value):
    """One version of the game. The defaults are the statement's.

    Attributes:
        row_size: The most minions in a row.
        shielded: Whether a hero can be attacked only when it has no minions.
        lenient: Whether a summon past the right end appends, a minion with no attack may fight,
            and play goes on after a hero's death. The first hero to die has lost.
        attacks_per_turn: How often one minion may attack in a turn; None for no limit.
        summoning_sickness: Whether a minion may not attack in the turn in which it arrives.
    """

    hero_health: int = 30
    row_size: int = 7
    shielded: bool = False
    lenient: bool = False
    attacks_per_turn: int | None = None
    summoning_sickness: bool = False

    _quiet = ("attacks_per_turn", "summoning_sickness")

    def __post_init__(self) -> None:
        vars(self).update(
            hero_health=whole("hero_health", self.hero_health, 1, _core.MAX_STAT),
            row_size=whole("row_size", self.row_size, 1, _core.MAX_ROW),
        )
        expect_fields(self, shielded=bool, lenient=bool, summoning_sickness=bool)
        if self.attacks_per_turn is not None:
            limit = whole("attacks_per_turn", self.attacks_per_turn, 1, _core.MAX_ATTACKS)
            object.__setattr__(self, "attacks_per_turn", limit)

    def __repr__(self) -> str:
        preset = _PRESETS.get(self)
        return f"hearthstone.{preset}" if preset else super().__repr__()


OFFICIAL = Rules()
SHIELDED = Rules(shielded=True)
LENIENT = Rules(lenient=True)
_PRESETS = {value: name for name, value in list(globals().items()) if isinstance(value, Rules)}


class Player(Named):
    """One of the two players."""

    FIRST = 1
    SECOND = 2

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.SECOND if self is Player.FIRST else Player.FIRST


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

    def __str__(self) -> str:
        return f"hero {self.hero}, minions {' '.join(map(str, self.minions)) or 'none'}"


@dataclass(frozen=True, repr=False, eq=False)
class Position(Value):
    """A hashable snapshot of a game; ``position[player]`` is that player's side.

    Attributes:
        attacked: Under `attacks_per_turn`, the positions of the minions of the player to move
            that have attacked in this turn, once for each attack.
        asleep: Under `summoning_sickness`, the positions of those that have arrived in this turn.
    """

    first: Side
    second: Side
    turn: Player = Player.FIRST
    winner: Player | None = None
    attacked: Sequence[int] = ()
    asleep: Sequence[int] = ()

    _quiet = ("attacked", "asleep")

    def __post_init__(self) -> None:
        expect_fields(self, first=Side, second=Side, turn=Player, winner=Player | None)
        size = len(self[self.turn].minions)
        for name in self._quiet:
            expect(name, getattr(self, name), Iterable, "list of positions")
            places = [whole(f"a position in {name}", at, 1, size) for at in getattr(self, name)]
            vars(self)[name] = tuple(sorted({*places} if name == "asleep" else places))

    @cached_property
    def _snapshot(self) -> _core.Snapshot:
        return _core.Snapshot(self)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # A position from a game has only its snapshot, until a side is asked for.
            if name not in ("first", "second") or "_snapshot" not in vars(self):
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault(name, getattr(self._snapshot, name))

    def __eq__(self, other: Any) -> bool:
        return self._snapshot == other._snapshot if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._snapshot)

    def __getitem__(self, player: Player) -> Side:
        expect("player", player, Player)
        return self.first if player is Player.FIRST else self.second

    def __str__(self) -> str:
        state = f"{self.winner} player has won" if self.winner else f"{self.turn} player is to move"
        for name in self._quiet:
            places = getattr(self, name)
            if places:
                state += f"; {name}: {' '.join(map(str, places))}"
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
        text = f"the {self.player} player's minion {self.attacker}"
        text += f" deals {self.damage_dealt} to {target}"
        if self.defender:
            text += f" and takes {self.damage_taken}"
        if self.attacker_died:
            text += "; the attacker dies"
        if self.defender_died:
            text += "; the defender dies" if self.defender else "; the hero dies"
        return text


@record
class TurnEnded(NamedTuple):
    """`player` has passed the turn."""

    player: Player

    def __str__(self) -> str:
        return f"the {self.player} player ends the turn"


@record
class PlayOuts(NamedTuple):
    """What came of `Game.play_outs`.

    Attributes:
        unfinished: The games that nobody had won after `max_commands`.
        commands: The commands of all the games together.
    """

    first_wins: int
    second_wins: int
    unfinished: int
    commands: int


_core.register_hearthstone(
    tuple(Player), Minion, Side, Position, Summoned, Fought, tuple(map(TurnEnded, Player))
)

Event: TypeAlias = Summoned | Fought | TurnEnded
"""What a command reports."""
