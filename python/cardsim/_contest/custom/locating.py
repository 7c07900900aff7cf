"""Try edited values of an input, and use them to find the item that `answer` refuses."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from cardsim._arguments import alike
from cardsim._contest.custom.calls import Calls
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.values import Path, at, changed, is_list, parts, rebuilt, walk
from cardsim._errors import InputError, ProblemError
from cardsim._source import plain_text

_MOST_LISTS = 12
_MOST_STAND_INS = 20


def written(problem: Methods, make: Callable[[], Any], seconds: float | None = None) -> str | None:
    """The input for the value that `make` returns. None if the edit breaks that, or `write`."""
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        return Calls(problem).within(lambda calls: calls.text("write", make()), seconds)
    return None


def holding(problem: Methods, value: Any, path: Path, items: Sequence[Any]) -> str | None:
    """The input for a value with other items in one of its lists."""
    return written(problem, lambda: changed(value, {path: rebuilt(at(value, path), items)}))


def refusal(problem: Methods, text: str, seconds: float | None = None) -> str | None:
    """Why an edited input is not valid, even if it only makes a method fail or hang."""
    try:
        calls = Calls(problem, text.encode())
        calls.within(lambda _: calls.answer(calls.read(exact=True), seconds), seconds)
    except (InputError, ProblemError) as error:
        return str(error.args[0])
    return None


def locate(problem: Methods, data: bytes, error: InputError) -> None:
    """Give a refusal from `answer` the line and column of the first item that causes it."""
    if error.line is not None or not problem._has_("answer"):
        return
    reason = error.reason
    text = plain_text(data, lossy=True)
    value = problem.parse(data)

    def reason_with(path: Path, count: int) -> str | None:
        shorter = holding(problem, value, path, parts(at(value, path))[:count])
        return "" if shorter is None else refusal(problem, shorter)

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
        outer = path[:-1]
        items = parts(at(value, outer))
        index = path[-1]
        if len(items) == 1:
            # Written twice, the item and all that follows it end the input as they do now.
            twice = (holding(problem, value, outer, items * 2) or "").split()
            return len(whole) - alike(whole[::-1], twice[::-1])
        # With another item in its place, the input first differs where the item is.
        for other in islice((each for each in items if each != items[index]), _MOST_STAND_INS):
            swapped = holding(problem, value, outer, [*items[:index], other, *items[index + 1 :]])
            if swapped:
                return alike(whole, swapped.split())
        return None

    path = culprit(())
    words = list(re.finditer(r"\S+", text))
    whole = (written(problem, lambda: value) or "").split()
    number = first_word(path, whole) if path and len(whole) == len(words) else None
    if number is not None and number < len(words):
        start = words[number].start()
        error.line = text.count("\n", 0, start) + 1
        error.column = start - text.rfind("\n", 0, start)
