"""The result of a stress run, and how any report becomes plain values."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from cardsim._arguments import counted
from cardsim._contest.run.languages import located_error
from cardsim._contest.run.runner import Status
from cardsim._stored import Value
from cardsim._views.excerpts import PAGE, TERMINAL, Section, excerpt, excerpt_at
from cardsim._views.html import report_html
from cardsim._views.replay import Replay
from cardsim._views.table import printable


@dataclass(frozen=True)
class Failure(Value):
    """An input on which a solution was seen to fail.

    Attributes:
        errors: What it wrote to standard error. For a function, what it printed and raised.
        size: The input's size in words, such as "3 commands".
        found_size: The size before shrinking.
        shrunk: False if shrinking did not come to its end, so that a simpler input may exist.
        reruns: How many more times the solution ran on this input; 0 if it could not be shrunk.
        repeats: How many of those runs failed in the same way.
        play: The game, step by step.
        message: What went wrong, in one line.
        line: The first line of the output that differs from the answer, counted from 1.
        expected_line: The line of `expected` that it should have matched.
        smaller: For a crash or a time-out that stays large, a smaller input with a wrong answer.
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
    message: str = ""
    line: int | None = None
    expected_line: int | None = None
    smaller: Failure | None = None

    def _sections(self, input_title: str, width: int) -> list[Section]:
        expected = excerpt_at(self.expected, self.expected_line, self.output, self.line, width)
        output = excerpt_at(self.output, self.line, self.expected, self.expected_line, width)
        return [
            Section(f"{input_title} ({self.size})", excerpt(self.input, 120, width)),
            Section("Expected output", *expected),
            Section("Actual output", *(output if self.output else ("(nothing)", None))),
            *([Section("Errors", excerpt(self.errors, width=width))] if self.errors else []),
        ]


@dataclass(frozen=True, repr=False)
class StressReport(Value):
    """The result of `Problem.stress`, or a failure of `judge` shrunk. True if no case failed.

    Attributes:
        message: What went wrong, in one line, or the compiler's message.
        seed: Repeats the search; None if there was none.
        cases: How many were tried, up to and including the one that failed.
        seconds: For the whole run, with compiling and shrinking.
        failure: None if the status is AC or CE.
        hint: What the failure suggests, if anything.
        case: The name of the case that failed, if `judge` found it.
        finding: For C and C++, what the sanitizers or the compiler find, with its line.
        misreading: The misread rule that explains every output that was seen, if one does.
    """

    problem: str
    solution: str
    status: Status
    message: str
    seed: int | None
    cases: int
    seconds: float
    failure: Failure | None
    hint: str = ""
    case: str = ""
    finding: str = ""
    misreading: str = ""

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

    @property
    def _smallest(self) -> Failure | None:
        """The failure on the smaller input if there is one, or else the failure itself."""
        return self.failure and (self.failure.smaller or self.failure)

    def __str__(self) -> str:
        blocks = self._sections(TERMINAL)
        failure = self._smallest
        if failure and failure.play:
            title = "Play" if failure is self.failure else "Play of the smaller input"
            blocks.append(Section(title, excerpt(failure.play, 80)))
        head = "\n".join(self._head())
        return "\n\n".join(filter(None, [head, *map(str, blocks), "\n".join(self._remarks())]))

    def _repr_html_(self) -> str:
        failure = self._smallest
        play = None
        if failure and failure._replay is not None:
            play = failure._caption, failure._replay._ending_html()
        return report_html(self._head(), self._sections(PAGE), play, self._remarks())

    def _head(self) -> list[str]:
        """The lines that open the report: the verdict, and all that is known of its cause."""
        return [*filter(None, [self._headline(), *self._causes(), printable(self.hint)])]

    def _headline(self) -> str:
        name = printable(self.solution)
        if self.passed:
            if self.seed is None:
                return f"{name} passed the given input"
            cases = counted(self.cases, "case")
            return f"{name} passed {cases} in {self.seconds:.1f} s, with seed {self.seed}"
        verdict = f"{name}: {self.status.value} ({self.status.name})"
        cause = self.message if self.failure else located_error(self.message)
        if self.status is Status.RE and self.finding:
            cause += f". {self.finding}"
        return f"{verdict}, {printable(cause)}"

    def _causes(self) -> list[str]:
        """The sentences that say why, besides what the headline has."""
        finding = "" if self.status is Status.RE else self.finding
        return [*map(printable, filter(None, [self.misreading, finding]))]

    def _sections(self, width: int) -> list[Section]:
        if self.failure is None:
            return [] if self.passed else [Section("Compiler", excerpt(self.message, width=width))]
        sections = self.failure._sections("Input", width)
        smaller = self.failure.smaller
        if smaller:
            title = "A smaller input gives a wrong answer"
            sections.append(Section(title, excerpt(smaller.message)))
            sections += smaller._sections("Smaller input", width)
        return sections

    def _remarks(self) -> list[str]:
        """The sentences that follow the sections."""
        failure = self.failure
        if failure is None:
            return []
        origin = f"case {printable(self.case)}" if self.case else "the given input"
        if not failure.reruns:
            return [f"This is {origin}, not shrunk: cardsim cannot solve it."]
        remarks = []
        if self.seed is None:
            remarks.append(f"Shrinking started from {origin} ({failure.found_size}).")
        else:
            remarks.append(f"Case {self.cases} ({failure.found_size}) was the first to fail.")
        if not failure.shrunk:
            remarks.append("Shrinking ran out of time, so a simpler input may fail too.")
        if failure.repeats < failure.reruns:
            seed = "" if self.seed is None else f" The seed was {self.seed}."
            remarks.append(
                f"The failure is unsteady: it came back in {failure.repeats} of {failure.reruns} "
                f"more runs on this input.{seed}"
            )
        elif self.seed is not None:
            remarks.append(f"Seed {self.seed} repeats this run.")
        return remarks


class StressFailure(AssertionError):
    """`Problem.stress` found a failure. The message is the text of the `report`."""

    __module__ = "cardsim"

    def __init__(self, report: StressReport) -> None:
        super().__init__(report)
        self.report = report


def as_json(result: Any) -> dict[str, Any]:
    """Return a dataclass as dicts and lists, with statuses by name and no private field."""

    def plain(value: object) -> object:
        if isinstance(value, Status):
            return value.name
        return list(map(plain, value)) if isinstance(value, tuple) else value

    return asdict(result, dict_factory=lambda items: {k: plain(v) for k, v in items if k[0] != "_"})
