"""The results of judging, and their tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardsim._judging.status import Status
from cardsim._judging.text import as_json, excerpt
from cardsim._stored import Value
from cardsim._table import Table, printable
from cardsim._views.tables import Tabular

# A smaller peak may be that of the supervisor, which Linux counts towards its child's.
_LEAST_MEASURED_MEMORY = 16
_MOST_NOTES = 20


@dataclass(frozen=True)
class CaseResult(Value):
    """How a solution did on one case.

    Attributes:
        subtask: None for a sample.
        memory: The peak in mebibytes, an upper bound if under 16. None for a function.
        line: The first line of the output that is wrong, counted from 1.
        message: What went wrong, in one line.
        errors: What a run that did not end well wrote to standard error, or its traceback.
    """

    name: str
    subtask: str | None
    status: Status
    seconds: float
    memory: float | None
    line: int | None
    message: str
    errors: str


@dataclass(frozen=True)
class SubtaskResult(Value):
    """A subtask's `score` is its `points` if it has cases and all of them passed, or else 0."""

    name: str
    points: int
    score: int
    cases: int
    passed: int


@dataclass(frozen=True)
class SolutionResult(Value):
    """How one solution did.

    Attributes:
        status: That of the first case that failed, or AC, or CE.
        message: The first failure, or the compiler's message.
        cases: Empty if the solution did not compile.
    """

    name: str
    status: Status
    score: int
    message: str
    subtasks: tuple[SubtaskResult, ...]
    cases: tuple[CaseResult, ...]


@dataclass(frozen=True, repr=False)
class Judgement(Value, Tabular):
    """The result of `Problem.judge`. It is true if every solution passed every case.

    Attributes:
        solutions: In the order given.
        notes: Doubts about the data, such as an answer file that cardsim disagrees with.
    """

    problem: str
    solutions: tuple[SolutionResult, ...]
    notes: tuple[str, ...]

    @property
    def passed(self) -> bool:
        """Whether every solution passed every case."""
        return all(solution.status is Status.AC for solution in self.solutions)

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON."""
        return {"format": 1, "passed": self.passed, **as_json(self)}

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        verdicts = ", ".join(f"{each.name} {each.status.name}" for each in self.solutions)
        return f"<Judgement on {self.problem}: {verdicts}>"

    def _tables(self) -> list[Table]:
        ran = [solution for solution in self.solutions if solution.cases]
        if not ran:
            return [self._summary()]
        cases = _cases(ran[0]) if len(self.solutions) == 1 else _catches(ran)
        return [cases, _scores(ran), self._summary()]

    def _remarks(self) -> list[str]:
        """The paragraphs that follow the tables."""
        remarks = []
        for solution in self.solutions:
            name = printable(solution.name)
            failed = next((case for case in solution.cases if case.errors), None)
            if solution.status is Status.CE:
                remarks.append(f"{name} does not compile:\n{excerpt(solution.message)}")
            elif failed:
                said = excerpt(failed.errors, 20)
                remarks.append(f"Errors of {name} on case {printable(failed.name)}:\n{said}")
        if self.notes:
            notes = [f"Note: {printable(note)}" for note in self.notes]
            if len(notes) > _MOST_NOTES:
                notes[_MOST_NOTES - 1 :] = [f"... and {len(notes) - _MOST_NOTES + 1} more notes"]
            remarks.append("\n".join(notes))
        return remarks

    def _summary(self) -> Table:
        rows = [
            (
                each.name,
                each.status.name,
                f"{each.score}/{sum(subtask.points for subtask in each.subtasks)}",
                _seconds(max((case.seconds for case in each.cases), default=None)),
                _memory(max((case.memory for case in each.cases if case.memory), default=None)),
                "" if each.status is Status.CE else each.message,
            )
            for each in self.solutions
        ]
        return Table("", ("solution", "verdict", "score", "time", "memory", "first failure"), rows)


def _cases(solution: SolutionResult) -> Table:
    rows = [
        (
            *_label(case),
            case.status.name,
            _seconds(case.seconds),
            _memory(case.memory),
            case.message,
        )
        for case in solution.cases
    ]
    return Table("", ("case", "subtask", "verdict", "time", "memory", "detail"), rows)


def _catches(solutions: list[SolutionResult]) -> Table:
    rows = [
        (*_label(results[0]), *(result.status.name for result in results))
        for results in zip(*(solution.cases for solution in solutions), strict=True)
    ]
    return Table("", ("case", "subtask", *(solution.name for solution in solutions)), rows)


def _scores(solutions: list[SolutionResult]) -> Table:
    rows = [
        (
            results[0].name,
            results[0].cases,
            *(f"{each.score}/{each.points}" if each.cases else "untested" for each in results),
        )
        for results in zip(*(solution.subtasks for solution in solutions), strict=True)
    ]
    return Table("", ("subtask", "cases", *(solution.name for solution in solutions)), rows)


def _label(case: CaseResult) -> tuple[str, str]:
    return case.name, case.subtask or "sample"


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.3f} s"


def _memory(mebibytes: float | None) -> str:
    if mebibytes is None:
        return "-"
    if mebibytes < _LEAST_MEASURED_MEMORY:
        return f"<{_LEAST_MEASURED_MEMORY} MiB"
    return f"{mebibytes:.0f} MiB"
