"""A right solution to each problem, and wrong ones that differ from it by one plausible mistake.

Each is a picklable function from input text to output text, and a crash is an exception. Every
mistake shows on some valid input, in more than white space, and every solution ends. They were
written from the rules alone, without sight of the generator that has to catch them.
"""

from collections.abc import Callable
from types import ModuleType

from . import (
    cf546c,
    codingame_war,
    drunkard,
    hearthstone_branches,
    hearthstone_game,
    hearthstone_rows,
    hearthstone_shield,
    hearthstone_storage,
    uva1145,
    uva1145_files,
    uva1145_storage,
)
from .hearthstone import Hearthstone
from .solution import Solution

Solve = Callable[[str], str]


def passes(solve: Solve, suite) -> bool:
    """Whether a solution gives every case's answer, with no crash."""
    try:
        return all(solve(case.input).split() == case.answer.split() for case in suite)
    except Exception:
        return False


def _mistakes(right: type[Solution], *modules: ModuleType) -> dict[str, Solve]:
    """Every subclass of the right solution in the modules, by name."""
    return {
        name: value.solve
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, type) and right in value.__mro__[1:]
    }


RIGHT: dict[str, Solve] = {
    "uva1145": uva1145.Uva1145.solve,
    "cf546c": cf546c.Cf546c.solve,
    "drunkard": drunkard.Drunkard.solve,
    "codingame-war": codingame_war.CodingameWar.solve,
    "codingame-war-52": codingame_war.CodingameWar.solve,
    "csp201609-3": Hearthstone.solve,
    "csp201609-3-shielded": Hearthstone.solve,
}

_HEARTHSTONE = _mistakes(
    Hearthstone, hearthstone_branches, hearthstone_game, hearthstone_rows, hearthstone_storage
)
_RIGHT_WHEN_SHIELDED = {"MinionsShieldHero", "HeroAttackHitsFirstMinion", "LosersRowCleared"}

WRONG: dict[str, dict[str, Solve]] = {
    "uva1145": _mistakes(uva1145.Uva1145, uva1145, uva1145_files, uva1145_storage),
    "cf546c": _mistakes(cf546c.Cf546c, cf546c),
    "drunkard": _mistakes(drunkard.Drunkard, drunkard),
    "codingame-war": _mistakes(codingame_war.CodingameWar, codingame_war),
    "csp201609-3": _HEARTHSTONE,
    "csp201609-3-shielded": {
        name: solve for name, solve in _HEARTHSTONE.items() if name not in _RIGHT_WHEN_SHIELDED
    }
    | _mistakes(Hearthstone, hearthstone_shield),
}

# The Hearthstone mistakes that no input of 15 commands or fewer can show.
NEEDS_LONG_GAME: set[str] = {
    "CommandCountInOneByte",
    "FrontDeathsUseUpArray",
    "Holds999Commands",
    "MidpointKeysRunOut",
    "MinionIdInOneByte",
    "PoolOf100Minions",
    "TurnCountInSignedByte",
}
