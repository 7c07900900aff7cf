"""Programs that are ready to be tried on cases, from any thread."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from cardsim._arguments import thread_count
from cardsim._definition.cases import Case
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee
from cardsim._judging.runner import Limits, ProgramRunner, Run, Runner
from cardsim._judging.solution import Runnable, prepared
from cardsim._judging.status import Status
from cardsim._work import results

Job = TypeVar("Job")
Result = TypeVar("Result")

# One thread draws the inputs, and cannot feed more than this.
_MOST_THREADS = 8


class Workshop:
    """What all the programs of one hardening share. `cleanup` ends them."""

    def __init__(self, referee: Referee, options: Options, cleanup: ExitStack) -> None:
        self.referee, self.options, self.cleanup = referee, options, cleanup
        self.threads = min(thread_count(options.threads), _MOST_THREADS)
        self.runners: list[Runner] = []

    def prepare(self, solution: Runnable, more_flags: Sequence[str] = ()) -> Bench:
        """Compile a solution.

        Raises:
            CompileError: With the compiler's message.
        """
        flags = [*self.options.flags, *more_flags] if more_flags else self.options.flags
        memory, files = self.referee.limits.memory, self.referee.files
        runners = prepared(solution, flags, memory, self.threads, files)
        return Bench(self, self.cleanup.enter_context(runners))

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Yield the result of each job, in order. An error, or Ctrl-C, breaks off every run."""

        def task(job: Job, _stop: object) -> Result:
            return work(job)

        closers = [runner.close for runner in self.runners]
        return results((partial(task, job) for job in jobs), self.threads, on_error=closers)


class Bench:
    """One program's runners, which are lent to one thread at a time."""

    def __init__(self, workshop: Workshop, runners: Sequence[Runner]) -> None:
        self._referee = workshop.referee
        self._idle: SimpleQueue[Runner] = SimpleQueue()
        for runner in runners:
            self._idle.put(runner)
        workshop.runners += runners

    def run(
        self, case: Case, seconds: float | None = None, variables: Mapping[str, str] | None = None
    ) -> Run:
        """Judge one run, perhaps with another time limit, or with more in its environment."""
        referee = self._referee
        if seconds is not None:
            referee = replace(referee, limits=replace(referee.limits, seconds=seconds))
        runner = self._idle.get()
        try:
            chosen = runner if variables is None else _WithVariables(runner, variables)
            return referee.trial(chosen, case.input, case.answer).run
        finally:
            self._idle.put(runner)

    def fails(self, case: Case) -> bool:
        return self.run(case).status is not Status.AC


@dataclass(frozen=True)
class _WithVariables:
    runner: Runner
    variables: Mapping[str, str]

    def run(self, text: str, limits: Limits) -> Run:
        assert isinstance(self.runner, ProgramRunner)
        return self.runner.run(text, limits, self.variables)

    def close(self) -> None:
        self.runner.close()
