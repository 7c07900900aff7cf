"""A contest problem about Hearthstone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, span
from cardsim._core import Scanner
from cardsim._problem import Candidate, Subtask
from cardsim._source import Source, opened
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script, command_of, numbers_of
from cardsim.hearthstone._values import OFFICIAL, Position, Rules

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

# The games in one batch of candidates for a case, at up to 20 cases of up to 1000 commands.
_GAMES_A_BATCH = 40


@dataclass(frozen=True, kw_only=True)
class Problem(_problem.Problem):
    """A Hearthstone problem. For a layout of your own, override `read`, `write` and `answer`.

    Attributes:
        commands: The least and the most commands.
        attack: The least and the most attack of a new minion.
        health: Likewise.
        append_only: Whether every summon is at the right end.
        attacks: Whether anyone may attack.
        deaths: Whether minions may die.
    """

    rules: Rules = OFFICIAL
    commands: tuple[int, int] = (0, 1000)
    attack: tuple[int, int] = (0, 100)
    health: tuple[int, int] = (1, 100)
    append_only: bool = False
    attacks: bool = True
    deaths: bool = True

    def __post_init__(self) -> None:
        expect("rules", self.rules, Rules)
        for name in ("append_only", "attacks", "deaths"):
            expect(name, getattr(self, name), bool)
        ranges = [
            ("commands", 0, _core.MAX_COMMANDS),
            ("attack", 0, _core.MAX_STAT),
            ("health", 1, _core.MAX_STAT),
        ]
        for name, least, most in ranges:
            object.__setattr__(self, name, span(name, getattr(self, name), least, most))
        super().__post_init__()

    def solve(self, text: Source, *, lenient: bool = False) -> str:
        """Return the judge's answer, forgiving the form of the input, and if `lenient` its play."""
        with opened(text) as data:
            if not self._overrides("read", "answer"):
                return self._native.solve(data, bool(lenient))
            game = self._game(lenient)
            self._play(Scanner(data), game, strictly=False)
            return self.answer(game.position)

    def parse(self, text: Source, *, lenient: bool = False) -> Script:
        """Return the commands of an input, which must make a legal game."""
        with opened(text) as data:
            if not self._overrides("read"):
                return Script._of(self._native.parse(data, bool(lenient)))
            return Script(self._play(Scanner(data), self._game(lenient), strictly=False))

    def replay(self, text: Source, *, lenient: bool = False) -> Replay:
        """Return the game of an input, command by command."""
        return self._game(lenient).replay(self.parse(text, lenient=lenient))

    def read(self, scanner: Scanner) -> Iterator[Command]:
        """Yield each command as soon as it has been read."""
        count = self._native.read_count(scanner)
        for done in range(count):
            yield command_of(self._native.read_command(scanner, done, count))

    def write(self, commands: Sequence[Command]) -> str:
        """Return the input that holds these commands."""
        return str(Script(commands))

    def answer(self, position: Position) -> str:
        """Return the output for a game that ends in this position."""
        return self._native.answer(Game(replace(self.rules, lenient=True), position=position))

    @cached_property
    def _native(self) -> _core.HearthstoneProblem:
        return _core.HearthstoneProblem(self)

    def _allows(self, name: str, value: Any) -> bool:
        own = getattr(self, name)
        if isinstance(own, tuple):
            return bool(own[0] <= value[0] and value[1] <= own[1])
        return bool(value >= own if name == "append_only" else value <= own)

    def _game(self, lenient: bool) -> Game:
        return Game(replace(self.rules, lenient=True) if lenient else self.rules)

    def _play(self, scanner: Scanner, game: Game, *, strictly: bool) -> list[Command]:
        commands = []
        for command in self.read(scanner):
            self._native.play_read(scanner, game, numbers_of(command), strictly)
            commands.append(command)
        scanner._end_input()
        return commands

    def _check(self, data: bytes) -> None:
        if self._overrides("read"):
            scanner = Scanner(data, exact=True)
            self._native.check_length(
                scanner, len(self._play(scanner, Game(self.rules), strictly=True))
            )
        else:
            self._native.validate(data)

    def _situations(self) -> list[str]:
        return self._native.situations()

    def _reached(self, data: bytes) -> list[int]:
        return self._native.reached(self.parse(data)._native)

    def _candidates(
        self, subtask: Subtask, seed: int, slot: int, slots: int, batch: int
    ) -> list[Candidate]:
        source = self._within(subtask)._native
        size = max(1, _GAMES_A_BATCH * 20 * 1000 // (max(20, slots) * max(1000, self.commands[1])))
        games = [source.candidate(seed, slot, slots, batch * size + each) for each in range(size)]
        return [Candidate(self._native.reached(game), partial(self._text, game)) for game in games]

    def _draw(self, seed: int, index: int) -> str:
        return self._text(self._native.draw(seed, index))

    def _shrink(self, text: str, fails: Callable[[str], bool]) -> str:
        return self._text(
            self._native.shrink(self.parse(text)._native, lambda game: fails(self._text(game)))
        )

    def _size(self, text: str) -> str:
        return counted(len(self.parse(text)), "command")

    def _text(self, game: _core.Commands) -> str:
        return self.write(Script._of(game))
