"""Harden a suite or a folder: find what its cases let through, and add cases that do not."""

from __future__ import annotations

import errno
import math
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from cardsim._arguments import counted, some_of
from cardsim._contest.data.checking import try_checker
from cardsim._contest.data.extending import extend_folder, save_inputs
from cardsim._contest.data.fresh import confirm
from cardsim._contest.data.loading import Data, load
from cardsim._contest.files import locked
from cardsim._contest.harden.draws import Draws
from cardsim._contest.harden.mutants import check_mutable, is_mutable, mutate, original
from cardsim._contest.harden.mutation import Mutation, Role
from cardsim._contest.harden.report import Hardening, Suspect
from cardsim._contest.harden.search import Search, Target
from cardsim._contest.harden.survivors import Survivors
from cardsim._contest.judge.choosing import chosen
from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.cases import Case, Cases, free_names, in_judge_order
from cardsim._contest.model.options import Budget, Options
from cardsim._contest.model.problem import Model
from cardsim._contest.run.languages import CompileError, first_error
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.submissions import programs_of
from cardsim._errors import InputError, describe
from cardsim._progress import bar
from cardsim._source import StrPath

CasesT = TypeVar("CasesT", bound=Cases)

DEFAULT_SECONDS = 30.0
# One thread draws the inputs, and cannot feed more than this.
_MOST_THREADS = 8
# Each solution whose work is counted has to be built again.
_MOST_AIMED_AT = 6


@dataclass(frozen=True)
class Request:
    """What a user asks of hardening. `Suite.harden` documents it."""

    solutions: Sequence[Solution]
    mutate: StrPath | None
    seed: int
    cases: int | None
    seconds: float | None
    options: Options


def harden_suite(suite: CasesT, request: Request, saves: bool) -> Hardening[CasesT]:
    """Harden a suite. With `saves`, also write the new inputs to the problem's extra cases."""
    problem = suite.problem
    paths = (each for each in problem.extra_cases if isinstance(each, os.PathLike))
    folder = next(filter(os.path.isdir, paths), None)
    if saves and not folder:
        way_on = 'make one, and give the problem extra_cases=[pathlib.Path("FOLDER")]'
        raise ValueError(f"there is no folder to save the new cases in; {way_on}")
    result, new = _harden(load(problem, suite), request)
    notes = result.notes
    if folder and saves and new:
        notes += (f"saved {some_of(save_inputs(folder, new), 20)}; every new suite has them",)
    hardened = replace(suite, cases=in_judge_order(problem, [*suite, *new]))
    return replace(result, suite=hardened, notes=notes)


def harden_folder(problem: Model, folder: StrPath, request: Request) -> Hardening[None]:
    """Harden the data in a folder, and write the new cases into it."""
    if os.path.isfile(folder):
        raise ValueError(f"cases are added to a folder, and {folder} is a file; unpack it first")
    # A second run must see what the first adds, or it would add the same.
    with locked(folder, patience=math.inf):
        data = load(problem, folder)
        if not os.access(folder, os.W_OK):  # Better now than after the search.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(folder))
        result, new = _harden(data, request)
        if not new:
            return result
        added, notes = extend_folder(folder, data, new)
    return replace(result, added=added, notes=(*result.notes, *notes))


def _harden(whole: Data, request: Request) -> tuple[Hardening[Any], Data]:
    """Search, and return the result, which has no suite yet, and the new cases."""
    problem = whole.problem
    listed = problem._listed_solutions_()
    wrong = [path for path, wish in listed.items() if wish != "AC"]
    wishes = {os.path.abspath(path): listed[path] for path in wrong}
    solutions = request.solutions or wrong
    right = request.mutate
    if not request.solutions and right is None:
        right = next((path for path in listed if path not in wrong and is_mutable(path)), None)
    if right is not None:
        check_mutable(right)
    elif not solutions:
        raise ValueError(
            "name some wrong solutions, or a right one to mutate (--mutate), "
            "or list them in the problem's `solutions`"
        )
    budget = Budget.of(request.seed, request.cases, request.seconds, DEFAULT_SECONDS)
    referee = Referee.of(problem, request.options)
    referee = replace(referee, threads=min(referee.threads, _MOST_THREADS))
    programs, notes = programs_of(solutions)
    notes += [*whole.notes, *try_checker(problem, whole)]
    data = referee.cases_among(whole)

    @lru_cache(_MOST_THREADS)
    def subtasks_of(text: str) -> tuple[str, ...]:
        return problem._subtasks_of_(text.encode())

    def scored(cases: Iterable[Case]) -> Data:
        fits = {case: subtasks_of(case.input) for case in cases}
        placed = tuple(replace(case, subtask=fits[case][0]) for case in fits)
        return Data(problem, placed, {case.input: fits[case] for case in fits})

    def points(lost: set[str], *parts: Data) -> int:
        tested = {name for part in parts for case in part for name in part.counts_for(case)}
        return sum(each.score for each in referee.subtasks if each.name in tested - lost)

    def is_caught(program: Program, lost: set[str], *parts: Data) -> bool:
        wish = wishes.get(os.path.abspath(program.name))
        return bool(lost) and not (isinstance(wish, int) and points(lost, *parts) > wish)

    def matters(program: Program, case: Case) -> bool:
        if not lost[program]:
            return True
        alone = scored([case])
        return not lost[program].issuperset(alone.counts_for(alone[0]))

    with ExitStack() as cleanup:
        survivors = _survivors(referee, right, data, cleanup) if right else None
        ready = (_built(referee, each, data, cleanup, notes) for each in programs)
        given = list(filter(None, ready))
        if not given and not survivors:
            raise InputError(notes[-1])
        lost = {program: lost_subtasks(referee, program, data) for program in given}
        alive_before = set(survivors.alive if survivors else ())
        at_large = [each for each in given if not is_caught(each, lost[each], data)]
        files = [each.files[0] for each in at_large if each.files][:_MOST_AIMED_AT]
        aimed = [each for each in files if wishes.get(os.path.abspath(each)) != "WA"]
        search = Search(
            referee, Draws(referee, budget.seed, data, aimed), at_large, survivors, matters
        )
        found = search.run(budget)
        by_length = sorted(found, key=lambda case: len(case.input))
        new = scored(
            replace(case, name=name, purpose=_purpose(found[case], given, survivors))
            for case, name in zip(by_length, free_names(whole), strict=False)
        )
        confirm(problem, new)
        suspects = []
        for program in given:
            now = lost[program] | lost_subtasks(referee, program, new)
            suspect = Suspect(
                program.name,
                caught_before=program not in at_large,
                caught=is_caught(program, now, data, new),
                points=(points(lost[program], data), points(now, data, new)),
                is_listed_as_wrong=os.path.abspath(program.name) in wishes,
            )
            suspects.append(suspect)
    if survivors:
        mutants = survivors.mutants
        notes += mutants.notes
        suspects += (
            mutants.suspect(each, each not in alive_before, each not in survivors.alive)
            for each in sorted(mutants.mutations, key=mutants.line)
            if each.role is not Role.LOOP  # Every loop survives a cutoff that is late enough.
        )
    return Hardening(problem.name, None, new.cases, (*suspects,), search.tried, (*notes,)), new


def _built(
    referee: Referee, program: Program, data: Data, cleanup: ExitStack, notes: list[str]
) -> Program | None:
    """Build a wrong solution. If it cannot run, add a note and return None."""
    try:
        ready = chosen(program, referee, data).built(referee.limits, referee.options.flags)
        return cleanup.enter_context(ready)
    except CompileError as error:
        why = f"does not compile, and was left out: {first_error(str(error))}"
    except (OSError, ValueError) as error:
        if not program.is_submission:
            raise
        why = f"was left out: {program.obstacle or describe(error)}"
    notes.append(f"{program.name} {why}")
    return None


def _survivors(
    referee: Referee, path: StrPath, cases: Sequence[Case], cleanup: ExitStack
) -> Survivors:
    """The mutants of a right solution that pass every case that scores."""
    _check_right(referee, path, cases)
    with bar("building mutants", None, "", referee.options.progress):
        survivors = Survivors(referee, mutate(referee, path, cases[0], cleanup))
    survivors.kill_with([case for case in cases if not case.is_sample])
    return survivors


def _check_right(referee: Referee, path: StrPath, cases: Sequence[Case]) -> None:
    name = os.fspath(path)
    try:
        with original(referee, path) as right:
            trials = list(referee.trials(right, cases))
    except CompileError as error:
        raise InputError(f"it does not compile: {first_error(str(error))}", file=name) from None
    for case, trial in zip(cases, trials, strict=True):
        if not trial.passed:
            run = trial.run
            reason = f"it must be right to be mutated, but gets {run.status.name}"
            reason += f" on case {case.name} ({referee.explain(trial)})"
            if run.errors:
                reason += f": {run.last_error}; it runs from a copy, with only what it names"
            raise InputError(reason, file=name)


def lost_subtasks(referee: Referee, program: Program, data: Data) -> set[str]:
    """The subtasks in which a solution fails a case. A sample costs nothing, so it catches none."""
    lost: set[str] = set()

    def try_on(case: Case) -> None:
        if not lost.issuperset(data.counts_for(case)) and referee.fails(program, case):
            lost.update(data.counts_for(case))

    list(referee.each(try_on, data.cases, program))
    return lost


def _purpose(broken: set[Target], given: list[Program], survivors: Survivors | None) -> str:
    """What a case breaks. A manifest may be published, so this quotes no code."""
    names = [program.name for program in given if program in broken]
    mutations = [each for each in broken if isinstance(each, Mutation)]
    if survivors and mutations:
        mutants = survivors.mutants
        lines = sorted(mutants.line(each) for each in mutations if not each.passes)
        if lines:
            where = some_of([f"line {line}" for line in dict.fromkeys(lines)])
            names.append(f"{counted(len(lines), 'mutant')} of {mutants.name}, on {where}")
        passes = max(each.passes for each in mutations)
        if passes:
            names.append(f"a loop that gives up after {passes} passes")
    return f"breaks {'; '.join(names)}"
