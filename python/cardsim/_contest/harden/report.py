"""What hardening did, and what it left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, TypeVar

from cardsim._arguments import IN_SHELL, counted
from cardsim._contest.judge.report import as_json
from cardsim._contest.model.cases import Case
from cardsim._stored import Value
from cardsim._views.html import Tabular
from cardsim._views.table import Table, as_remarks, printable

SuiteT = TypeVar("SuiteT")
_MOST_LINES = 12


@dataclass(frozen=True)
class Suspect(Value):
    """A wrong solution, or a mutant of a right one.

    Attributes:
        name: For a mutant, its change: ``right.py:12: if hp <= 0:  ->  if hp < 0:``.
        caught_before: Whether it failed a case that scores, before hardening.
        caught: Whether it fails one now. One that is listed with points must also get no more.
        points: What a solution scored before and after; None for a mutant.
        is_listed_as_wrong: Whether the problem's `solutions` say that it should fail.
    """

    name: str
    caught_before: bool
    caught: bool
    points: tuple[int, int] | None = None
    is_listed_as_wrong: bool = False
    _likelihood: int = field(default=0, repr=False, compare=False)
    _place: str = field(default="", repr=False, compare=False)


@dataclass(frozen=True, repr=False)
class Hardening(Value, Tabular, Generic[SuiteT]):
    """The result of `Suite.harden`.

    Attributes:
        problem: The problem's name.
        suite: The suite with the new cases.
        added: The new cases.
        suspects: The wrong solutions in the order given, then the mutants in the source's order.
        tried: How many new inputs were tried.
        notes: What is amiss in the data, and the solutions that could not be run.
    """

    problem: str
    suite: SuiteT
    added: tuple[Case, ...]
    suspects: tuple[Suspect, ...]
    tried: int
    notes: tuple[str, ...]

    @property
    def score(self) -> tuple[int, int]:
        """How many of the suspects the data caught before, and how many it catches now."""
        return sum(s.caught_before for s in self.suspects), sum(s.caught for s in self.suspects)

    @property
    def survivors(self) -> tuple[Suspect, ...]:
        """The suspects that still pass every case. They may be right."""
        return tuple(each for each in self.suspects if not each.caught)

    def to_dict(self) -> dict[str, Any]:
        """Return plain values for JSON, without the texts of the cases."""
        return {
            "format": 1,
            "problem": self.problem,
            "score": list(self.score),
            "added": [dict(zip(_ADDED, _described(case), strict=True)) for case in self.added],
            "suspects": list(map(as_json, self.suspects)),
            "tried": self.tried,
            "notes": list(self.notes),
        }

    def __repr__(self) -> str:
        return f"<Hardening of {self.problem}: {self._outcome()}>"

    def _outcome(self) -> str:
        before, after = self.score
        total = len(self.suspects)
        return f"caught {before} of {total} before, and {after} of {total} now"

    def _tables(self) -> list[Table]:
        caption = (
            f"{self.problem}: tried {counted(self.tried, 'input')}, "
            f"and added {counted(len(self.added), 'case')}"
        )
        tables = [Table(caption, _ADDED if self.added else (), list(map(_described, self.added)))]
        scores = [(each.name, *each.points) for each in self.suspects if each.points]
        if scores:
            tables.append(Table("", ("solution", "points before", "points now"), scores))
        return tables

    def _remarks(self) -> list[str]:
        lines = [f"The data {self._outcome()}."]
        wrong = [each.name for each in self.survivors if each.is_listed_as_wrong]
        if wrong:
            lines.append("These are listed as wrong and still pass; add a case that breaks each:")
            lines += (f"  {printable(name)}" for name in wrong)
        others = _by_line(each for each in self.survivors if not each.is_listed_as_wrong)
        if others:
            lines.append("No input that was tried breaks these. Some may be harmless:")
            lines += (f"  {printable(line)}" for line in others)
        unwritten = [_UNWRITTEN] if self.added and self.suite is not None else []
        return [*unwritten, *as_remarks(self.notes), "\n".join(lines)]


_UNWRITTEN = 'The new suite is in .suite, and is not written yet: call .suite.write("FOLDER").'
_ADDED = ("name", "subtask", "purpose")
_described = attrgetter(*_ADDED)


def _by_line(survivors: Iterable[Suspect]) -> list[str]:
    """The solutions, and then a row for each line with mutants, the likeliest gaps first."""
    changes = defaultdict[str, list[Suspect]](list)
    for each in sorted(survivors, key=lambda each: (each.points is None, -each._likelihood)):
        changes[each._place or each.name].append(each)
    rows = [
        first.name + (f"  (and {len(rest)} more on this line)" if rest else "")
        for first, *rest in changes.values()
    ]
    most = _MOST_LINES + sum(first.points is not None for first, *_ in changes.values())
    if len(rows) > most + 1:
        whole = "--json" if IN_SHELL.get() else ".survivors"
        rows[most:] = [f"... and {len(rows) - most} more lines; {whole} lists every mutant"]
    return rows
