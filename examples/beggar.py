"""Beggar-my-neighbour (UVa 162): a game that cardsim knows nothing about.

    cardsim gen examples/beggar.py --out data

The input is decks, each four lines of 13 cards such as "HA", and then a line "#". Cards are dealt
in turn onto two piles, first to player 2, who also leads. Players lay cards in turn. A jack, queen,
king or ace makes the other player owe 1, 2, 3 or 4 cards, until they lay such a card themselves.
Whoever is paid in full puts the laid cards under their own, and leads. A player who must lay and
cannot has lost. The output has a line a deck: the winner, and the cards that they still hold.
"""

from collections import deque
from collections.abc import Iterator

import cardsim

CARDS = [suit + rank for suit in "SHDC" for rank in "A23456789TJQK"]
DEMANDS = {"J": 1, "Q": 2, "K": 3, "A": 4}


def play(deck: list[str]) -> tuple[int, int]:
    """Return the winner, and the size of the winner's hand."""
    hands = {2: deque(deck[-2::-2]), 1: deque(deck[::-2])}
    mover = 2
    debt = 0
    pile: list[str] = []
    seen = set()
    while hands[mover]:
        pile.append(hands[mover].popleft())
        demand = DEMANDS.get(pile[-1][1], 0)
        if demand:
            debt = demand
        elif debt > 1:
            debt -= 1
            continue
        elif debt:
            hands[3 - mover] += pile
            pile = []
            debt = 0
            position = (mover, *map(tuple, hands.values()))
            if position in seen:
                raise cardsim.RuleError("this game never ends")
            seen.add(position)
        mover = 3 - mover
    return 3 - mover, len(hands[3 - mover])


class Beggar(cardsim.CustomProblem):
    max_decks: int = 30

    def read(self, scanner: cardsim.Scanner) -> list[list[str]]:
        decks: list[list[str]] = []
        while not decks or (scanner.peek() != "#" and len(decks) < self.max_decks):
            deck: list[str] = []
            while len(deck) < 52:
                deck.append(scanner.choice("a card", CARDS))
                if deck[-1] in deck[:-1]:
                    raise cardsim.RuleError("this card is in the deck already")
                if len(deck) % 13 == 0:
                    scanner.end_line()
            decks.append(deck)
        scanner.choice("the last line", ["#"])
        scanner.end_line()
        return decks

    def write(self, value: list[list[str]]) -> str:
        lines = [" ".join(deck[i : i + 13]) for deck in value for i in range(0, 52, 13)]
        return "\n".join([*lines, "#"]) + "\n"

    def answer(self, value: list[list[str]]) -> str:
        return "".join(f"{winner}{held:3}\n" for winner, held in map(play, value))

    def generate(self, random: cardsim.Random, size: float) -> Iterator[list[str]]:
        for _ in range(random.randint(1, max(1, round(size * self.max_decks)))):
            # Court cards that crowd together leave the winner few cards, which chance seldom does.
            deck = sorted(random.sample(CARDS, 52), key=lambda card: card[1] not in DEMANDS)
            depth = random.choice([20, 52, 52])
            yield random.sample(deck[:depth], depth) + deck[depth:]


problem = Beggar(name="beggar", title="Beggar-my-neighbour")
