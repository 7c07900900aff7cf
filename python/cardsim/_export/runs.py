"""Run the solutions and the validator that go into a package, and say which misbehave."""

from __future__ import annotations

import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from cardsim._definition.cases import SuiteBase
from cardsim._errors import describe
from cardsim._judging.judge import judge
from cardsim._judging.languages import CompileError
from cardsim._judging.options import Options
from cardsim._judging.runner import Limits
from cardsim._judging.solution import identify, prepared
from cardsim._judging.status import Status

_VALIDATOR_LIMITS = Limits(seconds=60, memory=2048)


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


def listed_solutions(suite: SuiteBase) -> list[Checked]:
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


def validator_doubt(suite: SuiteBase, path: Path) -> str | None:
    """A note, unless the setter's validator accepts each case and refuses one with junk added."""
    try:
        identify(path)
        with prepared(path, (), _VALIDATOR_LIMITS.memory, 1) as (runner,):

            def ending(text: str) -> str:
                return runner.run(text, _VALIDATOR_LIMITS).message or "exit status 0"

            for case in suite:
                if (found := ending(case.input)) != "exit status 42":
                    return f"validator {path} should exit 42 on case {case.name}, but gives {found}"
            if ending(suite[0].input + "? junk") == "exit status 42":
                return f"validator {path} accepts case {suite[0].name} with junk after its end"
    except (CompileError, OSError, ValueError) as error:
        reason = describe(error).partition("\n")[0]
        return f"validator {path} was not checked: {reason}"
    return None


def speed_doubt(suite: SuiteBase, source: str, files: tuple[str, str] | None) -> str | None:
    """A note, if our solution is too slow for the cases that tend to take longest."""
    problem, python = suite.problem, shutil.which("pypy3") or sys.executable
    limits = Limits(problem.time_limit, _VALIDATOR_LIMITS.memory)
    with tempfile.TemporaryDirectory(prefix="cardsim-") as folder:
        path = Path(folder, "solution.py")
        path.write_bytes(source.encode())
        with prepared([python, path], (), limits.memory, 1, files) as (runner,):
            for case in dict.fromkeys([suite[-1], max(suite, key=lambda each: len(each.input))]):
                if runner.run(case.input, limits).status is Status.TLE:
                    return (
                        f"cardsim's solution takes {Path(python).name} over {limits.seconds:g} s "
                        f"on case {case.name}; give the problem a faster one with solution=..."
                    )
    return None
