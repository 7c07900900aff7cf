"""A contest problem about Hearthstone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, span
from cardsim._core import Scanner
from cardsim._definition.materials import Materials
from cardsim._definition.protocol import Definition, Option
from cardsim._source import Source, opened
from cardsim.hearthstone._builtin import BUILT_IN
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._generators import Generator1
from cardsim.hearthstone._materials import materials
from cardsim.hearthstone._script import Command, Script, command_of, numbers_of
from cardsim.hearthstone._values import OFFICIAL, Position, Rules

if TYPE_CHECKING:
    from cardsim._definition.stepping import Stepping
    from cardsim._views.replay import Replay

_LENIENT = "Hearthstone: allow a summon past the end, 0 attack, and play after a hero dies"
_LINES = {
    1: "the winner",
    2: "the first player's hero",
    3: "the first player's minions",
    4: "the second player's hero",
    5: "the second player's minions",
}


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

    _fixed = ("rules",)
    _options = (Option("lenient", ("solve", "replay"), _LENIENT, is_switch=True),)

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
            if not _overrides(self, "read", "answer"):
                return self._native.solve(data, bool(lenient))
            game = self._new_game(lenient)
            self._play(Scanner(data), game, strictly=False)
            return self.answer(game.position)

    def parse(self, text: Source, *, lenient: bool = False) -> Script:
        """Return the commands of an input, which must make a legal game."""
        with opened(text) as data:
            if not _overrides(self, "read"):
                return Script._of(self._native.parse(data, bool(lenient)))
            return Script(self._play(Scanner(data), self._new_game(lenient), strictly=False))

    def replay(self, text: Source, *, lenient: bool = False) -> Replay:
        """Return the game of an input, command by command."""
        return self._new_game(lenient).replay(self.parse(text, lenient=lenient))._read_from(text)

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

    def _define(self) -> _Definition:
        return _Definition(self)

    @cached_property
    def _native(self) -> _core.HearthstoneProblem:
        return _core.HearthstoneProblem(self)

    def _allows(self, name: str, value: Any) -> bool:
        own = getattr(self, name)
        if isinstance(own, tuple):
            return bool(own[0] <= value[0] and value[1] <= own[1])
        return bool(value >= own if name == "append_only" else value <= own)

    def _new_game(self, lenient: bool) -> Game:
        return Game(replace(self.rules, lenient=True) if lenient else self.rules)

    def _play(self, scanner: Scanner, game: Game, *, strictly: bool) -> list[Command]:
        commands = []
        for command in self.read(scanner):
            self._native.play_read(scanner, game, numbers_of(command), strictly)
            commands.append(command)
        scanner._end_input()
        return commands


@cache
def built_in(name: str) -> Problem:
    """The built-in problem of this name."""
    return Problem(name=name, **BUILT_IN[name])


def _overrides(problem: Problem, *methods: str) -> bool:
    """Whether a setter's subclass has its own version of any of these methods."""
    return any(getattr(type(problem), name) is not getattr(Problem, name) for name in methods)


class _Definition(Definition[_core.Commands]):
    generators = (1,)

    def __init__(self, problem: Problem) -> None:
        self._problem, self._native = problem, problem._native

    def parse(self, data: bytes) -> _core.Commands:
        return self._problem.parse(data)._native

    def check(self, data: bytes) -> None:
        if not _overrides(self._problem, "read"):
            return self._native.validate(data)
        scanner = Scanner(data, exact=True)
        commands = self._problem._play(scanner, Game(self._problem.rules), strictly=True)
        return self._native.check_length(scanner, len(commands))

    def write(self, value: _core.Commands) -> str:
        return self._problem.write(Script._of(value))

    def size(self, value: _core.Commands) -> str:
        return counted(len(value), "command")

    def situations(self) -> list[str]:
        return self._names

    def reached(self, value: _core.Commands) -> list[str]:
        return [self._names[index] for index in self._native.reached(value)]

    @cached_property
    def _names(self) -> list[str]:
        return self._native.situations()

    def generator(self, version: int) -> Generator1:
        return Generator1(self._native, self._problem.commands[1])

    def shrink(
        self, value: _core.Commands, fails: Callable[[_core.Commands], bool]
    ) -> _core.Commands:
        return self._native.shrink(value, fails)

    def line_meaning(self, value: _core.Commands, line: int) -> str:
        return "" if _overrides(self._problem, "answer") else _LINES.get(line, "")

    def stepping(self) -> Stepping[_core.Commands]:
        from cardsim.hearthstone._stepping import Commands

        return Commands(self._problem.rules)

    def replay(self, value: _core.Commands, line: int | None) -> tuple[str, Replay]:
        return "", Game(self._problem.rules).replay(Script._of(value))

    def materials(self) -> Materials:
        game = self._problem._game() if type(self._problem) is Problem else None
        return materials(next((name for name in BUILT_IN if built_in(name)._game() == game), None))
