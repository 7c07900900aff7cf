"""A patience is laid out in r rows of c cards (1 <= r <= 320, 2 <= c <= 320), with ranks from 1 to
10^9. A run is a sequence of one or more cards in which each shares a side with the one before and
has a strictly higher rank. The input is "r c", and then a line of ranks for each row. Print, on one
line, the length of the longest run and the number of runs of that length modulo 10^9 + 7."""

import cardsim


class Tableau(cardsim.CustomProblem):
    max_rows: int = 320
    max_columns: int = 320
    max_rank: int = 10**9
    is_distinct: bool = False

    def read(self, scanner):
        r = scanner.integer("r", 1, self.max_rows)
        c = scanner.integer("c", 2, self.max_columns)
        scanner.end_line()
        rows, seen = [], set()
        for _ in range(r):
            rows.append([scanner.integer("a rank", 1, self.max_rank) for _ in range(c)])
            seen.update(rows[-1])
            if self.is_distinct and len(seen) < len(rows) * c:
                scanner.fail("the ranks must all differ")
            scanner.end_line()
        return rows

    def write(self, rows):
        lines = [(len(rows), len(rows[0])), *rows]
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)

    def generate(self, random, size):
        r = random.randint(1, min(self.max_rows, max(3, round(size * self.max_rows))))
        c = random.randint(2, max(3, round(size * self.max_columns)))
        if self.is_distinct:
            ranks = random.sample(range(1, self.max_rank + 1), r * c)
        else:
            ranks = [random.randint(1, self.max_rank) for _ in range(r * c)]
        return [ranks[i * c : (i + 1) * c] for i in range(r)]


problem = Tableau(
    name="tableau",
    time_limit=1,
    solution="right.cpp",
    subtasks=[
        cardsim.Subtask("tiny", 8, {"max_rows": 4, "max_columns": 4}),
        cardsim.Subtask("one_row", 9, {"max_rows": 1}),
        cardsim.Subtask("low", 14, {"max_rank": 5}),
        cardsim.Subtask("small", 17, {"max_rows": 40, "max_columns": 40}),
        cardsim.Subtask("distinct", 22, {"is_distinct": True}),
        cardsim.Subtask("all", 30),
    ],
    samples=["2 3\n1 4 2\n3 7 9\n"],
)

DESERVED = {
    "equal_ranks.cpp": 22,
    "every_run.cpp": 31,
    "first_row.cpp": 9,
    "late_modulus.cpp": 31,
    "no_step.cpp": 22,
    "sweeps.cpp": 48,
}
