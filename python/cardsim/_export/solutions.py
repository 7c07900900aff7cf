"""Run the solutions that a problem lists, and say which do not get their verdicts."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from cardsim._definition.cases import SuiteBase
from cardsim._errors import describe
from cardsim._judging.judge import judge
from cardsim._judging.options import Options
from cardsim._judging.status import Status


class Checked(NamedTuple):
    """A listed solution.

    Attributes:
        verdict: The name of the status that it should get.
        score: What it got, if it could be run.
        doubt: A note, unless it got its verdict.
    """

    path: Path
    verdict: str
    score: int | None
    doubt: str | None


def check(suite: SuiteBase) -> list[Checked]:
    """Judge each listed solution on the suite. The accepted ones come first."""
    problem = suite.problem
    listed = {Path(problem.solution): "AC"} if problem.solution is not None else {}
    listed |= {Path(path): verdict for path, verdict in (problem.solutions or {}).items()}
    ordered = sorted(listed.items(), key=lambda pair: pair[1] != "AC")
    return [_check(suite, path, verdict) for path, verdict in ordered]


def _check(suite: SuiteBase, path: Path, verdict: str) -> Checked:
    try:
        (result,) = judge(suite.problem, [path], suite, Options()).solutions
    except (OSError, ValueError) as error:  # Such as a compiler that only the judge has.
        return Checked(path, verdict, None, f"solution {path} was not checked: {describe(error)}")
    expected = Status[verdict]
    if result.status is expected:
        return Checked(path, verdict, result.score, None)
    doubt = f"solution {path} should get {verdict} ({expected.value}), but "
    if result.status is Status.AC:
        doubt += "passes every case; `cardsim harden` looks for one that it fails"
    else:
        passed = sum(case.status is Status.AC for case in result.cases)
        first_line = result.message.partition("\n")[0]
        doubt += f"gets {result.status.name} and passes {passed} of {len(suite)}: {first_line}"
    return Checked(path, verdict, result.score, doubt)
