"""A contest problem about Hearthstone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import counted, expect, expect_fields, span
from cardsim._contest.built_in.problem import BuiltIn
from cardsim._contest.model.problem import Materials
from cardsim._core import Commands, Scanner
from cardsim._source import Source, opened
from cardsim.hearthstone._builtin import BUILT_IN, limit_in_words
from cardsim.hearthstone._game import Game
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import OFFICIAL, Position, Rules

if TYPE_CHECKING:
    from cardsim._contest.built_in.states import States
    from cardsim._views.replay import Replay

_LINES = {
    1: "the winner",
    2: "the first player's hero",
    3: "the first player's minions",
    4: "the second player's hero",
    5: "the second player's minions",
}


@dataclass(frozen=True, kw_only=True)
class Problem(BuiltIn):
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

    _fixed_ = ("rules",)

    def __post_init__(self) -> None:
        expect_fields(self, rules=Rules, append_only=bool, attacks=bool, deaths=bool)
        vars(self).update(
            commands=span("commands", self.commands, 0, _core.MAX_COMMANDS),
            attack=span("attack", self.attack, 0, _core.MAX_STAT),
            health=span("health", self.health, 1, _core.MAX_STAT),
        )
        super().__post_init__()

    def solve(self, text: Source, *, lenient: bool = False) -> str:
        """Return the judge's answer, forgiving the form of the input, and if `lenient` its play."""
        with opened(text) as data:
            return self.answer(self._native.last_position(data, self._own_("read"), bool(lenient)))

    def parse(self, text: Source, *, lenient: bool = False) -> Script:
        """Return the commands of an input, which must make a legal game."""
        with opened(text) as data:
            return Script._of(self._native.parse(data, self._own_("read"), bool(lenient)))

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

    @cached_property
    def _native(self) -> _core.HearthstoneProblem:
        return _core.HearthstoneProblem(self)

    @cached_property
    def _engine_generator_(self) -> _core.HearthstoneGenerator:
        return _core.HearthstoneGenerator(self)

    def _candidates_(self) -> _core.HearthstoneGenerator:
        return self._engine_generator_

    def _value_(self, text: Source) -> Commands:
        return self.parse(text)._native

    def _check_(self, data: bytes) -> None:
        self._native.validate(data, self._own_("read"))

    def _write_(self, value: Commands) -> str:
        return self.write(Script._of(value))

    def _size_(self, text: str) -> str:
        return counted(len(self.parse(text)), "command")

    def _reached_(self, value: Commands | None) -> list[str]:
        return self._native.situations() if value is None else self._native.reached(value)

    def _simplify_(self, value: Commands, fails: Callable[[Commands], bool]) -> None:
        self._native.shrink(value, fails)

    def _replay_(self, text: str, line: int | None) -> tuple[str, Replay]:
        return "", self.replay(text)

    def _line_meaning_(self, text: str, line: int) -> str:
        return "" if self._has_("answer") else _LINES.get(line, "")

    def _states_(self) -> States:
        from cardsim.hearthstone._states import HearthstoneStates

        return HearthstoneStates(self.rules)

    def _materials_(self) -> Materials:
        return Materials(
            game="hearthstone",
            layout="csp201609-3",
            program="Hearthstone",
            original=self._original_(map(built_in, BUILT_IN)),
            limit=limit_in_words,
            descriptions=[each.description for each in built_in("csp201609-3").subtasks],
        )

    def _allows_(self, name: str, value: Any) -> bool:
        own = getattr(self, name)
        if isinstance(own, tuple):
            return bool(own[0] <= value[0] and value[1] <= own[1])
        return bool(value >= own if name == "append_only" else value <= own)


@cache
def built_in(name: str) -> Problem:
    """The built-in problem of this name."""
    return Problem(name=name, **BUILT_IN[name])
