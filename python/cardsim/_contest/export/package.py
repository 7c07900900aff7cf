"""What a format makes of a suite, the steps that formats share, and how that is written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from cardsim._arguments import counted, some_of
from cardsim._contest.data.folder import nesting
from cardsim._contest.data.listing import MANIFEST
from cardsim._contest.data.manifest import listed_files, manifest_of
from cardsim._contest.files import locked, write_file, write_folder, write_zip
from cardsim._contest.problem import Problem
from cardsim._contest.subtask import Subtask
from cardsim._contest.suite import Case, Suite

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
        needs: For each subtask, the numbers from 1 of the earlier ones that it depends on.
    """

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    suffix: str | None = None
    folder_name: str | None = None
    suspects: Callable[[Path], Iterable[Path]] = flat_cases
    proven: Callable[[Path], Iterable[Path]] = lambda folder: ()
    carries: set[str] = field(default_factory=set)
    needs: dict[Subtask, list[int]] = field(default_factory=dict)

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

    def add_xml(self, name: str, root: Any) -> None:
        from xml.etree.ElementTree import indent, tostring

        indent(root)
        self.files[name] = tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"

    def groups(self, suite: Suite, *, depends: bool = False) -> dict[Subtask, list[Case]]:
        """The cases of each subtask. No judge takes a subtask with none, so that gets a note.

        Nested subtasks share cases. If the judge lets one `depends` on others, theirs are left out.
        """
        groups, whole = dict[Subtask, list[Case]](), list[set[Case]]()
        nested = nesting(suite.problem, suite)
        for subtask in suite.problem.subtasks:
            if cases := [c for c in suite if subtask.name in nested.get(c.name, [c.subtask])]:
                needs = [n for n, each in enumerate(whole, 1) if depends and each < {*cases}]
                own = [case for case in cases if not any(case in whole[n - 1] for n in needs)]
                groups[subtask], self.needs[subtask] = own or cases[-1:], needs
                whole.append({*cases})
            else:
                self.notes.append(
                    f"subtask {subtask.name!r} has no cases and is left out, "
                    f"with its score of {subtask.score}"
                )
        return groups


def samples(suite: Suite) -> list[Case]:
    return [case for case in suite if case.is_sample]


def each_use(suite: Suite, groups: Mapping[Subtask, Sequence[Case]]) -> list[Case]:
    """The samples, and a copy of each case for each group that it is in."""
    shared = (replace(case, subtask=each.name) for each, cases in groups.items() for case in cases)
    return [*samples(suite), *shared]


def padded(cases: Sequence[Case]) -> Iterator[tuple[str, Case]]:
    """Number the cases so that string order is their order."""
    width = max(2, len(str(len(cases))))
    return ((f"{number:0{width}}", case) for number, case in enumerate(cases, 1))


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` into whole numbers, in proportion to `weights`."""
    whole = sum(weights)
    ends = (total * reached // whole for reached in accumulate(weights, initial=0))
    return [end - start for start, end in pairwise(ends)]


def milliseconds(problem: Problem) -> int:
    return max(1, round(problem.time_limit * 1000))


def short_name(problem: Problem) -> str:
    """The problem's name in the letters that any judge takes."""
    return "-".join(re.findall("[a-z0-9]+", problem.name.lower())) or "problem"


def limits(problem: Problem) -> str:
    return f"{milliseconds(problem) / 1000:g} s and {problem.memory_limit} MiB"


def plain(suite: Suite) -> Package:
    """NAME.in and NAME.ans, and a manifest that says what each case is for."""
    result = Package(proven=listed_files, carries={"checker"})
    for case in suite:
        result.add_case(case.name, case, "ans")
    result.files[MANIFEST] = manifest_of(suite, nesting(suite.problem, suite))
    return result


def no_checker(reason: str) -> str:
    return (
        f"the problem's checker is left out, as {reason}; the judge will then compare outputs "
        "with the answers, and may reject right ones"
    )


def write_package(package: Package, path: Path, *, overwrite: bool) -> list[str]:
    """Write `package`, and return notes on why its judge would not take it at this path."""
    if path.suffix.lower() == ".zip":
        write_zip(path, package.files, overwrite=overwrite)
        return []
    if path.suffix.lower() == package.suffix:
        (data,) = package.files.values()
        write_file(path, data, overwrite=overwrite)
        return []
    with locked(path):
        stale = _stale(package, path)
        write_folder(path, package.files, overwrite=overwrite, remove=stale)
    removed = f"removed {counted(len(stale), 'file')} of the earlier suite: {some_of(stale, 20)}"
    return [*([removed] if stale else []), *_folder_notes(package, path)]


def _folder_notes(package: Package, path: Path) -> list[str]:
    if package.suffix:
        return [f"wrote a folder; for the file to upload, end the path in {package.suffix}"]
    if package.folder_name and not re.fullmatch(package.folder_name, path.resolve().name):
        return [f"rename the folder: the judge needs a name that matches {package.folder_name}"]
    return []


def _stale(package: Package, folder: Path) -> list[str]:
    """The files of an earlier export that this one would leave behind, to be judged with it."""

    def left(paths: Iterable[Path]) -> set[str]:
        names = {path.relative_to(folder).as_posix() for path in paths if path.is_file()}
        return names - package.files.keys()

    stale = left(package.proven(folder))
    if doubtful := left(package.suspects(folder)) - stale:
        raise FileExistsError(
            f"{folder} holds {some_of(sorted(doubtful))}, which would pass for part of this "
            "suite. Not even --force (overwrite=True) deletes what may be yours: "
            "move or delete that, or choose another path"
        )
    return sorted(stale)
