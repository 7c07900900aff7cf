"""There are n cards on the table and m in your hand (1 <= n, m <= 100,000). Every card has a rank,
and each on the table has a bounty too; both are from 1 to 10^6. Each card in your hand may capture
one card of a strictly lower rank from the table, and no card is captured twice. The input is "n m",
a line "rank bounty" for each card on the table, and a line with the ranks in your hand. Print the
largest total of bounties that you can capture."""

import heapq

import cardsim


class Bounty(cardsim.CustomProblem):
    max_cards: int = 100_000
    max_rank: int = 10**6
    max_bounty: int = 10**6
    is_distinct: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_cards)
        m = scanner.integer("m", 1, self.max_cards)
        scanner.end_line()
        table = []
        for _ in range(n):
            rank = scanner.integer("a rank", 1, self.max_rank)
            table.append((rank, scanner.integer("a bounty", 1, self.max_bounty)))
            scanner.end_line()
        hand = [scanner.integer("a rank", 1, self.max_rank) for _ in range(m)]
        if self.is_distinct and len({rank for rank, _ in table} | set(hand)) < n + m:
            scanner.fail("the n + m ranks must all differ")
        scanner.end_line()
        return table, hand

    def write(self, cards):
        table, hand = cards
        lines = [(len(table), len(hand)), *table, hand]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def answer(self, cards):
        table, hand = cards
        waiting, beaten, total = sorted(table, reverse=True), [], 0
        for rank in sorted(hand):
            while waiting and waiting[-1][0] < rank:
                heapq.heappush(beaten, -waiting.pop()[1])
            if beaten:
                total -= heapq.heappop(beaten)
        return f"{total}\n"

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_cards)))
        m = random.randint(1, max(3, round(size * self.max_cards)))
        if self.is_distinct:
            ranks = random.sample(range(1, self.max_rank + 1), n + m)
        else:
            ranks = [random.randint(1, self.max_rank) for _ in range(n + m)]
        return [(rank, random.randint(1, self.max_bounty)) for rank in ranks[:n]], ranks[n:]


problem = Bounty(
    name="bounty",
    time_limit=1,
    subtasks=[
        cardsim.Subtask("tiny", 6, {"max_cards": 8}),
        cardsim.Subtask("small", 15, {"max_cards": 1000}),
        cardsim.Subtask("unit", 12, {"max_bounty": 1}),
        cardsim.Subtask("deck", 18, {"max_rank": 13}),
        cardsim.Subtask("distinct", 20, {"is_distinct": True}),
        cardsim.Subtask("all", 29),
    ],
    samples=["3 2\n2 5\n7 9\n4 3\n10 5\n"],
)

DESERVED = {
    "erase_all.cpp": 20,
    "highest_first.cpp": 12,
    "overflow.cpp": 33,
    "scan_unused.cpp": 21,
    "thirteen.cpp": 18,
    "ties_capture.cpp": 20,
}
