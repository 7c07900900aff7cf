"""The class that a setter's own game extends."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar, cast

from cardsim._arguments import duration
from cardsim._core import Scanner
from cardsim._custom.definition import CustomDefinition
from cardsim._problem import Problem
from cardsim._random import Random
from cardsim._source import Source, opened
from cardsim._views.replay import Replay

ProblemT = TypeVar("ProblemT", bound="CustomProblem")

_OPTIONAL = ("answer", "situations", "steps", "check")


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
            return self._custom.solve(data)

    def parse(self, text: Source) -> Any:
        """Return the value of an input, forgiving its form."""
        with opened(text) as data:
            return self._custom.read(data)

    def replay(self, text: Source) -> Replay:
        """Return the `steps` of an input's game."""
        with opened(text) as data:
            self._custom.solve(data)
            found = self._custom.replay(self._custom.parse(data), None)
        if found is None:
            raise ValueError(
                f"{self.name} has no replay; give {type(self).__name__} a steps method"
            )
        return found[1]._read_from(text)

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """As `Problem.variant`, but a `solution` that stands in for `answer` is kept."""
        kept = {} if self._has("answer") else {"solution": self.solution}
        return Problem.variant(self, name, **(kept | changes))

    def __post_init__(self) -> None:
        duration("patience", self.patience)
        if not self._has("answer") and self.solution is None:
            raise TypeError(f"{type(self).__name__} needs an answer method, or solution=PROGRAM")
        if hasattr(self, "checker") and not self._has("check"):
            raise TypeError(
                f"{type(self).__name__} has `checker`; that method must be named `check`"
            )
        super().__post_init__()

    def _allows(self, name: str, value: Any) -> bool:
        """Only a field's name tells which way is narrower. Other mistakes show in a suite."""
        own, words = getattr(self, name), name.split("_")
        if not (isinstance(own, int | float) and isinstance(value, int | float)):
            return True
        return ("max" not in words or value <= own) and ("min" not in words or value >= own)

    def _define(self) -> CustomDefinition:
        return CustomDefinition(self, set(filter(self._has, _OPTIONAL)), self.patience)

    @property
    def _custom(self) -> CustomDefinition:
        return cast("CustomDefinition", self._definition)

    def _has(self, method: str) -> bool:
        own = getattr(type(self), method)
        return callable(own) and own is not getattr(CustomProblem, method)


def _make_dataclass(kind: Any) -> None:
    """Make fields of annotated attributes, and of new values for inherited fields."""
    changed = {
        each.name: each.type
        for each in fields(kind)
        if each.name in vars(kind) and not callable(vars(kind)[each.name])
    }
    if annotations := changed | inspect.get_annotations(kind):
        kind.__annotations__ = annotations
        dataclass(frozen=True, kw_only=True)(kind)
