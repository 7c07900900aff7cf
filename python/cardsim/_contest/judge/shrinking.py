"""The one driver of shrinking, and the `Failure` that it makes of a failed run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import takewhile
from statistics import median
from typing import Any

from cardsim._arguments import counted
from cardsim._contest.data.fresh import confirm
from cardsim._contest.judge.advice import on_failure, on_slowness
from cardsim._contest.judge.misreading import misreading
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.judge.report import Failure, StressReport
from cardsim._contest.model.cases import Case
from cardsim._contest.run.findings import finding
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.watchdog import spent
from cardsim._errors import InputError

# These count CPU time, so a busy machine shrinks as far as an idle one.
BUDGET_SECONDS = 30.0
TIME_OUT_BUDGET_SECONDS = 5.0
_WRONG_ANSWER_BUDGET_SECONDS = 2.0
_MOST_RERUNS = 10
_RERUN_SECONDS = 0.3
# An input of more words than this takes a while to follow by hand.
_FEW_WORDS = 10


class _OutOfTime(Exception):
    pass


def shrink(
    search: Callable[[Callable[[Any], bool], Callable[[], None]], None],
    fails: Callable[[Any], bool],
    started: float | None = None,
) -> bool:
    """Run a search for simpler inputs within the budget, and return whether it came to its end.

    Args:
        search: Takes the `fails` and the `poll` of `Model._shrink_`.
        fails: Whether an input shows the same failure. It is asked once about each.
        started: What was `spent` when the budget began, if that was before this search.
    """
    deadline = (started or spent()) + BUDGET_SECONDS

    def poll() -> None:
        if spent() > deadline:
            raise _OutOfTime

    @cache
    def fails_in_time(simpler: Any) -> bool:
        poll()
        return fails(simpler)

    try:
        search(fails_in_time, poll)
    except _OutOfTime:
        return False
    return True


@dataclass
class Shrinker:
    """Keeps in `best` the simplest input on which a program was seen to fail as it first did.

    Attributes:
        seen: Its trials so far.
        advance: Is told of each run.
        started: What was `spent` at first. All its searches share one budget.
    """

    program: Program
    referee: Referee
    best: Trial
    seen: list[Trial]
    advance: Callable[[int], object]
    started: float = field(default_factory=spent)

    @property
    def wrong(self) -> Trial | None:
        """The shortest input that was seen to give a wrong answer."""
        wrong = (each for each in self.seen if each.run.status is Status.WA)
        return min(wrong, key=lambda each: len(each.input), default=None)

    def explained(self, report: StressReport, others: Iterable[str] = ()) -> StressReport:
        """Shrink, and add the failure to a report with all that can be said of its cause."""
        program = self.program
        referee = self.referee
        failure = self._failure(others)
        best = self.best
        # Shrinking makes many inputs that are late, and they would only inflate the count.
        timed = [each for each in self.seen if each.run.status is not Status.TLE] + [best]
        return replace(
            report,
            status=best.run.status,
            message=failure.message,
            failure=failure,
            hint=on_failure(program, referee, best) or on_slowness(referee, timed),
            finding=finding(program, best.input, referee.limits, referee.options.flags),
            misreading=misreading(program, referee, self.seen),
        )

    def _failure(self, others: Iterable[str]) -> Failure:
        """Shrink. If the input stays large and gives no wrong answer, seek a smaller that does.

        Args:
            others: Inputs to try for a wrong answer, if shrinking meets none.
        """
        failure = self._shrunk()
        words = len(failure.input.split())
        if self.best.run.status is Status.WA or words <= _FEW_WORDS:
            return failure
        deadline = spent() + _WRONG_ANSWER_BUDGET_SECONDS
        for text in takewhile(lambda _: not self.wrong and spent() < deadline, others):
            if len(text) < len(self.best.input):
                self._try(self.referee, text, self.referee.problem.solve(text))
        smaller = replace(self, best=self.wrong)._shrunk() if self.wrong else None
        is_smaller = smaller and len(smaller.input.split()) < words
        return replace(failure, smaller=smaller) if is_smaller else failure

    def _shrunk(self) -> Failure:
        problem = self.referee.problem
        found_size = problem._size_(self.best.input)
        brief = 0.05 + 3 * median([each.run.cost for each in self.seen if each.passed] or [0])
        proof = None
        if self.best.run.status is Status.TLE and brief < self.referee.limits.seconds:
            # A hang shows long before the limit. Only the last input has to prove it.
            hang, shrunk = self._search(self.referee.with_limits(seconds=brief))
            proof = self._try(self.referee, hang.input, hang.answer)
        if not (proof and proof.run.status is Status.TLE):
            proof, shrunk = self._search(self.referee)
        self.best = proof
        if proof.run.status is Status.WA:  # The wrong answer may be that of the problem's code.
            confirm(problem, [Case("", proof.input, problem.solve(proof.input), None, "")])
        deadline = spent() + _RERUN_SECONDS
        statuses: list[Status] = []
        while not statuses or (len(statuses) < _MOST_RERUNS and spent() < deadline):
            statuses.append(self._try(self.referee, proof.input, proof.answer).run.status)
        return replace(
            as_found(self.referee, proof),
            found_size=found_size,
            shrunk=shrunk,
            reruns=len(statuses),
            repeats=statuses.count(proof.run.status),
        )

    def _try(self, referee: Referee, text: str, answer: str) -> Trial:
        trial = referee.trial(self.program, text, answer)
        self.seen.append(trial)
        self.advance(1)
        return trial

    def _search(self, referee: Referee) -> tuple[Trial, bool]:
        problem = referee.problem
        failures = [self.best]
        time_outs: list[float] = []

        def fails(text: str) -> bool:
            if sum(time_outs) > TIME_OUT_BUDGET_SECONDS:
                raise _OutOfTime
            trial = self._try(referee, text, problem.solve(text))
            if trial.run.status is Status.TLE:
                time_outs.append(trial.run.cost)
            if trial.run.status is self.best.run.status:
                failures.append(trial)
            return failures[-1] is trial

        search = partial(problem._shrink_, problem._rewritten_(self.best.input))
        has_ended = shrink(search, fails, self.started)
        return failures[-1], has_ended


def as_found(referee: Referee, trial: Trial) -> Failure:
    """A failure on the input as it stands, which cardsim may be unable to read."""
    wrong = trial.difference
    size = counted(len(trial.input.splitlines()), "line")
    caption = ""
    replay = None
    with suppress(InputError):
        size = referee.problem._size_(trial.input)
        line = wrong.answer_line if wrong else None
        caption, replay = referee.problem._replay_(trial.input, line)
    return Failure(
        input=trial.input,
        expected=trial.answer,
        output=trial.run.output.decode(errors="backslashreplace"),
        errors=trial.run.errors,
        size=size,
        found_size=size,
        shrunk=False,
        reruns=0,
        repeats=0,
        play="" if replay is None else f"{caption}\n{replay}".lstrip("\n"),
        _caption=caption,
        _replay=replay,
        message=referee.explain(trial),
        line=wrong.line if wrong else None,
        expected_line=wrong.answer_line + wrong.is_extra if wrong else None,
    )
