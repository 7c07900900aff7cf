"""The sizes and streams with which a setter's `generate` is called.

Frozen as generator 2: seeds depend on all of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from typing import Any

from cardsim._errors import ProblemError
from cardsim._random import Forced, Random, stream

Make = Callable[[Callable[[], Random], float], str]

# A batch ends at this many inputs, or once it has two and this many characters.
_BATCH_INPUTS = 24
_BATCH_CHARACTERS = 100_000
# What a stream is for.
_CASE, _STRESS, _SMALL, _EXTREME = range(4)
_SMALL_SIZES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1)
_SAMPLE_WORDS = 30
_FULL_SIZE_ONE_IN = 16
# The first so many inputs of a stress run grow slowly, since a small failure shrinks best.
_WARM_UP = 40


class Generator2:
    """Every second stream favours the edges of its ranges."""

    def __init__(self, make: Make, aims: Callable[[], list[str]]) -> None:
        self._make, self.aims = make, aims

    def candidates(self, seed: int, slot: int, slots: int, batch: int) -> Iterator[str]:
        if slot == 0 and slots > 2:
            return iter([] if batch else [self._extreme(seed, min, 0.0)])
        share = min(1.0, slot / (slots - 2)) if slots > 2 else float(slot == slots - 1)
        return _batch(self._input(seed, (_CASE, slot, batch, n), share * share) for n in count())

    def stress_input(self, seed: int, index: int) -> str:
        share = stream(seed, index).random() * min(1.0, index / _WARM_UP)
        is_full = index > _WARM_UP and index % _FULL_SIZE_ONE_IN == _FULL_SIZE_ONE_IN - 1
        forced = [max] * (index // _FULL_SIZE_ONE_IN % 2) if is_full else []
        return self._input(seed, (_STRESS, index), 1.0 if is_full else share * share, forced)

    def sample(self) -> str:
        inputs = _batch(map(self.small_input, count(step=2)))
        return min(inputs, key=lambda text: abs(len(text.split()) - _SAMPLE_WORDS))

    def small_input(self, index: int) -> str:
        """One of an endless supply of tiny inputs, for the shrinker."""
        return self._input(0, (_SMALL, index), _SMALL_SIZES[index // 2 % len(_SMALL_SIZES)])

    def slowest(self, seed: int) -> str:
        return self._extreme(seed, max, 1.0)

    def _extreme(self, seed: int, end: Callable[..., Any], size: float) -> str:
        """The shortest or the longest of a batch. A generator's first draws are mostly counts."""
        inputs = (self._input(seed, (_EXTREME, n), size, [end] * ((n + 1) % 4)) for n in count())
        found: str = end(_batch(inputs), key=lambda text: (len(text.split()), len(text)))
        return found

    def _input(self, seed: int, path: tuple[int, ...], size: float, forced: Forced = ()) -> str:
        random = partial(stream, seed, *path, edges=path[-1] % 2 == 1, forced=forced)
        try:
            return self._make(random, size)
        except ProblemError as error:
            error.seed, error.size = seed, size
            raise


def _batch(inputs: Iterable[str]) -> Iterator[str]:
    characters = 0
    for number, text in enumerate(inputs, 1):
        yield text
        characters += len(text)
        if number == _BATCH_INPUTS or (number > 1 and characters > _BATCH_CHARACTERS):
            return
