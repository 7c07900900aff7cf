"""`Problem`: what users call. Each method loads its tool on first use."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from cardsim._contest.model.options import Options
from cardsim._contest.model.problem import Model, check_names
from cardsim._contest.model.subtask import Statement
from cardsim._source import Source, StrPath

if TYPE_CHECKING:
    from cardsim._contest.api.suite import Suite
    from cardsim._contest.data.coverage import Coverage
    from cardsim._contest.judge.judgement import Judgement
    from cardsim._contest.judge.report import StressReport
    from cardsim._contest.run.program import Solution
    from cardsim._views.replay import Replay

ProblemT = TypeVar("ProblemT", bound="Problem")

# These describe one game, and a variant of other rules or ranges does not inherit them.
_OF_ONE_GAME = ("statement", "validator", "solution", "solutions")


class Problem(Model):
    """A contest problem: a game, the ranges of its statement, and a judge's format.

    A method that reads an input takes its text, its bytes or a `pathlib.Path`. A field may be
    passed as an argument, or set in the body of a subclass.

    Attributes:
        time_limit: Seconds for one case.
        memory_limit: Mebibytes for one case.
        samples: The inputs that a suite starts with: texts, and `Path`s of files.
        statement: For exports. `statement_in` gives that of a built-in problem.
        validator: A program for exports that exits 42 on a valid input and 43 on any other.
        solution: An accepted program for exports.
        solutions: Paths of more programs, each with its verdict or its points, such as
            ``{"slow.py": "TLE", "brute.py": 30}``. An export checks and ships them.
        files: The names of the files that solutions read and write, in place of the streams.
        nested_subtasks: Whether a case counts for every subtask that it fits, as by default.
        extra_cases: Inputs that every suite has too: texts, and `Path`s of files or folders.
        checker: A program that is called with the files of an input, an output and the answer.
        compare: ``"lines"`` ignores trailing space, ``"tokens"`` all space, ``"exact"`` none. If
            it is not set, cardsim compares lines, and an export takes its judge's nearest way.
        tolerance: The absolute or relative error that a number may have. It compares tokens.
        ignore_case: Whether A to Z may stand for a to z.
        python: The program that runs solutions in Python, such as ``"pypy3"``.
        author: For exports, as are `source` and `license`.
    """

    @abstractmethod
    def parse(self, text: Source) -> Any:
        """Return what an input holds, forgiving its form."""

    @abstractmethod
    def replay(self, text: Source) -> Replay:
        """Return the input's game, step by step, to print or to show in a notebook."""

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """Return a problem with some fields changed.

        If the game or its ranges change, what described the old ones is left behind: the
        statement, the validator, the solutions, and any sample that is no longer valid.
        """
        check_names(changes, [each.name for each in fields(self)][1:])
        changed = replace(self, name=name, **{"title": "", **changes})
        if changed._game_() == self._game_():
            return changed
        valid = [s for s in self.samples if not isinstance(s, str) or changed._accepts_(s.encode())]
        return replace(changed, **{**dict.fromkeys(_OF_ONE_GAME), "samples": valid, **changes})

    def statement_in(self, language: str) -> Statement:
        """Return the statement in ``"en"`` or ``"zh"``: the problem's own, or the built-in one."""
        from cardsim._contest.export.statement import statement_in

        return statement_in(self, language)

    def suite(
        self,
        seed: int | None = None,
        *,
        cases: int | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Suite:
        """Generate `cases` inputs, the samples first, and add the problem's `extra_cases`.

        By default there are 20 to 49: more for many subtasks, or for a game with many rare turns.
        Within one release, the same `seed` and `cases` give the same bytes. With no seed, War and
        Hearthstone draw a fresh one, since anyone can run their generators; your own game has 0.
        """
        from cardsim._contest.api.suite import Suite
        from cardsim._contest.data.generation import generate

        return Suite._of(generate(self, seed, cases, Options(threads=threads, progress=progress)))

    def coverage(self, inputs: Suite | Source | Iterable[Source]) -> Coverage:
        """Report what the inputs reach, and what they leave out. A path may be a folder of data."""
        from cardsim._contest.data.coverage import measure

        return measure(self, inputs)

    def judge(
        self,
        *solutions: Solution,
        data: Suite | StrPath | None = None,
        shrink: bool = False,
        compare: str | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Judgement:
        """Run solutions on a suite or a folder of data; by default, on the suite of seed 0.

        A solution is the path of a source file or an executable, a list of a command's words, or
        a function from input text to output text. A folder stands for the submissions in it. With
        `shrink`, each solution that fails gets a `report` with a small input.

        Keyword Args:
            compare: In place of the problem's.
            time_limit: In seconds of CPU time, in place of the problem's.
            memory_limit: In mebibytes, in place of the problem's.
            flags: For the compiler.
            files: The names of the input and output files, for programs that use no streams.
            subtask: The name of the only subtask to use.
            threads: By default, one for each core.
            progress: Whether to show a bar; by default, in a terminal or a notebook.
        """
        from cardsim._contest.judge.judge import judge

        run = Options(compare, time_limit, memory_limit, flags, files, subtask, threads, progress)
        return judge(self, solutions, data, shrink, run)

    def stress(
        self,
        solution: Solution,
        *,
        seed: int | None = None,
        cases: int | None = None,
        seconds: float | None = None,
        input: Source | None = None,
        check: bool = True,
        compare: str | None = None,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> StressReport:
        """Look for an input on which a solution fails, and shrink it.

        The search ends after `cases` or `seconds`. With an `input` there is no search: that one is
        tried and shrunk. The other keywords are those of `judge`.

        Raises:
            StressFailure: With the report, if an input is found; unless `check` is False.
        """
        __tracebackhide__ = True
        from cardsim._contest.judge.report import StressFailure
        from cardsim._contest.judge.stress import stress

        run = Options(compare, time_limit, memory_limit, flags, files, subtask, threads, progress)
        report = stress(self, solution, seed, cases, seconds, input, run)
        if check and not report.passed:
            raise StressFailure(report)
        return report

    def check_engine(
        self,
        engine: Callable[..., Iterable[Any]],
        *,
        seed: int = 0,
        games: int = 500,
        any_order: bool = False,
    ) -> None:
        """Compare your own engine with ours after every step. Only War and Hearthstone can."""
        raise TypeError(f"{self.name} has no states to compare step by step; use stress")
