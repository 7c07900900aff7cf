"""The class that a setter's own game extends."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from cardsim._arguments import counted, duration
from cardsim._contest.api.problem import Problem
from cardsim._contest.custom.calls import Calls
from cardsim._contest.custom.gaps import gaps
from cardsim._contest.custom.generator import SteeredGenerator
from cardsim._contest.custom.inputs import survey
from cardsim._contest.custom.locating import locate
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.shrinking import ValueShrinker
from cardsim._contest.model.problem import Materials
from cardsim._errors import InputError, ProblemError, RuleError
from cardsim._source import Source, opened
from cardsim._views.html import prose
from cardsim._views.playthrough import Playthrough, Step
from cardsim._views.replay import Replay
from cardsim._views.table import Verbatim

ProblemT = TypeVar("ProblemT", bound="CustomProblem")


class CustomProblem(Methods):
    """A problem with rules of your own. Write `read`, `write`, `answer` and `generate`.

    An input's value is made of lists, tuples, dicts, dataclasses, numbers and words; cardsim
    shrinks an input by editing those. An annotated attribute, such as ``max_cards: int = 50``, is
    a field that subtasks can narrow.

    Attributes:
        patience: The seconds after which one of your methods is taken never to return.
    """

    def solve(self, text: Source) -> str:
        """Return the judge's answer, forgiving the form of the input."""
        with opened(text) as data:
            return self._answer_(data, exact=False)

    def parse(self, text: Source) -> Any:
        """Return the value of an input, forgiving its form."""
        with opened(text) as data:
            return Calls(self, data).within(Calls.read)

    def replay(self, text: Source) -> Replay:
        """Return the `steps` of an input's game."""
        with opened(text) as data:
            self.solve(data)
            _, found = self._replay_(self._rewritten_(data), None)
        if found is None:
            raise ValueError(
                f"{self.name} has no replay; give {type(self).__name__} a steps method"
            )
        return found._read_from(text)

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """As `Problem.variant`, but a `solution` that stands in for `answer` is kept."""
        kept = {} if self._has_("answer") else {"solution": self.solution}
        return Problem.variant(self, name, **(kept | changes))

    def __post_init__(self) -> None:
        duration("patience", self.patience)
        if not self._has_("answer") and self.solution is None:
            raise TypeError(f"{type(self).__name__} needs an answer method, or solution=PROGRAM")
        super().__post_init__()

    def _allows_(self, name: str, value: Any) -> bool:
        """A subtask may only lower a number named "max", and only raise one named "min"."""
        own = getattr(self, name)
        words = name.split("_")
        if not (isinstance(own, int | float) and isinstance(value, int | float)):
            return True
        return ("max" not in words or value <= own) and ("min" not in words or value >= own)

    def _check_(self, data: bytes) -> str:
        if self._has_("solve"):
            Calls(self, data).within(partial(Calls.read, exact=True))
            return self.solve(data)
        return self._answer_(data, exact=True)

    def _answer_(self, data: bytes, exact: bool) -> str:
        try:
            return Calls(self, data).within(lambda calls: calls.answer(calls.read(exact=exact)))
        except RuleError as error:
            locate(self, data, error)
            raise

    def _fits_(self, data: bytes) -> bool:
        """A reference program knows nothing of subtasks, so it need not run again."""
        if self._has_("solve"):
            return self._accepts_(data)
        calls = Calls(self, data)
        with suppress(InputError):
            value = calls.within(partial(Calls.read, exact=True))
            if self._has_("answer"):
                calls.within(lambda _: calls.answer(value))
            return True
        return False

    def _rewritten_(self, text: Source) -> str:
        with opened(text) as data:
            return Calls(self, data).within(lambda calls: calls.text("write", calls.read()))

    def _generator_(self) -> SteeredGenerator:
        return SteeredGenerator(self)

    def _shrink_(self, text: str, fails: Callable[[str], bool], poll: Callable[[], None]) -> None:
        ValueShrinker(self, text, fails, poll).run()

    def _size_(self, text: str) -> str:
        return counted(len(text.splitlines()), "line")

    def _replay_(self, text: str, line: int | None) -> tuple[str, Replay | None]:
        if not self._has_("steps"):
            return "", None
        answer = self.solve(text)
        steps = Calls(self, text.encode()).within(lambda c: [*map(str, c.several("steps"))])
        return "", Replay(_Steps(self, text, steps, answer))

    def _situations_(self, text: Source | None = None) -> list[str]:
        if text is None or not self._has_("situations"):
            return self._surveyed_
        return Calls(self, self._rewritten_(text).encode()).within(Calls.reached)

    @cached_property
    def _surveyed_(self) -> list[str]:
        return survey(self) if self._has_("situations") else []

    def _gaps_(self, inputs: Sequence[bytes]) -> list[str]:
        return gaps(self, inputs)

    def _checker_(self) -> Callable[[str, str, str], str | None] | None:
        return partial(_verdict, self) if self._has_("check") else None

    def _materials_(self) -> Materials:
        return Materials(is_answered_by_program=not self._has_("answer"))


def _verdict(problem: CustomProblem, text: str, output: str, answer: str) -> str | None:
    """Why the setter's `check` refuses an output, if it does."""
    calls = Calls(problem, text.encode())
    output = output.encode(errors="surrogateescape").decode(errors="replace")
    try:
        if calls.within(lambda _: calls.accepts(output, answer)):
            return None
        reason = "the checker refuses this output"
    except InputError as error:
        reason = f"the checker refuses this output: {error}"
    except ProblemError as error:
        # A checker written for outputs of the right form may fail in any way on the others.
        reason = f"the checker cannot read this output: {error.args[0]}"
    calls.within(Calls.read)  # An input that cannot be read is no fault of the checker's.
    with suppress(InputError):  # The given answer may be that of a wrong file.
        answer = problem.solve(text)
    with suppress(InputError):
        if calls.within(lambda _: calls.accepts(answer, answer)):
            return reason
    raise calls.fault("refuses the right answer", "check")


class _Steps(Playthrough):
    """A setter's steps, which are plain text."""

    unit = "step"
    header: Sequence[str] = ("step", "what happens")
    width = 1

    def __init__(self, problem: Problem, text: str, steps: Sequence[str], answer: str) -> None:
        self.title = problem.title
        self.length = len(steps)
        self.source = problem, text
        said = " / ".join(answer.splitlines())
        self.ending = f"the answer is {said:.200}{' [...]' if len(said) > 200 else ''}"
        self._steps = ["the start", *steps]

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        for number in numbers:
            text = "\n".join(self._steps[number].expandtabs().splitlines())
            yield Step([str(number), Verbatim(text)], partial(_board, number, text))


def _board(number: int, text: str) -> str:
    return f'<p class="caption">Step {number}:</p>{prose(text)}'
