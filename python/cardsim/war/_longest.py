"""Searching for long games: sample forwards, then extend the best backwards."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeAlias

from cardsim import _core
from cardsim._arguments import duration, expect, thread_count, whole
from cardsim._errors import NotFoundError
from cardsim._progress import bar
from cardsim._work import results
from cardsim.war._game import play
from cardsim.war._ranges import Setting, Shuffled, games_a_task
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules, refuse_random
from cardsim.war._summary import Record
from cardsim.war._values import Deal, Hand

Task: TypeAlias = Callable[[_core.Stop | None], Deal | None]

_SAMPLING_SHARE = 0.8
_CANDIDATES = 32
_FIRST_POSITIONS = 2**19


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
    expect("deck", deck, Deck)
    refuse_random(rules, "find_longest")
    seed = whole("seed", seed)
    workers = thread_count(threads)
    began = time.monotonic()
    deadline = began + duration("seconds", seconds)
    lengths: dict[Deal, int] = {}
    with bar("searching", 100, "%", progress) as advance:
        percent = 0

        def note(found: Iterable[Deal | None]) -> None:
            nonlocal percent
            for hands in found:
                if hands:
                    outcome = play(*hands, rules)
                    if not outcome.cycle:
                        lengths[hands] = outcome.rounds
                passed = min(100, int(100 * (time.monotonic() - began) / seconds))
                advance(passed - percent)
                percent = passed

        def run(tasks: Iterator[Task], until: float) -> None:
            timely = itertools.takewhile(lambda _: time.monotonic() < until, tasks)
            with closing(results(itertools.chain([next(tasks)], timely), workers)) as found:
                note(found)

        given = list(map(_core.deal, extend))
        if given:
            note(given)
        else:
            run(_samples(deck, seed, rules), began + _SAMPLING_SHARE * seconds)
        if not lengths:
            raise NotFoundError("every deal that the search had to start from is endless")
        best = sorted(lengths, key=lengths.__getitem__, reverse=True)[:_CANDIDATES]
        run(_extensions(best, seed, rules, deadline), deadline)
    hands = max(lengths, key=lengths.__getitem__)
    return Record(hands, play(*hands, rules))


def _samples(deck: Deck, seed: int, rules: Rules) -> Iterator[Task]:
    size = games_a_task(deck.size)
    setting = Setting.checked(rules, _core.DEFAULT_BUDGET, None)

    def longest(start: int, stop: _core.Stop | None) -> Deal | None:
        index = _core.simulate(Shuffled(deck, seed, start, size), setting, stop)["longest"]
        return None if index is None else _core.deck_deal(deck, seed, index)

    return (partial(longest, start) for start in itertools.count(0, size))


def _extensions(best: list[Deal], seed: int, rules: Rules, deadline: float) -> Iterator[Task]:
    def extended(hands: Deal, turn: int, stop: _core.Stop | None) -> Deal:
        effort = min(_FIRST_POSITIONS << 2 * turn, 2**62), deadline - time.monotonic()
        return _core.longest_ancestor(hands, rules, seed ^ turn, effort, stop)

    # Most trees are small and a few are vast: look ever harder at ever fewer games.
    for turn in itertools.count():
        for hands in best[: max(2, _CANDIDATES >> turn)]:
            yield partial(extended, hands, min(turn, 32))
