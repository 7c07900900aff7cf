"""What a format makes of a suite, and the steps that several formats share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, indent, tostring

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, SuiteBase
from cardsim._definition.subtask import Subtask

_FLAT_CASE = re.compile(r"((ex_)?data)?[0-9]+\.(in|ans|out)")


def flat_cases(folder: Path) -> Iterator[Path]:
    return (path for path in folder.glob("*") if _FLAT_CASE.fullmatch(path.name))


@dataclass
class Package:
    """The files for one judge, and what the setter should know about them.

    Attributes:
        suffix: The kind of file that the judge takes, if it takes no folder.
        folder_name: A pattern that the judge holds the name of the folder to.
        suspects: Finds the files in a folder that an earlier export may have left.
        proven: Finds the files in a folder that an earlier export is known to have left.
        carries: Which of the problem's "checker" and "files" the format has dealt with.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    suffix: str | None = None
    folder_name: str | None = None
    suspects: Callable[[Path], Iterable[Path]] = flat_cases
    proven: Callable[[Path], Iterable[Path]] = lambda folder: ()
    carries: set[str] = field(default_factory=set)

    def add_case(self, stem: str, case: Case, answer: str = "out") -> tuple[str, str]:
        """Add a case's input and its answer, and return the names of the two files."""
        names = f"{stem}.in", f"{stem}.{answer}"
        self.files.update(zip(names, (case.input.encode(), case.answer.encode()), strict=True))
        return names

    def add_yaml(self, name: str, content: object) -> None:
        import yaml

        self.files[name] = yaml.safe_dump(
            content, encoding="utf-8", allow_unicode=True, sort_keys=False, width=2**30
        )

    def add_xml(self, name: str, root: Element) -> None:
        indent(root)
        self.files[name] = tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"

    def groups(self, suite: SuiteBase) -> dict[Subtask, list[Case]]:
        """The cases of each subtask. No judge takes a subtask with none, so that gets a note."""
        groups = {}
        for subtask in suite.problem.subtasks:
            if cases := [case for case in suite if case.subtask == subtask.name]:
                groups[subtask] = cases
            else:
                self.notes.append(
                    f"subtask {subtask.name!r} has no cases and is left out, "
                    f"with its score of {subtask.score}"
                )
        return groups


def samples(suite: SuiteBase) -> list[Case]:
    return [case for case in suite if case.is_sample]


def padded(cases: Sequence[Case]) -> Iterator[tuple[str, Case]]:
    """Number the cases so that string order is their order."""
    width = max(2, len(str(len(cases))))
    return ((f"{number:0{width}}", case) for number, case in enumerate(cases, 1))


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` into whole numbers, in proportion to `weights`."""
    whole = sum(weights)
    ends = (total * reached // whole for reached in accumulate(weights, initial=0))
    return [end - start for start, end in pairwise(ends)]


def milliseconds(problem: ProblemBase) -> int:
    return max(1, round(problem.time_limit * 1000))


def short_name(problem: ProblemBase) -> str:
    """The problem's name in the letters that any judge takes."""
    return "-".join(re.findall("[a-z0-9]+", problem.name.lower())) or "problem"


def limits(problem: ProblemBase) -> str:
    return f"{milliseconds(problem) / 1000:g} s and {problem.memory_limit} MiB"
