"""Test cases with their answers, in the order that a judge runs them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import overload

from cardsim._arguments import expect
from cardsim._definition.base import ProblemBase
from cardsim._stored import Value


@dataclass(frozen=True)
class Case(Value):
    """One input and its answer.

    Attributes:
        name: The stem of its files in a plain folder, such as ``07``.
        subtask: The name of the subtask that it counts for; None for a sample.
        purpose: What the case is for, in words.
    """

    name: str
    input: str
    answer: str
    subtask: str | None
    purpose: str

    def __post_init__(self) -> None:
        for name in ("input", "answer", "purpose"):
            expect(f"a case's {name}", getattr(self, name), str)

    @property
    def is_sample(self) -> bool:
        """Whether contestants see this case. A sample scores nothing."""
        return self.subtask is None

    @property
    def __name__(self) -> str:
        """What pytest takes for the id of a parameter."""
        return self.name


@dataclass(frozen=True, repr=False)
class SuiteBase(Value, Sequence[Case]):
    """What a `Suite` holds, without the tools that it offers."""

    problem: ProblemBase
    cases: tuple[Case, ...] = ()
    _: KW_ONLY
    seed: int | None = None
    generator: int | None = None

    def __post_init__(self) -> None:
        expect("problem", self.problem, ProblemBase, "Problem")

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)

    def __len__(self) -> int:
        return len(self.cases)

    @overload
    def __getitem__(self, index: int) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Case, ...]: ...
    def __getitem__(self, index: int | slice) -> Case | tuple[Case, ...]:
        return self.cases[index]


def in_judge_order(problem: ProblemBase, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The samples, then each subtask's cases."""
    order = [None, *(subtask.name for subtask in problem.subtasks)]
    return tuple(sorted(cases, key=lambda case: order.index(case.subtask)))


def numbered(problem: ProblemBase, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The cases in a judge's order, named by their places in it."""
    ordered = in_judge_order(problem, cases)
    width = max(2, len(str(len(ordered))))
    return tuple(replace(case, name=f"{number:0{width}}") for number, case in enumerate(ordered, 1))
