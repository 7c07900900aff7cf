"""Two heroes, and a row of minions for each."""

import re
from dataclasses import dataclass

NUMBER = r"(?:0|[1-9][0-9]{0,3})"
COMMAND = rf"summon {NUMBER} {NUMBER} {NUMBER}|attack {NUMBER} {NUMBER}|end"
MAX_MINIONS = 7


@dataclass
class Character:
    attack: int
    health: int


def require(condition: object, reason: str) -> None:
    if not condition:
        raise ValueError(reason)


def summon(own: list[Character], position: int, attack: int, health: int) -> None:
    require(len(own) <= MAX_MINIONS, "the row is full")
    require(1 <= position <= len(own), "no such position")
    require(attack <= 100 and 1 <= health <= 100, "attack or health is out of range")
    own.insert(position, Character(attack, health))


def fight(own: list[Character], enemy: list[Character], attacker: int, defender: int) -> None:
    require(1 <= attacker < len(own) and defender < len(enemy), "no such attacker or defender")
    require(own[attacker].attack > 0, "the attacker has no attack")
    require(defender > 0 or len(enemy) == 1, "minions guard the hero")  # only: csp201609-3-shielded
    own[attacker].health -= enemy[defender].attack
    enemy[defender].health -= own[attacker].attack
    for side in (own, enemy):
        side[1:] = [minion for minion in side[1:] if minion.health > 0]


def answer(text: str) -> str:
    """Return the output for an input, or raise ValueError if that is not valid."""
    require(text.endswith("\n"), "the last line does not end")
    count, *commands = text[:-1].split("\n")
    require(count == str(len(commands)) and len(commands) <= 1000, "n is wrong")
    # A side is its hero and then its minions, so that an index is a position.
    own, enemy = first, second = [Character(0, 30)], [Character(0, 30)]
    for line, command in enumerate(commands, 2):
        try:
            require(re.fullmatch(COMMAND, command), "not a command")
            require(enemy[0].health > 0, "the game is over")
            word, *numbers = command.split()
            if word == "summon":
                summon(own, *map(int, numbers))
            elif word == "attack":
                fight(own, enemy, *map(int, numbers))
            else:
                own, enemy = enemy, own
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from None
    rows = [[1 if second[0].health <= 0 else -1 if first[0].health <= 0 else 0]]
    for hero, *minions in (first, second):
        rows += [[hero.health], [len(minions), *(minion.health for minion in minions)]]
    return "\n".join(" ".join(map(str, row)) for row in rows)
