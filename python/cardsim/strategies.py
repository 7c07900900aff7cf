"""Hypothesis strategies for deals, positions and legal scripts; the ``hypothesis`` extra."""

from __future__ import annotations

from functools import partial

from cardsim import _core
from cardsim._arguments import Span, expect, span, whole
from cardsim.hearthstone._game import Game, play
from cardsim.hearthstone._script import Attack, Command, EndTurn, Script, Summon
from cardsim.hearthstone._values import OFFICIAL, Position, Rules
from cardsim.war._rules import PIQUET, Deck
from cardsim.war._values import Deal

try:
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    _MESSAGE = "cardsim.strategies needs Hypothesis; install it with: pip install hypothesis"
    raise ModuleNotFoundError(_MESSAGE, name=error.name) from error

__all__ = ["deals", "positions", "scripts"]

# What a script does next, the simplest first. A "fight" is an attack on a minion, and a "strike"
# is one on the hero; strikes are rare, or most games would be over at once.
_KINDS = ("stop", *["end"] * 2, *["summon"] * 21, *["fight"] * 14, *["strike"] * 2)
# Many numbers are among the few lowest, so that blows often kill exactly, or just fail to.
_FEW = 5
_WEIGHT_OF_THE_FEW = 100


def deals(deck: Deck = PIQUET, *, halves: bool = False) -> st.SearchStrategy[Deal]:
    """War deals: any two hands out of `deck`, which shrink to a card each.

    They are also all the positions of a game in play, and of a game with fewer cards. With
    `halves`, the whole deck is dealt evenly, so only the order shrinks.
    """
    expect("deck", deck, Deck)
    whole("the number of cards in the deck", deck.size, 2)
    cards = [deck.lowest + index // deck.suits for index in range(deck.size)]
    if halves:
        return st.permutations(cards).map(partial(_cut, a=(deck.size + 1) // 2, b=deck.size // 2))
    sizes = st.integers(1, deck.size - 1).flatmap(
        lambda a: st.tuples(st.just(a), st.integers(1, deck.size - a))
    )
    return st.builds(lambda size, order: _cut(order, *size), sizes, st.permutations(cards))


def scripts(
    rules: Rules = OFFICIAL,
    *,
    attack: Span = (0, 100),
    health: Span = (1, 100),
    position: Position | None = None,
) -> st.SearchStrategy[Script]:
    """Legal Hearthstone scripts, from the start or from `position`, which shrink to few commands.

    Args:
        attack: The least and the most attack of a new minion.
        health: Likewise.
    """
    start = Game(rules, position=position)
    attacks = _numbers(*span("attack", attack, 0, _core.MAX_STAT))
    healths = _numbers(*span("health", health, 1, _core.MAX_STAT))
    return _scripts(start, attacks, healths)


def positions(
    rules: Rules = OFFICIAL, *, attack: Span = (0, 100), health: Span = (1, 100)
) -> st.SearchStrategy[Position]:
    """Hearthstone positions that legal play reaches, which shrink to few minions."""
    return scripts(rules, attack=attack, health=health).map(partial(play, rules=rules))


def _cut(cards: list[int], a: int, b: int) -> Deal:
    return tuple(cards[:a]), tuple(cards[a : a + b])


def _numbers(least: int, most: int) -> st.SearchStrategy[int]:
    def number(drawn: int) -> int:
        low = min(drawn, _WEIGHT_OF_THE_FEW) * _FEW // _WEIGHT_OF_THE_FEW
        return min(most, least + max(low, drawn - _WEIGHT_OF_THE_FEW))

    return st.integers(0, _WEIGHT_OF_THE_FEW + most - least).map(number)


@st.composite
def _scripts(
    draw: st.DrawFn, start: Game, attacks: st.SearchStrategy[int], healths: st.SearchStrategy[int]
) -> Script:
    # Hypothesis shrinks by dropping up to five draws at a time. So each move takes five, and any
    # five make sense: a move names its player, and the turn is passed to them if need be.
    game = start.copy()
    commands: list[Command] = []
    kinds = st.sampled_from(_KINDS)
    players = st.sampled_from([game.turn, game.turn.opponent])
    choices = st.integers(0, game.rules.row_size**2)
    while not game.winner:
        kind = draw(kinds)
        if kind == "stop":
            break
        player = draw(players)
        choice = draw(choices)
        minion = draw(attacks), draw(healths)
        if player is not game.turn:
            commands.append(EndTurn())
            game.end_turn()
        fitting = [each for each in game.legal_commands([minion]) if _kind(each) == kind]
        if fitting:
            commands.append(fitting[choice % len(fitting)])
            game.step(commands[-1])
    return Script(commands)


def _kind(command: Command) -> str:
    if isinstance(command, Attack):
        return "fight" if command.defender else "strike"
    return "summon" if isinstance(command, Summon) else "end"
