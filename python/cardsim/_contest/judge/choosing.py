"""Find the program in a folder of several sources, by trying each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardsim._contest.judge.referee import Referee
from cardsim._contest.model.cases import Case
from cardsim._contest.run.languages import CompileError
from cardsim._contest.run.program import Program
from cardsim._contest.run.runner import Status
from cardsim._contest.run.sources import named_files
from cardsim._contest.run.submissions import TEST, several


class _Conduct(NamedTuple):
    """Which cases a source passes, and whether it prints, crashes or fails to compile."""

    passed: frozenset[int]
    acts: bool


def chosen(program: Program, referee: Referee, cases: Sequence[Case]) -> Program:
    """The program that starts in the right file. It has an `obstacle` if two might be meant."""
    if not program.rivals:
        return program
    starts = [program.files, *program.rivals]
    starts = [files for files in starts if not TEST.search(files[0].stem)] or starts
    conduct = {files: _conduct(replace(program, files=files), referee, cases) for files in starts}
    parts = {part for files in starts for part in files[1:]}

    def is_program(files: tuple[Path, ...]) -> bool:
        is_helper = files[0] in parts or files[0].name.lower().startswith("test")
        return bool(conduct[files].passed) or (conduct[files].acts and not is_helper)

    programs = list(filter(is_program, starts))
    # Programs that pass the same cases are alike, unless they pass none.
    if len({conduct[files].passed or files for files in programs}) > 1:
        names = [files[0].relative_to(program.root).as_posix() for files in programs]
        return replace(program, obstacle=several(names))
    best = programs[0] if programs else max(starts, key=lambda files: conduct[files].acts)
    return replace(program, files=best, rivals=())


def _conduct(program: Program, referee: Referee, cases: Sequence[Case]) -> _Conduct:
    files = referee.limits.files or named_files(*program.files)
    referee = referee.with_limits(files=files, or_streams=True)
    try:
        with program.built(referee.limits, referee.options.flags):
            trials = list(referee.trials(program, cases))
    except CompileError:
        return _Conduct(frozenset(), acts=True)
    passed = frozenset(n for n, each in enumerate(trials) if each.passed and each.answer.strip())
    ended = (Status.AC, Status.WA)
    return _Conduct(passed, any(each.run.output or each.run.status not in ended for each in trials))
