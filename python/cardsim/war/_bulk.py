"""Summaries of many games: random deals, or every deal of a deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from cardsim import _core
from cardsim._arguments import MAX_U64, expect, whole
from cardsim._errors import LimitError
from cardsim.war._game import play
from cardsim.war._ranges import Census, Setting, Shuffled, checked_indices, in_ranges
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules, refuse_random
from cardsim.war._summary import Record, Summary
from cardsim.war._values import Deal, Verdict

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Days of work on one machine.
_MAX_CENSUS = 10**12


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
    max_rounds: int | None = None,
    ties: bool = False,
) -> Summary:
    """Play `games` random deals of a seed, from index `start`, in constant memory.

    Args:
        threads: By default, one for each core. The result never depends on it.
        executor: Takes the work in place of threads.
        progress: Whether to show a bar; by default, in a terminal or a notebook.
        budget: For each game, as in `play`.
        max_rounds: Takes the place of the budget. A game that has neither ended nor repeated a
            position after so many rounds is counted in `Summary.unfinished`.
        ties: Whether to count the rounds with each number of ties, in `Summary.ties`.
    """
    expect("deck", deck, Deck)
    seed = whole("seed", seed)
    setting = Setting.checked(rules, budget, max_rounds, ties)
    indices = checked_indices(start, games, 2**63 - 1)
    deals = partial(Shuffled, deck, seed)
    counts = in_ranges(
        _core.simulate, deals, setting, indices, deck.size, threads, executor, progress
    )
    return _summed(counts, deck, seed, indices, setting)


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
    max_rounds: int | None = None,
    ties: bool = False,
) -> Summary:
    """Play every distinct deal of a deck, or `games` of them from `start` in dictionary order.

    The other arguments are those of `simulate`.

    Raises:
        LimitError: At once, if over 10^12 deals are left and `games` is not given.
    """
    expect("deck", deck, Deck)
    refuse_random(rules, "census")
    deals = deck.deals
    setting = Setting.checked(rules, budget, max_rounds, ties)
    left = deals - whole("start", start, 0, min(deals, MAX_U64))
    if deals >= 2**63 or (games is None and left > _MAX_CENSUS):
        size = (
            f"{deals:,}" if deals < 10**60 else f"over 10^{int((deals.bit_length() - 1) * 0.30102)}"
        )
        advice = "sample it with simulate" if deals >= 2**63 else "split it with start= and games="
        raise LimitError(f"this deck has {size} deals, too many for one census; {advice}")
    indices = range(start, start + (left if games is None else whole("games", games, 0, left)))
    shares = partial(Census, deck, (indices.start, indices.stop))
    counts = in_ranges(
        _core.census, shares, setting, indices, deck.size, threads, executor, progress
    )
    return _summed(counts, deck, None, indices, setting)


def _summed(
    parts: Iterator[_core.Counted], deck: Deck, seed: int | None, indices: range, setting: Setting
) -> Summary:
    counts: Counter[Verdict] = Counter(dict.fromkeys(Verdict, 0))
    lengths: Counter[int] = Counter()
    periods: Counter[int] = Counter()
    ties: Counter[int] = Counter()
    most = -1
    longest = None
    unfinished = 0
    for part in parts:
        rounds = max(part["lengths"], default=-1)
        if rounds > most:
            most = rounds
            longest = part["longest"]
        counts.update(part["counts"])
        lengths.update(part["lengths"])
        periods.update(part["periods"])
        ties.update(part["ties"])
        unfinished += part["unfinished"]
    record = None
    if longest is not None:
        hands = _core.deck_deal(deck, seed, longest)
        outcome = play(*hands, setting.rules, budget=setting.budget, seed=seed or 0, index=longest)
        record = Record(hands, outcome, longest)
    run = (-1 if seed is None else seed, indices.start, indices.stop)
    return Summary(
        deck,
        setting.rules,
        dict(counts),
        dict(sorted(lengths.items())),
        dict(sorted(periods.items())),
        record,
        unfinished,
        None if setting.max_rounds == MAX_U64 else setting.max_rounds,
        (run,) if indices else (),
        dict(sorted(ties.items())) if setting.counts_ties else None,
    )
