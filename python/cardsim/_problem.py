"""What every contest problem can do, whatever its game."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from cardsim._arguments import duration, expect, shown, whole
from cardsim._errors import InputError
from cardsim._source import Source, opened
from cardsim._stored import reduced

if TYPE_CHECKING:
    from cardsim._coverage import Coverage
    from cardsim._judging.judgement import Judgement
    from cardsim._judging.report import StressReport
    from cardsim._judging.solution import Solution
    from cardsim._suite import Suite
    from cardsim._views.replay import Replay

StrPath: TypeAlias = "str | os.PathLike[str]"
ProblemT = TypeVar("ProblemT", bound="Problem")

MAX_CASES = 1000
_MATERIALS = ("statement", "validator", "solution")
_PRESENTATION = ("name", "title", "time_limit", "memory_limit", "subtasks", "samples")


@dataclass(frozen=True)
class Subtask:
    """A group of cases with a score.

    Attributes:
        limits: The fields of the problem that are narrower here, such as
            ``{"commands": (0, 50)}``.
        description: The limits in words, for the statement. By default they are just listed.
    """

    name: str
    score: int
    limits: Mapping[str, Any] = field(default_factory=dict, hash=False)
    description: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise ValueError(f"a subtask's name must be some text, not {shown(self.name)}")
        whole(f"the score of subtask {self.name!r}", self.score, 1, 10**6)
        if self.name == "sample":
            raise ValueError("a subtask cannot be named 'sample', which marks the samples")
        expect("limits", self.limits, Mapping)
        expect("description", self.description, str)
        listed = "; ".join(f"{name} = {shown(value)}" for name, value in self.limits.items())
        vars(self).update(limits=dict(self.limits), description=self.description or listed)


@dataclass(frozen=True)
class Statement:
    """A problem's statement, in plain text with a blank line between paragraphs."""

    description: str
    input: str
    output: str

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            expect(name, text, str)


class Candidate:
    """An input that a suite might take, and the indices of the situations that it reaches."""

    def __init__(self, reached: list[int], write: Callable[[], str]) -> None:
        self.reached = reached
        self.bits = sum(1 << situation for situation in reached)
        self._write = write

    @cached_property
    def text(self) -> str:
        return self._write()


@dataclass(frozen=True, kw_only=True)
class Problem(ABC):
    """A contest problem: a game, the ranges of its statement, and a judge's format.

    A method that reads an input takes its text, its bytes or a `pathlib.Path`.

    Attributes:
        time_limit: Seconds for one case.
        memory_limit: Mebibytes for one case.
        samples: The inputs that a suite starts with.
        statement: For exports. The built-in problems bring their own.
        validator: A program for exports that exits 42 on a valid input and 43 on any other.
        solution: An accepted program for exports.
    """

    name: str
    title: str = ""
    time_limit: float = 1.0
    memory_limit: int = 256
    subtasks: Sequence[Subtask] = (Subtask("all", 100),)
    samples: Sequence[str] = field(default=(), repr=False)
    statement: Statement | None = field(default=None, repr=False)
    validator: StrPath | None = None
    solution: StrPath | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise ValueError(f"name must be some text, not {shown(self.name)}")
        duration("time_limit", self.time_limit)
        expect("title", self.title, str)
        if self.statement is not None:
            expect("statement", self.statement, Statement)
        whole("memory_limit", self.memory_limit, 1, 2**20)
        if isinstance(self.samples, str):
            raise TypeError("samples must be a list of inputs, not one string")
        object.__setattr__(self, "title", self.title or self.name)
        object.__setattr__(self, "samples", tuple(self.samples))
        object.__setattr__(self, "subtasks", tuple(self.subtasks))
        for sample in self.samples:
            expect("a sample", sample, str)
        for subtask in self.subtasks:
            expect("a subtask", subtask, Subtask)
        names = [subtask.name for subtask in self.subtasks]
        if not names or len(set(names)) < len(names):
            raise ValueError(f"subtasks must be one or more, with distinct names, not {names}")
        if self.subtasks[-1].limits:
            raise ValueError("the last subtask must have no limits; narrow the problem itself")
        narrowed = {each.name: self._narrowed_to(each) for each in self.subtasks if each.limits}
        vars(self)["_narrowed"] = narrowed

    @abstractmethod
    def solve(self, text: Source) -> str:
        """Return the judge's answer, forgiving the form of the input."""

    @abstractmethod
    def replay(self, text: Source) -> Replay:
        """Return the input's game, step by step, to print or to show in a notebook."""

    def validate(self, text: Source) -> tuple[str, ...]:
        """Check an input as a setter would, and return the names of the subtasks that it fits.

        Raises:
            InputError: On any wrong byte, range or move.
        """
        with opened(text) as data:
            self._check(data)
        return tuple(
            each.name
            for each in self.subtasks
            if not each.limits or self._within(each)._accepts(data)
        )

    def suite(self, seed: int = 0, *, cases: int = 20, generator: int = 1) -> Suite:
        """Generate `cases` inputs, the samples first, aimed at the problem's situations.

        The same `seed`, `cases` and `generator` version give the same bytes in every release.
        """
        from cardsim._planning import generate

        return generate(self, seed, whole("cases", cases, 1, MAX_CASES), generator)

    def coverage(self, inputs: Suite | Source | Iterable[Source]) -> Coverage:
        """Report which named situations the inputs reach. A path may be a folder of data."""
        from cardsim._coverage import measure

        return measure(self, inputs)

    def judge(
        self,
        *solutions: Solution,
        data: Suite | StrPath | None = None,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Judgement:
        """Run solutions on a suite or a folder of data; by default, on the suite of seed 0.

        A solution is the path of a source file or an executable, a list of a command's words, or
        a function from input text to output text.

        Args:
            compare: ``"lines"`` ignores trailing space, ``"tokens"`` all space, ``"exact"`` none.
            time_limit: In seconds, in place of the problem's.
            memory_limit: In mebibytes, in place of the problem's.
            flags: For the compiler.
            threads: By default, one for each core.
            progress: Whether to show a bar; by default, in a terminal or a notebook.
        """
        from cardsim._judging.judge import judge

        return judge(
            self, *solutions, data=data, compare=compare, time_limit=time_limit,
            memory_limit=memory_limit, flags=flags, threads=threads, progress=progress,
        )  # fmt: skip

    def stress(
        self,
        solution: Solution,
        *,
        seed: int | None = None,
        cases: int | None = None,
        seconds: float | None = None,
        check: bool = True,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        threads: int | None = None,
        progress: bool | None = None,
    ) -> StressReport:
        """Look for an input on which a solution fails, and shrink it.

        The search ends after `cases` or `seconds`. The other arguments are those of `judge`.

        Raises:
            StressFailure: With the report, if an input is found; unless `check` is False.
        """
        __tracebackhide__ = True
        from cardsim._judging.stress import stress

        return stress(
            self, solution, seed=seed, cases=cases, seconds=seconds, check=check, compare=compare,
            time_limit=time_limit, memory_limit=memory_limit, flags=flags, threads=threads,
            progress=progress,
        )  # fmt: skip

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """Return a problem with some fields changed.

        If the game or its ranges change, what described the old ones is left behind: the
        statement, the validator, the solution, and any sample that is no longer valid.
        """
        _check_names(changes, [each.name for each in fields(self)][1:])
        changed = replace(self, name=name, **{"title": "", **changes})
        if changed._definition() == self._definition():
            return changed
        valid = [sample for sample in self.samples if changed._accepts(sample.encode())]
        return replace(changed, **{**dict.fromkeys(_MATERIALS), "samples": valid, **changes})

    def _definition(self) -> dict[str, Any]:
        """The fields that decide which inputs are valid and what their answers are."""
        names = (each.name for each in fields(self))
        return {n: getattr(self, n) for n in names if n not in _MATERIALS + _PRESENTATION}

    def _within(self: ProblemT, subtask: Subtask) -> ProblemT:
        """The problem as one subtask narrows it."""
        narrowed: ProblemT = vars(self)["_narrowed"].get(subtask.name, self)
        return narrowed

    def _narrowed_to(self: ProblemT, subtask: Subtask) -> ProblemT:
        try:
            _check_names(subtask.limits, self._limitable())
            narrowed = replace(self, subtasks=Problem.subtasks, **subtask.limits)
            for name in subtask.limits:
                if not self._allows(name, getattr(narrowed, name)):
                    raise ValueError(
                        f"its {name} must be within the problem's, {getattr(self, name)!r}"
                    )
        except (TypeError, ValueError) as error:
            raise type(error)(f"subtask {subtask.name!r}: {error}") from None
        return narrowed

    def _limitable(self) -> list[str]:
        return [name for name in self._definition() if name not in ("rules", "layout", "dealing")]

    def _overrides(self, *methods: str) -> bool:
        """Whether a setter's subclass has its own version of any of these methods."""
        homes = (getattr(self, method).__module__ or "" for method in methods)
        return not all(home.startswith("cardsim.") for home in homes)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self, **{each.name: getattr(self, each.name) for each in fields(self)})

    def _accepts(self, data: bytes) -> bool:
        try:
            self._check(data)
        except InputError:
            return False
        return True

    @abstractmethod
    def _allows(self, name: str, value: Any) -> bool:
        """Whether every input that is valid with this value of a field is valid now."""

    @abstractmethod
    def _check(self, data: bytes) -> None:
        """Raise `InputError` unless `data` is valid to the byte."""

    @abstractmethod
    def _situations(self) -> list[str]:
        """The names of all situations that this problem can have."""

    @abstractmethod
    def _reached(self, data: bytes) -> list[int]:
        """The indices of the situations that an input reaches."""

    @abstractmethod
    def _candidates(
        self, subtask: Subtask, seed: int, slot: int, slots: int, batch: int
    ) -> list[Candidate]:
        """One batch of the inputs that could be case `slot` of `slots`."""

    @abstractmethod
    def _draw(self, seed: int, index: int) -> str:
        """Input `index` of a stress run: valid, aimed, and varied in size."""

    @abstractmethod
    def _shrink(self, text: str, fails: Callable[[str], bool]) -> str:
        """Return the simplest valid input found for which `fails` holds, as it does for `text`.

        Every input that `fails` accepts is simpler than the one before, so a caller may raise
        from `fails` to stop early and keep the last.
        """

    @abstractmethod
    def _size(self, text: str) -> str:
        """An input's size in words, such as "3 commands"."""


def _check_names(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{shown(name)} is not one of the fields here: {', '.join(known)}")
