"""Write a suite for a judge. A format is a module whose `package` maps a suite to files."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from cardsim._arguments import unknown
from cardsim._contest.data.checking import try_checker
from cardsim._contest.export.package import no_checker, plain, write_package
from cardsim._contest.suite import Suite
from cardsim._errors import InputError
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
    suite: Suite,
    path: StrPath,
    format: str,
    overwrite: bool,
    language: str | None,
    runs: bool,
    strict: bool,
) -> tuple[str, ...]:
    """Write `suite`, and return notes on wrong verdicts and on what the package drops or lacks."""
    if format not in FORMATS:
        raise ValueError(unknown("format", format, FORMATS, likeness=0.6))
    if strict and not runs:
        raise ValueError("solutions that are skipped cannot be checked strictly")
    _check_cases(suite, format)
    problem = suite.problem
    for own in problem._setting_("extra_cases"):
        if isinstance(own, os.PathLike) and Path(path).resolve().is_relative_to(
            Path(own).resolve()
        ):
            raise ValueError(f"{own} holds the problem's extra_cases; write the suite elsewhere")
    statement = problem.statement if language is None else problem.statement_in(language)
    notes = try_checker(problem, suite)
    listed: Sequence[Any] = ()
    if problem.solution or problem.solutions:
        from cardsim._contest.export.trials import listed_solutions

        listed = listed_solutions(suite, runs)
    if strict and (missed := [each.missed for each in listed if each.missed]):
        raise InputError("; ".join(missed))
    notes += [note for each in listed for note in (each.missed, each.margin) if note]
    if format == "plain":
        package = plain(suite)
    else:
        from cardsim._contest.export.contents import Contents

        contents = Contents(suite, statement or problem._statements_().get("en"), listed)
        package = import_module(f"{__name__}.{format.replace('-', '_')}").package(suite, contents)
        notes += contents.notes
    if problem._checker_ and "checker" not in package.carries:
        notes.append(no_checker(f"{format} has no place for one"))
    if problem.files and "files" not in package.carries:
        notes.append(
            f"{format} has no setting for the files {' and '.join(problem.files)}: "
            "solutions must use standard input and output"
        )
    return (*notes, *package.notes, *write_package(package, Path(path), overwrite=overwrite))


def _check_cases(suite: Suite, format: str) -> None:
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
