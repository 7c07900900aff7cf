"""Judge some solutions, or a whole class, on a set of cases."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from cardsim._contest.data.checking import try_checker
from cardsim._contest.data.generation import generate
from cardsim._contest.data.loading import Data, load
from cardsim._contest.judge import advice
from cardsim._contest.judge.choosing import chosen
from cardsim._contest.judge.judgement import Judgement
from cardsim._contest.judge.referee import Referee, Trial
from cardsim._contest.judge.report import StressReport
from cardsim._contest.judge.results import CaseResult, SolutionResult, SubtaskResult
from cardsim._contest.judge.shrinking import Shrinker, as_found
from cardsim._contest.model.cases import Case, Cases
from cardsim._contest.model.options import Options
from cardsim._contest.model.problem import Model
from cardsim._contest.run.findings import finding
from cardsim._contest.run.languages import CompileError, language_of
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.runner import Status
from cardsim._contest.run.sources import named_files
from cardsim._contest.run.submissions import programs_of, scattered
from cardsim._errors import InputError, ProblemError, describe
from cardsim._progress import bar
from cardsim._source import StrPath


def judge(
    problem: Model,
    solutions: Sequence[Solution],
    source: Cases | StrPath | None,
    shrink: bool,
    options: Options,
) -> Judgement:
    """Run each solution on every case of a suite or a folder, or else on the suite of seed 0."""
    referee = Referee.of(problem, options)
    if not solutions:
        raise ValueError("there is no solution to judge")
    programs, notes = programs_of(solutions)
    if source is None:
        source = generate(problem, 0, None, options)
    data = load(problem, source)
    notes += [*data.notes, *try_checker(problem, data)]
    data = referee.cases_among(data)
    # With many programs, each thread takes one from compiling to shrinking, which are serial.
    is_many = len(programs) > referee.threads and not any(each.function for each in programs)
    outer = replace(referee, threads=referee.threads if is_many else 1)
    inner = replace(referee, threads=1 if is_many else referee.threads)
    with (
        bar("judging", len(programs) * len(data), "cases", options.progress) as advance,
        bar("shrinking", None, "runs", options.progress if shrink else False) as advance_shrinking,
    ):
        grader = Grader(inner, data, advance, advance_shrinking if shrink else None)
        outcomes = list(outer.each(grader.outcome, programs, *programs))
    for each in referee.subtasks:
        if data.has_own_case(each.name):
            continue
        if data.cases_of(each.name):
            notes.append(f"subtask {each.name!r} is scored only on the cases of narrower ones")
        else:
            points = f"so its {each.score} points are not awarded"
            notes.append(f"subtask {each.name!r} has no cases, {points}")
    if all(case.is_sample for case in data):
        notes.append("every case is a sample, as in a folder named samples, so none scores")
    return Judgement(
        problem=problem.name,
        solutions=tuple(each for each in outcomes if isinstance(each, SolutionResult)),
        notes=tuple(notes),
        unjudged=tuple(each for each in outcomes if isinstance(each, tuple)),
        _is_class=sum(each.is_submission for each in programs) > 1,
    )


@dataclass
class Grader:
    """What all the programs of one judgement share. Several threads may grade at once.

    Attributes:
        advance: Is told of each case that is judged.
        shrinks: If failures are to be shrunk, is told of each run for that.
    """

    referee: Referee
    data: Data
    advance: Callable[[int], object] = int
    shrinks: Callable[[int], object] | None = None

    def outcome(self, program: Program) -> SolutionResult | tuple[str, str]:
        """Grade a program. For a submission that cannot run, return its name and the reason."""
        if not program.is_submission:
            return self.grade(chosen(program, self.referee, self.data))
        try:
            program = chosen(program, self.referee, self.data)
            if program.obstacle:
                self.advance(len(self.data))
                return program.name, program.obstacle
            result = self.grade(program)
            obstacle = scattered(program) if result.status is Status.CE else ""
        except (OSError, MemoryError, RecursionError, ProblemError) as error:
            # Such as from the folders that it made, or from a checker that its output crashed.
            obstacle = describe(error).partition("\n")[0]
        if obstacle:
            return program.name, obstacle
        return replace(result, file=program.files[0].relative_to(program.root).as_posix())

    def grade(self, program: Program) -> SolutionResult:
        """Build a program, and judge it on every case."""
        try:
            with program.built(self.referee.limits, self.referee.options.flags):
                grader, trials, note = self._either_way(program)
                result = grader._result(program, trials)
                if self.shrinks and result.status is not Status.AC:
                    report = grader._report(program, trials, result.hint, self.shrinks)
                    # The shrunk input tells a hang from slowness better than the data does.
                    hint = report.hint if report.status is Status.TLE else result.hint
                    report = replace(report, hint=f"{note} {report.hint}".strip())
                    result = replace(result, report=report, hint=hint)
                return replace(result, hint=f"{note} {result.hint}".strip())
        except CompileError as error:
            self.advance(len(self.data))
            said = str(error)
            problem = self.referee.problem.name
            report = StressReport(problem, program.name, Status.CE, said, None, 0, 0.0, None)
            scores = self._scores(())
            result = SolutionResult(program.name, Status.CE, 0, said, scores, (), error.advice)
            return replace(result, report=report) if self.shrinks else result

    def _either_way(self, program: Program) -> tuple[Grader, list[Trial], str]:
        """Try a program. A submission that fails gets a try with both files and streams.

        Returns:
            The grader of the better try, its trials, and a note if it is the second.
        """
        trials = self._trials(program)
        passed = sum(each.passed for each in trials)
        asked = self.referee.limits.files
        files = asked or named_files(*filter(language_of, program.files))
        is_suspect = not passed or any(not (each.passed or each.run.output) for each in trials)
        if files and is_suspect and program.is_submission and not self.referee.problem.files:
            lenient = replace(self, referee=self.referee.with_limits(files=files, or_streams=True))
            again = lenient._trials(program)
            if sum(each.passed for each in again) > passed:
                way = "the standard streams" if asked else "named files"
                return lenient, again, f"It uses {way}, and was marked that way."
        return self, trials, ""

    def _trials(self, program: Program) -> list[Trial]:
        trials = []
        for trial in self.referee.trials(program, self.data):
            trials.append(trial)
            self.advance(1)
        return trials

    def _result(self, program: Program, trials: list[Trial]) -> SolutionResult:
        cases = tuple(map(self._case_result, self.data, trials))
        subtasks = self._scores(cases)
        score = sum(subtask.score for subtask in subtasks)
        failed = [trial for trial in trials if not trial.passed]
        if not failed:
            return SolutionResult(program.name, Status.AC, score, "", subtasks, cases)
        referee = self.referee
        hint = advice.on_failure(program, referee, failed[0]) or advice.on_slowness(referee, trials)
        first = cases[trials.index(failed[0])]
        message = f"case {first.name}, {first.message}"
        # A report's finding will not do here, as its input may crash on another line.
        if first.status is Status.RE:
            found = finding(program, failed[0].input, referee.limits, referee.options.flags)
            if found:
                message += f". {found}"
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
            message="" if trial.passed else self.referee.explain(trial),
            errors="" if trial.passed else run.errors,
            clock_seconds=run.clock,
        )

    def _scores(self, results: Sequence[CaseResult]) -> tuple[SubtaskResult, ...]:
        scored = []
        for subtask in self.referee.subtasks:
            counts = [subtask.name in self.data.counts_for(case) for case in self.data]
            cases = sum(counts)
            passed = sum(each.status is Status.AC for each in compress(results, counts))
            score = subtask.score if 0 < passed == cases else 0
            scored.append(SubtaskResult(subtask.name, subtask.score, score, cases, passed))
        return tuple(scored)

    def _report(
        self, program: Program, trials: list[Trial], hint: str, advance: Callable[[int], object]
    ) -> StressReport:
        started = time.monotonic()
        referee = self.referee
        # The shortest case, so that one mistake takes one path. Time-outs vary with the language.
        failed = [trial for trial in trials if not trial.passed]
        failed.sort(key=lambda trial: (trial.run.status is Status.TLE, len(trial.input)))
        solvable = list(filter(self._can_solve, failed))
        found = (solvable or failed)[0]
        failure = as_found(referee, found)
        report = StressReport(
            problem=referee.problem.name,
            solution=program.name,
            status=found.run.status,
            message=failure.message,
            seed=None,
            cases=len(trials),
            seconds=0.0,
            failure=failure,
            case=self.data[trials.index(found)].name,
        )
        if solvable:
            seen = [*(trial for trial in trials if trial.passed), *solvable]
            report = Shrinker(program, referee, found, seen, advance).explained(report)
        return replace(report, hint=report.hint or hint, seconds=time.monotonic() - started)

    def _can_solve(self, trial: Trial) -> bool:
        """Whether an input can be shrunk, since smaller inputs get cardsim's answers."""
        try:
            self.referee.problem.solve(trial.input)
        except InputError:
            return False
        return True
