"""Cutting bulk work into ranges, and the values that carry a range to the engine and back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from cardsim import _core
from cardsim._arguments import MAX_U64, expect, thread_count, whole
from cardsim._progress import bar
from cardsim._work import results
from cardsim.war._rules import Deck, Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Deals = TypeVar("Deals")

# A game lasts about as long as the square of its cards; this much of that is some 20 ms.
_WORK_A_TASK = 2**28
_MAX_GAMES_A_TASK = 2**19
# Enough work to outweigh the trip to another process or machine.
_TASKS_A_TRIP = 32


@dataclass(frozen=True)
class Setting:
    """How each game is played."""

    rules: Rules
    budget: int
    max_rounds: int
    counts_ties: bool

    @classmethod
    def checked(
        cls, rules: Rules, budget: int, max_rounds: int | None, ties: bool = False
    ) -> Setting:
        """The setting of a user's arguments."""
        expect("rules", rules, Rules)
        expect("ties", ties, bool)
        budget = whole("budget", budget, 1)
        if max_rounds is None:
            return cls(rules, budget, MAX_U64, ties)
        return cls(rules, MAX_U64, whole("max_rounds", max_rounds), ties)


@dataclass(frozen=True)
class Shuffled:
    """`count` of a seed's random deals, from index `start`."""

    deck: Deck
    seed: int
    start: int
    count: int


@dataclass(frozen=True)
class Given:
    """Deals that lie end to end in `cards`, as the games of a seed from index `start`."""

    cards: bytes
    sizes: tuple[int, int]
    seed: int
    start: int


@dataclass(frozen=True)
class Census:
    """The share of `count` deals from `start`, in a census of the deals numbered `whole`."""

    deck: Deck
    whole: tuple[int, int]
    start: int
    count: int


def checked_indices(start: int, games: int, most: int) -> range:
    """The indices of a user's `games` from `start`, of which there may be `most`."""
    start = whole("start", start)
    return range(start, start + whole("games", games, 0, min(most, MAX_U64 - start)))


def games_a_task(cards: int) -> int:
    """How many games of this many cards make a task."""
    return min(_MAX_GAMES_A_TASK, max(1, _WORK_A_TASK // cards**2))


def in_ranges(
    play: Callable[[Deals, Setting, _core.Stop | None], T],
    deals: Callable[[int, int], Deals],
    setting: Setting,
    indices: range,
    cards: int,
    threads: int | None,
    executor: Executor | None,
    progress: bool | None,
) -> Iterator[T]:
    """Cut `indices` into ranges, and yield what `play` makes of each ``deals(start, count)``."""
    size = games_a_task(cards)
    if executor is not None:
        size *= max(1, min(_TASKS_A_TRIP, len(indices) // (size * 64)))
    starts = indices[::size]
    tasks = (partial(play, deals(at, min(size, indices.stop - at)), setting) for at in starts)
    workers = min(thread_count(threads), max(1, len(starts)))
    with (
        bar("playing", len(indices), "games", progress) as advance,
        closing(results(tasks, workers, executor)) as done,
    ):
        for start, result in zip(starts, done, strict=True):
            advance(min(size, indices.stop - start))
            yield result
