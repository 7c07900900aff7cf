"""Test cases with their answers, in the order that a judge runs them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace

from cardsim._arguments import counted, expect
from cardsim._errors import InputError, RuleError
from cardsim._problem import Problem, StrPath
from cardsim._source import Source, opened
from cardsim._table import Table, Tabular


@dataclass(frozen=True)
class Case:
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


@dataclass(frozen=True, repr=False)
class Suite(Tabular):
    """An immutable sequence of valid, distinct cases: the samples, then each subtask's.

    `Problem.suite` generates one. For cases of your own, use ``Suite(problem).add(...)``.

    Attributes:
        seed: The seed of the generated cases, if there are any.
        generator: The version of the generator that made them.
    """

    problem: Problem
    cases: tuple[Case, ...] = ()
    _: KW_ONLY
    seed: int | None = None
    generator: int | None = None

    def __post_init__(self) -> None:
        expect("problem", self.problem, Problem)

    def add(
        self,
        *inputs: Source,
        purpose: str = "added by the setter",
        subtask: str | None = None,
        sample: bool = False,
    ) -> Suite:
        """Return a suite that also has these inputs, validated and solved.

        An input counts for `subtask`, or else for the first subtask that it fits.
        """
        cases = list(self.cases)
        for source in inputs:
            with opened(source) as data:
                fits = self.problem.validate(data)
                text = data.decode()
                if twin := next((case for case in cases if case.input == text), None):
                    raise InputError(f"the suite has this input already, as case {twin.name}")
                chosen = None if sample else self._choose(subtask, fits)
                name = str(len(cases) + 1)
                cases.append(Case(name, text, self.problem.solve(data), chosen, purpose))
        return Suite(
            self.problem, numbered(self.problem, cases), seed=self.seed, generator=self.generator
        )

    def write(
        self, path: StrPath, format: str = "plain", *, overwrite: bool = False
    ) -> tuple[str, ...]:
        """Write the suite for a judge, all or nothing, and return notes on what the format drops.

        Raises:
            FileExistsError: If that would replace files and `overwrite` is not set.
        """
        from cardsim._export import export

        if path == "":
            raise ValueError("the path is empty; name a folder or a file")
        return export(self, path, format, overwrite=overwrite)

    def _choose(self, wanted: str | None, fits: tuple[str, ...]) -> str:
        if fits and (wanted is None or wanted in fits):
            return wanted or fits[0]
        which = "any subtask" if wanted is None else f"subtask {wanted!r}"
        raise RuleError(f"the input does not fit {which}; it fits: {', '.join(fits) or 'none'}")

    def __iter__(self) -> Iterator[Case]:
        return iter(self.cases)

    def __len__(self) -> int:
        return len(self.cases)

    def __getitem__(self, index: int) -> Case:
        return self.cases[index]

    def __repr__(self) -> str:
        return f"<Suite of {len(self)} cases for {self.problem.name}>"

    def _tables(self) -> list[Table]:
        seed = "" if self.seed is None else f", seed {self.seed}"
        caption = f"{self.problem.name}: {counted(len(self), 'case')}{seed}"
        rows = [[c.name, c.subtask or "sample", len(c.input.encode()), c.purpose] for c in self]
        return [Table(caption, ["case", "subtask", "bytes", "purpose"], rows)]


def numbered(problem: Problem, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The cases in a judge's order, named by their places in it."""
    order = [None, *(subtask.name for subtask in problem.subtasks)]
    ordered = sorted(cases, key=lambda case: order.index(case.subtask))
    width = max(2, len(str(len(ordered))))
    return tuple(replace(case, name=f"{number:0{width}}") for number, case in enumerate(ordered, 1))
