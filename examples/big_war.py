"""A variant of War: 52 cards, two face-down cards after a tie, and a layout of its own.

    cardsim gen examples/big_war.py:problem --out data

The input is the number of deals, then two lines of 26 cards a deal. The output has a line a deal,
such as "Case 1: A in round 212".
"""

from collections.abc import Iterator, Sequence

import cardsim
from cardsim import war

RANKS = {name: rank for rank, name in enumerate("23456789TJQKA", 2)}


class BigWar(war.Problem):
    def read(self, scanner: cardsim.Scanner) -> Iterator[war.Deal]:
        deals = scanner.integer("the number of deals", 1)
        scanner.end_line()
        for _ in range(deals):
            yield self.read_hand(scanner), self.read_hand(scanner)

    def read_hand(self, scanner: cardsim.Scanner) -> tuple[int, ...]:
        hand = tuple(RANKS[scanner.choice("a card", RANKS)] for _ in range(self.deck.size // 2))
        scanner.end_line()
        return hand

    def write(self, deals: Sequence[war.Deal]) -> str:
        hands = [" ".join(war.letters(hand)) for deal in deals for hand in deal]
        return "\n".join([str(len(deals)), *hands]) + "\n"

    def answer(self, outcomes: Sequence[war.Outcome]) -> str:
        return "".join(
            f"Case {number}: {outcome.winner or 'nobody'} in round {outcome.rounds}\n"
            for number, outcome in enumerate(outcomes, 1)
        )


problem = BigWar(
    name="big-war",
    title="Big War",
    deck=war.Deck(ranks=13, suits=4),
    rules=war.Rules(face_down=2),
    max_deals=100,
    endless=False,
    subtasks=[
        cardsim.Subtask("short", 40, {"max_rounds": 50}, "Every game ends within 50 rounds."),
        cardsim.Subtask("all", 60),
    ],
)
