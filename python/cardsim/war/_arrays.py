"""Many deals, and the outcome of each of many games, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import MAX_U64, expect, whole
from cardsim._errors import RuleError
from cardsim.war._ranges import Given, Setting, Shuffled, checked_indices, games_a_task, in_ranges
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import ArrayLike, NDArray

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


def deals(games: int, *, seed: int = 0, deck: Deck = PIQUET, start: int = 0) -> NDArray[Any]:
    """Return the deals that `simulate` would play, as an array that `play_each` takes.

    Row `i` is A's hand and then B's of ``deal(start + i, seed=seed, deck=deck)``, a byte a card.
    """
    import numpy as np

    expect("deck", deck, Deck)
    seed = whole("seed", seed)
    indices = checked_indices(start, games, _MAX_GAMES)
    rows = np.empty((len(indices), deck.size), "uint8")
    size = games_a_task(deck.size)
    for done in range(0, len(rows), size):
        part = rows[done : done + size]
        cards = _core.shuffled_cards(Shuffled(deck, seed, indices[done], len(part)))
        part[:] = np.frombuffer(cards, "uint8").reshape(part.shape)
    return rows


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
    max_rounds: int | None = None,
    with_deals: bool = False,
) -> dict[str, NDArray[Any]]:
    """Play the deals that `simulate` would, and return columns for a DataFrame.

    The columns are ``verdict``, ``ending``, ``rounds``, ``flips``, ``deepest_tie``,
    ``cycle_start`` and ``cycle_period``; the last two are -1 where a game ends. Row `i` is
    ``deal(start + i, seed=seed, deck=deck)``; `with_deals` adds its hands, as tuples, in the
    columns ``a`` and ``b``. `max_rounds` adds the column ``unfinished``; a game for which that is
    true has -1 in the other seven.
    """
    expect("deck", deck, Deck)
    expect("with_deals", with_deals, bool)
    seed = whole("seed", seed)
    setting = Setting.checked(rules, budget, max_rounds)
    indices = checked_indices(start, games, _MAX_GAMES)
    shuffled = partial(Shuffled, deck, seed)
    parts = in_ranges(
        _core.simulate_each, shuffled, setting, indices, deck.size, threads, executor, progress
    )
    columns = _columns(parts, len(indices), max_rounds)
    if with_deals:
        rows = deals(games, seed=seed, deck=deck, start=start)
        half = (deck.size + 1) // 2
        columns.update(a=_tuples(rows[:, :half]), b=_tuples(rows[:, half:]))
    return columns


def play_each(
    deals: ArrayLike,
    rules: Rules = UVA1145,
    *,
    split: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    budget: int = _core.DEFAULT_BUDGET,
    max_rounds: int | None = None,
    seed: int = 0,
    start: int = 0,
) -> dict[str, NDArray[Any]]:
    """Play an array of deals, and return the columns that `simulate_each` does.

    A deal is a pair of hands, or a row of which A holds the first `split` cards: by default half,
    rounded up. A's hands must all be of one size, and B's too. If the rules shuffle, row `i` is
    shuffled as game ``start + i`` of `seed` is.
    """
    setting = Setting.checked(rules, budget, max_rounds)
    rows, held = _rows(deals)
    seed = whole("seed", seed)
    start = whole("start", start, 0, MAX_U64 - len(rows))
    cards = rows.shape[1]
    least = max(1, cards - _core.MAX_HAND)
    most = min(cards - 1, _core.MAX_HAND)
    split = whole("split", held if split is None else split, least, most)

    def given(first: int, count: int) -> Given:
        data = rows[first : first + count].astype("uint8", copy=False).tobytes()
        return Given(data, (split, cards - split), seed, start + first)

    parts = in_ranges(
        _core.play_each, given, setting, range(len(rows)), cards, threads, executor, progress
    )
    return _columns(parts, len(rows), max_rounds)


def _rows(deals: Any) -> tuple[NDArray[Any], int]:
    """A row for each deal, and how many of its cards A holds."""
    import numpy as np

    try:
        rows = np.asarray(deals)
    except ValueError:
        with suppress(TypeError):
            return _paired(deals)
        raise ValueError("deals must all have hands of the same sizes, made of cards") from None
    if rows.dtype.kind in "UO" and rows.shape[1:] == (2,):
        return _paired(rows.tolist())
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
        card = rows[row, column]
        raise RuleError(f"deal {row}: card {column + 1} is {card}, but must be in 0..255")
    return rows, (rows.shape[1] + 1) // 2


def _paired(deals: Iterable[Any]) -> tuple[NDArray[Any], int]:
    """`_rows` for pairs of hands that NumPy cannot take as they are."""
    import numpy as np

    cards = bytearray()
    sizes = 1, 1
    for number, hands in enumerate(deals):
        try:
            a, b = _core.deal(hands)
        except (TypeError, ValueError) as error:
            raise type(error)(f"deal {number}: {error}") from None
        if not (a and b):
            raise RuleError(f"deal {number}: each player needs a card")
        if number and (len(a), len(b)) != sizes:
            raise ValueError(f"deals must all have hands of the same sizes; deal {number} has not")
        cards += bytes(a + b)
        sizes = len(a), len(b)
    return np.frombuffer(cards, "uint8").reshape(-1, sum(sizes)), sizes[0]


def _columns(
    parts: Iterator[dict[str, bytes]], games: int, max_rounds: int | None
) -> dict[str, NDArray[Any]]:
    import numpy as np

    columns = {name: np.empty(games, kind) for name, kind in _COLUMNS.items()}
    done = 0
    for part in parts:
        for name, column in columns.items():
            values = np.frombuffer(part[name], column.dtype.newbyteorder("<"))
            column[done : done + len(values)] = values
        done += len(values)
    if max_rounds is not None:
        columns["unfinished"] = columns["rounds"] < 0
    return columns


def _tuples(hands: NDArray[Any]) -> NDArray[Any]:
    import numpy as np

    return np.fromiter((tuple(hand.tobytes()) for hand in hands), object, len(hands))
