"""One game of Hearthstone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from cardsim import _core, _migrations
from cardsim._arguments import MAX_U64, expect, whole
from cardsim._errors import FormatError, RuleError
from cardsim._stored import Stateful, call_repr, converted, loading, saved_rules
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import (
    OFFICIAL,
    Event,
    Minion,
    Player,
    PlayOuts,
    Position,
    Rules,
    Side,
)

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

_FORMAT = 2  # Of saved dicts.


def play(commands: Iterable[Command | str], rules: Rules = OFFICIAL) -> Position:
    """Return the position after some commands."""
    game = Game(rules)
    for _ in game.steps(commands):
        pass
    return game.position


def _several(commands: Iterable[Command | str]) -> Iterable[Command | str]:
    if isinstance(commands, str):
        raise TypeError("commands must be a list of commands or lines, not one str")
    return commands


class Game(_core.HearthstoneGame, Stateful):
    """A game to drive command by command, from the start or from any `position`.

    Games are equal when their rules and positions are.
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules = OFFICIAL,
        *,
        position: Position | None = None,
        _history: Sequence[Command] = (),
    ) -> None:
        expect("rules", rules, Rules)
        if position is not None:
            expect("position", position, Position)
        self._start(rules, position._snapshot if position else None, _history)

    @property
    def history(self) -> Script:
        """The commands played since this game was made. Copies and pickles keep them."""
        return Script._of(self._history())

    def is_legal(self, command: Command | str) -> bool:
        """Return whether the rules allow this command now. The game does not change."""
        try:
            converted(Game, self).step(command)
        except (FormatError, RuleError):
            return False
        return True

    def run(self, commands: Iterable[Command | str]) -> list[Event]:
        """Play the commands now, and return what each did.

        Raises:
            FormatError: At a line that is no command. Those before it stay played.
            RuleError: Likewise, at an illegal command.
        """
        return list(self.steps(commands))

    def steps(self, commands: Iterable[Command | str]) -> Iterator[Event]:
        """Yield what each command did, playing it only when it is asked for. See also `run`."""
        for number, command in enumerate(_several(commands), 1):
            try:
                event = self.step(command)
            except (FormatError, RuleError) as error:
                kind = RuleError if isinstance(error, RuleError) else FormatError
                raise kind(f"command {number}: {error.reason}", text=str(command)) from None
            yield event

    def play_outs(
        self,
        games: int,
        summons: Iterable[tuple[int, int]] = (),
        *,
        seed: int = 0,
        start: int = 0,
        max_commands: int = 1000,
    ) -> PlayOuts:
        """Count the results of random games from here; this game does not change.

        Each command is drawn evenly from ``legal_commands(summons)``, until a hero dies or
        `max_commands` have been played. The games of a seed are numbered, and `start` is the first.

        Raises:
            ValueError: If there are no `summons` and no minions, so that turns could only end.
        """
        end = whole("start", start) + whole("games", games, 0, MAX_U64 - start)
        series = self._play_outs(summons, whole("seed", seed), whole("max_commands", max_commands))
        return PlayOuts(*series.totals(start, end))

    def play_out(
        self,
        index: int = 0,
        summons: Iterable[tuple[int, int]] = (),
        *,
        seed: int = 0,
        max_commands: int = 1000,
    ) -> Script:
        """Return the commands of one of the games that `play_outs` counts."""
        most = whole("max_commands", max_commands, 0, _core.MAX_COMMANDS)
        series = self._play_outs(summons, whole("seed", seed), most)
        return Script._of(series.commands(whole("index", index)))

    def replay(self, commands: Iterable[Command | str]) -> Replay:
        """Return these commands played from here, to print or to show; the game does not change."""
        from cardsim._views.replay import Replay
        from cardsim.hearthstone._view import WholeGame

        return Replay(WholeGame(self.copy(), _several(commands)))

    def to_dict(self) -> dict[str, Any]:
        """Return the game in plain types, for JSON."""
        position = self.position
        first, second = (
            {"hero": side.hero, "minions": [minion._asdict() for minion in side.minions]}
            for side in (position.first, position.second)
        )
        return {
            "format": _FORMAT,
            "game": "hearthstone",
            "rules": asdict(self.rules),
            "first": first,
            "second": second,
            "turn": position.turn.name,
            "winner": position.winner and position.winner.name,
            "attacked": list(position.attacked),
            "asleep": list(position.asleep),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Game:
        """Return the game that `to_dict` saved, or raise `InputError`."""
        with loading(saved, "hearthstone", _FORMAT):
            if saved["format"] == 1:
                saved = _migrations.hearthstone_game(saved)
            first, second = (
                Side(side["hero"], [Minion(**minion) for minion in side["minions"]])
                for side in (saved["first"], saved["second"])
            )
            winner = None if saved["winner"] is None else Player[saved["winner"]]
            turn = Player[saved["turn"]]
            position = Position(first, second, turn, winner, saved["attacked"], saved["asleep"])
            return cls(Rules(**saved_rules(Rules, saved)), position=position)

    def _arguments(self) -> dict[str, Any]:
        return {"rules": self.rules, "position": self.position}

    def _pickled(self) -> dict[str, Any]:
        return {**self._arguments(), "_history": list(self.history)}

    def __repr__(self) -> str:
        return call_repr(self, self._arguments())

    def __str__(self) -> str:
        return str(self.position)

    def _repr_html_(self) -> str:
        from cardsim.hearthstone._view import game_html

        return game_html(self.position)
