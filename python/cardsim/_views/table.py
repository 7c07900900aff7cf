"""A table of results, and its plain-text form."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

_MOST_NOTES = 20


class Failed(str):
    """A cell that tells of a failure, and so stands out in HTML."""


class Verbatim(str):
    """A cell that keeps its lines and spaces."""


@dataclass(frozen=True)
class Table:
    """Rows under a header. The caption may be empty, and so may the header.

    Attributes:
        has_details: Whether the last cells are sentences, which a page puts under their rows.
    """

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    has_details: bool = False

    def __str__(self) -> str:
        split = (zip_longest(*map(_lines, row), fillvalue="") for row in (self.header, *self.rows))
        rows = [[*map(printable, line)] for row in split for line in row]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [printable(self.caption)] if self.caption else []
        for row in rows:
            cells = (c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True))
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)


def printable(line: str) -> str:
    """Spell out the characters that a terminal would obey or hide."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in line)


def as_remarks(notes: Sequence[str]) -> list[str]:
    """One paragraph with a line for each of the first notes; none if there are no notes."""
    lines = [f"Note: {printable(note)}" for note in notes]
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES - 1 :] = [f"... and {len(lines) - _MOST_NOTES + 1} more notes"]
    return ["\n".join(lines)] if lines else []


def _lines(cell: object) -> list[str]:
    return cell.split("\n") if isinstance(cell, Verbatim) else [str(cell)]


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(each) in "WF" for each in text)
    return len(text) + wide - sum(unicodedata.combining(each) > 0 for each in text)
