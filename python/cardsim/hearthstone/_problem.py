"""A contest problem about Hearthstone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, span
from cardsim._core import Scanner
from cardsim._definition.protocol import Definition, GeneratorWithEnds, Option
from cardsim._source import Source, opened
from cardsim.hearthstone._builtin import BUILT_IN
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import OFFICIAL, Position, Rules

if TYPE_CHECKING:
    from cardsim._definition.materials import Materials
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
            return self.answer(self._native.last_position(data, self._layout, bool(lenient)))

    def parse(self, text: Source, *, lenient: bool = False) -> Script:
        """Return the commands of an input, which must make a legal game."""
        with opened(text) as data:
            return Script._of(self._native.parse(data, self._layout, bool(lenient)))

    def replay(self, text: Source, *, lenient: bool = False) -> Replay:
        """Return the game of an input, command by command."""
        game = Game(replace(self.rules, lenient=True) if lenient else self.rules)
        return game.replay(self.parse(text, lenient=lenient))._read_from(text)

    def read(self, scanner: Scanner) -> Iterator[Command]:
        """Yield each command as soon as it has been read."""
        count = self._native.read_count(scanner)
        for done in range(count):
            yield self._native.read_command(scanner, done, count)

    def write(self, commands: Sequence[Command]) -> str:
        """Return the input that holds these commands."""
        return str(Script(commands))

    def answer(self, position: Position) -> str:
        """Return the output for a game that ends in this position."""
        expect("position", position, Position)
        return self._native.answer(position._snapshot)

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

    @property
    def _layout(self) -> Callable[[Scanner], Iterable[Command]] | None:
        """A setter's own `read`. Without one, the engine reads an input by itself."""
        return self.read if _overrides(self, "read") else None


@cache
def built_in(name: str) -> Problem:
    """The built-in problem of this name."""
    return Problem(name=name, **BUILT_IN[name])


def _overrides(problem: Problem, method: str) -> bool:
    """Whether a setter's subclass has its own version of a method."""
    return getattr(type(problem), method) is not getattr(Problem, method)


class _Definition(Definition[_core.Commands]):
    def __init__(self, problem: Problem) -> None:
        self._problem, self._native = problem, problem._native
        self.generators = range(problem.rules._version, 3)
        self._generators = {version: _Generator(problem, version) for version in self.generators}

    def parse(self, data: bytes) -> _core.Commands:
        return self._problem.parse(data)._native

    def check(self, data: bytes) -> None:
        self._native.validate(data, self._problem._layout)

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

    def generator(self, version: int) -> _Generator:
        return self._generators[version]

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
        from cardsim.hearthstone._materials import materials

        game = self._problem._game() if type(self._problem) is Problem else None
        return materials(next((name for name in BUILT_IN if built_in(name)._game() == game), None))


class _Generator(GeneratorWithEnds[_core.Commands]):
    def __init__(self, problem: Problem, version: int) -> None:
        self._problem, self._version = problem, version

    @cached_property
    def _native(self) -> _core.HearthstoneGenerator:
        return _core.HearthstoneGenerator(self._problem, self._version)

    def aims(self) -> list[str]:
        return self._native.aims()

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterator[_core.Commands]:
        size = self._native.batch_size(slot, slots)
        return (self._native.candidate(seed, slot, slots, batch * size + n) for n in range(size))

    def stress_input(self, seed: int, index: int) -> _core.Commands:
        return self._native.stress_input(seed, index)

    def sample(self) -> _core.Commands:
        return self._native.sample()

    def slowest(self, seed: int) -> _core.Commands:
        return self._native.slowest(seed)
