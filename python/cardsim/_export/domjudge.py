"""The Kattis tree as a pass-fail problem, with a time limit and a statement that DOMjudge shows."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from cardsim._definition.cases import SuiteBase
from cardsim._export import kattis, markup, materials
from cardsim._export.package import Package, milliseconds

_PAGE = "problem.html"


def package(suite: SuiteBase) -> Package:
    problem = suite.problem
    result = Package(suffix=".zip", suspects=_suspects)
    kattis.add_tree(result, suite, {})
    result.files["domjudge-problem.ini"] = f"timelimit={milliseconds(problem) / 1000:g}\n".encode()
    if statement := materials.statement(problem):
        result.files[_PAGE] = markup.page(problem.title, statement).encode()
    if len(problem.subtasks) > 1:
        result.notes.append("subtasks and scores are dropped: a solution must pass every case")
    return result


def _suspects(folder: Path) -> Iterator[Path]:
    yield from kattis.suspects(folder)
    yield folder / _PAGE
