"""Read a folder of test data, whoever made it."""

from __future__ import annotations

import codecs
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import Case, SuiteBase
from cardsim._definition.subtask import Subtask
from cardsim._errors import FormatError, InputError
from cardsim._source import StrPath, opened

_ANSWER_SUFFIXES = (".ans", ".ANS", ".out", ".OUT")


@dataclass(frozen=True)
class Data:
    """Cases to judge on, how they score, and what the user should know about them."""

    cases: tuple[Case, ...]
    subtasks: tuple[Subtask, ...]
    notes: tuple[str, ...] = ()


def load(problem: ProblemBase, data: SuiteBase | StrPath) -> Data:
    """Return the cases of a suite or a folder."""
    if isinstance(data, str | os.PathLike):
        return read_folder(problem, data)
    if not isinstance(data, SuiteBase):
        raise TypeError(f"data must be a Suite or a folder, not {type(data).__name__}")
    if not data.cases:
        raise InputError("no cases found: the suite is empty")
    made_for = data.problem.name
    notes = (f"the data was made for {made_for}, not for {problem.name}",)
    return Data(data.cases, tuple(data.problem.subtasks), notes if made_for != problem.name else ())


def input_files(folder: StrPath) -> list[Path]:
    """Return the ``.in`` files of a folder and its subfolders, with 2 before 10."""

    def refuse(error: OSError) -> None:
        raise error

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        # Hidden names are not data: macOS puts a "._1.in" beside each "1.in" in an archive.
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += (Path(parent, name) for name in names if re.fullmatch(r"(?is)[^.].*\.in", name))
    if not found:
        raise InputError("no cases found: no file here is named NAME.in", file=os.fspath(folder))
    return sorted(sorted(found), key=_natural_order)


def read_folder(problem: ProblemBase, folder: StrPath) -> Data:
    """Read every case of a folder. An input with no answer file gets the problem's own answer."""
    paths = input_files(folder)
    notes: list[str] = []
    subtasks, listed = _read_manifest(problem, Path(folder, "manifest.json"), notes)
    cases = []
    for path in paths:
        name = path.relative_to(folder).with_suffix("").as_posix()
        text = _read_text(path)
        if name in listed:
            subtask, purpose = listed.pop(name)
        else:
            subtask, purpose = _subtask_of(problem, subtasks, path, text, notes), ""
        cases.append(Case(name, text, _answer(problem, path, text, notes), subtask, purpose))
    notes += (f"case {name} is in the manifest, but its input is missing" for name in listed)
    return Data(tuple(cases), subtasks, tuple(notes))


def _natural_order(path: Path) -> list[str | int]:
    pieces = re.split(r"([0-9]+)", path.as_posix())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)]


def _read_text(path: Path) -> str:
    """Read a file without what editors and Windows add: a BOM, UTF-16, CR, a final Ctrl-Z."""
    with opened(path) as data:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encoding = "utf-16"
        elif 0 in data[:2]:
            encoding = "utf-16-le" if data[0] else "utf-16-be"
        else:
            encoding = "utf-8-sig"
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            raise FormatError(f"byte {error.start + 1} is not text; save it as UTF-8") from None
    return re.sub(r"\r\r?\n|\r", "\n", text).removesuffix("\x1a")


def _answer(problem: ProblemBase, path: Path, text: str, notes: list[str]) -> str:
    file = next(filter(Path.exists, map(path.with_suffix, _ANSWER_SUFFIXES)), None)
    if file is None:
        return problem.solve(path)
    answer = _read_text(file)
    try:
        if answer.encode().split() != problem.solve(text).encode().split():
            notes.append(f"{file} is not cardsim's answer to {path.name}; the file was used")
    except InputError as error:
        notes.append(f"{file} was not checked, as cardsim cannot solve {path.name}: {error}")
    return answer


def _subtask_of(
    problem: ProblemBase, subtasks: tuple[Subtask, ...], path: Path, text: str, notes: list[str]
) -> str:
    """The first subtask that an input fits, or else the last: a failure must cost something."""
    try:
        fits = problem.validate(text)
        reason = "it fits no subtask"
    except InputError as error:
        fits, reason = (), str(error)
    for subtask in subtasks:
        if subtask.name in fits:
            return subtask.name
    notes.append(f"{path} is not valid ({reason}); it counts for subtask {subtasks[-1].name!r}")
    return subtasks[-1].name


def _read_manifest(
    problem: ProblemBase, path: Path, notes: list[str]
) -> tuple[tuple[Subtask, ...], dict[str, tuple[str | None, str]]]:
    """Return the subtasks, and the subtask and purpose of each case that the manifest lists."""
    if not path.exists():
        return tuple(problem.subtasks), {}
    text = _read_text(path)
    try:
        manifest = json.loads(text)
        if manifest["format"] != 1:
            raise ValueError(f"its format is {manifest['format']!r}, not 1")
        if manifest["problem"] != problem.name:
            notes.append(f"the data was made for {manifest['problem']}, not for {problem.name}")
        subtasks = tuple(Subtask(each["name"], each["score"]) for each in manifest["subtasks"])
        listed = {each["name"]: (each["subtask"], each["purpose"]) for each in manifest["cases"]}
        if not subtasks:
            raise ValueError("it has no subtasks")
        for name, (subtask, _) in listed.items():
            if subtask not in (None, *(each.name for each in subtasks)):
                raise ValueError(f"case {name} is in the unknown subtask {subtask!r}")
    except (KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        reason = f"not a manifest that cardsim can read ({cause}); mend or remove it"
        raise FormatError(reason, file=str(path)) from None
    return subtasks, listed
