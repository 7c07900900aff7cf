"""Searching for rare deals."""

from __future__ import annotations

from types import SimpleNamespace

from cardsim import _core
from cardsim._arguments import Span, expect, span, whole
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules, refuse_random
from cardsim.war._values import Deal, Ending, Hand, Verdict

_MAX_FOUND = 10**7


def predecessors(a: Hand, b: Hand, rules: Rules = UVA1145) -> list[Deal]:
    """Return every position from which one complete round leads to these hands."""
    refuse_random(rules, "predecessors")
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
    expect("verdict", verdict, Verdict | None)
    expect("ending", ending, Ending | None)
    expect("deck", deck, Deck)
    refuse_random(rules, "find")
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
