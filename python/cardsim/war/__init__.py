"""War: play one game round by round, or millions at once, and find the rare ones."""

from typing import TYPE_CHECKING

from cardsim import _public
from cardsim.war._game import Game, final_hands, hands_after, play
from cardsim.war._rules import (
    CF546C,
    CODINGAME,
    DRUNKARD,
    HS08WAR,
    SORTED,
    UVA1145,
    Dealing,
    Deck,
    PickUp,
    Rules,
    RunOut,
)
from cardsim.war._values import Cycle, Deal, Ending, Outcome, Player, Round, Verdict, letters

if TYPE_CHECKING:
    from cardsim.war._arrays import deals, play_each, simulate_each
    from cardsim.war._bulk import census, deal, kernels, simulate
    from cardsim.war._longest import find_longest
    from cardsim.war._problem import Problem
    from cardsim.war._search import find, predecessors
    from cardsim.war._summary import Record, Summary

__all__ = [
    "CF546C",
    "CODINGAME",
    "DRUNKARD",
    "HS08WAR",
    "SORTED",
    "UVA1145",
    "Cycle",
    "Deal",
    "Dealing",
    "Deck",
    "Ending",
    "Game",
    "Outcome",
    "PickUp",
    "Player",
    "Problem",
    "Record",
    "Round",
    "Rules",
    "RunOut",
    "Summary",
    "Verdict",
    "census",
    "deal",
    "deals",
    "final_hands",
    "find",
    "find_longest",
    "hands_after",
    "kernels",
    "letters",
    "play",
    "play_each",
    "predecessors",
    "simulate",
    "simulate_each",
]

_public.publish(
    __name__,
    {
        "Problem": "_problem",
        "Record": "_summary",
        "Summary": "_summary",
        "census": "_bulk",
        "deal": "_bulk",
        "deals": "_arrays",
        "find": "_search",
        "find_longest": "_longest",
        "kernels": "_bulk",
        "play_each": "_arrays",
        "predecessors": "_search",
        "simulate": "_bulk",
        "simulate_each": "_arrays",
    },
)
