"""Summaries of many games: random deals, or every deal of a deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cardsim import _core
from cardsim._arguments import MAX_U64, expect, thread_count, whole
from cardsim._errors import LimitError
from cardsim._progress import bar
from cardsim._work import results
from cardsim.war._game import play
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules
from cardsim.war._summary import Record, Summary
from cardsim.war._values import Deal, Verdict

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

# Days of work on one machine.
_MAX_CENSUS = 10**12
# A game lasts about as long as the square of its cards; this much of that is some 20 ms.
_WORK_A_TASK = 2**28
_MAX_GAMES_A_TASK = 2**19
# Enough work to outweigh the trip to another process or machine.
_TASKS_A_TRIP = 32


def kernels() -> tuple[str, ...]:
    """Return the code paths that this CPU has, fastest first. ``CARDSIM_KERNEL`` forces one."""
    return tuple(_core.kernels())


def deal(index: int = 0, *, seed: int = 0, deck: Deck = PIQUET) -> Deal:
    """Return random deal `index` of a seed: the one that `simulate` plays under that index."""
    expect("deck", deck, Deck)
    return _core.deck_deal(deck, whole("seed", seed), whole("index", index))


def simulate(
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
) -> Summary:
    """Play `games` random deals of a seed, from index `start`, in constant memory.

    Args:
        threads: By default, one for each core. The result never depends on it.
        executor: Takes the work in place of threads.
        progress: Whether to show a bar; by default, in a terminal or a notebook.
        budget: For each game, as in `play`.
    """
    expect("deck", deck, Deck)
    seed, start, setting = whole("seed", seed), whole("start", start), checked(rules, budget)
    indices = range(start, start + whole("games", games, 0, min(2**63 - 1, MAX_U64 - start)))
    work = partial(_core.simulate, deck, seed, setting)
    counts = in_ranges(
        lambda *part: partial(work, *part), indices, deck.size, threads, executor, progress
    )
    return _summed(counts, deck, seed, setting)


def census(
    deck: Deck,
    rules: Rules = UVA1145,
    *,
    start: int = 0,
    games: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    budget: int = _core.DEFAULT_BUDGET,
) -> Summary:
    """Play every distinct deal of a deck, or `games` of them from `start` in dictionary order.

    The other arguments are those of `simulate`.

    Raises:
        LimitError: At once, if over 10^12 deals are left and `games` is not given.
    """
    expect("deck", deck, Deck)
    deals, setting = deck.deals, checked(rules, budget)
    left = deals - whole("start", start, 0, min(deals, MAX_U64))
    if deals >= 2**63 or (games is None and left > _MAX_CENSUS):
        size = (
            f"{deals:,}" if deals < 10**60 else f"over 10^{int((deals.bit_length() - 1) * 0.30102)}"
        )
        advice = "sample it with simulate" if deals >= 2**63 else "split it with start= and games="
        raise LimitError(f"this deck has {size} deals, too many for one census; {advice}")
    indices = range(start, start + (left if games is None else whole("games", games, 0, left)))
    work = partial(_core.census, deck, setting)
    counts = in_ranges(
        lambda *part: partial(work, *part), indices, deck.size, threads, executor, progress
    )
    return _summed(counts, deck, None, setting)


def checked(rules: Rules, budget: int) -> tuple[Rules, int]:
    """The rules and the budget, as the engine takes them."""
    expect("rules", rules, Rules)
    return rules, whole("budget", budget, 1)


def games_a_task(cards: int) -> int:
    """How many games of this many cards make a task."""
    return min(_MAX_GAMES_A_TASK, max(1, _WORK_A_TASK // cards**2))


def in_ranges(
    task: Callable[[int, int], Callable[[_core.Stop | None], T]],
    indices: range,
    cards: int,
    threads: int | None,
    executor: Executor | None,
    progress: bool | None,
) -> Iterator[T]:
    """Cut `indices` into ranges, and yield the result of ``task(start, count)`` for each."""
    size = games_a_task(cards)
    if executor is not None:
        size *= max(1, min(_TASKS_A_TRIP, len(indices) // (size * 64)))
    starts = indices[::size]
    tasks = (task(start, min(size, indices.stop - start)) for start in starts)
    workers = min(thread_count(threads), max(1, len(starts)))
    with (
        bar(len(indices), "games", progress) as shown,
        closing(results(tasks, workers, executor)) as done,
    ):
        for start, result in zip(starts, done, strict=True):
            shown.update(min(size, indices.stop - start))
            yield result


def _summed(
    parts: Iterator[_core._Counted], deck: Deck, seed: int | None, setting: tuple[Rules, int]
) -> Summary:
    counts: Counter[Verdict] = Counter(dict.fromkeys(Verdict, 0))
    lengths: Counter[int] = Counter()
    periods: Counter[int] = Counter()
    most, longest = -1, None
    for by_verdict, by_length, by_period, index in parts:
        counts.update(dict(zip(Verdict, by_verdict, strict=True)))
        lengths.update(by_length)
        periods.update(by_period)
        if index is not None and max(by_length) > most:
            most, longest = max(by_length), index
    record = None
    if longest is not None:
        hands = _core.deck_deal(deck, seed, longest)
        record = Record(hands, play(*hands, setting[0], budget=setting[1]), longest)
    by_length, by_period = dict(sorted(lengths.items())), dict(sorted(periods.items()))
    return Summary(deck, setting[0], dict(counts), by_length, by_period, record)
