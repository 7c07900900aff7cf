"""Hearthstone as a playthrough, and as a board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from cardsim._views.html import asset, escape, fill, view
from cardsim._views.playthrough import Playthrough, Step, abridged
from cardsim.hearthstone._script import Command, Script
from cardsim.hearthstone._values import Event, Fought, Minion, Player, Position, Side, Summoned

Game: TypeAlias = Any  # Its module imports this one.
_STYLE = asset("style.css", "cardsim.hearthstone")


def game_html(position: Position) -> str:
    """The heroes, the rows, and whose turn it is."""
    return view(_board("Minions show attack/health.", position, None, position), _STYLE)


class WholeGame(Playthrough):
    """Some commands played from a game, which it keeps."""

    unit = "command"
    header: Sequence[str] = ("step", "player", "command", "effect", "first", "second")
    style = _STYLE

    def __init__(self, game: Game, commands: Iterable[Command | str]) -> None:
        given = tuple(commands)
        end = game.copy()
        self.length = sum(1 for _ in end.steps(given))
        self._start = game
        self._commands = tuple(Script(given))
        self.source: tuple[object, ...] = game, self._commands
        self.title = "Hearthstone; a side is [hero's health], then attack/health of each minion"
        self.width = 4 * game.rules.row_size
        winner = end.position.winner
        self.ending = f"the {winner} player wins" if winner else "nobody has won yet"

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        game = self._start.copy()
        played = 0
        for number in numbers:
            if not number:
                start = game.position
                row = ["0", "", "", "the start", _side(start.first), _side(start.second)]
                yield Step(row, partial(_board, "The start.", start, None, start))
                continue
            *skipped, command = self._commands[played:number]
            for each in skipped:
                game.step(each)
            before = game.position
            event = game.step(command)
            after = game.position
            played = number
            row = [str(number), str(event.player), str(command), _effect(event)]
            row += [_side(after.first), _side(after.second)]
            board = partial(_board, f"Step {number}: {event}.", before, event, after)
            died = isinstance(event, Fought) and (event.attacker_died or event.defender_died)
            yield Step(row, board, ["death"] if died else [])


def _side(side: Side) -> str:
    return " ".join([f"[{side.hero}]", *abridged(side.minions)])


def _effect(event: Event) -> str:
    if not isinstance(event, Fought):
        return ""
    dealt = f"deals {event.damage_dealt}{' (kills)' if event.defender_died else ''}"
    taken = f"takes {event.damage_taken}{' (dies)' if event.attacker_died else ''}"
    return f"{dealt}, {taken}" if event.defender else dealt


def _board(caption: str, before: Position, event: Event | None, after: Position) -> str:
    """Draw a fight with the places as they were before it, so that the dead are seen."""
    standing = before if isinstance(event, Fought) else after
    places = range(1, max(len(standing[player].minions) for player in Player) + 1)
    numbers = abridged(places)
    parts = {"places": "".join(f"<th>{number}</th>" for number in numbers)}
    for player in Player:
        character = partial(_character, standing, player, event)
        minions = abridged(places, character)
        cells = zip(["hero", *numbers], [character(0), *minions], strict=True)
        parts[f"{player}_side"] = "".join(f'<td title="{n}">{cell}</td>' for n, cell in cells)
        moving = "to move" if after.turn is player and not after.winner else ""
        parts[f"{player}_state"] = "has won" if after.winner is player else moving
    return fill("board.html", "cardsim.hearthstone", caption=escape(caption), **parts)


def _character(position: Position, player: Player, event: Event | None, place: int) -> str:
    """Draw the minion in a place, or the hero for place 0, with what `event` did to it."""
    side = position[player]
    if place > len(side.minions):
        return ""
    attack, health = side.minions[place - 1] if place else (0, side.hero)
    kind = ""
    note = _readiness(position, place) if player is position.turn else ""
    if isinstance(event, Summoned) and (player, place) == (event.player, event.position):
        kind = "new"
        note = f"new<br>{note}"
    elif isinstance(event, Fought):
        attacking = player is event.player
        if place == (event.attacker if attacking else event.defender):
            damage = event.damage_taken if attacking else event.damage_dealt
            died = event.attacker_died if attacking else event.defender_died
            health -= damage
            kind = "won" if attacking else "hit"
            harm = f"takes {damage}" if damage else "unhurt"
            if died:
                kind = "dead"
                harm += ", dies"
            note = f"{'attacks' if attacking else 'defends'}<br>{harm}"
    face = Minion(attack, health) if place else health
    return f'<kbd class="{kind}">{face}</kbd> <small>{note}</small>'


def _readiness(position: Position, place: int) -> str:
    """What limits the attacks of the mover's minion, under rules that do."""
    attacks = position.attacked.count(place)
    if attacks:
        return "has attacked" if attacks == 1 else f"{attacks} attacks"
    return "asleep" if place in position.asleep else ""
