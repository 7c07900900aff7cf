"""A setter's values as trees, whatever they are built of."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, TypeAlias

Path: TypeAlias = tuple[int, ...]


def is_number(node: object) -> bool:
    """Whether this is a plain whole number, and no bool or enum."""
    return type(node) is int


def is_list(node: object) -> bool:
    """Whether items can be taken out of this."""
    return isinstance(node, Sequence | Set | Mapping) and not hasattr(node, "_fields")


def parts(node: Any) -> list[Any]:
    """What a node holds: items, fields, or the lines, words or letters of a text."""
    if isinstance(node, Enum | type):
        return []
    if isinstance(node, str):
        separator = _separator(node)
        if separator:
            return [
                int(w) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", w) else w
                for w in node.split(separator)
            ]
        return list(node) if len(node) > 1 else []
    if isinstance(node, Mapping):
        return list(node.items())
    if isinstance(node, Set):
        return sorted(node, key=repr)
    if isinstance(node, Sequence):
        return list(node)
    return [getattr(node, name) for name in _attributes(node)]


def rebuilt(node: Any, new: Sequence[Any]) -> Any:
    """A node like this one, with other `parts`."""
    if isinstance(node, str):
        return _separator(node).join(map(str, new))
    if isinstance(node, Mapping):
        return dict(new)
    if isinstance(node, Sequence | Set):
        make: Any = getattr(node, "_make", list if isinstance(node, range) else type(node))
        return make(new)
    twin = copy.copy(node)
    for name, part in zip(_attributes(node), new, strict=True):
        object.__setattr__(twin, name, part)
    return twin


def walk(node: Any) -> Iterator[tuple[Path, Any]]:
    """Every node with its path, the outer ones first."""
    level: list[tuple[Path, Any]] = [((), node)]
    while level:
        yield from level
        level = [((*path, i), part) for path, each in level for i, part in enumerate(parts(each))]


def at(node: Any, path: Path) -> Any:
    """The node at a path."""
    return at(parts(node)[path[0]], path[1:]) if path else node


def changed(node: Any, changes: Mapping[Path, Any]) -> Any:
    """A copy with other nodes at some paths."""
    if () in changes:
        return changes[()]
    below: dict[int, dict[Path, Any]] = {}
    for path, new in changes.items():
        below.setdefault(path[0], {})[path[1:]] = new
    held = enumerate(parts(node))
    return rebuilt(node, [changed(each, below[i]) if i in below else each for i, each in held])


def are_equal(one: Any, other: Any) -> bool:
    """Whether ``==`` returns True. For some values, such as arrays, it raises or does not."""
    with suppress(Exception):
        return (one == other) is True
    return False


def differ(one: Any, other: Any) -> bool:
    """Whether two values plainly differ. A list may stand for a tuple, and a float be rounded."""
    for kind in (int, str, Enum):
        if isinstance(one, kind) and isinstance(other, kind):
            return bool(one != other)
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return any(differ(one[key], other[key]) for key in one.keys() & other.keys())
    both_lists = isinstance(one, list | tuple) and isinstance(other, list | tuple)
    if not both_lists and type(one) is not type(other):
        return False
    ours = parts(one)
    theirs = parts(other)
    return len(ours) != len(theirs) or any(map(differ, ours, theirs))


def _separator(text: str) -> str:
    return next((each for each in "\n " if each in text), "")


def _attributes(node: Any) -> list[str]:
    if is_dataclass(node):
        return [each.name for each in fields(node)]
    return list(getattr(node, "__dict__", ()))
