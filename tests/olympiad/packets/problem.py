"""A dealer cuts a row of n cards (1 <= n <= 200,000), with ranks from 1 to 10^9, into one or more
packets of neighbouring cards. Every packet must have at least m cards (1 <= m <= n), and its
highest and lowest ranks may differ by at most d (0 <= d <= 10^9). The input is "n m d", and then a
line of the ranks. Print the number of ways to cut the row, modulo 1,000,000,007."""

import cardsim


class Packets(cardsim.CustomProblem):
    max_cards: int = 200_000
    max_least: int = 200_000
    max_spread: int = 10**9
    max_rank: int = 10**9
    is_sorted: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        m = scanner.integer("m", 1, min(n, self.max_least))
        d = scanner.integer("d", 0, self.max_spread)
        scanner.end_line()
        ranks = []
        for _ in range(n):
            lowest = ranks[-1] if self.is_sorted and ranks else 1
            ranks.append(scanner.integer("a rank", lowest, self.max_rank))
        scanner.end_line()
        return m, d, ranks

    def write(self, value):
        m, d, ranks = value
        return f"{len(ranks)} {m} {d}\n{' '.join(map(str, ranks))}\n"

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        m = random.randint(1, min(n, self.max_least))
        d = random.randint(0, self.max_spread)
        ranks = [random.randint(1, self.max_rank) for _ in range(n)]
        return m, d, sorted(ranks) if self.is_sorted else ranks


problem = Packets(
    name="packets",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("tiny", 7, {"max_cards": 18}),
        cardsim.Subtask("small", 15, {"max_cards": 2000}),
        cardsim.Subtask("equal", 9, {"max_spread": 0}),
        cardsim.Subtask("sorted", 14, {"is_sorted": True}),
        cardsim.Subtask("one_suit", 12, {"max_rank": 13, "max_spread": 12}),
        cardsim.Subtask("any_length", 19, {"max_least": 1}),
        cardsim.Subtask("all", 24),
    ],
    samples=["6 2 3\n4 2 5 3 6 4\n"],
)

DESERVED = {
    "empty_range.cpp": 19,
    "ends_only.cpp": 23,
    "negative_mod.cpp": 7,
    "quadratic.cpp": 22,
    "recursion.cpp": 7,
    "rescan.cpp": 43,
}
