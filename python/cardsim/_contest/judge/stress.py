"""Try a solution on generated inputs until one fails, and report it shrunk."""

from __future__ import annotations

import itertools
import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

from cardsim._arguments import shown, whole
from cardsim._contest.data.checking import try_checker
from cardsim._contest.judge import advice
from cardsim._contest.judge.referee import Referee
from cardsim._contest.judge.report import StressReport
from cardsim._contest.judge.shrinking import Shrinker
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Solution
from cardsim._contest.run.runner import Status
from cardsim._contest.run.submissions import program_of
from cardsim._contest.suite import Case
from cardsim._progress import bar
from cardsim._source import Source, opened

DEFAULT_SECONDS = 10.0
# How many of the inputs after a crash or a time-out may be tried for a smaller wrong answer.
_LATER_INPUTS = 200
# The inputs on which a checker is tried.
_CHECKED = 20


def stress(
    referee: Referee,
    solution: Solution,
    seed: int | None,
    cases: int | None,
    seconds: float | None,
    given: Source | None = None,
) -> StressReport:
    """Search until `cases` or `seconds` are spent, or try only the `given` input."""
    started = time.monotonic()
    problem = referee.problem._within_(referee.subtask_among(referee.problem.subtasks))
    program, referee = program_of(solution), replace(referee, problem=problem)
    draw: Callable[[int], Any]
    if given is None:
        seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed)
        cases, seconds = _budget(cases, seconds)
        draw = partial(problem._generator_(problem._version_(referee.generator)).stress_input, seed)
    elif (seed, cases, seconds) == (None, None, None):
        with opened(given) as data:
            problem.solve(data)
            draw, cases, seconds = [problem._parse_(data)].__getitem__, 1, math.inf
    else:
        raise ValueError("with an input there is no search, and so no seed, cases or seconds")

    def solved(index: int) -> tuple[str, str]:
        value = draw(index)
        return problem._write_(value), problem._answer_(value)

    first = map(solved, range(min(cases or _CHECKED, _CHECKED)))
    notes = try_checker(problem, (Case(shown(t), t, answer, None, "") for t, answer in first))
    status, message, hint, failure, tried = Status.AC, "", "", None, 0
    passed, usual_seconds = list[int](), 0.0
    try:
        with program.built(referee.limits, referee.flags):
            indices = _indices(cases, seconds)
            trials = referee.each(lambda n: referee.trial(program, *solved(n)), indices, program)
            with bar(cases, "cases", referee.progress) as advance, closing(trials):
                # They come in order, so no number of threads changes which fails first.
                for trial in trials:
                    tried += 1
                    if not trial.passed:
                        break
                    usual_seconds = trial.run.cost
                    passed.append(len(trial.input))
                    advance(1)
            if not trial.passed:
                shrinker = Shrinker(program, referee, trial, usual_seconds, passed=passed)
                later = range(tried, tried + _LATER_INPUTS if given is None else 0)
                failure = shrinker.failure(problem._write_(draw(n)) for n in later)
                status, message, hint = shrinker.best.run.status, failure.message, _hint(shrinker)
    except CompileError as error:
        status, message = Status.CE, str(error)
    hint = " ".join(filter(None, [hint, *(f"Note: {note}." for note in notes)]))
    name, elapsed = program.name, time.monotonic() - started
    return StressReport(problem.name, name, status, message, seed, tried, elapsed, failure, hint)


def _budget(cases: int | None, seconds: float | None) -> tuple[int | None, float]:
    if cases is not None:
        cases = whole("cases", cases, 1)
    if seconds is None:
        return cases, math.inf if cases else DEFAULT_SECONDS
    if not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0, not {seconds!r}")
    return cases, seconds


def _indices(cases: int | None, seconds: float) -> Iterator[int]:
    deadline = time.monotonic() + seconds
    for index in range(cases) if cases else itertools.count():
        yield index
        if time.monotonic() > deadline:
            return


def _hint(shrinker: Shrinker) -> str:
    referee, best = shrinker.referee, shrinker.best
    hint = advice.on_failure(shrinker.program, referee, best)
    if hint or best.run.status is not Status.TLE or shrinker.wrong:
        return hint
    return advice.on_slowness(referee, shrinker.passed, [len(best.input)])
