"""The inputs that hardening tries: the aimed ones of a suite, then ever more, of every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, cycle

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case
from cardsim._errors import InputError
from cardsim._judging.options import Options
from cardsim._testdata.generation import generate

_SUITE_CASES = 20


def draws(
    problem: ProblemBase, seed: int, known: Iterable[Case], options: Options
) -> Iterator[Case | None]:
    """New cases without end, and None for each draw that gave none."""
    wanted = options.generator or problem._definition.generators[-1]
    narrowed = problem._within(options.subtask_among(problem.subtasks))
    seen = {hash(case.input) for case in known}

    def solved(text: str) -> Case | None:
        if hash(text) in seen:
            return None
        seen.add(hash(text))
        try:
            if options.subtask and problem.validate(text)[0] != options.subtask:
                return None
            return Case("", text, problem.solve(text), None, "")
        except InputError:  # Such as a game that no budget decides.
            return None

    return map(solved, _texts(narrowed, seed, problem._version(wanted)))


def _texts(problem: ProblemBase, seed: int, version: int) -> Iterator[str]:
    definition = problem._definition
    suite = generate(replace(problem, samples=()), seed, _SUITE_CASES, version, progress=False)
    yield from (case.input for case in reversed(suite) if not case.is_sample)
    generators = [problem._within(each)._definition.generator(version) for each in problem.subtasks]
    # The last subtask allows the most, so it gets half of the draws.
    for index, generator in zip(count(), cycle(generators)):
        yield definition.write(generators[-1].stress_input(seed, index))
        yield definition.write(generator.stress_input((seed + 1) % 2**64, index))
