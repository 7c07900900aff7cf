# The public names. `_public.publish` reads this, and loads each on first use.
from cardsim import hearthstone as hearthstone
from cardsim import war as war
from cardsim._contest.api.problem import Problem as Problem
from cardsim._contest.api.suite import Suite as Suite
from cardsim._contest.built_in.engine import EngineMismatch as EngineMismatch
from cardsim._contest.custom.problem import CustomProblem as CustomProblem
from cardsim._contest.data.coverage import Coverage as Coverage
from cardsim._contest.harden.report import Hardening as Hardening
from cardsim._contest.harden.report import Suspect as Suspect
from cardsim._contest.judge.judgement import Judgement as Judgement
from cardsim._contest.judge.report import Failure as Failure
from cardsim._contest.judge.report import StressFailure as StressFailure
from cardsim._contest.judge.report import StressReport as StressReport
from cardsim._contest.judge.results import CaseResult as CaseResult
from cardsim._contest.judge.results import SolutionResult as SolutionResult
from cardsim._contest.judge.results import SubtaskResult as SubtaskResult
from cardsim._contest.model.cases import Case as Case
from cardsim._contest.model.subtask import Statement as Statement
from cardsim._contest.model.subtask import Subtask as Subtask
from cardsim._contest.run.runner import Status as Status
from cardsim._core import Random as Random
from cardsim._core import Scanner as Scanner
from cardsim._errors import FormatError as FormatError
from cardsim._errors import InputError as InputError
from cardsim._errors import LimitError as LimitError
from cardsim._errors import NotFoundError as NotFoundError
from cardsim._errors import ProblemError as ProblemError
from cardsim._errors import RuleError as RuleError
from cardsim._errors import UndecidedError as UndecidedError
from cardsim._registry import problem as problem
from cardsim._registry import problems as problems
from cardsim._views.replay import Replay as Replay

__version__: str
