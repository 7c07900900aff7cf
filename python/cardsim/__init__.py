"""Simulators, test data and stress testing for the card games of programming contests.

`cardsim.war` and `cardsim.hearthstone` play the games; `cardsim.problem` gives a contest
problem to solve, validate, generate, judge and stress-test.
"""

from typing import TYPE_CHECKING

from cardsim import _public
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

if TYPE_CHECKING:
    from cardsim import hearthstone, war
    from cardsim._contest.custom.problem import CustomProblem
    from cardsim._contest.data.coverage import Coverage
    from cardsim._contest.harden.report import Hardening, Suspect
    from cardsim._contest.judge.engine import EngineMismatch
    from cardsim._contest.judge.judgement import Judgement
    from cardsim._contest.judge.report import Failure, StressFailure, StressReport
    from cardsim._contest.judge.results import CaseResult, SolutionResult, SubtaskResult
    from cardsim._contest.problem import Problem
    from cardsim._contest.run.runner import Status
    from cardsim._contest.subtask import Statement, Subtask
    from cardsim._contest.suite import Case, Suite
    from cardsim._registry import problem, problems
    from cardsim._views.replay import Replay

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
        "Case": "_contest.suite",
        "CaseResult": "_contest.judge.results",
        "Coverage": "_contest.data.coverage",
        "CustomProblem": "_contest.custom.problem",
        "EngineMismatch": "_contest.judge.engine",
        "Failure": "_contest.judge.report",
        "Hardening": "_contest.harden.report",
        "Judgement": "_contest.judge.judgement",
        "Problem": "_contest.problem",
        "SolutionResult": "_contest.judge.results",
        "Statement": "_contest.subtask",
        "Status": "_contest.run.runner",
        "StressFailure": "_contest.judge.report",
        "StressReport": "_contest.judge.report",
        "Subtask": "_contest.subtask",
        "SubtaskResult": "_contest.judge.results",
        "Suite": "_contest.suite",
        "Suspect": "_contest.harden.report",
        "Replay": "_views.replay",
        "problem": "_registry",
        "problems": "_registry",
        "hearthstone": "hearthstone",
        "war": "war",
    },
)
_public.keep_old_modules(
    "_coverage",
    "_problem",
    "_random",
    "_suite",
    "_judging.judgement",
    "_judging.report",
    "_judging.status",
)
