"""The files that a teacher takes away: a spreadsheet, and a report for each failing submission."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardsim._contest.files import locked
from cardsim._contest.judge.results import SolutionResult
from cardsim._contest.ledger import REPORTS, Ledger, ledger_file, read_ledger, rewrite
from cardsim._source import StrPath
from cardsim._views.table import Table

SUMMARY = "summary"
_LONGEST_STEM_BYTES = 200
# Where a cell may start, also for a spreadsheet that splits at semicolons, and then a formula does.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])')


def as_csv(table: Table) -> bytes:
    """A table for Excel, which needs the byte order mark to read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (table.header, *table.rows))
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def write_reports(
    folder: StrPath, solutions: Sequence[SolutionResult], summary: str, overwrite: bool
) -> None:
    """Write each report with its input and answer, in place of all the earlier ones."""
    texts = {f"{SUMMARY}.txt": f"{summary}\n"}
    for stem, solution in zip(_stems(each.name for each in solutions), solutions, strict=True):
        report = solution.report
        if report is not None:
            texts[f"{stem}.txt"] = f"{report}\n"
            if report.failure:
                texts[f"{stem}.in"] = report.failure.input
                texts[f"{stem}.ans"] = report.failure.expected
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    files |= ledger_file(Ledger([*files, REPORTS], {}), REPORTS)
    with locked(folder):
        rewrite(Path(folder), files, read_ledger(Path(folder), REPORTS).files, overwrite)


def _cell(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def _stems(names: Iterable[str]) -> list[str]:
    """Turn names into file names that are valid on any system, and distinct in any case."""
    stems = []
    taken = {SUMMARY}
    for name in names:
        plain = re.sub(r'[\x00-\x1f/\\:*?"<>|\ud800-\udfff]', "_", name).lstrip("._")
        plain = plain.encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore")
        stem = plain
        copies = 1
        while not stem or stem.casefold() in taken:
            copies += 1
            stem = f"{plain}-{copies}"
        taken.add(stem.casefold())
        stems.append(stem)
    return stems
