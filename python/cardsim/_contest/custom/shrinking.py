"""Shrinking an input of any game, by editing its value and keeping the edits that are valid."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations, count, islice
from typing import Any

from cardsim._contest.custom.inputs import small_input
from cardsim._contest.custom.locating import refusal, written
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.values import (
    Path,
    at,
    changed,
    is_list,
    is_number,
    parts,
    rebuilt,
    walk,
)

_REFUSALS_KEPT = 4096
# Only lists this short get the edits that change two places at once, and only so many are run.
_SHORT = 30
_MOST_DOUBLE_EDITS = 400
# Mending a list costs a check for each item, so a long one is mended only after large cuts.
_MOST_MENDED_CUTS = 40
_MOST_LOWERED = 3
# The larger an input still is, the more it pays to try others.
_FRESH_INPUTS_A_WORD = 12
_MOST_FRESH_INPUTS = 600


class ValueShrinker:
    """Keeps in `text` the simplest input that `fails`. See `Model._shrink_`."""

    def __init__(
        self,
        problem: Methods,
        text: str,
        fails: Callable[[str], bool],
        poll: Callable[[], None],
    ) -> None:
        self._problem = problem
        self._fails = fails
        self._poll = poll
        started = time.monotonic()
        problem.solve(text)
        # An edit can make a game that never ends, which must not cost the whole of the patience.
        self._seconds = min(problem.patience, 1 + 20 * (time.monotonic() - started))
        self._refusal = lru_cache(_REFUSALS_KEPT)(partial(refusal, problem, seconds=self._seconds))
        # Small inputs from the generator may do what no edit can.
        self._fresh = (str(small_input(problem, index)) for index in count())
        self.text = text
        self._value = problem.parse(text)
        self._tried: set[str] = set()

    def run(self) -> None:
        """Run the passes until none helps, and start again from the cheapest when one does."""
        passes = (self._cut_lists, self._try_fresh, self._lower_numbers, self._edit_twice)
        while any(helped() for helped in passes):
            pass

    def _cut_lists(self) -> bool:
        before = self.text
        done = set[Path]()
        for path in iter(lambda: next((p for p in self._lists() if p not in done), None), None):
            self._poll()
            done.add(path)
            run = len(self._items(path))
            while run:
                # From the back, since a shorter beginning is the likeliest to stay valid.
                end = len(self._items(path))
                while end > 0:
                    self._take_any(self._without(path, range(max(0, end - run), end)))
                    end = min(end - run, len(self._items(path)))
                run = (run + 1) // 2 if run > 2 else run - 1
        return self.text != before

    def _try_fresh(self) -> bool:
        most = min(_MOST_FRESH_INPUTS, _FRESH_INPUTS_A_WORD * len(self.text.split()))
        return self._take_any(islice(self._fresh, most))

    def _lower_numbers(self) -> bool:
        before = self.text
        for path in _numbers(self._value):
            self._poll()
            while self._lower(path):
                pass
        return self.text != before

    def _lower(self, path: Path) -> bool:
        """Lower one number, alone or with all that equal it."""
        return self._take_any(
            self._checked(partial(changed, self._value, dict.fromkeys(paths, lower)))
            for lower in _nearer_zero(_numbers(self._value).get(path, 0))
            for paths in ([path], _equals(self._value, path))
        )

    def _edit_twice(self) -> bool:
        edits = (text for path in self._lists() for text in self._double_edits(path))
        untried = (text for text in edits if text and self._is_worth_trying(text))
        return self._take_any(islice(untried, _MOST_DOUBLE_EDITS))

    def _double_edits(self, path: Path) -> Iterator[str | None]:
        """Cut any run of items or any two, or cut one and let another make up for it."""
        items = self._items(path)
        if len(items) > _SHORT:
            return
        pairs = sorted(combinations(range(len(items)), 2), key=lambda pair: pair[0] - pair[1])
        for first, last in pairs:
            yield from self._without(path, range(first, last + 1))
        for pair in pairs:
            yield from self._without(path, pair)
        numbers = _numbers(items)
        largest = max(_numbers(self._value).values(), default=0)
        for alter in (lambda n: n - 1, lambda n: 1, lambda n: largest, lambda n: n + 1):
            for place, number in numbers.items():
                altered = changed(items, {place: alter(number)})
                for cut in range(len(items)):
                    kept = altered[:cut] + altered[cut + 1 :]
                    yield self._holding(path, kept)
        # The item that is cut may have been the one to decide what its neighbour was.
        for one, other in pairs:
            yield self._holding(
                path, [*items[:one], items[other], *items[one + 1 : other], *items[other + 1 :]]
            )

    def _without(self, path: Path, cut: Sequence[int]) -> Iterator[str | None]:
        """Valid inputs that lack these items of a list, with whatever else that takes."""
        items = self._items(path)
        kept = _except(items, cut)
        text = self._holding(path, kept)
        if text:
            yield text
            return
        # Lists side by side, such as two hands, may have to stay equally long, or hold 1 to n.
        beside = [p for p in self._lists() if p[:-1] == path[:-1] and len(p) == len(path)]
        lists = {p: self._items(p) for p in beside} if len(beside) <= _SHORT else {path: items}
        alike = {p: _except(v, cut) if len(v) == len(items) else v for p, v in lists.items()}
        for new in (alike, _renumbered(alike, lists), _renumbered({**lists, path: kept}, lists)):
            yield self._with_lists(new)
        # Or one's length follows from another's, as n + 1 or 2n does.
        for is_scaled in (False, True):
            times = {p: max(1, is_scaled * round(len(v) / len(items))) for p, v in lists.items()}
            cuts = {p: range(cut[0] * n, (cut[0] + len(cut)) * n) for p, n in times.items()}
            yield self._with_lists({p: _except(v, cuts[p]) for p, v in lists.items()})
        if len(items) <= _MOST_MENDED_CUTS * len(cut):
            yield self._mended(path, kept[: cut[0]], kept[cut[0] :])

    def _mended(self, path: Path, good: list[Any], rest: list[Any]) -> str | None:
        """Add `rest` to a list. An item that has become illegal is lowered, or else left out."""
        text = self._holding(path, good)
        stride = 1
        while rest and (text or not good):
            options = [rest[:stride]]
            if stride == 1:
                options += ([each] for each in _lowered(rest[0]))
            for option in options:
                longer = self._holding(path, good + option)
                if longer:
                    text = longer
                    good = good + option
                    rest = rest[stride:]
                    stride = 2 * stride
                    break
            else:
                rest = rest[stride == 1 :]
                stride = 1
        return text

    def _holding(self, path: Path, items: list[Any]) -> str | None:
        return self._with_lists({path: items})

    def _with_lists(self, lists: dict[Path, list[Any]]) -> str | None:
        """The input with other items in some lists, and new counts if the value holds those."""
        value = self._value

        def make(counts: dict[Path, int]) -> Any:
            changes = {path: rebuilt(at(value, path), items) for path, items in lists.items()}
            return changed(value, changes | counts)

        counts = {
            (*path[:-1], index): len(items)
            for path, items in lists.items()
            if path
            for index, part in enumerate(parts(at(value, path[:-1])))
            if is_number(part) and part == len(self._items(path))
        }
        text = self._checked(partial(make, {}))
        return self._checked(partial(make, counts)) if counts and not text else text

    def _checked(self, make: Callable[[], Any]) -> str | None:
        """The input for the value that a function makes, or None if it is not valid."""
        self._poll()
        text = written(self._problem, make, self._seconds)
        return None if text is None or self._refusal(text) is not None else text

    def _lists(self) -> list[Path]:
        return [path for path, node in walk(self._value) if is_list(node) and parts(node)]

    def _items(self, path: Path) -> list[Any]:
        with suppress(IndexError):
            return parts(at(self._value, path))
        return []

    def _is_worth_trying(self, text: str) -> bool:
        return text not in self._tried and _complexity(text) < _complexity(self.text)

    def _take_any(self, texts: Iterable[str | None]) -> bool:
        """Keep the first of these inputs that is simpler and fails, and return whether one was."""
        for text in texts:
            self._poll()
            if text is not None and self._is_worth_trying(text):
                self._tried.add(text)
                if self._fails(text):
                    self.text = text
                    self._value = self._problem.parse(text)
                    return True
        return False


def _complexity(text: str) -> tuple[int, int, int, str]:
    return text.count("\n"), len(text.split()), len(text), text


def _except(items: list[Any], cut: Sequence[int]) -> list[Any]:
    return [item for index, item in enumerate(items) if index not in cut]


def _numbers(value: Any) -> dict[Path, int]:
    return {path: node for path, node in walk(value) if is_number(node)}


def _equals(value: Any, path: Path) -> list[Path]:
    numbers = _numbers(value)
    return [each for each, number in numbers.items() if number == numbers[path]]


def _nearer_zero(number: int) -> list[int]:
    size = abs(number)
    sign = 1 if number > 0 else -1
    sizes = dict.fromkeys([0, 1, 2, size // 2, size - size // 8 - 1])
    return [sign * each for each in sizes if each < size]


def _lowered(item: Any) -> list[Any]:
    """The item with a number one less, or with its numbers at 1, as when positions have shifted."""
    numbers = dict(islice(_numbers(item).items(), _MOST_LOWERED))
    edits = [{path: n - 1} for path, n in numbers.items()] + [{path: 1} for path in numbers]
    return [changed(item, edit) for edit in [*edits, dict.fromkeys(numbers, 1)] if edit]


def _renumbered(new: dict[Path, list[Any]], old: dict[Path, list[Any]]) -> dict[Path, list[Any]]:
    """The lists with the gaps closed that a cut left among their numbers."""
    left, all_ = (
        sorted({n for v in each.values() for n in v if is_number(n)}) for each in (new, old)
    )
    ranks = dict(zip(left, all_, strict=False))
    return {path: [ranks[n] if is_number(n) else n for n in items] for path, items in new.items()}
