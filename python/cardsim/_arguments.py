"""Checks on arguments, with errors that name the argument and its range."""

from __future__ import annotations

import operator
import os
from typing import Any, TypeAlias

Span: TypeAlias = "int | tuple[int, int | None] | range"

MAX_U64 = 2**64 - 1
MAX_THREADS = 1024


def whole(name: str, value: Any, low: int = 0, high: int = MAX_U64) -> int:
    """Return `value` as an int in `low..high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not low <= number <= high:
        shown = number if number.bit_length() < 200 else "a number that long"
        raise ValueError(f"{name} must be in {low}..{high}, not {shown}")
    return number


def span(name: str, value: Span, low: int = 0, high: int = MAX_U64) -> tuple[int, int]:
    """Return both ends of a number, a `range`, or a (least, most) pair where None has no end."""
    if isinstance(value, range) and value.step == 1:
        value = (value.start, value.stop - 1)
    ends = value if isinstance(value, tuple | list) else (value, value)
    if len(ends) != 2:
        raise ValueError(f"{name} must be a number or a (least, most) pair, not {value!r}")
    least = whole(name, ends[0], low, high)
    most = high if ends[1] is None else whole(name, ends[1], low, high)
    if least > most:
        raise ValueError(f"{name} is empty: {least} is above {most}")
    return least, most


def expect(name: str, value: object, kind: type) -> None:
    """Refuse a `value` that is not of this `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {value!r}")


def thread_count(threads: int | None) -> int:
    """Return `threads`, or for None the number of cores that this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MAX_THREADS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def counted(count: int, noun: str) -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
