"""Give one run its verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace

from cardsim._definition.base import ProblemBase
from cardsim._judging.compare import Difference, first_difference
from cardsim._judging.options import Options
from cardsim._judging.runner import Limits, Run, Runner
from cardsim._judging.status import Status


@dataclass(frozen=True)
class Trial:
    """A run on one input. Its status may now be WA, and then there is a difference."""

    input: str
    answer: str
    run: Run
    difference: Difference | None = None


@dataclass(frozen=True)
class Referee:
    problem: ProblemBase
    limits: Limits
    compare: str

    @staticmethod
    def of(problem: ProblemBase, options: Options) -> Referee:
        seconds = float(options.time_limit or problem.time_limit)
        memory = int(options.memory_limit or problem.memory_limit)
        return Referee(problem, Limits(seconds, memory), options.compare)

    def trial(self, runner: Runner, text: str, answer: str) -> Trial:
        expected = answer.encode()
        run = runner.run(text, replace(self.limits, output=self.limits.output + len(expected)))
        if run.status is not Status.AC:
            return Trial(text, answer, run)
        definition = self.problem._definition
        if definition.checker:
            output = run.output.decode(errors="replace")
            reason = definition.checker(definition.parse(text.encode()), output, answer)
            wrong = run if reason is None else replace(run, status=Status.WA, message=reason)
            return Trial(text, answer, wrong)
        difference = first_difference(expected, run.output, self.compare)
        if difference:
            run = replace(run, status=Status.WA, message=difference.message)
        return Trial(text, answer, run, difference)
