"""Run solutions on a set of cases, and score them."""

from __future__ import annotations

from collections.abc import Sequence

from cardsim._arguments import thread_count
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, SuiteBase
from cardsim._judging.judgement import CaseResult, Judgement, SolutionResult, SubtaskResult
from cardsim._judging.languages import CompileError
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee
from cardsim._judging.runner import Runner
from cardsim._judging.solution import Solution, identify, prepared, run_each
from cardsim._judging.status import Status
from cardsim._progress import Bar, bar
from cardsim._source import StrPath
from cardsim._testdata.folder import Data, load


def judge(
    problem: ProblemBase, solutions: Sequence[Solution], data: SuiteBase | StrPath, options: Options
) -> Judgement:
    """Run each solution on every case of a suite or a folder."""
    if not solutions:
        raise ValueError("there is no solution to judge")
    names = [identify(solution) for solution in solutions]
    referee, tests = Referee.of(problem, options), load(problem, data)
    threads = min(thread_count(options.threads), len(tests.cases))
    results = []
    with bar(len(solutions) * len(tests.cases), "cases", options.progress) as shown:
        for name, solution in zip(names, solutions, strict=True):
            try:
                with prepared(solution, options.flags, referee.limits.memory, threads) as runners:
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


def _run(
    tests: Data, runners: Sequence[Runner], referee: Referee, shown: Bar
) -> tuple[CaseResult, ...]:
    def work(runner: Runner, case: Case) -> CaseResult:
        trial = referee.trial(runner, case.input, case.answer)
        shown.update(1)
        return CaseResult(
            name=case.name,
            subtask=case.subtask,
            status=trial.run.status,
            seconds=trial.run.seconds,
            memory=trial.run.memory,
            line=trial.difference.line if trial.difference else None,
            message=trial.run.message,
            errors=trial.run.errors,
        )

    return tuple(run_each(runners, tests.cases, work))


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
