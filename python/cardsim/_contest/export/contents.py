"""All that a package may hold besides its cases: the setter's own where given, or else ours."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from cardsim._arguments import some_of
from cardsim._contest.data.checking import checker_of
from cardsim._contest.data.loading import Data
from cardsim._contest.export import checkers, markup, trials
from cardsim._contest.export.solutions import Listed
from cardsim._contest.export.standalone import Standalone, UnfitError
from cardsim._contest.export.statement import FullStatement, statement_in
from cardsim._contest.model.comparison import Comparison
from cardsim._contest.model.subtask import Subtask
from cardsim._contest.run.languages import CompileError, first_error, language_of
from cardsim._contest.run.parts import files_of
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Limits, Status
from cardsim._contest.run.sources import portable_source
from cardsim._contest.run.submissions import program_of
from cardsim._errors import InputError, describe

ICPC_STATUSES = (42, 43)
_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\0\n]+)[">]')
_COMPARISON = "compare, tolerance or ignore_case"
_LIMITS = Limits(seconds=120, memory=4096)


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

    @property
    def is_c(self) -> bool:
        return self.language in ("c", "cpp")


class Contents:
    """The statement, programs and checker that a format can put in its package.

    A missing part that the judge can do without leaves a note. Any other raises `InputError`.
    """

    def __init__(self, suite: Data, language: str | None, listed: Sequence[Listed]) -> None:
        self.suite = suite
        self._problem = suite.problem
        self._language = language
        self._listed = listed
        self.notes: list[str] = []
        # What a judge cannot do without, until the format asks for it.
        self._waiting = {
            "checker": checker_of(suite.problem),
            _COMPARISON: suite.problem._comparison_(),
            "named files": suite.problem.files,
        }

    def check_carried(self, format: str) -> None:
        """Refuse a format that has not asked for the problem's checker, comparison or files."""
        for part in filter(self._waiting.get, self._waiting):
            raise InputError(
                f"{format} has no place for the problem's {part}, so the judge would misjudge "
                "solutions; choose another format"
            )

    def files(self) -> tuple[str, str] | None:
        """The names of the files that solutions read and write, if they use no streams."""
        self._waiting["named files"] = None
        return self._problem.files

    def full_statement(self, subtasks: Sequence[Subtask] = ()) -> FullStatement | None:
        """The statement, with a section on scoring if there are several `subtasks`."""
        problem = self._problem
        if not (problem.statement or problem._materials_().original):
            self._lacks("statement", "cardsim has none for these rules")
            return None
        statement = problem.statement or statement_in(problem, self._language or "en")
        full = FullStatement.of(self.suite, statement, subtasks if len(subtasks) > 1 else ())
        unknown = some_of(markup.unknown_commands("\n\n".join(full.parts.values())))
        if unknown:
            self.notes.append(f"a page in HTML shows {unknown} of a formula as it is typed")
        return full

    def validator(
        self, subtasks: Sequence[Subtask], statuses: tuple[int, int], crlf: bool = False
    ) -> SourceFile | None:
        """Our validator, which exits with one of `statuses` and takes ``--group N``."""
        groups: dict[str, Any] = {"0": {}}
        for number, subtask in enumerate(subtasks, 1):
            narrowed = self._problem._within_(subtask)
            groups[str(number)] = {name: getattr(narrowed, name) for name in subtask.limits}
        asked = cache(partial(trials.validator, self.suite, bool(subtasks)))
        ours = partial(self._ours, "validator", groups=groups, statuses=statuses, crlf=crlf)
        try:
            if self._problem._materials_().is_answered_by_program:
                raise UnfitError("they are those of a separate program")
            return SourceFile("validate.py", ours(asked))
        except UnfitError as error:
            why = error
        try:
            source = ours(lambda: [each for each in asked() if each[1]], only_reads=True)
        except UnfitError as error:
            self._lacks("validator", str(error))
            return None
        self.notes.append(f"the validator leaves out the checks in `answer`, as {why}")
        return SourceFile("validate.py", source)

    def own_validator(self) -> SourceFile | None:
        """The setter's validator, which exits with one of `ICPC_STATUSES`."""
        path = self._problem.validator
        if path is None:
            return None
        file = self._file(Path(path), "validator")
        valid, _ = ICPC_STATUSES
        try:
            with program_of(path).built(_LIMITS, [f"-I{Path(path).parent}"] * file.is_c) as program:
                runs = {case.name: program.run(case.input, _LIMITS) for case in self.suite}
                if program.run(self.suite[0].input + "? junk", _LIMITS).exit_status == valid:
                    self.notes.append(f"validator {path} accepts a case with junk after its end")
        except CompileError as error:
            reason = first_error(str(error))
            raise InputError(f"validator {path} does not compile: {reason}") from None
        except (OSError, ValueError) as error:  # Such as a compiler that only the judge has.
            self.notes.append(f"validator {path} was not checked: {describe(error)}")
            return file
        for name, run in runs.items():
            if run.exit_status != valid:
                ending = run.message or "exit status 0"
                raise InputError(f"validator {path} should exit 42 on case {name}, not {ending}")
        return file

    def asks_for(self, mode: str) -> bool:
        """Whether the problem asks for a plain comparison by `mode`."""
        return self._problem._comparison_() == Comparison(mode)

    def checker(
        self, *languages: str, own: Sequence[str], is_icpc: bool = False, is_cpp14: bool = False
    ) -> SourceFile | None:
        """The checker as one file, which must be in one of the judge's `languages`.

        It speaks as testlib's do. One stands in for a comparison that is none of the judge's `own`
        modes. Only an ICPC judge has those with `tolerance` and `ignore_case` too.
        """
        problem = self._problem
        self._waiting |= {"checker": None, _COMPARISON: None}
        verdict = checker_of(problem)
        comparison = problem._comparison_()
        if comparison:
            if comparison.mode in own and (is_icpc or self.asks_for(comparison.mode)):
                return None
            return SourceFile("check.cpp", checkers.adapted(checkers.comparing(comparison), "cpp"))
        if not verdict:
            return None
        path = Path(problem.checker or "check.py")
        language = SourceFile(path.name, b"").language
        if language not in languages:
            taken = ", ".join(f".{each}" for each in languages)
            raise InputError(
                f"this judge takes a checker only as {taken}, and without one it would reject "
                "right outputs; give the problem such a checker=PROGRAM"
            )
        if not problem.checker:
            try:
                source = self._ours("checker", partial(trials.checker, self.suite, verdict))
            except UnfitError as error:
                reason = f"`check` cannot be the judge's checker: {error}"
                raise InputError(f"{reason}; give the problem checker=PROGRAM") from None
            return SourceFile("check.py", checkers.adapted(source, "py"))
        file = self._file(path, "checker", "testlib.h")
        is_adaptable = language in ("c", "cpp", "py")
        checkers.check_scores(path, file.source)
        checkers.check_replies(self.suite, path, is_adaptable)
        if is_icpc and language == "py":
            checkers.check_python(path, file.source)
        if is_cpp14:
            checkers.check_cpp14(path)
        if is_adaptable and (is_icpc or b'#include "testlib.h"' not in file.source):
            file = file._replace(source=checkers.adapted(file.source, language))
        return file if language == "java" else file._replace(name=f"check.{language}")

    def whole(self, checker: SourceFile) -> bytes:
        """A checker's source with the setter's own testlib.h written into it."""
        return with_headers(checker.source, Path(self._problem.checker or "").parent)

    def testlib(self, checker: SourceFile) -> dict[str, bytes]:
        """The setter's own testlib.h, if a checker needs it."""
        path = Path(self._problem.checker or "").parent / "testlib.h"
        is_needed = b'#include "testlib.h"' in checker.source and path.is_file()
        return {path.name: portable_source(path)} if is_needed else {}

    def solutions(self, *, is_timed: bool) -> list[SourceFile]:
        """The listed solutions, after ours if none is accepted.

        With `is_timed`, ours gets a note if it misses the time limit.
        """
        programs = [] if self.accepted() else self._our_solution(is_timed)
        programs += (
            self._file(path, "solution")._replace(verdict=verdict, score=score)
            for path, verdict, score, _ in self._listed
        )
        taken: set[str] = set()
        return [each._replace(name=_distinct(each.name, taken)) for each in programs]

    def accepted(self) -> list[SourceFile]:
        """The setter's accepted solutions, for sites that submit them on import."""
        return [self._file(each.path, "solution") for each in self._listed if each.verdict == "AC"]

    def _our_solution(self, is_timed: bool) -> list[SourceFile]:
        problem = self._problem
        try:
            asked = partial(trials.solution, self.suite)
            source = self._ours("solution", asked, files=problem.files or (0, 1))
        except UnfitError as error:
            self._lacks("solution", str(error))
            return []
        if is_timed:
            self._time(source)
        return [SourceFile("solution.py", source)]

    def _time(self, source: bytes) -> None:
        """Leave a note if our solution is too slow for the cases that tend to take longest."""
        python = shutil.which("pypy3") or sys.executable
        limits = Limits(self._problem.time_limit, _LIMITS.memory, files=self._problem.files)
        longest = max(self.suite, key=lambda each: len(each.input))
        with Program("solution", words=[python], script=source.decode()).built(limits) as program:
            for case in dict.fromkeys([self.suite[-1], longest]):
                if program.run(case.input, limits).status is Status.TLE:
                    self.notes.append(
                        f"cardsim's solution takes {Path(python).name} over {limits.seconds:g} s "
                        f"on case {case.name}; give the problem a faster one with solution=..."
                    )
                    return

    def _ours(self, role: str, asked: Callable[[], trials.Trials], **arguments: Any) -> bytes:
        return Standalone(self._problem, role, arguments, self.notes).source(asked).encode()

    def _file(self, path: Path, role: str, *spared: str) -> SourceFile:
        """A setter's program. Unless it is a solution, its headers are written into it."""
        if not path.is_file():
            name = self._problem.name
            raise FileNotFoundError(f"the {role} of {name} must be a file; {path} is not one")
        # Java needs its file's name, so that stays unless the package format forbids it.
        allowed = re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", path.name)
        file = SourceFile(path.name if allowed else role + path.suffix, portable_source(path))
        if file.is_c and role != "solution":
            return file._replace(source=with_headers(file.source, path.parent, *spared))
        parts = [os.path.relpath(each, path.parent) for each in files_of(path)[1:]]
        if parts:
            raise InputError(
                f"the {role} {path.name} goes to the judge as one file, but needs "
                f"{some_of(parts)}; move that code into it"
            )
        return file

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
        if name in spared:
            return b'#include "%s"' % line[1]
        if not found:
            return line[0]
        path = found[0]
        if path in seen:
            return b""
        seen.add(path)
        return _INCLUDE.sub(partial(header, path.parent), portable_source(path)) + b"\n"

    return _INCLUDE.sub(partial(header, folder), source)


def _distinct(name: str, taken: set[str]) -> str:
    """Number a name that is taken. A Java file must keep its name, so it gets a folder."""
    path = Path(name)
    chosen = name
    number = 1
    while chosen.lower() in taken:
        number += 1
        chosen = f"{path.stem}{number}" + (f"/{name}" if path.suffix == ".java" else path.suffix)
    taken.add(chosen.lower())
    return chosen
