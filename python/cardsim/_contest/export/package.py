"""What a format makes of a suite, and the steps that formats share."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Any

from cardsim._contest.data.loading import Data
from cardsim._contest.ledger import HIDDEN
from cardsim._contest.model.cases import Case, Cases, padded
from cardsim._contest.model.problem import Model
from cardsim._contest.model.subtask import Subtask
from cardsim._errors import InputError


@dataclass
class Package:
    """The files for one judge, and what the setter still has to do there.

    Attributes:
        suffix: The kind of file that the judge takes, if it takes no folder.
        folder_name: A pattern that the judge holds the name of the folder to.
        ledger: The name of the file that records what was written in a folder.
        scanned: Patterns of the files that the judge takes for cases, whatever their names.
        needs: For each subtask, the numbers from 1 of the earlier ones that it depends on.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    suffix: str | None = None
    folder_name: str = "(?s).*"
    ledger: str = HIDDEN
    scanned: Sequence[str] = ()
    needs: dict[Subtask, list[int]] = field(default_factory=dict)

    def add_text(self, name: str, text: str) -> None:
        self.files[name] = text.encode()

    def add_case(self, stem: str, case: Case, answer: str = "out") -> tuple[str, str]:
        """Add a case's input and its answer, and return the names of the two files."""
        input_name = f"{stem}.in"
        answer_name = f"{stem}.{answer}"
        self.add_text(input_name, case.input)
        self.add_text(answer_name, case.answer)
        return input_name, answer_name

    def add_cases(self, suite: Cases, *keys: str) -> dict[Case, dict[str, str]]:
        """Add every case, and return the names of each one's two files under the two `keys`."""
        return {
            case: dict(zip(keys, self.add_case(stem, case), strict=True))
            for stem, case in padded(suite)
        }

    def add_yaml(self, name: str, content: object) -> None:
        import yaml

        self.files[name] = yaml.safe_dump(
            content, encoding="utf-8", allow_unicode=True, sort_keys=False, width=2**30
        )

    def add_xml(self, name: str, root: Any) -> None:
        from xml.etree.ElementTree import indent, tostring

        indent(root)
        self.files[name] = tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"

    def groups(
        self, suite: Data, subtasks: Sequence[Subtask] = (), *, depends: bool = False
    ) -> dict[Subtask, list[Case]]:
        """The cases of each of `subtasks`, or else of the problem's.

        Nested subtasks share cases. With `depends`, one that depends on others omits their cases.

        Raises:
            InputError: If a subtask has no case, or only those of narrower ones.
        """
        groups = {}
        earlier: list[set[Case]] = []
        for subtask in subtasks or suite.problem.subtasks:
            cases = suite.cases_of(subtask.name)
            if not suite.has_own_case(subtask.name):
                raise InputError(
                    f"subtask {subtask.name!r} has no case of its own, so its {subtask.score} "
                    "points would be lost or given away; add a case, or generate more with --cases"
                )
            needs = [n for n, each in enumerate(earlier, 1) if depends and each < {*cases}]
            own = [case for case in cases if not any(case in earlier[n - 1] for n in needs)]
            groups[subtask] = own or cases[-1:]
            self.needs[subtask] = needs
            earlier.append({*cases})
        return groups


def samples(suite: Cases) -> list[Case]:
    return [case for case in suite if case.is_sample]


def each_use(suite: Cases, groups: Mapping[Subtask, Sequence[Case]]) -> list[Case]:
    """The samples, and a copy of each case for each group that it is in."""
    shared = (replace(case, subtask=each.name) for each, cases in groups.items() for case in cases)
    return [*samples(suite), *shared]


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` into whole numbers, in proportion to `weights`."""
    whole = sum(weights)
    ends = (total * reached // whole for reached in accumulate(weights, initial=0))
    return [end - start for start, end in pairwise(ends)]


def milliseconds(problem: Model) -> int:
    return max(1, round(problem.time_limit * 1000))


def seconds(problem: Model) -> str:
    """The time limit as a judge's settings and statements write it, such as "1.5"."""
    return f"{milliseconds(problem) / 1000:g}"


def short_name(problem: Model) -> str:
    """The problem's name in the letters that any judge takes."""
    return "-".join(re.findall("[a-z0-9]+", problem.name.lower())) or "problem"


def limits(problem: Model) -> str:
    return f"{seconds(problem)} s and {problem.memory_limit} MiB"
