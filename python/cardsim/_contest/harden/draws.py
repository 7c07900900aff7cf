"""The inputs that hardening tries: the aimed ones of a suite, then ever more, of every size."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from cardsim._contest.data.generation import generate
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.cases import Case
from cardsim._errors import InputError
from cardsim._source import StrPath

_SEEDS_APART = 10**12
_NOTABLE_SHARE = 0.1  # Of the time limit.


class Draws:
    """New cases without end, and None for each draw that gave none."""

    def __init__(
        self,
        referee: Referee,
        seed: int,
        known: Iterable[Case],
        suspects: Iterable[StrPath],
    ) -> None:
        """`suspects` are solutions that may be too slow somewhere."""
        self._referee = referee
        self._seen = {hash(case.input) for case in known}
        self._problem = referee.problem._within_(referee.subtasks[-1])
        subtasks = map(self._problem._within_, self._problem.subtasks)
        self._generators = [each._generator_() for each in subtasks]
        # The data at hand was probably generated from a small seed too, and must not come back.
        self.cases = self._cases((seed + _SEEDS_APART) % 2**63, suspects)

    def credit(self, case: Case, program: int, seconds: float) -> None:
        """Say how long a program took. A generator that can will then climb on that."""
        # A short time is mostly noise, with which a seed would not repeat the search.
        is_slow = seconds > self._referee.limits.seconds * _NOTABLE_SHARE
        for generator in self._generators if is_slow else ():
            generator.credit(case.input, program, seconds)

    def _cases(self, seed: int, suspects: Iterable[StrPath]) -> Iterator[Case | None]:
        problem = replace(self._problem, samples=(), solutions=dict.fromkeys(suspects, 0))
        suite = generate(problem, seed, None, self._referee.options)
        yield from (self._new(c.input, c.answer) for c in reversed(suite) if not c.is_sample)
        yield from map(self._new, self._texts(seed))

    def _texts(self, seed: int) -> Iterator[str]:
        *narrower, widest = self._generators
        for index in count():
            yield widest.stress_input(seed + 1, index)
            if narrower:
                turn, which = divmod(index, len(narrower))
                yield narrower[which].stress_input(seed + 2, turn)
            yield from widest.large_inputs(seed + 1, index)

    def _new(self, text: str, answer: str = "") -> Case | None:
        """The case of an input, unless that was drawn before or is not wanted."""
        problem = self._referee.problem
        subtask = self._referee.options.subtask
        if hash(text) not in self._seen:
            self._seen.add(hash(text))
            with suppress(InputError):  # Such as a game that no budget decides.
                if not subtask or problem.validate(text)[0] == subtask:
                    answer = answer or self._generators[-1].answer(text)
                    return Case("", str(text), answer, None, "", is_hardened=True)
        return None
