"""Combat (Advent of Code 2020, day 22), both parts. The first runs on cardsim's War engine.

    cardsim gen examples/combat.py --out data

The input is "Player 1:", a card a line, a blank line, "Player 2:" and as many cards; together
they are 1 to 2n. The output is the winner's score, first in War and then in its recursive form.
A hand scores its bottom card once, the next twice, and so on.

In the recursive form, when each player has at least as many cards left as the number just drawn,
a new game on that many of their cards decides the round. A game whose hands come back is won by
player 1. No input lets the outermost game come back, in either form.
"""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import cardsim
from cardsim import war

Hands = tuple[list[int], list[int]]


def recursive(a: deque[int], b: deque[int], outermost: bool = False) -> bool:
    """Play until a hand is empty, and return whether player 1 won."""
    if not outermost and max(a) > max(b):
        return True  # The highest card is too high to start a game, so it is never lost.
    seen = set()
    while a and b:
        position = (tuple(a), tuple(b))
        if position in seen:
            if outermost:
                raise cardsim.RuleError("the recursive game never ends")
            return True
        seen.add(position)
        x = a.popleft()
        y = b.popleft()
        nested = len(a) >= x and len(b) >= y
        if recursive(deque(list(a)[:x]), deque(list(b)[:y])) if nested else x > y:
            a += x, y
        else:
            b += y, x
    return bool(a)


def score(hand: Sequence[int]) -> int:
    return sum(place * card for place, card in enumerate(reversed(hand), 1))


class Combat(cardsim.CustomProblem):
    max_hand: int = 25

    def read(self, scanner: cardsim.Scanner) -> Hands:
        a = self.read_hand(scanner, "1:")
        scanner.end_line()  # The blank line.
        b = self.read_hand(scanner, "2:")
        if len(a) != len(b) or sorted(a + b) != list(range(1, 2 * len(a) + 1)):
            raise cardsim.RuleError("the hands must be equally long, and hold 1 to 2n once each")
        return a, b

    def read_hand(self, scanner: cardsim.Scanner, number: str) -> list[int]:
        scanner.choice("a heading", ["Player"])
        scanner.choice("the player", [number])
        scanner.end_line()
        hand: list[int] = []
        while not hand or scanner.peek().isdigit():
            hand.append(scanner.integer("a card", 1, 2 * self.max_hand))
            scanner.end_line()
        return hand

    def write(self, value: Hands) -> str:
        a, b = ("".join(f"{card}\n" for card in hand) for hand in value)
        return f"Player 1:\n{a}\nPlayer 2:\n{b}"

    def answer(self, value: Hands) -> str:
        plain = max(war.final_hands(*value))  # It refuses an endless game.
        a, b = map(deque, value)
        recursive(a, b, outermost=True)
        return f"{score(plain)}\n{score(a or b)}\n"

    def generate(self, random: cardsim.Random, size: float) -> Hands:
        most = max(3, round(size * self.max_hand))
        while True:
            n = random.randint(1, most)
            cards = random.sample(range(1, 2 * n + 1), 2 * n)
            with suppress(cardsim.RuleError):
                self.answer((cards[:n], cards[n:]))
                return cards[:n], cards[n:]


problem = Combat(
    name="combat",
    title="Combat",
    subtasks=[
        cardsim.Subtask("small", 30, {"max_hand": 6}, "Each player has at most 6 cards."),
        cardsim.Subtask("all", 70),
    ],
)
