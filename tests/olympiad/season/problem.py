"""A bridge season has n tournaments (1 <= n <= 100,000). A tournament lasts from day s to day e,
both included (1 <= s <= e <= 10^9), and pays a prize from 1 to 10^9. You win every tournament that
you enter, but you must stay for all its days and cannot play in two on the same day. The input is
n, and then a line "s e prize" for each tournament. Print the largest total of prizes."""

import cardsim


class Season(cardsim.CustomProblem):
    max_tournaments: int = 100_000
    max_day: int = 10**9
    max_prize: int = 10**9
    is_one_day: bool = False
    is_distinct: bool = False

    def read(self, scanner):
        n = scanner.integer("n", 1, self.max_tournaments)
        scanner.end_line()
        tournaments, days = [], set()
        for _ in range(n):
            s = scanner.integer("s", 1, self.max_day)
            e = scanner.integer("e", s, s if self.is_one_day else self.max_day)
            if self.is_distinct and (s == e or s in days or e in days):
                scanner.fail("the 2n first and last days must all differ")
            days.update((s, e))
            tournaments.append((s, e, scanner.integer("a prize", 1, self.max_prize)))
            scanner.end_line()
        return tournaments

    def write(self, tournaments):
        return f"{len(tournaments)}\n" + "".join(f"{s} {e} {p}\n" for s, e, p in tournaments)

    def generate(self, random, size):
        n = random.randint(1, max(3, round(size * self.max_tournaments)))
        tournaments, days = [], set()
        while len(tournaments) < n:
            s = random.randint(1, self.max_day)
            e = s if self.is_one_day else random.randint(1, self.max_day)
            if self.is_distinct and (s == e or s in days or e in days):
                continue
            days.update((s, e))
            tournaments.append((min(s, e), max(s, e), random.randint(1, self.max_prize)))
        return tournaments


problem = Season(
    name="season",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("tiny", 7, {"max_tournaments": 20}),
        cardsim.Subtask("small", 16, {"max_tournaments": 2000}),
        cardsim.Subtask("one_day", 8, {"is_one_day": True}),
        cardsim.Subtask("unit", 13, {"max_prize": 1}),
        cardsim.Subtask("early", 17, {"max_day": 100_000}),
        cardsim.Subtask("distinct", 15, {"is_distinct": True}),
        cardsim.Subtask("all", 24),
    ],
    samples=["4\n2 4 4\n3 6 6\n7 8 2\n5 9 3\n"],
)

DESERVED = {
    "day_array.cpp": 17,
    "earliest_end.cpp": 21,
    "one_per_end.cpp": 36,
    "overflow.cpp": 13,
    "same_day.cpp": 15,
    "scan_back.cpp": 23,
}
