"""The record of a card game is a word of n letters from a to z (1 <= n <= 200,000), one for each
card played. An opening is a prefix of the record. It is a habit if the record holds k copies of it
(1 <= k <= n), each in consecutive positions, and no two of them share a position. The prefix
itself may be one of the copies. The input is "n k", and then the record. Print the length of the
longest habit, or 0 if there is none."""

from string import ascii_lowercase

import cardsim


class Opening(cardsim.CustomProblem):
    max_cards: int = 200_000
    min_copies: int = 1
    max_copies: int = 200_000
    letters: int = 26

    def read(self, scanner):
        n = scanner.integer("n", self.min_copies, self.max_cards)
        k = scanner.integer("k", self.min_copies, min(n, self.max_copies))
        scanner.end_line()
        record = scanner.word("the record")
        if len(record) != n or not set(record) <= set(ascii_lowercase[: self.letters]):
            scanner.fail(f"the record must be {n} of the first {self.letters} letters")
        scanner.end_line()
        return k, record

    def write(self, value):
        k, record = value
        return f"{len(record)} {k}\n{record}\n"

    def answer(self, value):
        k, record = value
        low, high = 0, len(record) // k
        while low < high:
            length = (low + high + 1) // 2
            if record.count(record[:length]) >= k:
                low = length
            else:
                high = length - 1
        return f"{low}\n"

    def generate(self, random, size):
        n = random.randint(self.min_copies, max(self.min_copies + 2, round(size * self.max_cards)))
        k = random.randint(self.min_copies, min(n, self.max_copies))
        return k, "".join(random.choices(ascii_lowercase[: self.letters], k=n))


problem = Opening(
    name="opening",
    time_limit=1,
    subtasks=[
        cardsim.Subtask("tiny", 8, {"max_cards": 100}),
        cardsim.Subtask("small", 15, {"max_cards": 3000}),
        cardsim.Subtask("one_letter", 4, {"letters": 1}),
        cardsim.Subtask("twice", 17, {"min_copies": 2, "max_copies": 2}),
        cardsim.Subtask("often", 14, {"min_copies": 1000}),
        cardsim.Subtask("two_letters", 16, {"letters": 2}),
        cardsim.Subtask("all", 26),
    ],
    samples=["10 3\nabcabdabca\n"],
)

DESERVED = {
    "every_length.cpp": 37,
    "half.cpp": 31,
    "naive_matches.cpp": 23,
    "never_zero.cpp": 4,
    "no_fallback.cpp": 4,
    "two_cases.cpp": 21,
}
