"""A problem as the tools know it: its fields, and the hooks through which they reach its game."""

from __future__ import annotations

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from cardsim._arguments import (
    duration,
    expect,
    expect_fields,
    expect_text,
    file_names,
    shown,
    whole,
)
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.generator import Generator
from cardsim._contest.model.subclasses import (
    LOOSENING,
    declare_fields,
    make_dataclasses,
    refuse_own_use,
)
from cardsim._contest.model.subtask import Statement, Subtask
from cardsim._errors import InputError
from cardsim._source import Source, StrPath, opened
from cardsim._stored import Value

ModelT = TypeVar("ModelT", bound="Model")

_VERDICTS = ("AC", "WA", "TLE", "MLE", "RE")
# Those of the ICPC package format.
_LICENSES = ("unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission")


class Materials(NamedTuple):
    """Where a problem's texts and programs come from. A setter's own game brings no texts.

    Attributes:
        game: The name of its package, whose materials/ folder has its program and statements.
        layout: The stem of the statements' files.
        program: The class in that program which stands for the problem.
        original: The built-in problem that has the same rules, ranges and layout, if one has.
        limit: Puts a field's narrower value in words, by language.
        descriptions: Our descriptions of subtasks. A statement words those from their limits.
        when_slow: What to tell the author of a solution that is right but too slow.
        is_answered_by_program: Whether the problem's `solution` stands in for an `answer` method.
    """

    game: str = ""
    layout: str = ""
    program: str = "CustomProblem"
    original: str = ""
    limit: Callable[[str, Any], Mapping[str, str] | None] = lambda name, value: None
    descriptions: Collection[str] = ()
    when_slow: str = ""
    is_answered_by_program: bool = False


@dataclass(frozen=True, kw_only=True)
class Model(Value, ABC):
    """The base of `Problem`, which documents the fields and adds the methods that call tools."""

    name: str
    title: str = ""
    time_limit: float = 1.0
    memory_limit: int = 256
    subtasks: Sequence[Subtask] = (Subtask("all", 100),)
    samples: Sequence[StrPath] = field(default=(), repr=False)
    statement: Statement | None = field(default=None, repr=False)
    validator: StrPath | None = None
    solution: StrPath | None = None
    files: tuple[str, str] | None = field(default=None, repr=False)
    solutions: Mapping[StrPath, Any] | None = field(default=None, repr=False, hash=False)
    nested_subtasks: bool = field(default=True, repr=False)
    extra_cases: Sequence[Source] = field(default=(), repr=False)
    checker: StrPath | None = field(default=None, repr=False)
    compare: str | None = field(default=None, repr=False)
    tolerance: float | None = field(default=None, repr=False)
    ignore_case: bool = field(default=False, repr=False)
    python: StrPath | None = field(default=None, repr=False)
    author: str | None = field(default=None, repr=False)
    source: str | None = field(default=None, repr=False)
    license: str | None = field(default=None, repr=False)

    # The fields that no subtask may change.
    _fixed_: ClassVar[Sequence[str]] = ()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        declare_fields(cls)

    def __new__(cls: type[ModelT], *_args: Any, **_fields: Any) -> ModelT:
        # A fresh process that loads a setter's code listens for this, and stops the statement.
        sys.audit("cardsim.problem", cls.__name__)
        make_dataclasses(cls.__mro__)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        expect_text("name", self.name)
        duration("time_limit", self.time_limit)
        expect_fields(self, title=str, statement=Statement | None, nested_subtasks=bool)
        for name in ("validator", "solution", "checker"):
            expect(name, getattr(self, name), str | os.PathLike | None, "program's path")
        vars(self).update(
            title=self.title or self.name,
            memory_limit=whole("memory_limit", self.memory_limit, 1, 2**20),
            samples=_several("samples", self.samples, str | os.PathLike, "text or a path"),
            subtasks=_several("subtasks", self.subtasks, Subtask, "Subtask"),
            extra_cases=_extra_cases(self.extra_cases),
            files=None if self.files is None else file_names(self.files),
        )
        names = [subtask.name for subtask in self.subtasks]
        if not names or len(set(names)) < len(names):
            raise ValueError(f"subtasks must be one or more, with distinct names, not {names}")
        if self.subtasks[-1].limits:
            raise ValueError("the last subtask must have no limits; narrow the problem itself")
        self._check_terms_()
        if not self._total_:
            raise ValueError("some subtask must be worth points")
        if self.solutions is not None:
            vars(self).update(solutions=_verdicts(self.solutions, self._total_))
        self._within_(self.subtasks[0])  # Refuses wrong limits now, for every subtask.

    def _check_terms_(self) -> None:
        """Check the fields whose names a setter's game may want for itself."""
        refuse_own_use(type(self))
        try:
            expect_fields(self, author=str | None, source=str | None, license=str | None)
            expect("python", self.python, str | os.PathLike | None, 'program such as "pypy3"')
            comparison = self._comparison_()
        except (TypeError, ValueError) as error:
            raise type(error)(
                f"{error}; if that name means something else here, rename it"
            ) from None
        if self.license is not None and self.license.lower() not in _LICENSES:
            known = ", ".join(_LICENSES)
            raise ValueError(f"license must be one of {known}, not {shown(self.license)}")
        if comparison and (self.checker or self._checker_()):
            raise ValueError("with a checker, leave out compare, tolerance and ignore_case")

    @abstractmethod
    def solve(self, text: Source) -> str:
        """Return the judge's answer, forgiving the form of the input."""

    def validate(self, text: Source) -> tuple[str, ...]:
        """Check an input as a setter would, and return the names of the subtasks that it fits.

        Raises:
            InputError: On any wrong byte, range or move.
        """
        with opened(text) as data:
            self._check_(data)
        return self._subtasks_of_(data)

    # The hooks that a game fills in. Their names end in an underscore, so that none is by chance a
    # name in a setter's subclass.

    @abstractmethod
    def _check_(self, data: bytes) -> str | None:
        """Raise `InputError` unless an input is valid to the byte. If that solves it, answer."""

    @abstractmethod
    def _rewritten_(self, text: Source) -> str:
        """An input that is read forgivingly, and written again."""

    @abstractmethod
    def _generator_(self) -> Generator:
        """A new generator."""

    @abstractmethod
    def _shrink_(self, text: str, fails: Callable[[str], bool], poll: Callable[[], None]) -> None:
        """Offer `fails` valid inputs, each simpler than the last that it accepted.

        It raises to end the search. So does `poll`, which is for long work between two offers.
        """

    @abstractmethod
    def _size_(self, text: str) -> str:
        """An input's size in words, such as "3 commands"."""

    @abstractmethod
    def _replay_(self, text: str, line: int | None) -> tuple[str, Any]:
        """A caption, and the `Replay` of the game behind a line of the answer, or else None."""

    @abstractmethod
    def _situations_(self, text: Source | None = None) -> Iterable[str]:
        """The named special cases that an input reaches. With no input, all that there are."""

    @abstractmethod
    def _allows_(self, name: str, value: Any) -> bool:
        """Whether a subtask may give a field this value."""

    def _fits_(self, data: bytes) -> bool:
        """Whether an input that is valid within wider limits is valid within these."""
        return self._accepts_(data)

    def _line_meaning_(self, text: str, line: int) -> str:
        """What a line of the answer, counted from 1, stands for; empty if that is not known."""
        return ""

    def _gaps_(self, inputs: Sequence[bytes]) -> list[str]:
        """In sentences, the limits and the branches of a setter's code that no input reaches."""
        return []

    def _checker_(self) -> Callable[[str, str, str], str | None] | None:
        """A setter's `check`: given an input, an output and the answer, why the output is wrong."""
        return None

    def _materials_(self) -> Materials:
        """The statements and programs that come with the game."""
        return Materials()

    # What follows from the fields.

    @property
    def _total_(self) -> int:
        return sum(subtask.score for subtask in self.subtasks)

    @property
    def _has_subtasks_(self) -> bool:
        return len(self.subtasks) > 1

    def _comparison_(self, mode: str | None = None) -> Comparison | None:
        """How the setter, or a run's own `mode`, wants outputs compared. None if neither says."""
        if (mode, self.compare, self.tolerance, self.ignore_case) == (None, None, None, False):
            return None
        if mode == "exact":
            return Comparison(mode)
        usual = "lines" if self.tolerance is None else "tokens"
        chosen = usual if self.compare is None else self.compare
        return Comparison(mode or chosen, self.tolerance, self.ignore_case)

    def _listed_solutions_(self) -> dict[StrPath, str | int]:
        """Each solution with its verdict or its points, the accepted ones first."""
        listed: dict[StrPath, Any] = {self.solution: "AC"} if self.solution else {}
        listed |= self.solutions or {}
        named = {os.fspath(p): "AC" if wish == self._total_ else wish for p, wish in listed.items()}
        return dict(sorted(named.items(), key=lambda pair: pair[1] != "AC"))

    def _game_(self) -> dict[str, Any]:
        """The fields that decide which inputs are valid and what their answers are."""
        shared = [each.name for each in fields(Model)]
        return {name: value for name, value in self._arguments().items() if name not in shared}

    def _has_(self, method: str) -> bool:
        """Whether the setter has written a method, and does not inherit it from cardsim."""
        ours = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("cardsim."))
        own = getattr(type(self), method)
        return callable(own) and own is not getattr(ours, method)

    def _examined_(self, data: bytes) -> tuple[str, tuple[str, ...]]:
        """The answer to an input that must be valid to the byte, and the subtasks that it fits."""
        return self._check_(data) or self.solve(data), self._subtasks_of_(data)

    def _accepts_(self, data: bytes) -> bool:
        try:
            self._check_(data)
        except InputError:
            return False
        return True

    def _subtasks_of_(self, data: bytes) -> tuple[str, ...]:
        """The names of the subtasks that a valid input fits."""
        fitting = (s for s in self.subtasks if not s.limits or self._within_(s)._fits_(data))
        return tuple(each.name for each in fitting)

    def _within_(self: ModelT, subtask: Subtask) -> ModelT:
        """The problem as one subtask narrows it."""
        narrowed: ModelT = self._narrowed_.get(subtask.name, self)
        return narrowed

    @cached_property
    def _narrowed_(self) -> dict[str, Any]:
        return {each.name: _narrowed(self, each) for each in self.subtasks if each.limits}


def check_names(names: Iterable[str], known: list[str]) -> None:
    """Refuse a name that is not among the `known` fields."""
    for name in names:
        if name not in known:
            raise ValueError(f"{shown(name)} is not one of the fields here: {', '.join(known)}")


def _narrowed(problem: Model, subtask: Subtask) -> Model:
    try:
        for name in subtask.limits.keys() & LOOSENING:
            raise ValueError(f"{name} says how outputs are compared; rename a field of your own")
        check_names(subtask.limits, [n for n in problem._game_() if n not in problem._fixed_])
        narrowed = replace(problem, subtasks=Model.subtasks, solutions=None, **subtask.limits)
        for name in subtask.limits:
            if not problem._allows_(name, getattr(narrowed, name)):
                widest = getattr(problem, name)
                raise ValueError(f"its {name} must be within the problem's, {widest!r}")
    except (TypeError, ValueError) as error:
        raise type(error)(f"subtask {subtask.name!r}: {error}") from None
    return narrowed


def _several(name: str, given: Any, kind: Any, called: str) -> tuple[Any, ...]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"{name} must be a list, not {shown(given)}")
    items = tuple(given)
    for item in items:
        expect(f"each of the {name}", item, kind, called)
    return items


def _extra_cases(given: Any) -> tuple[Source, ...]:
    called = 'text that ends in a line feed, or a path such as Path("mine")'
    sources = _several("extra_cases", given or (), str | bytes | os.PathLike, called)
    for source in sources:
        if isinstance(source, str) and "\n" not in source:
            raise TypeError(f"each of the extra_cases must be a {called}, not {shown(source)}")
    return sources


def _verdicts(solutions: Mapping[StrPath, Any], total: int) -> dict[StrPath, str | int]:
    """Each solution's points, or the name of its verdict, which may be given as a `Status`."""
    expect("solutions", solutions, Mapping, 'dict such as {"slow.py": "TLE"}')
    names = {path: getattr(verdict, "name", verdict) for path, verdict in solutions.items()}
    for path, name in names.items():
        expect("a listed solution", path, str | os.PathLike, "path")
        if name not in _VERDICTS and not (type(name) is int and 0 <= name <= total):
            known = f"{', '.join(_VERDICTS)}, or its points from 0 to {total}"
            raise ValueError(f"the verdict of {path} must be one of {known}, not {shown(name)}")
    return names
