"""The result of judging, and its tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from cardsim._contest.files import write_file
from cardsim._contest.judge.gradebook import as_csv, write_reports
from cardsim._contest.judge.report import as_json
from cardsim._contest.judge.results import (
    SolutionResult,
    cases_table,
    catches_table,
    details,
    first_failure,
    memory_cell,
    peak,
    scores_table,
    slowest,
    time_cells,
    verdict_cell,
)
from cardsim._contest.run.runner import Status
from cardsim._source import StrPath
from cardsim._stored import Value
from cardsim._views.excerpts import excerpt
from cardsim._views.html import Tabular, result_html
from cardsim._views.table import Failed, Table, as_remarks, printable

_NOT_JUDGED = Failed("not judged")


@dataclass(frozen=True, repr=False)
class Judgement(Value, Tabular):
    """The result of `Problem.judge`. It is true if every solution passed every case.

    Attributes:
        solutions: In the order given.
        notes: What is amiss in the data, such as a subtask with no case.
        unjudged: The name of each submission in a folder that has no verdict, with the reason.
    """

    problem: str
    solutions: tuple[SolutionResult, ...]
    notes: tuple[str, ...]
    unjudged: tuple[tuple[str, str], ...] = ()
    _is_class: bool = False

    @property
    def passed(self) -> bool:
        """Whether every solution passed every case."""
        return not self.unjudged and all(each.status is Status.AC for each in self.solutions)

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """The names of the solutions that share a mistake, by an input that shows it.

        The commonest is first. If one input shows several, later keys end in more line feeds.
        """
        groups: dict[str, tuple[str, ...]] = {}
        for text, members in self._groups():
            key = text
            while key in groups:
                key += "\n"
            groups[key] = tuple(each.name for each in members)
        return groups

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON."""
        groups = [
            {"input": text, "solutions": [each.name for each in members]}
            for text, members in self._groups()
        ]
        return {"format": 1, "passed": self.passed, **as_json(self), "groups": groups}

    def write_csv(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a row for each solution, as a spreadsheet that Excel opens."""
        write_file(path, as_csv(self._marks()), overwrite=overwrite)

    def write_reports(self, folder: StrPath, *, overwrite: bool = False) -> None:
        """Write each failing solution's report, shrunk input and answer, and a summary."""
        if any(each.report is None and each.status is not Status.AC for each in self.solutions):
            raise ValueError("there are no reports to write; judge with shrink=True")
        write_reports(folder, self.solutions, str(self), overwrite)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        verdicts = ", ".join(f"{each.name} {each.status.name}" for each in self.solutions)
        return f"<Judgement on {self.problem}: {verdicts}>"

    def _tables(self) -> list[Table]:
        ran = [solution for solution in self.solutions if solution.cases]
        if self._is_class or not ran:
            return [self._summary()]
        cases = cases_table(ran[0]) if len(self.solutions) == 1 else catches_table(ran)
        return [cases, scores_table(ran), self._summary()]

    def _repr_html_(self) -> str:
        # A terminal shows the end of a text, and a notebook the start. So here the verdicts lead.
        return result_html(reversed(self._tables()), self._remarks(with_reports=True))

    def _remarks(self, with_reports: bool = False) -> list[object]:
        """What follows the tables. With `with_reports`, each group of a class shows one report."""
        if self._is_class:
            return [*self._hints(), *self._group_remarks(with_reports), *as_remarks(self.notes)]
        return [*(part for s in self.solutions for part in details(s)), *as_remarks(self.notes)]

    def _hints(self) -> list[str]:
        advice = {each.name: each._advice() for each in self.solutions}
        hints = [printable(f"{name}: {hint}") for name, hint in advice.items() if hint]
        return ["\n".join(hints)] if hints else []

    def _groups(self) -> list[tuple[str, list[SolutionResult]]]:
        """Each mistake's shrunk input, with the solutions that make it; the commonest first."""
        groups: dict[object, tuple[str, list[SolutionResult]]] = {}
        for each in self.solutions:
            failure = None if each.report is None else each.report._smallest
            if failure and failure.reruns:
                groups.setdefault(each._mistake(failure), (failure.input, []))[1].append(each)
        return sorted(groups.values(), key=lambda group: -len(group[1]))

    def _group_remarks(self, with_reports: bool) -> Iterator[object]:
        for number, (text, members) in enumerate(self._groups(), 1):
            title = f"Group {number}: {printable(', '.join(each.name for each in members))}"
            first, *others = (each.report for each in members if each.report is not None)
            if with_reports:
                yield "\n".join([title, *(each._headline() for each in others)])
                yield first
            else:
                yield f"{title}\n{indent(excerpt(text, 12), '    ')}"

    def _summary(self) -> Table:
        titles, times = time_cells([slowest(each) for each in self.solutions])
        header = ["solution", "file", "verdict", "score", *titles, "memory", "first failure"]
        rows = [
            [
                each.name,
                each.file,
                verdict_cell(each.status),
                each._points(),
                *time,
                memory_cell(peak(each)),
                first_failure(each),
            ]
            for each, time in zip(self.solutions, times, strict=True)
        ]
        blanks = ["-"] * (len(titles) + 2)
        rows += ([name, "-", _NOT_JUDGED, *blanks, reason] for name, reason in self.unjudged)
        if all(each.name.endswith(each.file) for each in self.solutions):
            for row in (header, *rows):
                del row[1]  # The files would only repeat the names.
        return Table("", header, rows, has_details=True)

    def _marks(self) -> Table:
        """The summary in plain numbers, since a spreadsheet would take 8/10 for a date."""
        subtasks = self.solutions[0].subtasks if self.solutions else ()
        header = ["solution", "verdict", "score", "out of"]
        header += (f"subtask {subtask.name}" for subtask in subtasks)
        header += ["cases passed", "seconds", "MiB", "group", "hint", "first failure", "file"]
        numbers = {name: n for n, names in enumerate(self.groups.values(), 1) for name in names}
        rows: list[Sequence[object]] = [
            (
                each.name,
                each.status.name,
                each.score,
                sum(subtask.points for subtask in subtasks),
                *(subtask.score for subtask in each.subtasks),
                sum(case.status is Status.AC for case in each.cases),
                max((round(case.seconds, 3) for case in each.cases), default=None),
                max((round(case.memory) for case in each.cases if case.memory), default=None),
                numbers.get(each.name),
                each._advice(),
                first_failure(each),
                each.file,
            )
            for each in self.solutions
        ]
        blanks = [None] * (len(header) - 4)
        rows += ((name, _NOT_JUDGED, *blanks, reason, None) for name, reason in self.unjudged)
        return Table("", header, rows)
