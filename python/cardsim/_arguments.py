"""Checks on arguments, with errors that name the argument and its range."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from itertools import takewhile
from typing import Any, TypeAlias, get_args

Span: TypeAlias = "int | tuple[int, int | None] | range"

MAX_U64 = 2**64 - 1
MAX_THREADS = 1024
_QUOTED = 60
IN_SHELL = ContextVar("whether the command line is the caller", default=False)


def whole(name: str, value: Any, low: int = 0, high: int = MAX_U64) -> int:
    """Return `value` as an int in `low..high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {shown(value)}") from None
    if not low <= number <= high:
        allowed = f"at least {low}" if number < low and high == MAX_U64 else f"in {low}..{high}"
        raise ValueError(f"{name} must be {allowed}, not {shown(number)}")
    return number


def span(name: str, value: Span, low: int = 0, high: int = MAX_U64) -> tuple[int, int]:
    """Return both ends of a number, a `range`, or a (least, most) pair where None has no end."""
    if isinstance(value, range) and value.step == 1:
        value = (value.start, value.stop - 1)
    ends = value if isinstance(value, tuple | list) else (value, value)
    if len(ends) != 2:
        raise ValueError(f"{name} must be a number or a (least, most) pair, not {shown(value)}")
    least = whole(name, ends[0], low, high)
    most = high if ends[1] is None else whole(name, ends[1], low, high)
    if least > most:
        raise ValueError(f"{name} is empty: {least} is above {most}")
    return least, most


def expect(name: str, value: object, kind: Any, called: str = "") -> None:
    """Refuse a `value` that is not of this `kind`, which is a class or ``Class | None``."""
    if not isinstance(value, kind):
        called = called or (get_args(kind) or [kind])[0].__name__
        raise TypeError(f"{name} must be a {called}, not {shown(value)}")


def expect_fields(owner: object, **kinds: Any) -> None:
    """`expect` for each of these attributes."""
    for name, kind in kinds.items():
        expect(name, getattr(owner, name), kind)


def expect_text(name: str, value: object) -> None:
    """Refuse anything but a str that is not empty."""
    if not isinstance(value, str) or not value:
        raise ValueError(f"{name} must be some text, not {shown(value)}")


def given_options(parsed: object, names: Iterable[str]) -> dict[str, Any]:
    """The options of these names that a command line has set."""
    values = {name: getattr(parsed, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def option(name: str, value: str | list[str] | tuple[str, ...]) -> str:
    """An option as the caller would write it, on the command line or in Python."""
    if not IN_SHELL.get():
        return f"{name}={value!r}".replace("'", '"')
    words = value if isinstance(value, str) else " ".join(value)
    return f"--{name}={words}" if words.startswith("-") else f"--{name} {words}"


def as_command(*words: str) -> str:
    """How the caller gives a solution as a command."""
    return f"-- {' '.join(words)}" if IN_SHELL.get() else repr(list(words)).replace("'", '"')


def shown(value: object) -> str:
    """Return the repr of a wrong argument, short enough to quote."""
    try:
        text = repr(value)
    except ValueError:  # Python prints no int of over 4300 digits.
        return "a number that long"
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}..."


def thread_count(threads: int | None) -> int:
    """Return `threads`, or for None the number of cores that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MAX_THREADS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def duration(name: str, seconds: float) -> float:
    """Return a number of seconds that is above 0 and within a year."""
    expect(name, seconds, int | float, "number of seconds")
    if not 0 < seconds <= 365 * 24 * 3600:
        raise ValueError(f"{name} must be above 0 seconds, and at most a year")
    return seconds


def file_names(names: Any) -> tuple[str, str]:
    """Return the names of a solution's input and output files."""
    if not isinstance(names, tuple | list) or len(names) != 2:
        raise TypeError(f"files must be two names, of the input and the output, not {shown(names)}")
    for name in names:
        expect("a file's name", name, str)
        if name in ("", ".", "..") or not name.isprintable() or {*name} & {*"/\\:"}:
            raise ValueError(f"a file's name must be plain, with no folder, not {shown(name)}")
    if names[0].lower() == names[1].lower():
        raise ValueError(f"the input and the output cannot both be {names[0]!r}")
    return names[0], names[1]


def unknown(kind: str, name: str, known: Iterable[str], *, likeness: float = 0.5) -> str:
    """The message for a mistyped name, with the nearest known one."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(str(name).lower(), names, n=1, cutoff=likeness)
    hint = f"did you mean {nearest[0]!r}? The" if nearest else "the"
    return f"unknown {kind} {name!r}; {hint} {kind}s are {', '.join(names)}"


def some_of(names: Sequence[object], most: int = 3) -> str:
    """The first few of `names`, for a message."""
    shown = ", ".join(map(str, names[:most]))
    more = len(names) - most
    return f"{shown} and {more} more" if more > 0 else shown


def alike(one: Iterable[object], other: Iterable[object]) -> int:
    """How many items at the start are the same."""
    return sum(takewhile(bool, map(operator.eq, one, other)))


def split_words(line: str) -> list[str]:
    """Split a command at the spaces outside quotes. On Windows a backslash belongs to a path."""
    import shlex

    words = shlex.shlex(line, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    words.escape = "" if sys.platform == "win32" else "\\"
    return list(words)


def join_words(words: list[str]) -> str:
    """A command as one would type it on this system."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
