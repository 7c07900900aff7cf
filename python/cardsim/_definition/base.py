"""What every problem has, whatever its game."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from cardsim._arguments import duration, expect, file_names, shown, whole
from cardsim._definition.protocol import Definition, Option
from cardsim._definition.subtask import Statement, Subtask, check_language
from cardsim._errors import InputError
from cardsim._source import Source, StrPath, opened
from cardsim._stored import Value

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

ProblemT = TypeVar("ProblemT", bound="ProblemBase")

_MATERIALS = ("statement", "validator", "solution", "solutions")
_VERDICTS = ("AC", "WA", "TLE", "MLE", "RE")


@dataclass(frozen=True, kw_only=True)
class ProblemBase(Value, ABC):
    """A problem's fields, its subtasks and its definition. `Problem` documents the fields."""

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

    # What each game declares: its command-line options, and the fields that no subtask may change.
    _options: ClassVar[Sequence[Option]] = ()
    _fixed: ClassVar[Sequence[str]] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise ValueError(f"name must be some text, not {shown(self.name)}")
        duration("time_limit", self.time_limit)
        expect("title", self.title, str)
        if self.statement is not None:
            expect("statement", self.statement, Statement)
        whole("memory_limit", self.memory_limit, 1, 2**20)
        if self.files is not None:
            object.__setattr__(self, "files", file_names(self.files))
        if self.solutions is not None:
            object.__setattr__(self, "solutions", _verdicts(self.solutions))
        if self.generator is not None:
            self._version(self.generator)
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
        self._within(self.subtasks[0])  # Refuses wrong limits now, for every subtask.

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
            self._definition.check(data)
        return tuple(
            each.name
            for each in self.subtasks
            if not each.limits or self._within(each)._accepts(data)
        )

    def variant(self: ProblemT, name: str, **changes: Any) -> ProblemT:
        """Return a problem with some fields changed.

        If the game or its ranges change, what described the old ones is left behind: the
        statement, the validator, the solutions, and any sample that is no longer valid.
        """
        _check_names(changes, [each.name for each in fields(self)][1:])
        changed = replace(self, name=name, **{"title": "", **changes})
        if changed._game() == self._game():
            return changed
        valid = [sample for sample in self.samples if changed._accepts(sample.encode())]
        return replace(changed, **{**dict.fromkeys(_MATERIALS), "samples": valid, **changes})

    def statement_in(self, language: str) -> Statement:
        """Return the statement in ``"en"`` or ``"zh"``: the problem's own, or the built-in one."""
        check_language(language)
        if self.statement is None:
            if found := self._definition.materials().statements.get(language):
                return found
            raise ValueError(f"{self.name} has no statement; give it one with statement=...")
        if self.statement.language != language:
            own = self.statement.language
            raise ValueError(f"the statement of {self.name} is in {own!r}, not in {language!r}")
        return self.statement

    def _statement(self) -> Statement | None:
        return self.statement or self._definition.materials().statements.get("en")

    @abstractmethod
    def _define(self) -> Definition[Any]:
        """All that the toolkit knows of the game."""

    @cached_property
    def _definition(self) -> Definition[Any]:
        return self._define()

    def _allows(self, name: str, value: Any) -> bool:
        """Whether a subtask may give a field this value."""
        return True

    def _game(self) -> dict[str, Any]:
        """The fields that decide which inputs are valid and what their answers are."""
        shared = ProblemBase.__dataclass_fields__
        return {name: value for name, value in self._arguments().items() if name not in shared}

    def _version(self, wanted: int | None = None) -> int:
        """The generator to use: the one wanted, the one pinned, or else the oldest that serves."""
        versions = self._definition.generators
        chosen = (self.generator or versions[0]) if wanted is None else wanted
        if chosen in range(1, versions[0]):
            raise ValueError(f"generator must be {versions[0]}: {chosen} is older than this game")
        return whole("generator", chosen, versions[0], versions[-1])

    def _within(self: ProblemT, subtask: Subtask) -> ProblemT:
        """The problem as one subtask narrows it."""
        narrowed: ProblemT = self._narrowed.get(subtask.name, self)
        return narrowed

    @cached_property
    def _narrowed(self) -> dict[str, Any]:
        return {each.name: self._narrowed_to(each) for each in self.subtasks if each.limits}

    def _narrowed_to(self: ProblemT, subtask: Subtask) -> ProblemT:
        try:
            _check_names(subtask.limits, [n for n in self._game() if n not in self._fixed])
            narrowed = replace(self, subtasks=ProblemBase.subtasks, **subtask.limits)
            for name in subtask.limits:
                if not self._allows(name, getattr(narrowed, name)):
                    raise ValueError(
                        f"its {name} must be within the problem's, {getattr(self, name)!r}"
                    )
        except (TypeError, ValueError) as error:
            raise type(error)(f"subtask {subtask.name!r}: {error}") from None
        return narrowed

    def _accepts(self, data: bytes) -> bool:
        try:
            self._definition.check(data)
        except InputError:
            return False
        return True


def _verdicts(solutions: Mapping[StrPath, Any]) -> dict[StrPath, str]:
    """The name of each solution's verdict, which may be given as a `Status`."""
    expect("solutions", solutions, Mapping, 'dict such as {"slow.py": "TLE"}')
    names = {path: getattr(verdict, "name", verdict) for path, verdict in solutions.items()}
    for path, name in names.items():
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"a listed solution must be a path, not {shown(path)}")
        if name not in _VERDICTS:
            known = ", ".join(_VERDICTS)
            raise ValueError(f"the verdict of {path} must be one of {known}, not {shown(name)}")
    return names


def _check_names(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{shown(name)} is not one of the fields here: {', '.join(known)}")
