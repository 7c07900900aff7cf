"""A problem to start from. Try it, then change the rules:

    cardsim gen THIS_FILE.py --out data
    cardsim stress THIS_FILE.py my_solution.cpp

Two players turn up their cards in pairs. The higher card scores both cards' sum, and a tie adds
it to a pot that the next winner takes too. The input is n, then a line of n cards for each player.
The output is the two scores.
"""

import cardsim

Hands = tuple[list[int], list[int]]


class Pot(cardsim.CustomProblem):
    max_cards: int = 1000
    max_rank: int = 13

    def read(self, scanner: cardsim.Scanner) -> Hands:
        n = scanner.integer("n", 1, self.max_cards)
        scanner.end_line()
        hands = []
        for _ in range(2):
            hands.append([scanner.integer("a card", 1, self.max_rank) for _ in range(n)])
            scanner.end_line()
        return hands[0], hands[1]

    def write(self, value: Hands) -> str:
        a, b = value
        return f"{len(a)}\n{' '.join(map(str, a))}\n{' '.join(map(str, b))}\n"

    def answer(self, value: Hands) -> str:
        scores = [0, 0]
        pot = 0
        for a, b in zip(*value, strict=True):
            pot += a + b
            if a != b:
                scores[b > a] += pot
                pot = 0
        return f"{scores[0]} {scores[1]}\n"

    def generate(self, random: cardsim.Random, size: float) -> Hands:
        n = random.randint(1, max(2, round(size * self.max_cards)))
        a, b = ([random.randint(1, self.max_rank) for _ in range(n)] for _ in range(2))
        return a, b


problem = Pot(
    name="pot",
    subtasks=[
        cardsim.Subtask("short", 30, {"max_cards": 10}, "Each player has at most 10 cards."),
        cardsim.Subtask("all", 70),
    ],
)
