"""Values that users keep: their reprs, their pickles, and the checks on their saved dicts.

Pickles name `restore` and `converted` here, and each class by its public name. Those must stay.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import fields
from enum import Enum
from functools import partial
from types import MemberDescriptorType
from typing import Any, ClassVar, TypeVar

from cardsim import _migrations
from cardsim._arguments import shown
from cardsim._errors import FormatError, InputError
from cardsim._public import public_class, public_name

T = TypeVar("T")
GameT = TypeVar("GameT", bound="Stateful")

PICKLE_FORMAT = 3


def restore(version: int, kind: str | type, arguments: dict[str, Any]) -> Any:
    """Unpickle what `reduced` made."""
    check_version(version, PICKLE_FORMAT)
    make: Any = public_class(kind) if isinstance(kind, str) else kind
    if version < PICKLE_FORMAT:
        arguments = _migrations.arguments(make, arguments)
    return make(**arguments)


def reduced(value: object, /, **arguments: Any) -> tuple[Any, ...]:
    """The `__reduce__` of a value that these keyword arguments rebuild."""
    return restore, (PICKLE_FORMAT, public_name(type(value)) or type(value), arguments)


# What unversioned pickles of users' subclasses call.
_rebuild = partial(restore, 1)


def class_name(value: object) -> str:
    """The name of a value's class, as users would write it."""
    return public_name(type(value)) or type(value).__name__


class Stored(Enum):
    """An enum that users may pickle."""

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return reduced(self, value=self.value)


class Named(Stored):
    """An enum whose repr can be pasted back, and whose str is plain words."""

    def __repr__(self) -> str:
        return f"{class_name(self)}.{self.name}"

    def __str__(self) -> str:
        words = self.name.split("_")
        return " ".join(word if len(word) == 1 else word.lower() for word in words)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Value:
    """The base of frozen dataclasses that users may pickle."""

    # The fields that a repr leaves out while they are empty.
    _quiet: ClassVar[Sequence[str]] = ()

    def _arguments(self: Any) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.init}

    def __repr__(self) -> str:
        arguments = self._arguments().items()
        return call_repr(self, {n: v for n, v in arguments if v or n not in self._quiet})

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, **self._arguments())

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Open a pickle that has no version."""
        vars(self).update(vars(restore(1, type(self), state)))


class Stateful:
    """A base of each game's `Game`, whose copies and pickles keep a subclass's attributes."""

    __slots__ = ()

    # A game's constructor arguments, and its way to take on the state of another game.
    _arguments: Callable[[], dict[str, Any]]
    _assign: Callable[[Any], None]

    def copy(self: GameT) -> GameT:
        """Return a game that goes on independently. A subclass's attributes are copied deeply."""
        kind = type(self)
        twin = kind.__new__(kind)
        twin._assign(self)
        if Stateful not in kind.__bases__:
            for name, value in deepcopy(_attributes(self), {id(self): twin}).items():
                object.__setattr__(twin, name, value)
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Stateful):
            return NotImplemented
        return self._arguments() == other._arguments()

    def _pickled(self) -> dict[str, Any]:
        """The arguments, with any that do not count for equality."""
        return self._arguments()

    def __copy__(self: GameT) -> GameT:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        plain = next(kind for kind in type(self).__mro__ if Stateful in kind.__bases__)
        if plain is type(self):
            return reduced(self, **self._pickled())
        # A subclass's constructor may take anything, so it is not called.
        return converted, (type(self), converted(plain, self)), (None, _attributes(self))


def converted(kind: type[GameT], game: Stateful) -> GameT:
    """An instance of `kind` with the state that the engine holds for `game`."""
    twin = kind.__new__(kind)
    twin._assign(game)
    return twin


def _attributes(value: object) -> dict[str, Any]:
    """What an object holds in its `__dict__` and its slots."""
    slots = {
        name: getattr(value, name)
        for kind in type(value).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and hasattr(value, name)
    }
    return slots | getattr(value, "__dict__", {})


def call_repr(value: object, arguments: Mapping[str, Any]) -> str:
    """The call that rebuilds a value."""
    listed = ", ".join(f"{name}={argument!r}" for name, argument in arguments.items())
    return f"{class_name(value)}({listed})"


def record(kind: type[T]) -> type[T]:
    """Give a named tuple the repr and the pickle that a `Value` has."""
    named: Any = kind
    named.__repr__ = lambda self: call_repr(self, self._asdict())
    named.__reduce__ = lambda self: reduced(self, **self._asdict())
    return kind


@contextmanager
def loading(saved: Mapping[str, Any], game: str, newest: int) -> Iterator[None]:
    """Check a saved game's header, and report whatever goes wrong meanwhile as bad input."""
    try:
        if not isinstance(saved, Mapping):
            raise TypeError(f"it must be a dict, not {type(saved).__name__}")
        check_version(saved["format"], newest)
        if saved["game"] != game:
            raise ValueError(f"its game is {shown(saved['game'])}")
        yield
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        is_key = isinstance(error, KeyError)
        cause = f"{shown(error.args[0])} is missing or unknown" if is_key else error
        raise FormatError(f"not a saved game of {game}: {cause}") from None


def saved_rules(kind: Any, saved: Mapping[str, Any]) -> dict[str, Any]:
    """The rules in a saved game, which must have each field of their class and no other."""
    rules = {**saved["rules"]}
    for name in rules.keys() ^ kind.__dataclass_fields__.keys():
        raise KeyError(name)
    return rules


def check_version(version: object, newest: int) -> None:
    """Refuse what a later release stored."""
    if version not in range(1, newest + 1):
        reason = f"this was saved in format {shown(version)}, but this cardsim reads up to {newest}"
        raise FormatError(f"{reason}; a later release may read it")
