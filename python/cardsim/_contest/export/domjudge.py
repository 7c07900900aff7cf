"""The Kattis tree as a pass-fail problem, with a time limit and a statement that DOMjudge shows."""

from __future__ import annotations

from cardsim._contest.export import kattis
from cardsim._contest.export.contents import Contents
from cardsim._contest.export.package import Package, seconds

_PAGE = "problem.html"
# Without it, DOMjudge up to 8.2.3 starts a checker in Python with no arguments. The import
# makes a file of this name executable, whatever its mode in the zip.
_RUN = (
    b'#!/bin/sh\nexec "$(command -v python3 || command -v pypy3)" "$(dirname "$0")/check.py" "$@"\n'
)


def package(contents: Contents) -> Package:
    problem = contents.suite.problem
    result = Package(suffix=".zip")
    full = kattis.add_tree(result, contents, {}, is_timed=True)
    result.add_text("domjudge-problem.ini", f"timelimit={seconds(problem)}\n")
    if full:
        result.add_text(_PAGE, full.page())
    if f"{kattis.CHECKER}/check.py" in result.files:
        result.files[f"{kattis.CHECKER}/run"] = _RUN
        result.notes.append("Hydro's import of this zip cannot run a checker in Python")
    if problem._has_subtasks_:
        result.notes.append("subtasks and scores are dropped: a solution must pass every case")
    result.notes.append("upload the zip in the jury interface, under Import / export")
    result.notes.append(
        "Hydro takes no statement and no comparison from this zip; for those, write hydro-problem"
    )
    return result
