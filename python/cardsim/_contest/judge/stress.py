"""Try a solution on generated inputs until one fails, and report it shrunk."""

from __future__ import annotations

import math
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice

from cardsim._arguments import shown
from cardsim._contest.data.checking import try_checker
from cardsim._contest.judge.choosing import chosen
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.judge.report import StressReport
from cardsim._contest.judge.shrinking import Shrinker
from cardsim._contest.model.cases import Case
from cardsim._contest.model.options import Budget, Options
from cardsim._contest.model.problem import Model
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Solution
from cardsim._contest.run.runner import Status
from cardsim._contest.run.submissions import program_of
from cardsim._progress import bar
from cardsim._source import Source, opened

DEFAULT_SECONDS = 10.0
# How many of the inputs after a crash or a time-out may be tried for a smaller wrong answer.
_LATER_INPUTS = 200
# The inputs on which a checker, and each source of a folder, is tried first.
_FIRST_INPUTS = 20
# So many of the last trials are kept, as evidence for the cause of a failure.
_REMEMBERED = 1000


def stress(
    problem: Model,
    solution: Solution,
    seed: int | None,
    cases: int | None,
    seconds: float | None,
    given: Source | None,
    options: Options,
) -> StressReport:
    """Search until `cases` or `seconds` are spent, or try only the `given` input."""
    started = time.monotonic()
    referee = Referee.of(problem, options)
    problem = problem._within_(referee.subtasks[-1])
    referee = replace(referee, problem=problem)
    program = program_of(solution)
    generator = problem._generator_()
    draw: Callable[[int], str]
    if given is None:
        seed = secrets.randbelow(10**9) if seed is None else seed
        budget = Budget.of(seed, cases, seconds, DEFAULT_SECONDS)
        seed = budget.seed
        draw = partial(generator.stress_input, seed)
    elif (seed, cases, seconds) == (None, None, None):
        budget = Budget(0, 1, math.inf)
        with opened(given) as data:
            problem.solve(data)
            draw = [problem._rewritten_(data)].__getitem__
    else:
        raise ValueError("with an input there is no search, and so no seed, cases or seconds")

    def solved(index: int) -> Case:
        text = draw(index)
        return Case(shown(text), str(text), generator.answer(text), None, "")

    first = [*map(solved, range(_FIRST_INPUTS)[: budget.cases])]
    notes = try_checker(problem, first) if given is None else []
    program = chosen(program, referee, first)
    report = StressReport(problem.name, program.name, Status.AC, "", seed, 0, 0.0, None)
    seen = deque[Trial](maxlen=_REMEMBERED)
    tried = 0

    def attempt(index: int) -> Trial:
        case = first[index] if index < len(first) else solved(index)
        return referee.trial(program, case.input, case.answer)

    try:
        with program.built(referee.limits, options.flags):
            trials = referee.each(attempt, _indices(budget), program)
            with closing(trials), bar("trying", budget.cases, "cases", options.progress) as advance:
                # They come in order, so no number of threads changes which fails first.
                for trial in trials:
                    seen.append(trial)
                    tried += 1
                    if not trial.passed:
                        break
                    advance(1)
            report = replace(report, cases=tried)
            if not trial.passed:
                later = range(tried, tried + _LATER_INPUTS if given is None else 0)
                with bar("shrinking", None, "runs", options.progress) as advance:
                    shrinker = Shrinker(program, referee, trial, list(seen), advance)
                    report = shrinker.explained(report, (str(draw(index)) for index in later))
    except CompileError as error:
        report = replace(report, status=Status.CE, message=str(error))
    hint = " ".join([report.hint, *(f"Note: {note}." for note in notes)]).strip()
    return replace(report, hint=hint, seconds=time.monotonic() - started)


def _indices(budget: Budget) -> Iterator[int]:
    deadline = time.monotonic() + budget.seconds
    for index in islice(count(), budget.cases):
        yield index
        if time.monotonic() > deadline:
            return
