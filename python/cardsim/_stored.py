"""Values that users keep: their reprs, their pickles, and the checks on their saved dicts.

Pickles name `restore` in this module, and each class by its public name. Both must stay.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from enum import Enum
from functools import partial
from typing import Any, TypeVar

from cardsim._arguments import shown
from cardsim._errors import FormatError, InputError
from cardsim._public import public_class, public_name

T = TypeVar("T")

FORMAT = 1


def restore(version: int, kind: str | type, arguments: dict[str, Any]) -> Any:
    """Unpickle what `reduced` made."""
    check_version(version)
    return (public_class(kind) if isinstance(kind, str) else kind)(**arguments)


def reduced(value: object, /, **arguments: Any) -> tuple[Any, ...]:
    """The `__reduce__` of a value that these keyword arguments rebuild."""
    return restore, (FORMAT, public_name(type(value)) or type(value), arguments)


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

    def _arguments(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.init}  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return call_repr(self, self._arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, **self._arguments())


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
def loading(saved: Mapping[str, Any], game: str) -> Iterator[None]:
    """Check a saved game's header, and report whatever goes wrong meanwhile as bad input."""
    try:
        if not isinstance(saved, Mapping):
            raise TypeError(f"it must be a dict, not {type(saved).__name__}")
        check_version(saved["format"])
        if saved["game"] != game:
            raise ValueError(f"its game is {shown(saved['game'])}")
        yield
    except InputError:
        raise
    except (KeyError, TypeError, ValueError) as error:
        is_key = isinstance(error, KeyError)
        cause = f"{shown(error.args[0])} is missing or unknown" if is_key else error
        raise FormatError(f"not a saved game of {game}: {cause}") from None


def check_version(version: object) -> None:
    """Refuse what a later release stored."""
    if version != FORMAT:
        reason = f"this was saved in format {shown(version)}, but this cardsim reads {FORMAT}"
        raise FormatError(f"{reason}; a later release may read it")
