"""The one driver of shrinking, and the `Failure` that it makes of a failed run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from cardsim._arguments import counted
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.judge.report import Failure
from cardsim._contest.problem import Problem
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.watchdog import spent
from cardsim._errors import InputError

T = TypeVar("T")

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
    problem: Problem,
    search: Callable[[Callable[[Any], bool], Callable[[], None]], None],
    best: T,
    attempt: Callable[[Any, str], T | None],
) -> tuple[T, bool]:
    """Return the failure on the simplest input, and whether the search came to its end.

    Args:
        search: Takes the `fails` and the `poll` of `Problem._shrink_`.
        best: The failure on the input that it starts from.
        attempt: Given an input and its text, returns the failure on it, if that is the same one.
    """
    deadline, failed = spent() + BUDGET_SECONDS, dict[str, bool]()

    def poll() -> None:
        if spent() > deadline:
            raise _OutOfTime

    def fails(simpler: Any) -> bool:
        nonlocal best
        if (text := problem._write_(simpler)) not in failed:
            poll()
            found = attempt(simpler, text)
            best, failed[text] = found or best, found is not None
        return failed[text]

    try:
        search(fails, poll)
    except _OutOfTime:
        return best, False
    return best, True


@dataclass
class Shrinker:
    """Keeps in `best` the simplest input on which a program was seen to fail as it first did.

    Attributes:
        usual_seconds: The time of a good run.
        wrong: The shortest input that was seen to give a wrong answer.
        passed: The length of each input that was seen to pass.
    """

    program: Program
    referee: Referee
    best: Trial
    usual_seconds: float
    wrong: Trial | None = None
    passed: list[int] = field(default_factory=list)

    def failure(self, others: Iterable[str] = ()) -> Failure:
        """Shrink. If the input stays large and gives no wrong answer, seek a smaller that does.

        Args:
            others: Inputs to try for a wrong answer, if shrinking meets none.
        """
        failure = self._shrunk()
        words, deadline = len(failure.input.split()), spent() + _WRONG_ANSWER_BUDGET_SECONDS
        if self.best.run.status is Status.WA or words <= _FEW_WORDS:
            return failure
        for text in takewhile(lambda _: not self.wrong and spent() < deadline, others):
            if len(text) < len(self.best.input):
                self._try(self.referee, text, self.referee.problem.solve(text))
        smaller = replace(self, best=self.wrong, passed=[])._shrunk() if self.wrong else None
        is_smaller = smaller and len(smaller.input.split()) < words
        return replace(failure, smaller=smaller) if is_smaller else failure

    def _shrunk(self) -> Failure:
        problem, proof = self.referee.problem, None
        found_size = problem._size_(problem._parse_(self.best.input.encode()))
        brief = 0.05 + 3 * self.usual_seconds
        if self.best.run.status is Status.TLE and brief < self.referee.limits.seconds:
            # A hang shows long before the limit. Only the last input has to prove it.
            hang, shrunk = self._search(self.referee.with_limits(seconds=brief))
            proof = self._try(self.referee, hang.input, hang.answer)
        if not (proof and proof.run.status is Status.TLE):
            proof, shrunk = self._search(self.referee)
        self.best, deadline, statuses = proof, spent() + _RERUN_SECONDS, list[Status]()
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
        if trial.passed:
            self.passed.append(len(text))
        elif trial.run.status is Status.WA and not (
            self.wrong and len(self.wrong.input) < len(text)
        ):
            self.wrong = trial
        return trial

    def _search(self, referee: Referee) -> tuple[Trial, bool]:
        problem, time_outs = referee.problem, [0.0]

        def attempt(_value: Any, text: str) -> Trial | None:
            if sum(time_outs) > TIME_OUT_BUDGET_SECONDS:
                raise _OutOfTime
            trial = self._try(referee, text, problem.solve(text))
            time_outs.append(trial.run.cost if trial.run.status is Status.TLE else 0.0)
            return trial if trial.run.status is self.best.run.status else None

        search = partial(problem._shrink_, problem._parse_(self.best.input.encode()))
        return shrink(problem, search, self.best, attempt)


def as_found(referee: Referee, trial: Trial) -> Failure:
    """A failure on the input as it stands, which cardsim may be unable to read."""
    problem, wrong = referee.problem, trial.difference
    caption, replay, size = "", None, counted(len(trial.input.splitlines()), "line")
    with suppress(InputError):
        value = problem._parse_(trial.input.encode())
        size = problem._size_(value)
        caption, replay = problem._replay_(value, wrong.answer_line if wrong else None)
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
