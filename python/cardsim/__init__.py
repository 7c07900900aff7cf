"""Simulators, test data and stress testing for the card games of programming contests.

`cardsim.war` and `cardsim.hearthstone` play the games; `cardsim.problem` gives a contest
problem to solve, validate, generate, judge and stress-test.
"""

from cardsim import _migrations, _public
from cardsim._core import VERSION as _VERSION
from cardsim._core import Random, Scanner
from cardsim._errors import (
    FormatError,
    InputError,
    LimitError,
    NotFoundError,
    ProblemError,
    RuleError,
    UndecidedError,
)

__version__ = _VERSION

__all__ = [
    "Case",
    "CaseResult",
    "Coverage",
    "CustomProblem",
    "EngineMismatch",
    "Failure",
    "FormatError",
    "Hardening",
    "InputError",
    "Judgement",
    "LimitError",
    "NotFoundError",
    "Problem",
    "ProblemError",
    "Random",
    "Replay",
    "RuleError",
    "Scanner",
    "SolutionResult",
    "Statement",
    "Status",
    "StressFailure",
    "StressReport",
    "Subtask",
    "SubtaskResult",
    "Suite",
    "Suspect",
    "UndecidedError",
    "hearthstone",
    "problem",
    "problems",
    "war",
]

_public.publish(
    __name__,
    {
        "Case": "_contest.model.cases",
        "CaseResult": "_contest.judge.results",
        "Coverage": "_contest.data.coverage",
        "CustomProblem": "_contest.custom.problem",
        "EngineMismatch": "_contest.built_in.engine",
        "Failure": "_contest.judge.report",
        "Hardening": "_contest.harden.report",
        "Judgement": "_contest.judge.judgement",
        "Problem": "_contest.api.problem",
        "SolutionResult": "_contest.judge.results",
        "Statement": "_contest.model.subtask",
        "Status": "_contest.run.runner",
        "StressFailure": "_contest.judge.report",
        "StressReport": "_contest.judge.report",
        "Subtask": "_contest.model.subtask",
        "SubtaskResult": "_contest.judge.results",
        "Suite": "_contest.api.suite",
        "Suspect": "_contest.harden.report",
        "Replay": "_views.replay",
        "problem": "_registry",
        "problems": "_registry",
        "hearthstone": "hearthstone",
        "war": "war",
    },
)
_migrations.keep_old_modules()
