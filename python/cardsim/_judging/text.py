"""What the reports share: safe excerpts of a program's text, and plain values for JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from cardsim._judging.status import Status
from cardsim._table import printable

_LINE_WIDTH = 200


def excerpt(text: str, most_lines: int = 40) -> str:
    """Return the text for a terminal, without the middle of a long one."""
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > most_lines:
        half = most_lines // 2
        lines[half:-half] = [f"... {len(lines) - 2 * half} more lines ..."]
    cut = (line[:_LINE_WIDTH] + ("..." if len(line) > _LINE_WIDTH else "") for line in lines)
    return "\n".join(printable(line.expandtabs()) for line in cut)


def as_json(result: Any) -> dict[str, Any]:
    """Return a dataclass as dicts and lists, with statuses by name and no private field."""

    def plain(value: object) -> object:
        if isinstance(value, Status):
            return value.name
        return list(value) if isinstance(value, tuple) else value

    return asdict(result, dict_factory=lambda items: {k: plain(v) for k, v in items if k[0] != "_"})
