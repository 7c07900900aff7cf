"""Simulators, test data and stress testing for the card games of programming contests.

`cardsim.war` and `cardsim.hearthstone` play the games; `cardsim.problem` gives a contest
problem to solve, validate, generate, judge and stress-test.
"""

from typing import TYPE_CHECKING

from cardsim import _moved, _public
from cardsim._core import VERSION as _VERSION
from cardsim._core import Scanner
from cardsim._errors import (
    FormatError,
    InputError,
    LimitError,
    NotFoundError,
    ProblemError,
    RuleError,
    UndecidedError,
)
from cardsim._problem import Problem, Statement, Subtask
from cardsim._registry import problem, problems

if TYPE_CHECKING:
    from cardsim import hearthstone, war
    from cardsim._custom.problem import CustomProblem
    from cardsim._definition.cases import Case
    from cardsim._hardening.report import Hardening, Suspect
    from cardsim._judging.engine import EngineMismatch
    from cardsim._judging.judgement import Judgement
    from cardsim._judging.report import Failure, StressFailure, StressReport
    from cardsim._judging.results import CaseResult, SolutionResult, SubtaskResult
    from cardsim._judging.status import Status
    from cardsim._random import Random
    from cardsim._suite import Suite
    from cardsim._testdata.coverage import Coverage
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

_moved.install()
_public.publish(
    __name__,
    {
        "Case": "_definition.cases",
        "CustomProblem": "_custom.problem",
        "Random": "_random",
        "CaseResult": "_judging.results",
        "EngineMismatch": "_judging.engine",
        "Failure": "_judging.report",
        "SolutionResult": "_judging.results",
        "SubtaskResult": "_judging.results",
        "Coverage": "_testdata.coverage",
        "Hardening": "_hardening.report",
        "Suspect": "_hardening.report",
        "Judgement": "_judging.judgement",
        "Replay": "_views.replay",
        "Status": "_judging.status",
        "StressFailure": "_judging.report",
        "StressReport": "_judging.report",
        "Suite": "_suite",
        "hearthstone": "hearthstone",
        "war": "war",
    },
)
