"""A deck holds n cards, each worth from 0 to 10^9 points. The dealer cuts it, keeping the order,
into one or more piles that are not empty, and every pile must be worth from a to b points in all
(0 <= a <= b <= 10^9). The input is the number of decks, at most 100,000, and then for each deck a
line with n, a and b and a line with the cards' points. All the decks together hold at most 200,000
cards. For each deck, print the number of ways to cut it, modulo 998,244,353."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

import cardsim

MODULUS = 998_244_353


def count_cuts(least, most, cards):
    sums = [0, *accumulate(cards)]
    ways, before = 1, [0, 1]
    for i in range(1, len(sums)):
        first = bisect_left(sums, sums[i] - most, 0, i)
        last = bisect_right(sums, sums[i] - least, 0, i)
        ways = (before[last] - before[first]) % MODULUS
        before.append((before[i] + ways) % MODULUS)
    return ways


class Piles(cardsim.CustomProblem):
    max_decks: int = 100_000
    max_cards: int = 200_000
    min_points: int = 0
    max_points: int = 10**9
    max_least: int = 10**9
    max_most: int = 10**9

    def read(self, scanner):
        count = scanner.integer("the number of decks", 1, self.max_decks)
        scanner.end_line()
        decks, total = [], 0
        for _ in range(count):
            n = scanner.integer("n", 1, self.max_cards)
            total += n
            if total > self.max_cards:
                scanner.fail("the decks hold too many cards")
            least = scanner.integer("a", 0, min(self.max_least, self.max_most))
            most = scanner.integer("b", least, self.max_most)
            scanner.end_line()
            cards = [scanner.integer("a card", self.min_points, self.max_points) for _ in range(n)]
            scanner.end_line()
            decks.append((least, most, cards))
        return decks

    def write(self, decks):
        return f"{len(decks)}\n" + "".join(
            f"{len(cards)} {least} {most}\n{' '.join(map(str, cards))}\n"
            for least, most, cards in decks
        )

    def answer(self, decks):
        return "".join(f"{count_cuts(*deck)}\n" for deck in decks)

    def generate(self, random, size):
        total = random.randint(1, max(3, round(size * self.max_cards)))
        count = random.randint(1, min(total, self.max_decks))
        ends = [0, *sorted(random.sample(range(1, total), count - 1)), total]
        decks = []
        for start, end in pairwise(ends):
            least = random.randint(0, min(self.max_least, self.max_most))
            most = random.randint(least, self.max_most)
            cards = [random.randint(self.min_points, self.max_points) for _ in range(start, end)]
            decks.append((least, most, cards))
        return decks


problem = Piles(
    name="piles",
    time_limit=1,
    subtasks=[
        cardsim.Subtask("tiny", 10, {"max_cards": 16}),
        cardsim.Subtask("small", 15, {"max_cards": 300}),
        cardsim.Subtask("blackjack", 13, {"min_points": 1, "max_points": 11, "max_most": 21}),
        cardsim.Subtask("ones", 12, {"min_points": 1, "max_points": 1}),
        cardsim.Subtask("no-minimum", 18, {"max_least": 0}),
        cardsim.Subtask("one-deck", 11, {"max_decks": 1}),
        cardsim.Subtask("all", 21),
    ],
    samples=["2\n5 3 6\n1 2 3 2 1\n3 4 4\n2 3 4\n"],
)

DESERVED = {
    "clears_all.cpp": 36,
    "distinct_sums.cpp": 25,
    "every_cut.cpp": 10,
    "negative.cpp": 10,
    "overflow.cpp": 25,
    "walk_back.cpp": 38,
}
