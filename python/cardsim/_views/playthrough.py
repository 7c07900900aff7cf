"""What a replay needs from a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

# A whole pack of cards is never abridged.
_HEAD = 42
_TAIL = 10


@dataclass(frozen=True)
class Step:
    """A round or a command, with the position after it. Step 0 is the starting position.

    Attributes:
        row: Its cells in the playthrough's table, as plain text; the first is its number.
        board: Draws it, as HTML.
        marks: What makes it stand out, such as "tie". The player can jump to the next of each.
        shares: What each of two sides holds, in a game that has a chart of that.
        landmark: Its label in that chart.
    """

    row: Sequence[str]
    board: Callable[[], str]
    marks: Sequence[str] = ()
    shares: tuple[int, int] | None = None
    landmark: str = ""


class Playthrough(Protocol):
    """A whole game, whose steps are played only when they are shown.

    Attributes:
        unit: What a step is called.
        header: The table's columns. Of four or more, the last two hold the position.
        length: The number of the last step.
        width: The most numbers that a position holds.
        ending: How the game stands after the last step.
        source: What is pickled: an object, and the arguments with which its `replay` makes this.
        style: The style sheet of its boards.
        share_names: The chart's labels for the two `Step.shares`.
    """

    title: str
    unit: str
    header: Sequence[str]
    length: int
    width: int
    ending: str
    source: tuple[Any, ...]
    style: str = ""
    share_names: tuple[str, str] = ("", "")

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        """Yield the steps with these numbers, which ascend."""


def abridged(items: Sequence[T], show: Callable[[T], str] = str) -> list[str]:
    """Show each item, but leave out the middle of a long sequence."""
    hidden = len(items) - _HEAD - _TAIL
    if hidden <= 1:
        return list(map(show, items))
    return [*map(show, items[:_HEAD]), f"...{hidden:,} more...", *map(show, items[-_TAIL:])]
