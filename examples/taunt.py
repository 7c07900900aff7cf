"""Hearthstone with taunt minions and healing, as a problem of its own.

    cardsim gen examples/taunt.py --out data

The rules, the input and the output are those of CSP 201609-3, with two more commands.
"taunt P A H" summons a taunt minion: while a player has one, only such minions may be attacked.
"heal X K" gives own minion X, or the hero for 0, up to K health (1 to 100), but never more than
it started with.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cardsim

Command = tuple[str, tuple[int, ...]]

HERO = 30
ROW = 7
SUMMON = [("the position", 1, ROW), ("the attack", 0, 100), ("the health", 1, 100)]
NUMBERS = {
    "summon": SUMMON,
    "taunt": SUMMON,
    "attack": [("the attacker", 1, ROW), ("the defender", 0, ROW)],
    "heal": [("the target", 0, ROW), ("the amount", 1, 100)],
    "end": [],
}


@dataclass
class Character:
    attack: int
    health: int
    most: int
    taunts: bool = False


class Board:
    """Each side is its hero, then its minions."""

    def __init__(self) -> None:
        self.sides = [Character(0, HERO, HERO)], [Character(0, HERO, HERO)]
        self.own, self.enemy = self.sides

    def attacks(self) -> list[tuple[int, int]]:
        everyone = range(len(self.enemy))
        targets = [y for y in everyone if self.enemy[y].taunts] or everyone
        return [(x, y) for x, each in enumerate(self.own) if each.attack for y in targets]

    def play(self, word: str, numbers: tuple[int, ...]) -> None:
        own = self.own
        enemy = self.enemy
        if enemy[0].health <= 0:
            raise cardsim.RuleError("the game is over")
        if word == "end":
            self.own = enemy
            self.enemy = own
        elif word == "attack" and numbers in self.attacks():
            attacker = own[numbers[0]]
            defender = enemy[numbers[1]]
            attacker.health -= defender.attack
            defender.health -= attacker.attack
            for side in self.sides:
                side[1:] = [minion for minion in side[1:] if minion.health > 0]
        elif word == "heal" and numbers[0] < len(own):
            target = own[numbers[0]]
            target.health = min(target.most, target.health + numbers[1])
        elif word in ("summon", "taunt") and numbers[0] <= len(own) <= ROW:
            position, attack, health = numbers
            own.insert(position, Character(attack, health, health, word == "taunt"))
        else:
            raise cardsim.RuleError(f"this {word} is not legal here")

    def __str__(self) -> str:
        first, second = (side[0].health for side in self.sides)
        lines = [[(second <= 0) - (first <= 0)]]
        for hero, *row in self.sides:
            lines += [[hero.health], [len(row), *(minion.health for minion in row)]]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)


class Taunt(cardsim.CustomProblem):
    max_commands: int = 1000

    def read(self, scanner: cardsim.Scanner) -> Iterator[Command]:
        count = scanner.integer("the number of commands", 0, self.max_commands)
        scanner.end_line()
        for _ in range(count):
            word = scanner.choice("a command", NUMBERS)
            yield word, tuple(scanner.integer(*each) for each in NUMBERS[word])
            scanner.end_line()

    def write(self, value: list[Command]) -> str:
        lines = [" ".join(map(str, [word, *numbers])) for word, numbers in value]
        return "\n".join([str(len(value)), *lines]) + "\n"

    def answer(self, value: list[Command]) -> str:
        board = Board()
        for command in value:
            board.play(*command)
        return str(board)

    def generate(self, random: cardsim.Random, size: float) -> list[Command]:
        length = random.randint(0, max(8, round(size * self.max_commands)))
        board = Board()
        commands = list[Command]()
        while len(commands) < length and board.enemy[0].health > 0:
            own = board.own
            numbers = tuple[int, ...]()
            words = ["end", "heal", *["summon", "taunt"] * (len(own) <= ROW)]
            word = random.choice([*words, "attack"] if board.attacks() else words)
            if word == "attack":
                numbers = random.choice(board.attacks())
            elif word == "heal":
                numbers = random.randint(0, len(own) - 1), random.randint(1, 100)
            elif word != "end":
                position = random.randint(1, len(own))
                numbers = position, random.randint(0, 100), random.randint(1, 100)
            board.play(word, numbers)
            commands.append((word, numbers))
        return commands

    def steps(self, value: list[Command]) -> Iterator[str]:
        board = Board()
        for word, numbers in value:
            board.play(word, numbers)
            healths = [[each.health for each in side] for side in board.sides]
            yield f"{' '.join(map(str, [word, *numbers]))}: healths {healths[0]} and {healths[1]}"


problem = Taunt(
    name="taunt",
    title="Hearthstone with taunts and healing",
    subtasks=[
        cardsim.Subtask("short", 30, {"max_commands": 20}, "There are at most 20 commands."),
        cardsim.Subtask("all", 70),
    ],
)
