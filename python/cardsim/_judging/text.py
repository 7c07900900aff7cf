"""What the reports share: safe excerpts of a program's text, and plain values for JSON."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from cardsim._arguments import counted
from cardsim._judging.status import Status
from cardsim._table import printable

_LINE_WIDTH = 200


def excerpt(text: str, most_lines: int = 40) -> str:
    """Return the text for a terminal, without the middle of a long one."""
    return excerpt_around(text, None, most_lines)[0]


def excerpt_around(text: str, line: int | None, most_lines: int = 40) -> tuple[str, int | None]:
    """An `excerpt` that keeps a line, counted from 1, and that line's number in the excerpt."""
    lines = text.removesuffix("\n").split("\n")
    half = most_lines // 2
    kept: Sequence[int] = range(len(lines))
    if len(lines) > most_lines:
        around = kept[max(0, line - 3) : line + 2] if line else ()
        kept = sorted({*kept[:half], *around, *kept[-half:]})
    shown, place, previous = [], None, -1
    for index in kept:
        if index > previous + 1:
            shown.append(f"... {counted(index - previous - 1, 'more line')} ...")
        cut = lines[index][:_LINE_WIDTH] + ("..." if len(lines[index]) > _LINE_WIDTH else "")
        shown.append(printable(cut.expandtabs()))
        place, previous = len(shown) if index + 1 == line else place, index
    return "\n".join(shown), line and (place or len(shown) + 1)


def as_json(result: Any) -> dict[str, Any]:
    """Return a dataclass as dicts and lists, with statuses by name and no private field."""

    def plain(value: object) -> object:
        if isinstance(value, Status):
            return value.name
        return list(map(plain, value)) if isinstance(value, tuple) else value

    return asdict(result, dict_factory=lambda items: {k: plain(v) for k, v in items if k[0] != "_"})
