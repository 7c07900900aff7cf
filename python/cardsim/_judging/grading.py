"""Run one solution on every case, score it, and shrink its failure."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from cardsim._definition.cases import Case
from cardsim._errors import InputError
from cardsim._judging import advice
from cardsim._judging.languages import CompileError, language_of
from cardsim._judging.referee import Referee, Trial
from cardsim._judging.report import StressReport
from cardsim._judging.results import CaseResult, SolutionResult, SubtaskResult
from cardsim._judging.runner import Runner
from cardsim._judging.shrinking import Shrinker
from cardsim._judging.solution import Runnable, identify, prepared, run_each
from cardsim._judging.sources import named_files
from cardsim._judging.status import Status
from cardsim._judging.study import as_found, study
from cardsim._judging.submissions import Submission
from cardsim._progress import Bar
from cardsim._testdata.folder import Data


@dataclass
class Grader:
    """What all the solutions of one judgement share. Several threads may `grade` at once."""

    referee: Referee
    tests: Data
    flags: Sequence[str]
    shrinks: bool
    shown: Bar
    _running: set[Runner] = field(default_factory=set)
    _is_broken_off: bool = False

    def grade(self, solution: Runnable, threads: int) -> SolutionResult:
        name, problem = identify(solution), self.referee.problem.name
        try:
            with self._prepared(solution, threads) as runners:
                trials = list(run_each(runners, self.tests.cases, self._try))
                result = self._result(name, solution, trials)
                if self.shrinks and result.status is not Status.AC:
                    report = self._report(solution, runners[0], trials)
                    result = replace(
                        result, report=replace(report, hint=report.hint or result.hint)
                    )
                return result
        except CompileError as error:
            self.shown.update(len(self.tests.cases))
            scores = self._scores(())
            result = SolutionResult(name, Status.CE, 0, str(error), scores, (), error.advice)
            report = StressReport(problem, name, Status.CE, str(error), None, 0, 0.0, None)
            return replace(result, report=report) if self.shrinks else result

    def grade_either_way(self, submission: Submission, threads: int) -> SolutionResult:
        """In a class, files and the streams are both right, unless the problem has `files`."""
        result, asked = self.grade(submission, threads), self.referee.files
        files = asked or named_files(*filter(language_of, submission.files))
        is_suspect = result.cases and (
            "files" in result.hint or "streams" in result.hint or not _passed(result)
        )
        if not (files and is_suspect) or self.referee.problem.files:
            return result
        lenient = replace(self, referee=replace(self.referee, files=files, or_streams=True))
        other = lenient.grade(submission, threads)
        way = "the standard streams" if asked else "named files"
        hint = f"It uses {way}, and was marked that way. {other.hint}".strip()
        return replace(other, hint=hint) if _passed(other) > _passed(result) else result

    def break_off(self) -> None:
        """End the runs of every thread, and refuse new ones."""
        self._is_broken_off = True
        for runner in self._running.copy():
            runner.close()

    @contextmanager
    def _prepared(self, solution: Runnable, threads: int) -> Iterator[list[Runner]]:
        memory, files = self.referee.limits.memory, self.referee.files
        with prepared(
            solution, self.flags, memory, threads, files, self.referee.or_streams
        ) as runners:
            self._running.update(runners)
            try:
                if self._is_broken_off:
                    raise KeyboardInterrupt
                yield runners
            finally:
                self._running.difference_update(runners)

    def _try(self, runner: Runner, case: Case) -> Trial:
        trial = self.referee.trial(runner, case.input, case.answer)
        self.shown.update(1)
        return trial

    def _result(self, name: str, solution: Runnable, trials: list[Trial]) -> SolutionResult:
        cases = tuple(map(self._case_result, self.tests.cases, trials))
        subtasks = self._scores(cases)
        score = sum(subtask.score for subtask in subtasks)
        failed = [n for n, case in enumerate(cases) if case.status is not Status.AC]
        if not failed:
            return SolutionResult(name, Status.AC, score, "", subtasks, cases)
        hint = advice.on_failure(solution, self.referee, trials[failed[0]])
        if not hint and all(cases[n].status is Status.TLE for n in failed):
            passed = [len(trial.input) for trial in trials if trial.run.status is Status.AC]
            hint = advice.on_slowness(self.referee, passed, [len(trials[n].input) for n in failed])
        first = cases[failed[0]]
        message = f"case {first.name}, {first.message}"
        return SolutionResult(name, first.status, score, message, subtasks, cases, hint)

    def _case_result(self, case: Case, trial: Trial) -> CaseResult:
        run = trial.run
        return CaseResult(
            name=case.name,
            subtask=case.subtask,
            status=run.status,
            seconds=run.seconds,
            memory=run.memory,
            line=trial.difference.line if trial.difference else None,
            message="" if run.status is Status.AC else self.referee.explain(trial),
            errors="" if run.status is Status.AC else run.errors,
            clock_seconds=run.clock,
        )

    def _scores(self, results: Sequence[CaseResult]) -> tuple[SubtaskResult, ...]:
        scored = []
        for subtask in self.tests.subtasks:
            cases = sum(case.subtask == subtask.name for case in self.tests.cases)
            passed = sum(r.subtask == subtask.name and r.status is Status.AC for r in results)
            score = subtask.score if 0 < passed == cases else 0
            scored.append(SubtaskResult(subtask.name, subtask.score, score, cases, passed))
        return tuple(scored)

    def _report(self, solution: Runnable, runner: Runner, trials: list[Trial]) -> StressReport:
        started, referee = time.monotonic(), self.referee
        names = {case.input: case.name for case in reversed(self.tests.cases)}
        # The shortest case, so that one mistake takes one path. Time-outs vary with the language.
        failed = [trial for trial in trials if trial.run.status is not Status.AC]
        failed.sort(key=lambda trial: (trial.run.status is Status.TLE, len(trial.input)))
        found = next(filter(self._can_shrink, failed), None)
        if found is None:
            found = best = failed[0]
            failure = as_found(referee, found)
        else:
            good = sorted(trial.run.cost for trial in trials if trial.run.status is Status.AC)
            wrong = next((each for each in failed if each.run.status is Status.WA), None)
            wrong = wrong if wrong and self._can_shrink(wrong) else None
            shrinker = Shrinker(runner, referee, found, wrong)
            failure = study(shrinker, good[len(good) // 2] if good else 0.0, ())
            best = shrinker.best
        return StressReport(
            problem=referee.problem.name,
            solution=identify(solution),
            status=best.run.status,
            message=failure.message,
            seed=None,
            cases=len(trials),
            seconds=time.monotonic() - started,
            failure=failure,
            hint=advice.on_failure(solution, referee, best),
            case=names[found.input],
        )

    def _can_shrink(self, trial: Trial) -> bool:
        """Smaller inputs get cardsim's answers, so it must agree with the data on this one."""
        problem = self.referee.problem
        try:
            answer = problem.solve(trial.input)
        except InputError:
            return False
        return bool(problem._definition.checker) or answer.split() == trial.answer.split()


def _passed(result: SolutionResult) -> int:
    return sum(case.status is Status.AC for case in result.cases)
