"""The `Problem` that users call. It hands a problem to the tools, which load on first use."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cardsim._definition.base import ProblemBase
from cardsim._definition.subtask import Statement, Subtask
from cardsim._source import Source, StrPath

if TYPE_CHECKING:
    from cardsim._judging.engine import Engine
    from cardsim._judging.judgement import Judgement
    from cardsim._judging.report import StressReport
    from cardsim._judging.solution import Solution
    from cardsim._random import Random
    from cardsim._suite import Suite
    from cardsim._testdata.coverage import Coverage

# Unversioned pickles find the last two here.
__all__ = ["Problem", "Statement", "Subtask"]

_AIMED_SLOTS = 20


class Problem(ProblemBase):
    """A contest problem: a game, the ranges of its statement, and a judge's format.

    A method that reads an input takes its text, its bytes or a `pathlib.Path`.

    Attributes:
        time_limit: Seconds for one case.
        memory_limit: Mebibytes for one case.
        samples: The inputs that a suite starts with.
        statement: For exports. `statement_in` gives that of a built-in problem.
        validator: A program for exports that exits 42 on a valid input and 43 on any other.
        solution: An accepted program for exports.
        solutions: Paths of more programs, each with its verdict, such as ``{"slow.py": "TLE"}``.
            An export checks and ships them.
        files: The names of the files that solutions read and write, in place of the streams.
        generator: The version that `suite` and `stress` use. By default, the oldest that can.
    """

    def suite(
        self,
        seed: int = 0,
        *,
        cases: int = 20,
        generator: int | None = None,
        progress: bool | None = None,
    ) -> Suite:
        """Generate `cases` inputs, the samples first, aimed at the problem's situations.

        The same `seed`, `cases` and `generator` version give the same bytes in every release.
        """
        from cardsim._suite import Suite
        from cardsim._testdata.generation import generate

        version = self._version(generator)
        made = generate(self, seed, cases, version, progress)
        return Suite(self, made, seed=seed, generator=version)

    def aimed(self, random: Random, size: float) -> Any:
        """Return one input such as a suite has, as `parse` would, for a `CustomProblem.generate`.

        `size` runs from 0.0, tiny, to 1.0, the limits.
        """
        if not 0 <= size <= 1:
            raise ValueError(f"size must be from 0.0 to 1.0, not {size!r}")
        generator = self._definition.generator(self._version())
        seed, slot = int(random.random() * 2**53), round(math.sqrt(size) * (_AIMED_SLOTS - 1))
        value = next(iter(generator.candidates(seed, slot, _AIMED_SLOTS, 0)))
        return self.parse(self._definition.write(value))

    def coverage(self, inputs: Suite | Source | Iterable[Source]) -> Coverage:
        """Report which named situations the inputs reach. A path may be a folder of data."""
        from cardsim._testdata.coverage import measure

        return measure(self, inputs)

    def judge(
        self,
        *solutions: Solution,
        data: Suite | StrPath | None = None,
        shrink: bool = False,
        **options: Any,
    ) -> Judgement:
        """Run solutions on a suite or a folder of data; by default, on the suite of seed 0.

        A solution is the path of a source file or an executable, a list of a command's words, or
        a function from input text to output text. A folder stands for the submissions in it. With
        `shrink`, each solution that fails gets a `report` with a small input.

        Keyword Args:
            compare: ``"lines"`` ignores trailing space, ``"tokens"`` all space, ``"exact"`` none.
            time_limit: In seconds of CPU time, in place of the problem's.
            memory_limit: In mebibytes, in place of the problem's.
            flags: For the compiler.
            files: The names of the input and output files, for programs that use no streams.
            subtask: The name of the only subtask to use.
            generator: The version that makes the inputs.
            threads: By default, one for each core.
            progress: Whether to show a bar; by default, in a terminal or a notebook.
        """
        from cardsim._judging.judge import judge
        from cardsim._judging.options import Options

        chosen = Options(**options)
        if data is None:
            data = self.suite(generator=chosen.generator, progress=chosen.progress)
        elif chosen.generator is not None:
            raise ValueError("a generator makes the data, so give one or the other")
        return judge(self, solutions, data, chosen, shrink)

    def stress(
        self,
        solution: Solution,
        *,
        seed: int | None = None,
        cases: int | None = None,
        seconds: float | None = None,
        input: Source | None = None,
        check: bool = True,
        **options: Any,
    ) -> StressReport:
        """Look for an input on which a solution fails, and shrink it.

        The search ends after `cases` or `seconds`. With an `input` there is no search: that one is
        tried and shrunk. The `options` are those of `judge`.

        Raises:
            StressFailure: With the report, if an input is found; unless `check` is False.
        """
        __tracebackhide__ = True
        from cardsim._judging.options import Options
        from cardsim._judging.report import StressFailure
        from cardsim._judging.stress import stress

        report = stress(self, solution, seed, cases, seconds, Options(**options), input)
        if check and not report.passed:
            raise StressFailure(report)
        return report

    def check_engine(self, engine: Engine, *, seed: int = 0, games: int = 500) -> None:
        """Compare your own engine with ours after every step of many games.

        `engine` is a generator function that plays one game, and yields its state after each step.
        The manual's page on test harnesses gives each game's arguments and state.

        Raises:
            EngineMismatch: With a shrunk game, its first wrong step, and both states.
        """
        __tracebackhide__ = True
        from cardsim._judging.engine import check_engine

        check_engine(self, engine, seed, games)
