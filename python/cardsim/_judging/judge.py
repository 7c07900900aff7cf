"""Run solutions on a set of cases, and score them."""

from __future__ import annotations

import os
from collections.abc import Sequence

from cardsim._arguments import thread_count
from cardsim._data import Data, read_folder
from cardsim._errors import InputError
from cardsim._judging.judgement import CaseResult, Judgement, SolutionResult, SubtaskResult
from cardsim._judging.languages import CompileError
from cardsim._judging.referee import Referee
from cardsim._judging.runner import Runner
from cardsim._judging.solution import Solution, identify, prepared, share
from cardsim._judging.status import Status
from cardsim._problem import Problem, StrPath
from cardsim._progress import Bar, bar
from cardsim._suite import Suite


def judge(
    problem: Problem,
    *solutions: Solution,
    data: Suite | StrPath | None = None,
    compare: str = "lines",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    flags: Sequence[str] = (),
    threads: int | None = None,
    progress: bool | None = None,
) -> Judgement:
    """Run each solution on every case of `data`: a suite, a folder, or the default suite."""
    if not solutions:
        raise ValueError("there is no solution to judge")
    names = [identify(solution) for solution in solutions]
    referee = Referee.of(problem, compare, time_limit, memory_limit)
    tests = _load(problem, data)
    threads = min(thread_count(threads), len(tests.cases))
    results = []
    with bar(len(solutions) * len(tests.cases), "cases", progress) as shown:
        for name, solution in zip(names, solutions, strict=True):
            try:
                with prepared(solution, flags, referee.limits.memory, threads) as runners:
                    results.append(_result(name, tests, _run(tests, runners, referee, shown)))
            except CompileError as error:
                results.append(
                    SolutionResult(name, Status.CE, 0, str(error), _score(tests, ()), ())
                )
                shown.update(len(tests.cases))
    untested = (
        f"subtask {each.name!r} has no cases, so its {each.points} points are not awarded"
        for each in results[0].subtasks
        if not each.cases
    )
    return Judgement(problem.name, tuple(results), (*tests.notes, *untested))


def _load(problem: Problem, data: Suite | StrPath | None) -> Data:
    if isinstance(data, str | os.PathLike):
        return read_folder(problem, data)
    suite = problem.suite() if data is None else data
    if not isinstance(suite, Suite):
        raise TypeError(f"data must be a Suite or a folder, not {type(suite).__name__}")
    if not suite.cases:
        raise InputError("no cases found: the suite is empty")
    made_for = suite.problem.name
    notes = (f"the data was made for {made_for}, not for {problem.name}",)
    return Data(
        suite.cases, tuple(suite.problem.subtasks), notes if made_for != problem.name else ()
    )


def _run(
    tests: Data, runners: Sequence[Runner], referee: Referee, shown: Bar
) -> tuple[CaseResult, ...]:
    results: dict[int, CaseResult] = {}

    def work(runner: Runner, index: int) -> None:
        case = tests.cases[index]
        trial = referee.trial(runner, case.input, case.answer)
        results[index] = CaseResult(
            name=case.name,
            subtask=case.subtask,
            status=trial.run.status,
            seconds=trial.run.seconds,
            memory=trial.run.memory,
            line=trial.difference.line if trial.difference else None,
            message=trial.run.message,
            errors=trial.run.errors,
        )
        shown.update(1)

    indices = range(len(tests.cases))
    share(runners, indices, work)
    return tuple(results[index] for index in indices)


def _result(name: str, tests: Data, cases: tuple[CaseResult, ...]) -> SolutionResult:
    subtasks = _score(tests, cases)
    score = sum(subtask.score for subtask in subtasks)
    failed = next((case for case in cases if case.status is not Status.AC), None)
    status = failed.status if failed else Status.AC
    message = f"case {failed.name}, {failed.message}" if failed else ""
    return SolutionResult(name, status, score, message, subtasks, cases)


def _score(tests: Data, results: Sequence[CaseResult]) -> tuple[SubtaskResult, ...]:
    scored = []
    for subtask in tests.subtasks:
        cases = sum(case.subtask == subtask.name for case in tests.cases)
        passed = sum(each.subtask == subtask.name and each.status is Status.AC for each in results)
        score = subtask.score if 0 < passed == cases else 0
        scored.append(SubtaskResult(subtask.name, subtask.score, score, cases, passed))
    return tuple(scored)
