"""The `Suite` that users call."""

from __future__ import annotations

from dataclasses import replace

from cardsim._arguments import counted
from cardsim._definition.cases import Case, SuiteBase, numbered  # Old pickles find Case here.
from cardsim._errors import InputError, RuleError
from cardsim._source import Source, StrPath, opened
from cardsim._table import Table
from cardsim._views.tables import Tabular


class Suite(SuiteBase, Tabular):
    """An immutable sequence of valid, distinct cases: the samples, then each subtask's.

    `Problem.suite` generates one. For cases of your own, use ``Suite(problem).add(...)``.

    Attributes:
        seed: The seed of the generated cases, if there are any.
        generator: The version of the generator that made them.
    """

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
        return replace(self, cases=numbered(self.problem, cases))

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

    def __repr__(self) -> str:
        return f"<Suite of {len(self)} cases for {self.problem.name}>"

    def _tables(self) -> list[Table]:
        seed = "" if self.seed is None else f", seed {self.seed}"
        caption = f"{self.problem.name}: {counted(len(self), 'case')}{seed}"
        rows = [[c.name, c.subtask or "sample", len(c.input.encode()), c.purpose] for c in self]
        return [Table(caption, ["case", "subtask", "bytes", "purpose"], rows)]
