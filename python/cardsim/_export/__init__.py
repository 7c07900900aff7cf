"""Write a suite for a judge. A format is a module whose `package` maps a suite to files."""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from cardsim._arguments import unknown

if TYPE_CHECKING:
    from cardsim._definition.cases import SuiteBase
    from cardsim._source import StrPath

FORMATS = (
    "plain",
    "kattis",
    "domjudge",
    "dmoj",
    "hydro",
    "luogu",
    "uoj",
    "qduoj",
    "fps",
    "polygon",
    "hydro-problem",
)


def export(
    suite: SuiteBase, path: StrPath, format: str, *, overwrite: bool, language: str | None = None
) -> tuple[str, ...]:
    """Write `suite`, and return notes on wrong verdicts and on what the package drops or lacks."""
    from cardsim._definition.checking import try_checker
    from cardsim._export import runs, target
    from cardsim._export.contents import Contents, no_checker

    if format not in FORMATS:
        raise ValueError(unknown("format", format, FORMATS, likeness=0.6))
    _check_cases(suite, format)
    problem = suite.problem
    statement = problem._statement() if language is None else problem.statement_in(language)
    notes = try_checker(problem, suite)
    contents = Contents(suite, statement, runs.listed_solutions(suite))
    package = import_module(f"{__name__}.{format.replace('-', '_')}").package(suite, contents)
    notes += [each.doubt for each in contents.listed if each.doubt] + contents.notes
    if problem._definition.checker and format != "plain" and "checker" not in package.carries:
        notes.append(no_checker(f"{format} has no place for one in Python"))
    if problem.files and "files" not in package.carries:
        notes.append(
            f"{format} has no setting for the files {' and '.join(problem.files)}: "
            "solutions must use standard input and output"
        )
    return (*notes, *package.notes, *target.write(package, Path(path), overwrite=overwrite))


def _check_cases(suite: SuiteBase, format: str) -> None:
    if not suite.cases:
        raise ValueError("the suite is empty: there is nothing to write")
    if format != "plain" and all(case.is_sample for case in suite):
        raise ValueError(f"the suite has only samples; {format} needs a case that scores")
    # Anyone can construct a Case, and a bad one would be lost or land outside the folder.
    subtasks = {None, *(subtask.name for subtask in suite.problem.subtasks)}
    names = set()
    for case in suite:
        if not re.fullmatch(r"\w[\w.-]*", case.name) or case.name.lower() in names:
            raise ValueError(f"a case's name must be a distinct file name, not {case.name!r}")
        if case.subtask not in subtasks:
            raise ValueError(f"case {case.name} counts for an unknown subtask, {case.subtask!r}")
        names.add(case.name.lower())
