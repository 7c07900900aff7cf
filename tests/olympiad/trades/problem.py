"""A fair has n kinds of card and m dealers (2 <= n <= 60,000, 1 <= m <= 60,000). A dealer swaps
kind a for another kind b, or b for a, as often as asked, but only with collectors whose reputation
is at least the dealer's level. Then q collectors come (1 <= q <= 60,000), each with one card.
Levels and reputations are from 1 to 10^6. The input is "n m q", a line "a b level" for each dealer,
and a line "card reputation" for each collector. For each collector, print a line with the number of
kinds that they could end up with, their own included."""

import cardsim


class Trades(cardsim.CustomProblem):
    max_kinds: int = 60_000
    max_dealers: int = 60_000
    max_collectors: int = 60_000
    max_level: int = 10**6
    is_row: bool = False
    is_from_first: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 2, self.max_kinds)
        m = scanner.integer("m", 1, self.max_dealers)
        if self.is_row and m != n - 1:
            scanner.fail("there must be n - 1 dealers")
        q = scanner.integer("q", 1, self.max_collectors)
        scanner.end_line()
        dealers, collectors = [], []
        for i in range(1, m + 1):
            a, b = scanner.integer("a", 1, n), scanner.integer("b", 1, n)
            if a == b:
                scanner.fail("a and b must differ")
            if self.is_row and (a, b) != (i, i + 1):
                scanner.fail("dealer i must swap i and i + 1")
            dealers.append((a, b, scanner.integer("a level", 1, self.max_level)))
            scanner.end_line()
        for _ in range(q):
            card = scanner.integer("a card", 1, 1 if self.is_from_first else n)
            collectors.append((card, scanner.integer("a reputation", 1, self.max_level)))
            scanner.end_line()
        return n, dealers, collectors

    def write(self, fair):
        n, dealers, collectors = fair
        lines = [(n, len(dealers), len(collectors)), *dealers, *collectors]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def generate(self, random, size):
        n = random.randint(2, max(3, round(size * self.max_kinds)))
        m = n - 1 if self.is_row else random.randint(1, max(3, round(size * self.max_dealers)))
        q = random.randint(1, max(3, round(size * self.max_collectors)))
        dealers, collectors = [], []
        for i in range(1, m + 1):
            a, b = (i, i + 1) if self.is_row else random.sample(range(1, n + 1), 2)
            dealers.append((a, b, random.randint(1, self.max_level)))
        for _ in range(q):
            card = 1 if self.is_from_first else random.randint(1, n)
            collectors.append((card, random.randint(1, self.max_level)))
        return n, dealers, collectors


problem = Trades(
    name="trades",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask(
            "small", 11, {"max_kinds": 1000, "max_dealers": 1000, "max_collectors": 1000}
        ),
        cardsim.Subtask("few", 9, {"max_collectors": 10}),
        cardsim.Subtask("row", 14, {"is_row": True}),
        cardsim.Subtask("low", 17, {"max_level": 20}),
        cardsim.Subtask("first", 19, {"is_from_first": True}),
        cardsim.Subtask("all", 30),
    ],
    samples=["5 3 3\n1 2 4\n2 3 7\n4 5 2\n1 5\n3 9\n4 1\n"],
)

DESERVED = {
    "deep_sets.cpp": 11,
    "from_first.cpp": 19,
    "one_per_pair.cpp": 14,
    "per_reputation.cpp": 37,
    "same_set.cpp": 14,
    "search_each.cpp": 20,
}
