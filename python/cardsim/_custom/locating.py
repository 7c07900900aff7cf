"""Finding the place in an input of what `answer` refused, which knows only the input's value."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import islice, takewhile
from operator import eq
from typing import Any

from cardsim._custom.values import Path, at, changed, is_list, parts, rebuilt, walk

_MOST_LISTS = 12
_MOST_STAND_INS = 20


def locate(
    text: str,
    value: Any,
    reason: str,
    written: Callable[[Callable[[], Any]], str | None],
    refusal: Callable[[str], str | None],
) -> tuple[int, int] | None:
    """The line and column of the first item that brings the refusal about, if one does.

    Args:
        written: Gives the input for the value that a function makes, or None if that fails.
        refusal: Gives the reason why an input is not valid, or None.
    """

    def holding(path: Path, items: list[Any]) -> str | None:
        return written(lambda: changed(value, {path: rebuilt(at(value, path), items)}))

    def reason_with(path: Path, count: int) -> str | None:
        shorter = holding(path, parts(at(value, path))[:count])
        return "" if shorter is None else refusal(shorter)

    def items_before(path: Path) -> int | None:
        counts = range(1, len(parts(at(value, path))) + 1)
        index = bisect_left(counts, True, key=lambda count: reason_with(path, count) == reason)
        return index if index < len(counts) else None

    def culprit(within: Path) -> Path | None:
        lists = [(*within, *path) for path, node in walk(at(value, within)) if is_list(node)]
        lists.sort(key=lambda path: (len(path), -len(parts(at(value, path)))))
        for path in lists[:_MOST_LISTS]:
            index = items_before(path)
            # An outermost list may have to hold an item, and then is not valid before the first.
            is_first = index == 0 and not path and isinstance(value, list)
            if index is not None and (is_first or reason_with(path, index) is None):
                return culprit((*path, index)) or (*path, index)
        return None

    def first_word(path: Path, whole: list[str]) -> int | None:
        items, index = parts(at(value, path[:-1])), path[-1]
        if len(items) == 1:
            # Written twice, the item and all that follows it end the input as they do now.
            twice = (holding(path[:-1], items * 2) or "").split()
            return len(whole) - _alike(whole[::-1], twice[::-1])
        # With another item in its place, the input first differs where the item is.
        for other in islice((each for each in items if each != items[index]), _MOST_STAND_INS):
            if swapped := holding(path[:-1], [*items[:index], other, *items[index + 1 :]]):
                return _alike(whole, swapped.split())
        return None

    path, words = culprit(()), list(re.finditer(r"\S+", text))
    whole = (written(lambda: value) or "").split()
    number = first_word(path, whole) if path and len(whole) == len(words) else None
    if number is None or number == len(words):
        return None
    start = words[number].start()
    return text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)


def _alike(one: list[str], other: list[str]) -> int:
    """How many words at the start are the same."""
    return sum(takewhile(bool, map(eq, one, other)))
