"""All that a package may hold besides its cases: the setter's own where given, or else ours."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from cardsim._arguments import some_of
from cardsim._contest.export import markup, standalone, trials
from cardsim._contest.export.package import no_checker
from cardsim._contest.export.standalone import UnfitError
from cardsim._contest.export.statement import FullStatement
from cardsim._contest.run.helpers import sources_of
from cardsim._contest.run.languages import CPP, C, language_of
from cardsim._contest.run.program import Program
from cardsim._contest.run.sources import portable_source
from cardsim._contest.subtask import Statement, Subtask
from cardsim._contest.suite import Suite

ICPC_STATUSES = (42, 43)
_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\0\n]+)[">]')
_PLAY = ("read", "answer")


class SourceFile(NamedTuple):
    """A source file. A solution has the verdict that it should get, and the score that it got."""

    name: str
    source: bytes
    verdict: str = "AC"
    score: int | None = None

    @property
    def language(self) -> str:
        """The first suffix of its language, with no dot: "cpp" for any C++ file."""
        path = Path(self.name)
        known = language_of(path)
        return (known.suffixes[0] if known else path.suffix)[1:]


@dataclass
class Contents:
    """A format asks for what it has a place for. What cannot be had leaves a note."""

    suite: Suite
    statement: Statement | None
    listed: Sequence[trials.Checked]
    notes: list[str] = field(default_factory=list)

    def full_statement(self, subtasks: Sequence[Subtask] = ()) -> FullStatement | None:
        """The statement, with a section on scoring if there are several `subtasks`."""
        if self.statement is None:
            self._lacks("statement", "cardsim has none for these rules")
            return None
        full = FullStatement.of(self.suite, self.statement, subtasks if len(subtasks) > 1 else ())
        if unknown := markup.unknown_commands("\n\n".join(full.parts.values())):
            self.notes.append(
                f"a page in HTML shows {some_of(unknown)} of a formula as it is typed"
            )
        return full

    def validator(
        self, subtasks: Sequence[Subtask], statuses: tuple[int, int], **options: Any
    ) -> SourceFile | None:
        """Our validator, which exits with one of `statuses` and takes ``--group N``."""
        groups, (valid, invalid) = standalone.groups(self.suite.problem, subtasks), statuses
        asked = cache(partial(trials.validator, self.suite, subtasks))
        cut: Callable[[Sequence[str]], str] = partial(
            self._cut, "validator", asked, groups=groups, valid=valid, invalid=invalid, **options
        )
        try:
            try:
                source = cut(_PLAY)
            except UnfitError as error:
                source = cut(["read"])
                self.notes.append(f"the validator leaves out the checks in `answer`, as {error}")
        except UnfitError as error:
            self._lacks("validator", str(error))
            return None
        return SourceFile("validate.py", source.encode())

    def own_validator(self) -> SourceFile | None:
        """The setter's validator, which exits with one of `ICPC_STATUSES`."""
        path = self.suite.problem.validator
        if path is None:
            return None
        program = self._file(Path(path), "validator", "validate")
        self.notes += filter(None, [trials.validator_note(self.suite, Path(path))])
        return program

    def checker(self, *languages: str) -> SourceFile | None:
        """The checker as one file, if the problem has one in any of the judge's `languages`."""
        problem = self.suite.problem
        if not problem._checker_:
            return None
        path = Path(problem._setting_("checker") or "check.py")
        if (language := SourceFile(path.name, b"").language) not in languages:
            taken = ", ".join(f".{each}" for each in languages)
            self.notes.append(
                no_checker(f"it is not in a language that this judge takes ({taken})")
            )
            return None
        if problem._setting_("checker"):
            file = self._file(path, "checker", "check")
            name = file.name if language == "java" else f"check.{language}"
            return SourceFile(name, with_headers(file.source, path.parent, "testlib.h"))
        try:
            source = self._cut("checker", partial(trials.checker, self.suite), ["read", "check"])
        except UnfitError as error:
            self.notes.append(no_checker(str(error)))
            return None
        return SourceFile("check.py", source.encode())

    def testlib(self, checker: SourceFile) -> dict[str, bytes]:
        """The setter's own testlib.h, if a checker needs it."""
        path = Path(self.suite.problem._setting_("checker") or "").parent / "testlib.h"
        is_needed = b"testlib.h" in checker.source and path.is_file()
        return {path.name: portable_source(path)} if is_needed else {}

    def solutions(
        self, *, is_timed: bool, files: tuple[str, str] | None = None
    ) -> list[SourceFile]:
        """The listed solutions, after ours if none is accepted.

        Ours uses these `files`, and if the package `is_timed` it must meet the time limit.
        """
        has_accepted = any(each.verdict == "AC" for each in self.listed)
        ours = [] if has_accepted else self._ours(is_timed, files)
        programs = ours + [
            self._file(path, "solution", "solution")._replace(verdict=verdict, score=score)
            for path, verdict, score, *_ in self.listed
        ]
        taken: set[str] = set()
        return [each._replace(name=_distinct(each.name, taken)) for each in programs]

    def accepted(self) -> list[SourceFile]:
        """The setter's accepted solutions, for sites that submit them on import."""
        paths = (each.path for each in self.listed if each.verdict == "AC")
        return [self._file(path, "solution", "solution") for path in paths if path.is_file()]

    def _ours(self, is_timed: bool, files: tuple[str, str] | None) -> list[SourceFile]:
        named = dict(zip(("source", "target"), files or (), strict=False))
        try:
            source = self._cut("solution", partial(trials.solution, self.suite), _PLAY, **named)
        except UnfitError as error:
            self._lacks("solution", str(error))
            return []
        if is_timed:
            self.notes += filter(None, [trials.speed_note(self.suite, source, files)])
        return [SourceFile("solution.py", source.encode())]

    def _cut(
        self,
        role: str,
        asked: Callable[[], trials.Trials],
        methods: Sequence[str],
        **arguments: Any,
    ) -> str:
        """A program's source, tested if it holds a setter's code. Our tests cover the others."""
        problem, keeps_doubtful = self.suite.problem, True
        program = partial(standalone.program, problem, methods)
        if not standalone.is_setters(problem):
            return program(f"run_{role}", keeps_doubtful, **arguments)[0]
        questions, why = asked(), "that may use your files"
        try:
            reason = trials.agree(program(f"try_{role}", True, **arguments)[0], questions)
        except UnfitError as error:
            keeps_doubtful, why = False, str(error)
            reason = trials.agree(program(f"try_{role}", False, **arguments)[0], questions)
        source, parts = program(f"run_{role}", keeps_doubtful, **arguments)
        if doubtful := [f"`{line:.60}`" for each in parts for line in each.doubtful]:
            self.notes.append(
                f"the {role} leaves out {some_of(doubtful)}, as {why}; "
                "it is wrong if that alters what your methods use"
            )
        if any(each.reaches_outside for each in parts):
            self.notes.append(f"the {role} may use files or variables that the judge lacks")
        if reason:
            self.notes.append(
                f"the {role} needs a newer Python than the PyPy 3.9 of many judges: {reason}"
            )
        return source

    def _file(self, path: Path, role: str, stem: str) -> SourceFile:
        if not path.is_file():
            name = self.suite.problem.name
            raise FileNotFoundError(f"the {role} of {name} must be a file; {path} is not one")
        _, *parts = (each.name for each in sources_of(Program(role, (path,))))
        # A checker's headers are written into it.
        if parts and not (role == "checker" and language_of(path) in (C, CPP)):
            note = (
                f"the {role} {path.name} goes to the judge as one file, and will fail there if it "
                f"needs {some_of(parts)}; move that code into it"
            )
            self.notes += [] if note in self.notes else [note]
        # Java needs its file's name, so that stays unless the package format forbids it.
        allowed = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", path.name)
        return SourceFile(path.name if allowed else stem + path.suffix, portable_source(path))

    def _lacks(self, part: str, reason: str) -> None:
        self.notes.append(
            f"the package has no {part}, as {reason}; give the problem its own with {part}=..."
        )


def with_headers(source: bytes, folder: Path, *spared: str) -> bytes:
    """A C or C++ source with the headers from its folder written into it, each once."""
    seen = set[Path]()

    def header(here: Path, line: re.Match[bytes]) -> bytes:
        name = os.fsdecode(line[1])
        found = [each.resolve() for each in (here / name, folder / name) if each.is_file()]
        if name in spared or not found:
            return b'#include "%s"' % line[1] if name in spared else line[0]
        if (path := found[0]) in seen:
            return b""
        seen.add(path)
        return _INCLUDE.sub(partial(header, path.parent), portable_source(path)) + b"\n"

    return _INCLUDE.sub(partial(header, folder), source)


def _distinct(name: str, taken: set[str]) -> str:
    """Number a name that is taken. A Java file must keep its name, so it gets a folder."""
    path, chosen, number = Path(name), name, 1
    while chosen.lower() in taken:
        number += 1
        chosen = f"{path.stem}{number}" + (f"/{name}" if path.suffix == ".java" else path.suffix)
    taken.add(chosen.lower())
    return chosen
