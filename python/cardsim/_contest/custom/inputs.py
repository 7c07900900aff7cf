"""Plain calls of a setter's `generate`: for the sample, for shrinking, and as a first check."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.locating import locate
from cardsim._contest.custom.methods import Methods
from cardsim._core import Random
from cardsim._errors import InputError, ProblemError

# In characters. Among longer inputs the search would try too few, so it keeps to the second.
_TOO_LONG = 50_000
_SEARCHED = 4000
_SIZES_TRIED = [2.0**-power for power in range(14, -1, -1)]
_SMALL_STREAMS = 2
_SMALL_SIZES = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1)
_SAMPLE_WORDS = 30
_SAMPLES_TRIED = 24
_SAMPLE_CHARACTERS = 100_000
# The inputs from which the names of the situations are learnt.
_SURVEYED = 64


def plain_input(
    problem: Methods, seed: int, path: tuple[int, ...], size: float, *, twice: bool = False
) -> Made:
    """The input of one stream of a seed. Every second stream favours the edges of its ranges."""
    stream = partial(Random._stream, seed, path, path[-1] % 2 == 1)
    with generating(problem, seed) as calls:
        calls.size = size
        return calls.within(lambda _: calls.made(stream, size, twice=twice))


def scale_of(problem: Methods, seed: int) -> float:
    """The largest size at which inputs are small enough to search among."""
    scale = 1.0

    def length(size: float, stream: int) -> int:
        with generating(problem, seed) as calls:
            calls.size = size
            return len(calls.within(lambda _: calls.written(Random._stream(seed, [stream]), size)))

    for size in _SIZES_TRIED:
        longest = max(length(size, stream) for stream in range(8))
        if longest > _TOO_LONG:
            return scale
        if longest <= _SEARCHED:
            scale = size
    return 1.0


def small_input(problem: Methods, index: int) -> Made:
    """One of an endless supply of tiny inputs."""
    size = _SMALL_SIZES[index // 2 % len(_SMALL_SIZES)]
    return plain_input(problem, 0, (_SMALL_STREAMS, index), size)


def sample_input(problem: Methods) -> str:
    """Of some tiny inputs, the one whose length suits a sample best."""
    return min(_tiny_inputs(problem), key=lambda text: abs(len(text.split()) - _SAMPLE_WORDS))


def all_samples(problem: Methods) -> str:
    """Every input that could be the sample. One alone may hide that a set's order matters."""
    return "".join(_tiny_inputs(problem))


def _tiny_inputs(problem: Methods) -> list[str]:
    inputs: list[str] = []
    while len(inputs) < _SAMPLES_TRIED and sum(map(len, inputs[1:])) < _SAMPLE_CHARACTERS:
        inputs.append(str(small_input(problem, 2 * len(inputs))))
    return inputs


def survey(problem: Methods) -> list[str]:
    """The names of the setter's situations, as far as inputs of many sizes show them."""
    names: dict[str, object] = {}
    for index in range(_SURVEYED):
        text = plain_input(problem, 0, (index,), (index / (_SURVEYED - 1)) ** 4)
        names |= Calls(problem, text.encode()).within(Calls.situations)
    return list(names)


@contextmanager
def generating(problem: Methods, seed: int) -> Iterator[Calls]:
    """Blame `generate` for an input that is not valid, and add the seed and size to errors."""
    calls = Calls(problem)
    try:
        try:
            yield calls
        except InputError as error:
            locate(problem, calls.data or b"", error)
            raise calls.fault(f"made an input that is not valid: {error}", "generate") from None
    except ProblemError as error:
        error.seed = seed
        error.size = calls.size
        raise
