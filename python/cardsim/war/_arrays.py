"""The outcome of each of many games, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import MAX_U64, expect, whole
from cardsim._errors import RuleError
from cardsim.war._bulk import checked, in_ranges
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import ArrayLike, NDArray

# In the order of the engine's rows.
_COLUMNS = {
    "verdict": "int8",
    "ending": "int8",
    "rounds": "int64",
    "flips": "int64",
    "deepest_tie": "int32",
    "cycle_start": "int64",
    "cycle_period": "int64",
}
_MAX_GAMES = 10**10


def simulate_each(
    games: int,
    *,
    seed: int = 0,
    deck: Deck = PIQUET,
    rules: Rules = UVA1145,
    start: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    budget: int = _core.DEFAULT_BUDGET,
) -> dict[str, NDArray[Any]]:
    """Play the deals that `simulate` would, and return columns for a DataFrame.

    The columns are ``verdict``, ``ending``, ``rounds``, ``flips``, ``deepest_tie``,
    ``cycle_start`` and ``cycle_period``; the last two are -1 where a game ends. Row `i` is
    ``deal(start + i, seed=seed, deck=deck)``.
    """
    expect("deck", deck, Deck)
    seed, start = whole("seed", seed), whole("start", start)
    indices = range(start, start + whole("games", games, 0, min(_MAX_GAMES, MAX_U64 - start)))
    work = partial(_core.simulate_rows, deck, seed, checked(rules, budget))
    parts = in_ranges(
        lambda *part: partial(work, *part), indices, deck.size, threads, executor, progress
    )
    return _columns(parts, len(indices))


def play_each(
    deals: ArrayLike,
    rules: Rules = UVA1145,
    *,
    split: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    budget: int = _core.DEFAULT_BUDGET,
) -> dict[str, NDArray[Any]]:
    """Play an array of deals, and return the columns that `simulate_each` does.

    Its shape is (deals, 2, cards in a hand), or (deals, cards) where A holds the first `split`
    cards of a row: by default half, rounded up.
    """
    setting, rows = checked(rules, budget), _rows(deals)
    cards = rows.shape[1]
    least, most = max(1, cards - _core.MAX_HAND), min(cards - 1, _core.MAX_HAND)
    first = whole("split", (cards + 1) // 2 if split is None else split, least, most)

    def task(start: int, count: int) -> Callable[[_core.Stop | None], bytes]:
        data = rows[start : start + count].astype("uint8").tobytes()
        return partial(_core.play_rows, data, (first, cards - first), setting, start)

    return _columns(
        in_ranges(task, range(len(rows)), cards, threads, executor, progress), len(rows)
    )


def _rows(deals: ArrayLike) -> NDArray[Any]:
    import numpy as np

    try:
        rows = np.asarray(deals)
    except ValueError:
        raise ValueError("deals must all have hands of the same sizes") from None
    if rows.dtype.kind == "U" and rows.shape[1:] == (2,):
        return _rows([_core.deal(hands) for hands in rows.tolist()])
    if rows.shape == (0,):
        rows = np.empty((0, 2), "uint8")
    if rows.ndim == 3 and rows.shape[1] == 2:
        rows = rows.reshape(len(rows), 2 * rows.shape[2])
    if rows.dtype.kind not in "iu":
        raise TypeError(f"deals must be whole numbers from 0 to 255, not {rows.dtype}")
    if rows.ndim != 2 or rows.shape[1] < 2:
        raise ValueError(f"deals must have the shape (n, 2, hand) or (n, cards), not {rows.shape}")
    if rows.size and (rows.min() < 0 or rows.max() > 255):
        row, column = np.argwhere((rows < 0) | (rows > 255))[0]
        raise RuleError(
            f"deal {row}: card {column + 1} is {rows[row, column]}, but must be in 0..255"
        )
    return rows


def _columns(parts: Iterator[bytes], games: int) -> dict[str, NDArray[Any]]:
    import numpy as np

    columns = {name: np.empty(games, kind) for name, kind in _COLUMNS.items()}
    done = 0
    for part in parts:
        rows = np.frombuffer(part, "<i8").reshape(-1, len(columns))
        for column, values in zip(columns.values(), rows.T, strict=True):
            column[done : done + len(rows)] = values
        done += len(rows)
    return columns
