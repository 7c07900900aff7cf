"""The result of a stress run, and its text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardsim._arguments import counted
from cardsim._judging.status import Status
from cardsim._judging.text import as_json, excerpt
from cardsim._stored import Value
from cardsim._table import printable
from cardsim._views.replay import Replay
from cardsim._views.tables import report_html


@dataclass(frozen=True)
class Failure(Value):
    """An input on which a solution was seen to fail.

    Attributes:
        errors: What a run that did not end well wrote to standard error, or its traceback.
        size: The input's size in words, such as "3 commands".
        found_size: The size before shrinking.
        shrunk: False if shrinking ran out of time, so that a simpler input may exist.
        reruns: How many more times the solution ran on this input.
        repeats: How many of those runs failed in the same way.
        play: The game, step by step.
    """

    input: str
    expected: str
    output: str
    errors: str
    size: str
    found_size: str
    shrunk: bool
    reruns: int
    repeats: int
    play: str
    _caption: str = field(repr=False)
    _replay: Replay | None = field(repr=False, compare=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Open an unversioned pickle."""
        vars(self).update(state, _caption=state["_which_deal"].strip())


@dataclass(frozen=True, repr=False)
class StressReport(Value):
    """The result of `Problem.stress`. It is true if no case failed.

    Attributes:
        message: What went wrong, in one line, or the compiler's message.
        seed: Repeats the run.
        cases: How many were tried, up to and including the one that failed.
        seconds: For the whole run, with compiling and shrinking.
        failure: None if the status is AC or CE.
    """

    problem: str
    solution: str
    status: Status
    message: str
    seed: int
    cases: int
    seconds: float
    failure: Failure | None

    @property
    def passed(self) -> bool:
        """Whether the solution passed every case."""
        return self.status is Status.AC

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON."""
        return {"format": 1, "passed": self.passed, **as_json(self)}

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<StressReport on {self.problem}: {self._headline()}>"

    def __str__(self) -> str:
        play = (
            [("Play", excerpt(self.failure.play, 80))] if self.failure and self.failure.play else []
        )
        sections = (f"{title}:\n{_indent(text)}" for title, text in self._sections() + play)
        return "\n\n".join(filter(None, [self._headline(), *sections, "\n".join(self._remarks())]))

    def _repr_html_(self) -> str:
        failure, play = self.failure, None
        if failure and failure._replay is not None:
            play = failure._caption, failure._replay._ending_html()
        return report_html(self._headline(), self._sections(), play, self._remarks())

    def _headline(self) -> str:
        name = printable(self.solution)
        if self.passed:
            cases = counted(self.cases, "case")
            return f"{name} passed {cases} in {self.seconds:.1f} s, with seed {self.seed}"
        verdict = f"{name}: {self.status.value} ({self.status.name})"
        return f"{verdict}, {self.message}" if self.failure else verdict

    def _sections(self) -> list[tuple[str, str]]:
        """Titles, each with its block of text."""
        failure = self.failure
        if failure is None:
            return [] if self.passed else [("Compiler", excerpt(self.message))]
        return [
            (f"Input ({failure.size})", excerpt(failure.input, 120)),
            ("Expected output", excerpt(failure.expected)),
            ("Actual output", excerpt(failure.output) if failure.output else "(nothing)"),
            *([("Errors", excerpt(failure.errors))] if failure.errors else []),
        ]

    def _remarks(self) -> list[str]:
        """The sentences that follow the sections."""
        failure = self.failure
        if failure is None:
            return []
        remarks = [f"Case {self.cases} ({failure.found_size}) was the first to fail."]
        if not failure.shrunk:
            remarks.append("Shrinking ran out of time, so a simpler input may fail too.")
        if failure.repeats < failure.reruns:
            remarks.append(
                f"The failure is unsteady: it came back in {failure.repeats} of {failure.reruns} "
                f"more runs on this input. The seed was {self.seed}."
            )
        else:
            remarks.append(f"Seed {self.seed} repeats this run.")
        return remarks


class StressFailure(AssertionError):
    """`Problem.stress` found a failure. The message is the text of the `report`."""

    __module__ = "cardsim"

    def __init__(self, report: StressReport) -> None:
        super().__init__(report)
        self.report = report


def _indent(text: str) -> str:
    return "\n".join(f"    {line}" if line else "" for line in text.split("\n"))
