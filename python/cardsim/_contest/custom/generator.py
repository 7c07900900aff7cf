"""The sizes and streams with which a setter's `generate` is called, and the marks of its inputs.

Frozen as generator 2: seeds depend on all of it.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from typing import TYPE_CHECKING, Any

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.hashing import follows_a_set
from cardsim._contest.custom.locating import locate
from cardsim._core import Random
from cardsim._errors import InputError, ProblemError

if TYPE_CHECKING:
    from cardsim._contest.custom.problem import CustomProblem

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
_REPEATED_ONE_IN = 16
# The inputs from which the names of the situations are learnt.
_SURVEYED = 64
# Each word in this corner of an answer is a trait of its own.
_TRAIT_LINES, _TRAIT_WORDS = 6, 8
_made = count()


class Generator2:
    """Every second stream favours the edges of its ranges."""

    def __init__(self, problem: CustomProblem) -> None:
        self._problem, self.aims = problem, problem._situations_

    def survey(self) -> list[str]:
        """The names of the setter's situations."""
        made = (self.stress_input(0, index) for index in range(_SURVEYED))
        return list({name: None for text in made for name in situations_of(self._problem, text)})

    def candidates(
        self, seed: int, slot: int, slots: int, batch: int, most: int | None = None
    ) -> list[str]:
        if slot == 0 and slots > 2:
            return [] if batch else [self._extreme(seed, -1, 0.0)]
        share = min(1.0, slot / (slots - 2)) if slots > 2 else float(slot == slots - 1)
        inputs = (self._input(seed, (_CASE, slot, batch, n), share * share) for n in count())
        return list(islice(_batch(inputs), most))

    def stress_input(self, seed: int, index: int) -> str:
        share = Random._stream(seed, [index]).random() * min(1.0, index / _WARM_UP)
        is_full = index > _WARM_UP and index % _FULL_SIZE_ONE_IN == _FULL_SIZE_ONE_IN - 1
        forced = index // _FULL_SIZE_ONE_IN % 2 if is_full else 0
        return self._input(seed, (_STRESS, index), 1.0 if is_full else share * share, forced)

    def sample(self) -> str:
        inputs = _batch(map(self.small_input, count(step=2)))
        return min(inputs, key=lambda text: abs(len(text.split()) - _SAMPLE_WORDS))

    def small_input(self, index: int) -> str:
        """One of an endless supply of tiny inputs, for the shrinker."""
        return self._input(0, (_SMALL, index), _SMALL_SIZES[index // 2 % len(_SMALL_SIZES)])

    def slowest(self, seed: int) -> str:
        return self._extreme(seed, 1, 1.0)

    def _extreme(self, seed: int, end: int, size: float) -> str:
        """The shortest or the longest of a batch. A generator's first draws are mostly counts."""
        inputs = (self._input(seed, (_EXTREME, n), size, end * ((n + 1) % 4)) for n in count())
        pick = max if end > 0 else min
        return pick(_batch(inputs), key=lambda text: (len(text.split()), len(text)))

    def _input(
        self, seed: int, path: tuple[int, ...], size: float, forced: int = 0, twice: bool = False
    ) -> str:
        stream = partial(Random._stream, seed, path, path[-1] % 2 == 1, forced)
        with generating(self._problem, seed) as calls:
            calls.size, twice = size, twice or next(_made) % _REPEATED_ONE_IN == 0
            return calls.within(lambda _: calls.made(stream, size, twice=twice))


@contextmanager
def generating(problem: CustomProblem, seed: int) -> Iterator[Calls]:
    """Blame `generate` for an input that is not valid, and tell any mistake its seed and size."""
    calls = Calls(problem)
    try:
        if method := follows_a_set(problem):
            raise calls.fault(
                "gives other results in another process, as when it follows the order of a set; "
                "use sorted(...) wherever a set becomes a list or is looped over",
                method,
            )
        try:
            yield calls
        except InputError as error:
            if error.line is None and problem._has_("answer"):
                error.line, error.column = locate(problem, calls.data or b"", error.reason)
            raise calls.fault(f"made an input that is not valid: {error}", "generate") from None
    except ProblemError as error:
        error.seed, error.size = seed, calls.size
        raise


def situations_of(problem: CustomProblem, text: str) -> Mapping[str, Any]:
    """What the setter's `situations` says of an input."""
    made = text if isinstance(text, Made) else Made(text)
    if made.situations is None and problem._has_("situations"):
        made.situations = Calls(problem, text.encode()).within(Calls.situations)
    return made.situations or {}


def answer_traits(answer: str) -> Iterator[Hashable]:
    """The kinds of word and sizes of number in an answer, since rare ones make rare cases."""
    for row, line in enumerate(answer.splitlines()):
        for column, word in enumerate(line.split()[:_TRAIT_WORDS]):
            yield min(row, _TRAIT_LINES), column, _shape(word)


def _shape(word: str) -> Hashable:
    if re.fullmatch(r"-?[0-9]{1,99}", word):
        return word.startswith("-"), int(word).bit_length()
    return word if word.isalpha() else None


def _batch(inputs: Iterable[str]) -> Iterator[str]:
    characters = 0
    for number, text in enumerate(inputs, 1):
        yield text
        characters += len(text)
        if number == _BATCH_INPUTS or (number > 1 and characters > _BATCH_CHARACTERS):
            return
