"""The class that a setter's own game extends."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property, partial
from typing import Any, ClassVar, TypeVar, cast

from cardsim._arguments import counted, duration
from cardsim._contest.custom.calls import Calls, Made
from cardsim._contest.custom.generator import Generator2, answer_traits, situations_of
from cardsim._contest.custom.locating import locate
from cardsim._contest.custom.probes import Probed
from cardsim._contest.custom.search import SLOWER, Generator3, search_cases
from cardsim._contest.custom.shrinking import ValueShrinker
from cardsim._contest.problem import Problem
from cardsim._contest.subtask import Subtask
from cardsim._core import Probes, Random, Scanner
from cardsim._errors import InputError, ProblemError, RuleError
from cardsim._source import Source, opened
from cardsim._views.html import prose
from cardsim._views.playthrough import Playthrough, Step
from cardsim._views.replay import Replay
from cardsim._views.table import Verbatim

ProblemT = TypeVar("ProblemT", bound="CustomProblem")


class CustomProblem(Problem):
    """A problem with rules of your own. Write `read`, `write`, `answer` and `generate`.

    An input's value is made of lists, tuples, dicts, dataclasses, numbers and words; cardsim
    shrinks an input by editing those. An annotated attribute, such as ``max_cards: int = 50``, is
    a field that subtasks can narrow.

    Attributes:
        patience: The seconds after which one of your methods is taken never to return.
    """

    patience: ClassVar[float] = 10.0

    def __new__(cls: type[ProblemT], *_args: Any, **_fields: Any) -> ProblemT:
        # Not in __init_subclass__, since a setter may still apply the decorator after that.
        for kind in reversed(cls.__mro__[: cls.__mro__.index(CustomProblem)]):
            if issubclass(kind, CustomProblem) and "__dataclass_fields__" not in vars(kind):
                _make_dataclass(kind)
        return super().__new__(cls)

    @abstractmethod
    def read(self, scanner: Scanner) -> Any:
        """Return the value of an input."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """Return the input that holds a value."""

    def answer(self, value: Any) -> str:
        """Return the output, or raise `RuleError` if the input is illegal.

        Leave it out to have the program in the field `solution` answer.
        """
        return self.solve(self.write(value))

    @abstractmethod
    def generate(self, random: Random, size: float) -> Any:
        """Return the value of one valid input. `size` runs from 0.0, tiny, to 1.0, the limits."""

    def situations(self, value: Any) -> Mapping[str, object] | Iterable[str]:
        """Optional: map the name of each situation to whether this input reaches it."""
        return {}

    def steps(self, value: Any) -> Iterable[str]:
        """Optional: yield each step of the game in words, for replays and stress reports."""
        return ()

    def check(self, value: Any, output: str, answer: str) -> bool:
        """Optional: whether an output is right, where it need not equal the answer."""
        return output.split() == answer.split()

    def solve(self, text: Source) -> str:
        """Return the judge's answer, forgiving the form of the input."""
        with opened(text) as data:
            try:
                return Calls(self, data).within(lambda calls: calls.answer(calls.read()))
            except RuleError as error:
                if error.line is None and self._has_("answer"):
                    error.line, error.column = locate(self, data, error.reason)
                raise

    def parse(self, text: Source) -> Any:
        """Return the value of an input, forgiving its form."""
        with opened(text) as data:
            return Calls(self, data).within(Calls.read)

    def replay(self, text: Source) -> Replay:
        """Return the `steps` of an input's game."""
        with opened(text) as data:
            self.solve(data)
            _, found = self._replay_(self._parse_(data), None)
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
        if callable(self.checker) and not self._has_("check"):
            raise TypeError(
                f"{type(self).__name__} has `checker`; that method must be named `check`"
            )
        super().__post_init__()

    def _allows_(self, name: str, value: Any) -> bool:
        """Only a field's name tells which way is narrower. Other mistakes show in a suite."""
        own, words = getattr(self, name), name.split("_")
        if not (isinstance(own, int | float) and isinstance(value, int | float)):
            return True
        return ("max" not in words or value <= own) and ("min" not in words or value >= own)

    def _has_(self, method: str) -> bool:
        return self._overrides_(method, CustomProblem)

    # To the toolkit a parsed input is its own text. A setter's method may change the value that it
    # is given, so each gets one that is freshly read.

    @property
    def _versions_(self) -> Sequence[int]:
        return (2, 3)

    def _generator_(self, version: int) -> Generator2:
        return Generator2(self) if version == 2 else Generator3(self)

    def _cases_(
        self,
        seed: int,
        slots: Sequence[Subtask],
        version: int,
        samples: set[str],
        progress: bool | None,
    ) -> tuple[list[tuple[Subtask, str, str]], list[str]] | None:
        return search_cases(self, seed, slots, samples, progress) if version == 3 else None

    def _gaps_(self, values: Sequence[str]) -> list[str]:
        def work(calls: Calls) -> list[str]:
            Probes.start(True)
            for text in values:
                with suppress(InputError):
                    value = calls.value_of(text)
                    if self._has_("answer"):
                        calls.answer(value)
            return list(probed.gaps())

        # This is only advice, which must not stop a suite from being written.
        try:
            probed = Probed(self)
            with probed.within():
                return Calls(self).within(work, SLOWER * self.patience)
        except ProblemError as error:
            return [f"limits and branches were not looked at: with probes in it, {error.args[0]}"]

    def _parse_(self, data: bytes) -> str:
        return Calls(self, data).within(lambda calls: calls.text("write", calls.read()))

    def _check_(self, data: bytes) -> None:
        Calls(self, data).within(partial(Calls.read, exact=True))
        self.solve(data)

    def _write_(self, value: str) -> str:
        return str(value)

    def _answer_(self, value: str) -> str:
        is_known = isinstance(value, Made) and not self._has_("solve")
        return cast("Made", value).answer if is_known else self.solve(value)

    @property
    def _checker_(self) -> Callable[[str, str, str], str | None] | None:
        return super()._checker_ or (partial(_verdict, self) if self._has_("check") else None)

    def _size_(self, value: str) -> str:
        return counted(len(value.splitlines()), "line")

    def _situations_(self) -> list[str]:
        return self._surveyed_

    @cached_property
    def _surveyed_(self) -> list[str]:
        return Generator2(self).survey() if self._has_("situations") else []

    def _reached_(self, value: str) -> list[str]:
        return [name for name, is_reached in situations_of(self, value).items() if is_reached]

    def _traits_(self, value: Made) -> Iterable[Hashable]:
        return [*answer_traits(value.answer), *self._reached_(value)]

    def _shrink_(self, value: str, fails: Callable[[str], bool], poll: Callable[[], None]) -> None:
        ValueShrinker(self, value, fails, poll).run()

    def _replay_(self, value: str, line: int | None) -> tuple[str, Replay | None]:
        if not self._has_("steps"):
            return "", None
        answer = self.solve(value)
        steps = Calls(self, value.encode()).within(lambda c: [*map(str, c.several("steps"))])
        return "", Replay(_Steps(self, value, steps, answer))


def _verdict(problem: CustomProblem, text: str, output: str, answer: str) -> str | None:
    """Why the setter's `check` refuses an output, if it does."""
    calls = Calls(problem, text.encode())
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


def _make_dataclass(kind: Any) -> None:
    """Make fields of annotated attributes, and of new values for inherited fields."""
    changed = {
        each.name: each.type
        for each in fields(kind)
        if each.name in vars(kind)
        and not callable(vars(kind)[each.name])
        and each.name not in Problem._newer
    }
    if annotations := changed | inspect.get_annotations(kind):
        kind.__annotations__ = annotations
        dataclass(frozen=True, kw_only=True)(kind)


class _Steps(Playthrough):
    """A setter's steps, which are plain text."""

    unit = "step"
    header: Sequence[str] = ("step", "what happens")
    width = 1

    def __init__(self, problem: Problem, text: str, steps: Sequence[str], answer: str) -> None:
        self.title, self.length, self.source = problem.title, len(steps), (problem, text)
        said = " / ".join(answer.splitlines())
        self.ending = f"the answer is {said:.200}{' [...]' if len(said) > 200 else ''}"
        self._steps = ["the start", *steps]

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        for number in numbers:
            text = "\n".join(self._steps[number].expandtabs().splitlines())
            yield Step([str(number), Verbatim(text)], partial(_board, number, text))


def _board(number: int, text: str) -> str:
    return f'<p class="caption">Step {number}:</p>{prose(text)}'
