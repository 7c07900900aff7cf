"""Give one run its verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardsim._judging.compare import COMPARISONS, Difference, first_difference
from cardsim._judging.runner import Limits, Run, Runner
from cardsim._judging.status import Status
from cardsim._problem import Problem


@dataclass(frozen=True)
class Trial:
    """A run on one input. Its status may now be WA, and then there is a difference."""

    input: str
    answer: str
    run: Run
    difference: Difference | None = None


@dataclass(frozen=True)
class Referee:
    limits: Limits
    compare: str

    @staticmethod
    def of(
        problem: Problem, compare: str, time_limit: float | None, memory_limit: int | None
    ) -> Referee:
        """Check a caller's options. A limit of None is the problem's own."""
        if compare not in COMPARISONS:
            raise ValueError(f"compare must be one of {', '.join(COMPARISONS)}, not {compare!r}")
        if time_limit is not None:
            problem = replace(problem, time_limit=time_limit)
        if memory_limit is not None:
            problem = replace(problem, memory_limit=memory_limit)
        return Referee(Limits(float(problem.time_limit), int(problem.memory_limit)), compare)

    def trial(self, runner: Runner, text: str, answer: str) -> Trial:
        expected = answer.encode()
        run = runner.run(text, replace(self.limits, output=self.limits.output + len(expected)))
        if run.status is not Status.AC:
            return Trial(text, answer, run)
        difference = first_difference(expected, run.output, self.compare)
        if difference:
            run = replace(run, status=Status.WA, message=difference.message)
        return Trial(text, answer, run, difference)
