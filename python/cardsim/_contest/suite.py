"""A test case, and a suite of them. A suite's methods load their tools on first use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, overload

from cardsim._arguments import counted, expect
from cardsim._contest.problem import Problem
from cardsim._errors import InputError, RuleError
from cardsim._source import Source, StrPath
from cardsim._stored import Value
from cardsim._views.html import Tabular
from cardsim._views.table import Table, as_remarks

if TYPE_CHECKING:
    from cardsim._contest.harden.report import Hardening
    from cardsim._contest.run.program import Solution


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
class Suite(Value, Sequence[Case], Tabular):
    """An immutable sequence of valid, distinct cases: the samples, then each subtask's.

    `Problem.suite` generates one, and `load` reads one. For cases of your own, use
    ``Suite(problem).add(...)``. ``first + second`` has the cases of both, each once.

    Attributes:
        seed: The seed of the generated cases, if there are any.
        generator: The version of the generator that made them.
        notes: What `load` left out or found amiss, or what the generator has to say.
    """

    problem: Problem
    cases: tuple[Case, ...] = ()
    _: KW_ONLY
    seed: int | None = None
    generator: int | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        expect("problem", self.problem, Problem)

    def __len__(self) -> int:
        return len(self.cases)

    @overload
    def __getitem__(self, index: int) -> Case: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Case, ...]: ...
    def __getitem__(self, index: int | slice) -> Case | tuple[Case, ...]:
        return self.cases[index]

    @classmethod
    def load(cls, problem: Problem, path: StrPath) -> Suite:
        """Read a folder or a zip, whoever made it. The cases keep their names and their answers.

        Raises:
            InputError: If an input is not valid, or the manifest does not match the files.
        """
        from cardsim._contest.data.folder import load_cases

        expect("problem", problem, Problem)
        data = load_cases(problem, path)
        return cls(problem, data.cases, seed=data.seed, generator=data.generator, notes=data.notes)

    def add(
        self,
        *inputs: Source,
        purpose: str = "added by the setter",
        subtask: str | None = None,
        sample: bool = False,
    ) -> Suite:
        """Return a suite that also has these inputs, validated and solved.

        An input counts for `subtask`, or else for the first subtask that it fits. A file may be
        as any editor saves it; `str` and `bytes` must be valid to the byte.
        """
        from cardsim._contest.data.folder import given_input

        cases = list(self.cases)
        for source in inputs:
            with given_input(self.problem, source) as (text, fits):
                if twin := next((case for case in cases if case.input == text), None):
                    raise InputError(f"the suite has this input already, as case {twin.name}")
                chosen = None if sample else _chosen(subtask, fits)
                name = str(len(cases) + 1)
                cases.append(Case(name, text, self.problem.solve(text.encode()), chosen, purpose))
        return replace(self, cases=numbered(self.problem, cases))

    def harden(
        self,
        *solutions: Solution,
        mutate: StrPath | None = None,
        seed: int = 0,
        cases: int | None = None,
        seconds: float | None = None,
        save: bool = False,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        generator: int | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Hardening[Suite]:
        """Search for inputs that break the wrong solutions which this suite lets through.

        With none named, it takes the problem's own `solutions`. The result's `suite` has a few of
        the inputs too. The search ends after `cases` inputs or `seconds` of work, by default 30.
        The other keywords are those of `Problem.judge`.

        Args:
            mutate: A right solution in Python, C or C++, from which to make more wrong ones.
            save: Whether to write the new inputs to the problem's first folder of `extra_cases`.

        Raises:
            InputError: If that solution is not right.
        """
        from cardsim._contest.harden.harden import harden_suite
        from cardsim._contest.judge.referee import Referee

        referee = Referee.of(
            self.problem,
            compare,
            time_limit,
            memory_limit,
            flags,
            files,
            subtask,
            generator,
            threads,
            progress,
        )
        return harden_suite(self, referee, save, solutions, mutate, seed, cases, seconds)

    def write(
        self,
        path: StrPath,
        format: str = "plain",
        *,
        overwrite: bool = False,
        language: str | None = None,
        run_solutions: bool = True,
        strict: bool = False,
    ) -> tuple[str, ...]:
        """Write the suite for a judge, all or nothing, and return notes on what the format drops.

        The problem's listed solutions are run first, and a note names each that misses its verdict.

        Args:
            language: Chooses among a built-in problem's statements.
            run_solutions: False ships them untried.
            strict: Whether a missed verdict is an `InputError`, so that nothing is written.

        Raises:
            FileExistsError: If that would replace files and `overwrite` is not set.
        """
        from cardsim._contest.export import export

        if path == "":
            raise ValueError("the path is empty; name a folder or a file")
        return export(self, path, format, overwrite, language, run_solutions, strict)

    def __add__(self, other: Suite) -> Suite:
        if not isinstance(other, Suite):
            return NotImplemented
        if other.problem != self.problem:
            names = f"{self.problem.name} and {other.problem.name}"
            raise ValueError(f"the suites are of different problems, {names}")
        known = {case.input for case in self}
        cases = [*self, *(case for case in other if case.input not in known)]
        return replace(self, cases=numbered(self.problem, cases), notes=self.notes + other.notes)

    def __repr__(self) -> str:
        return f"<Suite of {len(self)} cases for {self.problem.name}>"

    def _tables(self) -> list[Table]:
        seed = "" if self.seed is None else f", seed {self.seed}"
        caption = f"{self.problem.name}: {counted(len(self), 'case')}{seed}"
        rows = [[c.name, c.subtask or "sample", len(c.input.encode()), c.purpose] for c in self]
        return [Table(caption, ["case", "subtask", "bytes", "purpose"], rows)]

    def _remarks(self) -> list[str]:
        return as_remarks(self.notes)


def in_judge_order(problem: Problem, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The samples, then each subtask's cases."""
    order = [None, *(subtask.name for subtask in problem.subtasks)]
    return tuple(sorted(cases, key=lambda case: order.index(case.subtask)))


def numbered(problem: Problem, cases: Iterable[Case]) -> tuple[Case, ...]:
    """The cases in a judge's order, named by their places in it."""
    ordered = in_judge_order(problem, cases)
    width = max(2, len(str(len(ordered))))
    return tuple(replace(case, name=f"{number:0{width}}") for number, case in enumerate(ordered, 1))


def _chosen(wanted: str | None, fits: tuple[str, ...]) -> str:
    if fits and (wanted is None or wanted in fits):
        return wanted or fits[0]
    which = "any subtask" if wanted is None else f"subtask {wanted!r}"
    raise RuleError(f"the input does not fit {which}; it fits: {', '.join(fits) or 'none'}")
