"""Put a row of an input in an order on which solutions tend to be slow, such as sorted.

No item changes, since a setter's `read` may not check all that `generate` ensures.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from cardsim._contest.custom.locating import refusal, written
from cardsim._contest.custom.methods import Methods
from cardsim._contest.custom.values import changed, is_list, parts, rebuilt
from cardsim._core import Random

# A longer list is a row of like items, and a shorter one holds the parts of something.
_SHORT = 8
# Each makes a new row from a sorted one.
_SHAPES: Sequence[Callable[[list[Any]], list[Any]]] = (
    lambda row: row,
    lambda row: row[::-1],
    lambda row: row[::2] + row[1::2][::-1],
    lambda row: row[::2][::-1] + row[1::2],
    lambda row: [row[~(i // 2) if i % 2 else i // 2] for i in range(len(row))],
)


def reshaped(problem: Methods, text: str, seed: int) -> str | None:
    """Another valid input, or None. One seed makes the same change to inputs of any length."""
    new = written(problem, lambda: _reshaped(problem.parse(text), Random(seed)))
    return new if new and new != text and refusal(problem, new) is None else None


def _reshaped(node: Any, random: Random) -> Any:
    items = parts(node)
    if not _is_row(node):
        index = random.choice([i for i, each in enumerate(items) if _holds_row(each)])
        return changed(node, {(index,): _reshaped(items[index], random)})
    if _holds_row(items[0]):
        return rebuilt(node, [_reshaped(each, copy(random)) for each in items])
    shape = random.choice(_SHAPES)
    column = random.randint(0, max(0, len(parts(items[0])) - 1))
    return rebuilt(node, shape(sorted(items, key=lambda each: parts(each)[column:] or [each])))


def _is_row(node: Any) -> bool:
    return is_list(node) and len(parts(node)) > _SHORT


def _holds_row(node: Any) -> bool:
    return _is_row(node) or any(map(_holds_row, parts(node)))
