"""Searching for rare deals."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from types import SimpleNamespace

from cardsim import _core
from cardsim._arguments import Span, duration, expect, span, thread_count, whole
from cardsim._errors import NotFoundError
from cardsim._progress import bar
from cardsim._work import results
from cardsim.war._game import play
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules
from cardsim.war._summary import Record
from cardsim.war._values import Deal, Ending, Hand, Verdict

_MAX_FOUND = 10**7
_SAMPLING_SHARE = 0.7
_CANDIDATES = 32
_FIRST_POSITIONS = 2**16


def predecessors(a: Hand, b: Hand, rules: Rules = UVA1145) -> list[Deal]:
    """Return every position from which one complete round leads to these hands."""
    expect("rules", rules, Rules)
    return _core.predecessors((a, b), rules)


def find(
    count: int = 1,
    *,
    verdict: Verdict | None = None,
    ending: Ending | None = None,
    rounds: Span | None = None,
    tie_depth: Span | None = None,
    cycle_start: Span | None = None,
    seed: int = 0,
    deck: Deck = PIQUET,
    rules: Rules = UVA1145,
    budget: int = _core.DEFAULT_PATIENCE,
) -> list[Deal]:
    """Return `count` distinct deals of the whole deck whose outcomes are as wanted.

    `rounds`, `tie_depth` (the deepest tie) and `cycle_start` each take a number, a `range`, or a
    (least, most) pair in which None has no end. The same arguments give the same deals.

    Raises:
        NotFoundError: If there are too few such deals, or `budget` cards' worth of search passes
            with no new one.
    """
    for name, value, kind in [("verdict", verdict, Verdict), ("ending", ending, Ending)]:
        if value is not None:
            expect(name, value, kind)
    expect("deck", deck, Deck)
    expect("rules", rules, Rules)
    whole("the deck's size", deck.size, 2)
    wish = SimpleNamespace(
        verdict=verdict,
        ending=ending,
        rounds=span("rounds", (0, None) if rounds is None else rounds),
        tie_depth=span("tie_depth", (0, None) if tie_depth is None else tie_depth),
        cycle_start=None if cycle_start is None else span("cycle_start", cycle_start),
    )
    count = whole("count", count, 0, _MAX_FOUND)
    return _core.find(wish, count, deck, rules, whole("seed", seed), whole("budget", budget, 1))


def find_longest(
    seconds: float,
    *,
    extend: Iterable[tuple[Hand, Hand]] = (),
    seed: int = 0,
    deck: Deck = PIQUET,
    rules: Rules = UVA1145,
    threads: int | None = None,
    progress: bool | None = None,
) -> Record:
    """Return the longest game that ends which a search of `seconds` finds.

    The search samples random deals, and then undoes rounds from the best. Given deals to `extend`,
    it spends all its time on those. How far it gets depends on the machine.
    """
    duration("seconds", seconds)
    expect("deck", deck, Deck)
    expect("rules", rules, Rules)
    seed, workers, began = whole("seed", seed), thread_count(threads), time.monotonic()
    deals = [(_core.hand(a), _core.hand(b)) for a, b in extend]
    lengths: dict[Deal, int] = {}

    def note(hands: Deal | None) -> None:
        if hands and not (outcome := play(*hands, rules)).cycle:
            lengths[hands] = outcome.rounds

    def best(count: int) -> list[Deal]:
        return sorted(lengths, key=lengths.__getitem__, reverse=True)[:count]

    def extensions() -> Iterator[Callable[[_core.Stop | None], Deal | None]]:
        candidates = best(_CANDIDATES)
        for turn in itertools.count():
            # Most trees are small and a few are vast: look ever harder at ever fewer games.
            for hands in candidates[: max(workers, len(candidates) >> max(0, turn - 3))] * workers:
                effort = (min(_FIRST_POSITIONS << turn, 2**62), began + seconds - time.monotonic())
                yield partial(_core.longest_ancestor, hands, rules, next(seeds), effort)

    seeds = (number % 2**64 for number in itertools.count(seed))
    with bar(100, "%", progress) as shown:
        percent = 0

        def run(tasks: Iterator[Callable[[_core.Stop | None], Deal | None]], share: float) -> None:
            nonlocal percent
            timely = itertools.takewhile(
                lambda _: time.monotonic() < began + share * seconds, tasks
            )
            with closing(results(itertools.chain([next(tasks)], timely), workers)) as found:
                for hands in found:
                    note(hands)
                    passed = min(100, int(100 * (time.monotonic() - began) / seconds))
                    shown.update(passed - percent)
                    percent = passed

        for hands in deals:
            note(hands)
        if not deals:
            size = max(1, 2**27 // deck.size**2)
            run(
                (
                    partial(_longest_of, deck, seed, rules, n, size)
                    for n in itertools.count(0, size)
                ),
                _SAMPLING_SHARE,
            )
        if not lengths:
            raise NotFoundError("every deal that the search had to start from is endless")
        run(extensions(), 1)
    [hands] = best(1)
    return Record(hands, play(*hands, rules))


def _longest_of(
    deck: Deck, seed: int, rules: Rules, start: int, count: int, stop: _core.Stop | None
) -> Deal | None:
    *_, index = _core.simulate(deck, seed, (rules, _core.DEFAULT_BUDGET), start, count, stop)
    return None if index is None else _core.deck_deal(deck, seed, index)
