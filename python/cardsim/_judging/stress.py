"""Try a solution on generated inputs until one fails, and report it shrunk."""

from __future__ import annotations

import itertools
import math
import secrets
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from cardsim._arguments import thread_count, whole
from cardsim._definition.base import ProblemBase
from cardsim._judging.languages import CompileError
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee, Trial
from cardsim._judging.report import Failure, StressReport
from cardsim._judging.runner import Runner
from cardsim._judging.shrinking import Shrinker
from cardsim._judging.solution import Solution, identify, prepared, run_each
from cardsim._judging.status import Status
from cardsim._progress import bar

DEFAULT_SECONDS = 10.0


def stress(
    problem: ProblemBase,
    solution: Solution,
    seed: int | None,
    cases: int | None,
    seconds: float | None,
    options: Options,
) -> StressReport:
    """Search until `cases` or `seconds` are spent."""
    started = time.monotonic()
    name, referee = identify(solution), Referee.of(problem, options)
    seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed)
    if cases is not None:
        cases = whole("cases", cases, 1)
    if seconds is None:
        seconds = math.inf if cases else DEFAULT_SECONDS
    elif not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0, not {seconds!r}")

    status, message, failure, tried, usual_seconds = Status.AC, "", None, 0, 0.0
    threads = thread_count(options.threads)
    try:
        with prepared(solution, options.flags, referee.limits.memory, threads) as runners:
            trials = _trials(runners, referee, seed, _indices(cases, seconds))
            with bar(cases, "cases", options.progress) as shown, closing(trials):
                # They come in order, so no number of threads changes which fails first.
                for trial in trials:
                    tried += 1
                    if trial.run.status is not Status.AC:
                        break
                    usual_seconds = trial.run.seconds
                    shown.update(1)
            if trial.run.status is not Status.AC:
                shrinker = Shrinker(runners[0], referee, trial)
                failure = _study(shrinker, usual_seconds)
                status, message = shrinker.best.run.status, shrinker.best.run.message
    except CompileError as error:
        status, message = Status.CE, str(error)
    elapsed = time.monotonic() - started
    return StressReport(problem.name, name, status, message, seed, tried, elapsed, failure)


def _indices(cases: int | None, seconds: float) -> Iterator[int]:
    deadline = time.monotonic() + seconds
    for index in range(cases) if cases else itertools.count():
        yield index
        if time.monotonic() > deadline:
            return


def _trials(
    runners: Sequence[Runner], referee: Referee, seed: int, indices: Iterator[int]
) -> Generator[Trial, None, None]:
    problem, definition = referee.problem, referee.problem._definition
    generator = definition.generator(problem._version())

    def work(runner: Runner, index: int) -> Trial:
        text = definition.write(generator.stress_input(seed, index))
        return referee.trial(runner, text, problem.solve(text))

    return run_each(runners, indices, work)


def _study(shrinker: Shrinker, usual_seconds: float) -> Failure:
    definition, found = shrinker.referee.problem._definition, shrinker.best
    shrunk = shrinker.shrink(usual_seconds)
    reruns, repeats = shrinker.repeat()
    trial = shrinker.best
    value, wrong = definition.parse(trial.input.encode()), trial.difference
    caption, replay = definition.replay(value, wrong.answer_line if wrong else None) or ("", None)
    return Failure(
        input=trial.input,
        expected=trial.answer,
        output=trial.run.output.decode(errors="backslashreplace"),
        errors=trial.run.errors,
        size=definition.size(value),
        found_size=definition.size(definition.parse(found.input.encode())),
        shrunk=shrunk,
        reruns=reruns,
        repeats=repeats,
        play="" if replay is None else f"{caption}\n{replay}".lstrip("\n"),
        _caption=caption,
        _replay=replay,
    )
