"""Commands, one by one and as a whole game."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, overload

from cardsim import _core
from cardsim._arguments import counted, shown
from cardsim._stored import Value, reduced


@dataclass(frozen=True, repr=False)
class Summon(Value):
    """``summon P A H``"""

    position: int
    attack: int
    health: int

    def __str__(self) -> str:
        return f"summon {self.position} {self.attack} {self.health}"


@dataclass(frozen=True, repr=False)
class Attack(Value):
    """``attack X Y``"""

    attacker: int
    defender: int

    def __str__(self) -> str:
        return f"attack {self.attacker} {self.defender}"


@dataclass(frozen=True, repr=False)
class EndTurn(Value):
    """``end``"""

    def __str__(self) -> str:
        return "end"


Command: TypeAlias = Summon | Attack | EndTurn

_core.register_commands(Summon, Attack, EndTurn)


class Script(Sequence[Command]):
    """An immutable sequence of commands. Its `str` is the input of CSP 201609-3."""

    __slots__ = ("_native",)

    def __init__(self, commands: Iterable[Command | str] = ()) -> None:
        self._native: _core.Commands = (
            commands._native if isinstance(commands, Script) else _core.Commands(commands)
        )

    @classmethod
    def _of(cls, native: _core.Commands) -> Script:
        script = cls.__new__(cls)
        script._native = native
        return script

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, index: int) -> Command: ...
    @overload
    def __getitem__(self, index: slice) -> Script: ...
    def __getitem__(self, index: int | slice) -> Command | Script:
        if isinstance(index, slice):
            return Script(self[each] for each in range(len(self))[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"index {shown(index)} is not in {counted(len(self), 'command')}")
        return self._native[index % len(self)]

    def __iter__(self) -> Iterator[Command]:
        return map(self._native.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Script) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, commands=list(self))

    def __repr__(self) -> str:
        return f"hearthstone.Script({list(self)!r})"

    def __str__(self) -> str:
        return self._native.text()
