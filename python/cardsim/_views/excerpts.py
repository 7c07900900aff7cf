"""Parts of long texts, which are safe to show."""

from __future__ import annotations

from textwrap import indent
from typing import NamedTuple

from cardsim._arguments import alike, counted
from cardsim._views.table import printable

# The most characters of a line, in a terminal and on a page, which can wrap it.
TERMINAL = 200
PAGE = 10_000
# What is shown before a difference: lines, and characters of a long line. And the lines after it.
_BEFORE = 5
_LEAD = 30
_AFTER = 8


class Section(NamedTuple):
    """A block of text under a title. If one `line` of it is wrong, that is counted from 1."""

    title: str
    text: str
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.title}:\n{indent(self.text, '    ')}"


def excerpt(text: str, most_lines: int = 40, width: int = TERMINAL) -> str:
    """Return the text without the middle of a long one."""
    lines = _lines(text)
    half = most_lines // 2
    if len(lines) > most_lines:
        lines[half:-half] = _gap(len(lines) - 2 * half)
    return "\n".join(_cut(line.expandtabs(), width) for line in lines)


def excerpt_at(
    text: str, line: int | None, other: str, other_line: int | None, width: int = TERMINAL
) -> tuple[str, int | None]:
    """The numbered lines around one that differs from a line of `other`, and its place in them."""
    if not (line and other_line):
        return excerpt(text, width=width), None
    lines = _lines(text)
    theirs = "".join(_lines(other)[other_line - 1 : other_line])
    if line > len(lines):
        lines.append("(the output ends here)")
    wrong = lines[line - 1]
    same = alike(wrong, theirs)
    if same > TERMINAL - _LEAD:
        wrong = f"...{wrong[same - _LEAD :]}"
    lines[line - 1] = wrong or "(an empty line)"
    start = max(0, line - 1 - _BEFORE)
    end = min(len(lines), line + _AFTER)
    numbered = (
        f"{'>' if n == line else ' '} {n:{len(str(end))}} | {_cut(lines[n - 1], width)}"
        for n in range(start + 1, end + 1)
    )
    return "\n".join([*_gap(start), *numbered, *_gap(len(lines) - end)]), line - start + bool(start)


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _gap(count: int) -> list[str]:
    return [f"... {counted(count, 'more line')} ..."] if count else []


def _cut(line: str, width: int) -> str:
    return printable(line[:width]) + ("..." if len(line) > width else "")
