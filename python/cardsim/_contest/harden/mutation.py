"""One small change to a right solution."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from cardsim._arguments import alike

# The round numbers at which people cut a loop short.
CUTOFFS = [step * 10**power for power in range(7) for step in (10, 15, 20, 25, 30, 40, 50, 70)]
_SHOWN = 70
PASSES_MARK = "\0"


class Role(Enum):
    """What the changed code is to the code around it."""

    VALUE = auto()
    CONDITION = auto()
    STATEMENT = auto()
    LOOP = auto()


@dataclass(frozen=True)
class Mutation:
    """The source's bytes from `start` to `end` become `text`.

    For a loop, those bytes are in its head, and the change is that it gives up after some `passes`.
    In Python, `text` has a mark in their place. In C and C++ it is empty, and the loop ends at
    `loop_end`.
    """

    start: int
    end: int
    text: str
    role: Role
    loop_end: int = 0
    passes: int = 0

    def harder(self) -> Mutation | None:
        """For a loop, the same change at the next round number, which fewer inputs expose."""
        later = [cutoff for cutoff in CUTOFFS if 0 < self.passes < cutoff]
        return replace(self, passes=later[0]) if later else None

    def likelihood(self, source: bytes) -> int:
        """How likely it is, from 0 to 3, that the data has a gap if this change survives."""
        old = source[self.start : self.end].decode(errors="replace")
        if self.role is Role.STATEMENT:
            # Code that may be dropped has never mattered. An "else" mostly changes nothing.
            return 3 if self.text in ("pass", ";") and not old.startswith("continue") else 0
        if self.role is Role.CONDITION:
            return 3 if self.text in ("False", "0") else 2
        # These often differ only on values that cannot occur.
        return 0 if re.search("[=!]=", old) or "!=" in self.text else 1

    def overlaps(self, other: Mutation) -> bool:
        return self.start < other.end and other.start < self.end

    def describe(self, source: bytes) -> tuple[int, str, str]:
        """The number of the first line that changes, that line, and what it becomes."""
        lines = _lines(source)
        if self.role is Role.LOOP:
            index = source.count(b"\n", 0, self.start)
            return index + 1, _excerpt(lines[index], 0), f"(gives up after {self.passes} passes)"
        changed = _lines(applied(source, [self]))
        index = alike(lines, changed)
        old = lines[index]
        new = changed[index]
        start = max(0, alike(old, new) - _SHOWN // 2) if len(old) > _SHOWN else 0
        return index + 1, _excerpt(old, start), _excerpt(new, start)


def applied(source: bytes, mutations: Iterable[Mutation]) -> bytes:
    """The source with these changes, which must not overlap. A loop must be Python's."""
    for each in sorted(mutations, key=lambda each: -each.start):
        text = each.text.replace(PASSES_MARK, str(each.passes))
        source = source[: each.start] + text.encode(errors="surrogateescape") + source[each.end :]
    return source


def _excerpt(line: str, start: int) -> str:
    end = start + _SHOWN + _SHOWN // 4  # With room for what a change adds.
    return ("..." if start else "") + line[start:end] + ("..." if line[end:] else "")


def _lines(source: bytes) -> list[str]:
    return [line.strip() for line in source.decode(errors="replace").split("\n")]
