"""Try a solution on generated inputs until one fails, and report it shrunk."""

from __future__ import annotations

import itertools
import math
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from cardsim._arguments import shown, thread_count, whole
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case
from cardsim._definition.checking import try_checker
from cardsim._judging import advice
from cardsim._judging.languages import CompileError
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee, Trial
from cardsim._judging.report import StressReport
from cardsim._judging.runner import Runner
from cardsim._judging.shrinking import Shrinker
from cardsim._judging.solution import Solution, identify, prepared, run_each
from cardsim._judging.status import Status
from cardsim._judging.study import study
from cardsim._progress import bar
from cardsim._source import Source, opened

DEFAULT_SECONDS = 10.0
# How many of the inputs after a crash or a time-out may be tried for a smaller wrong answer.
_LATER_INPUTS = 200
# The inputs on which a checker is tried.
_CHECKED = 20


def stress(
    problem: ProblemBase,
    solution: Solution,
    seed: int | None,
    cases: int | None,
    seconds: float | None,
    options: Options,
    given: Source | None = None,
) -> StressReport:
    """Search until `cases` or `seconds` are spent, or try only the `given` input."""
    started = time.monotonic()
    problem = problem._within(options.subtask_among(problem.subtasks))
    name, referee = identify(solution), Referee.of(problem, options)
    definition, threads = problem._definition, thread_count(options.threads)
    draw: Callable[[int], Any]
    if given is None:
        seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed)
        cases, seconds = _budget(cases, seconds)
        draw = partial(definition.generator(problem._version(options.generator)).stress_input, seed)
    elif (seed, cases, seconds) == (None, None, None):
        with opened(given) as data:
            problem.solve(data)
            draw, cases, seconds, threads = [definition.parse(data)].__getitem__, 1, math.inf, 1
    else:
        raise ValueError("with an input there is no search, and so no seed, cases or seconds")

    def work(runner: Runner, index: int) -> Trial:
        text = definition.write(draw(index))
        return referee.trial(runner, text, problem.solve(text))

    texts = (definition.write(draw(index)) for index in range(min(cases or _CHECKED, _CHECKED)))
    doubts = try_checker(problem, (Case(shown(t), t, problem.solve(t), None, "") for t in texts))
    status, message, hint, failure, tried = Status.AC, "", "", None, 0
    passed: list[int] = []
    usual_seconds, memory = 0.0, referee.limits.memory
    try:
        with prepared(solution, options.flags, memory, threads, referee.files) as runners:
            trials = run_each(runners, _indices(cases, seconds), work)
            with bar(cases, "cases", options.progress) as progress, closing(trials):
                # They come in order, so no number of threads changes which fails first.
                for trial in trials:
                    tried += 1
                    if trial.run.status is not Status.AC:
                        break
                    usual_seconds = trial.run.cost
                    passed.append(len(trial.input))
                    progress.update(1)
            if trial.run.status is not Status.AC:
                shrinker = Shrinker(runners[0], referee, trial, passed=passed)
                later = range(tried, tried + _LATER_INPUTS if given is None else 0)
                failure = study(shrinker, usual_seconds, (definition.write(draw(n)) for n in later))
                status, message = shrinker.best.run.status, failure.message
                hint = _hint(solution, shrinker)
    except CompileError as error:
        status, message = Status.CE, str(error)
    hint = " ".join(filter(None, [hint, *(f"Note: {doubt}." for doubt in doubts)]))
    elapsed = time.monotonic() - started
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


def _hint(solution: Solution, shrinker: Shrinker) -> str:
    referee, best = shrinker.referee, shrinker.best
    hint = advice.on_failure(solution, referee, best)
    if hint or best.run.status is not Status.TLE or shrinker.wrong:
        return hint
    return advice.on_slowness(referee, shrinker.passed, [len(best.input)])
