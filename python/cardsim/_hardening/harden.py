"""Harden a suite or a folder: find what its cases let through, and add cases that do not."""

from __future__ import annotations

import errno
import math
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from cardsim._arguments import counted, duration, whole
from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, SuiteBase, in_judge_order
from cardsim._errors import InputError, describe
from cardsim._files import locked, some_of
from cardsim._hardening.bench import Bench, Workshop
from cardsim._hardening.draws import draws
from cardsim._hardening.mutants import check_language, mutate, original
from cardsim._hardening.mutation import Mutation, Role
from cardsim._hardening.report import Hardening, Suspect
from cardsim._hardening.search import Search, Target
from cardsim._hardening.survivors import Survivors
from cardsim._judging.judge import chosen_cases, entrants_of
from cardsim._judging.languages import CompileError, first_error
from cardsim._judging.options import Options
from cardsim._judging.referee import Referee
from cardsim._judging.solution import Runnable, Solution, identify
from cardsim._judging.status import Status
from cardsim._judging.submissions import Submission
from cardsim._source import StrPath
from cardsim._testdata.folder import Data, extend_folder, load, subtask_of

SuiteT = TypeVar("SuiteT", bound=SuiteBase)

DEFAULT_SECONDS = 30.0


@dataclass(frozen=True)
class Request:
    """What to break, and for how long to search. `Suite.harden` documents these."""

    solutions: Sequence[Solution]
    mutate: StrPath | None
    seed: int
    cases: int | None
    seconds: float | None
    options: Options

    def __post_init__(self) -> None:
        if not self.solutions and self.mutate is None:
            raise ValueError("name some wrong solutions, or a right one to mutate (--mutate)")
        if self.mutate is not None:
            check_language(self.mutate)
        whole("seed", self.seed)
        if self.cases is not None:
            whole("cases", self.cases, 1, 10**9)
        if self.seconds is not None:
            duration("seconds", self.seconds)


def harden_suite(suite: SuiteT, request: Request) -> Hardening[SuiteT]:
    """Give the new cases the first numbers that are free."""
    problem, taken = suite.problem, {case.name for case in suite}
    result = _harden(problem, load(problem, suite), request)
    names = (name for number in count(len(suite) + 1) if (name := f"{number:02}") not in taken)
    added = tuple(replace(case, name=next(names)) for case in result.added)
    hardened = replace(suite, cases=in_judge_order(problem, [*suite, *added]))
    return Hardening(problem.name, hardened, added, result.suspects, result.tried, result.notes)


def harden_folder(problem: ProblemBase, folder: StrPath, request: Request) -> Hardening[None]:
    """Write the new cases into the folder."""
    if os.path.isfile(folder):
        raise ValueError(f"cases are added to a folder, and {folder} is a file; unpack it first")
    # A second run must see what the first adds, or it would add the same.
    with locked(folder, patience=math.inf):
        data = load(problem, folder)
        if not os.access(folder, os.W_OK):  # Better now than after the search.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(folder))
        result = _harden(problem, data, request)
        if not result.added:
            return result
        added, notes = extend_folder(problem, folder, data.cases, result.added)
    return replace(result, added=tuple(added), notes=(*result.notes, *notes))


def _harden(problem: ProblemBase, data: Data, request: Request) -> Hardening[None]:
    entrants, notes = entrants_of(request.solutions)
    notes += data.notes
    data = chosen_cases(data, request.options)
    new_inputs = draws(problem, request.seed, data.cases, request.options)
    with ExitStack() as cleanup:
        workshop = Workshop(Referee.of(problem, request.options), request.options, cleanup)
        survivors = _weeded(workshop, request.mutate, data.cases) if request.mutate else None
        given = _prepared(workshop, entrants, notes)
        if not given and not survivors:
            raise InputError(notes[-1])
        lost = {bench: _lost(workshop, bench, data.cases) for bench in given}
        alive_before = set(survivors.alive if survivors else ())

        search = Search(workshop, [bench for bench in given if not lost[bench]], survivors)
        seconds = request.seconds or (math.inf if request.cases else DEFAULT_SECONDS)
        chosen = search.run(new_inputs, request.cases, seconds)
        added = tuple(
            replace(
                case,
                subtask=subtask_of(data.subtasks, problem.validate(case.input)),
                purpose=_purpose(chosen[case], given, survivors),
            )
            for case in sorted(chosen, key=lambda case: len(case.input))
        )

        suspects = []
        for bench, name in given.items():
            before, now = lost[bench], lost[bench] | _lost(workshop, bench, added)
            points = _points(data, (), before), _points(data, added, now)
            suspects.append(Suspect(name, bool(before), bool(now), points))
    if survivors:
        mutants = survivors.mutants
        notes += mutants.notes
        suspects += (
            Suspect(mutants.describe(each), each not in alive_before, each not in survivors.alive)
            for each in sorted(mutants.mutations, key=mutants.line)
            if each.role is not Role.LOOP  # Every loop survives a cutoff that is late enough.
        )
    return Hardening(problem.name, None, added, tuple(suspects), search.tried, tuple(notes))


def _prepared(workshop: Workshop, entrants: list[Runnable], notes: list[str]) -> dict[Bench, str]:
    """The wrong solutions that can run, with their names. Each of the others gets a note."""
    given = {}
    for solution in entrants:
        name = identify(solution)
        if isinstance(solution, Submission) and solution.obstacle:
            notes.append(f"{name} was left out: {solution.obstacle}")
            continue
        try:
            given[workshop.prepare(solution)] = name
        except CompileError as error:
            notes.append(f"{name} does not compile, and was left out: {first_error(str(error))}")
        except OSError as error:
            if not isinstance(solution, Submission):
                raise
            notes.append(f"{name} was left out: {describe(error)}")
    return given


def _weeded(workshop: Workshop, path: StrPath, cases: Sequence[Case]) -> Survivors:
    """The mutants of a right solution that pass every case that scores."""
    _check_right(workshop, path, cases)
    survivors = Survivors(workshop, mutate(workshop, path, cases[0]))
    survivors.weed([case for case in cases if not case.is_sample])
    return survivors


def _check_right(workshop: Workshop, path: StrPath, cases: Sequence[Case]) -> None:
    name = identify(path)
    try:
        bench = original(workshop, path)
    except CompileError as error:
        raise InputError(f"it does not compile: {first_error(str(error))}", file=name) from None
    for case, run in zip(cases, list(workshop.each(bench.run, cases)), strict=True):
        if run.status is not Status.AC:
            reason = (
                f"it must be right to be mutated, but gets {run.status.name} on case {case.name}"
            )
            said = run.errors.strip().rpartition("\n")[2]
            why = said and f": {said}; it runs from a copy, with only what it names beside it"
            raise InputError(f"{reason} ({run.message}){why}", file=name)


def _lost(workshop: Workshop, bench: Bench, cases: Sequence[Case]) -> set[str]:
    """The subtasks in which a solution fails a case. A sample costs nothing, so it catches none."""
    lost: set[str] = set()

    def try_on(case: Case) -> None:
        if case.subtask is not None and case.subtask not in lost and bench.fails(case):
            lost.add(case.subtask)

    list(workshop.each(try_on, cases))
    return lost


def _points(data: Data, added: Sequence[Case], lost: set[str]) -> int:
    passed = {case.subtask for case in (*data.cases, *added)} - lost
    return sum(subtask.score for subtask in data.subtasks if subtask.name in passed)


def _purpose(broken: set[Target], given: Mapping[Bench, str], survivors: Survivors | None) -> str:
    """What a case breaks. A manifest may be published, so this quotes no code."""
    names = [name for bench, name in given.items() if bench in broken]
    if survivors and (mutations := [each for each in broken if isinstance(each, Mutation)]):
        mutants = survivors.mutants
        if lines := sorted(mutants.line(each) for each in mutations if not each.passes):
            where = some_of([f"line {line}" for line in dict.fromkeys(lines)])
            names.append(f"{counted(len(lines), 'mutant')} of {mutants.name}, on {where}")
        if passes := max(each.passes for each in mutations):
            names.append(f"a loop that gives up after {passes} passes")
    return f"breaks {'; '.join(names)}"
