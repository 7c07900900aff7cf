"""Find the program in a folder of several sources, by trying each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.cases import Case
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.sources import named_files
from cardsim._contest.run.submissions import several


class _Conduct(NamedTuple):
    """How much a source behaves like a solution. The weightiest sign comes first."""

    passes: bool = False
    heeds_input: bool = False
    prints: bool = False
    fails: bool = True
    passed: tuple[bool, ...] = ()


def chosen(program: Program, referee: Referee, cases: Sequence[Case]) -> Program:
    """The program that starts in the right file. It has an `obstacle` if two are solutions."""
    if not program.rivals:
        return program
    conduct = {
        files: _conduct(replace(program, files=files), referee, cases)
        for files in (program.files, *program.rivals)
    }
    solutions = [files for files, each in conduct.items() if each.passes and each.heeds_input]
    if len({conduct[files].passed for files in solutions}) > 1:
        names = [files[0].relative_to(program.root).as_posix() for files in solutions]
        return replace(program, obstacle=several(names))
    return replace(program, files=max(conduct, key=conduct.__getitem__), rivals=())


def _conduct(program: Program, referee: Referee, cases: Sequence[Case]) -> _Conduct:
    files = referee.limits.files or named_files(*program.files)
    referee = referee.with_limits(files=files, or_streams=True)
    try:
        with program.built(referee.limits, referee.options.flags):
            trials = list(referee.trials(program, cases))
    except CompileError:
        return _Conduct()
    outputs = {each.run.output for each in trials}
    return _Conduct(
        passes=any(each.passed and each.answer.strip() for each in trials),
        heeds_input=len(outputs) > 1,
        prints=any(outputs),
        fails=any(each.run.status not in (Status.AC, Status.WA) for each in trials),
        passed=tuple(each.passed for each in trials),
    )
