"""Simulators, test data and stress testing for the card games of programming contests.

`cardsim.war` and `cardsim.hearthstone` play the games; `cardsim.problem` gives a contest
problem to solve, validate, generate, judge and stress-test.
"""

from typing import TYPE_CHECKING

from cardsim import _lazy
from cardsim._core import VERSION as _VERSION
from cardsim._core import Scanner
from cardsim._errors import (
    FormatError,
    InputError,
    LimitError,
    NotFoundError,
    RuleError,
    UndecidedError,
)
from cardsim._problem import Problem, Statement, Subtask
from cardsim._registry import problem, problems

if TYPE_CHECKING:
    from cardsim import hearthstone, war
    from cardsim._coverage import Coverage
    from cardsim._judging.judgement import Judgement
    from cardsim._judging.report import StressFailure, StressReport
    from cardsim._judging.status import Status
    from cardsim._suite import Case, Suite
    from cardsim._views.replay import Replay

__version__ = _VERSION

__all__ = [
    "Case",
    "Coverage",
    "FormatError",
    "InputError",
    "Judgement",
    "LimitError",
    "NotFoundError",
    "Problem",
    "Replay",
    "RuleError",
    "Scanner",
    "Statement",
    "Status",
    "StressFailure",
    "StressReport",
    "Subtask",
    "Suite",
    "UndecidedError",
    "hearthstone",
    "problem",
    "problems",
    "war",
]

_lazy.defer(
    __name__,
    {
        "Case": "_suite",
        "Coverage": "_coverage",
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
