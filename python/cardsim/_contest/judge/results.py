"""How one solution did: on a case, on a subtask, and in all; and the tables that show it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardsim._contest.judge.report import Failure, StressReport
from cardsim._contest.run.crashes import exception_in
from cardsim._contest.run.languages import located_error
from cardsim._contest.run.runner import Status
from cardsim._stored import Value
from cardsim._views.excerpts import excerpt
from cardsim._views.html import Tabular
from cardsim._views.table import Failed, Table, printable

# A smaller peak may be that of the supervisor, which Linux counts towards its child's.
_LEAST_MEASURED_MEMORY = 16


@dataclass(frozen=True)
class CaseResult(Value):
    """How a solution did on one case.

    Attributes:
        subtask: None for a sample.
        seconds: Of CPU time.
        memory: The peak in mebibytes, an upper bound if under 16. None for a function.
        line: The first line of the output that differs from the answer, counted from 1.
        message: What went wrong, in one line.
        errors: What a failed run wrote to standard error. For a function, what it printed.
        clock_seconds: From its start to its end, which a busy machine stretches.
    """

    name: str
    subtask: str | None
    status: Status
    seconds: float
    memory: float | None
    line: int | None
    message: str
    errors: str
    clock_seconds: float | None = None


@dataclass(frozen=True)
class SubtaskResult(Value):
    """A subtask's `score` is its `points` if it has cases and all of them passed, or else 0."""

    name: str
    points: int
    score: int
    cases: int
    passed: int


@dataclass(frozen=True, repr=False)
class SolutionResult(Value, Tabular):
    """How one solution did.

    Attributes:
        status: That of the first case that failed, or AC, or CE.
        message: The first failure, or the compiler's message.
        cases: Empty if the solution did not compile.
        hint: What the failures suggest, if anything.
        report: A failure shrunk, if that was asked for.
        file: For a submission in a folder, the file that its program starts in.
    """

    name: str
    status: Status
    score: int
    message: str
    subtasks: tuple[SubtaskResult, ...]
    cases: tuple[CaseResult, ...]
    hint: str = ""
    report: StressReport | None = None
    file: str = ""

    def __repr__(self) -> str:
        return f"<SolutionResult of {self._outcome()}>"

    def _outcome(self) -> str:
        return f"{printable(self.name)}: {self.status.value}, {self._points()} points"

    def _points(self) -> str:
        return f"{self.score}/{sum(subtask.points for subtask in self.subtasks)}"

    def _tables(self) -> list[Table]:
        scores = replace(scores_table([self]), caption=self._outcome())
        return [scores, cases_table(self)] if self.cases else []

    def _remarks(self) -> list[object]:
        return list(details(self))

    def _advice(self) -> str:
        """All that is known of the cause, besides the first failure."""
        causes = [] if self.report is None else self.report._causes()
        return " ".join(filter(None, [*causes, self.hint]))

    def _mistake(self, failure: Failure) -> object:
        """What solutions with the same mistake have in common, given the smallest failure."""
        assert self.report is not None
        status = self.report.status if failure is self.report.failure else Status.WA
        raised = exception_in(failure.errors).partition(":")[0]
        symptom = tuple(failure.output.split()) if status is Status.WA else raised
        return self.report.misreading or (failure.input, status, symptom)


def details(solution: SolutionResult) -> Iterator[object]:
    name = printable(solution.name)
    if solution.status is Status.CE:
        yield f"{name} does not compile:\n{excerpt(solution.message)}"
        return
    failed = next((case for case in solution.cases if case.errors), None)
    if solution.report is not None:
        yield solution.report
    elif failed:
        yield f"Errors of {name} on case {printable(failed.name)}:\n{excerpt(failed.errors, 20)}"
    if solution.hint and (solution.report is None or solution.report.hint != solution.hint):
        yield f"{name}: {solution.hint}"


def verdict_cell(status: Status) -> str:
    return status.name if status is Status.AC else Failed(status.name)


def first_failure(solution: SolutionResult) -> str:
    return located_error(solution.message) if solution.status is Status.CE else solution.message


def cases_table(solution: SolutionResult) -> Table:
    titles, times = time_cells(solution.cases)
    rows = [
        (*_label(case), verdict_cell(case.status), *time, memory_cell(case.memory), case.message)
        for case, time in zip(solution.cases, times, strict=True)
    ]
    return Table(
        "", ("case", "subtask", "verdict", *titles, "memory", "detail"), rows, has_details=True
    )


def catches_table(solutions: list[SolutionResult]) -> Table:
    rows = [
        (*_label(results[0]), *(verdict_cell(result.status) for result in results))
        for results in zip(*(solution.cases for solution in solutions), strict=True)
    ]
    return Table("", ("case", "subtask", *(solution.name for solution in solutions)), rows)


def scores_table(solutions: list[SolutionResult]) -> Table:
    rows = [
        (results[0].name, results[0].cases, *map(_score, results))
        for results in zip(*(solution.subtasks for solution in solutions), strict=True)
    ]
    return Table("", ("subtask", "cases", *(solution.name for solution in solutions)), rows)


def _score(subtask: SubtaskResult) -> str:
    score = f"{subtask.score}/{subtask.points}" if subtask.cases else "untested"
    return Failed(score) if subtask.passed < subtask.cases else score


def _label(case: CaseResult) -> tuple[str, str]:
    return case.name, case.subtask or "sample"


def time_cells(cases: Sequence[CaseResult | None]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Titles and cells for the CPU time, and for the time on the clock if any differs much."""
    pairs = [(case.seconds, case.clock_seconds) if case else (None, None) for case in cases]
    timed = [(cpu or 0, clock) for cpu, clock in pairs if clock]
    if any(abs(cpu - clock) > 0.2 + min(cpu, clock) / 2 for cpu, clock in timed):
        return ("CPU time", "on the clock"), [tuple(map(_seconds, pair)) for pair in pairs]
    return ("time",), [(_seconds(cpu),) for cpu, _ in pairs]


def slowest(solution: SolutionResult) -> CaseResult | None:
    return max(solution.cases, key=lambda case: case.seconds, default=None)


def peak(solution: SolutionResult) -> float | None:
    return max((case.memory for case in solution.cases if case.memory), default=None)


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.3f} s"


def memory_cell(mebibytes: float | None) -> str:
    if mebibytes is None:
        return "-"
    if mebibytes < _LEAST_MEASURED_MEMORY:
        return f"<{_LEAST_MEASURED_MEMORY} MiB"
    return f"{mebibytes:.0f} MiB"
