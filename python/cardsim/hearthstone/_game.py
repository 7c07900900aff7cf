"""One game of Hearthstone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import expect
from cardsim._errors import RuleError
from cardsim._stored import FORMAT, call_repr, loading, reduced
from cardsim.hearthstone._script import Attack, Command, Summon, numbers_of
from cardsim.hearthstone._values import OFFICIAL, Event, Minion, Player, Position, Rules, Side

if TYPE_CHECKING:
    from cardsim._views.replay import Replay


def play(commands: Iterable[Command], rules: Rules = OFFICIAL) -> Position:
    """Return the position after some commands."""
    game = Game(rules)
    for _ in game.steps(commands):
        pass
    return game.position


class Game(_core.HearthstoneGame):
    """A game to drive command by command, from the start or from any `position`.

    Games are equal when their rules and positions are.
    """

    __slots__ = ("_rules",)

    def __init__(self, rules: Rules = OFFICIAL, *, position: Position | None = None) -> None:
        expect("rules", rules, Rules)
        self._rules = rules
        if position is None:
            self._start(rules, [(rules.hero_health, [])] * 2, Player.FIRST, None)
        else:
            expect("position", position, Position)
            sides = [(side.hero, side.minions) for side in (position.first, position.second)]
            self._start(rules, sides, position.turn, position.winner)

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    @property
    def position(self) -> Position:
        """All the state, as an immutable and hashable value."""
        first, second = (Side._of(*side) for side in self._sides())
        return Position(first, second, self.turn, self.winner)

    def step(self, command: Command) -> Event:
        """Play a command that is given as a value, and return what happened."""
        numbers = numbers_of(command)
        if isinstance(command, Summon):
            return self.summon(*numbers)
        return self.attack(*numbers) if isinstance(command, Attack) else self.end_turn()

    def steps(self, commands: Iterable[Command]) -> Iterator[Event]:
        """Play the commands one at a time, and yield what each did."""
        for number, command in enumerate(commands, 1):
            try:
                event = self.step(command)
            except RuleError as error:
                raise RuleError(f"command {number}: {error.reason}", text=str(command)) from None
            yield event

    def copy(self) -> Game:
        """Return a game that goes on independently."""
        twin = type(self).__new__(type(self))
        twin._rules = self._rules
        twin._assign(self)
        return twin

    def replay(self, commands: Iterable[Command]) -> Replay:
        """Return these commands played from here, to print or to show; the game does not change."""
        from cardsim.hearthstone._view import replay

        return replay(self.copy(), commands, self._rules.row_size)

    def to_dict(self) -> dict[str, Any]:
        """Return the game in plain types, for JSON."""
        position = self.position
        first, second = (
            {"hero": side.hero, "minions": [minion._asdict() for minion in side.minions]}
            for side in (position.first, position.second)
        )
        return {
            "format": FORMAT,
            "game": "hearthstone",
            "rules": self._rules._arguments(),
            "first": first,
            "second": second,
            "turn": position.turn.name,
            "winner": position.winner and position.winner.name,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Game:
        """Return the game that `to_dict` saved, or raise `InputError`."""
        with loading(saved, "hearthstone"):
            first, second = (
                Side(side["hero"], [Minion(**minion) for minion in side["minions"]])
                for side in (saved["first"], saved["second"])
            )
            winner = None if saved["winner"] is None else Player[saved["winner"]]
            position = Position(first, second, Player[saved["turn"]], winner)
            return cls(Rules(**saved["rules"]), position=position)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._rules, self.position) == (other._rules, other.position)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, rules=self._rules, position=self.position)

    def __repr__(self) -> str:
        return call_repr(self, {"rules": self._rules, "position": self.position})

    def __str__(self) -> str:
        return str(self.position)

    def _repr_html_(self) -> str:
        from cardsim.hearthstone._view import game_html

        return game_html(self.position)
