"""The files that a teacher takes away: a spreadsheet, and a report for each failing submission."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from cardsim._arguments import some_of
from cardsim._contest.files import locked, write_folder
from cardsim._contest.judge.results import SolutionResult
from cardsim._contest.run.runner import KEPT_BYTES
from cardsim._source import StrPath
from cardsim._views.table import Table

SUMMARY = "summary"
_LONGEST_STEM_BYTES = 200
# Where a cell may start, also for a spreadsheet that splits at semicolons, and then a formula does.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')
# How a report starts, with the sign that it came with an input and an answer, and a summary.
_REPORT = re.compile(rb".+: [a-z ]+ \((?:CE\)\n\nCompiler:|[A-Z]+\), .*\n\n(Input) \()")
_SUMMARY = re.compile(rb"(?:case +subtask|solution +(?:file +)?verdict) ")


def as_csv(table: Table) -> bytes:
    """A table for Excel, which needs the byte order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (table.header, *table.rows))
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def write_reports(
    folder: StrPath, solutions: Sequence[SolutionResult], summary: str, overwrite: bool
) -> None:
    """Write each report with its input and answer, and remove the earlier ones that are stale."""
    stems, texts = _stems(each.name for each in solutions), dict[str, str]()
    for stem, report in zip(stems, (each.report for each in solutions), strict=True):
        if report is not None:
            texts[f"{stem}.txt"] = f"{report}\n"
        if report is not None and report.failure:
            texts |= {f"{stem}.in": report.failure.input, f"{stem}.ans": report.failure.expected}
    texts[f"{SUMMARY}.txt"] = f"{summary}\n"
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    with locked(folder):
        write_folder(folder, files, overwrite=overwrite, remove=_stale_files(folder, stems, files))


def _stale_files(folder: StrPath, stems: Sequence[str], new: Collection[str]) -> list[str]:
    """The earlier reports that no `new` file replaces, such as that of a mended solution.

    Raises:
        FileExistsError: If a new file would replace one that cardsim did not write.
    """
    ours = []
    for stem in (SUMMARY, *stems):
        if (path := Path(folder, f"{stem}.txt")).is_file():
            with path.open("rb") as file:
                found = (_SUMMARY if stem == SUMMARY else _REPORT).match(file.read(KEPT_BYTES))
            if found:
                ours += [path.name, f"{stem}.in", f"{stem}.ans"] if found.lastindex else [path.name]
    present = [name for name in dict.fromkeys([*ours, *new]) if os.path.lexists(Path(folder, name))]
    if theirs := [Path(folder, name) for name in present if name not in ours]:
        reason = "which is no report of cardsim's; move it, or choose another folder"
        raise FileExistsError(f"a report would replace {some_of(theirs)}, {reason}")
    return [name for name in present if name not in new]


def _cell(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def _stems(names: Iterable[str]) -> list[str]:
    """Names that any system takes for files, and that differ in more than their case."""
    stems, taken = [], {SUMMARY}
    for name in names:
        plain = re.sub(r'[\x00-\x1f/\\:*?"<>|\ud800-\udfff]', "_", name).lstrip("._")
        stem = plain = plain.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
        copies = 1
        while not stem or stem.casefold() in taken:
            copies += 1
            stem = f"{plain}-{copies}"
        taken.add(stem.casefold())
        stems.append(stem)
    return stems
