"""Check a suite, pack it in a format, and write it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardsim._arguments import counted, some_of, unknown
from cardsim._contest.data.checking import try_checker
from cardsim._contest.data.extending import with_hardened
from cardsim._contest.data.listing import MANIFEST
from cardsim._contest.data.loading import Data, load
from cardsim._contest.data.manifest import ledger_of_plain, manifest_of
from cardsim._contest.data.overview import fixed_outputs
from cardsim._contest.export import FORMATS
from cardsim._contest.export.package import Package
from cardsim._contest.files import locked, write_file, write_zip
from cardsim._contest.ledger import OF_EXPORTS, Ledger, ledger_file, present, read_ledger, rewrite
from cardsim._contest.model.cases import Cases
from cardsim._contest.model.options import Options
from cardsim._source import StrPath

if TYPE_CHECKING:
    from cardsim._contest.export.solutions import Listed


class Written(NamedTuple):
    """The cases that an export wrote, the listed solutions' points on them, and notes."""

    data: Data
    points: dict[str, Sequence[int]]
    notes: tuple[str, ...]


def export(
    suite: Cases,
    path: StrPath,
    format: str,
    overwrite: bool,
    language: str | None,
    run: Options | None,
) -> Written:
    """Write a suite, as `Suite.write` documents. With no `run`, solutions are not tried."""
    _check(suite, path, format)
    if language is not None:
        from cardsim._contest.export.statement import statement_in

        statement_in(suite.problem, language)
    path = Path(path)
    earlier = _ledger(path).hardened if overwrite else {}
    hardened = {path / name: earlier[name] for name in present(path, earlier)}
    data = with_hardened(load(suite.problem, suite), hardened)
    notes = [*data.notes, *try_checker(suite.problem, data)]
    if len(data) > len(suite):
        notes.append(f"kept {counted(len(data) - len(suite), 'case')} that harden had added")
    listed: Sequence[Listed] = ()
    points = {}
    if data.problem._listed_solutions_():
        from cardsim._contest.export.solutions import listed_solutions, points_of

        listed, remarks = listed_solutions(data, run, is_draft=format == "plain")
        points = points_of(listed)
        notes += remarks
    notes += fixed_outputs(data)
    if format == "plain":
        package = _plain(data)
    else:
        from cardsim._contest.export.contents import Contents

        contents = Contents(data, language, listed)
        package = import_module(f"{__package__}.{format.replace('-', '_')}").package(contents)
        contents.check_carried(format)
        notes += contents.notes
    notes += package.notes
    suffix = path.suffix.lower()
    if suffix == ".zip":
        write_zip(path, package.files, overwrite=overwrite)
    elif suffix == package.suffix:
        [file] = package.files.values()
        write_file(path, file, overwrite=overwrite)
    else:
        notes += _write_folder(path, package, data, overwrite)
    return Written(data, points, tuple(notes))


def _check(suite: Cases, path: StrPath, format: str) -> None:
    if path == "":
        raise ValueError("the path is empty; name a folder or a file")
    if format not in FORMATS:
        raise ValueError(unknown("format", format, FORMATS, likeness=0.6))
    if not suite.cases:
        raise ValueError("the suite is empty: there is nothing to write")
    if format != "plain" and all(case.is_sample for case in suite):
        raise ValueError(f"the suite has only samples; {format} needs a case that scores")
    for own in suite.problem.extra_cases:
        if isinstance(own, os.PathLike) and Path(path).resolve().is_relative_to(
            Path(own).resolve()
        ):
            raise ValueError(f"{own} holds the problem's extra_cases; write the suite elsewhere")
    # Anyone can construct a Case, and a bad one would be lost or land outside the folder.
    subtasks = {None, *(subtask.name for subtask in suite.problem.subtasks)}
    names = set()
    for case in suite:
        if not re.fullmatch(r"\w[\w.-]*", case.name) or case.name.lower() in names:
            raise ValueError(f"a case's name must be a distinct file name, not {case.name!r}")
        if case.subtask not in subtasks:
            raise ValueError(f"case {case.name} counts for an unknown subtask, {case.subtask!r}")
        names.add(case.name.lower())


def _plain(data: Data) -> Package:
    """NAME.in and NAME.ans, and a manifest that says what each case is for."""
    package = Package()
    for case in data:
        package.add_case(case.name, case, "ans")
    package.files[MANIFEST] = manifest_of(data, data.counts_for)
    return package


def _ledger(folder: Path) -> Ledger:
    """What any earlier export wrote in a folder."""
    found = [ledger_of_plain(folder), *(read_ledger(folder, name) for name in OF_EXPORTS)]
    files = [name for each in found for name in each.files]
    return Ledger(files, {name: why for each in found for name, why in each.hardened.items()})


def _write_folder(folder: Path, package: Package, data: Data, overwrite: bool) -> list[str]:
    """Write a package in place of the earlier one, and return notes."""
    files = package.files
    if MANIFEST not in files:
        by_input = {case.input.encode(): case for case in data}
        cases = {name: by_input[content] for name, content in files.items() if content in by_input}
        hardened = {name: case.purpose for name, case in cases.items() if case.is_hardened}
        subtasks = {name: case.subtask for name, case in cases.items() if case.subtask}
        origin = {"seed": data.seed, "version": data.version}
        ledger = Ledger([*files, package.ledger], hardened, origin, subtasks)
        files = files | ledger_file(ledger, package.ledger)
    with locked(folder):
        ours = _ledger(folder).files
        _check_strays(folder, package, ours)
        stale = rewrite(folder, files, ours, overwrite)
    notes = []
    if stale:
        removed = counted(len(stale), "file")
        notes.append(f"removed {removed} of the earlier suite: {some_of(stale, 10)}")
    if package.suffix:
        notes.append(f"wrote a folder; for the file to upload, end the path in {package.suffix}")
    if not re.fullmatch(package.folder_name, folder.resolve().name):
        needed = f"the judge needs a name that matches {package.folder_name}"
        notes.append(f"rename the folder: {needed}")
    return notes


def _check_strays(folder: Path, package: Package, ours: list[str]) -> None:
    """Refuse a file that is not ours, if the judge takes it or only numbers set its name apart."""
    patterns = {re.sub("[0-9]+", "*", name) for name in package.files}
    found = (path.relative_to(folder).as_posix() for each in patterns for path in folder.glob(each))
    alike = {name for name in found if re.sub("[0-9]+", "*", name) in patterns}
    scanned = (path for each in package.scanned for path in folder.glob(each))
    alike.update(path.relative_to(folder).as_posix() for path in scanned)
    strays = sorted(alike - {*ours, *package.files})
    if strays:
        raise FileExistsError(
            f"{folder} holds {some_of(strays)}, which would pass for part of this "
            "suite. Not even --force (overwrite=True) deletes what may be yours: "
            "move or delete that, or choose another path"
        )
