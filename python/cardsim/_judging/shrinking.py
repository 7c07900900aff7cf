"""Shrink a failure within a budget, and see whether it comes back."""

from __future__ import annotations

import functools
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from cardsim._judging.referee import Referee, Trial
from cardsim._judging.runner import Runner
from cardsim._judging.status import Status

# These count what the work would take on an idle machine, so a busy one shrinks as far.
BUDGET_SECONDS = 30.0
TIME_OUT_BUDGET_SECONDS = 5.0
_WRONG_ANSWER_BUDGET_SECONDS = 2.0
_MOST_RERUNS = 10
_RERUN_SECONDS = 0.3


class _OutOfTime(Exception):
    pass


@dataclass
class Shrinker:
    """Keeps in `best` the simplest input that was seen to fail as the first did.

    Attributes:
        wrong: The shortest input that was seen to give a wrong answer.
        passed: The length of each input that was seen to pass.
    """

    runner: Runner
    referee: Referee
    best: Trial
    wrong: Trial | None = None
    passed: list[int] = field(default_factory=list)
    _spent: float = 0.0

    def shrink(self, usual_seconds: float) -> bool:
        """Return whether shrinking came to its end. `usual_seconds` is the time of a good run."""
        limits = self.referee.limits
        brief = replace(limits, seconds=0.05 + 3 * usual_seconds)
        if self.best.run.status is Status.TLE and brief.seconds < limits.seconds:
            # A hang shows long before the limit. Only the last input has to prove it.
            hang, finished = self._search(replace(self.referee, limits=brief))
            proof = self._rerun(hang)
            if proof.run.status is Status.TLE:
                self.best = proof
                return finished
        self.best, finished = self._search(self.referee)
        return finished

    def repeat(self) -> tuple[int, int]:
        """Run `best` again, at least once. Return the number of runs, and of like failures."""
        deadline = self._now() + _RERUN_SECONDS
        statuses: list[Status] = []
        while not statuses or (len(statuses) < _MOST_RERUNS and self._now() < deadline):
            statuses.append(self._rerun(self.best).run.status)
        return len(statuses), statuses.count(self.best.run.status)

    def find_wrong_answer(self, inputs: Iterable[str]) -> Trial | None:
        """Return a wrong answer: one that was seen, or one on any of `inputs` below `best`."""
        deadline = self._now() + _WRONG_ANSWER_BUDGET_SECONDS
        for text in inputs:
            if self.wrong or self._now() > deadline:
                break
            if len(text) < len(self.best.input):
                self._try(self.referee, text, self.referee.problem.solve(text))
        return self.wrong

    def _now(self) -> float:
        return self._spent + time.thread_time()

    def _rerun(self, trial: Trial) -> Trial:
        return self._try(self.referee, trial.input, trial.answer)

    def _try(self, referee: Referee, text: str, answer: str) -> Trial:
        trial = referee.trial(self.runner, text, answer)
        self._spent += trial.run.cost
        if trial.run.status is Status.AC:
            self.passed.append(len(text))
        elif trial.run.status is Status.WA and not (
            self.wrong and len(self.wrong.input) < len(text)
        ):
            self.wrong = trial
        return trial

    def _search(self, referee: Referee) -> tuple[Trial, bool]:
        problem, best = referee.problem, self.best
        deadline = self._now() + BUDGET_SECONDS
        timed_out = 0.0

        @functools.cache
        def fails(text: str) -> bool:
            nonlocal best, timed_out
            if self._now() > deadline or timed_out > TIME_OUT_BUDGET_SECONDS:
                raise _OutOfTime
            trial = self._try(referee, text, problem.solve(text))
            if trial.run.status is Status.TLE:
                timed_out += trial.run.cost
            if trial.run.status is not best.run.status:
                return False
            best = trial
            return True

        try:
            definition = problem._definition
            value = definition.parse(best.input.encode())
            definition.shrink(value, lambda simpler: fails(definition.write(simpler)))
        except _OutOfTime:
            return best, False
        return best, True
