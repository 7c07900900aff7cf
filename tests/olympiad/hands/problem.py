"""A row holds n cards (n <= 200,000) with ranks from 1 to 10^9. A hand is a block of one or more
neighbouring cards. It is fair if its highest and lowest ranks differ by at most d (0 <= d <= 10^9)
and no rank occurs in it more than k times (1 <= k <= n). The input is n, k and d, and then a line
of ranks. Print the number of fair hands."""

from collections import Counter, deque

import cardsim


class Hands(cardsim.CustomProblem):
    max_cards: int = 200_000
    max_rank: int = 10**9
    max_copies: int = 200_000
    is_sorted: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        copies = scanner.integer("k", 1, min(n, self.max_copies))
        spread = scanner.integer("d", 0, self.max_rank)
        scanner.end_line()
        ranks = [scanner.integer("a rank", 1, self.max_rank) for _ in range(n)]
        if self.is_sorted and ranks != sorted(ranks):
            scanner.fail("the ranks must not fall")
        scanner.end_line()
        return copies, spread, ranks

    def write(self, value):
        copies, spread, ranks = value
        return f"{len(ranks)} {copies} {spread}\n{' '.join(map(str, ranks))}\n"

    def answer(self, value):
        copies, spread, ranks = value
        held, highs, lows = Counter(), deque(), deque()
        left = total = 0
        for right, rank in enumerate(ranks):
            held[rank] += 1
            while highs and highs[-1] < rank:
                highs.pop()
            while lows and lows[-1] > rank:
                lows.pop()
            highs.append(rank)
            lows.append(rank)
            while held[rank] > copies or highs[0] - lows[0] > spread:
                gone = ranks[left]
                held[gone] -= 1
                if highs[0] == gone:
                    highs.popleft()
                if lows[0] == gone:
                    lows.popleft()
                left += 1
            total += right - left + 1
        return f"{total}\n"

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        copies = random.randint(1, min(n, self.max_copies))
        spread = random.randint(0, self.max_rank)
        ranks = [random.randint(1, self.max_rank) for _ in range(n)]
        return copies, spread, sorted(ranks) if self.is_sorted else ranks


problem = Hands(
    name="hands",
    time_limit=1,
    subtasks=[
        cardsim.Subtask("tiny", 8, {"max_cards": 100}),
        cardsim.Subtask("small", 14, {"max_cards": 2000}),
        cardsim.Subtask("deck", 16, {"max_rank": 13}),
        cardsim.Subtask("sorted", 15, {"is_sorted": True}),
        cardsim.Subtask("distinct", 19, {"max_copies": 1}),
        cardsim.Subtask("all", 28),
    ],
    samples=["6 2 3\n4 6 4 3 9 7\n"],
)

DESERVED = {
    "early_exit.cpp": 22,
    "ends_only.cpp": 15,
    "overflow.cpp": 22,
    "rank_table.cpp": 16,
    "rescan.cpp": 22,
    "set_of_ranks.cpp": 19,
}
