"""Hearthstone as CCF CSP 201609-3 has it: play it command by command, or generate whole games."""

from typing import TYPE_CHECKING

from cardsim import _public
from cardsim.hearthstone._game import Game, play
from cardsim.hearthstone._script import Attack, Command, EndTurn, Script, Summon
from cardsim.hearthstone._values import (
    LENIENT,
    OFFICIAL,
    SHIELDED,
    Event,
    Fought,
    Minion,
    Player,
    PlayOuts,
    Position,
    Rules,
    Side,
    Summoned,
    TurnEnded,
)

if TYPE_CHECKING:
    from cardsim.hearthstone._generate import generate
    from cardsim.hearthstone._problem import Problem

__all__ = [
    "LENIENT",
    "OFFICIAL",
    "SHIELDED",
    "Attack",
    "Command",
    "EndTurn",
    "Event",
    "Fought",
    "Game",
    "Minion",
    "PlayOuts",
    "Player",
    "Position",
    "Problem",
    "Rules",
    "Script",
    "Side",
    "Summon",
    "Summoned",
    "TurnEnded",
    "generate",
    "play",
]

_public.publish(__name__, {"Problem": "_problem", "generate": "_generate"})
