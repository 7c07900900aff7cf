"""`Problem`: its fields, what users call, and the hooks through which the toolkit knows a game."""

from __future__ import annotations

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from cardsim._arguments import duration, expect, expect_fields, file_names, shown, whole
from cardsim._contest.newer_fields import is_setting, keep_taken_names, taken_names
from cardsim._contest.subtask import Statement, Subtask, check_language
from cardsim._core import Random
from cardsim._errors import InputError
from cardsim._source import Source, StrPath, opened
from cardsim._stored import Value

if TYPE_CHECKING:
    from cardsim._contest.data.coverage import Coverage
    from cardsim._contest.judge.judgement import Judgement
    from cardsim._contest.judge.report import StressReport
    from cardsim._contest.run.program import Solution
    from cardsim._contest.suite import Suite
    from cardsim._views.replay import Replay

ProblemT = TypeVar("ProblemT", bound="Problem")

_MATERIALS = ("statement", "validator", "solution", "solutions")
_VERDICTS = ("AC", "WA", "TLE", "MLE", "RE")
_AIMED_SLOTS = 20
# Stands for the state after a step that the rules leave open.
UNDEFINED = object()


class InputGenerator(Protocol):
    """One version of a problem's valid, aimed inputs. What a released one gives never changes."""

    def aims(self) -> Sequence[str]:
        """The situations that this version's suites try to reach, in a fixed order."""

    def candidates(
        self, seed: int, slot: int, slots: int, batch: int, most: int | None = None
    ) -> Sequence[Any]:
        """One batch of the inputs that could be case `slot` of `slots`; later slots are larger."""

    def stress_input(self, seed: int, index: int) -> Any:
        """Input `index` of a stress run, in which sizes vary."""

    def sample(self) -> Any:
        """From version 2: an input that a person can follow by hand."""

    def slowest(self, seed: int) -> Any:
        """From version 2: an input that takes a solution as long as the limits allow."""


@dataclass(frozen=True, kw_only=True)
class Problem(Value, ABC):
    """A contest problem: a game, the ranges of its statement, and a judge's format.

    A method that reads an input takes its text, its bytes or a `pathlib.Path`.

    Attributes:
        time_limit: Seconds for one case.
        memory_limit: Mebibytes for one case.
        samples: The inputs that a suite starts with.
        statement: For exports. `statement_in` gives that of a built-in problem.
        validator: A program for exports that exits 42 on a valid input and 43 on any other.
        solution: An accepted program for exports.
        solutions: Paths of more programs, each with its verdict or its points, such as
            ``{"slow.py": "TLE", "brute.py": 30}``. An export checks and ships them.
        files: The names of the files that solutions read and write, in place of the streams.
        generator: The version that `suite` and `stress` use. By default, the oldest that can.
        nested_subtasks: Whether a case counts for every subtask that it fits.
        extra_cases: Inputs that every suite has too: texts, and `Path`s of files or folders.
        checker: A program that is called with the files of an input, an output and the answer.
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
    files: tuple[str, str] | None = field(default=None, repr=False)
    generator: int | None = field(default=None, repr=False)
    solutions: Mapping[StrPath, Any] | None = field(default=None, repr=False, hash=False)
    nested_subtasks: bool = field(default=False, repr=False)
    extra_cases: Sequence[Source] = field(default=(), repr=False)
    checker: StrPath | None = field(default=None, repr=False)

    # A subclass may be older than these fields, and use their names. Read them with `_setting_`.
    _newer = ("nested_subtasks", "extra_cases", "checker")

    # The fields that no subtask may change.
    _fixed_: ClassVar[Sequence[str]] = ()

    def __new__(cls: type[ProblemT], *_args: Any, **_fields: Any) -> ProblemT:
        keep_taken_names(cls, Problem)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise ValueError(f"name must be some text, not {shown(self.name)}")
        duration("time_limit", self.time_limit)
        expect_fields(self, title=str, statement=Statement | None)
        whole("memory_limit", self.memory_limit, 1, 2**20)
        if self.files is not None:
            object.__setattr__(self, "files", file_names(self.files))
        expect("nested_subtasks", self._setting_("nested_subtasks"), bool)
        if not isinstance(self._setting_("checker") or "", str | os.PathLike):
            raise TypeError(f"checker must be the path of a program, not {shown(self.checker)}")
        if extra := self._setting_("extra_cases"):
            if not is_setting("extra_cases", extra):
                kinds = 'texts that end in a line feed, and paths such as Path("mine")'
                raise TypeError(f"extra_cases must be a list of {kinds}, not {shown(extra)}")
            object.__setattr__(self, "extra_cases", tuple(extra))
        if self.generator is not None:
            self._version_(self.generator)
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
        if self.solutions is not None:
            total = sum(subtask.score for subtask in self.subtasks)
            object.__setattr__(self, "solutions", _verdicts(self.solutions, total))
        if self.subtasks[-1].limits:
            raise ValueError("the last subtask must have no limits; narrow the problem itself")
        self._within_(self.subtasks[0])  # Refuses wrong limits now, for every subtask.

    @abstractmethod
    def parse(self, text: Source) -> Any:
        """Return what an input holds, forgiving its form."""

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
            self._check_(data)
        return tuple(
            each.name
            for each in self.subtasks
            if not each.limits or self._within_(each)._accepts_(data)
        )

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """Return a problem with some fields changed.

        If the game or its ranges change, what described the old ones is left behind: the
        statement, the validator, the solutions, and any sample that is no longer valid.
        """
        _check_names(changes, [each.name for each in fields(self)][1:])
        changed = replace(self, name=name, **{"title": "", **changes})
        if changed._game_() == self._game_():
            return changed
        valid = [sample for sample in self.samples if changed._accepts_(sample.encode())]
        return replace(changed, **{**dict.fromkeys(_MATERIALS), "samples": valid, **changes})

    def statement_in(self, language: str) -> Statement:
        """Return the statement in ``"en"`` or ``"zh"``: the problem's own, or the built-in one."""
        check_language(language)
        if self.statement is None:
            if found := self._statements_().get(language):
                return found
            raise ValueError(f"{self.name} has no statement; give it one with statement=...")
        if self.statement.language != language:
            own = self.statement.language
            raise ValueError(f"the statement of {self.name} is in {own!r}, not in {language!r}")
        return self.statement

    def suite(
        self,
        seed: int = 0,
        *,
        cases: int = 20,
        generator: int | None = None,
        progress: bool | None = None,
    ) -> Suite:
        """Generate `cases` inputs, the samples first, and add the problem's `extra_cases`.

        The same `seed`, `cases` and `generator` version give the same bytes in every release.
        """
        from cardsim._contest.data.generation import generate

        return generate(self, seed, cases, self._version_(generator), progress)

    def aimed(self, random: Random, size: float) -> Any:
        """Return one input such as a suite has, as `parse` would, for a `CustomProblem.generate`.

        `size` runs from 0.0, tiny, to 1.0, the limits.
        """
        if not 0 <= size <= 1:
            raise ValueError(f"size must be from 0.0 to 1.0, not {size!r}")
        generator = self._generator_(self._version_())
        seed, slot = int(random.random() * 2**53), round(math.sqrt(size) * (_AIMED_SLOTS - 1))
        [value] = generator.candidates(seed, slot, _AIMED_SLOTS, 0, 1)
        return self.parse(self._write_(value))

    def coverage(self, inputs: Suite | Source | Iterable[Source]) -> Coverage:
        """Report what the inputs reach, and what they leave out. A path may be a folder of data."""
        from cardsim._contest.data.coverage import measure

        return measure(self, inputs)

    def judge(
        self,
        *solutions: Solution,
        data: Suite | StrPath | None = None,
        shrink: bool = False,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        generator: int | None = None,
        threads: int | None = None,
        progress: bool | None = None,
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
        from cardsim._contest.judge.judge import judge
        from cardsim._contest.judge.referee import Referee

        referee = Referee.of(
            self,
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
        if data is None:
            data = self.suite(generator=generator, progress=progress)
        elif generator is not None:
            raise ValueError("a generator makes the data, so give one or the other")
        return judge(referee, solutions, data, shrink)

    def stress(
        self,
        solution: Solution,
        *,
        seed: int | None = None,
        cases: int | None = None,
        seconds: float | None = None,
        input: Source | None = None,
        check: bool = True,
        compare: str = "lines",
        time_limit: float | None = None,
        memory_limit: int | None = None,
        flags: Sequence[str] = (),
        files: Sequence[str] | None = None,
        subtask: str | None = None,
        generator: int | None = None,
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
        from cardsim._contest.judge.referee import Referee
        from cardsim._contest.judge.report import StressFailure
        from cardsim._contest.judge.stress import stress

        referee = Referee.of(
            self,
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
        report = stress(referee, solution, seed, cases, seconds, input)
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
        """Compare your own engine with ours after every step of many games.

        `engine` is a generator function that plays one game, and yields its state after each step.
        The manual's page on test harnesses gives each game's arguments and state. With `any_order`,
        an engine for War may pick up the table in any order.

        Raises:
            EngineMismatch: With a shrunk game, its first wrong step, and both states.
        """
        __tracebackhide__ = True
        from cardsim._contest.judge.engine import check_engine

        check_engine(self, engine, seed, games, any_order)

    # The hooks that a game overrides. A `value` is whatever it parses its inputs into. Their names
    # end in an underscore, so that none is by chance a name in a setter's subclass.

    @property
    @abstractmethod
    def _versions_(self) -> Sequence[int]:
        """The versions of the generator that can serve the problem, oldest first."""

    @abstractmethod
    def _generator_(self, version: int) -> InputGenerator:
        """One of those."""

    def _cases_(
        self,
        seed: int,
        slots: Sequence[Subtask],
        version: int,
        samples: set[str],
        progress: bool | None,
    ) -> tuple[list[tuple[Subtask, str, str]], list[str]] | None:
        """If the version chooses by itself: each case's subtask, input and purpose, and notes."""
        return None

    def _gaps_(self, values: Sequence[Any]) -> list[str]:
        """In sentences, the limits and the branches of a setter's code that no input reaches."""
        return []

    @abstractmethod
    def _parse_(self, data: bytes) -> Any:
        """Read an input, forgiving its form."""

    @abstractmethod
    def _check_(self, data: bytes) -> None:
        """Raise `InputError` unless `data` is valid to the byte."""

    @abstractmethod
    def _write_(self, value: Any) -> str:
        """The reverse of `_parse_`."""

    def _answer_(self, value: Any) -> str:
        """The answer to a generated input."""
        return self.solve(self._write_(value))

    @property
    def _checker_(self) -> Callable[[str, str, str], str | None] | None:
        """Where answers are not unique: given input, output and answer, why the output is wrong."""
        if not (path := self._setting_("checker")):
            return None
        from cardsim._contest.run.helpers import verdict_of

        return partial(verdict_of, path)

    @abstractmethod
    def _size_(self, value: Any) -> str:
        """An input's size in words, such as "3 commands"."""

    @abstractmethod
    def _situations_(self) -> Sequence[str]:
        """The names of all the situations that a solution can get wrong."""

    @abstractmethod
    def _reached_(self, value: Any) -> Iterable[str]:
        """Those that an input reaches."""

    def _traits_(self, value: Any) -> Iterable[Hashable]:
        """Unnamed marks of an input, of which a suite of version 2 takes as many as it can."""
        return ()

    @abstractmethod
    def _shrink_(self, value: Any, fails: Callable[[Any], bool], poll: Callable[[], None]) -> None:
        """Offer `fails` valid inputs, each simpler than the last that it accepted.

        It raises to end the search. So does `poll`, which is for long work between two offers.
        """

    @abstractmethod
    def _replay_(self, value: Any, line: int | None) -> tuple[str, Replay | None]:
        """The game behind a line of the answer, or a crash, with a caption if it needs one."""

    def _line_meaning_(self, value: Any, line: int) -> str:
        """What a line of the answer, counted from 1, stands for; empty if that is not known."""
        return ""

    def _when_slow_(self) -> str:
        """What to tell the author of a solution that is right but too slow."""
        return ""

    @abstractmethod
    def _allows_(self, name: str, value: Any) -> bool:
        """Whether a subtask may give a field this value."""

    # For `check_engine`. States are plain values that are compared with ``==``.

    # What an engine has to yield, in words; empty if the game has no states.
    _state_shape_: ClassVar[str] = ""

    def _games_(self, value: Any) -> Iterable[Any]:
        """An input's games, each as an input of its own."""
        return [value]

    def _steps_(self, game: Any) -> tuple[tuple[Any, ...], Iterable[Any]]:
        """An engine's arguments, and our state after each step, then None if the game stops."""
        raise NotImplementedError

    def _state_(self, yielded: Any) -> Any:
        """Copy what an engine has yielded into a state, or raise if it is not one."""

    def _is_reordered_(self, game: Any, ours: Any, theirs: Any) -> bool:
        """Whether two states after a game's first step differ only in the order of picking up."""
        return False

    def _resumed_(self, state: Any) -> Any:
        """The game that starts in a state, if one can."""

    def _controls_(self, game: Any) -> Sequence[Any]:
        """If a game can be thinned: the plainest first step with its cards, and with fewer."""
        return ()

    def _thinned_(self, game: Any) -> Iterable[Any]:
        """The game with parts taken out, even where the statement would not allow that."""
        return ()

    def _state_text_(self, state: Any) -> str:
        """A state, for a person to read."""
        return str(state)

    # For exports. The defaults are those of a setter's own game.

    def _statements_(self) -> Mapping[str, Statement]:
        """Our statements by language, if they describe the problem."""
        return {}

    def _limit_(self, name: str, value: Any) -> Mapping[str, str] | None:
        """A field's narrower value in words, by language; None for a setter's own field."""
        return None

    # Our own descriptions of subtasks, which other languages replace.
    _descriptions_: ClassVar[Collection[str]] = ()

    def _program_(self) -> tuple[str, str]:
        """Source that plays the game without cardsim, and its class that stands for this one."""
        return "", "CustomProblem"

    # What the toolkit may ask of any problem.

    def _listed_solutions_(self) -> dict[StrPath, str | int]:
        """Each with its verdict or its points, the accepted first. Full points mean accepted."""
        full, own = sum(each.score for each in self.subtasks), (self.solutions or {}).items()
        listed = [*([(self.solution, "AC")] if self.solution else []), *own]
        named = {os.fspath(path): "AC" if wish == full else wish for path, wish in listed}
        return dict(sorted(named.items(), key=lambda pair: pair[1] != "AC"))

    def _game_(self) -> dict[str, Any]:
        """The fields that decide which inputs are valid and what their answers are."""
        shared = Problem.__dataclass_fields__
        own = (
            each.name for each in fields(self) if each.init and each is not shared.get(each.name)
        )
        return {n: getattr(self, n) for n in own if n not in shared or n in self._newer}

    def _setting_(self, name: str) -> Any:
        """One of the newer fields; its default, if a subclass means something else by the name."""
        return getattr(Problem if name in taken_names(type(self), Problem) else self, name)

    def _unheeded_(self) -> list[str]:
        """Notes on newer fields that a subclass seems to set in its body, where they do nothing."""
        return [
            f"{name} is ignored in the body of {type(self).__name__}: pass it as an argument, "
            "or rename it if it means something else"
            for name in sorted(taken_names(type(self), Problem))
            if is_setting(name, getattr(self, name, None))
        ]

    def _arguments(self) -> dict[str, Any]:
        given, taken = super()._arguments(), taken_names(type(self), Problem)
        return {name: value for name, value in given.items() if name not in taken} | self._game_()

    def _version_(self, wanted: int | None = None, *, newest: bool = False) -> int:
        """The generator to use: the one wanted, the one pinned, or else the oldest that serves.

        A tool that promises no bytes asks for the `newest` in place of the oldest.
        """
        versions = self._versions_
        chosen = (self.generator or versions[-newest]) if wanted is None else wanted
        if chosen in range(1, versions[0]):
            raise ValueError(f"generator must be {versions[0]}: {chosen} is older than this game")
        return whole("generator", chosen, versions[0], versions[-1])

    def _overrides_(self, method: str, base: type) -> bool:
        """Whether a setter's subclass of `base` has its own version of a method."""
        own = getattr(type(self), method)
        return callable(own) and own is not getattr(base, method)

    def _within_(self: ProblemT, subtask: Subtask) -> ProblemT:
        """The problem as one subtask narrows it."""
        narrowed: ProblemT = self._narrowed.get(subtask.name, self)
        return narrowed

    @cached_property
    def _narrowed(self) -> dict[str, Any]:
        return {each.name: self._narrowed_to(each) for each in self.subtasks if each.limits}

    def _narrowed_to(self: ProblemT, subtask: Subtask) -> ProblemT:
        try:
            _check_names(subtask.limits, [n for n in self._game_() if n not in self._fixed_])
            narrowed = replace(self, subtasks=Problem.subtasks, solutions=None, **subtask.limits)
            for name in subtask.limits:
                if not self._allows_(name, getattr(narrowed, name)):
                    raise ValueError(
                        f"its {name} must be within the problem's, {getattr(self, name)!r}"
                    )
        except (TypeError, ValueError) as error:
            raise type(error)(f"subtask {subtask.name!r}: {error}") from None
        return narrowed

    def _accepts_(self, data: bytes) -> bool:
        try:
            self._check_(data)
        except InputError:
            return False
        return True


def _verdicts(solutions: Mapping[StrPath, Any], total: int) -> dict[StrPath, str | int]:
    """Each solution's points, or the name of its verdict, which may be given as a `Status`."""
    expect("solutions", solutions, Mapping, 'dict such as {"slow.py": "TLE"}')
    names = {path: getattr(verdict, "name", verdict) for path, verdict in solutions.items()}
    for path, name in names.items():
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"a listed solution must be a path, not {shown(path)}")
        if name not in _VERDICTS and not (type(name) is int and 0 <= name <= total):
            known = f"{', '.join(_VERDICTS)}, or its points from 0 to {total}"
            raise ValueError(f"the verdict of {path} must be one of {known}, not {shown(name)}")
    return names


def _check_names(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{shown(name)} is not one of the fields here: {', '.join(known)}")
