"""Give one run its verdict."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from cardsim._arguments import file_names
from cardsim._definition.base import ProblemBase
from cardsim._errors import InputError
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
    files: tuple[str, str] | None = None
    or_streams: bool = False

    @staticmethod
    def of(problem: ProblemBase, options: Options) -> Referee:
        seconds = float(options.time_limit or problem.time_limit)
        memory = int(options.memory_limit or problem.memory_limit)
        files = problem.files if options.files is None else file_names(options.files)
        return Referee(problem, Limits(seconds, memory), options.compare, files)

    def trial(self, runner: Runner, text: str, answer: str) -> Trial:
        trial = self._trial(runner, text, answer)
        if trial.run.doubt and trial.run.status is not Status.AC:
            raise trial.run.doubt
        return trial

    def _trial(self, runner: Runner, text: str, answer: str) -> Trial:
        expected = answer.encode()
        run = runner.run(text, replace(self.limits, output=self.limits.output + len(expected)))
        if run.status is not Status.AC:
            return Trial(text, answer, run)
        definition = self.problem._definition
        if definition.checker:
            output = run.output.decode(errors="replace")
            reason = definition.checker(definition.parse(text.encode()), output, answer)
            if reason is None:
                return Trial(text, answer, run)
            # The first difference need not be the fault, but it is the first place to look.
            hint = first_difference(expected, run.output, "tokens")
            message = f"{reason}; the first difference is on {hint.message}" if hint else reason
            return Trial(text, answer, replace(run, status=Status.WA, message=message))
        difference = first_difference(expected, run.output, self.compare)
        if difference:
            run = replace(run, status=Status.WA, message=run.message or difference.message)
        return Trial(text, answer, run, difference)

    def explain(self, trial: Trial) -> str:
        """What went wrong, in one line, with what the wrong line of an output stands for."""
        definition, wrong, meaning = self.problem._definition, trial.difference, ""
        if wrong and not wrong.is_extra and trial.run.message == wrong.message:
            with suppress(InputError):  # The user's data may be beyond cardsim.
                value = definition.parse(trial.input.encode())
                meaning = definition.line_meaning(value, wrong.answer_line)
        return f"{trial.run.message} ({meaning})" if meaning else trial.run.message
