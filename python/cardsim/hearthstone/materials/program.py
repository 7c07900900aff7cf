"""Hearthstone for judges, which have no cardsim: plain Python 3.9, with rules and ranges as data.

Nothing here runs inside cardsim. The names are those of `cardsim.hearthstone`, for setters'
subclasses.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from cardsim._contest.export.materials.stand_in import BaseProblem, Scanner, require


class Player(Enum):
    FIRST = 1
    SECOND = 2

    def __str__(self) -> str:
        return self.name.lower()


class Rules(NamedTuple):
    hero_health: int = 30
    row_size: int = 7
    shielded: bool = False
    lenient: bool = False
    attacks_per_turn: int | None = None
    summoning_sickness: bool = False


class Summon(NamedTuple):
    position: int
    attack: int
    health: int


class Attack(NamedTuple):
    attacker: int
    defender: int


class EndTurn:
    pass


@dataclass
class Minion:
    attack: int
    health: int
    is_new: bool = True
    attacks_made: int = 0


@dataclass
class Side:
    hero: int
    minions: list[Minion]


@dataclass
class Position:
    first: Side
    second: Side
    turn: Player = Player.FIRST
    winner: Player | None = None

    def __getitem__(self, player: Player) -> Side:
        return self.first if player is Player.FIRST else self.second


class Hearthstone(BaseProblem):
    rules: Rules
    commands: tuple[int, int]
    attack: tuple[int, int]
    health: tuple[int, int]
    append_only: bool
    attacks: bool
    deaths: bool

    def read(self, scanner: Scanner) -> Iterator[Summon | Attack | EndTurn]:
        count = scanner.integer("the number of commands", *self.commands)
        scanner.end_line()
        for _ in range(count):
            word = scanner.choice("a command", ["summon", "attack", "end"])
            if word == "summon":
                yield Summon(*map(scanner.integer, Summon._fields))
            elif word == "attack":
                yield Attack(*map(scanner.integer, Attack._fields))
            else:
                yield EndTurn()
            scanner.end_line()

    def answer(self, position: Position) -> str:
        rows = [[{Player.FIRST: 1, Player.SECOND: -1, None: 0}[position.winner]]]
        for side in (position.first, position.second):
            rows += [[side.hero], [len(side.minions), *(each.health for each in side.minions)]]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def _play(self, scanner: Scanner) -> str:
        game = Position(Side(self.rules.hero_health, []), Side(self.rules.hero_health, []))
        count = 0
        for command in self.read(scanner):
            count += 1
            require(not game.winner or self.rules.lenient, "the game is over")
            if isinstance(command, Summon):
                self._summon(game, *command)
            elif isinstance(command, Attack):
                self._fight(game, *command)
            else:
                self._end_turn(game)
        require(self.commands[0] <= count <= self.commands[1], "too few or too many commands")
        return self.answer(game)

    def _end_turn(self, game: Position) -> None:
        for minion in game[game.turn].minions:
            minion.is_new = False
            minion.attacks_made = 0
        game.turn = Player.SECOND if game.turn is Player.FIRST else Player.FIRST

    def _summon(self, game: Position, position: int, attack: int, health: int) -> None:
        row = game[game.turn].minions
        require(len(row) < self.rules.row_size, "the row is full")
        require(position >= 1, "no such position")
        require(position <= len(row) + 1 or self.rules.lenient, "no such position")
        require(position > len(row) or not self.append_only, "the summon is not at the right end")
        require(self.attack[0] <= attack <= self.attack[1], "the attack is out of range")
        require(self.health[0] <= health <= self.health[1], "the health is out of range")
        row.insert(position - 1, Minion(attack, health))

    def _fight(self, game: Position, attacker: int, defender: int) -> None:
        own = game[game.turn]
        enemy = game.second if own is game.first else game.first
        require(self.attacks, "nobody may attack")
        require(1 <= attacker <= len(own.minions), "no such attacker")
        require(0 <= defender <= len(enemy.minions), "no such defender")
        minion = own.minions[attacker - 1]
        self._use_attack(minion)
        if defender == 0:
            require(not (self.rules.shielded and enemy.minions), "minions guard the hero")
            enemy.hero -= minion.attack
            if enemy.hero <= 0 and not game.winner:
                game.winner = game.turn
            return
        other = enemy.minions[defender - 1]
        minion.health -= other.attack
        other.health -= minion.attack
        for side, place in ((own, attacker - 1), (enemy, defender - 1)):
            if side.minions[place].health <= 0:
                require(self.deaths, "no minion may die")
                del side.minions[place]

    def _use_attack(self, minion: Minion) -> None:
        rules = self.rules
        require(minion.attack > 0 or rules.lenient, "the attacker has no attack")
        is_asleep = rules.summoning_sickness and minion.is_new
        require(not is_asleep, "the attacker was summoned in this turn")
        is_spent = minion.attacks_made == rules.attacks_per_turn
        require(not is_spent, "the attacker has no attack left in this turn")
        minion.attacks_made += 1
