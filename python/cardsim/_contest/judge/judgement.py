"""The result of judging, and its tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from cardsim._contest.files import write_file
from cardsim._contest.judge.gradebook import as_csv, write_reports
from cardsim._contest.judge.report import as_json, excerpt
from cardsim._contest.judge.results import CaseResult, SolutionResult, SubtaskResult
from cardsim._contest.run.languages import first_error
from cardsim._contest.run.runner import Status
from cardsim._source import StrPath
from cardsim._stored import Value
from cardsim._views.html import Tabular, result_html
from cardsim._views.table import Failed, Table, as_remarks, printable

# A smaller peak may be that of the supervisor, which Linux counts towards its child's.
_LEAST_MEASURED_MEMORY = 16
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
        """Each shrunk input, with the names of the solutions that shrank to it; commonest first."""
        names = defaultdict[str, tuple[str, ...]](tuple)
        for each in self.solutions:
            if each._shrunk_input is not None:
                names[each._shrunk_input] += (each.name,)
        return dict(sorted(names.items(), key=lambda group: -len(group[1])))

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON."""
        groups = [{"input": text, "solutions": [*names]} for text, names in self.groups.items()]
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
        cases = _cases(ran[0]) if len(self.solutions) == 1 else _catches(ran)
        return [cases, _scores(ran), self._summary()]

    def _repr_html_(self) -> str:
        # A terminal shows the end of a text, and a notebook the start. So here the verdicts lead.
        return result_html(reversed(self._tables()), self._remarks(with_reports=True))

    def _remarks(self, with_reports: bool = False) -> list[object]:
        """What follows the tables. With `with_reports`, each group of a class shows one report."""
        if self._is_class:
            return [*self._hints(), *self._group_remarks(with_reports), *as_remarks(self.notes)]
        return [*(part for s in self.solutions for part in _details(s)), *as_remarks(self.notes)]

    def _hints(self) -> list[str]:
        hints = [printable(f"{each.name}: {each.hint}") for each in self.solutions if each.hint]
        return ["\n".join(hints)] if hints else []

    def _group_remarks(self, with_reports: bool) -> Iterator[object]:
        for number, (text, names) in enumerate(self.groups.items(), 1):
            title = f"Group {number}: {printable(', '.join(names))}"
            if with_reports:
                yield title
                yield next(each.report for each in self.solutions if each._shrunk_input == text)
            else:
                yield f"{title}\n{indent(excerpt(text, 12), '    ')}"

    def _summary(self) -> Table:
        titles, times = _times([_slowest(each) for each in self.solutions])
        header = ["solution", "file", "verdict", "score", *titles, "memory", "first failure"]
        rows = [
            [
                each.name,
                each.file,
                _verdict(each.status),
                f"{each.score}/{sum(subtask.points for subtask in each.subtasks)}",
                *time,
                _memory(_peak(each)),
                _first_failure(each),
            ]
            for each, time in zip(self.solutions, times, strict=True)
        ]
        blanks = ["-"] * (len(titles) + 2)
        rows += ([name, "-", _NOT_JUDGED, *blanks, reason] for name, reason in self.unjudged)
        if all(each.name.endswith(each.file) for each in self.solutions):
            for row in (header, *rows):
                del row[1]  # The files would only repeat the names.
        return Table("", header, rows)

    def _marks(self) -> Table:
        """The summary in plain numbers, since a spreadsheet would take 8/10 for a date."""
        subtasks = self.solutions[0].subtasks if self.solutions else ()
        header = ["solution", "verdict", "score", "out of"]
        header += (f"subtask {subtask.name}" for subtask in subtasks)
        header += ["cases passed", "seconds", "MiB", "group", "hint", "first failure", "file"]
        numbers: dict[str | None, int] = {text: n for n, text in enumerate(self.groups, 1)}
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
                numbers.get(each._shrunk_input),
                each.hint,
                _first_failure(each),
                each.file,
            )
            for each in self.solutions
        ]
        blanks = [None] * (len(header) - 4)
        rows += ((name, _NOT_JUDGED, *blanks, reason, None) for name, reason in self.unjudged)
        return Table("", header, rows)


def _details(solution: SolutionResult) -> Iterator[object]:
    name = printable(solution.name)
    if solution.status is Status.CE:
        yield f"{name} does not compile:\n{excerpt(solution.message)}"
        return
    failed = next((case for case in solution.cases if case.errors), None)
    if solution.report is not None:
        yield solution.report
    elif failed:
        yield f"Errors of {name} on case {printable(failed.name)}:\n{excerpt(failed.errors, 20)}"
    if solution.hint and (solution.report is None or solution.report.hint != solution.hint):
        yield f"{name}: {solution.hint}"


def _verdict(status: Status) -> str:
    return status.name if status is Status.AC else Failed(status.name)


def _first_failure(solution: SolutionResult) -> str:
    return first_error(solution.message) if solution.status is Status.CE else solution.message


def _cases(solution: SolutionResult) -> Table:
    titles, times = _times(solution.cases)
    rows = [
        (*_label(case), _verdict(case.status), *time, _memory(case.memory), case.message)
        for case, time in zip(solution.cases, times, strict=True)
    ]
    return Table("", ("case", "subtask", "verdict", *titles, "memory", "detail"), rows)


def _catches(solutions: list[SolutionResult]) -> Table:
    rows = [
        (*_label(results[0]), *(_verdict(result.status) for result in results))
        for results in zip(*(solution.cases for solution in solutions), strict=True)
    ]
    return Table("", ("case", "subtask", *(solution.name for solution in solutions)), rows)


def _scores(solutions: list[SolutionResult]) -> Table:
    rows = [
        (results[0].name, results[0].cases, *map(_score, results))
        for results in zip(*(solution.subtasks for solution in solutions), strict=True)
    ]
    return Table("", ("subtask", "cases", *(solution.name for solution in solutions)), rows)


def _score(subtask: SubtaskResult) -> str:
    score = f"{subtask.score}/{subtask.points}" if subtask.cases else "untested"
    return Failed(score) if subtask.passed < subtask.cases else score


def _label(case: CaseResult) -> tuple[str, str]:
    return case.name, case.subtask or "sample"


def _times(cases: Sequence[CaseResult | None]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Titles and cells for the CPU time, and for the time on the clock if any differs much."""
    pairs = [(case.seconds, case.clock_seconds) if case else (None, None) for case in cases]
    timed = [(cpu or 0, clock) for cpu, clock in pairs if clock]
    if any(abs(cpu - clock) > 0.2 + min(cpu, clock) / 2 for cpu, clock in timed):
        return ("CPU time", "on the clock"), [tuple(map(_seconds, pair)) for pair in pairs]
    return ("time",), [(_seconds(cpu),) for cpu, _ in pairs]


def _slowest(solution: SolutionResult) -> CaseResult | None:
    return max(solution.cases, key=lambda case: case.seconds, default=None)


def _peak(solution: SolutionResult) -> float | None:
    return max((case.memory for case in solution.cases if case.memory), default=None)


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.3f} s"


def _memory(mebibytes: float | None) -> str:
    if mebibytes is None:
        return "-"
    if mebibytes < _LEAST_MEASURED_MEMORY:
        return f"<{_LEAST_MEASURED_MEMORY} MiB"
    return f"{mebibytes:.0f} MiB"
