"""Judge some solutions, or a whole class, on a set of cases."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import compress, islice

from cardsim._arguments import some_of
from cardsim._contest.data.folder import Data, fits_of, load
from cardsim._contest.judge import advice
from cardsim._contest.judge.judgement import Judgement
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.judge.report import StressReport
from cardsim._contest.judge.results import CaseResult, SolutionResult, SubtaskResult
from cardsim._contest.judge.shrinking import Shrinker, as_found
from cardsim._contest.problem import Problem
from cardsim._contest.run.languages import CompileError, language_of
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.runner import Status
from cardsim._contest.run.sources import named_files
from cardsim._contest.run.submissions import programs_of
from cardsim._contest.suite import Case, Suite
from cardsim._errors import InputError, ProblemError, describe
from cardsim._progress import bar
from cardsim._source import StrPath


def judge(
    referee: Referee, solutions: Sequence[Solution], data: Suite | StrPath, shrink: bool = False
) -> Judgement:
    """Run each solution on every case of a suite or a folder."""
    if not solutions:
        raise ValueError("there is no solution to judge")
    programs, notes = programs_of(solutions)
    tests, threads = referee.cases_among(load(referee.problem, data)), referee.threads
    # With many programs, each thread takes one from compiling to shrinking, which are serial.
    is_serial = len(programs) <= threads or any(each.function for each in programs)
    outer, inner = (
        replace(referee, threads=n) for n in ((1, threads) if is_serial else (threads, 1))
    )
    with bar(len(programs) * len(tests.cases), "cases", referee.progress) as advance:
        grader = _Grader(inner, tests, shrink, advance)
        outcomes = list(outer.each(grader.outcome, programs, *programs))
    untested = (
        f"subtask {each.name!r} has no cases, so its {each.score} points are not awarded"
        for each in tests.subtasks
        if not any(each.name in tests.counts_for(case) for case in tests.cases)
    )
    notes += _kept_points(referee.problem, tests, outcomes)
    if all(case.is_sample for case in tests.cases):
        notes.append("every case is a sample, as in a folder named samples, so none scores")
    return Judgement(
        problem=referee.problem.name,
        solutions=tuple(each for each in outcomes if isinstance(each, SolutionResult)),
        notes=(*notes, *tests.notes, *untested),
        unjudged=tuple(each for each in outcomes if isinstance(each, tuple)),
        _is_class=sum(each.is_isolated for each in programs) > 1,
    )


def _kept_points(problem: Problem, tests: Data, outcomes: Sequence[object]) -> list[str]:
    """A note, if a solution has the points of a subtask although it failed an input of it."""
    fits, found = cache(partial(fits_of, problem)), list[str]()
    for each in (each for each in outcomes if isinstance(each, SolutionResult) and each.score):
        kept = {subtask.name for subtask in each.subtasks if subtask.score}
        failed = (
            c for c, r in zip(tests.cases, each.cases, strict=True) if r.status is not Status.AC
        )
        pairs = ((n, c.name) for c in failed if c.subtask for n in fits(c.input) if n in kept)
        found += (f"{each.name} (subtask {n!r}, case {case})" for n, case in islice(pairs, 1))
    said = f"points were kept for a subtask after a failed case that fits it: {some_of(found)}"
    return [f"{said}; nested_subtasks=True would take them away"] if found else []


@dataclass
class _Grader:
    """What all the programs of one judgement share. Several threads may grade at once."""

    referee: Referee
    tests: Data
    shrinks: bool
    advance: Callable[[int], object]

    def outcome(self, program: Program) -> SolutionResult | tuple[str, str]:
        """A submission that cannot be run gets a reason, and does not hold up its class."""
        if not program.is_isolated:
            return self._grade(program)
        if program.obstacle:
            self.advance(len(self.tests.cases))
            return program.name, program.obstacle
        try:
            file = program.files[0].relative_to(program.root).as_posix()
            return replace(self._grade(program), file=file)
        except (OSError, MemoryError, RecursionError, ProblemError) as error:
            # Such as from the folders that it made, or from a checker that its output crashed.
            return program.name, describe(error).partition("\n")[0]

    def _grade(self, program: Program) -> SolutionResult:
        try:
            with program.built(self.referee.limits, self.referee.flags):
                grader, trials, result = self._either_way(program)
                if not self.shrinks or result.status is Status.AC:
                    return result
                return replace(result, report=grader._report(program, trials, result.hint))
        except CompileError as error:
            self.advance(len(self.tests.cases))
            name, said, problem = program.name, str(error), self.referee.problem.name
            report = StressReport(problem, name, Status.CE, said, None, 0, 0.0, None)
            result = SolutionResult(name, Status.CE, 0, said, self._scores(()), (), error.advice)
            return replace(result, report=report) if self.shrinks else result

    def _either_way(self, program: Program) -> tuple[_Grader, list[Trial], SolutionResult]:
        """In a class, files and the streams are both right, unless the problem has `files`."""
        trials, asked = self._trials(program), self.referee.limits.files
        result, passed = self._result(program, trials), sum(each.passed for each in trials)
        is_suspect = "files" in result.hint or "streams" in result.hint or not passed
        is_free = program.is_isolated and is_suspect and not self.referee.problem.files
        if is_free and (files := asked or named_files(*filter(language_of, program.files))):
            lenient = replace(self, referee=self.referee.with_limits(files=files, or_streams=True))
            again = lenient._trials(program)
            if sum(each.passed for each in again) > passed:
                other = lenient._result(program, again)
                way = "the standard streams" if asked else "named files"
                hint = f"It uses {way}, and was marked that way. {other.hint}".strip()
                return lenient, again, replace(other, hint=hint)
        return self, trials, result

    def _trials(self, program: Program) -> list[Trial]:
        def attempt(case: Case) -> Trial:
            trial = self.referee.trial(program, case.input, case.answer)
            self.advance(1)
            return trial

        return list(self.referee.each(attempt, self.tests.cases, program))

    def _result(self, program: Program, trials: list[Trial]) -> SolutionResult:
        cases = tuple(map(self._case_result, self.tests.cases, trials))
        subtasks = self._scores(cases)
        score = sum(subtask.score for subtask in subtasks)
        failed = [n for n, case in enumerate(cases) if case.status is not Status.AC]
        if not failed:
            return SolutionResult(program.name, Status.AC, score, "", subtasks, cases)
        hint = advice.on_failure(program, self.referee, trials[failed[0]])
        if not hint and all(cases[n].status is Status.TLE for n in failed):
            passed = [len(trial.input) for trial in trials if trial.passed]
            hint = advice.on_slowness(self.referee, passed, [len(trials[n].input) for n in failed])
        first = cases[failed[0]]
        message = f"case {first.name}, {first.message}"
        return SolutionResult(program.name, first.status, score, message, subtasks, cases, hint)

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
            counts = [subtask.name in self.tests.counts_for(case) for case in self.tests.cases]
            cases = sum(counts)
            passed = sum(each.status is Status.AC for each in compress(results, counts))
            score = subtask.score if 0 < passed == cases else 0
            scored.append(SubtaskResult(subtask.name, subtask.score, score, cases, passed))
        return tuple(scored)

    def _report(self, program: Program, trials: list[Trial], hint: str) -> StressReport:
        started, referee = time.monotonic(), self.referee
        names = {case.input: case.name for case in reversed(self.tests.cases)}
        # The shortest case, so that one mistake takes one path. Time-outs vary with the language.
        failed = [trial for trial in trials if not trial.passed]
        failed.sort(key=lambda trial: (trial.run.status is Status.TLE, len(trial.input)))
        found = next(filter(self._can_shrink, failed), None)
        if found is None:
            found = best = failed[0]
            failure = as_found(referee, found)
        else:
            good = sorted(trial.run.cost for trial in trials if trial.passed)
            wrong = next((each for each in failed if each.run.status is Status.WA), None)
            wrong = wrong if wrong and self._can_shrink(wrong) else None
            shrinker = Shrinker(
                program, referee, found, good[len(good) // 2] if good else 0.0, wrong
            )
            failure, best = shrinker.failure(), shrinker.best
        return StressReport(
            problem=referee.problem.name,
            solution=program.name,
            status=best.run.status,
            message=failure.message,
            seed=None,
            cases=len(trials),
            seconds=time.monotonic() - started,
            failure=failure,
            hint=advice.on_failure(program, referee, best) or hint,
            case=names[found.input],
        )

    def _can_shrink(self, trial: Trial) -> bool:
        """Smaller inputs get cardsim's answers, so it must agree with the data on this one."""
        problem = self.referee.problem
        try:
            answer = problem.solve(trial.input)
        except InputError:
            return False
        return bool(problem._checker_) or answer.split() == trial.answer.split()
