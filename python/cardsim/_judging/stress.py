"""Try a solution on drawn inputs until one fails, and report it shrunk."""

from __future__ import annotations

import itertools
import math
import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardsim import war
from cardsim._arguments import thread_count, whole
from cardsim._judging.languages import CompileError
from cardsim._judging.referee import Referee, Trial
from cardsim._judging.report import Failure, StressFailure, StressReport
from cardsim._judging.runner import Runner
from cardsim._judging.shrinking import Shrinker
from cardsim._judging.solution import Solution, identify, prepared, share
from cardsim._judging.status import Status
from cardsim._problem import Problem
from cardsim._progress import Bar, bar
from cardsim._views.replay import Replay

DEFAULT_SECONDS = 10.0


def stress(
    problem: Problem,
    solution: Solution,
    *,
    seed: int | None = None,
    cases: int | None = None,
    seconds: float | None = None,
    compare: str = "lines",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    flags: Sequence[str] = (),
    threads: int | None = None,
    progress: bool | None = None,
    check: bool = True,
) -> StressReport:
    """Search until `cases` or `seconds` are spent. With `check`, raise on a failure."""
    __tracebackhide__ = True
    started = time.monotonic()
    name = identify(solution)
    referee = Referee.of(problem, compare, time_limit, memory_limit)
    seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed)
    if cases is not None:
        cases = whole("cases", cases, 1)
    if seconds is None:
        seconds = math.inf if cases else DEFAULT_SECONDS
    elif not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0, not {seconds!r}")

    search = _Search(problem, referee, seed)
    status, message, failure = Status.AC, "", None
    try:
        with prepared(solution, flags, referee.limits.memory, thread_count(threads)) as runners:
            with bar(cases, "cases", progress) as shown:
                found = search.run(runners, cases, seconds, shown)
            if found:
                shrinker = Shrinker(problem, runners[0], referee, found)
                failure = _study(shrinker, search.usual_seconds)
                status, message = shrinker.best.run.status, shrinker.best.run.message
    except CompileError as error:
        status, message = Status.CE, str(error)
    elapsed = time.monotonic() - started
    report = StressReport(problem.name, name, status, message, seed, search.cases, elapsed, failure)
    if check and not report.passed:
        raise StressFailure(report)
    return report


@dataclass
class _Search:
    problem: Problem
    referee: Referee
    seed: int
    cases: int = 0
    usual_seconds: float = 0.0
    failures: dict[int, Trial] = field(default_factory=dict)

    def run(
        self, runners: Sequence[Runner], cases: int | None, seconds: float, shown: Bar
    ) -> Trial | None:
        """Return the failure with the lowest index, which no number of threads can change."""

        def work(runner: Runner, index: int) -> None:
            text = self.problem._draw(self.seed, index)
            trial = self.referee.trial(runner, text, self.problem.solve(text))
            if trial.run.status is Status.AC:
                self.usual_seconds = trial.run.seconds
            else:
                self.failures[index] = trial

        share(runners, self._indices(cases, time.monotonic() + seconds, shown), work)
        if not self.failures:
            return None
        self.cases = min(self.failures) + 1
        return self.failures[self.cases - 1]

    def _indices(self, cases: int | None, deadline: float, shown: Bar) -> Iterator[int]:
        for index in itertools.count():
            self.cases += 1
            yield index
            shown.update(1)
            if self.failures or self.cases == cases or time.monotonic() > deadline:
                return


def _study(shrinker: Shrinker, usual_seconds: float) -> Failure:
    problem, found = shrinker.problem, shrinker.best
    shrunk = shrinker.shrink(usual_seconds)
    reruns, repeats = shrinker.repeat()
    trial = shrinker.best
    which_deal, replay = _play(problem, trial)
    return Failure(
        input=trial.input,
        expected=trial.answer,
        output=trial.run.output.decode(errors="backslashreplace"),
        errors=trial.run.errors,
        size=problem._size(trial.input),
        found_size=problem._size(found.input),
        shrunk=shrunk,
        reruns=reruns,
        repeats=repeats,
        play=f"{which_deal}{replay}",
        _which_deal=which_deal,
        _replay=replay,
    )


def _play(problem: Problem, trial: Trial) -> tuple[str, Replay]:
    """The game step by step. Of several deals, the first with a wrong answer, or else the last."""
    if not isinstance(problem, war.Problem) or (deals := len(problem.parse(trial.input))) == 1:
        return "", problem.replay(trial.input)
    line_a_deal = len(trial.answer.splitlines()) == deals
    deal = trial.difference.answer_line if trial.difference and line_a_deal else deals
    return f"Deal {deal} of {deals}\n", problem.replay(trial.input, deal=deal)
