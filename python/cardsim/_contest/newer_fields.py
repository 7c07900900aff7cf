"""A setter's subclass may be older than a field of `Problem`, and have its own use for the name."""

from __future__ import annotations

import os
from functools import lru_cache
from inspect import get_annotations, getattr_static
from typing import Any


@lru_cache(maxsize=256)
def taken_names(kind: type, base: Any) -> set[str]:
    """The names of the newer fields of `base` that a subclass declares itself."""
    theirs = [each for each in kind.__mro__ if each not in base.__mro__]
    names = {name for each in theirs for name in (*vars(each), *get_annotations(each))}
    return names.intersection(base._newer)


def keep_taken_names(kind: Any, base: Any) -> None:
    """Let them mean what they meant, also where they are no fields."""
    for name in taken_names(kind, base):
        is_field = kind.__dataclass_fields__[name] is not base.__dataclass_fields__[name]
        if not is_field and not isinstance(own := getattr_static(kind, name), _Kept):
            setattr(kind, name, _Kept(name, own))


class _Kept:
    """Holds a subclass's own attribute against `__init__`, which sets a field of that name."""

    def __init__(self, name: str, own: Any) -> None:
        self._name, self._own = name, own

    def __get__(self, instance: object, kind: type) -> Any:
        own = getattr(instance, f"_own_{self._name}_", self._own)
        return own.__get__(instance, kind) if hasattr(own, "__get__") else own

    def __set__(self, instance: object, value: object) -> None:
        if f"_own_{self._name}_" not in vars(instance):  # Only the first call is from `__init__`.
            is_plain = not hasattr(self._own, "__get__")
            if is_plain and value != self._own and is_setting(self._name, value):
                raise TypeError(f"to pass {self._name}, take that name out of the class's body")
            value = self._own
        vars(instance)[f"_own_{self._name}_"] = value


def is_setting(name: str, value: object) -> bool:
    """Whether a value is such as one of the newer fields is set to."""
    if name == "checker":
        return isinstance(value, str | os.PathLike) and "." in os.fspath(value)
    if name == "extra_cases" and value and isinstance(value, list | tuple):
        kinds = os.PathLike, bytes
        return all("\n" in e if isinstance(e, str) else isinstance(e, kinds) for e in value)
    return name == "nested_subtasks" and value is True
