"""The inputs that hardening tries: the aimed ones of a suite, then ever more, of every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, cycle

from cardsim._contest.data.generation import generate
from cardsim._contest.judge.referee import Referee
from cardsim._contest.problem import Problem
from cardsim._contest.suite import Case
from cardsim._errors import InputError

_SUITE_CASES = 20
_FROM_A_BATCH = 8
_SEEDS_APART = 10**12


def draws(
    problem: Problem, seed: int, known: Iterable[Case], referee: Referee
) -> Iterator[Case | None]:
    """New cases without end, and None for each draw that gave none."""
    narrowed = problem._within_(referee.subtask_among(problem.subtasks))
    seen = {hash(case.input) for case in known}

    def solved(text: str) -> Case | None:
        if hash(text) in seen:
            return None
        seen.add(hash(text))
        try:
            if referee.subtask and problem.validate(text)[0] != referee.subtask:
                return None
            return Case("", text, problem.solve(text), None, "")
        except InputError:  # Such as a game that no budget decides.
            return None

    return map(solved, _texts(narrowed, seed, problem._version_(referee.generator, newest=True)))


def _texts(problem: Problem, seed: int, version: int) -> Iterator[str]:
    # The data at hand was probably generated from a small seed too, and must not just come back.
    seeds = [(seed + step * _SEEDS_APART) % 2**64 for step in (1, 2, 3)]
    suite = generate(replace(problem, samples=()), seeds[0], _SUITE_CASES, version, progress=False)
    yield from (case.input for case in reversed(suite) if not case.is_sample)

    generators = [problem._within_(each)._generator_(version) for each in problem.subtasks]
    widest = generators[-1]
    # Most inputs of a stress run are small, so those for a suite's larger half come between them.
    slots = zip(cycle(range(_SUITE_CASES - 1, _SUITE_CASES // 2, -1)), count())
    batches = (
        widest.candidates(seeds[1], slot, _SUITE_CASES, batch, _FROM_A_BATCH)
        for slot, batch in slots
    )
    large = chain.from_iterable(batches)
    for index, generator in enumerate(cycle(generators)):
        values = widest.stress_input(seeds[1], index), generator.stress_input(seeds[2], index)
        yield from map(problem._write_, [*values, next(large)])
