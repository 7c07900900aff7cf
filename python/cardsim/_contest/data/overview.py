"""How strong the cases of each subtask look."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from cardsim._arguments import shown
from cardsim._contest.data.checking import passes
from cardsim._contest.data.loading import Data
from cardsim._contest.model.cases import Case, Cases
from cardsim._contest.model.problem import Model
from cardsim._errors import ProblemError
from cardsim._views.table import Table

_HEADER = ("subtask", "points", "cases", "most bytes", "different answers", "commonest line")


def overview(suite: Cases, points: Mapping[str, Sequence[int]]) -> Table:
    """A row for each subtask. `points` has what each solution gets for each."""
    rows = []
    for index, subtask in enumerate(suite.problem.subtasks):
        cases = [case for case in suite if case.subtask == subtask.name]
        largest = max((len(case.input.encode()) for case in cases), default=0)
        answers = len({case.answer for case in cases})
        figures = len(cases), largest, answers, f"{_commonest(cases)[1]:.0%}"
        rows.append([subtask.name, subtask.score, *figures, *(p[index] for p in points.values())])
    return Table("", [*_HEADER, *points], rows)


def fixed_outputs(data: Data) -> list[str]:
    """A note on each subtask that a program could pass without solving anything."""
    notes = []
    for subtask in data.problem.subtasks:
        cases = data.cases_of(subtask.name)
        line, share = _commonest(cases)
        way_on = "add a case with another answer"
        if cases and _passes_all(data.problem, cases, cases[0].answer):
            fixed = f"one fixed output, {shown(cases[0].answer.strip())},"
            notes.append(f"{fixed} passes subtask {subtask.name!r}; {way_on}")
        elif share == 1:
            notes.append(f"subtask {subtask.name!r} answers {shown(line)} on every line; {way_on}")
    return notes


def _passes_all(problem: Model, cases: Sequence[Case], output: str) -> bool:
    with suppress(ProblemError):  # A checker may crash on the answer to another input.
        return all(passes(problem, case, output) for case in cases)
    return False


def _commonest(cases: Sequence[Case]) -> tuple[str, float]:
    """The commonest line of the answers, and its share. Each case weighs the same."""
    shares = defaultdict[str, float](float)
    for case in cases:
        lines = case.answer.splitlines()
        for line, times in Counter(lines).items():
            shares[line] += times / len(lines)
    line = max(shares, key=shares.__getitem__, default="")
    return line, shares[line] / max(1, len(cases))
