"""The inputs that hardening tries: the aimed ones of a suite, then ever more, of every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, cycle

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case
from cardsim._errors import InputError
from cardsim._testdata.generation import generate

_SUITE_CASES = 20


def draws(problem: ProblemBase, seed: int, known: Iterable[Case]) -> Iterator[Case | None]:
    """Yield new cases without end, and None for each draw that gave nothing new."""
    seen = {hash(case.input) for case in known}
    for text in _texts(problem, seed):
        case = None
        if hash(text) not in seen:
            seen.add(hash(text))
            with suppress(InputError):  # Such as a game that no budget decides.
                case = Case("", text, problem.solve(text), None, "")
        yield case


def _texts(problem: ProblemBase, seed: int) -> Iterator[str]:
    definition = problem._definition
    version = definition.generators[-1]
    suite = generate(problem, seed, _SUITE_CASES, version, progress=False)
    yield from (case.input for case in reversed(suite) if not case.is_sample)
    generators = [problem._within(each)._definition.generator(version) for each in problem.subtasks]
    # The last subtask allows the most, so it gets half of the draws.
    for index, generator in zip(count(), cycle(generators)):
        yield definition.write(generators[-1].stress_input(seed, index))
        yield definition.write(generator.stress_input((seed + 1) % 2**64, index))
