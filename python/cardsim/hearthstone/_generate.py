"""Generating one game to order."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from cardsim import _core
from cardsim._arguments import Span, expect, shown, span, unknown, whole
from cardsim.hearthstone._problem import built_in
from cardsim.hearthstone._script import Script
from cardsim.hearthstone._values import OFFICIAL, Player, Rules

_MAX_WEIGHT = 10**6


def generate(
    length: int,
    *,
    seed: int = 0,
    winner: Player | None = None,
    exact: bool = False,
    subtask: str = "all",
    attack: Span = (0, 100),
    health: Span = (1, 100),
    mix: tuple[int, int, int] = (3, 4, 2),
    aimed: bool = False,
    rules: Rules = OFFICIAL,
) -> Script:
    """Return a legal game of exactly `length` commands. The same arguments give the same game.

    Args:
        winner: Who kills a hero with the last command; None leaves the game unfinished.
        exact: Whether that hero ends at exactly 0, rather than below.
        subtask: ``"append-only"``, ``"no-attacks"``, ``"no-deaths"`` or ``"all"``.
        attack: A new minion's attack: a number, a `range`, or a (least, most) pair.
        health: Likewise.
        mix: The weights of summon, attack and end, among the commands that are legal. Where
            none with a weight is, the turn ends.
        aimed: Whether to play for narrow margins whose effects last, as suites do. That is slower,
            and bends the mix.

    Raises:
        NotFoundError: If no such game is found, as for a win in one command.
    """
    expect("rules", rules, Rules)
    expect("exact", exact, bool)
    expect("subtask", subtask, str)
    expect("winner", winner, Player | None)
    if exact and winner is None:
        raise ValueError("exact says how the game is won, so it needs a winner")
    if not isinstance(mix, tuple | list) or len(mix) != 3:
        raise ValueError(f"mix must be three weights, of summon, attack and end, not {shown(mix)}")
    weights = [whole("a weight in mix", weight, 0, _MAX_WEIGHT) for weight in mix]
    whole("the sum of mix", sum(weights), 1)
    stats = span("attack", attack, 0, _core.MAX_STAT), span("health", health, 1, _core.MAX_STAT)
    length = whole("length", length, 0, _core.MAX_COMMANDS)
    win = winner and (winner, exact)
    source = _source(rules, subtask, *stats)
    return Script._of(source.generate(length, whole("seed", seed), win, weights, bool(aimed)))


@lru_cache(maxsize=32)
def _source(
    rules: Rules, subtask: str, attack: tuple[int, int], health: tuple[int, int]
) -> _core.HearthstoneGenerator:
    official = built_in("csp201609-3")
    subtasks = {each.name: each for each in official.subtasks}
    if subtask not in subtasks:
        raise ValueError(unknown("subtask", subtask, subtasks))
    limits = subtasks[subtask].limits
    problem = replace(official, rules=rules, attack=attack, health=health, **limits)
    return _core.HearthstoneGenerator(problem)
