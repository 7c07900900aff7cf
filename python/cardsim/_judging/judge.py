"""Judge some solutions, or a whole class, on a set of cases."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from cardsim._arguments import counted, thread_count
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import SuiteBase
from cardsim._errors import describe
from cardsim._files import some_of
from cardsim._judging.grading import Grader
from cardsim._judging.judgement import Judgement
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee
from cardsim._judging.results import SolutionResult
from cardsim._judging.solution import Runnable, Solution, identify
from cardsim._judging.submissions import Submission, submissions
from cardsim._progress import bar
from cardsim._source import StrPath
from cardsim._testdata.folder import Data, load
from cardsim._work import results


def judge(
    problem: ProblemBase,
    solutions: Sequence[Solution],
    data: SuiteBase | StrPath,
    options: Options,
    shrink: bool = False,
) -> Judgement:
    """Run each solution on every case of a suite or a folder."""
    if not solutions:
        raise ValueError("there is no solution to judge")
    entrants, notes = entrants_of(solutions)
    tests = chosen_cases(load(problem, data), options)
    referee, threads = Referee.of(problem, options), thread_count(options.threads)
    # With many programs, each thread takes one from compiling to shrinking, which are serial.
    at_once = threads if len(entrants) > threads and not any(map(callable, entrants)) else 1
    with bar(len(entrants) * len(tests.cases), "cases", options.progress) as shown:
        grader = Grader(referee, tests, options.flags, shrink, shown)
        each_with = min(threads // at_once, len(tests.cases))
        tasks = (partial(_grade, grader, entrant, each_with) for entrant in entrants)
        outcomes = list(results(tasks, at_once, on_error=[grader.break_off]))
    untested = (
        f"subtask {each.name!r} has no cases, so its {each.score} points are not awarded"
        for each in tests.subtasks
        if not any(case.subtask == each.name for case in tests.cases)
    )
    if all(case.is_sample for case in tests.cases):
        notes.append("every case is a sample, as in a folder named samples, so none scores")
    return Judgement(
        problem=problem.name,
        solutions=tuple(each for each in outcomes if isinstance(each, SolutionResult)),
        notes=(*notes, *tests.notes, *untested),
        unjudged=tuple(each for each in outcomes if isinstance(each, tuple)),
        _is_class=sum(isinstance(each, Submission) for each in entrants) > 1,
    )


def entrants_of(solutions: Sequence[Solution]) -> tuple[list[Runnable], list[str]]:
    """The solutions, with each folder's submissions in its place, and notes on the folders."""
    entrants: list[Runnable] = []
    notes = []
    for solution in solutions:
        if not (isinstance(solution, str | os.PathLike) and os.path.isdir(solution)):
            name = identify(solution)
            entrants.append(solution)
            if len(solutions) > 1 and _hides_module(name):
                notes.append(
                    f"{name} is named after a standard module, so Python programs beside it import "
                    "it by mistake; judge their folder, which keeps them apart"
                )
            continue
        found, unused = submissions(Path(solution), full_names=len(solutions) > 1)
        entrants += found
        if unused:
            names = f"{counted(len(unused), 'name')} in {os.fspath(solution)}"
            notes.append(f"no program was found under {names}: {some_of(unused, 50)}")
    return entrants, notes


def chosen_cases(tests: Data, options: Options) -> Data:
    """The cases of the subtask that was asked for, or else all."""
    if options.subtask is None:
        return tests
    subtask = options.subtask_among(tests.subtasks)
    cases = tuple(case for case in tests.cases if case.subtask == subtask.name)
    if not cases:
        raise ValueError(f"subtask {subtask.name!r} has no cases in this data")
    return replace(tests, cases=cases, subtasks=(subtask,))


def _hides_module(name: str) -> bool:
    return name.endswith(".py") and Path(name).stem in sys.stdlib_module_names


def _grade(
    grader: Grader, solution: Runnable, threads: int, _stop: object
) -> SolutionResult | tuple[str, str]:
    """A submission that cannot be run gets a reason, and does not hold up the rest of its class."""
    if not isinstance(solution, Submission):
        return grader.grade(solution, threads)
    if solution.obstacle:
        grader.shown.update(len(grader.tests.cases))
        return solution.name, solution.obstacle
    try:
        file = solution.files[0].relative_to(solution.root).as_posix()
        return replace(grader.grade_either_way(solution, threads), file=file)
    except (OSError, MemoryError, RecursionError) as error:  # Such as from the folders it made.
        return solution.name, describe(error)
