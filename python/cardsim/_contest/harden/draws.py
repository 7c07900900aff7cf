"""The inputs that hardening tries: the aimed ones of a suite, then ever more, of every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from cardsim._contest.judge.referee import Referee
from cardsim._contest.problem import Problem
from cardsim._contest.suite import Case
from cardsim._errors import InputError

_SUITE_CASES = 20
_FROM_A_BATCH = 8
_SEEDS_APART = 10**12


class Draws:
    """New cases without end, and None for each draw that gave none."""

    def __init__(self, referee: Referee, seed: int, known: Iterable[Case]) -> None:
        self._referee, self._seen = referee, {hash(case.input) for case in known}
        problem = referee.problem._within_(referee.subtask_among(referee.problem.subtasks))
        version = problem._version_(referee.generator, newest=True)
        self._generators = [
            problem._within_(each)._generator_(version) for each in problem.subtasks
        ]
        # The data at hand was probably generated from a small seed too, and must not come back.
        seed = (seed + _SEEDS_APART) % 2**63
        self.cases = map(self._solved, self._texts(problem, seed, version))

    def credit(self, case: Case, program: int, seconds: float) -> None:
        """Say how long a program took. A generator that can will then climb on that."""
        for generator in self._generators:
            if credit := getattr(generator, "credit", None):
                credit(case.input, program, seconds)

    def _texts(self, problem: Problem, seed: int, version: int) -> Iterator[str]:
        suite = replace(problem, samples=()).suite(
            seed, generator=version, progress=self._referee.progress
        )
        yield from (case.input for case in reversed(suite) if not case.is_sample)
        *narrower, widest = self._generators
        for index in count():
            values = [widest.stress_input(seed + 1, index)]
            if narrower:
                turn, which = divmod(index, len(narrower))
                values.append(narrower[which].stress_input(seed + 2, turn))
            if version < 3 and index % _FROM_A_BATCH == 0:
                # Most of their stress inputs are small, so a suite's larger half comes between.
                slot = _SUITE_CASES - 1 - index // _FROM_A_BATCH % (_SUITE_CASES // 2)
                values += widest.candidates(seed + 1, slot, _SUITE_CASES, index, _FROM_A_BATCH)
            yield from map(problem._write_, values)

    def _solved(self, text: str) -> Case | None:
        problem, subtask = self._referee.problem, self._referee.subtask
        if hash(text) not in self._seen:
            self._seen.add(hash(text))
            with suppress(InputError):  # Such as a game that no budget decides.
                if not subtask or problem.validate(text)[0] == subtask:
                    return Case("", text, problem.solve(text), None, "")
        return None
