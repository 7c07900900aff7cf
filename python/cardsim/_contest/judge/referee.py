"""Give one run its verdict."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from cardsim._arguments import duration, file_names, thread_count, unknown, whole
from cardsim._contest.data.folder import Data
from cardsim._contest.judge.compare import COMPARISONS, Difference, first_difference
from cardsim._contest.problem import Problem
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Run, Status
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case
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
    """How programs are built, run and judged, and on which inputs."""

    problem: Problem
    limits: Limits
    compare: str
    flags: Sequence[str]
    subtask: str | None
    generator: int | None
    threads: int
    progress: bool | None

    @staticmethod
    def of(
        problem: Problem,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        generator: int | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Referee:
        """The referee for the keywords of `Problem.judge`, which documents them."""
        if compare not in COMPARISONS:
            raise ValueError(f"compare must be one of {', '.join(COMPARISONS)}, not {compare!r}")
        if isinstance(flags, str):
            raise TypeError(f"flags must be a list of words, such as {flags.split()!r}")
        seconds = problem.time_limit if time_limit is None else time_limit
        memory = problem.memory_limit if memory_limit is None else memory_limit
        limits = Limits(
            float(duration("time_limit", seconds)),
            whole("memory_limit", memory, 1, 2**20),
            files=problem.files if files is None else file_names(files),
        )
        threads = thread_count(threads)
        return Referee(problem, limits, compare, flags, subtask, generator, threads, progress)

    def with_limits(self, **changes: Any) -> Referee:
        return replace(self, limits=replace(self.limits, **changes))

    def subtask_among(self, subtasks: Sequence[Subtask]) -> Subtask:
        """The subtask that was asked for, or else the last, which has no limits."""
        by_name = {each.name: each for each in subtasks}
        if self.subtask is not None and self.subtask not in by_name:
            raise ValueError(unknown("subtask", self.subtask, by_name))
        return by_name[self.subtask or subtasks[-1].name]

    def cases_among(self, data: Data) -> Data:
        """The cases of the subtask that was asked for, or else all."""
        if self.subtask is None:
            return data
        subtask = self.subtask_among(data.subtasks)
        cases = tuple(case for case in data.cases if subtask.name in data.counts_for(case))
        if not cases:
            raise ValueError(f"subtask {subtask.name!r} has no cases in this data")
        return replace(data, cases=cases, subtasks=(subtask,))

    def each(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], *programs: Program
    ) -> Generator[Result, None, None]:
        """Yield each job's result, in order. An error, or Ctrl-C, breaks off the programs' runs."""
        threads = 1 if all(each.function for each in programs) else self.threads
        tasks = (partial(lambda job, _stop: work(job), job) for job in jobs)
        return results(tasks, threads, on_error=[each.close for each in programs])

    def trial(
        self, program: Program, text: str, answer: str, variables: Mapping[str, str] | None = None
    ) -> Trial:
        """Run a program on one input, and judge its output."""
        expected, difference = answer.encode(), None
        limits = replace(self.limits, output=self.limits.output + len(expected))
        run, checker = program.run(text, limits, variables), self.problem._checker_
        if run.status is Status.AC and checker:
            if reason := checker(text, run.output.decode(errors="replace"), answer):
                # The first difference need not be the fault, but it is the first place to look.
                difference = first_difference(expected, run.output, "tokens")
                difference = difference or first_difference(expected, run.output, "lines")
                where = f"; the first difference is on {difference.message}" if difference else ""
                run = replace(run, status=Status.WA, message=reason + where)
        elif run.status is Status.AC and (
            difference := first_difference(expected, run.output, self.compare)
        ):
            run = replace(run, status=Status.WA, message=run.message or difference.message)
        if run.machine_fault and run.status is not Status.AC:
            raise run.machine_fault
        return Trial(text, answer, run, difference)

    def fails(self, program: Program, case: Case) -> bool:
        return not self.trial(program, case.input, case.answer).passed

    def explain(self, trial: Trial) -> str:
        """What went wrong, in one line, with what the wrong line of an output stands for."""
        problem, wrong, meaning = self.problem, trial.difference, ""
        if wrong and not wrong.is_extra and trial.run.message == wrong.message:
            with suppress(InputError):  # The user's data may be beyond cardsim.
                value = problem._parse_(trial.input.encode())
                meaning = problem._line_meaning_(value, wrong.answer_line)
        return f"{trial.run.message} ({meaning})" if meaning else trial.run.message
