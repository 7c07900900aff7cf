"""Give one run its verdict."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from cardsim._arguments import duration, file_names, thread_count, unknown, whole
from cardsim._contest.data.checking import checker_of
from cardsim._contest.data.loading import Data
from cardsim._contest.model.cases import Case
from cardsim._contest.model.comparison import Comparison, Difference
from cardsim._contest.model.options import Options
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import Subtask
from cardsim._contest.run.crashes import crash_in, is_handled
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Run, Status
from cardsim._errors import InputError
from cardsim._work import results

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Trial:
    """A run on one input. Its status may now be WA, and then there is a difference."""

    input: str
    answer: str
    run: Run
    difference: Difference | None = None

    @property
    def passed(self) -> bool:
        return self.run.status is Status.AC


@dataclass(frozen=True)
class Referee:
    """Runs programs on a problem's inputs, and judges them.

    Attributes:
        subtasks: The one that was asked for, or else all.
    """

    problem: Model
    options: Options
    comparison: Comparison
    limits: Limits
    threads: int
    subtasks: Sequence[Subtask]

    @staticmethod
    def of(problem: Model, options: Options) -> Referee:
        """Check a user's options, and fill in the problem's own limits."""
        comparison = problem._comparison_(options.compare) or Comparison()
        if isinstance(options.flags, str):
            raise TypeError(f"flags must be a list of words, such as {options.flags.split()!r}")
        seconds = problem.time_limit if options.time_limit is None else options.time_limit
        memory = problem.memory_limit if options.memory_limit is None else options.memory_limit
        limits = Limits(
            float(duration("time_limit", seconds)),
            whole("memory_limit", memory, 1, 2**20),
            files=problem.files if options.files is None else file_names(options.files),
            python=problem.python,
        )
        subtasks = [each for each in problem.subtasks if options.subtask in (None, each.name)]
        if not subtasks:
            names = (each.name for each in problem.subtasks)
            raise ValueError(unknown("subtask", str(options.subtask), names))
        return Referee(
            problem, options, comparison, limits, thread_count(options.threads), subtasks
        )

    def with_limits(self, **changes: Any) -> Referee:
        return replace(self, limits=replace(self.limits, **changes))

    def cases_among(self, data: Data) -> Data:
        """The cases of the subtask that was asked for, or else all."""
        subtask = self.options.subtask
        if subtask is None:
            return data
        cases = tuple(data.cases_of(subtask))
        if not cases:
            raise ValueError(f"subtask {subtask!r} has no cases in this data")
        return replace(data, cases=cases)

    def threads_for(self, programs: Iterable[Program]) -> int:
        """How many threads to use. Functions take one call at a time, so they need only one."""
        return 1 if all(each.function for each in programs) else self.threads

    def each(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], *programs: Program
    ) -> Generator[Result, None, None]:
        """Yield each job's result, in order. An error, or Ctrl-C, breaks off the programs' runs."""
        threads = self.threads_for(programs)
        tasks = (partial(lambda job, _stop: work(job), job) for job in jobs)
        return results(tasks, threads, on_error=[each.close for each in programs])

    def trials(self, program: Program, cases: Iterable[Case]) -> Generator[Trial, None, None]:
        """Yield a program's trial on each case, in order."""
        return self.each(lambda case: self.trial(program, case.input, case.answer), cases, program)

    def trial(
        self, program: Program, text: str, answer: str, variables: Mapping[str, str] | None = None
    ) -> Trial:
        """Run a program on one input, and judge its output."""
        expected = answer.encode()
        limits = replace(self.limits, output=self.limits.output + len(expected))
        run = program.run(text, limits, variables)
        checker = checker_of(self.problem)
        difference = None
        if run.status is Status.AC and checker:
            reason = checker(text, run.output.decode(errors="surrogateescape"), answer)
            if reason:
                # The first difference need not be the fault, but it is the first place to look.
                difference = Comparison("tokens").first_difference(expected, run.output)
                difference = difference or Comparison().first_difference(expected, run.output)
                where = f"; the first difference is on {difference.message}" if difference else ""
                run = replace(run, status=Status.WA, message=reason + where)
        elif run.status is Status.AC:
            difference = self.comparison.first_difference(expected, run.output)
            if difference:
                run = replace(run, status=Status.WA)
        elif run.status is Status.RE and not is_handled(run.errors, run.exit_status):
            run = replace(run, message=crash_in(run.errors, program.files) or run.message)
        if run.machine_fault and run.status is not Status.AC:
            raise run.machine_fault
        return Trial(text, answer, run, difference)

    def fails(self, program: Program, case: Case) -> bool:
        return not self.trial(program, case.input, case.answer).passed

    def explain(self, trial: Trial) -> str:
        """What went wrong, in one line, with what the wrong line of an output stands for."""
        wrong = trial.difference
        if trial.run.message or not wrong:
            return trial.run.message
        meaning = ""
        with suppress(InputError):  # The user's data may be beyond cardsim.
            meaning = self.problem._line_meaning_(trial.input, wrong.answer_line)
        return f"{wrong.message} ({meaning})" if meaning and not wrong.is_extra else wrong.message
