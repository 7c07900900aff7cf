"""Judge a problem's listed solutions, before an export ships them with their verdicts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardsim._arguments import some_of
from cardsim._contest.data.loading import Data
from cardsim._contest.judge.judge import Grader
from cardsim._contest.judge.referee import Referee
from cardsim._contest.judge.results import SolutionResult
from cardsim._contest.model.options import Options
from cardsim._contest.run.runner import Status
from cardsim._contest.run.submissions import program_of
from cardsim._errors import InputError, ProblemError, describe

_BARELY = 1.5
_HARDEN = "`cardsim harden` looks for a case that it fails"


class Listed(NamedTuple):
    """A listed solution.

    Attributes:
        verdict: The name of the status that it should get.
        score: What it got or, if it was not run, should get.
        points: What it got for each subtask, if it was run.
    """

    path: Path
    verdict: str
    score: int | None
    points: Sequence[int] = ()


def listed_solutions(
    suite: Data, run: Options | None, is_draft: bool
) -> tuple[list[Listed], list[str]]:
    """Each listed solution, the accepted ones first, and notes. With no `run`, none is judged.

    Raises:
        InputError: If one misses its verdict or points. In a draft, only an accepted one does.
    """
    referee = Referee.of(suite.problem, run or Options())
    listed = []
    notes: list[str] = []
    faults: list[str] = []
    for path, wish in suite.problem._listed_solutions_().items():
        wanted = ("WA", wish) if isinstance(wish, int) else (wish, None)
        listed.append(Listed(Path(path), *wanted))
        if not run:
            continue
        try:
            program = program_of(path)
            if len(program.files) == 1 and not is_draft:  # A judge gets only this file.
                program = replace(program, root=program.files[0].parent, own=program.files)
            result = Grader(referee, suite).grade(program)
        except ProblemError:
            raise
        except (OSError, ValueError) as error:  # Such as a compiler that only the judge has.
            (notes if is_draft else faults).append(f"{path} was not checked: {describe(error)}")
            continue
        listed[-1] = listed[-1]._replace(points=[each.score for each in result.subtasks])
        miss = _miss(wish, result, suite)
        if miss:
            (notes if is_draft and wish != "AC" else faults).append(f"solution {path} {miss}")
        else:
            verdict = "WA" if result.status is Status.OLE else result.status.name
            listed[-1] = listed[-1]._replace(verdict=verdict, score=result.score)
            notes += (f"solution {path} {each}" for each in _margin(referee, suite, result))
    if faults:
        way_on = "Mend that, or the list; --skip-solutions (run_solutions=False) judges none"
        raise InputError(f"{'; '.join(faults)}. Nothing was written. {way_on}")
    return listed, notes


def points_of(listed: Sequence[Listed]) -> dict[str, Sequence[int]]:
    """For each solution that was run, by its file's name, what it got for each subtask."""
    names = Counter(each.path.name for each in listed)
    return {
        each.path.name if names[each.path.name] == 1 else str(each.path): each.points
        for each in listed
        if each.points
    }


def _miss(wish: str | int, result: SolutionResult, suite: Data) -> str:
    """How a solution misses its verdict or its points, if it does."""
    status = result.status.name
    if wish == status != "AC" and not _losses(result, suite):
        return f"should get {wish}, but fails only a sample, which scores nothing; {_HARDEN}"
    if wish == status or (wish == result.score and result.status is not Status.CE):
        return ""
    if isinstance(wish, int):
        wanted = f"{wish} points"
        got = f"gets {result.score}"
    else:
        passed = sum(case.status is Status.AC for case in result.cases)
        wanted = f"{wish} ({Status[wish].value})"
        got = f"gets {status} and passes {passed} of {len(result.cases)}"
    if result.status is Status.AC:
        got = f"passes every case; {_HARDEN}"
    elif isinstance(wish, int) and result.score > wish:
        kept = some_of([each.name for each in result.subtasks if each.score], 20)
        got += f", for {kept}; {_HARDEN}"
    elif isinstance(wish, int) and result.cases:
        got += f": it loses {some_of(_losses(result, suite))}"
    else:
        got += ": " + result.message.partition("\n")[0]
    return f"should get {wanted}, but {got}"


def _losses(result: SolutionResult, suite: Data) -> list[str]:
    """Each subtask that a solution loses, with the first case that it fails there."""
    losses: dict[str, str] = {}
    for case, each in zip(suite, result.cases, strict=True):
        for name in suite.counts_for(case) if each.status is not Status.AC else ():
            losses.setdefault(name, f"{name!r} on case {case.name} ({each.message})")
    return [*losses.values()]


def _margin(referee: Referee, suite: Data, result: SolutionResult) -> list[str]:
    """A note if a solution is so near the time limit that another machine may judge otherwise."""
    limit = referee.limits.seconds
    slowest = max(result.cases, key=lambda case: case.seconds)
    if result.status is Status.AC and slowest.seconds > limit / 2:
        share = f"{slowest.seconds / limit:.0%} of the time limit on case {slowest.name}"
        return [f"uses {share}; a slower judge may reject it"]
    if result.status is not Status.TLE:
        return []
    late = [c for c, each in zip(suite, result.cases, strict=True) if each.status is Status.TLE]
    # A subtask is lost on any machine if one of its cases is slow enough, so try the largest first.
    lenient = referee.with_limits(seconds=_BARELY * limit)
    with program_of(result.name).built(lenient.limits) as program:
        for subtask in dict.fromkeys(case.subtask for case in late if case.subtask):
            cases = (case for case in reversed(late) if case.subtask == subtask)
            if not any(lenient.fails(program, case) for case in cases):
                more = f"with {_BARELY:g} times the limit, it passes its late cases of {subtask!r}"
                return [f"is only just too slow: {more}"]
    return []
