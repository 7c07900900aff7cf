"""`Suite`: what users call on a list of cases. Each method loads its tool on first use."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardsim._arguments import counted
from cardsim._contest.model.cases import Cases, numbered
from cardsim._contest.model.options import Options
from cardsim._contest.model.problem import Model
from cardsim._source import Source, StrPath
from cardsim._views.html import Tabular
from cardsim._views.table import Table, as_remarks

if TYPE_CHECKING:
    from cardsim._contest.data.loading import Data
    from cardsim._contest.harden.report import Hardening
    from cardsim._contest.run.program import Solution


class Suite(Cases, Tabular):
    """An immutable sequence of valid, distinct cases: the samples, then each subtask's.

    `Problem.suite` generates one, and `load` reads one. For cases of your own, use
    ``Suite(problem).add(...)``. ``first + second`` adds the cases that `first` lacks.

    Attributes:
        seed: The seed of the generated cases, if there are any.
        version: The version of cardsim that generated them, which that seed needs to repeat them.
        notes: What `load` left out or found amiss, or what the generator has to say.
    """

    problem: Any

    @classmethod
    def _of(cls, made: Data) -> Suite:
        problem = made.problem
        suite = cls(problem, made.cases, seed=made.seed, version=made.version, notes=made.notes)
        vars(suite).update(_made=made)  # So that its view need not check each case again.
        return suite

    @classmethod
    def load(cls, problem: Model, path: StrPath) -> Suite:
        """Read a folder or a zip, whoever made it. The cases keep their names and their answers.

        Raises:
            InputError: If an input is not valid, an answer is wrong, or the manifest does not
                match the files.
        """
        from cardsim._contest.data.loading import load_valid

        return cls._of(load_valid(cls(problem).problem, path))

    def add(
        self,
        *inputs: Source,
        purpose: str = "added by the setter",
        subtask: str | None = None,
        sample: bool = False,
    ) -> Suite:
        """Return a suite that also has these inputs, validated and solved.

        An input belongs to `subtask`, or else to the first subtask that it fits. A file may be
        as any editor saves it; `str` and `bytes` must be valid to the byte.
        """
        from cardsim._contest.data.given import with_inputs

        return replace(self, cases=with_inputs(self, inputs, purpose, subtask, sample))

    def harden(
        self,
        *solutions: Solution,
        mutate: StrPath | None = None,
        seed: int = 0,
        cases: int | None = None,
        seconds: float | None = None,
        save: bool = False,
        compare: str | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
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
        from cardsim._contest.harden.harden import Request, harden_suite

        run = Options(compare, time_limit, memory_limit, flags, files, subtask, threads, progress)
        return harden_suite(self, Request(solutions, mutate, seed, cases, seconds, run), save)

    def write(
        self,
        path: StrPath,
        format: str = "plain",
        *,
        overwrite: bool = False,
        language: str | None = None,
        run_solutions: bool = True,
        threads: int | None = None,
    ) -> tuple[str, ...]:
        """Write the suite for a judge, all or nothing, and return notes on what is left to do.

        Args:
            overwrite: Whether to replace what cardsim wrote there before. Hardened cases stay.
            language: Chooses among a built-in problem's statements.
            run_solutions: False ships the problem's listed solutions untried.

        Raises:
            InputError: If the judge would misjudge solutions with this package.
            FileExistsError: If files are in the way.
        """
        from cardsim._contest.export.export import export

        run = Options(threads=threads) if run_solutions else None
        return (*self.notes, *export(self, path, format, overwrite, language, run).notes)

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

    @cached_property
    def _review(self) -> tuple[dict[str, Sequence[int]], list[str]]:
        """The listed solutions' points, and warnings. Neither, if an export would be refused."""
        from cardsim._contest.data.loading import load
        from cardsim._contest.data.overview import fixed_outputs
        from cardsim._contest.export.solutions import listed_solutions, points_of

        with suppress(ValueError, OSError):
            data = load(self.problem, vars(self).get("_made", self))
            listed, _ = listed_solutions(data, Options(), is_draft=True)
            return points_of(listed), fixed_outputs(data)
        return {}, []

    def _tables(self) -> list[Table]:
        from cardsim._contest.data.overview import overview

        seed = "" if self.seed is None else f", seed {self.seed}"
        caption = f"{self.problem.name}: {counted(len(self), 'case')}{seed}"
        rows = [[c.name, c.subtask or "sample", len(c.input.encode()), c.purpose] for c in self]
        points, _ = self._review
        subtasks = replace(overview(self, points), caption=caption)
        return [subtasks, Table("", ["case", "subtask", "bytes", "purpose"], rows)]

    def _remarks(self) -> list[str]:
        _, warnings = self._review
        return as_remarks([*self.notes, *warnings])
