"""Random draws that are the same on every Python version, which Python's own are not.

Frozen: seeds depend on all of it. The words are SplitMix64 (Steele, Lea and Flood).
"""

from __future__ import annotations

import operator
from collections.abc import Callable, MutableSequence, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from cardsim._arguments import whole

T = TypeVar("T")
Forced = Sequence[Callable[[int, int], int]]

_MASK = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15
# In a stream that favours edges, one `randint` in so many gives an end of its range, a neighbour
# of an end, or one of the last few numbers again.
_EDGE_ONE_IN = 3
_RECENT = 8


def _mix(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _MASK
    return word ^ word >> 31


class Random:
    """The `random` that `CustomProblem.generate` is given. Its methods are those of Python's."""

    def __init__(self, seed: int = 0) -> None:
        self._state = _mix(whole("seed", seed) + _GOLDEN & _MASK)
        self._favours_edges = False
        self._forced: list[Callable[[int, int], int]] = []
        self._recent: list[int] = []

    def random(self) -> float:
        """Return a number from 0 up to 1."""
        return (self._word() >> 11) / 2**53

    def randint(self, a: int, b: int) -> int:
        """Return a whole number from `a` to `b`, both included."""
        a, b = operator.index(a), operator.index(b)
        if a > b:
            raise ValueError(f"randint({a}, {b}) has no number to give")
        if self._forced:
            return self._forced.pop()(a, b)
        number = a + self._below(b - a + 1)
        if self._favours_edges:
            if not self._below(_EDGE_ONE_IN):
                edge = self.choice([a, a, a, a + 1, b - 1, b, b, b, *self._recent])
                number = edge if a <= edge <= b else number
            self._recent = [*self._recent[1 - _RECENT :], number]
        return number

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """Return a number of ``range(start)``, or of ``range(start, stop, step)``."""
        numbers = range(start) if stop is None else range(start, stop, step)
        if not numbers:
            raise ValueError(f"{numbers} has no number to give")
        return numbers[self.randint(0, numbers.index(numbers[-1]))]

    def uniform(self, a: float, b: float) -> float:
        """Return a number between `a` and `b`."""
        return a + (b - a) * self.random()

    def choice(self, seq: Sequence[T]) -> T:
        """Return one of the items."""
        if not len(_ordered(seq)):
            raise IndexError("cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def choices(
        self, population: Sequence[T], weights: Sequence[float] | None = None, *, k: int = 1
    ) -> list[T]:
        """Return `k` items, which may repeat, each as likely as its weight."""
        if weights is None:
            return [self.choice(population) for _ in range(k)]
        ends = list(zip(_ordered(population), accumulate(weights), strict=True))
        if not ends or ends[-1][1] <= 0:
            raise ValueError("the weights must add up to more than 0")
        points = (self.random() * ends[-1][1] for _ in range(k))
        return [next(item for item, end in ends if point < end) for point in points]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Shuffle a list in place."""
        for last in reversed(range(1, len(x))):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[T], k: int) -> list[T]:
        """Return `k` items from distinct places, in random order."""
        size = len(_ordered(population))
        # A shuffle that notes only what it moves, so that a huge range costs nothing.
        moved: dict[int, int] = {}
        taken = []
        for place in range(whole("the size of a sample", k, 0, size)):
            other = place + self._below(size - place)
            taken.append(population[moved.get(other, other)])
            moved[other] = moved.get(place, place)
        return taken

    def _word(self) -> int:
        self._state = self._state + _GOLDEN & _MASK
        return _mix(self._state)

    def _below(self, bound: int) -> int:
        number, bits = self._word(), 64
        while bits < bound.bit_length() + 32:
            number, bits = number << 64 | self._word(), bits + 64
        return number * bound >> bits


def stream(seed: int, *path: int, edges: bool = False, forced: Forced = ()) -> Random:
    """An unrelated stream for each `path`, whose first `randint`s are `forced` to an end."""
    random = Random(seed)
    for index in path:
        random._state = _mix(random._state ^ (index + 1) * _GOLDEN & _MASK)
    random._favours_edges, random._forced = edges, list(forced)
    return random


def _ordered(items: Sequence[T]) -> Sequence[T]:
    if isinstance(items, set | frozenset | dict):
        raise TypeError(f"draw from a list, such as sorted(...), not from a {type(items).__name__}")
    return items
