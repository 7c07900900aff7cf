"""The `Suite` that users call."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cardsim._arguments import counted, expect
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, SuiteBase, numbered  # Old pickles find Case here.
from cardsim._errors import InputError, RuleError
from cardsim._source import Source, StrPath, opened
from cardsim._table import Table, as_remarks
from cardsim._testdata.folder import tidied
from cardsim._testdata.listing import plain_text
from cardsim._testdata.loading import load_cases
from cardsim._views.tables import Tabular

if TYPE_CHECKING:
    from cardsim._hardening.report import Hardening
    from cardsim._judging.solution import Solution


@dataclass(frozen=True, repr=False)
class Suite(SuiteBase, Tabular):
    """An immutable sequence of valid, distinct cases: the samples, then each subtask's.

    `Problem.suite` generates one, and `load` reads one. For cases of your own, use
    ``Suite(problem).add(...)``. ``first + second`` has the cases of both, each once.

    Attributes:
        seed: The seed of the generated cases, if there are any.
        generator: The version of the generator that made them.
        notes: What `load` left out or doubted.
    """

    notes: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    @classmethod
    def load(cls, problem: ProblemBase, path: StrPath) -> Suite:
        """Read a folder or a zip, whoever made it. The cases keep their names and their answers.

        Raises:
            InputError: If an input is not valid, or the manifest does not match the files.
        """
        expect("problem", problem, ProblemBase, "Problem")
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
        cases = list(self.cases)
        for source in inputs:
            with opened(source) as data:
                if isinstance(source, os.PathLike):
                    data = tidied(self.problem, plain_text(data)).encode()
                fits = self.problem.validate(data)
                text = data.decode()
                if twin := next((case for case in cases if case.input == text), None):
                    raise InputError(f"the suite has this input already, as case {twin.name}")
                chosen = None if sample else self._choose(subtask, fits)
                name = str(len(cases) + 1)
                cases.append(Case(name, text, self.problem.solve(data), chosen, purpose))
        return replace(self, cases=numbered(self.problem, cases))

    def harden(
        self,
        *solutions: Solution,
        mutate: StrPath | None = None,
        seed: int = 0,
        cases: int | None = None,
        seconds: float | None = None,
        **options: Any,
    ) -> Hardening[Suite]:
        """Search for inputs that break the wrong solutions which this suite lets through.

        The result's `suite` has the fewest of them too. The search ends after `cases` inputs or
        `seconds`, by default 30. The `options` are those of `Problem.judge`.

        Args:
            mutate: A right solution in Python, C or C++, from which to make more wrong ones.

        Raises:
            InputError: If that solution is not right.
        """
        from cardsim._hardening.harden import Request, harden_suite
        from cardsim._judging.options import Options

        request = Request(solutions, mutate, seed, cases, seconds, Options(**options))
        return harden_suite(self, request)

    def write(
        self,
        path: StrPath,
        format: str = "plain",
        *,
        overwrite: bool = False,
        language: str | None = None,
    ) -> tuple[str, ...]:
        """Write the suite for a judge, all or nothing, and return notes on what the format drops.

        The problem's listed solutions are run first, and a note names each that misses its verdict.
        `language` chooses among a built-in problem's statements.

        Raises:
            FileExistsError: If that would replace files and `overwrite` is not set.
        """
        from cardsim._export import export

        if path == "":
            raise ValueError("the path is empty; name a folder or a file")
        return export(self, path, format, overwrite=overwrite, language=language)

    def _choose(self, wanted: str | None, fits: tuple[str, ...]) -> str:
        if fits and (wanted is None or wanted in fits):
            return wanted or fits[0]
        which = "any subtask" if wanted is None else f"subtask {wanted!r}"
        raise RuleError(f"the input does not fit {which}; it fits: {', '.join(fits) or 'none'}")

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
