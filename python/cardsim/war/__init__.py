"""War: play one game round by round, or millions at once, and find the rare ones."""

from cardsim.war._arrays import play_each, simulate_each
from cardsim.war._bulk import census, deal, kernels, simulate
from cardsim.war._game import Game, play
from cardsim.war._problem import Dealing, Problem
from cardsim.war._rules import (
    CF546C,
    CODINGAME,
    DRUNKARD,
    HS08WAR,
    SORTED,
    UVA1145,
    Deck,
    PickUp,
    Rules,
    RunOut,
)
from cardsim.war._search import find, find_longest, predecessors
from cardsim.war._summary import Record, Summary
from cardsim.war._values import Cycle, Deal, Ending, Outcome, Player, Round, Verdict, letters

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
    "find",
    "find_longest",
    "kernels",
    "letters",
    "play",
    "play_each",
    "predecessors",
    "simulate",
    "simulate_each",
]
