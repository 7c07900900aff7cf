"""How one solution did: on a case, on a subtask, and in all."""

from __future__ import annotations

from dataclasses import dataclass

from cardsim._contest.judge.report import StressReport
from cardsim._contest.run.runner import Status
from cardsim._stored import Value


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


@dataclass(frozen=True)
class SolutionResult(Value):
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

    @property
    def _shrunk_input(self) -> str | None:
        """The smallest input that it was seen to fail on, if any was shrunk."""
        failure = None if self.report is None else self.report._smallest
        return failure.input if failure and failure.reruns else None
