"""A test case, and a problem's list of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import count
from typing import overload

from cardsim._arguments import expect, expect_fields
from cardsim._contest.model.problem import Model
from cardsim._stored import Value
from cardsim._views.excerpts import PAGE, TERMINAL, Section, excerpt
from cardsim._views.html import report_html
from cardsim._views.table import printable

# An input of more characters than this is slow to make and to read, so no work on it is repeated.
LARGE = 100_000


@dataclass(frozen=True)
class Case(Value):
    """One input and its answer.

    Attributes:
        name: The stem of its files in a plain folder, such as ``07``.
        subtask: The name of the subtask that it belongs to; None for a sample.
        purpose: What the case is for, in words.
        is_hardened: Whether `harden` added it. Writing over its folder then keeps it.
        left_out_of: The subtasks that it fits, but whose groups in a judge's package lack it.
    """

    name: str
    input: str
    answer: str
    subtask: str | None
    purpose: str
    is_hardened: bool = field(default=False, repr=False)
    left_out_of: tuple[str, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        expect_fields(self, input=str, answer=str, purpose=str)

    @property
    def is_sample(self) -> bool:
        """Whether contestants see this case. A sample scores nothing."""
        return self.subtask is None

    def __str__(self) -> str:
        headline, *sections = self._shown(TERMINAL)
        return "\n\n".join([printable(headline), *map(str, sections)])

    def _repr_html_(self) -> str:
        headline, *sections = self._shown(PAGE)
        return report_html([headline], sections)

    def _shown(self, width: int) -> tuple[str, Section, Section]:
        where = f"subtask {self.subtask}" if self.subtask else "a sample"
        return (
            f"Case {self.name}, {where}: {self.purpose}".removesuffix(": "),
            Section("Input", excerpt(self.input, width=width)),
            Section("Answer", excerpt(self.answer, width=width)),
        )

    @property
    def __name__(self) -> str:
        """What pytest takes for the id of a parameter."""
        return self.name


@dataclass(frozen=True, repr=False)
class Cases(Value, Sequence[Case]):
    """A problem's cases, and where they came from. `Suite` documents the fields."""

    problem: Model
    cases: tuple[Case, ...] = ()
    _: KW_ONLY
    seed: int | None = None
    version: str | None = field(default=None, compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        expect("problem", self.problem, Model, "Problem")

    def __len__(self) -> int:
        return len(self.cases)

    @overload
    def __getitem__(self, index: int) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Case, ...]: ...
    def __getitem__(self, index: int | slice) -> Case | tuple[Case, ...]:
        return self.cases[index]


def in_judge_order(problem: Model, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The samples, then each subtask's cases."""
    order = [None, *(subtask.name for subtask in problem.subtasks)]
    return tuple(sorted(cases, key=lambda case: order.index(case.subtask)))


def numbered(problem: Model, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The cases in a judge's order, named by their places in it."""
    return tuple(replace(case, name=name) for name, case in padded(in_judge_order(problem, cases)))


def padded(cases: Sequence[Case]) -> Iterator[tuple[str, Case]]:
    """Number the cases from 1, with enough leading zeros that the numbers sort as text."""
    width = max(2, len(str(len(cases))))
    return ((f"{number:0{width}}", case) for number, case in enumerate(cases, 1))


def free_names(cases: Sequence[Case]) -> Iterator[str]:
    """Yield unused names for new cases, counting on from the number of these cases."""
    taken = {case.name for case in cases}
    names = (f"{number:02}" for number in count(len(cases) + 1))
    return (name for name in names if name not in taken)
