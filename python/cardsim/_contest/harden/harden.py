"""Harden a suite or a folder: find what its cases let through, and add cases that do not."""

from __future__ import annotations

import errno
import math
import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from typing import Any

from cardsim._arguments import counted, duration, some_of, whole
from cardsim._contest.data.folder import Data, extend_folder, load, nesting, save_inputs, subtask_of
from cardsim._contest.files import locked
from cardsim._contest.harden.draws import Draws
from cardsim._contest.harden.mutants import check_mutable, is_mutable, mutate, original
from cardsim._contest.harden.mutation import Mutation, Role
from cardsim._contest.harden.report import Hardening, Suspect
from cardsim._contest.harden.search import Search, Target
from cardsim._contest.harden.survivors import Survivors
from cardsim._contest.judge.referee import Referee
from cardsim._contest.run.languages import CompileError, first_error
from cardsim._contest.run.program import Program, Solution
from cardsim._contest.run.runner import Status
from cardsim._contest.run.submissions import programs_of
from cardsim._contest.suite import Case, Suite, in_judge_order
from cardsim._errors import InputError, describe
from cardsim._source import StrPath

DEFAULT_SECONDS = 30.0
# One thread draws the inputs, and cannot feed more than this.
_MOST_THREADS = 8


def harden_suite(suite: Suite, referee: Referee, saves: bool, *request: Any) -> Hardening[Suite]:
    """Give the new cases the first numbers that are free. `request` is as for `_harden`."""
    problem, taken = suite.problem, {case.name for case in suite}
    paths = (each for each in problem._setting_("extra_cases") if isinstance(each, os.PathLike))
    if (folder := next(filter(os.path.isdir, paths), None)) is None and saves:
        way_on = 'make one, and give the problem extra_cases=[Path("FOLDER")]'
        raise ValueError(f"there is no folder to save the new cases in; {way_on}")
    result = _harden(load(problem, suite), referee, *request)
    if folder and saves and result.added:
        saved = f"saved {some_of(save_inputs(folder, result.added), 20)}; every new suite has them"
        result = replace(result, notes=(*result.notes, saved))
    names = (name for number in count(len(suite) + 1) if (name := f"{number:02}") not in taken)
    added = tuple(replace(case, name=next(names)) for case in result.added)
    hardened = replace(suite, cases=in_judge_order(problem, [*suite, *added]))
    return Hardening(problem.name, hardened, added, result.suspects, result.tried, result.notes)


def harden_folder(folder: StrPath, referee: Referee, *request: Any) -> Hardening[None]:
    """Write the new cases into the folder."""
    if os.path.isfile(folder):
        raise ValueError(f"cases are added to a folder, and {folder} is a file; unpack it first")
    # A second run must see what the first adds, or it would add the same.
    with locked(folder, patience=math.inf):
        data = load(referee.problem, folder)
        if not os.access(folder, os.W_OK):  # Better now than after the search.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(folder))
        result = _harden(data, referee, *request)
        if not result.added:
            return result
        added, notes = extend_folder(referee.problem, folder, data.cases, result.added)
    return replace(result, added=tuple(added), notes=(*result.notes, *notes))


def _harden(
    data: Data,
    referee: Referee,
    solutions: Sequence[Solution],
    right: StrPath | None,
    seed: int,
    cases: int | None,
    seconds: float | None,
) -> Hardening[None]:
    """`Suite.harden` documents the arguments."""
    problem = referee.problem
    listed = problem._listed_solutions_()
    wrong = [path for path, wish in listed.items() if wish != "AC"]
    wishes = {os.path.abspath(path): listed[path] for path in wrong}
    if not solutions:
        solutions = wrong
        right = right or next((p for p in listed if p not in wrong and is_mutable(p)), None)
    if not solutions and right is None:
        raise ValueError(
            "name some wrong solutions, or a right one to mutate (--mutate), "
            "or list them in the problem's `solutions`"
        )
    if right is not None:
        check_mutable(right)
    cases = None if cases is None else whole("cases", cases, 1, 10**9)
    usual = math.inf if cases else DEFAULT_SECONDS
    seconds = usual if seconds is None else duration("seconds", seconds)
    referee = replace(referee, threads=min(referee.threads, _MOST_THREADS))
    programs, notes = programs_of(solutions)
    notes += data.notes
    data = referee.cases_among(data)
    draws = Draws(referee, whole("seed", seed), data.cases)

    def placed(case: Case) -> Case:
        return replace(case, subtask=subtask_of(data.subtasks, problem.validate(case.input)))

    def is_caught(program: Program, lost: set[str], *parts: Data) -> bool:
        wish = wishes.get(os.path.abspath(program.name))
        return bool(lost) and not (isinstance(wish, int) and _points(lost, *parts) > wish)

    def matters(program: Program, case: Case) -> bool:
        if not lost[program]:
            return True
        counts_for = nesting(problem, [case := placed(case)]).get(case.name, [case.subtask])
        return not lost[program].issuperset(counts_for)

    with ExitStack() as cleanup:
        survivors = _survivors(referee, right, data.cases, cleanup) if right else None
        given = [each for each in programs if _builds(referee, each, cleanup, notes)]
        if not given and not survivors:
            raise InputError(notes[-1])
        lost = {program: _lost(referee, program, data) for program in given}
        alive_before = set(survivors.alive if survivors else ())
        at_large = [each for each in given if not is_caught(each, lost[each], data)]
        search = Search(referee, draws, at_large, survivors, matters)
        chosen = search.run(cases, seconds)
        added = tuple(
            replace(
                placed(case), name=str(number), purpose=_purpose(chosen[case], given, survivors)
            )
            for number, case in enumerate(sorted(chosen, key=lambda case: len(case.input)))
        )

        suspects, new = [], replace(data, cases=added, nested=nesting(problem, added))
        for program in given:
            before, now = lost[program], lost[program] | _lost(referee, program, new)
            caught = program not in at_large, is_caught(program, now, data, new)
            points = _points(before, data), _points(now, data, new)
            is_wrong = os.path.abspath(program.name) in wishes
            suspects.append(Suspect(program.name, *caught, points, is_wrong))
    if survivors:
        mutants = survivors.mutants
        notes += mutants.notes
        suspects += (
            Suspect(
                mutants.describe(each),
                each not in alive_before,
                each not in survivors.alive,
                _likelihood=each.likelihood(mutants.source),
            )
            for each in sorted(mutants.mutations, key=mutants.line)
            if each.role is not Role.LOOP  # Every loop survives a cutoff that is late enough.
        )
    return Hardening(problem.name, None, added, tuple(suspects), search.tried, tuple(notes))


def _builds(referee: Referee, program: Program, cleanup: ExitStack, notes: list[str]) -> bool:
    """Whether a wrong solution can run. If not, it gets a note."""
    try:
        if program.obstacle:
            raise OSError(program.obstacle)
        cleanup.enter_context(program.built(referee.limits, referee.flags))
        return True
    except CompileError as error:
        why = f"does not compile, and was left out: {first_error(str(error))}"
    except OSError as error:
        if not program.is_isolated:
            raise
        why = f"was left out: {describe(error)}"
    notes.append(f"{program.name} {why}")
    return False


def _survivors(
    referee: Referee, path: StrPath, cases: Sequence[Case], cleanup: ExitStack
) -> Survivors:
    """The mutants of a right solution that pass every case that scores."""
    _check_right(referee, path, cases)
    survivors = Survivors(referee, mutate(referee, path, cases[0], cleanup))
    survivors.kill_with([case for case in cases if not case.is_sample])
    return survivors


def _check_right(referee: Referee, path: StrPath, cases: Sequence[Case]) -> None:
    name = os.fspath(path)
    try:
        with original(referee, path) as right:
            runs = [
                *referee.each(lambda c: referee.trial(right, c.input, c.answer).run, cases, right)
            ]
    except CompileError as error:
        raise InputError(f"it does not compile: {first_error(str(error))}", file=name) from None
    for case, run in zip(cases, runs, strict=True):
        if run.status is not Status.AC:
            reason = (
                f"it must be right to be mutated, but gets {run.status.name} on case {case.name}"
            )
            said = run.errors.strip().rpartition("\n")[2]
            why = said and f": {said}; it runs from a copy, with only what it names beside it"
            raise InputError(f"{reason} ({run.message}){why}", file=name)


def _lost(referee: Referee, program: Program, data: Data) -> set[str]:
    """The subtasks in which a solution fails a case. A sample costs nothing, so it catches none."""
    lost: set[str] = set()

    def try_on(case: Case) -> None:
        if not lost.issuperset(data.counts_for(case)) and referee.fails(program, case):
            lost.update(data.counts_for(case))

    list(referee.each(try_on, data.cases, program))
    return lost


def _points(lost: set[str], *parts: Data) -> int:
    tested = {name for data in parts for case in data.cases for name in data.counts_for(case)}
    return sum(subtask.score for subtask in parts[0].subtasks if subtask.name in tested - lost)


def _purpose(broken: set[Target], given: list[Program], survivors: Survivors | None) -> str:
    """What a case breaks. A manifest may be published, so this quotes no code."""
    names = [program.name for program in given if program in broken]
    if survivors and (mutations := [each for each in broken if isinstance(each, Mutation)]):
        mutants = survivors.mutants
        if lines := sorted(mutants.line(each) for each in mutations if not each.passes):
            where = some_of([f"line {line}" for line in dict.fromkeys(lines)])
            names.append(f"{counted(len(lines), 'mutant')} of {mutants.name}, on {where}")
        if passes := max(each.passes for each in mutations):
            names.append(f"a loop that gives up after {passes} passes")
    return f"breaks {'; '.join(names)}"
